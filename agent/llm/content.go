package llm

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// content is what a message says. It comes as a string, or as a list of parts, of which
// some may be thinking.
type content struct{ text, thinking string }

// UnmarshalJSONFrom reads either form.
func (c *content) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	*c = content{}
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, &c.text)
	}
	var parts []struct {
		Type     string  `json:"type"`
		Text     string  `json:"text"`
		Refusal  string  `json:"refusal"`
		Thinking content `json:"thinking"`
	}
	err := json.UnmarshalDecode(decoder, &parts)
	var text, thinking []byte
	for _, part := range parts {
		switch part.Type {
		case "thinking", "reasoning", "reasoning_text":
			thinking = append(thinking, part.Thinking.text+part.Text...)
		default:
			text = append(text, part.Text+part.Refusal...)
		}
	}
	*c = content{string(text), string(thinking)}
	return err
}
