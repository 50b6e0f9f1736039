// Package msg is the engine of what TxAgent says; each package defines its own texts. An
// error, a warning or a preview line travels and is stored as a key with values, and becomes
// Chinese or English only at the edge. Keys and value names are stored, so they never change.
package msg

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Entry is a text of the catalogue. Its key is "code" or "code.case"; the code is
// what the HTTP API reports.
type Entry string

// Message is an Entry with its values. As an error it reads in English.
type Message struct {
	Key     Entry               `json:"key"`
	Values  map[string]string   `json:"values,omitempty"`
	Parts   map[string]*Message `json:"parts,omitempty"`
	Details map[string]any      `json:"details,omitempty"`
}

// listed is how many items of a list value a message spells out.
const listed = 10

// With fills the entry's holes from name, value pairs. A value may be a string,
// a number, a []string (cut to ten), or another message.
func (e Entry) With(pairs ...any) *Message {
	m := &Message{Key: e, Values: make(map[string]string, len(pairs)/2)}
	for i := 0; i+1 < len(pairs); i += 2 {
		m.set(fmt.Sprint(pairs[i]), pairs[i+1])
	}
	return m
}

func (m *Message) set(name string, value any) {
	switch v := value.(type) {
	case *Message:
		if m.Parts == nil {
			m.Parts = map[string]*Message{}
		}
		m.Parts[name] = v
	case float64:
		m.Values[name] = strconv.FormatFloat(v+0, 'f', -1, 64) // adding zero drops the sign of -0
	case []string:
		m.Values[name] = strings.Join(v[:min(len(v), listed)], ", ")
		if len(v) > listed {
			m.Values[name] += fmt.Sprintf(", … (+%d)", len(v)-listed)
		}
	default:
		m.Values[name] = fmt.Sprint(v)
	}
}

// Detail adds a field for programs, such as the candidates of an ambiguous name.
func (m *Message) Detail(name string, value any) *Message {
	if m.Details == nil {
		m.Details = map[string]any{}
	}
	m.Details[name] = value
	return m
}

// Code is the part of the key that the HTTP API reports.
func (m *Message) Code() string {
	code, _, _ := strings.Cut(string(m.Key), ".")
	return code
}

func (m *Message) Error() string { return m.In(English) }

// Is reports whether err is a message made from this entry.
func (e Entry) Is(err error) bool {
	m, ok := errors.AsType[*Message](err)
	return ok && m.Key == e
}

// From returns the message inside err. Any other error is a fault of ours.
func From(err error) *Message {
	if m, ok := errors.AsType[*Message](err); ok {
		return m
	}
	return Internal.With("cause", err.Error())
}
