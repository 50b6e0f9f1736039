package cli

import (
	"context"
	"net/url"
	"os"

	"txagent/ps/checkup"
	"txagent/ps/plugin"
	"txagent/server/client"
	"txagent/store"
)

// checkInstallation returns the units that are installed.
func (d *diagnosis) checkInstallation(psFolder string) []plugin.Unit {
	compiler, err := plugin.FindCompiler()
	d.check(textDoctorCompiler, compiler, err)
	target, err := plugin.FindPS(psFolder)
	if !d.check(textDoctorPS, target, err) {
		return nil
	}
	manifest, err := target.Manifest()
	if err != nil {
		d.check(textDoctorPlugin, nil, textDoctorNotInstalled.With())
		return nil
	}
	fingerprint, err := plugin.Fingerprint()
	if _, gone := os.Stat(manifest.Program); err == nil && (fingerprint != manifest.Fingerprint || gone != nil) {
		err = textDoctorOutdated.With()
	}
	d.check(textDoctorPlugin, manifest.Fingerprint, err)
	if runtime := plugin.WebViewRuntime(); runtime != "" && target.HasWebView() {
		d.check(textDoctorWebView, runtime, nil)
	} else {
		d.add(textDoctorSkipped, textDoctorWebView.With(), textDoctorNoWebView.With())
	}
	return manifest.Units
}

// checkUnits passes a unit only if a running plugin has loaded it.
func (d *diagnosis) checkUnits(units []plugin.Unit, running checkup.Report) {
	for _, unit := range units {
		switch part, cause := textDoctorUnit.With("name", unit.Name), running.Unloaded[unit.Name]; {
		case unit.Error != "":
			d.add(textDoctorFailed, part, unit.Error)
		case cause != "":
			d.add(textDoctorFailed, part, textDoctorNotLoaded.With("cause", cause))
		case running.SDK == "":
			d.add(textDoctorSkipped, part, textDoctorCompiled.With())
		default:
			d.add(textDoctorOK, part, textDoctorLoaded.With())
		}
	}
}

// checkDaemon returns the checkup of the open study, which is empty if there was none.
func (d *diagnosis) checkDaemon(ctx context.Context, daemon client.Client, window string) checkup.Report {
	var status struct {
		Version string `json:"version"`
		Data    struct {
			Kind store.NoticeKind `json:"kind"`
			Text string           `json:"text"`
		} `json:"data"`
	}
	err := daemon.Get(ctx, "/api/status", &status)
	if err == nil && status.Version != version {
		d.check(textDoctorDaemon, nil, textDoctorOtherVersion.With("theirs", status.Version, "ours", version))
	} else if !d.check(textDoctorDaemon, status.Version, err) {
		d.add(textDoctorSkipped, textDoctorModel.With(), textDoctorNeedsDaemon.With())
		d.add(textDoctorSkipped, textDoctorStudy.With(), textDoctorNeedsDaemon.With())
		return checkup.Report{}
	}
	if kind := status.Data.Kind; kind != "" && kind != store.Restored {
		d.add(textDoctorFailed, textDoctorData.With(), &client.Refusal{Code: string(kind), Message: status.Data.Text})
	}
	d.checkModel(ctx, daemon)
	return d.checkStudy(ctx, daemon, window)
}

func (d *diagnosis) checkModel(ctx context.Context, daemon client.Client) {
	var model struct {
		Provider string `json:"provider"`
		Name     string `json:"model"`
	}
	err := daemon.Get(ctx, "/api/model", &model)
	if err == nil {
		err = daemon.Post(ctx, "/api/model/test", nil, &model)
	}
	d.check(textDoctorModel, textDoctorModelAnswers.With("provider", model.Provider, "model", model.Name), err)
}

func (d *diagnosis) checkStudy(ctx context.Context, daemon client.Client, window string) (answer checkup.Report) {
	err := daemon.Post(ctx, "/api/ps/checkup?ps="+url.QueryEscape(window), nil, &answer)
	connected := textDoctorConnected
	if answer.Fake {
		connected = textDoctorIsFake
	}
	d.check(textDoctorStudy, connected.With(), err)
	if answer.SDK != "" {
		d.check(textDoctorSDK, answer.SDK, nil)
	}
	for _, f := range answer.Findings {
		switch part := textDoctorProbe.With("name", f.Probe); f.Status {
		case checkup.Passed:
			d.add(textDoctorOK, part, textDoctorTook.With("milliseconds", f.Milliseconds))
		case checkup.Skipped:
			d.add(textDoctorSkipped, part, textDoctorNothingFit.With())
		default:
			d.add(textDoctorFailed, part, f.Cause)
		}
	}
	if err == nil {
		d.checkSwitches(ctx, daemon, window)
	}
	return answer
}
