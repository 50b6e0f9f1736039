package llm

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/store/lazy"
	"txagent/store/msg"
)

const (
	passingRetries = 5 // after a fault of the service or the network
	garbledRetries = 2 // after a useless reply, which is paid for and often repeats
	maxQuote       = 400
)

// fault is why an attempt failed.
type fault struct {
	why     *msg.Message
	advice  msg.Entry // wraps why when giving up; empty if why says what to do
	retries int
	void    bool      // what was shown of the reply must not stay
	retryAt time.Time // the provider's wish, if it has one
}

func lasting(why *msg.Message) *fault { return &fault{why: why} }

func passing(why *msg.Message) *fault {
	return &fault{why: why, advice: textModelGaveUp, retries: passingRetries}
}

func garbled(why msg.Entry) *fault {
	return &fault{why: why.With(), advice: textModelGaveUp, retries: garbledRetries, void: true}
}

func (f *fault) final() *msg.Message {
	if f.advice == "" {
		return f.why
	}
	return f.advice.With("cause", f.why)
}

// honour takes in a Retry-After header. Nobody watches a page for minutes, so a long
// wait ends the turn instead.
func (f *fault) honour(retryAfter string) {
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		f.retryAt = time.Now().Add(time.Duration(seconds) * time.Second)
	} else if date, err := http.ParseTime(retryAfter); err == nil {
		f.retryAt = date
	}
	if time.Until(f.retryAt) > maxRetryAfter {
		f.retries = 0
	}
}

func (f *fault) pause(usual time.Duration) time.Duration {
	if f.retryAt.IsZero() {
		return usual
	}
	return time.Until(f.retryAt)
}

// Statuses mean different things at different providers, so their words decide first.
var complaints = []struct {
	entry   msg.Entry
	code    string // GLM's
	phrases []string
}{
	{TextModelOverflow, "1261", []string{
		"maximum context length", "context_length_exceeded", "range of input length",
		"exceed_context_size_error", "exceeded model token limit",
	}},
	{textModelNoCredit, "1113", []string{"insufficient balance", "arrearage", "insufficient_quota", "exceeded_current_quota"}},
	{TextModelModerated, "1301", []string{"content exists risk", "data_inspection_failed", "content_filter"}},
	{textModelUnknown, "1211", []string{"supported api model names are", "model_not_found"}},
	{textModelWithoutTools, "", []string{"enable-auto-tool-choice", "does not support tools", "--jinja"}},
	{TextModelRefused, "", []string{"jinja", "chat template", "roles must alternate"}}, // llama.cpp sends these as 500
}

// refusal reads an error body. The status is 200 for an error inside a stream.
func (m *Model) refusal(status int, body []byte) *fault {
	said := readComplaint(body)
	code := strings.Trim(string(said.Code), `"`)
	if status == http.StatusOK {
		status = statusWithin(code, said.Type)
	}
	explain := func(entry msg.Entry) *msg.Message {
		return m.explain(entry, cmp.Or(m.quote(said.Message), "HTTP "+strconv.Itoa(status)))
	}
	words := strings.ToLower(said.Message + " " + said.Type + " " + code)
	for _, known := range complaints {
		mentioned := slices.ContainsFunc(known.phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
		if mentioned || code != "" && code == known.code {
			return lasting(explain(known.entry))
		}
	}
	switch {
	case status == http.StatusUnauthorized && m.key == "":
		return lasting(explain(textModelKeyMissing))
	case status == http.StatusUnauthorized:
		return lasting(explain(textModelKeyWrong))
	case status == http.StatusPaymentRequired:
		return lasting(explain(textModelNoCredit))
	case status == http.StatusRequestEntityTooLarge:
		return lasting(explain(TextModelOverflow))
	case status == http.StatusNotFound && m.name != "" && strings.Contains(said.Message, m.name):
		return lasting(explain(textModelUnknown))
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return m.wrongAddress()
	case status < http.StatusBadRequest:
		return lasting(explain(textModelRedirects))
	case status == http.StatusTooManyRequests:
		return passing(explain(textModelBusy))
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return passing(explain(textModelServerFault))
	}
	return lasting(explain(TextModelRefused))
}

// statusWithin is the status that an error would have had, had it come before the stream.
func statusWithin(code, kind string) int {
	if status, _ := strconv.Atoi(code); status >= 400 && status < 600 {
		return status
	}
	if kind == "invalid_request_error" {
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

func (m *Model) explain(entry msg.Entry, cause string) *msg.Message {
	return entry.With("host", m.Host(), "model", m.name, "cause", cause)
}

func (m *Model) wrongAddress() *fault {
	return lasting(textModelAddressWrong.With("url", m.base.String()))
}

// complaint is an error body in any of its shapes: nested, flat, a string or plain text.
type complaint struct {
	Error   jsontext.Value `json:"error"`
	Message string         `json:"message"`
	Type    string         `json:"type"`
	Code    jsontext.Value `json:"code"`
}

func readComplaint(body []byte) complaint {
	var c complaint
	if json.Unmarshal(body, &c, lenient) == nil {
		switch inner := c.Error.Clone(); inner.Kind() {
		case '{':
			_ = json.Unmarshal(inner, &c, lenient) // an odd shape is quoted whole below
		case '"':
			_ = json.Unmarshal(inner, &c.Message, lenient)
		}
	}
	if text := strings.TrimSpace(string(body)); c.Message == "" && !strings.HasPrefix(text, "<") {
		c.Message = text
	}
	return c
}

var keyLike = lazy.Regexp(`[\w*+/=-]{6,}`)

// quote makes a provider's words fit to show. Providers echo keys whole, cut short or
// with stars in the middle.
func (m *Model) quote(text string) string {
	const hidden, telling = "[key]", 8
	text = strings.ToValidUTF8(text[:min(len(text), maxErrorBody)], "")
	if m.key != "" {
		text = keyLike().ReplaceAllStringFunc(strings.ReplaceAll(text, m.key, hidden), func(word string) string {
			for i := 0; i+telling <= len(word); i++ {
				if strings.Contains(m.key, word[i:i+telling]) {
					return hidden
				}
			}
			if strings.Contains(word, "***") {
				return hidden
			}
			return word
		})
	}
	return msg.Clip(strings.TrimRight(strings.Join(strings.Fields(text), " "), ".。"), maxQuote)
}
