package server

import (
	"bytes"
	"io"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/store"
	"txagent/store/msg"
)

const (
	maxBody      = 8 << 20
	maxDiscarded = 256 << 20
	bodyWithin   = 30 * time.Second
	defaultLimit = 100
	maxLimit     = 1000
)

// exchange is a request with the means to answer it.
type exchange struct {
	*http.Request
	writer http.ResponseWriter
}

// handler is a route. The error that it returns, before writing anything, is the answer.
type handler func(*exchange) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{Request: r, writer: w}
	err := h(x)
	if err == nil {
		return
	}
	message := msg.From(err)
	if message.Key == msg.Internal && r.Context().Err() == nil {
		slog.Error("a request failed", "path", r.URL.Path, "error", err)
	}
	_ = x.reply(statusOf(message), refusal{msg.FailureOf(message)}) // a message always encodes
}

type refusal struct {
	Error *msg.Failure `json:"error"`
}

var statusByCode = map[string]int{
	"bad_request":  http.StatusBadRequest,
	"unauthorized": http.StatusUnauthorized,
	"forbidden":    http.StatusForbidden,
	"bad_method":   http.StatusMethodNotAllowed,
	"too_large":    http.StatusRequestEntityTooLarge,
	"too_many":     http.StatusTooManyRequests,
	"internal":     http.StatusInternalServerError,

	"no_route": http.StatusNotFound, "no_tool": http.StatusNotFound, "no_conversation": http.StatusNotFound,
	"no_change": http.StatusNotFound, "no_table": http.StatusNotFound, "no_file": http.StatusNotFound,
	"no_memory": http.StatusNotFound, "no_backup": http.StatusNotFound,

	"stale": http.StatusConflict, "answered": http.StatusConflict, "busy": http.StatusConflict,
	"ps_ambiguous": http.StatusConflict, "remote_model": http.StatusConflict,
	"protocol_mismatch": http.StatusConflict, "fake_and_real": http.StatusConflict,

	"ps_disconnected": http.StatusServiceUnavailable, "ps_busy": http.StatusServiceUnavailable,
	"no_study": http.StatusServiceUnavailable, "no_model": http.StatusServiceUnavailable,

	"outcome_unknown": http.StatusGatewayTimeout,

	"disk_full": http.StatusInsufficientStorage, "disk_error": http.StatusInsufficientStorage, "data_damaged": http.StatusInsufficientStorage,
}

func statusOf(m *msg.Message) int {
	// An old id is a fault in the arguments, unlike the other stale things.
	if status, listed := statusByCode[m.Code()]; listed && m.Key != "stale.id" {
		return status
	}
	return http.StatusUnprocessableEntity
}

func (x *exchange) language() msg.Language { return msg.Negotiate(x.Header.Get("Accept-Language")) }

// reply sends a value as JSON, with its messages in the caller's language.
func (x *exchange) reply(status int, value any) error {
	body, err := json.Marshal(value, msg.JSON(x.language()))
	if err != nil {
		return err
	}
	x.writer.Header().Set("Content-Type", "application/json; charset=utf-8")
	x.writer.WriteHeader(status)
	_, _ = x.writer.Write(append(body, '\n')) // a caller who left needs no answer
	return nil
}

// ok answers with the two results of a call.
func (x *exchange) ok(value any, err error) error {
	if err != nil {
		return err
	}
	return x.reply(http.StatusOK, value)
}

// done answers with a bare status unless there is an error.
func (x *exchange) done(status int, err error) error {
	if err == nil {
		x.writer.WriteHeader(status)
	}
	return err
}

// body reads the request's body, within limits of size and time.
func (x *exchange) body(limit int64) ([]byte, error) {
	control := http.NewResponseController(x.writer)
	_ = control.SetReadDeadline(time.Now().Add(bodyWithin)) // fails only on a closed connection, as the read will
	body, err := io.ReadAll(io.LimitReader(x.Body, limit+1))
	if err != nil {
		return nil, textBadBody.With("cause", err)
	}
	if int64(len(body)) > limit {
		// Most clients read the answer only after sending all, and would see a broken connection.
		_, _ = io.CopyN(io.Discard, x.Body, maxDiscarded)
		return nil, textBodyTooLarge.With("megabytes", limit>>20)
	}
	// Left in place, the deadline would end a long answer too.
	return body, control.SetReadDeadline(time.Time{})
}

// decode reads a JSON body. An empty one leaves into as it is; an unknown field is an
// error, since it is more likely a misspelling than meant to be ignored.
func (x *exchange) decode(into any) error {
	body, err := x.body(maxBody)
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return err
	}
	if err = json.Unmarshal(body, into, json.RejectUnknownMembers(true)); err != nil {
		return textBadBody.With("cause", msg.Clip(err.Error(), 200))
	}
	return nil
}

// number reads a query parameter that lies between low and high.
func (x *exchange) number(name string, fallback, low, high int64) (int64, error) {
	text := x.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil || value < low || value > high {
		return 0, textBadParameter.With("name", name, "expected", strconv.FormatInt(low, 10)+"…"+strconv.FormatInt(high, 10))
	}
	return value, nil
}

// page reads limit and cursor. A limit above the most is lowered: next leads to the rest.
func (x *exchange) page(fallback int64) (store.Page, error) {
	limit, err := x.number("limit", fallback, 1, math.MaxInt32)
	if err != nil {
		return store.Page{}, err
	}
	before, err := x.number("cursor", 0, 1, math.MaxInt64)
	return store.Page{Before: before, Limit: int(min(limit, maxLimit))}, err
}

// more ends a page of a list.
type more struct {
	Next string `json:"next,omitempty" jsonschema:"the cursor of the next page, while there is one"`
}

func after(next int64) more {
	if next == 0 {
		return more{}
	}
	return more{strconv.FormatInt(next, 10)}
}
