// Package urdf reads a robot's kinematics and collision geometry from a URDF file.
package urdf

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"txagent/ps/geom"
	"txagent/ps/kin"
)

// Limits of a file, far above those of any arm.
const (
	MaxBytes  = 8 << 20
	MaxLinks  = 1000
	MaxJoints = 12 // that are driven
)

// Robot is what a file describes, in mm and degrees, relative to its root link.
type Robot struct {
	Name   string
	Robot  *kin.Robot // its flange is the link tool0
	Shapes []Shape
}

// Shape is a piece of collision geometry: a mesh, a box, a cylinder or a sphere.
type Shape struct {
	Name  string // of its link in the file
	Frame kin.Frame
	Kind  Kind
	File  string // of a mesh
	// Size is, for a mesh, the mm in one of its units along each axis. For the others it
	// is their extent, about the frame's origin. A cylinder lies along Z.
	Size geom.Vec
}

// Kind is the kind of a Shape.
type Kind int

// The kinds.
const (
	Mesh Kind = iota
	Box
	Cylinder
	Sphere
)

// Cause is what is wrong with a file.
type Cause string

// The causes, with what an Error's Detail then holds.
const (
	NotXML      Cause = "not_xml"      // the parser's words
	TooLarge    Cause = "too_large"    // nothing
	BadNumber   Cause = "bad_number"   // the text
	BadJoint    Cause = "bad_joint"    // a joint of an unknown type, with no axis or no range, or that mimics none
	UnknownLink Cause = "unknown_link" // the link
	Duplicate   Cause = "duplicate"    // the name
	Loop        Cause = "loop"         // a link or a mimic joint in it
	Detached    Cause = "detached"     // a second root
	NoFlange    Cause = "no_flange"    // nothing: no joint moves a link named tool0
	BadShape    Cause = "bad_shape"    // its link
	MissingMesh Cause = "missing_mesh" // the mesh as the file names it
)

// Error is a file that cannot be used.
type Error struct {
	Cause  Cause
	Detail string
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s", e.Cause, e.Detail) }

// Parse reads a file's text. Meshes keep the names that it gives them.
func Parse(text []byte) (*Robot, error) {
	if len(text) > MaxBytes {
		return nil, &Error{Cause: TooLarge}
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// Exporters declare all sorts of encodings for what is ASCII.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var doc document
	if err := decoder.Decode(&doc); err != nil {
		return nil, &Error{NotXML, err.Error()}
	}
	if len(doc.Links) > MaxLinks || len(doc.Joints) > MaxLinks {
		return nil, &Error{Cause: TooLarge}
	}
	return read(&doc)
}

// Load reads a file, and finds each of its meshes.
func Load(path string) (*Robot, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	robot, err := Parse(text)
	if err != nil {
		return nil, err
	}
	for i, shape := range robot.Shapes {
		if shape.Kind != Mesh {
			continue
		}
		robot.Shapes[i].File = findMesh(filepath.Dir(path), shape.File)
		if robot.Shapes[i].File == "" {
			return nil, &Error{MissingMesh, shape.File}
		}
	}
	return robot, nil
}

// findMesh looks for a ROS package in the folder of the file and in those above it.
func findMesh(folder, name string) string {
	var places []string
	if inPackage, found := strings.CutPrefix(name, "package://"); found {
		_, inside, _ := strings.Cut(inPackage, "/")
		for _, up := range []string{".", "..", "../..", "../../.."} {
			places = append(places, filepath.Join(folder, up, inPackage), filepath.Join(folder, up, inside))
		}
	} else if path := strings.TrimPrefix(name, "file://"); filepath.IsAbs(path) {
		places = []string{path}
	} else {
		places = []string{filepath.Join(folder, path)}
	}
	for _, place := range places {
		if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
			return place
		}
	}
	return ""
}
