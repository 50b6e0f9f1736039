package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"txagent/store/msg"
)

// maxInput is above what the daemon takes of anything, so that its own limits do the telling.
const maxInput = 128 << 20

// readFile reads a file, or stdin for "-". Either may block, so ctx ends the wait.
func readFile(ctx context.Context, path string) ([]byte, error) {
	var content []byte
	failed := make(chan error, 1)
	go func() {
		file := os.Stdin
		var err error
		if path != "-" {
			file, err = os.Open(path)
		}
		if err == nil {
			defer file.Close()
			content, err = io.ReadAll(io.LimitReader(file, maxInput+1))
		}
		failed <- err
	}()
	select {
	case <-ctx.Done():
		return nil, msg.CallStopped.With()
	case err := <-failed:
		if err != nil {
			return nil, textInputUnreadable.With("file", path, "cause", errors.Unwrap(err))
		}
	}
	if len(content) > maxInput {
		return nil, textInputTooLarge.With("file", path)
	}
	return content, nil
}

// ReadText reads a file, or stdin for "-", in UTF-8 or in the UTF-16 that PowerShell writes.
// It guesses at no other encoding, since a wrong guess would change names.
func ReadText(ctx context.Context, path string) (string, error) {
	content, err := readFile(ctx, path)
	if err != nil {
		return "", err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(content) {
		return "", textInputNotUnicode.With("file", path)
	}
	if strings.TrimSpace(string(content)) == "" { // most likely, what was to write it failed
		return "", textInputEmpty.With("file", path)
	}
	return string(content), nil
}

// Keyboard gives the lines that a person types. It reads none before the first question.
type Keyboard struct {
	lines func() <-chan string
}

// NewKeyboard reads from a terminal.
func NewKeyboard(terminal io.Reader) *Keyboard {
	return &Keyboard{sync.OnceValue(func() <-chan string {
		lines := make(chan string)
		go func() {
			defer close(lines)
			for scanner := bufio.NewScanner(terminal); scanner.Scan(); {
				lines <- strings.TrimSpace(scanner.Text())
			}
		}()
		return lines
	})}
}

// listen drops what was typed before the question could be read, so that it answers nothing.
func (k *Keyboard) listen() <-chan string {
	for lines := k.lines(); ; {
		select {
		case _, open := <-lines:
			if !open {
				return lines
			}
		case <-time.After(100 * time.Millisecond):
			return lines
		}
	}
}

// IsYes reports whether a typed line agrees.
func IsYes(typed string) bool { return isOneOf(typed, "y", "yes", "是") }

func isOneOf(typed string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(typed)))
}
