package cli

import (
	"context"
	"net/url"
	"os"
	"slices"

	"txagent/ps/checkup"
	"txagent/ps/plugin"
	"txagent/server/client"
	"txagent/store"
	"txagent/store/msg"
)

// checkInstallation returns the units that are installed.
func (d *diagnosis) checkInstallation(psFolder string) []plugin.Unit {
	compiler, err := plugin.FindCompiler()
	d.check(msg.DoctorCompiler, compiler, err)
	target, err := plugin.FindPS(psFolder)
	if !d.check(msg.DoctorPS, target, err) {
		return nil
	}
	manifest, err := target.Manifest()
	if err != nil {
		d.check(msg.DoctorPlugin, nil, msg.DoctorNotInstalled.With())
		return nil
	}
	fingerprint, err := plugin.Fingerprint()
	if _, gone := os.Stat(manifest.Program); err == nil && (fingerprint != manifest.Fingerprint || gone != nil) {
		err = msg.DoctorOutdated.With()
	}
	d.check(msg.DoctorPlugin, manifest.Fingerprint, err)
	if runtime := plugin.WebViewRuntime(); runtime != "" && target.HasWebView() {
		d.check(msg.DoctorWebView, runtime, nil)
	} else {
		d.add(msg.DoctorSkipped, msg.DoctorWebView.With(), msg.DoctorNoWebView.With())
	}
	return manifest.Units
}

// checkUnits passes a unit only if a running plugin has loaded it.
func (d *diagnosis) checkUnits(units []plugin.Unit, running checkup.Report) {
	for _, unit := range units {
		switch part, cause := msg.DoctorUnit.With("name", unit.Name), running.Unloaded[unit.Name]; {
		case unit.Error != "":
			d.add(msg.DoctorFailed, part, unit.Error)
		case cause != "":
			d.add(msg.DoctorFailed, part, msg.DoctorNotLoaded.With("cause", cause))
		case running.SDK == "":
			d.add(msg.DoctorSkipped, part, msg.DoctorCompiled.With())
		default:
			d.add(msg.DoctorOK, part, msg.DoctorLoaded.With())
		}
	}
}

// checkDaemon returns the checkup of the open study, which is empty if there was none.
func (d *diagnosis) checkDaemon(ctx context.Context, folder, window string) checkup.Report {
	var status struct {
		Version string `json:"version"`
		Data    struct {
			Kind store.NoticeKind `json:"kind"`
			Text string           `json:"text"`
		} `json:"data"`
	}
	daemon := client.Client{Folder: folder, Locale: locale()}
	err := daemon.Get(ctx, "/api/status", &status)
	if err == nil && status.Version != version {
		d.check(msg.DoctorDaemon, nil, msg.DoctorOtherVersion.With("theirs", status.Version, "ours", version))
	} else if !d.check(msg.DoctorDaemon, status.Version, err) {
		d.add(msg.DoctorSkipped, msg.DoctorModel.With(), msg.DoctorNeedsDaemon.With())
		d.add(msg.DoctorSkipped, msg.DoctorStudy.With(), msg.DoctorNeedsDaemon.With())
		return checkup.Report{}
	}
	if kind := status.Data.Kind; kind != "" && kind != store.Restored {
		d.add(msg.DoctorFailed, msg.DoctorData.With(), &client.Refusal{Code: string(kind), Message: status.Data.Text})
	}
	d.checkModel(ctx, daemon)
	return d.checkStudy(ctx, daemon, window)
}

func (d *diagnosis) checkModel(ctx context.Context, daemon client.Client) {
	var model struct {
		Provider string   `json:"provider"`
		Name     string   `json:"model"`
		Offered  []string `json:"models"`
	}
	err := daemon.Get(ctx, "/api/model", &model)
	if err == nil {
		err = daemon.Get(ctx, "/api/model/available", &model)
	}
	if err == nil && !slices.Contains(model.Offered, model.Name) {
		err = msg.DoctorModelUnknown.With("provider", model.Provider, "model", model.Name)
	}
	d.check(msg.DoctorModel, msg.DoctorModelAnswers.With("provider", model.Provider, "model", model.Name), err)
}

func (d *diagnosis) checkStudy(ctx context.Context, daemon client.Client, window string) (answer checkup.Report) {
	err := daemon.Post(ctx, "/api/ps/checkup?ps="+url.QueryEscape(window), nil, &answer)
	connected := msg.DoctorConnected
	if answer.Fake {
		connected = msg.DoctorIsFake
	}
	d.check(msg.DoctorStudy, connected.With(), err)
	if answer.SDK != "" {
		d.check(msg.DoctorSDK, answer.SDK, nil)
	}
	for _, f := range answer.Findings {
		switch part := msg.DoctorProbe.With("name", f.Probe); f.Status {
		case checkup.Passed:
			d.add(msg.DoctorOK, part, msg.DoctorTook.With("milliseconds", f.Milliseconds))
		case checkup.Skipped:
			d.add(msg.DoctorSkipped, part, msg.DoctorNothingFit.With())
		default:
			d.add(msg.DoctorFailed, part, f.Cause)
		}
	}
	return answer
}
