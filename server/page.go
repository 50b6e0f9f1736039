package server

import (
	"bytes"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"txagent/store/msg"
	"txagent/webui"
)

const indexFile = "index.html"

// pageFileName is the page's file that a request asks for, if it asks for one.
func pageFileName(r *http.Request) (name string, ok bool) {
	if name = strings.TrimPrefix(r.URL.Path, "/"); name == "" {
		name = indexFile
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead || strings.HasPrefix(name, "api/") {
		return "", false
	}
	info, err := fs.Stat(webui.Files, name)
	return name, err == nil && !info.IsDir()
}

// pageFile sends a file uncompressed, which over loopback is the faster way.
func pageFile(x *exchange) error {
	name, ok := pageFileName(x.Request)
	if !ok {
		return textNoRoute.With("path", msg.Clip(x.URL.Path, 200))
	}
	if name != indexFile {
		http.ServeFileFS(x.writer, x.Request, webui.Files, name)
		return nil
	}
	index, err := webui.Index()
	if err == nil {
		http.ServeContent(x.writer, x.Request, name, time.Time{}, bytes.NewReader(index))
	}
	return err
}
