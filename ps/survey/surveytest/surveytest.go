// Package surveytest gives tests and benchmarks the workcells of a cell, through the fake.
package surveytest

import (
	"context"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/survey"
)

// Open surveys a cell. Its fake runs until ctx ends.
func Open(ctx context.Context, cell *fake.Cell) (*survey.Survey, *ps.Study, error) {
	queue := ps.NewQueue()
	if err := fake.New(cell).Attach(ctx, queue); err != nil {
		return nil, nil, err
	}
	study, err := queue.Open("")
	if err != nil {
		return nil, nil, err
	}
	s, err := survey.Open(ctx, study, survey.Options{})
	return s, study, err
}

// Paths gives each operation of a cell that has a robot, with its workcell. Read a cell file
// with fake.Load. Ids carry the tag of the load, so find objects by their names.
func Paths(ctx context.Context, cell *fake.Cell) ([]*survey.Path, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, _, err := Open(ctx, cell)
	if err != nil {
		return nil, err
	}
	var paths []*survey.Path
	for _, o := range cell.Objects {
		if o.Type != ps.Operation || o.Robot == "" {
			continue
		}
		path, err := s.Path(ctx, o.ID, survey.Setup{})
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
