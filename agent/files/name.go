package files

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/store/lazy"
	"txagent/store/msg"
)

// maxName keeps a name in Chinese, with its number, within the 255 bytes of a Linux file system.
const maxName = 80

// badName matches what Windows refuses or alters, which covers every way out of a
// folder, and the invisible characters that can disguise an extension.
var badName = lazy.Regexp(`(?i)^$|^[. ]|[. ]$|[\\/:*?"<>|\p{Cc}\p{Cf}]|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

func checkName(name string) error {
	if utf8.RuneCountInString(name) > maxName || !utf8.ValidString(name) || badName().MatchString(name) {
		return TextExportName.With("name", msg.Clip(name, maxName), "limit", maxName)
	}
	return nil
}

// plainName is an upload's name without folders or invisible characters. It is only ever
// shown: the bytes are kept under a name of our own.
func plainName(name string) string {
	const longest = 200
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Cf) {
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:]))
	extension := path.Ext(name)
	return msg.Clip(strings.TrimSuffix(name, extension), longest) + msg.Clip(extension, longest)
}
