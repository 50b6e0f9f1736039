package paths

import (
	"math"

	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/agent/table"
	"txagent/ps"
	"txagent/ps/plan/motion"
	"txagent/store/msg"
)

var _ = msg.DefineTerms(`
arrives|Arrives at (s)|到达时刻 (s); change|Change|更改; change.new|New|新增; change.changed|Changed|已更改; change.kept|Kept|保持不变
change.taken_out|Taken out|移出轨迹; unmade|Cannot be made|无法焊接; planned|Planned|已规划; unplanned|Not yet planned|尚未规划; spin|Spin (°)|旋转角 (°)`)

var textSupposeStopped = msg.Define("path_plan.suppose", "A plan that was stopped, and not applied.", "已停止且未应用的规划。")

// pathTable has a row for each weld that cannot be made, and then for each point of the new paths.
func pathTable(review *repath.Review) *table.Table {
	rows := table.New("operation", "order", "name", "type", "change", "status", "arrives", "x", "y", "z", "reason")
	for i, p := range review.Paths {
		for _, weld := range p.Unmade {
			at := weld.Pose.Location()
			rows.Add(p.Holder.Name, nil, weld.Name, weld.Type, "taken_out", "unmade", nil, at.X, at.Y, at.Z, weld.Why)
		}
		was := map[string]ps.PathPoint{}
		for _, point := range p.Was() {
			was[point.ID] = point
		}
		report := review.After[i]
		for j, point := range p.Points {
			at := point.Pose.Location()
			row := &report.Rows[j]
			rows.Add(p.Holder.Name, j+1, point.Name, point.Type, changeOf(point, was), row.Status, arrival(report, j), at.X, at.Y, at.Z, table.OrNil(row.Reason))
		}
	}
	return rows
}

func changeOf(point ps.PathPoint, was map[string]ps.PathPoint) string {
	switch old, known := was[point.ID]; {
	case !known:
		return "new"
	case old.Equal(point):
		return "kept"
	default:
		return "changed"
	}
}

func arrival(report *pathcheck.Report, index int) any {
	if report.Timeline == nil {
		return nil
	}
	return math.Round(100*report.Timeline.Arrive[index]) / 100
}

// stepTable shows a result that was not taken.
func stepTable(job *repath.Job, result *motion.Result) *table.Table {
	rows := table.New("order", "name", "type", "status", "spin", "x", "y", "z")
	for i, step := range result.Path {
		point := &ps.Object{Type: ps.Via, Pose: new(job.Given.InWorld(step.Target))}
		if step.Source != motion.NewVia {
			point = job.Given.Stops[step.Source].Object
		}
		status := "planned"
		if step.Unplanned {
			status = "unplanned"
		}
		at := point.Pose.Location()
		rows.Add(i+1, table.OrNil(point.Name), point.Type, status, step.Spin, at.X, at.Y, at.Z)
	}
	rows.Suppose(textSupposeStopped.With())
	return rows
}
