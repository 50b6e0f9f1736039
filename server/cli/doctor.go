package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"txagent/server/client"
	"txagent/store/msg"
)

type doctorCommand struct {
	psFlag
	PS  string `name:"ps" placeholder:"ID" help:"${window}"`
	Out string `placeholder:"FILE" help:"${doctor_out}"`

	SelfTest bool     `xor:"mode" help:"${doctor_self_test}"`
	Yes      bool     `help:"${doctor_yes}"`
	Enable   []string `xor:"mode" placeholder:"FEATURE" help:"${doctor_enable}"`
}

// diagnosis prints each finding in the user's language, and keeps it in English for the report.
type diagnosis struct {
	report strings.Builder
	failed int
}

func (d *diagnosis) add(verdict msg.Entry, part *msg.Message, detail any) {
	reported := detail
	if r, ok := detail.(*client.Refusal); ok { // its words may name the study or a host
		reported = r.Code
	}
	say(verdict.With("part", part, "detail", detail))
	fmt.Fprintln(&d.report, verdict.With("part", part, "detail", reported).In(msg.English))
	if verdict == textDoctorFailed {
		d.failed++
	}
}

// check adds the error if there is one, else what was found, and reports which.
func (d *diagnosis) check(part msg.Entry, found any, err error) bool {
	if err != nil {
		d.add(textDoctorFailed, part.With(), err)
	} else {
		d.add(textDoctorOK, part.With(), found)
	}
	return err == nil
}

// Run checks everything that it can, whatever fails first, and writes the report.
func (c *doctorCommand) Run(ctx context.Context, line *commandLine) error {
	folder, err := line.pluginData(c.PSDir)
	if err != nil {
		return err
	}
	daemon := client.Client{Folder: folder, Locale: locale()}
	if len(c.Enable) > 0 {
		return c.enable(ctx, daemon)
	}
	d := new(diagnosis)
	now := time.Now()
	fmt.Fprintf(&d.report, "txagent %s on %s/%s, %s\n", version, runtime.GOOS, runtime.GOARCH, now.Format(time.RFC3339))
	if !c.SelfTest {
		units := d.checkInstallation(c.PSDir)
		d.checkUnits(units, d.checkDaemon(ctx, daemon, c.PS))
	} else if err = c.selfTest(ctx, daemon, d); err != nil {
		return err
	}

	path := c.Out
	if path == "" {
		path = "txagent-doctor-" + now.Format("20060102-150405") + ".txt"
	}
	if err = writeReport(path, d.report.String()); err != nil {
		return textDoctorNotWritten.With("cause", err)
	}
	path, _ = filepath.Abs(path) // the file has just been written there
	say(textDoctorWritten.With("path", path))
	if d.failed > 0 {
		return textDoctorFoundFaults.With("count", d.failed)
	}
	return nil
}

// writeReport leaves the user's name out of paths, and replaces no file.
func writeReport(path, report string) error {
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		report = strings.ReplaceAll(report, home, "~")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(report); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
