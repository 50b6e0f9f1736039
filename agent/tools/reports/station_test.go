package reports_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

type stationData struct {
	Word   string            `json:"word"`
	Excel  string            `json:"excel"`
	Files  []map[string]any  `json:"files"`
	Wrong  int               `json:"wrong"`
	Checks map[string]string `json:"checks"`
}

func (r rig) dataOf(result tool.Result) (data stationData) {
	r.check(json.Unmarshal([]byte(r.encode(result.Data)), &data))
	return data
}

func TestTheDemosReportOpensWithEachFault(t *testing.T) {
	r := demo(t)
	before := r.Fake.Snapshot()
	result := r.run("station_report", `{}`)
	data, w := r.dataOf(result), r.word(result.File)
	inOrder(t, w.text, "[Title] Station report", "Study: Demo line", "Read at 2", "the whole study", "the world frame", "[Warning] This comes from TxAgent's fake",
		"[Heading1] What is wrong", "010R02”: BASE0 is 12 mm", "WP1025”: Unreachable", "WP2006”: Singular", "WP2067", "020FX04_Clamp2", "is not interlocked", "Address overlap", "010FX04”: Unconnected",
		"[Heading1] What was not checked", "WP1025”: the robot has no solution", "010R01_via5”: the move into it is not known", "the moves and times of a real controller",
		"[Heading1] Overview", "[Picture]", "|010R01|KUKA KR 210 R2700-2|Kuka-Krc|010R01_Gun|", "|010R02|KUKA|Deviates|12|", "|010R01_WELD|010R01|010R01_Gun|25|6|",
		"Weld points checked: 150", "|010R01_WELD|010R01|31|30|0|0|1|0|0", "[Heading1] Collisions now", "[Heading1] Signals")
	want := map[string]string{"base0": "wrong", "welds": "passed", "reach": "wrong", "collisions_now": "passed", "collisions": "wrong", "interference": "wrong", "signals": "wrong"}
	if data.Word != result.File || len(data.Files) != 2 || data.Files[1]["id"] != data.Excel || data.Wrong != 11 || !reflect.DeepEqual(data.Checks, want) {
		t.Errorf("got %+v", data)
	}
	inOrder(t, result.Text, "The files "+data.Word+" and "+data.Excel)
	if len(r.exported()) != 2 || !reflect.DeepEqual(before, r.Fake.Snapshot()) || r.Fake.UndoGroups() != 0 {
		t.Errorf("it wrote %v, or changed the study", r.exported())
	}

	book := r.book(data.Excel)
	sheets := []string{"Findings", "Overview", "Robots", "BASE0", "Paths", "Reach", "Collisions along the paths", "Robots against each other", "Signals", about}
	if !slices.Equal(book.GetSheetList(), sheets) || len(r.rows(book, "Reach")) != 1+188 {
		t.Fatalf("got the sheets %q", book.GetSheetList())
	}
	for _, sheet := range sheets[:len(sheets)-1] {
		panes, _ := book.GetPanes(sheet)
		properties, _ := book.GetSheetProps(sheet)
		if !panes.Freeze || properties.FitToPage == nil || !strings.Contains(fmt.Sprint(book.GetDefinedName()), fmt.Sprintf("_FilterDatabase  '%s'!$A$1:", sheet)) {
			t.Errorf("%s lacks its frozen header, page or filter: %v", sheet, book.GetDefinedName())
		}
	}
}

func TestTheReportIsInTheCallersLanguageUnlessToldOtherwise(t *testing.T) {
	r := demo(t)
	call := func(arguments string) tool.Result {
		result, _, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test", Language: msg.Chinese}, "station_report", []byte(arguments))
		r.check(err)
		return result
	}
	result := call(`{"root": "ST010"}`)
	text, book := r.word(result.File).text, r.book(r.dataOf(result).Excel)
	inOrder(t, text, "工位检查报告：ST010", "范围：ST010 之内", "按整个研究检查", "发现的问题", "不可达（距离过远", "未检查的内容", "机器人在该点无解", "|轨迹干涉|部分未检查", "|名称|型号|")
	lacks(t, text, "WP2067", "|020R01|")
	for _, sheet := range book.GetSheetList() {
		if sheet != about {
			text += strings.Join(r.rows(book, sheet), "\n")
		}
	}
	lacks(t, strings.ToLower(text), "status", "reason", "too far", "solution", "should be", "not_checked", "|ok", "clear", "expected", "exit", "output", "input", "tool")
	inOrder(t, r.word(call(`{"language": "en"}`).File).text, "What is wrong")
}

