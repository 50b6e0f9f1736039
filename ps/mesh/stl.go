package mesh

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"txagent/ps/geom"
)

// MaxTriangles is the most triangles that one file may hold.
const MaxTriangles = 30_000_000

// Why ReadSTL refuses a file. Test with errors.Is: the error may add a line or a triangle's number.
var (
	ErrEmpty     = errors.New("no triangles")
	ErrCut       = errors.New("cut short")
	ErrNotFinite = errors.New("a coordinate is not finite, or is beyond a kilometre")
	ErrTooMany   = errors.New("too many triangles")
	ErrNotSTL    = errors.New("not an STL file")
)

const (
	headerSize = 84
	recordSize = 50
	// No exporter writes this many lines without a corner; a compressed file could have billions.
	maxIdleLines = 10_000
)

// ReadSTL reads a binary or text STL file, which may be gzipped, and multiplies its
// coordinates by scale.
func ReadSTL(r io.Reader, scale float64) ([]Triangle, error) {
	triangles, err := readSTL(r, scale)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, ErrCut
	case errors.Is(err, bufio.ErrTooLong), errors.Is(err, gzip.ErrHeader), errors.Is(err, gzip.ErrChecksum):
		return nil, fmt.Errorf("%w: %w", ErrNotSTL, err)
	case err != nil:
		return nil, err
	case len(triangles) == 0:
		return nil, ErrEmpty
	}
	return triangles, nil
}

func readSTL(r io.Reader, scale float64) ([]Triangle, error) {
	in := bufio.NewReader(r)
	r = in
	if magic, _ := in.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, err
		}
		r = unzipped
	}
	in = bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
	head, err := in.Peek(headerSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// Many binary files also begin with "solid", but the top byte of their count is never text.
	if slices.ContainsFunc(head, func(b byte) bool { return b < '\t' }) {
		return readBinary(in, scale)
	}
	return readText(in, scale)
}

func readBinary(in *bufio.Reader, scale float64) ([]Triangle, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	count := binary.LittleEndian.Uint32(header[80:])
	if count > MaxTriangles {
		return nil, fmt.Errorf("%w: %d", ErrTooMany, count)
	}
	var triangles []Triangle
	var record [recordSize]byte
	for done := range int(count) {
		if _, err := io.ReadFull(in, record[:]); err != nil {
			return nil, err
		}
		var t Triangle
		for i := range 9 {
			x := float64(math.Float32frombits(binary.LittleEndian.Uint32(record[12+4*i:]))) * scale
			if !(math.Abs(x) <= geom.MaxCoordinate) {
				return nil, fmt.Errorf("%w: triangle %d", ErrNotFinite, done+1)
			}
			t[i/3][i%3] = float32(x)
		}
		if done == cap(triangles) {
			// The count may lie, so memory is taken only as the triangles come.
			triangles = append(make([]Triangle, 0, min(int(count), 4*done+1024)), triangles...)
		}
		triangles = append(triangles, t)
	}
	// Triangles beyond the count would be lost without a word. Reading on also checks a gzip's sum.
	switch rest, err := in.Peek(recordSize); {
	case err == nil && slices.Max(rest) > 0:
		return nil, fmt.Errorf("%w: more follows its %d triangles", ErrNotSTL, count)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	}
	return triangles, nil
}

// textReader follows a text file line by line.
type textReader struct {
	scale     float64
	triangles []Triangle
	facet     Triangle
	corners   int
	open      bool // between solid and endsolid
	idle      int  // lines since the last corner
}

func readText(in io.Reader, scale float64) ([]Triangle, error) {
	text := textReader{scale: scale}
	lines := bufio.NewScanner(in)
	lines.Split(scanLines)
	for number := 1; lines.Scan(); number++ {
		err := text.line(lines.Bytes())
		if errors.Is(err, ErrNotSTL) && text.open && !lines.Scan() {
			return nil, ErrCut
		}
		if err != nil {
			return nil, fmt.Errorf("%w: line %d", err, number)
		}
	}
	if lines.Err() == nil && text.open {
		return nil, ErrCut
	}
	return text.triangles, lines.Err()
}

// scanLines also ends a line at a lone carriage return.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (t *textReader) line(line []byte) error {
	t.idle++
	if t.idle > maxIdleLines {
		return ErrNotSTL
	}
	words := bytes.Fields(bytes.ToLower(line))
	if len(words) == 0 {
		return nil
	}
	switch word := string(words[0]); {
	case word == "solid":
		t.open = true
	case !t.open:
		return ErrNotSTL
	case word == "vertex":
		return t.corner(words[1:])
	case word == "endloop" && t.corners == 3:
		if len(t.triangles) == MaxTriangles {
			return ErrTooMany
		}
		t.triangles = append(t.triangles, t.facet)
		t.corners = 0
	case t.corners > 0:
		return ErrNotSTL
	case word == "endsolid":
		t.open = false
	case word != "facet" && word != "outer" && word != "endfacet" && word != "color":
		return ErrNotSTL
	}
	return nil
}

func (t *textReader) corner(numbers [][]byte) error {
	if len(numbers) != 3 || t.corners == 3 {
		return ErrNotSTL
	}
	for axis, number := range numbers {
		// Some exporters write the decimal comma of their locale.
		x, err := strconv.ParseFloat(string(bytes.Replace(number, []byte(","), []byte("."), 1)), 32)
		if errors.Is(err, strconv.ErrSyntax) {
			return ErrNotSTL
		}
		if !(math.Abs(x*t.scale) <= geom.MaxCoordinate) {
			return ErrNotFinite
		}
		t.facet[t.corners][axis] = float32(x * t.scale)
	}
	t.corners++
	t.idle = 0
	return nil
}

// WriteSTL writes the triangles as a binary STL file.
func WriteSTL(w io.Writer, triangles []Triangle) error {
	out := bufio.NewWriter(w)
	record := make([]byte, 80, headerSize)
	copy(record, "TxAgent, mm")
	record = binary.LittleEndian.AppendUint32(record, uint32(len(triangles)))
	if _, err := out.Write(record); err != nil {
		return err
	}
	for i := range triangles {
		t := &triangles[i]
		normal := t.Corner(1).Minus(t.Corner(0)).Cross(t.Corner(2).Minus(t.Corner(0)))
		length := max(normal.Distance(geom.Vec{}), math.SmallestNonzeroFloat64)
		record = record[:0]
		for _, x := range normal {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(float32(x/length)))
		}
		for k := range 9 {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(t[k/3][k%3]))
		}
		if _, err := out.Write(append(record, 0, 0)); err != nil {
			return err
		}
	}
	return out.Flush()
}
