package fake

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"txagent/ps/geom"
	"txagent/ps/kin/urdf"
	"txagent/ps/mesh"
	"txagent/store/msg"
)

var (
	textCellBadFile = msg.Define("cell_problem.file", "the file “{file}” cannot be used: {cause}", "文件“{file}”无法使用：{cause}")
	textFileMissing = msg.Define("cell_file.missing", "it does not exist", "文件不存在")
	textFileNotFile = msg.Define("cell_file.not_file", "it is a folder or a device", "它是文件夹或设备")

	textMeshEmpty     = msg.Define("cell_file.empty", "it has no triangles", "其中没有三角面")
	textMeshCut       = msg.Define("cell_file.cut", "it is cut short; export or copy it again", "文件不完整，请重新导出或复制")
	textMeshNotFinite = msg.Define("cell_file.not_finite", "a coordinate is not a finite number, or is beyond 1 km", "有坐标不是有限的数值，或超过 1 km")
	textMeshTooMany   = msg.Define("cell_file.too_many", "it has more than {triangles} triangles", "三角面超过 {triangles} 个")
	textMeshNotSTL    = msg.Define("cell_file.not_stl", "it is not an STL file ({detail})", "它不是 STL 文件（{detail}）")
	textMeshInMetres  = msg.Define("cell_file.metres",
		"it is only {length} mm long, so it seems to be in metres. Give the mesh “scale”: 1000, or 1 if it is that small",
		"它只有 {length} mm 长，单位似乎是米。请给该网格加上“scale”: 1000；若确实这么小，则写 1")

	textURDFNotXML      = msg.Define("cell_file.not_xml", "it is not XML ({detail})", "它不是 XML（{detail}）")
	textURDFTooLarge    = msg.Define("cell_file.urdf_large", "it has more than {megabytes} MB, {links} links or {joints} driven joints", "它超过了 {megabytes} MB、{links} 个连杆或 {joints} 个驱动关节")
	textURDFBadNumber   = msg.Define("cell_file.number", "“{detail}” is not the finite numbers that belong there. Expand a xacro file first", "“{detail}”不是该处所需的有限数值。xacro 文件需先展开")
	textURDFBadJoint    = msg.Define("cell_file.joint", "the joint “{detail}” needs an axis, limits or a joint to mimic, and must be revolute, continuous, prismatic or fixed", "关节“{detail}”需要轴线，以及限位或可跟随的关节，且类型必须是 revolute、continuous、prismatic 或 fixed")
	textURDFUnknownLink = msg.Define("cell_file.link", "a joint names the link “{detail}”, which is not there", "有关节引用了不存在的连杆“{detail}”")
	textURDFDuplicate   = msg.Define("cell_file.duplicate", "the name “{detail}” is used twice", "名称“{detail}”重复")
	textURDFLoop        = msg.Define("cell_file.loop", "its joints form a loop at “{detail}”", "关节在“{detail}”处构成闭环")
	textURDFDetached    = msg.Define("cell_file.detached", "no joint joins the link “{detail}” to the rest", "连杆“{detail}”没有通过关节与其余部分相连")
	textURDFNoFlange    = msg.Define("cell_file.flange", "no joint moves a link named “tool0”, which is the flange", "没有关节带动名为“tool0”的连杆（法兰）")
	textURDFBadShape    = msg.Define("cell_file.shape", "the link “{detail}” has geometry of no size, or beyond 1 km", "连杆“{detail}”的几何体没有尺寸，或超过 1 km")
	textURDFMissingMesh = msg.Define("cell_file.missing_mesh", "its mesh “{detail}” is missing", "找不到它引用的网格“{detail}”")
)

var errNotFile = errors.New("not a regular file")

// resolveFiles makes the cell's paths absolute, so that a copy of it opens anywhere.
func (c *Cell) resolveFiles(folder string) {
	resolve := func(path *string) {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(folder, *path)
		}
	}
	for i := range c.Objects {
		resolve(&c.Objects[i].URDF)
		for _, m := range c.Objects[i].meshes() {
			resolve(&m.File)
		}
	}
}

// stamp tells a file from every other, and from itself after a change. It refuses a pipe or
// a device, which could keep a reader waiting for ever.
func stamp(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return path, err
	}
	if !info.Mode().IsRegular() {
		return path, errNotFile
	}
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano()), nil
}

