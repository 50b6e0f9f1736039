package scene

import (
	"context"
	"strconv"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// object is the argument of the tools that work on one object in a frame.
type object struct {
	Name string `json:"name" label:"Name|名称" jsonschema:"an id, a path or an exact name" zh:"ID、路径或完整名称"`
	lookup.InFrame
}

// located is an object and a frame, from one read.
type located struct {
	lookup.Place
	view  *lookup.View
	frame lookup.Frame
}

func (o object) locate(ctx context.Context, call *tool.Call, also ...string) (l located, err error) {
	if l.view, err = lookup.Read(ctx, call, append(also, o.Name, o.Frame), ps.WithPose); err != nil {
		return l, err
	}
	if l.Place, err = l.view.Place(ctx, o.Name); err != nil {
		return l, err
	}
	l.frame, err = l.view.Frame(ctx, o.Frame)
	return l, err
}

func getLocation(ctx context.Context, call *tool.Call, args object) (tool.Output, error) {
	l, err := args.locate(ctx, call)
	if err != nil {
		return tool.Output{}, err
	}
	at := l.frame.Local(l.Pose).Location()
	out := tool.Output{
		Summary: textLocationIs.With("path", lookup.PathOf(l.Match[0]), "type", l.Match[0].Type, "at", spellLocation(at), "frame", l.frame.Name),
		Notes:   lookup.Notes(l.Note), Data: at,
	}
	if !l.Pose.Rigid() {
		out.Notes = append(out.Notes, textAnglesIncomplete.With())
	}
	return out, nil
}

func getReferenceFrame(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	listing, err := study.Read(ctx, ps.Query{})
	if err != nil {
		return tool.Output{}, err
	}
	at := listing.WorkingFrame.Location()
	return tool.Output{Summary: textWorkingFrameIs.With("at", spellLocation(at)), Data: at}, nil
}

type distanceArgs struct {
	A string `json:"a" label:"From|起点对象"`
	B string `json:"b" label:"To|终点对象"`
	lookup.InFrame
}

// distance is the data of measure_distance. The offset leads from a to b.
type distance struct {
	Origins  float64  `json:"origin_distance"`
	Surfaces *float64 `json:"surface_distance"`
	DX       float64  `json:"dx"`
	DY       float64  `json:"dy"`
	DZ       float64  `json:"dz"`
}

func measureDistance(ctx context.Context, call *tool.Call, args distanceArgs) (tool.Output, error) {
	a, err := object{args.A, args.InFrame}.locate(ctx, call, args.B)
	if err != nil {
		return tool.Output{}, err
	}
	b, err := a.view.Place(ctx, args.B)
	if err != nil {
		return tool.Output{}, err
	}
	from := a.frame.Local(a.Pose).XYZ()
	to := a.frame.Local(b.Pose).XYZ()
	d := distance{Origins: geom.Round(from.Distance(to)), DX: geom.Round(to[0] - from[0]), DY: geom.Round(to[1] - from[1]), DZ: geom.Round(to[2] - from[2])}

	var clearance ps.Clearance
	var surfaces *msg.Message
	err = a.view.Study.Ask(ctx, ps.OpDistance, ps.Objects{IDs: []string{a.Match[0].ID, b.Match[0].ID}}, &clearance)
	switch {
	case ps.TextUnsupported.Is(err):
		surfaces = textSurfacesNotMeasured.With("cause", msg.From(err))
	case err != nil:
		return tool.Output{}, err
	case clearance.Distance == nil:
		surfaces = textSurfacesMissing.With()
	default:
		d.Surfaces = new(geom.Round(*clearance.Distance))
		surfaces = textSurfacesApart.With("distance", *d.Surfaces)
	}
	return tool.Output{
		Summary: textOriginsApart.With(
			"a", lookup.PathOf(a.Match[0]), "b", lookup.PathOf(b.Match[0]), "distance", d.Origins,
			"offset", spell("dx dy dz", &d.DX, &d.DY, &d.DZ), "frame", a.frame.Name,
		),
		Notes: []*msg.Message{surfaces}, Data: d,
	}, nil
}

func spellLocation(at geom.Location) string {
	return spell("x y z rx ry rz", &at.X, &at.Y, &at.Z, &at.RX, &at.RY, &at.RZ)
}

// spell writes those of the labelled values that are given, with their units.
func spell(labels string, values ...*float64) string {
	var parts []string
	for i, label := range strings.Fields(labels) {
		if values[i] == nil {
			continue
		}
		unit := " mm"
		if label[0] == 'r' {
			unit = "°"
		}
		parts = append(parts, label+"="+strconv.FormatFloat(geom.Round(*values[i]), 'f', -1, 64)+unit)
	}
	return strings.Join(parts, ", ")
}
