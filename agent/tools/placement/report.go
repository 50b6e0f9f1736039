package placement

import (
	"cmp"
	"image/png"
	"io"
	"maps"
	"math"
	"slices"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// data is the result for programs, and for the page's plan view. Lengths are in the world.
type data struct {
	Total   int            `json:"total"`
	Robot   string         `json:"robot"`
	Points  int            `json:"points"`
	Map     floorMap       `json:"map"`
	Best    *geom.Location `json:"best,omitzero"`
	Present *standing      `json:"present,omitzero"`
	Solved  int            `json:"solved"`
	Budget  int            `json:"budget"`
	Stopped bool           `json:"stopped,omitzero"`
}

type floorMap struct {
	Step  float64 `json:"step"`
	Cells []cell  `json:"cells"`
}

// cell has the best that was found in a square of the floor. One that was not tried is left out.
type cell struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	standing
	Blocked bool `json:"blocked"`
}

// standing has no margin if no point that is reached has joints.
type standing struct {
	Reached int      `json:"reached"`
	Margin  *float64 `json:"margin"`
}

func (p *place) standing() standing {
	if math.IsInf(p.margin, 1) {
		return standing{Reached: p.reached}
	}
	return standing{p.reached, &p.margin}
}

func (s *search) floorMap() floorMap {
	best := map[int]*place{}
	for _, p := range s.found {
		if at := s.grid.cellOf(p.at); best[at] == nil || s.byRank(p, best[at]) < 0 {
			best[at] = p
		}
	}
	m := floorMap{Step: s.grid.step}
	for i := range s.grid.cells() {
		at := s.grid.middle(i)
		if c := (cell{X: geom.Round(at[0]), Y: geom.Round(at[1])}); best[i] != nil {
			c.standing = best[i].standing()
			m.Cells = append(m.Cells, c)
		} else if c.Blocked = s.blockers[i] != nil; c.Blocked {
			m.Cells = append(m.Cells, c)
		}
	}
	return m
}

func (s *search) location(p *place) geom.Location {
	return geom.Location{X: p.at[0], Y: p.at[1], Z: p.at[2], RX: s.now.RX, RY: s.now.RY, RZ: p.rz}
}

func (s *search) report(exports *files.Exports, filename string, stopped bool) tool.Output {
	rows := s.rows()
	d := data{Total: len(rows), Robot: s.robot.ID, Points: len(s.points), Map: s.floorMap(), Solved: s.solver.Solved, Budget: s.budget, Stopped: stopped}
	out := tool.Output{Summary: s.summary(rows, stopped), Table: s.table(rows), Whole: true}
	if stopped {
		out.Summary = textPlacementStopped.With("found", out.Summary)
	}
	if len(rows) > 0 {
		d.Best, out.Notes = new(s.location(rows[0])), append([]*msg.Message{textPlacementUnchecked.With()}, s.faults(rows[0])...)
	}
	if s.present != nil {
		d.Present, out.Notes = new(s.present.standing()), append(out.Notes, textPlacementPresent.With("place", s.describe(s.present)))
	}
	out.Data, out.Notes = d, slices.Concat(out.Notes, s.notes, s.caveats(rows), []*msg.Message{
		textPlacementSearched.With("area", spellBounds(s.bounds), "step", s.grid.step, "places", len(s.found), "solved", d.Solved, "budget", s.budget),
	})
	if len(d.Map.Cells) == 0 {
		return out
	}
	file, err := exports.Write(filename, func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, s.draw(d.Map, rows))
	})
	if err != nil { // the places are worth having without it
		out.Notes = append(out.Notes, textPlacementNoPicture.With("cause", msg.From(err)))
		return out
	}
	out.File, out.Picture, out.Notes = file.ID, true, append(out.Notes, textPlacementPicture.With("path", file.Path))
	return out
}

