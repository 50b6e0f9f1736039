package files

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"txagent/agent/table"
	"txagent/store/msg"
)

const (
	chinese = "gbk"
	western = "windows-1252"
)

// decoded is a text file's content.
type decoded struct {
	content  string
	encoding string
	inDoubt  bool
}

// decode heeds a byte order mark first, then the encoding asked for, then the detector.
func decode(data []byte, asked string) (decoded, error) {
	label := asked
	if _, marked, certain := charset.DetermineEncoding(data, ""); certain {
		label = marked
	} else if label == "" {
		label = detect(data)
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return decoded{}, textUploadEncoding.With("encoding", msg.Clip(label, 40))
	}
	name, _ := htmlindex.Name(encoding) // it came from the same index
	content, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	// DOS programs end a file with Ctrl-Z.
	return decoded{strings.TrimSuffix(string(content), "\x1a"), name, asked == "" && (name == chinese || name == western)}, err
}

// detect offers the detector few encodings: with all of them it misreads lists of digits.
func detect(data []byte) string {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 { // it takes plain ASCII for GBK, and an emoji for no UTF-8
		return "utf-8"
	}
	group := probe.NewCharSetGroupProbe(consts.UnknownLangFilter, []probe.Probe{probe.NewUTF8Probe(), probe.NewGB2312Probe(), probe.NewUTF1632Probe()})
	start := max(slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }), 0) &^ 3 // ASCII tells it nothing
	group.Feed(data[start:min(start+megabyte/4, len(data))])
	return cmp.Or(group.CharSetName(), western)
}

func (d decoded) remarks() (remarks msg.Lines) {
	if d.inDoubt {
		other := map[string]string{chinese: western, western: chinese}[d.encoding]
		remarks = append(remarks, textReadEncodingInDoubt.With("encoding", d.encoding, "other", other))
	}
	if count := strings.Count(d.content, table.Lost); count > 0 {
		remarks = append(remarks, textReadUndecodable.With("count", count, "encoding", d.encoding))
	}
	return remarks
}
