package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"txagent/ps/selftest"
	"txagent/server/client"
	"txagent/store/msg"
)

var (
	textHelpSelfTest = msg.Define("help.doctor_self_test",
		"Try each feature on the open study, which should be a copy, and switch off those that fail.",
		"在已打开的研究（应为副本）上逐项试用各功能，并关闭未通过的功能。")
	textHelpSelfTestYes = msg.Define("help.doctor_yes", "Run the self-test without asking.", "不经询问直接自检。")
	textHelpEnable      = msg.Define("help.doctor_enable", "Switch on a feature that the self-test switched off.", "启用被自检关闭的功能。")

	textSelfTestWarning = msg.Define("doctor.self_test_warning",
		"The self-test changes the study “{study}”: it moves, renames, creates and deletes objects, and plays a path. It takes each change back, but that may fail too. Use a copy, keep your hands off Process Simulate meanwhile, and do not save afterwards.",
		"自检会修改研究“{study}”：移动、重命名、新建和删除对象，并播放一条路径。每项修改都会撤回，但撤回也可能失败。请使用副本，期间不要操作 Process Simulate，结束后不要保存。")
	textSelfTestAsk      = msg.Define("doctor.self_test_ask", "Is it a copy, and shall the self-test begin? [y/N]", "这是副本吗？是否开始自检？[y/N]")
	textSelfTestDeclined = msg.Define("doctor.self_test_declined", "The self-test did not run, and nothing was changed.", "未进行自检，未作任何修改。")
	textSelfTestBegun    = msg.Define("doctor.self_test_begun", "Testing. A large study takes a few minutes.", "正在自检，大型研究需要几分钟。")

	textFeatureWorks    = msg.Define("doctor.feature_works", "works      {feature}, {milliseconds} ms", "可用    {feature}，{milliseconds} 毫秒")
	textFeatureFailed   = msg.Define("doctor.feature_failed", "failed     {feature}, {milliseconds} ms: {reason}", "失败    {feature}，{milliseconds} 毫秒：{reason}")
	textFeatureNotTried = msg.Define("doctor.feature_not_tried", "not tried  {feature}, {milliseconds} ms: {reason}", "未测试  {feature}，{milliseconds} 毫秒：{reason}")
	textFeatureTitled   = msg.Define("doctor.feature_titled", "{name} ({title})", "{name}（{title}）")

	textFeature    = msg.Define("doctor.feature", "feature {name}", "功能 {name}")
	textFeatureOff = msg.Define("doctor.feature_off",
		"switched off until it passes a self-test, or you run “txagent doctor --enable {name}”",
		"已关闭，直到通过自检，或运行 “txagent doctor --enable {name}”")
	textFeatureOn = msg.Define("doctor.feature_on", "The feature {name} is switched on, until it next fails a self-test.", "功能 {name} 已启用，直到它再次未通过自检。")
)

// featureResult is a selftest.Result as it arrives, in words.
type featureResult struct {
	Feature      string          `json:"feature"`
	Title        string          `json:"title"`
	Status       selftest.Status `json:"status"`
	Reason       string          `json:"reason"`
	English      string          `json:"english"`
	Milliseconds int64           `json:"milliseconds"`
}

func (c *doctorCommand) selfTest(ctx context.Context, daemon client.Client, d *diagnosis) error {
	study, err := c.openStudy(ctx, daemon)
	if err != nil {
		return err
	}
	say(textSelfTestWarning.With("study", study))
	if !c.Yes && !agrees(ctx, os.Stdin, textSelfTestAsk.With()) {
		return textSelfTestDeclined.With()
	}
	say(textSelfTestBegun.With())
	var report struct {
		SDK         string          `json:"sdk"`
		Results     []featureResult `json:"results"`
		Study       featureResult   `json:"study"`
		Interrupted bool            `json:"interrupted"`
	}
	if err = daemon.Post(ctx, "/api/ps/self-test?ps="+url.QueryEscape(c.PS), map[string]string{"study": study}, &report); err != nil {
		return err
	}
	d.check(textDoctorSDK, report.SDK, nil)
	for _, result := range append(report.Results, report.Study) {
		d.addFeature(result)
	}
	if report.Interrupted || report.Study.Status == selftest.NotTried {
		d.failed++
	}
	failed := d.failed
	d.checkSwitches(ctx, daemon, c.PS)
	d.failed = failed // each has been counted, or was not tried now
	return nil
}

// openStudy gives the name of the study that the self-test would change.
func (c *doctorCommand) openStudy(ctx context.Context, daemon client.Client) (string, error) {
	// This is refused, with the reason, unless there is just one such window.
	if _, err := featuresOff(ctx, daemon, c.PS); err != nil {
		return "", err
	}
	var status struct {
		Windows []struct {
			ID    string `json:"id"`
			Study string `json:"study"`
		} `json:"ps"`
	}
	err := daemon.Get(ctx, "/api/status", &status)
	for _, w := range status.Windows {
		if w.ID == c.PS || c.PS == "" {
			c.PS = w.ID
			return w.Study, nil
		}
	}
	return "", err
}

func (d *diagnosis) addFeature(r featureResult) {
	line := map[selftest.Status]msg.Entry{selftest.Works: textFeatureWorks, selftest.Failed: textFeatureFailed, selftest.NotTried: textFeatureNotTried}[r.Status]
	say(line.With("feature", textFeatureTitled.With("name", r.Feature, "title", r.Title), "milliseconds", r.Milliseconds, "reason", r.Reason))
	fmt.Fprintln(&d.report, line.With("feature", r.Feature, "milliseconds", r.Milliseconds, "reason", r.English).In(msg.English))
	if r.Status == selftest.Failed {
		d.failed++
	}
}

func featuresOff(ctx context.Context, daemon client.Client, window string) ([]string, error) {
	var off struct {
		Features []string `json:"features"`
	}
	err := daemon.Get(ctx, "/api/ps/features-off?ps="+url.QueryEscape(window), &off)
	return off.Features, err
}

func (d *diagnosis) checkSwitches(ctx context.Context, daemon client.Client, window string) {
	off, _ := featuresOff(ctx, daemon, window) // a window that has gone is reported elsewhere
	for _, name := range off {
		d.add(textDoctorFailed, textFeature.With("name", name), textFeatureOff.With("name", name))
	}
}

func (c *doctorCommand) enable(ctx context.Context, daemon client.Client) error {
	for _, name := range c.Enable {
		if _, err := daemon.Send(ctx, http.MethodDelete, "/api/ps/features-off/"+url.PathEscape(name)+"?ps="+url.QueryEscape(c.PS), nil); err != nil {
			return err
		}
		say(textFeatureOn.With("name", name))
	}
	return nil
}
