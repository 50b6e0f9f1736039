package playback

import (
	"context"
	"slices"

	"txagent/ps"
)

// maxPaths is the most that play at once.
const maxPaths = 60

// Choices lists what can be played.
type Choices struct {
	Paths []Choice `json:"paths"`
}

// Choice is a path, or a group of several.
type Choice struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Paths int    `json:"paths"`
}

// List gives each path, after the groups that it is the first of.
func List(ctx context.Context, study *ps.Study) (choices Choices, _ error) {
	paths, err := pathsWithin(ctx, study, ps.Query{All: true})
	counts := map[*ps.Object]int{}
	for _, path := range paths {
		for o := path; o != nil; o = o.Parent {
			counts[o]++
		}
	}
	listed := map[*ps.Object]bool{}
	for _, path := range paths {
		at := len(choices.Paths)
		// A group that only wraps another plays the same.
		for o, within := path, 0; o != nil && !listed[o] && counts[o] <= maxPaths; o = o.Parent {
			listed[o] = true
			if counts[o] > within {
				choices.Paths = slices.Insert(choices.Paths, at, Choice{o.ID, o.Name, counts[o]})
			}
			within = counts[o]
		}
	}
	return choices, err
}

// pathsWithin gives the operations that have a robot and points of their own.
func pathsWithin(ctx context.Context, study *ps.Study, query ps.Query) ([]*ps.Object, error) {
	query.Types = []ps.Type{ps.WeldLocation, ps.Via, ps.SeamLocation}
	points, err := study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, o := range points.Objects {
		for o != nil && o.Type != ps.Operation {
			o = o.Parent
		}
		if o != nil {
			ids = append(ids, o.ID)
		}
	}
	operations, err := study.Read(ctx, ps.Query{IDs: slices.Compact(ids), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(operations.Objects, func(o *ps.Object) bool { return o.Robot == "" }), nil
}
