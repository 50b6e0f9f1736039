package scene

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/store/msg"
)

// skip is why an object is not put at a height, as the table of scan_devices_z says it.
type skip string

const (
	skipKind    skip = "robot_or_tool"
	skipMounted skip = "mounted"
	skipBase    skip = "carries_robot"
	skipStacked skip = "on_device"
	skipEmpty   skip = "no_geometry"
	skipOther   skip = "not_a_device"
)

// device is an object that the Z tools considered. Unless it is skipped, it has bounds.
type device struct {
	*ps.Object
	skip  skip
	named bool // and not only found in a group
}

func (d device) lowest() float64 { return d.Bounds[2] }

// resources narrows a station's name to its group of resources.
var resources = lookup.Kind{Fits: isResource, Misfit: TextNotAResource}

func isResource(o *ps.Object) bool {
	return o.Tree == ps.Resources && (isEquipment(o) || slices.Contains([]ps.Type{ps.Group, ps.Part, ps.Frame, ps.Other}, o.Type))
}

// neverAligned are the types that are mounted, or whose height is not a matter of the floor.
var neverAligned = []ps.Type{ps.Robot, ps.Gun, ps.Gripper, ps.Tool, ps.Human, ps.Conveyor}

// survey is the devices among some objects, a group standing for those in it.
type survey struct {
	assembly *lookup.Assembly
	devices  []device
	bases    map[string]bool // the ids of all that carries a robot
}

// takeSurvey needs a view with bounds. With all, it ignores named.
func takeSurvey(ctx context.Context, view *lookup.View, named []*ps.Object, all bool) (s survey, err error) {
	if all {
		s.assembly, err = lookup.ReadResources(ctx, view.Study)
	} else {
		s.assembly, err = lookup.ReadAssemblyOf(ctx, view.Study, lookup.IDs(named))
	}
	if err != nil {
		return s, err
	}
	s.bases = map[string]bool{}
	for _, robot := range lookup.Robot.Among(s.assembly.Objects) {
		for _, carrier := range s.assembly.Carriers(robot) {
			s.bases[carrier.ID] = true
		}
	}
	isNamed := map[string]bool{}
	for _, o := range named {
		isNamed[o.ID] = true
	}
	inNamedGroup := func(o *ps.Object) bool {
		for above := o.Parent; above != nil; above = above.Parent {
			if above.Type == ps.Group && isNamed[above.ID] {
				return true
			}
		}
		return all
	}
	ids := make([]string, 0, len(s.assembly.Objects))
	s.devices = make([]device, 0, len(s.assembly.Objects))
	for _, o := range s.assembly.Objects {
		if wanted := isNamed[o.ID] || worthListing(o) && inNamedGroup(o); !wanted || o.Type == ps.Group || !isResource(o) {
			continue
		}
		d := device{o, s.judge(o, isNamed[o.ID]), isNamed[o.ID]}
		s.devices = append(s.devices, d)
		if d.skip != skipOther {
			ids = append(ids, o.ID)
		}
	}
	if err = view.Fetch(ctx, ids); err != nil {
		return s, err
	}
	for i, d := range s.devices {
		if d.skip == skipOther {
			continue
		}
		s.devices[i].Object = view.ByID(d.ID)
		if d.skip == "" && s.devices[i].Bounds == nil {
			s.devices[i].skip = skipEmpty
		}
	}
	return s, s.findStacked(ctx)
}

// findStacked skips the devices that stand on another, and so go with it.
func (s survey) findStacked(ctx context.Context) error {
	var free []*ps.Object
	for _, d := range s.devices {
		if (d.skip == "" || d.skip == skipBase) && d.Bounds != nil {
			free = append(free, d.Object)
		}
	}
	supports, err := supportsOf(ctx, free)
	for i, d := range s.devices {
		if d.skip == "" && supports[d.ID] != nil {
			s.devices[i].skip = skipStacked
		}
	}
	return err
}

func (s survey) without(objects []*ps.Object) survey {
	gone := make(map[string]bool, len(objects))
	for _, o := range objects {
		gone[o.ID] = true
	}
	s.devices = slices.DeleteFunc(slices.Clone(s.devices), func(d device) bool { return gone[d.ID] })
	return s
}

func isEquipment(o *ps.Object) bool {
	return o.Type == ps.Device || slices.Contains(neverAligned, o.Type)
}

// worthListing leaves out the frames of a group, and the links and solids of its devices.
func worthListing(o *ps.Object) bool {
	return isEquipment(o) || o.Type != ps.Frame && (o.Parent == nil || o.Parent.Type == ps.Group)
}

// judge lets a part be aligned only if it is named: a station's parts lie in its fixtures.
func (s survey) judge(o *ps.Object, named bool) skip {
	mounts := func(o *ps.Object) bool { return o.Type != ps.Group && o.Type != ps.Frame }
	switch {
	case !named && !isEquipment(o):
		return skipOther
	case slices.Contains(neverAligned, o.Type):
		return skipKind
	case o.Parent != nil && mounts(o.Parent) || slices.ContainsFunc(s.assembly.Carriers(o), mounts):
		return skipMounted
	case s.bases[o.ID]:
		return skipBase
	default:
		return ""
	}
}

func (s survey) having(reason skip) (devices []device) {
	for _, d := range s.devices {
		if d.skip == reason {
			devices = append(devices, d)
		}
	}
	return devices
}

// skipped lists what is skipped, a line for each reason. It leaves out the clamps of a
// group's fixtures, which nobody expects on the floor, unless they were named.
func (s survey) skipped() (notes []*msg.Message) {
	for _, reason := range []struct {
		skip
		words msg.Entry
	}{
		{skipKind, textSkippedKind}, {skipMounted, textSkippedMounted}, {skipBase, textSkippedBase},
		{skipStacked, textSkippedStacked}, {skipEmpty, textSkippedEmpty}, {skipOther, textSkippedOther},
	} {
		var objects []*ps.Object
		for _, d := range s.devices {
			if d.skip == reason.skip && (d.skip != skipMounted || d.named || d.AttachedTo != "" || d.Parent == nil || d.Parent.Type == ps.Group) {
				objects = append(objects, d.Object)
			}
		}
		notes = append(notes, lookup.About(reason.words, objects))
	}
	return lookup.Notes(notes...)
}
