package survey

import (
	"cmp"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

var (
	textNoArm = msg.Define("survey.no_arm",
		"“{name}” has no joints that move a flange.",
		"“{name}”没有带动法兰的关节。")
	textNoLimits = msg.Define("survey.no_limits",
		"the limits of the joint “{joint}” of “{name}” cannot be read.",
		"无法读取“{name}”的关节“{joint}”的限位。")
	textFlangeDisagrees = msg.Define("survey.flange",
		"the flange of “{name}” does not move as its measured joints would have it.",
		"“{name}”的法兰运动与测得的关节不一致。")
	textUnknownAxes = msg.Define("survey.unknown_axes",
		"“{name}” has external axes that cannot be read.",
		"“{name}”带有无法读取的外部轴。")
	textAbout = msg.Define("survey.about", "“{name}”: {trouble}.", "“{name}”：{trouble}。")
)

// AxisKind is what an external axis moves.
type AxisKind int

// The kinds.
const (
	Positioner AxisKind = iota // the work, or anything else
	Rail                       // the robot
	Jaw                        // a gun
)

// Axis is a joint of a workcell's robot that is not the arm's own.
type Axis struct {
	ps.Axis
	Index int // in a posture
	Kind  AxisKind
	// Declared is true if it is an external axis of the robot in PS, so that a point can hold a value for it.
	Declared bool
}

// machine is a robot with the devices that it drives, as one chain in the world.
type machine struct {
	arm   *item // nil for a gun alone
	robot *kin.Robot
	axes  []Axis
	// firstLink has each device that is part of the chain, with where its links begin.
	firstLink map[*item]int
	// frames has the origin of each item that is put somewhere else than it is.
	frames map[*item]kin.Frame
	stance map[*item][]float64 // of devices that are taken at other joints than they stand at
}

func newMachine(arm *item) *machine {
	return &machine{arm: arm, firstLink: map[*item]int{}, frames: map[*item]kin.Frame{}, stance: map[*item][]float64{}}
}

// frameOf is an item's origin in the chain.
func (m *machine) frameOf(it *item) kin.Frame {
	if frame, elsewhere := m.frames[it]; elsewhere {
		return frame
	}
	if it.host != nil {
		return m.carriedBy(it.host, it.link, it.Pose)
	}
	return kin.Frame{Link: kin.Ground, Pose: it.Pose}
}

// carriedBy is the frame that is now at a world pose, and that a device's link carries.
func (m *machine) carriedBy(device *item, link int, pose geom.Pose) kin.Frame {
	return m.onLink(device, device.chain().FrameAt(link, device.Pose.Inverse().Mul(pose), device.standing()))
}

// onLink turns a frame of a device's own chain into one of the machine's.
func (m *machine) onLink(device *item, own kin.Frame) kin.Frame {
	origin := m.frameOf(device)
	first, driven := m.firstLink[device]
	switch {
	case own.Link == kin.Ground:
		return kin.Frame{Link: origin.Link, Pose: origin.Pose.Mul(own.Pose)}
	case driven:
		return kin.Frame{Link: first + own.Link, Pose: origin.Pose.Mul(own.Pose)}
	}
	posture := m.stance[device]
	if posture == nil {
		posture = device.standing()
	}
	return kin.Frame{Link: origin.Link, Pose: origin.Pose.Mul(device.chain().Pose(own, posture))}
}

// mountArm makes the robot of the arm and of the devices that carry it.
func (m *machine) mountArm() error {
	arm := m.arm
	if err := arm.unfitAsArm(); err != nil {
		return unavailable(err)
	}
	var carriers []*item
	for rider := arm; rider.host != nil; rider = rider.host {
		if rider.adrift {
			return unavailable(textAbout.With("name", rider.name(), "trouble", textAdrift.With("host", rider.host.name())))
		}
		if rider.link != kin.Ground {
			carriers = append(carriers, rider.host)
		}
	}
	carriage := new(kin.Chain)
	for _, carrier := range slices.Backward(carriers) {
		origin := m.frameOf(carrier)
		m.noteAxes(carrier, Rail, len(arm.Joints)+len(carriage.Joints))
		m.firstLink[carrier] = len(carriage.Links)
		carriage = carriage.With(carrier.chain().At(origin.Pose), origin.Link)
	}
	origin := m.frameOf(arm)
	m.firstLink[arm] = len(carriage.Links)
	m.robot = kin.NewRobot(arm.chain(), *arm.flange).At(origin.Pose).On(carriage, origin.Link)
	return nil
}

func (it *item) unfitAsArm() *msg.Message {
	for _, joint := range it.Joints {
		if !limited(joint) {
			return textNoLimits.With("name", it.name(), "joint", joint.Name)
		}
	}
	switch {
	case it.flange != nil:
		return nil
	case cmp.Or(it.immovable, it.trouble) != nil:
		return textAbout.With("name", it.name(), "trouble", cmp.Or(it.immovable, it.trouble))
	default:
		return textFlangeDisagrees.With("name", it.name())
	}
}

// drive adds a device to the chain, after those that carry it.
func (m *machine) drive(device *item) error {
	if _, driven := m.firstLink[device]; driven {
		return nil
	}
	if device.immovable != nil {
		return unavailable(textAbout.With("name", device.name(), "trouble", device.immovable))
	}
	kind := Positioner
	if device.is(ps.Gun) {
		kind = Jaw
	}
	origin := m.frameOf(device)
	m.noteAxes(device, kind, len(m.robot.Joints))
	m.firstLink[device] = len(m.robot.Links)
	m.robot = m.robot.With(device.chain().At(origin.Pose), origin.Link)
	return nil
}

func (m *machine) noteAxes(device *item, kind AxisKind, first int) {
	for joint := range device.Joints {
		axis := ps.Axis{Device: device.ID, Joint: joint}
		m.axes = append(m.axes, Axis{axis, first + joint, kind, m.arm != nil && slices.Contains(m.arm.External, axis)})
	}
}
