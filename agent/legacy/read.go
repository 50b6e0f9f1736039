package legacy

import (
	"bytes"
	"os"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const maxMegabytes = 64

// source is one file, and the count of its kind.
type source struct {
	name  string
	data  []byte
	count *Count
}

func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxMegabytes<<20) {
		return nil, textLegacyTooLarge.With("megabytes", maxMegabytes)
	}
	data, err := os.ReadFile(path)
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

// lenient allows for .NET strings that were cut inside a surrogate pair.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.MatchCaseInsensitiveNames(true))
}

func decode(data []byte, into any) error { return json.Unmarshal(data, into, lenient()) }

// each visits the entries of a list, as far as the file is whole.
func each[T any](im *importer, from source, visit func(index int, entry T)) {
	in := jsontext.NewDecoder(bytes.NewReader(from.data), lenient())
	first, err := in.ReadToken()
	if err == nil && first.Kind() != '[' {
		err = decode(from.data, new([]T)) // null passes
		if err == nil {
			return
		}
	}
	for index := 0; err == nil && in.PeekKind() != ']'; index++ {
		var raw jsontext.Value
		if raw, err = in.ReadValue(); err != nil {
			break
		}
		var entry T
		if decode(raw, &entry) != nil {
			im.skip(from, index, textLegacyLacksField.With())
			continue
		}
		visit(index, entry)
	}
	if err != nil {
		im.broken(from.name, err)
	}
}

// date is as .NET writes it. One that was never set has no zone, and gives the zero time.
type date string

func (d date) time() time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, string(d)); err == nil && t.Unix() > 0 {
			return t
		}
	}
	return time.Time{}
}
