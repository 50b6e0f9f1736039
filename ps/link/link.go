// Package link is how other processes find the daemon, and make sure that it is the
// daemon, before they send it the token.
package link

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

// FileName is the file in the data folder that says where the daemon is.
const FileName = "server.json"

// Daemon is the content of server.json.
type Daemon struct {
	URL   string `json:"url"`
	Token string `json:"token"`
	PID   int    `json:"pid"`
}

// Client reaches the daemon: never through a proxy, and never on to somewhere else.
var Client = &http.Client{
	Transport:     &http.Transport{},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Read returns what the folder's last daemon wrote, running or not.
func Read(folder string) (d Daemon, err error) {
	data, err := os.ReadFile(filepath.Join(folder, FileName))
	if err == nil {
		err = json.Unmarshal(data, &d)
	}
	return d, err
}

// Write replaces server.json in one step, readable by the user alone.
func (d Daemon) Write(folder string) error {
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	path := filepath.Join(folder, FileName)
	if err = os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// Proof shows that the daemon knows the token. It covers the URL, so that a program on
// another port cannot pass on the real daemon's answer.
func (d Daemon) Proof(nonce string) string {
	mac := hmac.New(sha256.New, []byte(d.Token))
	mac.Write([]byte(nonce + d.URL))
	return hex.EncodeToString(mac.Sum(nil))
}

// LaunchLink opens the page. The token is in the fragment, which browsers do not send.
func (d Daemon) LaunchLink() string { return d.URL + "/#token=" + d.Token }

// Find returns the folder's daemon, if it is running and proves itself. Call it again
// after any failed request: another program may have taken the port since.
func Find(ctx context.Context, folder string) (Daemon, error) {
	d, err := Read(folder)
	if err != nil {
		return Daemon{}, TextNoDaemon.With("folder", folder)
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	nonce := rand.Text()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.URL+"/healthz?nonce="+nonce, nil)
	if err != nil {
		return Daemon{}, TextNoDaemon.With("folder", folder)
	}
	response, err := Client.Do(request)
	if err != nil {
		return Daemon{}, TextNoDaemon.With("folder", folder)
	}
	defer response.Body.Close()
	var health struct {
		Proof string `json:"proof"`
	}
	err = json.UnmarshalRead(io.LimitReader(response.Body, 4096), &health)
	if err != nil || !hmac.Equal([]byte(health.Proof), []byte(d.Proof(nonce))) {
		return Daemon{}, TextStranger.With("url", d.URL)
	}
	// A daemon that started meanwhile has the address and token of the last, but its own PID.
	if now, err := Read(folder); err == nil && now.URL == d.URL {
		d.PID = now.PID
	}
	return d, nil
}

// Do sends a request with the token, and further headers as name, value pairs. The caller
// closes the response's body.
func (d Daemon) Do(ctx context.Context, method, path string, body []byte, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, d.URL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+d.Token)
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	return Client.Do(request)
}
