package ps

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"

	"txagent/ps/geom"
)

// The operations on robots. None of them sets a TCP or leaves a robot moved.
const (
	OpRobots        Op = "robots"         // Objects → Robots
	OpToolFrames    Op = "tool_frames"    // Objects, path points → ToolFrames
	OpSolve         Op = "solve"          // Targets → Solutions
	OpCollisionSets Op = "collision_sets" // nothing → CollisionSets
	OpCollide       Op = "collide"        // Postures → Collisions
	OpPlayer        Op = "player"         // PlayerCommand → nothing, or Measured. Passes other jobs
	OpCapture       Op = "capture"        // Objects → Picture
)

// Robots describes robots, in the order asked.
type Robots struct {
	Robots []RobotState `json:"robots"`
}

// RobotState is a robot at one instant. Its poses are in the world.
type RobotState struct {
	ID         string    `json:"id"`
	Controller string    `json:"controller"`      // such as "Kuka-Krc", or "default"
	Model      string    `json:"model,omitempty"` // where known
	Pose       geom.Pose `json:"pose"`            // of its mounting face
	Flange     geom.Pose `json:"flange"`
	TCP        geom.Pose `json:"tcp"`
	Joints     []Joint   `json:"joints"`
	// SystemFrames are the controller's tools and bases, in no known order.
	SystemFrames []NamedPose   `json:"system_frames,omitempty"`
	Tools        []MountedTool `json:"tools,omitempty"`
	// External is true if it rides on a device with joints, or is known to have external axes.
	External bool `json:"external,omitzero"`
}

// Joint is a driving joint, in radians or, if it slides, mm.
type Joint struct {
	Name   string       `json:"name"`
	Slides bool         `json:"slides,omitzero"`
	Value  float64      `json:"value"`
	Limits *[2]float64  `json:"limits,omitzero"` // low and high; nil if they cannot be read
	Speed  float64      `json:"speed,omitzero"`  // its highest, a second; 0 if it cannot be read
	Axis   *[2]geom.Vec `json:"axis,omitzero"`   // two points on it; nil if they cannot be read
}

// NamedPose is a frame. Its pose is nil if it cannot be read.
type NamedPose struct {
	Name string     `json:"name"`
	Pose *geom.Pose `json:"pose,omitzero"`
	// OnFlange is true for a system frame that the flange carries.
	OnFlange bool `json:"on_flange,omitzero"`
}

// MountedTool is a gun or gripper on a robot, with the frames inside it.
type MountedTool struct {
	ID     string      `json:"id"`
	Name   string      `json:"name"`
	TCP    *geom.Pose  `json:"tcp,omitzero"`
	Frames []NamedPose `json:"frames,omitempty"`
}

// ToolFrames has an entry for each path point asked for that names a tool frame of its
// own, has values for external axes, or is on a part that the robot carries. The tool of a
// path that has no gun counts as the frame of its points.
type ToolFrames struct {
	Points []ToolFrame `json:"points"`
}

// ToolFrame is what a path point says about how it is to be reached.
type ToolFrame struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"` // of the tool frame, if it has one
	// OnFlange is that frame relative to the flange of the path's robot. It is nil if the
	// robot does not carry the frame, as with a fixed gun.
	OnFlange *geom.Pose `json:"on_flange,omitzero"`
	Pose     *geom.Pose `json:"pose,omitzero"` // of a frame that it does not carry, in the world
	External bool       `json:"external,omitzero"`
	// MountedWorkpiece says that the robot carries the point, with its part, to a fixed tool.
	MountedWorkpiece bool `json:"mounted_workpiece,omitzero"`
}

// Targets asks for the joints that put a robot's flange at each of some world poses. The
// client converts them for whatever TCP is current.
type Targets struct {
	Robot   string  `json:"robot"`
	Flanges Numbers `json:"flanges"` // for each target, the first 12 numbers of its matrix
}

// Solutions answers Targets. It may or may not hold solutions beyond the joints' limits,
// and further turns of a joint: grading looks at both itself.
type Solutions struct {
	Counts []int   `json:"counts"` // of solutions, for each target
	Joints Numbers `json:"joints"` // for each solution in turn, a value for each driving joint
}

// Numbers cross as base64 of little-endian doubles: a line's reach check has millions.
type Numbers []float64

// MarshalText packs the numbers.
func (n Numbers) MarshalText() ([]byte, error) {
	packed := make([]byte, 0, 8*len(n))
	for _, x := range n {
		packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(x))
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText unpacks the numbers.
func (n *Numbers) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err == nil && len(packed)%8 != 0 {
		err = errors.New("packed numbers take 8 bytes each")
	}
	*n = make(Numbers, len(packed)/8)
	for i := range *n {
		(*n)[i] = math.Float64frombits(binary.LittleEndian.Uint64(packed[8*i:]))
	}
	return err
}

// CollisionSets is what the study checks.
type CollisionSets struct {
	Enabled bool           `json:"enabled"` // the study's switch; OpCollide finds pairs while it is off too
	Sets    []CollisionSet `json:"sets"`
}

// CollisionSet checks each of First, with what is inside it, against each of Second. With
// no Second, First is checked against itself.
type CollisionSet struct {
	Name   string   `json:"name"`
	Active bool     `json:"active"`
	First  []string `json:"first"`
	Second []string `json:"second"`
}

// Postures asks what collides with a robot at each of some joint values. The robot is put
// back before PS has its UI thread again. With no robot it asks once, about the study as it is.
type Postures struct {
	Robot  string      `json:"robot,omitempty"`
	Joints [][]float64 `json:"joints,omitempty"`
	// Axes, if given, has for each of Joints the other devices to move and put back too.
	Axes [][]AxisValue `json:"axes,omitempty"`
	// With First, it is checked against Second in place of the study's sets.
	First  []string `json:"first,omitempty"`
	Second []string `json:"second,omitempty"`
}

// Collisions answers Postures, with the sets as they were then.
type Collisions struct {
	CollisionSets
	// Found has, for each posture, the ids of the pairs that collide. A link or a solid is
	// given as the object that it belongs to.
	Found [][][2]string `json:"found"`
}

// PlayerCommand drives the simulation. Play is answered once it has begun; until it ends,
// is paused or is stopped, Status.Playing is set and other jobs wait.
type PlayerCommand struct {
	// Action is "play", which goes on after a pause of the same operation; "pause"; "stop";
	// or "reset", which stops and rewinds. With nothing to act on, the last three do nothing.
	// "measure" plays from the beginning, as fast as it can, and then resets by itself.
	// "measured" asks what came of that.
	Action    string `json:"action"`
	Operation string `json:"operation,omitempty"` // for play, measure and measured
}

// Measured is what came of the latest "measure", if that was of the operation asked about.
type Measured struct {
	Playing bool `json:"playing,omitzero"` // it has not ended yet
	// Seconds is the operation's duration. It is nil unless it was played to its end.
	Seconds *float64 `json:"seconds,omitzero"`
	Error   string   `json:"error,omitempty"` // why not, if more is known than that it was cut short
}

// Picture is the viewer, zoomed to the objects if any were given. The camera and the
// selection are left as they were.
type Picture struct {
	PNG []byte `json:"png"`
}
