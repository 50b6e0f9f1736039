package server

import (
	"context"
	"strings"
	"testing"

	"txagent/server/cli/console"
	"txagent/server/client"
)

// impatientUser presses Ctrl+C as soon as anything is shown.
type impatientUser struct {
	strings.Builder
	interrupt func()
}

func (u *impatientUser) Write(shown []byte) (int, error) {
	u.interrupt()
	return u.Builder.Write(shown)
}

func TestTheConsoleShowsProgressAndTheBestSoFarAfterCtrlC(t *testing.T) {
	s := newSite(t)
	s.addSearch()
	ctx, interrupt := context.WithCancel(t.Context())
	out, user := new(strings.Builder), &impatientUser{interrupt: interrupt}
	c := console.Console{Daemon: client.Client{Folder: s.folder}, Out: out, Err: user, Live: true, JSON: true}
	err := c.Tool(ctx, console.Call{Name: "search", Arguments: `{"best_so_far": true}`})
	equal(t, "it is no success", console.TextToolInterrupted.Is(err), true)
	contains(t, user.String(), "\r[######              ]  30%")
	contains(t, out.String(), `"data":{"best":3}`)
}
