package welds

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

// misfit says that a list is in another frame or unit than what it was compared with.
type misfit struct {
	Scale    float64        `json:"scale"`
	Mirrored bool           `json:"mirrored"`
	Motion   geom.Location  `json:"motion"`
	Frames   []string       `json:"frames,omitempty"` // in which the list would fit
	Counts   map[string]int `json:"counts,omitempty"` // of the statuses, in the first of those

	found   pairing.Misfit
	finding *msg.Message
	advice  *msg.Message
	unnamed bool // found by the pattern alone
	partial bool // only some of the list is elsewhere
}

func (m *misfit) words() *msg.Message {
	return msg.AsSentences.Join(m.finding, m.advice)
}

// misfit is nil if the list fits.
func (c *comparison) misfit() *misfit {
	if m := c.ofOtherStation(); m != nil {
		return m
	}
	pairs := c.pairs()
	if len(pairs) == 0 { // other stations have the car elsewhere, so their pairs count only now
		pairs = slices.DeleteFunc(slices.Clone(c.elsewhere), func(e entry) bool { return !e.paired() })
	}
	if found := c.fit(pairs); found != nil {
		return describeMisfit(*found, textWeldMisfitPairs, false)
	}
	// In a line, a body's list fits one station, and would drag the others' welds there.
	far := slices.DeleteFunc(slices.Clone(c.entries[moved]), func(e entry) bool { return e.distance() < otherStation })
	if found := c.fit(far); found != nil && found.Count >= 3 {
		m := describeMisfit(*found, textWeldMisfitStation, false)
		m.advice = textWeldAdviceRoot.With()
		m.partial = true
		return m
	}
	var rows, welds []geom.Vec
	for _, e := range c.entries[onlyInList] {
		rows = append(rows, e.listed.At)
	}
	for _, e := range c.entries[onlyInStudy] {
		welds = append(welds, e.known.At)
	}
	if len(pairs) < min(len(rows), len(welds)) {
		if found := pairing.FitPattern(rows, welds); found != nil {
			return describeMisfit(*found, textWeldMisfitPattern, true)
		}
	}
	if len(rows) > len(pairs) && looksLikeMetres(c.list) {
		return &misfit{Scale: 1000, finding: textWeldMisfitTiny.With("size", tinyList), advice: textWeldAdviceUnit.With()}
	}
	return nil
}

func (c *comparison) fit(pairs []entry) *pairing.Misfit {
	from, to := make([]geom.Vec, len(pairs)), make([]geom.Vec, len(pairs))
	for i, e := range pairs {
		from[i] = e.listed.At
		to[i] = e.known.At
	}
	return pairing.FitPairs(from, to, c.tolerance)
}

// Sizes, in mm.
const (
	tinyList     = 12   // no list of welds is so small, and every body in metres is
	otherStation = 1000 // no revision moves welds so far together
)

// looksLikeMetres believes in a lone weld at whole millimetres from its frame.
func looksLikeMetres(list *weldlist.List) bool {
	fractional := func(x float64) bool { return x != math.Trunc(x) }
	return list.UnitAssumed && (len(list.Welds) > 1 || slices.ContainsFunc(list.Welds[0].At[:], fractional)) &&
		!slices.ContainsFunc(list.Welds, func(w weldlist.Weld) bool { return w.At.Distance(geom.Vec{}) > tinyList })
}

func describeMisfit(found pairing.Misfit, evidence msg.Entry, unnamed bool) *misfit {
	at := found.Pose.Location()
	m := &misfit{Scale: math.Round(found.Scale*1e6) / 1e6, Mirrored: found.Mirrored, Motion: at, found: found, unnamed: unnamed}
	rough := func(x, y, z float64) string {
		round := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
		return fmt.Sprintf("(%.10g, %.10g, %.10g)", round(x), round(y), round(z))
	}
	motion := textWeldMotionRigid.With("shift", rough(at.X, at.Y, at.Z), "turn", rough(at.RX, at.RY, at.RZ))
	if found.Mirrored {
		motion = textWeldMotionMirrored.With("motion", motion)
	}
	m.advice = textWeldAdviceFrame.With().Hint("Pass frame, or use move_objects.")
	if found.Scale != 1 {
		m.advice = textWeldAdviceUnit.With()
		if found.Pose == geom.Identity {
			motion = textWeldMotionScale.With("scale", m.Scale)
		} else {
			motion = textWeldMotionScaled.With("scale", m.Scale, "motion", motion)
		}
	}
	m.finding = evidence.With("count", found.Count, "among", found.Among, "motion", motion)
	return m
}

// findFrames looks for the frames of the study in which the list would fit, and gives the first.
func (m *misfit) findFrames(ctx context.Context, s setting, list *weldlist.List) (first *geom.Pose, _ error) {
	if m.found.Scale != 1 || m.Mirrored || m.partial {
		return nil, nil
	}
	listing, err := s.Study.Read(ctx, ps.Query{All: true, Types: []ps.Type{ps.Frame, ps.Part}, Fields: []ps.Field{ps.WithPose}})
	if err != nil {
		return nil, err
	}
	wanted := s.frame.Pose.Mul(m.found.Pose)
	fits := func(frame geom.Pose) bool {
		const near = 3 // mm; the motion comes from a few rounded rows
		return !slices.ContainsFunc(list.Welds, func(w weldlist.Weld) bool { return frame.Apply(w.At).Distance(wanted.Apply(w.At)) > near })
	}
	if fits(s.frame.Pose) { // too small a motion to tell frames apart
		return nil, nil
	}
	add := func(name string, frame geom.Pose) {
		m.Frames = append(m.Frames, name)
		first = cmp.Or(first, &frame)
	}
	if fits(geom.Identity) {
		add(lookup.World, geom.Identity)
	} else if fits(listing.WorkingFrame) {
		add(lookup.Working, listing.WorkingFrame)
	}
	const enough = 5
	for _, kind := range []ps.Type{ps.Frame, ps.Part} {
		for _, o := range listing.Objects {
			if o.Type == kind && o.Pose != nil && len(m.Frames) < enough && fits(*o.Pose) {
				add(o.Path(), *o.Pose)
			}
		}
	}
	return first, nil
}

// countIn takes the comparison in the first frame that fits, which saves a second call.
func (m *misfit) countIn(fitting *comparison) {
	m.Counts = fitting.counts()
	m.advice = msg.AsSentences.Join(
		textWeldAdviceFrames.With("frames", m.Frames), textWeldCountsInFrame.With("frame", m.Frames[0], "counts", fitting.tally()))
}
