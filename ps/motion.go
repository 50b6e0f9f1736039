package ps

// OpMotions reads how path points are moved to: Objects → Motions.
const OpMotions Op = "motions"

// Motions has an entry for each path point asked for, in order.
type Motions struct {
	Points []Motion `json:"points"`
}

// MotionType is the kind of the move into a point.
type MotionType string

// The kinds. It is empty where it cannot be read.
const (
	JointMove  MotionType = "joint"
	LinearMove MotionType = "linear"
	OtherMove  MotionType = "other" // such as a circular one
)

// Motion is what a path point says about the move into it. What is nil is not stored on
// the point, or cannot be read for its controller.
type Motion struct {
	ID    string     `json:"id"`
	Type  MotionType `json:"type,omitempty"`
	Speed *float64   `json:"speed,omitzero"` // % for a joint move, mm/s for a linear one
	Blend *float64   `json:"blend,omitzero"` // mm; 0 is a stop
	// Joints stands for a stored configuration: the robot's own joints in it, in radians or mm.
	Joints []float64 `json:"joints,omitempty"`
	// Axes has the external axes on arriving, a servo gun's among them. Departure has those
	// that take another value before the robot leaves.
	Axes      []AxisValue `json:"axes,omitempty"`
	Departure []AxisValue `json:"departure,omitempty"`

	Commands []string `json:"commands,omitempty"`
	// CommandsUnknown says that they cannot be listed, so the point may have some.
	CommandsUnknown bool `json:"commands_unknown,omitzero"`
}
