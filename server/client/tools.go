package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"txagent/agent/tool"
)

// Tool is an entry of the daemon's list.
type Tool struct {
	Name        string         `json:"name"`
	Title       string         `json:"title"`
	Description string         `json:"description"`
	Group       string         `json:"group"`
	Changes     bool           `json:"changes"`
	Steers      bool           `json:"steers"`
	Saves       bool           `json:"saves"`
	Exports     bool           `json:"exports"`
	Schema      jsontext.Value `json:"schema"`
}

// Result is a tool's answer.
type Result struct {
	Text    string         `json:"text"`
	Summary string         `json:"summary,omitempty"`
	Data    jsontext.Value `json:"data,omitzero"`
	Table   string         `json:"table,omitempty"`
	Change  string         `json:"change,omitempty"`
	File    string         `json:"file,omitempty"`
	Picture bool           `json:"picture,omitzero"`
}

// Approval is a change that waits for the user.
type Approval = tool.RequestOf[tool.PreviewOf[string, jsontext.Value]]

// Edit is a line of a preview.
type Edit = tool.LineOf[jsontext.Value]

// Rows is a table, or a part of one.
type Rows struct {
	Columns []string           `json:"columns"`
	Rows    [][]jsontext.Value `json:"rows"`
	Total   int                `json:"total"`
	Note    string             `json:"note,omitempty"`
}

// Tools lists the tools and recipes that can be called now.
func (c Client) Tools(ctx context.Context) ([]Tool, error) {
	var answer struct {
		Tools []Tool `json:"tools"`
	}
	err := c.Get(ctx, "/api/tools", &answer)
	return answer.Tools, err
}

// Consent says what a call does about a change that needs approval.
type Consent string

// The ways, each named by its query parameter.
const (
	Leave   Consent = ""        // answer 202, and leave the approval waiting
	Wait    Consent = "wait"    // answer when the user has
	Approve Consent = "approve" // the user has approved already
)

// Call starts a tool, and gives its events.
func (c Client) Call(ctx context.Context, name string, arguments []byte, consent Consent) (<-chan Event, error) {
	query := url.Values{"caller": {c.Caller}, "ps": {c.Window}}
	if consent != Leave {
		query.Set(string(consent), "true")
	}
	return c.Stream(ctx, http.MethodPost, "/api/tools/"+url.PathEscape(name)+"?"+query.Encode(), arguments)
}

// Approvals lists those that wait.
func (c Client) Approvals(ctx context.Context) ([]Approval, error) {
	var answer struct {
		Approvals []Approval `json:"approvals"`
	}
	err := c.Get(ctx, "/api/approvals", &answer)
	return answer.Approvals, err
}

// TablePath is where a table is read.
func TablePath(handle string) string { return "/api/tables/" + url.PathEscape(handle) }

// Rows reads a part of a table.
func (c Client) Rows(ctx context.Context, handle string, offset, limit int) (rows Rows, err error) {
	err = c.Get(ctx, TablePath(handle)+"?offset="+strconv.Itoa(offset)+"&limit="+strconv.Itoa(limit), &rows)
	return rows, err
}
