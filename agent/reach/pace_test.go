package reach

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsAreSizedByTheSpeedOfPSAndNotItsDelay(t *testing.T) {
	for speed, want := range map[struct{ fixed, each time.Duration }][]int{
		{0, 0}:                               {1, 8, 32, 100, 59},
		{time.Second, 0}:                     {1, 8, 32, 100, 59},
		{0, 10 * time.Millisecond}:           {1, 8, 32, 50, 50, 50, 9},
		{time.Second, 10 * time.Millisecond}: {1, 8, 32, 50, 50, 50, 9},
		{0, 100 * time.Millisecond}:          slices.Concat([]int{1, 8}, slices.Repeat([]int{5}, 38), []int{1}),
		{0, time.Second}:                     slices.Concat([]int{1, 8}, slices.Repeat([]int{2}, 95), []int{1}),
	} {
		synctest.Test(t, func(t *testing.T) {
			pace := Pace{Most: 100}
			var sizes []int
			err := pace.Each(200, func(from, to int) error {
				sizes = append(sizes, to-from)
				time.Sleep(speed.fixed + time.Duration(to-from)*speed.each)
				return nil
			})
			if err != nil || !slices.Equal(sizes, want) {
				t.Errorf("at %+v: got %v, %v", speed, sizes, err)
			}
		})
	}
}
