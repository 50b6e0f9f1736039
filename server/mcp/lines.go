package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	stdjson "encoding/json" // the SDK's
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	notJSON    = `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Parse error: send one JSON message on each line"}}` + "\n"
	notMessage = `{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"Invalid request: this is no JSON-RPC 2.0 message"}}` + "\n"
)

// Lines is the transport over a program's input and output. It answers a line that is no
// message with an error and goes on, where the SDK's own would end the session, and it skips
// the byte order mark that PowerShell and .NET put first.
func Lines(in io.Reader, out io.Writer) mcp.Transport {
	answers := &sharedWriter{to: out}
	messages, passed := io.Pipe()
	go func() { passed.CloseWithError(passMessages(in, passed, answers)) }()
	return &mcp.IOTransport{Reader: messages, Writer: answers}
}

func passMessages(in io.Reader, passed, answers io.Writer) (err error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, mcp.DefaultMaxLineLength)
	var heard, understood bool
	for err == nil && lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		heard = heard || len(line) > 0
		switch {
		case len(line) == 0:
		case !stdjson.Valid(line):
			_, err = io.WriteString(answers, notJSON)
		case !isMessage(line) && !isBatch(line):
			_, err = io.WriteString(answers, notMessage)
		default:
			understood = true
			_, err = passed.Write(slices.Concat(line, []byte("\n")))
		}
	}
	if heard && !understood { // a person has typed at it
		err = errors.New("no line was a JSON-RPC message")
	}
	return cmp.Or(lines.Err(), err)
}

func isMessage(text []byte) bool {
	_, err := jsonrpc.DecodeMessage(text)
	return err == nil
}

func isBatch(text []byte) bool {
	var batch []stdjson.RawMessage
	return stdjson.Unmarshal(text, &batch) == nil && len(batch) > 0 &&
		!slices.ContainsFunc(batch, func(part stdjson.RawMessage) bool { return !isMessage(part) })
}

// sharedWriter keeps the SDK's lines and ours apart. It leaves the output open.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(line)
}

func (*sharedWriter) Close() error { return nil }
