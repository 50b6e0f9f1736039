package llm

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const maxCalls = 512

type callDelta struct {
	Index    *int           `json:"index"`
	ID       string         `json:"id"`
	Extra    jsontext.Value `json:"extra_content"`
	Function struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
	} `json:"function"`
}

// arguments is the delta's piece of the arguments, which some servers send as an object.
func (d *callDelta) arguments() []byte {
	switch raw := d.Function.Arguments; raw.Kind() {
	case '"':
		text, _ := jsontext.AppendUnquote(nil, raw) // invalid UTF-8 is replaced as well as reported
		return text
	case 'n':
		return nil
	default:
		return bytes.ToValidUTF8(raw, []byte("\ufffd"))
	}
}

type partialCall struct {
	index     *int
	id, name  string
	arguments []byte
	// replaced is the arguments before a piece that seemed to start them anew. It may have
	// been an inner object that begins as the outer one does.
	replaced []byte
	extra    jsontext.Value
}

// callList assembles calls from deltas. Servers omit, repeat, reuse and change both id and
// index, so neither is trusted alone.
type callList []*partialCall

// add returns by how many bytes the calls grew.
func (l *callList) add(d *callDelta) int {
	piece := d.arguments()
	if d.ID == "" && d.Function.Name == "" && len(piece) == 0 && d.Extra.Kind() != '{' {
		return 0
	}
	call := l.continued(d, piece)
	if call == nil {
		call = &partialCall{index: d.Index}
		*l = append(*l, call)
	}
	before := call.size()
	call.id = cmp.Or(call.id, d.ID)
	call.name = cmp.Or(call.name, d.Function.Name)
	call.extend(piece)
	if call.extra == nil && d.Extra.Kind() == '{' && d.Extra.IsValid() {
		call.extra = d.Extra
	}
	return call.size() - before
}

// continued finds the call that a delta belongs to, or nil if it starts one.
func (l callList) continued(d *callDelta, piece []byte) *partialCall {
	name := d.Function.Name
	atIndex := func(c *partialCall) bool { return d.Index == nil || c.index == nil || *d.Index == *c.index }
	hasID := func(c *partialCall) bool { return d.ID != "" && d.ID == c.id }
	call := cmp.Or(l.latest(func(c *partialCall) bool { return atIndex(c) && hasID(c) }), l.latest(atIndex))
	switch {
	case call == nil && name == "": // the index counts fragments
		return l.latest(hasID)
	case call == nil, name != "" && call.name != "" && name != call.name:
		return nil
	case hasID(call), d.ID == "" && name == "", !isWhole(call.arguments):
		return call
	case d.ID != "" && call.id != "" && (name != "" || d.Index == nil && isWhole(piece)):
		return nil
	case isWhole(piece) && !sameJSON(piece, call.arguments):
		return nil
	}
	return call
}

func (l callList) latest(match func(*partialCall) bool) *partialCall {
	for _, call := range slices.Backward(l) {
		if match(call) {
			return call
		}
	}
	return nil
}

// extend takes the next piece of the arguments. Some servers send all that they have so far
// with each piece, or the whole again at the end, and some send "{}" before or after it.
func (c *partialCall) extend(piece []byte) {
	const none = "{}"
	opens := bytes.HasPrefix(piece, []byte("{")) || bytes.HasPrefix(piece, []byte(`"{`))
	switch {
	case opens && isWhole(c.arguments) && (string(piece) == none || sameJSON(piece, c.arguments)):
	case opens && (bytes.HasPrefix(piece, c.arguments) || string(c.arguments) == none),
		opens && isWhole(c.arguments) && bytes.HasPrefix(c.arguments, piece):
		c.replaced = c.arguments
		c.arguments = piece
	default:
		c.arguments = append(c.arguments, piece...)
	}
}

func isWhole(arguments []byte) bool {
	arguments = bytes.TrimSpace(arguments)
	closed := bytes.HasSuffix(arguments, []byte("}")) || bytes.HasPrefix(arguments, []byte(`"`)) && bytes.HasSuffix(arguments, []byte(`}"`))
	return closed && jsontext.Value(arguments).IsValid()
}

// sameJSON ignores spacing and the order of names.
func sameJSON(a, b jsontext.Value) bool {
	a = a.Clone()
	b = b.Clone()
	return bytes.Equal(a, b) || a.Canonicalize() == nil && b.Canonicalize() == nil && bytes.Equal(a, b)
}

func (c *partialCall) size() int { return len(c.id) + len(c.name) + len(c.arguments) + len(c.extra) }

// written is the arguments as the model meant them, or empty if it wrote none.
func (c *partialCall) written() string {
	text := string(c.arguments)
	// An inner object makes a whole of both. Two wholes that differ are refused as broken.
	joined := slices.Concat(c.replaced, c.arguments)
	if !isWhole(c.arguments) && isWhole(joined) || isWhole(c.replaced) && !isEmpty(c.replaced) && !sameJSON(c.replaced, c.arguments) {
		text = string(joined)
	}
	var inner string
	if json.Unmarshal([]byte(text), &inner) == nil && (inner == "" || isWhole([]byte(inner))) { // null, or encoded twice
		text = inner
	}
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

// repeats reports whether a call is an earlier one that was streamed again, whole or only its
// head. Were both run, a move would go twice as far.
func (c *partialCall) repeats(earlier *partialCall) bool {
	sameID := c.id != "" && c.id == earlier.id
	sameIndex := c.index == nil || earlier.index == nil || *c.index == *earlier.index
	if c.name != earlier.name || !sameID && !sameIndex {
		return false
	}
	return len(c.arguments) == 0 || sameID && (len(earlier.arguments) == 0 && isEmpty(c.arguments) || sameJSON(c.arguments, earlier.arguments))
}

func isEmpty(arguments []byte) bool { return sameJSON(arguments, []byte("{}")) }

// finish gives every call an id of its own, and reports whether all have a name.
func (l callList) finish() (calls []Call, wellFormed bool) {
	taken := map[string]bool{"": true}
	for i, partial := range l {
		if partial.name == "" {
			return nil, false
		}
		partial.arguments = []byte(partial.written())
		if slices.ContainsFunc(l[:i], partial.repeats) {
			continue
		}
		call := Call{ID: partial.id, Name: partial.name, Arguments: cmp.Or(string(partial.arguments), "{}"), Extra: partial.extra}
		if taken[call.ID] {
			call.ID = "call_" + rand.Text()
		}
		taken[call.ID] = true
		calls = append(calls, call)
	}
	return calls, true
}
