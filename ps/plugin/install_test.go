package plugin_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"txagent/ps/plugin"
	"txagent/ps/plugin/plugintest"
	"txagent/store/msg"
)

// contents gives every file below a folder.
func contents(t *testing.T, folder plugin.PS) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(string(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(string(folder), name))
		files[name] = string(data)
		return err
	}))
	return files
}

func wantMessage(t *testing.T, err error, entry msg.Entry, text string) {
	t.Helper()
	if !entry.Is(err) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %s with %q", err, entry, text)
	}
}

func from(source string) plugin.Options {
	return plugin.Options{Compiler: "mcs", WebView: func() string { return source }}
}

// webViewPackage is a .nupkg with a stand-in for WebView2.
func webViewPackage(t *testing.T) []byte {
	folder := t.TempDir()
	core := filepath.Join(folder, "lib/net462/Microsoft.Web.WebView2.Core.dll")
	must(t, os.MkdirAll(filepath.Dir(core), 0o700))
	must(t, os.MkdirAll(filepath.Join(folder, "runtimes/win-x64/native"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "runtimes/win-x64/native/WebView2Loader.dll"), []byte("loader"), 0o600))
	for _, args := range [][]string{
		{"-out:" + core, "-define:CORE"},
		{"-out:" + strings.Replace(core, "Core.dll", "WinForms.dll", 1), "-r:" + core, "-r:System.Windows.Forms.dll"},
	} {
		if output, err := exec.Command("mcs", append(args, "-target:library", "testdata/WebView2.cs")...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(t, archive.AddFS(os.DirFS(folder)))
	must(t, archive.Close())
	return packed.Bytes()
}

func TestInstallTwiceWithWebView2AndUninstall(t *testing.T) {
	t.Parallel()
	target := plugintest.Variant{}.SDK(t)
	bare, nupkg := contents(t, target), webViewPackage(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(nupkg) }))
	origin := httptest.NewServer(http.NotFoundHandler())
	defer origin.Close()
	throughProxy := from(origin.URL)
	throughProxy.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(server.URL) }
	_, err := target.Install(t.Context(), throughProxy)
	server.Close()
	must(t, err)
	first := slices.Sorted(maps.Keys(contents(t, target)))
	manifest, err := target.Install(t.Context(), from(""))
	must(t, err)
	if second := slices.Sorted(maps.Keys(contents(t, target))); !slices.Equal(first, second) || !target.HasWebView() {
		t.Errorf("the first install left %v, and the second %v", first, second)
	}
	if fingerprint, _ := plugin.Fingerprint(); manifest.Fingerprint != fingerprint {
		t.Errorf("the fingerprint is %s, want %s", manifest.Fingerprint, fingerprint)
	}
	for _, unit := range manifest.Units {
		if unit.Error != "" {
			t.Errorf("%s: %s", unit.Name, unit.Error)
		}
	}

	t.Run("without the runtime the browser opens", func(t *testing.T) {
		r := start(t, plugintest.Options{PS: target, Env: []string{"NO_RUNTIME=1"}}, cell)
		r.Click()
		plugintest.Await(t, "the browser", func() bool { return len(r.Browsed()) == 1 && len(r.Windows()) == 0 })
	})

	t.Run("in a host with a plain synchronization context", func(t *testing.T) {
		r := start(t, plugintest.Options{PS: target}, cell)
		plugintest.Await(t, "the link", func() bool { return strings.Contains(logOf(r.folder), "connected") })
		r.Do(nil, "ClickInPlainContext")
		plugintest.Await(t, "the page", func() bool { return strings.Contains(strings.Join(r.Windows(), ""), "#token=") || len(r.Browsed()) > 0 })
		if len(r.Browsed()) > 0 {
			t.Error("WebView2 failed")
		}
	})

	r := start(t, plugintest.Options{PS: target}, cell)
	abandoned := filepath.Join(r.folder, "webview2", "99999999")
	must(t, os.MkdirAll(abandoned, 0o700))
	r.Click()
	r.Click()
	plugintest.Await(t, "the page", func() bool { return strings.HasSuffix(strings.Join(r.Windows(), ""), boundLink(t, r.folder, r.daemon)) })
	if windows := r.Windows(); len(windows) != 1 || !strings.HasPrefix(windows[0], "TxForm|modeless|"+filepath.Dir(abandoned)+"/") || len(r.Browsed()) > 0 {
		t.Errorf("the windows are %q, and the browser got %v", windows, r.Browsed())
	}
	if _, err = os.Stat(abandoned); err == nil {
		t.Error("the browser data of an ended process is still there")
	}
	r.Kill()

	for range 2 {
		must(t, target.Uninstall(t.Context(), t.TempDir(), nil))
	}
	if left := contents(t, target); !maps.Equal(left, bare) {
		t.Errorf("left are %v", slices.Sorted(maps.Keys(left)))
	}
	if entries, _ := os.ReadDir(r.folder); len(entries) != 1 || entries[0].Name() != "server.json" {
		t.Errorf("left in the data folder are %v", entries)
	}
	_, err = target.Manifest()
	wantMessage(t, err, plugin.TextPluginNotInstalled, "plugin install")
}

