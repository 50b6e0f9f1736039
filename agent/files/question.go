package files

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

const usualEncodingSetting = "default_encoding"

// offered are the encodings that the user is asked to choose from.
var offered = []struct {
	name  string
	label msg.Entry
}{
	{"utf-8", msg.Define("encoding.utf_8", "Unicode", "Unicode")},
	{"gbk", msg.Define("encoding.gbk", "Simplified Chinese", "简体中文")},
	{"windows-1252", msg.Define("encoding.windows_1252", "Western European", "西欧")},
	{"windows-1250", msg.Define("encoding.windows_1250", "Central European", "中欧")},
	{"windows-1251", msg.Define("encoding.windows_1251", "Cyrillic", "西里尔文")},
	{"windows-1254", msg.Define("encoding.windows_1254", "Turkish", "土耳其文")},
	{"shift_jis", msg.Define("encoding.shift_jis", "Japanese", "日文")},
	{"big5", msg.Define("encoding.big5", "Traditional Chinese", "繁体中文")},
	{"euc-kr", msg.Define("encoding.euc_kr", "Korean", "韩文")},
}

var (
	textEncodingAsked = msg.Define("read.encoding_asked",
		"File {id}, {name}, does not name its encoding, and cannot be used until the user says which of these reads right:",
		"文件 {id}，{name} 没有标明编码。须先确认以下哪一种读出的文字正确，才能使用：")
	textEncodingChoice = msg.Define("read.encoding_choice", "{encoding} ({label}): {words}", "{encoding}（{label}）：{words}")
	textEncodingHow    = msg.Define("read.encoding_how",
		"Choose on the file's card in the page, or give “encoding” with the upload.",
		"请在页面的文件卡片上选择，或在上传时给出“encoding”。")
	// TextEncodingInDoubt is the error for using a file whose encoding is still to be chosen.
	TextEncodingInDoubt = msg.Define("encoding_in_doubt", "{question}", "{question}")
)

// Choice is an encoding that a file may have.
type Choice struct {
	Encoding string       `json:"encoding"`
	Label    *msg.Message `json:"label"`
	Words    []string     `json:"words" jsonschema:"a few of the file's, as they read in it"`
}

// choicesFor leaves out the encodings that cannot read the bytes. Plain ASCII has no choice.
func choicesFor(data []byte) (choices []Choice) {
	sample := telling(data)
	for _, encoding := range offered {
		text, err := decodeAs(sample, encoding.name)
		if words := foreignWords(text.content); err == nil && words != nil {
			choices = append(choices, Choice{encoding.name, encoding.label.With(), words})
		}
	}
	return choices
}

// foreignWords picks words that each show a new letter beyond ASCII.
func foreignWords(text string) (words []string) {
	const enough, longest = 5, 30
	parts := func(r rune) bool { return r < utf8.RuneSelf && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	shown := ""
	isNew := func(r rune) bool { return r >= utf8.RuneSelf && !strings.ContainsRune(shown, r) }
	for word := range strings.FieldsFuncSeq(text, parts) {
		if len(words) < enough && strings.ContainsFunc(word, isNew) {
			word = msg.Clip(word, longest)
			words = append(words, word)
			shown += word
		}
	}
	return words
}

func question(upload store.Upload, choices []Choice) msg.Lines {
	lines := msg.Lines{textEncodingAsked.With("id", table.FileID(upload.ID), "name", table.QuoteRow([]any{upload.Name}, maxName))}
	for _, c := range choices {
		lines = append(lines, textEncodingChoice.With("encoding", c.Encoding, "label", c.Label, "words", table.QuoteFirst(c.Words, shownCell, shownRow)))
	}
	return append(lines, textEncodingHow.With())
}

// withChoices adds the encodings that a file in a code page may have. One in doubt shows only that question.
func (u *Uploads) withChoices(record store.Upload) (Upload, error) {
	upload := u.uploadOf(record)
	if !record.InDoubt && (record.Encoding == "" || strings.HasPrefix(record.Encoding, "utf-")) {
		return upload, nil
	}
	data, err := u.bytes(record)
	upload.Choices = choicesFor(data)
	if record.InDoubt {
		upload.Summary = question(record, upload.Choices)
	}
	return upload, err
}

// Question is the error for using an upload whose encoding is in doubt, and nil for any other.
func (u Upload) Question() error {
	if !u.InDoubt {
		return nil
	}
	var names []string
	for _, choice := range u.Choices {
		names = append(names, choice.Encoding)
	}
	return TextEncodingInDoubt.With("question", msg.AsSentences.Join(u.Summary...)).Detail("file", u.ID).Detail("candidates", names)
}

// UsualEncoding is the user's choice for files whose encoding would be asked.
type UsualEncoding struct {
	Encoding string `json:"encoding" jsonschema:"empty to be asked each time"`
}

// UsualEncoding gives the saved choice.
func (u *Uploads) UsualEncoding(ctx context.Context) (usual UsualEncoding, err error) {
	err = u.db.Setting(ctx, usualEncodingSetting, &usual.Encoding)
	return usual, err
}

// SaveUsualEncoding changes how later uploads are read.
func (u *Uploads) SaveUsualEncoding(label string) (usual UsualEncoding, err error) {
	if label != "" {
		if usual.Encoding, err = encodingName(label); err != nil {
			return usual, err
		}
	}
	return usual, u.db.SaveSetting(usualEncodingSetting, usual.Encoding)
}
