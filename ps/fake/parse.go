package fake

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/store/msg"
)

// Limits of a cell file.
const (
	MaxFileSize = 64 << 20 // bytes
	MaxObjects  = 1_000_000
	MaxSignals  = 250_000
	MaxDepth    = 64   // levels of parents and attachments together
	MaxText     = 1000 // characters of an id or a name

	// MaxFileObjects is below MaxObjects, since benchmarks generate cells that no file could hold.
	MaxFileObjects = 200_000

	// maxRecords bounds the JSON objects of all kinds, each of which costs far more than its "{}".
	maxRecords = 1_500_000
)

// Load reads and checks a cell file.
func Load(path string) (*Cell, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, textCellUnreadable.With("cause", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err != nil {
		return nil, textCellUnreadable.With("cause", err)
	}
	return parse(data, filepath.Dir(path))
}

// Parse checks the content of a cell file. An error names the object at fault. The files
// that it names are relative to the working folder.
func Parse(data []byte) (*Cell, error) { return parse(data, ".") }

func parse(data []byte, folder string) (*Cell, error) {
	if len(data) > MaxFileSize || bytes.Count(data, []byte("{")) > maxRecords {
		return nil, tooLarge()
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	cell := new(Cell)
	err := json.Unmarshal(data, cell, json.RejectUnknownMembers(true), json.WithUnmarshalers(objectsOf(data)))
	if explained, ok := errors.AsType[*msg.Message](err); ok {
		return nil, explained
	}
	if err != nil {
		return nil, textCellInvalid.With("problem", decodingProblem(data, err))
	}
	folder, err = filepath.Abs(folder)
	if err != nil {
		return nil, textCellUnreadable.With("cause", err)
	}
	cell.resolveFiles(folder)
	s, err := newStudy(cell)
	if err != nil {
		return nil, err
	}
	if err := checkEach(s.nodes[:len(cell.Objects)], meshProblem); err != nil {
		return nil, err
	}
	return cell, nil
}

// objectsOf decodes objects one by one, to stop at the limit and to name a bad one.
func objectsOf(data []byte) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, objects *[]Object) error {
		if in.PeekKind() != '[' {
			return errors.ErrUnsupported
		}
		_, err := in.ReadToken()
		for i := 0; err == nil && in.PeekKind() != ']'; i++ {
			if i == MaxFileObjects {
				return tooLarge()
			}
			start := in.InputOffset()
			*objects = append(*objects, Object{})
			if err := json.UnmarshalDecode(in, &(*objects)[i]); err != nil {
				return invalid(i, labelAt(data[start:]), decodingProblem(data, err))
			}
		}
		if err == nil {
			_, err = in.ReadToken()
		}
		return err
	})
}

// labelAt saves what it can of the id and name of the broken object that data starts with.
func labelAt(data []byte) *Object {
	var label struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	_ = json.Unmarshal(bytes.TrimLeft(data, ", \t\r\n"), &label) // always fails, at the latest after the object
	return &Object{ID: label.ID, Name: label.Name}
}

func decodingProblem(data []byte, err error) *msg.Message {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return textCellSyntax.With("line", line(syntax.ByteOffset), "cause", syntax.Err)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return textCellSyntax.With("line", line(int64(len(data))), "cause", err)
	case errors.Is(err, json.ErrUnknownName):
		return textCellUnknownField.With("field", shown(wrong.JSONPointer.LastToken()))
	default:
		return textCellWrongValue.With("field", shown("/"+strings.TrimPrefix(string(wrong.JSONPointer), "/")), "line", line(wrong.ByteOffset))
	}
}

func tooLarge() error {
	return textCellTooLarge.With("megabytes", MaxFileSize>>20, "objects", MaxFileObjects, "signals", MaxSignals)
}

func invalid(index int, o *Object, problem *msg.Message) error {
	return textCellObjectInvalid.With("number", index+1, "id", shown(o.ID), "name", shown(o.Name), "problem", problem)
}

// shown makes a text of the file fit for a terminal: short, and free of control codes.
func shown(text string) string {
	quoted := strconv.Quote(msg.Clip(text, 80))
	return quoted[1 : len(quoted)-1]
}
