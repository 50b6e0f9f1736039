package spin_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"txagent/ps/geom"
	"txagent/ps/plan/reach"
	"txagent/ps/plan/spin"
)

// row has a weld for each best angle. It has 60° of room there, and a degree less for each degree off.
func row(best ...float64) spin.Problem {
	p := spin.Problem{Grade: func(ctx context.Context, _ []int, turns []spin.Turn) (grades []reach.Grade, _ error) {
		for _, turn := range turns {
			g := reach.Grade{Status: reach.OK, Margin: 60 - math.Abs(math.Remainder(float64(turn.Degrees)-best[turn.Stop], 360))}
			if g.Margin < 0 {
				g.Status = reach.Unreachable
			} else if g.Margin < 10 {
				g.Status = reach.NearLimit
			}
			grades = append(grades, g)
		}
		return grades, ctx.Err()
	}}
	for range best {
		p.Stops = append(p.Stops, spin.Stop{Pose: geom.Identity, Tool: new(geom.Identity), Free: true})
	}
	return p
}

func TestOnlyWhatFailsIsTurnedAndByTheLeast(t *testing.T) {
	p := row(40, 55, -170, 0, 0)
	p.Collides = func(_ context.Context, _ []int, turns []spin.Turn) (collides []bool, _ error) {
		for _, turn := range turns {
			collides = append(collides, turn.Stop == 3 && turn.Degrees > -7 && turn.Degrees < 20 || turn.Stop == 4)
		}
		return collides, nil
	}
	result, err := spin.Search(t.Context(), p)
	if err != nil || !slices.Equal(result.Angles, []int{0, 5, -120, -7, 0}) || result.Outcomes[4] != spin.AlwaysCollides {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestOptimisingAHealthyPathAddsNoTurning(t *testing.T) {
	for _, test := range []struct {
		best []float64
		want []int
	}{
		{[]float64{40, 40}, []int{40, 40}},
		{[]float64{40, -40}, []int{0, 0}},
	} {
		p := row(test.best...)
		p.Optimise = true
		if result, err := spin.Search(t.Context(), p); err != nil || !slices.Equal(result.Angles, test.want) {
			t.Errorf("%v: got %v, %v", test.best, result.Angles, err)
		}
	}
}

func TestAStoppedSearchGivesItsAnglesSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	p := row(55, 55)
	p.Progress = func(int) { stop() }
	result, err := spin.Search(ctx, p)
	if !errors.Is(err, context.Canceled) || !slices.Equal(result.Angles, []int{5, 0}) || result.Outcomes[1] != spin.NotSearched {
		t.Errorf("got %+v, %v", result, err)
	}
}
