package pathcheck

import (
	"context"
	"math"
	"slices"

	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/survey"
	"txagent/ps/workcell"
	"txagent/store/msg"
)

// Status is how a point and the move into it fare for collisions.
type Status string

// The statuses.
const (
	Clear      Status = "clear"
	Near       Status = "near"
	Collision  Status = "collision"
	NotChecked Status = "not_checked"
)

var _ = msg.DefineTerms(`near|Too near|间隙不足`)

// Row is a point of a path, with the move into it.
type Row struct {
	*ps.Object
	Reach  reach.Grade
	Status Status
	// Reason is nil if it is Clear, a clause if it is NotChecked, and else sentences.
	Reason *msg.Message
	// Pairs has what collides or is too near or, if nothing is, what comes nearest.
	Pairs []Pair
	// Verdict is the workcell's, with the least distance and where it is. Its bodies are nil if there is none.
	Verdict workcell.Verdict
	// AtPoint is the status of the point alone.
	AtPoint Status

	blends bool // the robot cuts past the point
}

// Healthy reports whether the robot gets there, and is known to keep the clearance.
func (r *Row) Healthy() bool { return r.Reach.Status.Solved() && r.Status == Clear }

// Report is how a path fares.
type Report struct {
	Path *survey.Path
	Rows []Row
	// Timeline is nil without a workcell. Moves were then neither checked nor timed.
	Timeline *workcell.Timeline
}

// Assess gives the reach, collisions and time of a path from Path, or of one that its With
// has made. It fails for a negative clearance.
func (c *Checker) Assess(ctx context.Context, p *survey.Path, clearance float64) (*Report, error) {
	if err := CheckClearance(tool.Length(clearance)); err != nil {
		return nil, err
	}
	r := &Report{Path: p, Rows: make([]Row, len(p.Stops))}
	for i, stop := range p.Stops {
		r.Rows[i].Object = stop.Object
	}
	var err error
	if p.Cell == nil {
		err = c.checkPoints(ctx, r)
	} else {
		err = c.checkMoves(ctx, r, clearance)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ps.TextStopped.With()
	case err != nil:
		return nil, err
	}
	return r, nil
}

var textBadClearance = msg.Define("bad_arguments.negative_clearance", "The clearance cannot be negative.", "安全间隙不能为负数。")

// CheckClearance refuses a clearance that makes no sense.
func CheckClearance(clearance tool.Length) error {
	if clearance < 0 {
		return textBadClearance.With()
	}
	return nil
}

// Healthy reports whether every row is.
func (r *Report) Healthy() bool {
	return !slices.ContainsFunc(r.Rows, func(row Row) bool { return !row.Healthy() })
}

// Totals counts a report's rows. Those of several paths can be added up.
type Totals struct {
	Points      int `json:"points"`
	Unreachable int `json:"unreachable"`
	Awkward     int `json:"awkward"` // singular, or near a limit
	Collisions  int `json:"collision"`
	Near        int `json:"near"`
	NotChecked  int `json:"not_checked"`
	// Seconds leaves out the time of the welds themselves. It holds if Timed.
	Seconds float64 `json:"seconds"`
	// Timed is false if a path has no workcell, or a point or a move that cannot be made.
	Timed bool `json:"timed"`
	// Moves is false if a path has no workcell.
	Moves bool `json:"moves_checked"`
}

// Total adds up reports.
func Total(reports ...*Report) Totals {
	t := Totals{Timed: true, Moves: true}
	for _, r := range reports {
		for i := range r.Rows {
			t.count(&r.Rows[i])
		}
		t.Moves = t.Moves && r.Timeline != nil
		t.Timed = t.Timed && r.Timeline != nil && len(r.Timeline.Skipped) == 0
		if r.Timeline != nil {
			t.Seconds += r.Timeline.Total
		}
	}
	return t
}

func (t *Totals) count(row *Row) {
	t.Points++
	switch row.Reach.Status {
	case reach.Unreachable:
		t.Unreachable++
	case reach.Singular, reach.NearLimit:
		t.Awkward++
	}
	switch row.Status {
	case Collision:
		t.Collisions++
	case Near:
		t.Near++
	case NotChecked:
		t.NotChecked++
	}
}

var (
	textBeforeAndAfter = msg.Define("path_check.before_after", "Before: {before}. After: {after}.", "更改前：{before}。更改后：{after}。")
	textTotals         = msg.Define("path_check.totals",
		"unreachable {unreachable}, singular or near a limit {awkward}, collisions {collisions}, too near {near}, not checked {not_checked}; {time}",
		"不可达 {unreachable} 个，奇异或接近限位 {awkward} 个，干涉 {collisions} 处，间隙不足 {near} 处，未检查 {not_checked} 处；{time}")
	textMotionTime = msg.Define("path_check.time", "{seconds} s of motion", "运动时间 {seconds} 秒")
	textUntimed    = msg.Define("path_check.untimed", "no time, as the path cannot be run whole", "轨迹无法完整运行，没有时间")
	textPointsOnly = msg.Define("path_check.points_only", "moves neither checked nor timed", "运动过程未检查，也未计时")
)

// Words gives the totals as a clause.
func (t Totals) Words() *msg.Message {
	time := textMotionTime.With("seconds", math.Round(100*t.Seconds)/100)
	switch {
	case !t.Moves:
		time = textPointsOnly.With()
	case !t.Timed:
		time = textUntimed.With()
	}
	return textTotals.With("unreachable", t.Unreachable, "awkward", t.Awkward, "collisions", t.Collisions, "near", t.Near, "not_checked", t.NotChecked, "time", time)
}

// BeforeAndAfter is the line for the preview of a change to paths.
func BeforeAndAfter(before, after Totals) *msg.Message {
	return textBeforeAndAfter.With("before", before.Words(), "after", after.Words())
}

// Faults has a sentence for each row that collides or is too near.
func (r *Report) Faults() (lines []*msg.Message) {
	for i := range r.Rows {
		if row := &r.Rows[i]; row.Status == Collision || row.Status == Near {
			lines = append(lines, row.Fault())
		}
	}
	return lines
}
