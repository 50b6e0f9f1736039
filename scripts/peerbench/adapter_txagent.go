//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// txagent drives the txagent on PATH, as docs/reference/api.md describes it.
type txagent struct{}

func (txagent) Launch(in *Instance) (argv, env []string) {
	var objects []obj
	for round := range loopRounds {
		objects = append(objects, obj{"id": fmt.Sprint("n", round), "name": marker(round), "type": "frame"})
	}
	cell := filepath.Join(in.Work, "cell.json")
	data, _ := json.Marshal(obj{"name": "Benchmark", "objects": objects})
	_ = os.WriteFile(cell, data, 0o600) // a failure shows as a start that fails
	argv = []string{"txagent", "serve", "--no-open", "--cell", cell, "--data", in.Home, "--addr", fmt.Sprint("127.0.0.1:", in.Port)}
	return argv, []string{"TXAGENT_BASE_URL=" + in.LLM, "TXAGENT_API_KEY=mock", "TXAGENT_MODEL=deepseek-v4-pro"}
}

func (txagent) Installed(*Instance) []string {
	path, _ := exec.LookPath("txagent")
	return []string{path}
}

func (txagent) Ready(c *Client, in *Instance) error {
	var server struct{ Token string }
	data, err := os.ReadFile(filepath.Join(in.Home, "server.json"))
	if err == nil {
		err = json.Unmarshal(data, &server)
	}
	if err != nil {
		return err
	}
	c.Header.Set("Authorization", "Bearer "+server.Token)
	return c.JSON("GET", "/api/status", nil, nil)
}

func (txagent) Create(c *Client, _ *Instance) (string, error) {
	var conv struct{ ID string }
	err := c.JSON("POST", "/api/conversations", obj{}, &conv)
	return conv.ID, err
}

func (txagent) Send(c *Client, conv, text string) error {
	return c.JSON("POST", "/api/conversations/"+conv+"/messages", obj{"text": text}, nil)
}

func (txagent) Watch(ctx context.Context, c *Client, conv string, emit func(Event)) error {
	return c.SSE(ctx, "/api/conversations/"+conv+"/events", func(data []byte) {
		var e struct{ Type, Text string }
		if json.Unmarshal(data, &e) != nil {
			return
		}
		switch e.Type {
		case "text":
			emit(Event{Text: e.Text})
		case "turn_end":
			emit(Event{Done: true})
		}
	})
}

func (txagent) History(c *Client, conv string) ([]byte, error) {
	var raw json.RawMessage
	err := c.JSON("GET", "/api/conversations/"+conv, nil, &raw)
	return raw, err
}

// Tool asks by id, so the marker reaches the model only through the job queue.
func (txagent) Tool(_ *Instance, round int) (string, any) {
	return "get_object_location", obj{"name": fmt.Sprint("n", round)}
}
