package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"txagent/agent/llm"
	"txagent/ps/plugin"
	"txagent/server/cli/console"
	"txagent/store/msg"
)

type psFlag struct {
	PSDir string `name:"ps-dir" placeholder:"DIR" help:"${ps_dir}"`
}

// pluginData is --data as given, or else the folder that the installed plugin uses.
func (line *commandLine) pluginData(psFolder string) (string, error) {
	if target, err := plugin.FindPS(psFolder); err == nil && line.Data == "" {
		if manifest, err := target.Manifest(); err == nil && manifest.Data != "" {
			return manifest.Data, nil
		}
	}
	return line.folder(false)
}

// daemonStopper stops the daemon of the plugin that is installed now, whatever --data says.
func daemonStopper(ctx context.Context, target plugin.PS) func() error {
	return func() error {
		folder, err := new(commandLine).pluginData(string(target))
		if err == nil {
			_, err = stopDaemon(ctx, folder)
		}
		return err
	}
}

type pluginCommand struct {
	psFlag

	Install   installCommand   `cmd:"" help:"${install}"`
	Uninstall uninstallCommand `cmd:"" help:"${uninstall}"`
}

type installCommand struct {
	WebView2 string `name:"webview2" placeholder:"download|no|PATH" help:"${install_webview}"`
}

// Run installs the plugin, and says what is missing and what is left to do.
func (c *installCommand) Run(ctx context.Context, line *commandLine) error {
	target, err := plugin.FindPS(line.Plugin.PSDir)
	if err != nil {
		return err
	}
	options := plugin.Options{WebView: func() string { return c.webViewSource(ctx, target) }, Proxy: llm.SystemProxy, StopDaemon: daemonStopper(ctx, target)}
	if options.Compiler, err = plugin.FindCompiler(); err != nil {
		return err
	}
	if options.Program, err = os.Executable(); err != nil {
		return err
	}
	if line.Data != "" { // an administrator's default folder is not the user's
		if options.Data, err = filepath.Abs(line.Data); err != nil {
			return err
		}
	}
	manifest, err := target.Install(ctx, options)
	if err != nil {
		return err
	}
	for _, unit := range manifest.Units {
		if unit.Error != "" {
			say(plugin.TextPluginUnitMissing.With("unit", unit.Name, "cause", unit.Error))
		}
	}
	if !target.HasWebView() {
		say(textPluginNoWebView.With())
	}
	say(textPluginInstalled.With("folder", target.Folder(), "program", manifest.Program))
	return nil
}

// webViewSource downloads nothing without a yes, from the flag or from a person.
func (c *installCommand) webViewSource(ctx context.Context, target plugin.PS) string {
	switch c.WebView2 {
	case "download":
		return plugin.WebViewURL
	case "no":
		return ""
	case "":
		if !target.HasWebView() && isTerminal(os.Stdin) && agrees(ctx, os.Stdin, textPluginAskWebView.With("url", plugin.WebViewURL)) {
			return plugin.WebViewURL
		}
	}
	return c.WebView2
}

func agrees(ctx context.Context, keyboard io.Reader, question *msg.Message) bool {
	fmt.Print(words(question), " ")
	typed := make(chan string, 1)
	go func() {
		text, _ := bufio.NewReader(keyboard).ReadString('\n') // no answer is a no
		typed <- text
	}()
	select {
	case text := <-typed:
		return console.IsYes(text)
	case <-ctx.Done():
		return false
	}
}

type uninstallCommand struct{}

// Run removes the plugin.
func (uninstallCommand) Run(ctx context.Context, line *commandLine) error {
	target, err := plugin.FindPS(line.Plugin.PSDir)
	if err != nil {
		return err
	}
	folder, err := line.folder(false)
	if err != nil {
		return err
	}
	if err = target.Uninstall(ctx, folder, daemonStopper(ctx, target)); err == nil {
		say(textPluginRemoved.With("folder", target))
	}
	return err
}
