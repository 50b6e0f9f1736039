package server

import (
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/checkup"
	"txagent/store"
	"txagent/store/msg"
)

type health struct {
	Proof string `json:"proof,omitempty" jsonschema:"the hex HMAC-SHA256 of the nonce followed by the daemon's URL, keyed by the token"`
}

func (d *Daemon) health(x *exchange) error {
	var answer health
	if query := x.URL.Query(); query.Has("nonce") {
		answer.Proof = d.Link.Proof(query.Get("nonce"))
	}
	return x.ok(answer, nil)
}

func (d *Daemon) status(x *exchange) error { return x.ok(d.currentStatus(), nil) }

// quit begins the shutdown, which waits for this answer to be sent.
func (d *Daemon) quit(x *exchange) error {
	defer d.end()
	return x.done(http.StatusAccepted, nil)
}

type status struct {
	PS         []windowStatus       `json:"ps"`
	Model      string               `json:"model"`
	ModelReady bool                 `json:"model_ready"`
	Modes      map[string]tool.Mode `json:"modes" jsonschema:"of each conversation that is not in ask"`
	Version    string               `json:"version"`
	Data       store.Notice         `json:"data,omitzero" jsonschema:"what the user must be told about the data folder"`
}

type windowStatus struct {
	ID        string       `json:"id"`
	Study     string       `json:"study"`
	Load      string       `json:"load" jsonschema:"the tag in the study's ids, which is new after each reload"`
	Fake      bool         `json:"fake"`
	State     ps.State     `json:"state"`
	Selection ps.Selection `json:"selection"`
	Playing   string       `json:"playing" jsonschema:"the operation that a simulation plays"`
	Catia     bool         `json:"catia" jsonschema:"whether CATIA runs beside it"`
}

func (d *Daemon) currentStatus() status {
	var windows []windowStatus
	for _, w := range d.Queue.Windows() {
		windows = append(windows, windowStatus{w.ID, w.Study, w.Load, w.Fake, w.State, w.Selection, w.Playing, w.Catia})
	}
	model, ready := d.models.Status()
	return status{windows, model, ready, d.agent.Modes(), d.version, d.db.Notice()}
}

// The daemon's events.
type (
	statusEvent struct {
		Type string `json:"type"`
		status
	}
	approvalsEvent struct {
		Type string `json:"type"`
		approvalList
	}
	listChanged struct {
		Type string `json:"type"`
	}
)

// events streams what concerns every window. Each event is a whole state, so a reader
// that falls behind skips to the latest.
func (d *Daemon) events(x *exchange) error {
	leave := d.pages.enter(x.Request)
	defer leave()
	return x.stream(func(s *stream) error {
		var windows, model, modes, data, approvals, conversations, changes <-chan struct{}
		senders := map[string]func() any{
			"status": func() any {
				windows = d.Queue.Changed.Next()
				model = d.models.Changed.Next()
				modes = d.agent.ModesChanged.Next()
				data = d.db.NoticeChanged.Next()
				return statusEvent{"status", d.currentStatus()}
			},
			"approvals": func() any {
				approvals = d.gate.ApprovalsChanged.Next()
				return approvalsEvent{"approvals", approvalList{d.gate.Approvals()}}
			},
			"conversations": func() any {
				conversations = d.agent.ListChanged.Next()
				return listChanged{"conversations"}
			},
			"changes": func() any {
				changes = d.gate.ChangesChanged.Next()
				return listChanged{"changes"}
			},
		}
		beats := time.NewTicker(heartbeat)
		defer beats.Stop()
		for due := []string{"status", "approvals", "conversations", "changes"}; ; {
			for _, kind := range due {
				if err := s.send("", senders[kind]()); err != nil {
					return err
				}
			}
			due = []string{"status"}
			select {
			case <-windows:
			case <-model:
			case <-modes:
			case <-data:
			case <-approvals:
				due[0] = "approvals"
			case <-conversations:
				due[0] = "conversations"
			case <-changes:
				due[0] = "changes"
			case <-beats.C:
				due = nil
				s.beat()
			case <-s.ctx.Done():
				return nil
			}
		}
	})
}

// poll is the route of the plugin and of a fake in its own process.
func (d *Daemon) poll(x *exchange) error {
	body, err := x.body(ps.MaxReportSize)
	if err != nil {
		return err
	}
	// Unknown fields pass, so that a client of another version is told just that.
	var report ps.Report
	if err = json.Unmarshal(body, &report, jsontext.AllowInvalidUTF8(true)); err != nil {
		return textBadBody.With("cause", msg.Clip(err.Error(), 200))
	}
	if report.Protocol == ps.Protocol && !slices.Contains([]ps.State{ps.Ready, ps.Busy, ps.NoStudy}, report.Status.State) {
		return textBadParameter.With("name", "state", "expected", "ready | busy | no_study")
	}
	return x.ok(d.Queue.Exchange(x.Context(), report))
}

func (d *Daemon) checkup(x *exchange) error {
	study, err := d.Queue.Open(x.URL.Query().Get("ps"))
	if err != nil {
		return err
	}
	return x.ok(checkup.Run(x.Context(), study), nil)
}
