package fake

import (
	"cmp"
	"slices"
	"strings"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// Speeds, in mm or degrees a second, of joints for which a cell file gives none.
const (
	railSpeed      = 1500
	turntableSpeed = 60
	jawSpeed       = 300 // at the tip
)

// railSuffix makes a robot's id that of its rail, which PS would have as a device of its own.
const railSuffix = "/rail"

// device is what has joints: an object, or a robot's rail.
type device struct {
	*node
	rail bool
}

func (s *study) findDevice(id string) (device, *ps.Fault) {
	if n := s.find(id); n != nil && n.placed() {
		return device{node: n}, nil
	}
	if at := strings.LastIndex(id, railSuffix); at >= 0 {
		if n := s.find(id[:at] + id[at+len(railSuffix):]); n != nil && n.Type == ps.Robot && n.Rail != nil {
			return device{n, true}, nil
		}
	}
	return device{}, &ps.Fault{Code: ps.FaultMissing, Detail: id}
}

func (d device) id() string {
	if d.rail {
		return d.ID + railSuffix + d.tagged[len(d.ID):]
	}
	return d.tagged
}

// arm is nil for no robot, and for one with neither a model nor a URDF.
func (n *node) arm() *kin.Robot {
	switch {
	case n != nil && n.urdf != nil:
		return n.urdf.Robot.Robot
	case n != nil && n.Model != "":
		return kin.ModelOf(n.Model).Robot()
	default:
		return nil
	}
}

// chain is the device's kinematics in its own frame, or nil.
func (d device) chain() *kin.Chain {
	switch {
	case d.rail:
		return d.driven("Rail", d.Rail.Drive, true, railSpeed)
	case d.Turntable != nil:
		return d.driven("Turn", d.Turntable, false, turntableSpeed)
	case d.Jaw != nil:
		open := d.gap().Open
		joint := kin.Joint{Name: "Jaw", Slides: d.Jaw.Pivot == nil, Max: open, Speed: jawSpeed * open / d.Jaw.Stroke}
		return kin.Single(joint, d.Jaw.Axis, *cmp.Or(d.Jaw.Pivot, new(geom.Vec)))
	case d.arm() != nil:
		return &d.arm().Chain
	default:
		return nil
	}
}

func (n *node) driven(name string, drive *Drive, slides bool, speed float64) *kin.Chain {
	joint := kin.Joint{Name: name, Slides: slides, Min: drive.Range[0], Max: drive.Range[1], Speed: cmp.Or(drive.Speed, speed)}
	return kin.Single(joint, n.Pose().Inverse().Rotate(drive.Axis), geom.Vec{})
}

// turned is a drive as a cell file has it now that the object may have been turned.
func (n *node) turned(drive Drive) *Drive {
	drive.Axis = placeOf(geom.Shift(n.pose.Mul(n.Pose().Inverse()).Rotate(drive.Axis))).XYZ
	return &drive
}

// gap converts between the joint of a jaw and its opening. That is in mm, but in degrees
// for a clamp that swings, which has no tip to measure at.
func (o *Object) gap() kin.Jaw {
	gap := kin.Jaw{Open: 1, Lever: 1}
	if o.Jaw.Pivot != nil && o.Type == ps.Gun {
		gap.Turns = true
		gap.Lever = cmp.Or(o.TCP, new(Place)).XYZ.Minus(*o.Jaw.Pivot).Across(o.Jaw.Axis.Unit()).Length()
	}
	gap.Open = gap.Value(o.Jaw.Stroke)
	return gap
}

// posture is the device's joints as it stands.
func (d device) posture() []float64 {
	switch {
	case d.rail || d.Turntable != nil:
		return []float64{0}
	case d.Jaw != nil:
		return []float64{d.gap().Value(valueOr(d.Opening, 0))}
	case d.Joints != nil || d.arm() == nil:
		return d.Joints
	default:
		return d.arm().Rest()
	}
}

// unit is the radians or mm, in which joints cross to PS, in one of a joint's own units.
func unit(joint kin.Joint) float64 {
	if joint.Slides {
		return 1
	}
	return geom.Degree
}

func toPS(chain *kin.Chain, posture []float64) []float64 {
	values := make([]float64, len(posture))
	for i, value := range posture {
		values[i] = value * unit(chain.Joints[i])
	}
	return values
}

// fromPS fails unless there is a value for each joint.
func fromPS(chain *kin.Chain, values []float64) ([]float64, *ps.Fault) {
	if chain == nil || len(values) != len(chain.Joints) {
		return nil, badArgument("joints")
	}
	posture := make([]float64, len(values))
	for i, value := range values {
		posture[i] = value / unit(chain.Joints[i])
	}
	return posture, nil
}

func (d device) joints() (joints []ps.Joint) {
	chain := d.chain()
	for i, value := range d.posture() {
		j := chain.Joints[i]
		joints = append(joints, ps.Joint{
			Name: j.Name, Slides: j.Slides, Value: value * unit(j),
			Limits: &[2]float64{j.Min * unit(j), j.Max * unit(j)}, Speed: j.Speed * unit(j),
		})
	}
	return joints
}

// external are the devices that a robot drives: its rail, its turntable, and the jaws of
// the guns that it carries or that its paths use.
func (n *node) external() (devices []device) {
	if n.Rail != nil {
		devices = append(devices, device{n, true})
	}
	if n.positioner.exists() {
		devices = append(devices, device{node: n.positioner})
	}
	for _, user := range n.users {
		gun := user.gun
		if user.mounted() {
			gun = user
		}
		if !user.gone && gun.exists() && gun.Jaw != nil && !slices.Contains(devices, device{node: gun}) {
			devices = append(devices, device{node: gun})
		}
	}
	return devices
}
