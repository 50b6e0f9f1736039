package server

import (
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/ps"
	"txagent/ps/selftest"
	"txagent/store"
	"txagent/store/msg"
)

var (
	textSelfTestUnconfirmed = msg.Define("bad_request.self_test",
		"The self-test changes the open study for a while. To go ahead, give its name, “{study}”, as study.",
		"自检会暂时修改已打开的研究。如要继续，请在 study 中给出它的名称“{study}”。")
	textSelfTestRunning = msg.Define("busy.self_test", "A self-test is running. Wait for its end.", "已有自检正在进行，请等待其结束。")
)

type selfTestRequest struct {
	Study *string `json:"study" jsonschema:"the name of the open study, as the user's yes"`
}

type featuresOff struct {
	Features []string `json:"features"`
}

// selfTest passes by the gate, so it keeps the audit itself.
func (d *Daemon) selfTest(x *exchange) error {
	var request selfTestRequest
	if err := x.decode(&request); err != nil {
		return err
	}
	study, err := d.Queue.Open(x.URL.Query().Get("ps"))
	if err != nil {
		return err
	}
	if request.Study == nil || *request.Study != study.Study {
		return textSelfTestUnconfirmed.With("study", study.Study)
	}
	if study.Playing != "" {
		return ps.TextSimulationPlaying.With("operation", study.Playing)
	}
	if !d.selfTesting.TryLock() {
		return textSelfTestRunning.With()
	}
	defer d.selfTesting.Unlock()

	entry := store.AuditEntry{Tool: "self_test", Status: store.AuditApproved, Caller: "api", Study: study.Study, Arguments: jsontext.Value("{}")}
	if err = d.db.AddAudit(entry); err != nil {
		return err
	}
	report := selftest.Run(x.Context(), study)
	entry.Status = store.AuditApplied
	if report.Study.Status != selftest.Works {
		entry.Status = store.AuditFailed
		entry.Detail = report.Study.Reason
	}
	return x.ok(report, errors.Join(d.switches.Record(report), d.db.AddAudit(entry)))
}

func (d *Daemon) listFeaturesOff(x *exchange) error {
	w, err := d.Queue.Pick(x.URL.Query().Get("ps"))
	if err != nil {
		return err
	}
	off, err := d.switches.Off(w)
	return x.ok(featuresOff{off}, err)
}

func (d *Daemon) enableFeature(x *exchange) error {
	w, err := d.Queue.Pick(x.URL.Query().Get("ps"))
	if err != nil {
		return err
	}
	return x.done(http.StatusNoContent, d.switches.Enable(w, chi.URLParam(x.Request, "name")))
}