func TestARobotsReportCoversItsPaths(t *testing.T) {
	inOrder(t, demo(t).run("station_report", `{"root": "010R01"}`).Text, "whose robot or gun is there", "WP1025”: Unreachable")
}

func TestAMissingUnitIsNotCheckedAndNeverClean(t *testing.T) {
	r := open(t, fake.Demo(), client{report: func(report *ps.Report) {
		report.Status.Missing = map[ps.Op]string{ps.OpSolve: "no solver unit", ps.OpComponents: "no geometry unit", ps.OpCollisionSets: "no collision unit", ps.OpCapture: "no viewer unit"}
	}})
	result := r.run("station_report", `{}`)
	text, checks := r.word(result.File).text, r.dataOf(result).Checks
	inOrder(t, text, "What was not checked", "Reach: ", "no solver unit", "Collisions now: ", "no collision unit", "Collisions along the paths: ", "Picture: ", "no viewer unit", "|Reach|Not checked")
	lacks(t, text, "[Picture]")
	if checks["reach"] != "not_checked" || checks["collisions"] != "not_checked" || checks["collisions_now"] != "not_checked" || checks["base0"] != "wrong" {
		t.Errorf("got %v", checks)
	}
}

func TestAStudyWithNothingToCheckPassesNothing(t *testing.T) {
	r := cellOf(t, `{"id": "d", "name": "Fence", "type": "device"}`)
	result := r.run("station_report", `{}`)
	text := r.word(result.File).text
	inOrder(t, text, "Nothing could be checked", "What was not checked", "no robot here", "no weld point here", "Reach: ", "no active collision set", "no signals or pins")
	lacks(t, text, "Passed", "No problem")
}

func TestManyFindingsAreCountedInWordAndWholeInExcel(t *testing.T) {
	var welds []string
	for i := range 250 {
		welds = append(welds, fmt.Sprintf(`{"id": "w%d", "name": "W%[1]d", "type": "weld_point", "xyz": [%d, 0, 0]}`, i, 50*i))
	}
	r := cellOf(t, welds...)
	result := r.run("station_report", `{}`)
	inOrder(t, r.word(result.File).text, "“W9”: In no path", "and 240 more, in the Excel file", "Reach: 250 points", "first 200 of 250 rows", "“Weld audit”")
	if rows := r.rows(r.book(r.dataOf(result).Excel), "Weld audit"); len(rows) != 251 || rows[250] != "W249|In no path|||W249" {
		t.Errorf("got %d rows, the last %q", len(rows), rows[len(rows)-1])
	}
}

func TestStopAtAnyStepLeavesNoFile(t *testing.T) {
	for _, op := range []ps.Op{ps.OpRobots, ps.OpSolve, ps.OpCollide, ps.OpCapture} {
		ctx, stop := context.WithCancel(t.Context())
		r := open(t, fake.Demo(), client{job: func(job ps.Job) {
			if job.Op == op {
				stop()
			}
		}})
		if _, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test"}, "station_report", []byte(`{}`)); !ps.TextStopped.Is(err) || r.exported() != nil {
			t.Errorf("at %s: got %v and %v", op, err, r.exported())
		}
		stop()
	}
}

func TestProgressOnlyGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := open(t, fake.Demo(), client{job: func(ps.Job) { time.Sleep(600 * time.Millisecond) }})
		var shares []float64
		_, _, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test", OnProgress: func(done, total int) {
			shares = append(shares, float64(done)/float64(total))
		}}, "station_report", []byte(`{"root": "ST010"}`))
		r.check(err)
		if len(shares) < 10 || !slices.IsSorted(shares) || shares[len(shares)-1] < 0.9 || shares[len(shares)-1] > 1 {
			t.Errorf("got %v", shares)
		}
	})
}

func BenchmarkStationReport(b *testing.B) {
	r := demo(b)
	for b.Loop() {
		r.run("station_report", `{}`)
	}
}
