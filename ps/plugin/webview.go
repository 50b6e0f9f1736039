package plugin

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// WebViewURL is Microsoft's package with the .NET side of WebView2.
const WebViewURL = "https://api.nuget.org/v3-flatcontainer/microsoft.web.webview2/1.0.2903.40/microsoft.web.webview2.1.0.2903.40.nupkg"

const (
	webViewCore  = "Microsoft.Web.WebView2.Core.dll"
	webViewForms = "Microsoft.Web.WebView2.WinForms.dll"
	// The core looks for its loader here, so no setting that other plugins share is needed.
	webViewLoader = "runtimes/win-x64/native/WebView2Loader.dll"

	maxWebViewSize = 100 << 20
	downloadWithin = 10 * time.Minute
)

var webViewFiles = [...]string{webViewCore, webViewForms, webViewLoader}

// HasWebView reports whether the installed plugin has WebView2's files. A new install keeps them.
func (p PS) HasWebView() bool { return hasWebView(p.Folder()) }

func hasWebView(folder string) bool {
	return !slices.ContainsFunc(webViewFiles[:], func(name string) bool { return !exists(filepath.Join(folder, name)) })
}

// readWebView gives the files by name, from a URL, a .nupkg file or a folder.
func readWebView(ctx context.Context, client *http.Client, source string) (map[string][]byte, error) {
	files := map[string][]byte{}
	content, err := openPackage(ctx, client, source)
	for _, name := range webViewFiles {
		if err == nil {
			files[name], err = readPacked(content, name)
		}
	}
	if err != nil {
		return nil, TextPluginBadWebView.With("source", source, "cause", err)
	}
	return files, nil
}

func openPackage(ctx context.Context, client *http.Client, source string) (fs.FS, error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		return os.DirFS(source), nil
	}
	ctx, cancel := context.WithTimeout(ctx, downloadWithin)
	defer cancel()
	data, err := readLimited(openSource(ctx, client, source))
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

func openSource(ctx context.Context, client *http.Client, source string) (io.ReadCloser, error) {
	if !strings.Contains(source, "://") {
		return os.Open(source)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(errors.New(response.Status), response.Body.Close())
	}
	return response.Body, nil
}

// readPacked knows the layouts of newer packages, of older ones, and of an installed plugin.
func readPacked(content fs.FS, name string) (data []byte, err error) {
	for _, folder := range []string{"lib/net462/", "lib/net45/", ""} {
		if data, err = readLimited(content.Open(folder + name)); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return data, err
}

func readLimited(file io.ReadCloser, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxWebViewSize+1))
	if len(data) > maxWebViewSize {
		return nil, fmt.Errorf("> %d MB", maxWebViewSize>>20)
	}
	return data, err
}
