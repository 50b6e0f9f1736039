package memory

import (
	"strconv"
	"strings"

	"txagent/store/lazy"
)

// Worked records code that ran to its end. It counts for the snippet that is nearly the
// same, or else becomes an automatic one.
func (m *Memory) Worked(code, description, conversation string) (Entry, error) {
	return m.write(func(b *batch) error {
		shape := shapeOf(code)
		old := b.found(b.db.MemoryByShape(b.ctx, shape))
		e := old
		if old.ID == 0 {
			e = Entry{Kind: KindSnippet, Key: "auto_" + shape[:8], Content: code, Source: SourceAuto, Conversation: conversation}
			for n := 2; b.twin(e).ID != 0; n++ { // the name stays with a snippet whose code was edited
				e.Key = "auto_" + shape[:8] + "_" + strconv.Itoa(n)
			}
		}
		e.Count++
		if e.Description == "" && e.Content == code {
			e.Description = description
		}
		b.put(e, old)
		return nil
	})
}

// inherit gives a snippet that is being named the successes of the same code, and drops
// the automatic copy of it.
func (b *batch) inherit(e *Entry, old Entry) {
	shape := shapeOf(e.Content)
	if old.ID != 0 && shapeOf(old.Content) == shape {
		e.Count = old.Count
	} else if same := b.found(b.db.MemoryByShape(b.ctx, shape)); same.Source == SourceAuto {
		e.Count = same.Count
		b.Delete = append(b.Delete, same.ID)
	}
}

var codeToken = lazy.Regexp(`//.*|/\*(?s:.*?)\*/|@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\d[\w.]*|[\pL_][\pL\d_]*|\S`)

// shapeOf is the same for code that differs only in layout, comments, literal values and
// the names of variables declared with var.
func shapeOf(code string) string {
	var shape strings.Builder
	variables := map[string]string{}
	previous := ""
	for _, token := range codeToken().FindAllString(code, -1) {
		switch first := token[0]; {
		case strings.HasPrefix(token, "//"), strings.HasPrefix(token, "/*"):
			continue
		case first == '"', first == '\'', strings.HasPrefix(token, `@"`):
			token = `"`
		case first >= '0' && first <= '9':
			token = "0"
		case previous == "var" && variables[token] == "":
			variables[token] = "$" + strconv.Itoa(len(variables))
		}
		if variable := variables[token]; variable != "" && previous != "." {
			token = variable
		}
		previous = token
		shape.WriteString(token + " ")
	}
	return digest(shape.String())
}
