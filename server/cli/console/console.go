// Package console is the command line's side of a call or a turn: words and questions on a
// terminal, and JSON in a pipe.
package console

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/go-json-experiment/json"

	"txagent/server/client"
	"txagent/store/msg"
)

// Console runs commands against the daemon. Results go to Out and all else to Err.
type Console struct {
	Daemon   client.Client
	Out, Err io.Writer
	Keyboard *Keyboard // nil if there is nobody to ask
	Live     bool      // Err is a terminal, which is shown progress
	Screen   bool      // Out is a terminal
	JSON     bool      // print JSON instead of words
	ASCII    bool      // its reader may not take UTF-8, as PowerShell does not

	progressShown, lineOpen bool
}

// Waits reports whether a command ended because the user has something to answer.
func Waits(err error) bool { return textWaitsForApproval.Is(err) || textWaitsForAnswer.Is(err) }

// OneLine makes text safe to show on a terminal: whatever could move the cursor, hide or
// reorder text, or begin a line of its own is spelled out.
func OneLine(text string) string { return spellOut(strings.ReplaceAll(text, "\n", " ↵ "), "") }

// paragraphs is OneLine for text whose lines and tabs are its own.
func paragraphs(text string) string { return spellOut(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t") }

func spellOut(text, kept string) string {
	return escape(text, func(r rune) bool { return !unicode.IsGraphic(r) && !strings.ContainsRune(kept, r) })
}

// escape writes some characters as JSON would.
func escape(text string, chosen func(rune) bool) string {
	var escaped strings.Builder
	for _, r := range text {
		if !chosen(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

func (c *Console) words(m *msg.Message) string { return OneLine(c.Daemon.Words(m)) }

// PrintJSON writes a value as one line.
func (c *Console) PrintJSON(value any) error {
	encoded, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return err
	}
	c.print(escape(string(encoded), func(r rune) bool { return c.ASCII && r > unicode.MaxASCII || !unicode.IsGraphic(r) }))
	return nil
}

// print writes a line of the result. Whether Out took it is for its owner to tell.
func (c *Console) print(line string) {
	c.clear()
	fmt.Fprintln(c.Out, line)
}

// note tells a person at the terminal what is going on.
func (c *Console) note(line string) {
	if c.Live {
		c.clear()
		fmt.Fprintln(c.Err, line)
	}
}

// progress rewrites its line with a carriage return, which every console knows.
func (c *Console) progress(done, total int) {
	if !c.Live || total <= 0 {
		return
	}
	c.endLine()
	const width = 20
	filled := max(0, min(width, width*done/total))
	fmt.Fprintf(c.Err, "\r[%-*s] %3d%%", width, strings.Repeat("#", filled), 100*done/total)
	c.progressShown = true
}

func (c *Console) wipeProgress() {
	if c.progressShown {
		fmt.Fprintf(c.Err, "\r%30s\r", "")
	}
	c.progressShown = false
}

func (c *Console) endLine() {
	if c.lineOpen {
		fmt.Fprintln(c.Out)
	}
	c.lineOpen = false
}

// clear leaves the cursor at the start of an empty line.
func (c *Console) clear() {
	c.wipeProgress()
	c.endLine()
}

// fail lets a program read the daemon's refusal too, with its code and details.
func (c *Console) fail(err error) error {
	c.clear()
	if refusal, ok := errors.AsType[*client.Refusal](err); ok && c.JSON {
		_ = c.PrintJSON(map[string]any{"error": refusal}) // it came as JSON
	}
	return err
}
