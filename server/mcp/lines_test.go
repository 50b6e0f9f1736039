package mcp

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"txagent/server/client"
)

func TestALineThatIsNoMessageDoesNotEndTheSession(t *testing.T) {
	in, send := io.Pipe()
	out, written := io.Pipe()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), client.Client{Folder: t.TempDir()}, "test", Lines(in, written)) }()
	answers := bufio.NewReader(out)
	for _, exchange := range [][2]string{
		{"\ufeff" + `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}`, `"serverInfo"`},
		{"\r\nActive code page: 65001", "-32700"},
		{`{"jsonrpc":"2.0","id":2,`, "-32700"},
		{`42`, "-32600"},
		{`[]`, "-32600"},
		{`{"id":3}`, "-32600"},
		{`{"jsonrpc":"2.0","id":4,"method":"ping"}`, `"id":4,"result"`},
	} {
		if _, err := io.WriteString(send, exchange[0]+"\r\n"); err != nil {
			t.Fatal(err)
		}
		if answer, err := answers.ReadString('\n'); !strings.Contains(answer, exchange[1]) {
			t.Fatalf("%s: got %q, %v", exchange[0], answer, err)
		}
	}
	send.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}
}
