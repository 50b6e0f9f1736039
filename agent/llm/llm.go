// Package llm talks to the language model: DeepSeek, or anything that speaks OpenAI's
// chat completions or Responses API. It keeps the model settings and the keys, encodes prompts, and
// turns each provider's stream into one kind of reply and one kind of error.
package llm

import (
	"github.com/go-json-experiment/json/jsontext"

	"txagent/store/msg"
)

// Role says who a message is from.
type Role int

// The roles of a prompt, besides its one system message.
const (
	User Role = iota
	Assistant
	ToolResult
)

// Message is one entry of a prompt. Reasoning and Calls belong to the assistant,
// CallID to a tool result.
type Message struct {
	Role      Role
	Text      string
	Reasoning string
	Calls     []Call
	CallID    string
	Pictures  [][]byte // PNG images with a user's message
}

// Call is the model's request to run a tool.
type Call struct {
	ID   string // unique within its reply
	Name string
	// Arguments are as the model wrote them, or "{}" if it wrote none. They may be broken.
	Arguments string
	// Extra is what the provider wants back with the call, such as Gemini's signature.
	Extra jsontext.Value
}

// Tool describes a tool to the model.
type Tool struct {
	Name        string
	Description string
	Schema      jsontext.Value
}

// Usage counts the tokens of one reply. The counts are zero if the provider gave none.
type Usage struct {
	Model     string `json:"model"`
	Input     int    `json:"input"`
	Cached    int    `json:"cached"`
	Output    int    `json:"output"`
	Reasoning int    `json:"reasoning"`
	Window    int    `json:"window"`
}

// Reply is the model's answer to one request.
type Reply struct {
	Text      string
	Reasoning string
	Calls     []Call
	Usage     Usage
	// Cut says that the reply hit the output limit. Its text is kept, its calls are dropped.
	Cut bool
}

// Listener follows a reply as it arrives, on the goroutine that called Stream. The
// pieces since the last Retry are valid UTF-8 and add up to exactly the reply's Text
// and Reasoning. Any field may be nil.
type Listener struct {
	Text      func(string)
	Reasoning func(string)
	// Retry voids the pieces so far. why is nil if there is nothing to tell the user.
	Retry  func(why *msg.Message)
	Notice func(*msg.Message)
}

func tell[T any](listen func(T), news T) {
	if listen != nil {
		listen(news)
	}
}
