package urdf

import (
	"math"
	"strconv"
	"strings"

	"txagent/ps/geom"
)

const mmPerMetre = 1000

type document struct {
	Name   string  `xml:"name,attr"`
	Links  []link  `xml:"link"`
	Joints []joint `xml:"joint"`
}

type link struct {
	Name       string      `xml:"name,attr"`
	Collisions []collision `xml:"collision"`
	Visuals    []collision `xml:"visual"`
}

type collision struct {
	Origin origin `xml:"origin"`
	Mesh   *struct {
		File  string `xml:"filename,attr"`
		Scale string `xml:"scale,attr"`
	} `xml:"geometry>mesh"`
	Box *struct {
		Size string `xml:"size,attr"`
	} `xml:"geometry>box"`
	Cylinder *round `xml:"geometry>cylinder"`
	Sphere   *round `xml:"geometry>sphere"`
}

type round struct {
	Radius string `xml:"radius,attr"`
	Length string `xml:"length,attr"`
}

type origin struct {
	XYZ string `xml:"xyz,attr"`
	RPY string `xml:"rpy,attr"`
}

type linkName struct {
	Link string `xml:"link,attr"`
}

type joint struct {
	Name   string   `xml:"name,attr"`
	Type   string   `xml:"type,attr"`
	Parent linkName `xml:"parent"`
	Child  linkName `xml:"child"`
	Origin origin   `xml:"origin"`
	Axis   origin   `xml:"axis"`
	Limit  struct {
		Lower    string `xml:"lower,attr"`
		Upper    string `xml:"upper,attr"`
		Velocity string `xml:"velocity,attr"`
	} `xml:"limit"`
	Mimic *struct {
		Joint      string `xml:"joint,attr"`
		Multiplier string `xml:"multiplier,attr"`
		Offset     string `xml:"offset,attr"`
	} `xml:"mimic"`
}

// unit is the mm or degrees in one of the joint's own units.
func (j *joint) unit() float64 {
	if j.Type == "prismatic" {
		return mmPerMetre
	}
	return 1 / geom.Degree
}

// number reads an attribute, which may be absent.
func (r *reader) number(text string, absent float64) float64 {
	if text == "" {
		return absent
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(x) <= 1e15) {
		r.fail(BadNumber, text)
		return absent
	}
	return x
}

func (r *reader) vec(text string, absent geom.Vec) (v geom.Vec) {
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return absent
	}
	for i, field := range fields[:min(len(fields), len(v))] {
		v[i] = r.number(field, 0)
	}
	if len(fields) != len(v) || !v.InRange() {
		r.fail(BadNumber, text)
	}
	return v
}

func (r *reader) pose(o origin) geom.Pose {
	return geom.At(r.vec(o.XYZ, geom.Vec{}).Times(mmPerMetre), r.vec(o.RPY, geom.Vec{}).Times(1/geom.Degree))
}
