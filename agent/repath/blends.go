package repath

import (
	"context"
	"slices"
	"strings"

	"txagent/ps"
)

// Blends lists the sizes that can be written for a controller and read back, in mm. It is nil if any can.
type Blends []float64

// abbZones are those that ABB's controllers have a name for. Other makers' blends are no lengths.
var abbZones = Blends{0, 1, 5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200}

// BlendsOf takes the id of a robot, or none.
func BlendsOf(ctx context.Context, study *ps.Study, robot string) (Blends, error) {
	if study.Fake {
		return nil, nil
	}
	var answer ps.Robots
	if robot != "" {
		if err := study.Ask(ctx, ps.OpRobots, ps.Objects{IDs: []string{robot}}, &answer); err != nil && !ps.Cannot(err) {
			return nil, err
		}
	}
	if len(answer.Robots) == 1 && strings.HasPrefix(strings.ToLower(answer.Robots[0].Controller), "abb") {
		return abbZones, nil
	}
	return abbZones[:1], nil
}

// UpTo is the largest blend that is not above so many mm.
func (b Blends) UpTo(most float64) float64 {
	for _, size := range slices.Backward(b) {
		if size <= most {
			return size
		}
	}
	return most
}

func (b Blends) stopsOnly() bool { return len(b) == 1 }
