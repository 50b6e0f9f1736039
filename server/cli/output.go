package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"

	systemlocale "github.com/jeandeaual/go-locale"
	"github.com/mattn/go-isatty"

	"txagent/server"
	"txagent/server/cli/console"
	"txagent/server/client"
	"txagent/store/msg"
)

// Exit codes.
const (
	exitFailed = 1
	exitUsage  = 2
	exitWaits  = 3
)

// holdWindow keeps an error on the screen, where it would vanish with the console.
var holdWindow bool

// exit ends the program, with one line for whatever went wrong.
func exit(err error) {
	if err == nil && stdout.err != nil {
		err = textOutputCut.With("cause", errors.Unwrap(stdout.err))
	}
	if err == nil {
		os.Exit(0)
	}
	warn(err)
	if holdWindow {
		fmt.Fprintln(os.Stderr, words(textWindowPressEnter.With()))
		signal.Reset(os.Interrupt)
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n') // with no keyboard there is nobody to wait for
	}
	switch {
	case console.TextUsage.Is(err) || server.TextNotLoopback.Is(err) || textArgumentsMangled.Is(err):
		os.Exit(exitUsage)
	case console.Waits(err):
		os.Exit(exitWaits)
	}
	os.Exit(exitFailed)
}

func warn(err error) {
	fmt.Fprintln(os.Stderr, "txagent:", console.OneLine(client.Client{Locale: locale()}.Explain(err).Message))
}

// stdout is for a command's result, which counts as failed if it could not be written.
var stdout = new(checkedOutput)

type checkedOutput struct{ err error }

func (o *checkedOutput) Write(data []byte) (written int, err error) {
	if o.err == nil {
		written, o.err = os.Stdout.Write(data)
	}
	return written, o.err
}

func say(m *msg.Message) { fmt.Fprintln(stdout, words(m)) }

func isTerminal(file *os.File) bool { return isatty.IsTerminal(file.Fd()) }

// locale is the user's language, such as zh-CN.
var locale = sync.OnceValue(func() string {
	tag, _ := systemlocale.GetLocale() // none means English
	return tag
})

// words puts a message into the user's language.
func words(m *msg.Message) string { return m.In(msg.Negotiate(locale())) }
