package mcp

import (
	"context"
	stdjson "encoding/json" // the SDK's
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"txagent/server/client"
	"txagent/store/msg"
)

// remindEvery is well within the minute after which clients give up on a silent call.
const remindEvery = 10 * time.Second

// handler calls one tool of the daemon's list. Of the request, only the arguments reach
// the daemon, as the body. A cancelled request hangs up, which withdraws its approval.
func (s *server) handler(name string) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		arguments := request.Params.Arguments
		if string(arguments) == "null" {
			arguments = nil
		}
		events, err := s.daemon.Call(ctx, name, arguments, client.Wait)
		var result client.Result
		if err == nil {
			err = s.await(ctx, &progress{request: request}, events, &result)
		}
		if err != nil {
			return s.failure(err), nil
		}
		return s.success(ctx, result), nil
	}
}

func (s *server) await(ctx context.Context, p *progress, events <-chan client.Event, result *client.Result) error {
	reminders := time.NewTicker(remindEvery)
	defer reminders.Stop()
	for {
		select {
		case event, open := <-events:
			switch {
			case !open && ctx.Err() != nil:
				return msg.CallStopped.With()
			case !open:
				return client.TextDaemonLost.With()
			case event.Type == "answer":
				return event.Decode(result)
			case event.Type == "progress":
				p.message = ""
				p.tell(ctx, event.Done, event.Total)
			case event.Type == "approval":
				p.message = s.daemon.Words(textWaitsInPage.With("summary", event.Approval.Preview.Summary))
				p.tell(ctx, 0, 0)
			}
		case <-reminders.C:
			p.tell(ctx, 0, 0)
		}
	}
}

// progress tells a client that asked for it how a call is going.
type progress struct {
	request *mcp.CallToolRequest
	message string
	last    float64
}

// tell keeps the number growing, as the protocol demands, also while a call only waits.
func (p *progress) tell(ctx context.Context, done, total int) {
	token := p.request.Params.GetProgressToken()
	if token == nil {
		return
	}
	if p.last = max(float64(done), p.last+1.0/1024); p.last > float64(total) {
		total = 0 // unknown
	}
	news := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: p.last, Total: float64(total), Message: p.message}
	_ = p.request.Session.NotifyProgress(ctx, news) // a client that has left cancels the call
}

func (s *server) success(ctx context.Context, result client.Result) *mcp.CallToolResult {
	result.Summary = "" // the text again, for people
	answer := reply(result.Text, result)
	if result.Picture {
		picture, err := s.daemon.Send(ctx, http.MethodGet, "/api/files/"+url.PathEscape(result.File), nil)
		if err != nil { // no failure of the call, which may have changed something too
			answer.Content = append(answer.Content, s.failure(err).Content...)
		} else {
			answer.Content = append(answer.Content, &mcp.ImageContent{MIMEType: "image/png", Data: picture.Body})
		}
	}
	return answer
}

// failure is a result rather than a fault of the protocol, so that the model reads it.
func (s *server) failure(err error) *mcp.CallToolResult {
	refusal := s.daemon.Explain(err)
	answer := reply(refusal.Message, map[string]any{"error": refusal})
	answer.IsError = true
	return answer
}

// reply says the same twice, since clients show a model either the text or the structure.
// With no text, the structure is that too.
func reply(text string, structure any) *mcp.CallToolResult {
	encoded, _ := json.Marshal(structure) // it came as JSON
	if text == "" {
		text = string(encoded)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: stdjson.RawMessage(encoded)}
}