func (s *search) table(rows []*place) *table.Table {
	t := table.New("rank", "x", "y", "z", "rx", "ry", "rz", "reached", "margin", "singular", "moved")
	t.Note = textPlacementTableNote.With()
	for i, p := range rows {
		var margin any
		if known := p.standing().Margin; known != nil {
			margin = *known
		}
		at := s.location(p)
		t.Add(i+1, at.X, at.Y, at.Z, at.RX, at.RY, at.RZ, p.reached, margin, p.singular, math.Round(p.at.Distance(s.presentSpot().at)))
	}
	return t
}

func (s *search) summary(rows []*place, stopped bool) *msg.Message {
	robot := lookup.PathOf(s.robot.Object)
	switch {
	case len(rows) > 0 && rows[0].reached == len(s.points):
		return textPlacementFound.With("robot", robot, "place", s.describe(rows[0]), "count", len(rows))
	case len(rows) > 0:
		return textPlacementPartial.With("robot", robot, "place", s.describe(rows[0]))
	case stopped:
		return textPlacementNotYet.With()
	case len(s.found) == 0:
		blockers := slices.Compact(slices.Sorted(slices.Values(lookup.Paths(slices.Collect(maps.Values(s.blockers))))))
		return textPlacementNoRoom.With("robot", robot, "area", spellBounds(s.bounds), "paths", blockers)
	default:
		return textPlacementOutOfReach.With("robot", robot, "area", spellBounds(s.bounds), "paths", lookup.Paths(s.points))
	}
}

func (s *search) describe(p *place) *msg.Message {
	at, margin := s.location(p), textPlacementNoMargin.With()
	if p.standing().Margin != nil {
		margin = textPlacementMargin.With("margin", math.Round(p.margin*100)/100, "singular", p.singular)
	}
	return textPlacementAt.With("x", at.X, "y", at.Y, "z", at.Z, "rz", at.RZ, "reached", p.reached, "points", len(s.points), "margin", margin)
}

// faults name the points that are in the way at a place, and then those that it reaches badly.
func (s *search) faults(p *place) []*msg.Message {
	var missed, stretched []*ps.Object
	var lines []*msg.Message
	for _, status := range []reach.Status{reach.Unreachable, reach.Singular, reach.NearLimit} {
		for i, g := range p.grades {
			if g.Status != status {
				continue
			}
			reason := g.Reason()
			if s.tooFar(p.pose, i) {
				reason = reach.TextReachTooFar.With()
			}
			if status == reach.Unreachable {
				missed = append(missed, s.points[i])
			}
			lines = append(lines, reach.TextReachFault.With("point", lookup.PathOf(s.points[i]), "status", msg.CellWord(status), "reason", reason))
		}
	}
	for i, g := range p.grades {
		if g.Stretched {
			stretched = append(stretched, s.points[i])
		}
	}
	const explained = 8
	return append(lookup.Notes(lookup.About(textPlacementInTheWay, missed), lookup.About(reach.TextNearlyStretched, stretched)), lines[:min(len(lines), explained)]...)
}

// caveats say what the rows rest on, and what they do not prove.
func (s *search) caveats(rows []*place) []*msg.Message {
	standing := s.floor.body(s.floor.present)
	lines := lookup.Notes(
		lookup.About(textPlacementInside, s.floor.those(func(o obstacle) bool { return overlap(o.box, standing, seated) })),
		lookup.About(textPlacementIgnored, s.floor.ignored),
	)
	if len(rows) == 0 {
		return lines
	}
	var unoriented []*ps.Object
	for i, target := range s.targets {
		if target.Unoriented {
			unoriented = append(unoriented, s.points[i])
		}
	}
	var hasty *msg.Message
	if unoriented != nil && !s.confirmed {
		hasty = textPlacementHasty.With()
	}
	risers := s.floor.those(func(o obstacle) bool { return o.support && o.box[5] > s.floor.level+plate })
	base := s.floor.base
	return slices.Concat(lines, lookup.Notes(
		lookup.About(textPlacementUnoriented, unoriented), hasty,
		textPlacementApply.With("riser", cmp.Or(lookup.About(textPlacementRiserStays, risers), textPlacementNoRiser.With())),
		textPlacementRoom.With("length", math.Round(base[3]-base[0]), "width", math.Round(base[4]-base[1]), "clearance", clearance),
	))
}
