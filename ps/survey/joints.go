package survey

import (
	"math"
	"strings"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// unit is the radians or mm, in which joints cross to PS, in a degree or a mm.
func unit(slides bool) float64 {
	if slides {
		return 1
	}
	return geom.Degree
}

// tidy drops the noise of a conversion, so that equal equipment gives equal numbers.
func tidy(x float64) float64 { return math.Round(x*1e9)/1e9 + 0 }

// fromPS converts a value for each of the item's joints.
func (it *item) fromPS(values []float64) []float64 {
	posture := make([]float64, len(values))
	for i, value := range values {
		posture[i] = tidy(value / unit(it.Joints[i].Slides))
	}
	return posture
}

func (it *item) toPS(posture []float64) []float64 {
	values := make([]float64, len(posture))
	for i, value := range posture {
		values[i] = value * unit(it.Joints[i].Slides)
	}
	return values
}

// standing is the item's joints as they are.
func (it *item) standing() []float64 {
	values := make([]float64, len(it.Joints))
	for i, joint := range it.Joints {
		values[i] = joint.Value
	}
	return it.fromPS(values)
}

// pose is the first stored pose with one of these names, in any letter case, or nil.
func (it *item) pose(names ...string) []float64 {
	for _, name := range names {
		for _, pose := range it.Poses {
			if strings.EqualFold(strings.TrimSpace(pose.Name), name) && len(pose.Joints) == len(it.Joints) {
				return it.fromPS(pose.Joints)
			}
		}
	}
	return nil
}

func (it *item) closed() []float64 { return it.pose("CLOSE", "CLOSED") }

// joints gives a joint whose limits cannot be read the range that the device is known to
// take: from where it stands to each of its stored poses.
func (it *item) joints() []kin.Joint {
	joints := make([]kin.Joint, len(it.Joints))
	for i, j := range it.Joints {
		low, high := j.Value, j.Value
		for _, pose := range it.Poses {
			if len(pose.Joints) == len(joints) {
				low, high = min(low, pose.Joints[i]), max(high, pose.Joints[i])
			}
		}
		if limited(j) {
			low, high = j.Limits[0], j.Limits[1]
		}
		u := unit(j.Slides)
		joints[i] = kin.Joint{Name: j.Name, Slides: j.Slides, Min: tidy(low / u), Max: tidy(high / u), Speed: tidy(j.Speed / u)}
	}
	return joints
}

func limited(j ps.Joint) bool { return j.Limits != nil && j.Limits[0] < j.Limits[1] }

// chain is the item's kinematics in its own frame.
func (it *item) chain() *kin.Chain {
	if it.model == nil {
		return &kin.Chain{Joints: it.joints()}
	}
	return &kin.Chain{Joints: it.joints(), Links: it.model.Links}
}

// tried is the range in which a joint is moved to measure it. It keeps an endless one near
// where it stands.
func tried(j kin.Joint, standing float64) (low, high float64) {
	farthest := 400.0
	if j.Slides {
		farthest = 20_000
	}
	return max(j.Min, standing-farthest), min(j.Max, standing+farthest)
}
