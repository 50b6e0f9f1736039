// Package layout gathers what the page's plan view draws: the cell, and a result's marks on it.
package layout

import (
	"context"
	"math"
	"slices"
	"time"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// boxesPerJob keeps each job short. PS measures every box anew, and a tool's job waits meanwhile.
const boxesPerJob = 1000

var (
	solids = []ps.Type{ps.Device, ps.Robot, ps.Gun, ps.Gripper, ps.Tool, ps.Human, ps.Conveyor, ps.Sensor, ps.Part, ps.Other}
	points = []ps.Type{ps.Frame, ps.WeldPoint, ps.WeldLocation, ps.Via, ps.SeamLocation}
)

// Layout is a study at one time, in world mm.
type Layout struct {
	Load    string         `json:"load"`
	Time    time.Time      `json:"time"` // just before the first read
	Objects []Object       `json:"objects"`
	Notes   []*msg.Message `json:"notes"` // what is left out
}

// Object is something that has a place.
type Object struct {
	ID   string         `json:"id"`
	Name string         `json:"name"`
	Type ps.Type        `json:"type"`
	At   geom.Vec       `json:"at"`
	Box  []float64      `json:"box,omitempty"` // as ps.Object.Bounds
	Arm  *reach.Outline `json:"arm,omitzero"`
}

// Read asks PS for the layout. What this PS cannot tell is left out, and named in the notes.
func Read(ctx context.Context, study *ps.Study) (*Layout, error) {
	l := &Layout{Load: study.Load, Time: time.Now()}
	listing, err := study.Read(ctx, ps.Query{All: true, Types: slices.Concat(solids, points), Fields: []ps.Field{ps.WithPose}})
	if err != nil {
		return nil, err
	}
	placed := slices.DeleteFunc(listing.Objects, func(o *ps.Object) bool { return o.Pose == nil })
	boxes, err := readBoxes(ctx, study, ofTypes(placed, solids...))
	if ps.Cannot(err) {
		l.Notes = append(l.Notes, textLayoutNoBoxes.With("cause", msg.From(err)))
	} else if err != nil {
		return nil, err
	}
	arms, err := l.readArms(ctx, study, ofTypes(placed, ps.Robot))
	if err != nil {
		return nil, err
	}
	l.Objects = make([]Object, len(placed))
	for i, o := range placed {
		at := o.Pose.XYZ()
		l.Objects[i] = Object{ID: o.ID, Name: o.Name, Type: o.Type, At: geom.Vec(tenths(at[:])), Box: boxes[o.ID], Arm: arms[o.ID]}
	}
	return l, nil
}

func ofTypes(objects []*ps.Object, types ...ps.Type) []*ps.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *ps.Object) bool { return !slices.Contains(types, o.Type) })
}

// readBoxes returns what it has read so far along with an error.
func readBoxes(ctx context.Context, study *ps.Study, objects []*ps.Object) (map[string][]float64, error) {
	boxes := make(map[string][]float64, len(objects))
	for ids := range slices.Chunk(lookup.IDs(objects), boxesPerJob) {
		listing, err := study.Read(ctx, ps.Query{IDs: ids, Fields: []ps.Field{ps.WithBounds}})
		if err != nil {
			return boxes, err
		}
		for _, o := range listing.Objects {
			if o.Bounds != nil {
				boxes[o.ID] = tenths(o.Bounds[:])
			}
		}
	}
	return boxes, nil
}

func (l *Layout) readArms(ctx context.Context, study *ps.Study, objects []*ps.Object) (map[string]*reach.Outline, error) {
	robots, err := reach.ReadRobots(ctx, study, objects)
	if err != nil && !ps.Cannot(err) {
		return nil, err
	}
	arms := map[string]*reach.Outline{}
	for _, robot := range robots {
		arms[robot.ID] = robot.Outline()
	}
	var unknown []string
	for _, o := range objects {
		if arms[o.ID] == nil {
			unknown = append(unknown, lookup.Short(o.Name))
		}
	}
	if unknown != nil {
		l.Notes = append(l.Notes, textLayoutNoReach.With("robots", unknown))
	}
	return arms, nil
}

// tenths rounds in place. A drawing needs no more, and the answer is half as long.
func tenths(lengths []float64) []float64 {
	for i, length := range lengths {
		lengths[i] = math.Round(length*10)/10 + 0
	}
	return lengths
}
