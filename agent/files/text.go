package files

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// textGrid reads a text file as a list where it is one, and otherwise as its lines.
func textGrid(text, extension string) (*grid, error) {
	switch extension {
	case ".csv", ".tsv":
		return separatedGrid(text, separatorOf(text, false))
	case ".sdf":
		g, err := separatedGrid(text, separatorOf(text, false))
		g.names, g.asText = []string{"Symbol", "Address", "Type", "Comment"}, true
		return g, err
	case ".txt":
		if separator := separatorOf(text, true); separator != noSeparator {
			return separatedGrid(text, separator)
		}
	case ".json":
		return linesGrid(text), checkJSON(text)
	case ".xml":
		return linesGrid(text), checkXML(text)
	}
	return linesGrid(text), nil
}

// linesGrid keeps the indent of each line, which in a report tells a sheet from its weld.
func linesGrid(text string) *grid {
	return &grid{names: []string{"line"}, asText: true, rows: func(yield func(row) bool) {
		cells := make([]cell, 1)
		for number, rest := 1, text; rest != ""; number++ {
			var line string
			line, rest = cutLine(rest)
			if cells[0] = (cell{kind: textCell, text: line}); strings.TrimSpace(line) != "" && !yield(row{number, cells}) {
				return
			}
		}
	}}
}

func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

func checkJSON(text string) error {
	tokens := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		switch _, err := tokens.ReadToken(); {
		case tokens.StackDepth() > maxDepth:
			return textUploadTooDeep.With("limit", maxDepth)
		case errors.Is(err, io.ErrUnexpectedEOF):
			return textUploadCutOff.With()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return textUploadNotJSON.With("line", 1+strings.Count(text[:tokens.InputOffset()], "\n"))
		}
	}
}

func checkXML(text string) error {
	s := newScanner(strings.NewReader(text), len(text)+1)
	for s.inside(0) {
		continue
	}
	return s.err
}
