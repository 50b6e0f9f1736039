package fake

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"txagent/ps"
	"txagent/ps/link"
	"txagent/store/msg"
)

// Remote is the daemon of a data folder, reached over HTTP as the plugin reaches it. It
// gets the token only once it has proved itself, and has to do so again after any failure.
func Remote(dataFolder string) ps.Exchanger { return &remote{folder: dataFolder} }

type remote struct {
	folder string
	proven atomic.Pointer[link.Daemon]
}

func (r *remote) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	// A daemon that is silent for this long has lost the request.
	ctx, cancel := context.WithTimeout(ctx, 2*ps.PollTime)
	defer cancel()
	daemon := r.proven.Load()
	if daemon == nil {
		found, err := link.Find(ctx, r.folder)
		if err != nil {
			return ps.Orders{}, err
		}
		daemon = &found
		r.proven.Store(daemon)
	}
	orders, err := r.post(ctx, daemon, report)
	if err != nil {
		r.proven.Store(nil)
	}
	return orders, err
}

func (r *remote) post(ctx context.Context, daemon *link.Daemon, report ps.Report) (orders ps.Orders, err error) {
	body, err := encode(report)
	if err != nil {
		return orders, err
	}
	response, err := daemon.Do(ctx, http.MethodPost, ps.ExchangePath, body)
	if err != nil {
		return orders, link.TextNoDaemon.With("folder", r.folder)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return orders, refusal(response)
	}
	err = json.UnmarshalRead(response.Body, &orders)
	return orders, err
}

func refusal(response *http.Response) error {
	var body struct {
		Error struct {
			Code    msg.Entry `json:"code"`
			Message string    `json:"message"`
		} `json:"error"`
	}
	_ = json.UnmarshalRead(io.LimitReader(response.Body, 1<<16), &body) // without it, the status has to do
	switch body.Error.Code {
	case ps.TextProtocolMismatch:
		return textFakeOtherVersion.With()
	case ps.TextFakeAndReal:
		return ps.TextFakeAndReal.With()
	default:
		return textFakeTurnedAway.With("status", response.StatusCode, "cause", body.Error.Message)
	}
}
