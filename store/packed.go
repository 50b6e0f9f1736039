package store

import (
	"compress/flate"
	"database/sql/driver"
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// packAbove is well over the bytes of an ordinary plan, or of 500 rows.
	packAbove = 256 << 10
	// packedMark begins deflated JSON in base 64. No JSON text begins so.
	packedMark = "z:"
)

// asPacked is asJSON for a value that may be huge. Plans and rows repeat their paths, so they
// shrink manyfold, and their JSON is never held whole. asJSON scans either form.
type asPacked struct{ value any }

func (p asPacked) Value() (driver.Value, error) {
	var w packer
	err := json.MarshalWrite(&w, p.value, jsontext.AllowInvalidUTF8(true))
	if w.deflater != nil {
		err = errors.Join(err, w.deflater.Close(), w.encoder.Close())
	}
	return w.text.String(), err
}

// packer keeps text as it is, until there is more than packAbove.
type packer struct {
	text     strings.Builder
	encoder  io.WriteCloser
	deflater *flate.Writer
}

func (p *packer) Write(data []byte) (_ int, err error) {
	if p.deflater != nil {
		return p.deflater.Write(data)
	}
	p.text.Write(data)
	if p.text.Len() > packAbove {
		plain := p.text.String()
		p.text.Reset()
		p.text.WriteString(packedMark)
		p.encoder = base64.NewEncoder(base64.StdEncoding, &p.text)
		if p.deflater, err = flate.NewWriter(p.encoder, flate.BestSpeed); err == nil {
			_, err = io.WriteString(p.deflater, plain)
		}
	}
	return len(data), err
}

func unmarshalColumn(text string, value any) error {
	if packed, isPacked := strings.CutPrefix(text, packedMark); isPacked {
		return json.UnmarshalRead(flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed))), value)
	}
	return json.Unmarshal([]byte(text), value)
}