func TestAFailedInstallLeavesTheEarlierOne(t *testing.T) {
	t.Parallel()
	target, scratch := plugintest.Variant{}.Installed(t), t.TempDir()
	missing := httptest.NewServer(http.NotFoundHandler())
	defer missing.Close()
	notZip, chinese := filepath.Join(scratch, "a.nupkg"), filepath.Join(scratch, "csc")
	must(t, os.WriteFile(notZip, []byte("<html>"), 0o600))
	must(t, os.WriteFile(chinese, []byte("#!/bin/sh\nprintf 'error CS1061: \\262\\273\\260\\374\\272\\254\\r\\n'\nexit 1\n"), 0o700)) // in GBK
	poorer, err := os.ReadFile(filepath.Join(string(plugintest.Variant{Without: "GetDirectDescendants"}.SDK(t)), "Tecnomatix.Engineering.dll"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(string(target), "Tecnomatix.Engineering.dll"), poorer, 0o600))
	before := contents(t, target)
	for _, c := range []struct {
		options plugin.Options
		entry   msg.Entry
		text    string
	}{
		{from(""), plugin.TextPluginCoreFailed, "\nTrees.cs("},
		{plugin.Options{Compiler: chinese}, plugin.TextPluginCoreFailed, "CS1061: 不包含"},
		{plugin.Options{Compiler: filepath.Join(scratch, "none")}, plugin.TextPluginNoCompiler, "none"},
		{from(missing.URL), plugin.TextPluginBadWebView, "404"},
		{from(notZip), plugin.TextPluginBadWebView, "zip"},
		{from(scratch), plugin.TextPluginBadWebView, "Microsoft.Web.WebView2.Core.dll"},
	} {
		_, err := target.Install(t.Context(), c.options)
		if wantMessage(t, err, c.entry, c.text); !maps.Equal(contents(t, target), before) {
			t.Fatalf("%v changed the installation", err)
		}
	}
}

func TestARegistrationThatCannotBeWrittenBringsTheEarlierPluginBack(t *testing.T) {
	t.Parallel()
	target := plugintest.Variant{}.Installed(t)
	registration := filepath.Join(string(target), "DotNetExternalApplications", "TxAgent.xml")
	must(t, os.Remove(registration))
	must(t, os.Mkdir(registration, 0o700))
	before := contents(t, target)
	_, err := target.Install(t.Context(), plugin.Options{Compiler: "true"})
	if wantMessage(t, err, plugin.TextPluginNotWritten, "TxAgent.xml"); !maps.Equal(contents(t, target), before) {
		t.Error("the installation was changed")
	}
}

// Outside Windows, only a running program's file is locked.
func TestAPluginInUseIsLeftAlone(t *testing.T) {
	target := plugintest.Variant{}.Installed(t)
	program, err := os.ReadFile("/bin/cat")
	must(t, err)
	core := filepath.Join(target.Folder(), "TxAgent.dll")
	must(t, os.Remove(core))
	must(t, os.WriteFile(core, program, 0o700))
	running := exec.Command(core)
	running.Args[0] = "cat"
	input, err := running.StdinPipe()
	must(t, err)
	must(t, running.Start())
	defer func() { _, _ = input.Close(), running.Wait() }()

	before := contents(t, target)
	_, err = target.Install(t.Context(), from(""))
	wantMessage(t, err, plugin.TextPluginInUse, "Close every")
	if wantMessage(t, target.Uninstall(t.Context(), t.TempDir(), nil), plugin.TextPluginInUse, "Close every"); !maps.Equal(contents(t, target), before) {
		t.Error("the installation was changed")
	}
}

func TestFindPS(t *testing.T) {
	programs := t.TempDir()
	t.Setenv("ProgramFiles", programs)
	add := func(name string) string {
		folder := filepath.Join(programs, name, "eMPower")
		must(t, os.MkdirAll(folder, 0o700))
		must(t, os.WriteFile(filepath.Join(folder, "Tecnomatix.Engineering.dll"), nil, 0o600))
		return folder
	}
	_, err := plugin.FindPS("")
	wantMessage(t, err, plugin.TextPluginNoPS, "--ps-dir")
	_, err = plugin.FindPS(programs)
	wantMessage(t, err, plugin.TextPluginNotPS, programs)
	folder := add("Tecnomatix_2402")
	for _, given := range []string{"", folder, filepath.Dir(folder)} {
		if found, err := plugin.FindPS(given); string(found) != folder {
			t.Errorf("for %q it finds %q, %v", given, found, err)
		}
	}
	other := add("Siemens/Tecnomatix_2307")
	_, err = plugin.FindPS("")
	wantMessage(t, err, plugin.TextPluginSeveralPS, folder+", "+other)
}
