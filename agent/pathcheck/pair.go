package pathcheck

import (
	"cmp"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/ps/workcell"
	"txagent/store/msg"
)

// What collides, and where.
var (
	textHits   = msg.Define("collision.plain", "“{first}” hits “{second}”.", "“{first}”与“{second}”干涉。")
	textNear   = msg.Define("collision.near", "“{first}” comes within {distance} mm of “{second}”.", "“{first}”距“{second}”仅 {distance} mm。")
	textOnMove = msg.Define("collision.on_move",
		"On the move into “{point}”, at {share}% of the way: {pair}",
		"运动到“{point}”的途中（行程的 {share}% 处）：{pair}")
	textOnBlend   = msg.Define("collision.on_blend", "Where the blend cuts past “{point}”: {pair}", "在“{point}”的转弯区内：{pair}")
	textOnLeaving = msg.Define("collision.on_leaving", "At the start of the move into “{point}”: {pair}", "运动到“{point}”的起点处：{pair}")
)

// Pair is two objects that collide, or come near each other.
type Pair struct {
	First, Second *ps.Object
	Set           string // the active collision sets that have them, if any

	pieces [2]string // the links of them that meet, where that is known
}

// PairOf names the bodies of a gap in a workcell.
func (c *Checker) PairOf(gap workcell.Gap) Pair {
	object := func(b *workcell.Body) *ps.Object {
		return cmp.Or(c.Survey.Object(b.ID), &ps.Object{ID: b.ID, Name: b.Name})
	}
	pair := Pair{First: object(gap.A), Second: object(gap.B)}
	if c.collider != nil {
		pair.Set = c.collider.sets.between(pair.First, pair.Second).Set
	}
	for i, body := range []*workcell.Body{gap.A, gap.B} {
		if body.Role == workcell.Arm {
			pair.pieces[i] = body.Piece
		}
	}
	return pair
}

// Within reports whether either object is one of these, or lies within one.
func (p Pair) Within(ids []string) bool { return within(p.First, ids) || within(p.Second, ids) }

func within(o *ps.Object, ids []string) bool {
	return o != nil && (slices.Contains(ids, o.ID) || within(o.Parent, ids))
}

func (p Pair) names() (values []any) {
	for i, o := range []*ps.Object{p.First, p.Second} {
		name := lookup.PathOf(o)
		if p.pieces[i] != "" {
			name += " (" + lookup.Short(p.pieces[i]) + ")"
		}
		values = append(values, []string{"first", "second"}[i], name)
	}
	return values
}

// Hits is the sentence that they collide.
func (p Pair) Hits() *msg.Message {
	if p.Set == "" {
		return textHits.With(p.names()...)
	}
	return TextCollisionPair.With(append(p.names(), "set", lookup.Short(p.Set))...)
}

// ComesWithin is the sentence that they are too near.
func (p Pair) ComesWithin(distance float64) *msg.Message {
	return textNear.With(append(p.names(), "distance", Tenths(distance))...)
}

// Tenths rounds a distance to what a check of a move knows of it.
func Tenths(distance float64) float64 { return math.Round(10*distance) / 10 }

// Share is where on the move a row's Verdict is, in percent. 100 is the point itself.
func (r *Row) Share() float64 {
	if r.Verdict.A == nil || r.Verdict.At == 1 {
		return 100
	}
	return min(math.Round(100*r.Verdict.At), 99)
}

// Fault is the sentence for a row that collides or is too near, with the point's name.
func (r *Row) Fault() *msg.Message {
	values := []any{"point", lookup.PathOf(r.Object), "pair", r.Reason}
	switch share := r.Share(); share {
	case 0:
		return textOnLeaving.With(values...)
	case 100:
		if r.blends && r.AtPoint == Clear {
			return textOnBlend.With(values...)
		}
		return TextCollisionAt.With(values...)
	default:
		return textOnMove.With(append(values, "share", share)...)
	}
}
