package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/pkg/browser"

	"txagent/agent/llm"
	"txagent/ps/fake"
	"txagent/ps/link"
	"txagent/server"
	"txagent/store"
	"txagent/store/msg"
)

type serveCommand struct {
	Addr   string `default:"127.0.0.1:8765" help:"${serve_addr}"`
	Demo   bool   `xor:"cell" help:"${serve_demo}"`
	Cell   string `xor:"cell" placeholder:"FILE" help:"${serve_cell}"`
	NoOpen bool   `help:"${serve_no_open}"`
	// The plugin hides the console, and so is told in a file why the daemon failed.
	ForPlugin string `hidden:"" placeholder:"FILE"`
}

// Run serves until the program is interrupted or stopped.
func (c *serveCommand) Run(ctx context.Context, line *commandLine) error {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard // they may repeat the link
	// Nobody watches the plugin's console, nor that of a service which opens no page.
	holdWindow = c.ForPlugin == "" && !c.NoOpen && ownsWindow()
	err := c.serve(ctx, line)
	if err != nil && c.ForPlugin != "" {
		err = errors.Join(err, os.WriteFile(c.ForPlugin, []byte(words(msg.From(err))), 0o600))
	}
	return err
}

func (c *serveCommand) serve(ctx context.Context, line *commandLine) error {
	withFake := c.Demo || c.Cell != ""
	folder, err := line.folder(withFake)
	if err != nil {
		return err
	}
	var standIn *fake.Fake
	if withFake {
		cell, err := loadCell(c.Cell)
		if err != nil {
			return err
		}
		standIn = fake.New(cell)
	}
	daemon, err := c.open(folder)
	if store.TextDataLocked.Is(err) {
		return c.showRunning(ctx, folder, err)
	} else if err != nil {
		return err
	}
	err = serveWith(ctx, daemon, standIn, func() { c.show(textRunning, daemon.Link, folder) })
	for errors.Is(err, server.ErrReopen) { // at the same address, where the page waits
		c.Addr = strings.TrimPrefix(daemon.Link.URL, "http://")
		if daemon, err = c.open(folder); err == nil {
			err = serveWith(ctx, daemon, standIn, func() {})
		}
	}
	return err
}

// serveWith attaches the fake, if there is one, and then announces the daemon.
func serveWith(ctx context.Context, daemon *server.Daemon, standIn *fake.Fake, announce func()) error {
	// The fake outlives ctx, to answer for a change that is under way at the end.
	attached, detach := context.WithCancel(context.WithoutCancel(ctx))
	defer detach()
	if standIn != nil {
		if err := standIn.Attach(attached, daemon.Queue); err != nil {
			return err
		}
	}
	go announce()
	go server.KeepSmall(attached)
	return daemon.Serve(ctx)
}

// open gives the plugin's daemon its last port if that is free, so that an open page finds it again.
func (c *serveCommand) open(folder string) (*server.Daemon, error) {
	config := server.Config{Folder: folder, Version: version, Keyring: llm.SystemKeyring(), Getenv: os.Getenv, OpenPage: browser.OpenURL, Tell: tellOfData}
	if last, err := link.Read(folder); err == nil && c.ForPlugin != "" {
		config.Address = strings.TrimPrefix(last.URL, "http://")
		if daemon, err := server.Open(config); !server.TextCannotListen.Is(err) && !server.TextNotLoopback.Is(err) {
			return daemon, err
		}
	}
	config.Address = c.Addr
	return server.Open(config)
}

// showRunning opens the page of the daemon that holds the folder, which may still be starting.
func (c *serveCommand) showRunning(ctx context.Context, folder string, locked error) error {
	running, err := backoff.Retry(ctx, func() (link.Daemon, error) { return link.Find(ctx, folder) },
		backoff.WithBackOff(backoff.NewConstantBackOff(100*time.Millisecond)), backoff.WithMaxElapsedTime(3*time.Second))
	if err != nil {
		return locked
	}
	c.show(textAlreadyRunning, running, folder)
	return nil
}

// show says where the page is and opens it. The token goes to a terminal, never into a log.
func (c *serveCommand) show(news msg.Entry, daemon link.Daemon, folder string) {
	var where any = textTokenIsIn.With("url", daemon.URL, "file", filepath.Join(folder, link.FileName))
	if isTerminal(os.Stdout) {
		where = daemon.LaunchLink()
	}
	fmt.Println(words(news.With("link", where)))
	if holdWindow && news == textRunning {
		fmt.Println(words(textWindowKeepOpen.With()))
	}
	if !c.NoOpen && browser.OpenURL(daemon.LaunchLink()) != nil {
		fmt.Println(words(textNoBrowser.With("url", daemon.URL)))
	}
}
