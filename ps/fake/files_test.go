package fake

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/mesh"
)

const stick = `<robot name="stick"><link name="base"/><link name="tool0"><collision><geometry><mesh filename="metres.stl"/></geometry></collision></link>
<joint name="turn" type="continuous"><parent link="base"/><child link="tool0"/><axis xyz="0 0 1"/></joint></robot>`

// folderOfFiles has good and bad meshes and URDFs. It gives a way to open a cell among them.
func folderOfFiles(t *testing.T) (folder string, open func(objects string) (*Cell, error)) {
	stl := func(triangles []mesh.Triangle) []byte {
		var file bytes.Buffer
		if err := mesh.WriteSTL(&file, triangles); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	cube := stl(mesh.Box(geom.Box{0, 0, 0, 100, 100, 100}))
	folder = t.TempDir()
	write := func(name string, data []byte) string {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	write("cube.stl", cube)
	write("metres.stl", stl(mesh.Box(geom.Box{0, 0, 0, 1, 0.5, 0.25})))
	write("cut.stl", cube[:200])
	write("empty.stl", nil)
	write("nan.stl", stl([]mesh.Triangle{{{float32(math.NaN())}}}))
	write("huge.stl", binary.LittleEndian.AppendUint32(slices.Clone(cube[:80]), mesh.MaxTriangles+1))
	write("stick.urdf", []byte(stick))
	write("lost.urdf", []byte(strings.Replace(stick, "metres", "lost", 1)))
	write("cut.urdf", []byte(strings.Replace(stick, "metres", "cut", 1)))
	write("loop.urdf", []byte(strings.Replace(stick, `<parent link="base"/>`, `<parent link="tool0"/>`, 1)))
	return folder, func(objects string) (*Cell, error) {
		return Load(write("cell.json", []byte(`{"objects": [`+objects+`]}`)))
	}
}

func TestBadEquipmentNamesItsFileAndCause(t *testing.T) {
	_, open := folderOfFiles(t)
	const arm = `"type": "robot", "model": "KUKA KR 210 R2700-2"`
	for fields, want := range map[string]string{
		`"type": "part", "mesh": {"file": "cut.stl"}`:              "cut.stl” cannot be used: it is cut short",
		`"type": "part", "mesh": {"file": "empty.stl"}`:            "empty.stl” cannot be used: it has no triangles",
		`"type": "part", "mesh": {"file": "nan.stl"}`:              "nan.stl” cannot be used: a coordinate is not a finite",
		`"type": "part", "mesh": {"file": "huge.stl"}`:             "huge.stl” cannot be used: it has more than",
		`"type": "part", "mesh": {"file": "none.stl"}`:             "none.stl” cannot be used: it does not exist",
		`"type": "part", "mesh": {"file": "."}`:                    "it is a folder",
		`"type": "part", "mesh": {"file": "metres.stl"}`:           "seems to be in metres",
		`"type": "part", "mesh": {"file": "cube.stl", "scale":-1}`: "“scale” must be from",
		`"type": "part", "mesh": {"shape": "teapot"}`:              "c_gun",
		`"type": "operation", "mesh": {"file": "cube.stl"}`:        "“mesh”",
		`"type": "robot", "urdf": "lost.urdf"`:                     "lost.urdf” cannot be used: its mesh “lost.stl” is missing",
		`"type": "robot", "urdf": "cut.urdf"`:                      "cut.stl” cannot be used: it is cut short",
		`"type": "robot", "urdf": "loop.urdf"`:                     "form a loop",
		`"type": "robot", "urdf": "stick.urdf", "joints": [0, 0]`:  "for each of its joints",
		arm + `, "urdf": "stick.urdf"`:                             "either “model” or “urdf”",
		arm + `, "rail": 5`:                                        "“rail/axis” needs a direction",
		arm + `, "rail": {"axis": [1,0,0], "range": [5, 9]}`:       "with 0 among them",
		arm + `, "rail": {"axis": [1,0,0], "rnage": [0, 9]}`:       "rnage",
		`"type": "gun", "jaw": {"axis": [0,0,1], "stroke": 9}`:     "either “jaw/mesh” or “jaw/box”",
		`"type": "via", "rail": 5`:                                 "has a “rail”",
		`"type": "via", "opening": 5`:                              "has a “jaw”",
		`"type": "via", "motion": "circular"`:                      "“joint”, “linear”",
		`"type": "via", "speed": 250`:                              "“speed” must be from",
	} {
		if _, err := open(`{"id": "x", "name": "X", ` + fields + `}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %q", fields, err, want)
		}
	}
}

const equipped = `
	{"id": "p", "name": "P", "type": "part", "xyz": [0, 3000, 0], "rpy": [0, 0, 45], "mesh": {"file": "metres.stl", "scale": 1000}},
	{"id": "u", "name": "U", "type": "robot", "xyz": [0, 6000, 0], "urdf": "stick.urdf", "joints": [90]},
	{"id": "t", "name": "T", "type": "device", "xyz": [-3000, 0, 0], "turntable": {"axis": [0, 0, 1], "range": [-90, 90], "speed": 45}},
	{"id": "r", "name": "R", "type": "robot", "model": "KUKA KR 210 R2700-2", "home": [0, -90, 90, 0, 90, 0], "positioner": "t",
		"rail": {"axis": [1, 0, 0], "range": [0, 2000], "speed": 500}},
	{"id": "g", "name": "G", "type": "gun", "robot": "r", "tcp": {"xyz": [0, 0, 400]},
		"jaw": {"mesh": {"file": "cube.stl"}, "axis": [0, 1, 0], "pivot": [0, 0, 100], "stroke": 300}},
	{"id": "o", "name": "O", "type": "operation", "robot": "r"},
	{"id": "a", "name": "A", "type": "via", "parent": "o", "xyz": [1500, 0, 900], "rpy": [180, 0, 180], "rail": 0},
	{"id": "b", "name": "B", "type": "via", "parent": "o", "xyz": [2500, 0, 900], "rpy": [180, 0, 180], "rail": 1000, "turn": 30, "opening": 300,
		"joints": [0, -90, 90, 0, 90, 0], "speed": 50, "blend": 20, "commands": ["WAIT $IN[1]"]},
	{"id": "c", "name": "C", "type": "via", "parent": "o", "xyz": [2500, 100, 900], "rpy": [180, 0, 180], "motion": "linear", "speed": 100}`

func TestACopyKeepsAllEquipmentAndOpensElsewhere(t *testing.T) {
	_, open := folderOfFiles(t)
	f, queue := attached(t, must(open(equipped)))
	f.Move("r", geom.At(geom.Vec{}, geom.Vec{2: 90}))
	path := filepath.Join(t.TempDir(), "copy.json")
	ask[struct{}](t, must(queue.Open("")), ps.OpSaveCopy, ps.Copy{Path: path})
	copied := must(Load(path))
	same(t, New(copied).Snapshot(), f.Snapshot())
	same(t, copied.Objects[3].Rail.Drive, &Drive{geom.Vec{0, 1, 0}, [2]float64{0, 2000}, 500})
	same(t, copied.Objects[7].Move, must(open(equipped)).Objects[7].Move)
}

func TestMeshesHaveBoundsAndDistances(t *testing.T) {
	folder, open := folderOfFiles(t)
	f, queue := attached(t, must(open(equipped)))
	study := must(queue.Open(""))
	same(t, geom.Round(f.Object("p").Bounds[4]), geom.Round(3000+1500/math.Sqrt2))
	same(t, geom.Round(f.Object("u").Bounds[0]), -500)
	gap := ask[ps.Clearance](t, study, ps.OpDistance, ps.Objects{IDs: []string{"p", "u"}}).Distance
	same(t, math.Round(*gap), math.Round(math.Hypot(3000-1500/math.Sqrt2, 500/math.Sqrt2)))

	if err := os.Remove(filepath.Join(folder, "metres.stl")); err != nil {
		t.Fatal(err)
	}
	if err := study.Ask(t.Context(), ps.OpCollide, ps.Postures{First: []string{"p"}, Second: []string{"u"}}, nil); err == nil {
		t.Error("a mesh that has gone counts as free")
	}
}

func TestPointsTellTheirMotionAndAreTimedByIt(t *testing.T) {
	_, open := folderOfFiles(t)
	s := must(newStudy(must(open(equipped))))
	s.reload()
	motion := s.find("b").motion()
	var values []float64
	for _, axis := range motion.Axes {
		values = append(values, geom.Round(axis.Value))
	}
	same(t, values, []float64{1000, geom.Round(30 * geom.Degree), geom.Round(60 * geom.Degree)})
	same(t, []any{motion.Type, *motion.Speed, *motion.Blend, motion.Commands}, []any{ps.JointMove, 50.0, 20.0, []string{"WAIT $IN[1]"}})
	// The rail goes 1 m at half of 500 mm/s, and then the TCP 100 mm at 100 mm/s.
	same(t, geom.Round(must(s.pathTime(s.find("o")))), 4+1+2*rampSeconds)
}

func TestALargeMeshCrossesInSlices(t *testing.T) {
	s := must(newStudy(parsed(`{"id": "p", "name": "P", "type": "part", "box": [0, 0, 0, 1, 1, 1], "mesh": {"shape": "track"}}`)))
	large := &drawing{triangles: make([]mesh.Triangle, 2*ps.SliceTriangles)}
	s.find("p").Mesh = &Mesh{Shape: "track", Scale: 7}
	drawings.Put(s.find("p").Mesh.shape().key, large)
	var sizes []int
	for next := new(ps.MeshCursor); next != nil; {
		answer, _ := s.meshes(ps.MeshQuery{IDs: []string{"p"}, From: *next})
		for _, piece := range answer.Pieces {
			sizes = append(sizes, len(piece.Triangles))
		}
		next = answer.Next
	}
	same(t, sizes, []int{0, ps.SliceTriangles - 12, ps.SliceTriangles, 12})
}