// readSTL scales each axis by itself, as a URDF may.
func readSTL(path string, scale geom.Vec) ([]mesh.Triangle, error) {
	if _, err := stamp(path); err != nil {
		return nil, fileProblem(path, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fileProblem(path, err)
	}
	defer file.Close()
	largest := max(math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2]))
	triangles, err := mesh.ReadSTL(file, largest)
	if err != nil {
		return nil, fileProblem(path, err)
	}
	if scale != (geom.Vec{largest, largest, largest}) {
		triangles = mesh.Placed(triangles, geom.Pose{0: scale[0] / largest, 5: scale[1] / largest, 10: scale[2] / largest, 15: 1})
	}
	return triangles, nil
}

// loadURDF reads each file once, however many robots have it.
func (s *study) loadURDF(n *node) *msg.Message {
	if n.URDF == "" {
		return nil
	}
	if s.urdfs[n.URDF] == nil {
		key, err := stamp(n.URDF)
		var robot *urdf.Robot
		if err == nil {
			robot, err = urdf.Load(n.URDF)
		}
		if err != nil {
			return fileProblem(n.URDF, err)
		}
		s.urdfs[n.URDF] = &urdfFile{robot, key}
	}
	n.urdf = s.urdfs[n.URDF]
	return nil
}

type urdfFile struct {
	*urdf.Robot
	key string
}

// meshProblem reads an object's files, so that a bad one is named when the cell is opened.
func meshProblem(n *node) *msg.Message {
	if n.urdf == nil && n.meshes() == nil {
		return nil
	}
	for _, solid := range n.solids() {
		if solid.file == "" {
			continue
		}
		drawn, err := solid.drawn()
		if problem, failed := errors.AsType[*msg.Message](err); failed {
			return problem
		}
		if solid.unscaled && mesh.InMetres(drawn.triangles) {
			size := drawn.bounds.High().Minus(drawn.bounds.Low())
			return textCellBadFile.With("file", solid.file, "cause", textMeshInMetres.With("length", geom.Round(slices.Max(size[:]))))
		}
	}
	return nil
}

func fileProblem(path string, err error) *msg.Message {
	quoted := strconv.Quote(path)
	return textCellBadFile.With("file", strings.ReplaceAll(quoted[1:len(quoted)-1], `\\`, `\`), "cause", fileCause(err))
}

func fileCause(err error) error {
	if bad, ok := errors.AsType[*urdf.Error](err); ok {
		return urdfCause(bad)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return textFileMissing.With()
	case errors.Is(err, errNotFile):
		return textFileNotFile.With()
	case errors.Is(err, mesh.ErrEmpty):
		return textMeshEmpty.With()
	case errors.Is(err, mesh.ErrCut):
		return textMeshCut.With()
	case errors.Is(err, mesh.ErrNotFinite):
		return textMeshNotFinite.With()
	case errors.Is(err, mesh.ErrTooMany):
		return textMeshTooMany.With("triangles", mesh.MaxTriangles)
	case errors.Is(err, mesh.ErrNotSTL):
		return textMeshNotSTL.With("detail", shown(strings.TrimPrefix(err.Error(), mesh.ErrNotSTL.Error()+": ")))
	default:
		return err
	}
}

func urdfCause(bad *urdf.Error) *msg.Message {
	detail := shown(bad.Detail)
	switch bad.Cause {
	case urdf.NotXML:
		return textURDFNotXML.With("detail", detail)
	case urdf.TooLarge:
		return textURDFTooLarge.With("megabytes", urdf.MaxBytes>>20, "links", urdf.MaxLinks, "joints", urdf.MaxJoints)
	case urdf.BadNumber:
		return textURDFBadNumber.With("detail", detail)
	case urdf.BadJoint:
		return textURDFBadJoint.With("detail", detail)
	case urdf.UnknownLink:
		return textURDFUnknownLink.With("detail", detail)
	case urdf.Duplicate:
		return textURDFDuplicate.With("detail", detail)
	case urdf.Loop:
		return textURDFLoop.With("detail", detail)
	case urdf.Detached:
		return textURDFDetached.With("detail", detail)
	case urdf.NoFlange:
		return textURDFNoFlange.With()
	case urdf.BadShape:
		return textURDFBadShape.With("detail", detail)
	default:
		return textURDFMissingMesh.With("detail", detail)
	}
}
