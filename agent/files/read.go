package files

import (
	"bytes"
	"net/http"
	"path"
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

var (
	workbookExtensions = []string{".xlsx", ".xlsm"}
	textExtensions     = []string{".csv", ".tsv", ".txt", ".md", ".log", ".json", ".xml", ".sdf"}
)

const (
	zipStart      = "PK\x03\x04"
	compoundStart = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" // Office's old container, which also wraps an encrypted workbook
)

// reading is a file as tables.
type reading struct {
	sheets   []*sheetTable
	encoding string
	inDoubt  bool
	remarks  msg.Lines
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func checkExtension(name string) error {
	known := slices.Concat(workbookExtensions, textExtensions)
	switch extension := extensionOf(name); {
	case extension == ".xls":
		return textUploadOldExcel.With()
	case !slices.Contains(known, extension):
		return textUploadKind.With("name", name, "kinds", known)
	}
	return nil
}

// readFile goes by the first bytes before the name, since files get renamed.
func readFile(name string, data []byte, encoding string) (*reading, error) {
	extension := extensionOf(name)
	switch {
	case len(data) == 0:
		return nil, textUploadEmpty.With()
	case bytes.HasPrefix(data, []byte(compoundStart)):
		return nil, refuseCompound(data)
	case bytes.HasPrefix(data, []byte(zipStart)):
		grids, err := readWorkbook(data)
		if err != nil {
			return nil, err
		}
		return new(reading).with(grids...)
	case slices.Contains(workbookExtensions, extension):
		return nil, refuseContent(data, textUploadNotWorkbook.With())
	}
	text, err := decode(data, encoding)
	if err != nil {
		return nil, err
	}
	if strings.ContainsRune(text.content, 0) || strings.HasPrefix(text.content, "%PDF-") {
		return nil, refuseContent(data, textUploadNotText.With())
	}
	g, err := textGrid(text.content, extension)
	if err != nil {
		return nil, err
	}
	read, err := (&reading{encoding: text.encoding, inDoubt: text.inDoubt, remarks: text.remarks()}).with(g)
	if lossy := strings.Contains(text.content, table.Lost); err == nil && (lossy || text.inDoubt) {
		read.sheets[0].Decodings = []store.Decoding{{File: name, Encoding: text.encoding, Guessed: text.inDoubt, Lossy: lossy}}
	}
	return read, err
}

func (r *reading) with(grids ...*grid) (_ *reading, err error) {
	if r.sheets, err = tabulate(grids); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.sheets, func(s *sheetTable) bool { return !s.empty() }) {
		return nil, textUploadEmpty.With()
	}
	return r, nil
}

func refuseCompound(data []byte) error {
	// Opening the container would trust the sizes in it. Its directory names its streams in UTF-16.
	if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
		return textUploadPassword.With()
	}
	return textUploadOldExcel.With()
}

// refuseContent names what the bytes really are, where that can be told.
func refuseContent(data []byte, otherwise error) error {
	switch kind := http.DetectContentType(data); {
	case strings.HasPrefix(kind, "image/"):
		return textUploadPicture.With("kind", kind)
	case kind != "application/octet-stream" && !strings.HasPrefix(kind, "text/"):
		return textUploadOtherKind.With("kind", kind)
	}
	return otherwise
}
