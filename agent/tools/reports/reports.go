// Package reports has the tools that write lists and reports for people to take away.
package reports

import (
	"strings"
	"time"
	"unicode"

	"txagent/agent/files"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the export tools.
func Tools(exports *files.Exports) []*tool.Tool {
	e := exporter{exports}
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "export_points_excel", Group: tool.Files, Title: textTitleExportPoints,
			Description: "Saves the points of operations as Excel: operation, name, type, X, Y, Z, RX, RY, RZ. " +
				"Or saves their welds as the csv that Process Simulate's Import Mfgs reads.",
		}, e.points),
		tool.Read(tool.Info{
			Name: "export_object_list", Group: tool.Files, Title: textTitleExportObjects,
			Description: "Saves the study's objects as Excel: number, name, type, parent.",
		}, e.objects),
		tool.Read(tool.Info{
			Name: "export_docx", Group: tool.Files, Title: textTitleExportDocx,
			Description: "Saves Markdown as a Word report. ![caption](f3) places a picture from capture_view, " +
				"and ![caption](t12) a table: never copy a table's rows into the text.",
		}, e.document),
		tool.Read(tool.Info{
			Name: "station_report", Group: tool.Files, Title: textTitleStationReport,
			Description: "Checks a station or the study (robots, BASE0, paths, welds, reach, collisions, signals) " +
				"and saves the result as Word, with a picture, and as Excel.",
		}, e.station),
	}
}

type exporter struct{ exports *files.Exports }

// inFolder is the argument `folder`.
type inFolder struct {
	Folder string `json:"folder,omitzero" jsonschema:"only if the user names one"`
}

// inLanguage is the argument `language`.
type inLanguage struct {
	Language string `json:"language,omitzero" enum:"zh,en" jsonschema:"the one that the user writes in"`
}

func (a inLanguage) words(call *tool.Call) words {
	switch a.Language {
	case "zh":
		return words{msg.Chinese}
	case "en":
		return words{msg.English}
	default:
		return words{call.Language}
	}
}

// fileData is an export, for programs.
type fileData struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Path string `json:"path"`
}

// listData is an exported list.
type listData struct {
	Total int `json:"total"`
	fileData
}

func stamp(at time.Time) string { return at.Format("_20060102_150405") }

// stem makes the beginning of a file's name from any text.
func stem(text string) string {
	const longest = 40
	parts := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
	joined := []rune(strings.Join(parts, "_"))
	return string(joined[:min(len(joined), longest)])
}

// origin says which study a file tells of, and when.
func origin(study string, at time.Time) *msg.Message {
	return textReportOrigin.With("study", study, "time", at.Format("2006-01-02 15:04:05 UTC-07:00"))
}

// onlyIf gives a message that a condition calls for, or nil.
func onlyIf(condition bool, m *msg.Message) *msg.Message {
	if !condition {
		return nil
	}
	return m
}
