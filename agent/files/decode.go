package files

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/htmlindex"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"txagent/store/lazy"
	"txagent/store/msg"
)

const (
	// sureEnough is the confidence below which the detector is often wrong about lists of digits.
	sureEnough   = 0.9
	detectorSees = 64 << 10 // bytes
	lostLetter   = "\uFFFD"
)

// errEncodingInDoubt means that only the user can say which encoding a file has.
var errEncodingInDoubt = errors.New("the encoding is in doubt")

var textUploadWrongEncoding = msg.Define("bad_file.encoding",
	"Line {line} has bytes that are no characters in {encoding}. Choose another encoding, or correct that line and save the file as UTF-8 or .xlsx.",
	"第 {line} 行含有不属于 {encoding} 编码的字节。请另选编码，或改正该行后将文件另存为 UTF-8 或 .xlsx。")

// encodings are what the user has said: of this file, and of all that do not name theirs.
type encodings struct{ asked, usual string }

// decoded is a text file's content.
type decoded struct{ content, encoding string }

var xmlEncoding = lazy.Regexp(`^<\?xml[^>]*encoding=["']([\w-]+)`)

func decode(data []byte, user encodings) (decoded, error) {
	if _, marked, certain := charset.DetermineEncoding(data, ""); certain {
		return decodeAs(data, marked)
	}
	if user.asked != "" {
		return decodeAs(data, user.asked)
	}
	hasZeros := bytes.IndexByte(data, 0) >= 0
	if utf8.Valid(data) && !hasZeros {
		return decodeAs(data, "utf-8")
	}
	var labels []string
	if declared := xmlEncoding().FindSubmatch(data); declared != nil {
		labels = append(labels, string(declared[1]))
	}
	for _, label := range append(labels, detect(data, hasZeros), user.usual) {
		if text, err := decodeAs(data, label); err == nil {
			return text, nil
		}
	}
	if hasZeros {
		return decoded{}, refuseContent(data, textUploadNotText.With())
	}
	return decoded{}, errEncodingInDoubt
}

// detect is empty unless the detector is sure. Its models of one-byte code pages are left
// out, since they would be built at every start, and are often wrong about lists of digits.
func detect(data []byte, hasZeros bool) string {
	sample := telling(data)
	if hasZeros { // which tell UTF-16, though never at 0.9
		wide := probe.NewUTF1632Probe()
		if wide.Feed(sample) != consts.FoundItProbingState {
			return ""
		}
		return wide.CharSetName()
	}
	detector := probe.MBCGroupProbe(consts.AllLangFilter)
	detector.Feed(sample)
	// It is just as sure that Korean words are Chinese. Chinese soon has a letter that is no Hangul.
	korean, err := decodeAs(sample, "euc-kr")
	mayBeKorean := err == nil && !strings.ContainsFunc(korean.content, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	if detector.GetConfidence() < sureEnough || mayBeKorean && detector.CharSetName() == consts.GB2312 {
		return ""
	}
	return detector.CharSetName()
}

// telling is some whole lines, from the first that is not plain ASCII.
func telling(data []byte) []byte {
	first := slices.IndexFunc(data, func(b byte) bool { return b == 0 || b >= utf8.RuneSelf })
	data = data[(bytes.LastIndexAny(data[:max(first, 0)], "\r\n")+1)&^1:]
	if len(data) <= detectorSees {
		return data
	}
	if end := bytes.LastIndexAny(data[:detectorSees], "\r\n"); end > 0 {
		return data[:end]
	}
	return data[:detectorSees]
}

// encodingName is the web's own name for any of an encoding's labels.
func encodingName(label string) (string, error) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return "", textUploadEncoding.With("encoding", msg.Clip(label, 40))
	}
	return htmlindex.Name(encoding)
}

// decodeAs refuses to lose a byte, so that no name is garbled.
func decodeAs(data []byte, label string) (decoded, error) {
	name, err := encodingName(label)
	if err != nil {
		return decoded{}, err
	}
	encoding, _ := htmlindex.Get(name) // it came from the same index
	converted, _, err := transform.Bytes(utf.BOMOverride(encoding.NewDecoder()), data)
	if err != nil {
		return decoded{}, err
	}
	// DOS programs end a file with Ctrl-Z.
	content := strings.TrimSuffix(string(converted), "\x1a")
	written, _ := encoding.NewEncoder().String(lostLetter) // only Unicode can hold it
	if lost := strings.Index(content, lostLetter); lost >= 0 && (written == "" || !bytes.Contains(data, []byte(written))) {
		return decoded{}, textUploadWrongEncoding.With("line", 1+strings.Count(content[:lost], "\n"), "encoding", name)
	}
	return decoded{content, name}, nil
}
