package placement_test

import (
	"fmt"
	"math"
	"testing"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// BenchmarkPlacement places a robot for 30 welds. Beside the margin that it finds, it gives
// the best of every place on a grid of 100 mm. That goes by best solutions, as a search on PS's solver does.
func BenchmarkPlacement(b *testing.B) {
	for seed := range uint64(8) {
		b.Run(fmt.Sprint("seed=", seed), func(b *testing.B) {
			cell := tooltest.Welder(seed, 30)
			cell.NoKinematics = true
			r := open(b, cell)
			var result tool.Result
			for b.Loop() {
				result = r.Run(find, `{"robot": "Robot"}`, "reaching 30 of 30")
			}
			b.ReportMetric(float64(r.data(result).Solved), "poses")
			b.ReportMetric(r.Records(result)[0]["margin"].(float64), "margin")
			b.ReportMetric(bestOnGrid(cell), "grid-margin")
		})
	}
}

func BenchmarkPlaceInAWorkcell(b *testing.B) {
	r := open(b, fake.Demo())
	for b.Loop() {
		r.Run(find, `{"robot": "010R01"}`, "reaching 31 of 31")
	}
}

// bestOnGrid takes the arm's own kinematics, facing the welds, with no straight wrist.
func bestOnGrid(cell *fake.Cell) (best float64) {
	arm, hand := kin.ModelOf(cell.Objects[0].Model), cell.Objects[1].TCP.Pose().Inverse()
	for i := range 61 * 61 * 16 {
		at := geom.Vec{float64(i%61*100 - 700), float64(i/61%61*100 - 3000), float64(i / 61 / 61 * 100)}
		toBase := geom.At(at, geom.Vec{2: math.Atan2(-at[1], 2300-at[0]) / geom.Degree}).Inverse()
		least := math.Inf(1)
		for _, weld := range cell.Objects[3:] {
			most := 0.0
			for _, joints := range arm.Inverse(toBase.Mul(weld.Pose()).Mul(hand)) {
				if math.Abs(joints[4]) > 10 {
					most = max(most, arm.Margin(joints))
				}
			}
			if least = min(least, most); least <= best {
				break
			}
		}
		best = max(best, least)
	}
	return best
}
