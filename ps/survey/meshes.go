package survey

import (
	"cmp"
	"context"
	"slices"

	"txagent/ps"
	"txagent/ps/mesh"
	"txagent/store/msg"
)

// MaxTriangles is the most that one survey reads.
const MaxTriangles = mesh.MaxTriangles

var (
	textTooManyTriangles = msg.Define("survey.too_many",
		"With “{name}”, the geometry within reach has more than {triangles} triangles. Ignore the objects that do not matter.",
		"加上“{name}”后，可达范围内的几何体超过 {triangles} 个三角面。请忽略无关的对象。")
	textUnreadable = msg.Define("survey.unreadable", "its mesh cannot be read: {cause}", "无法读取其网格：{cause}")
	textNotFinite  = msg.Define("survey.not_finite", "its mesh has a coordinate that is not finite, or is beyond 1 km", "其网格中有坐标不是有限的数值，或超过 1 km")
)

// reading is the solids of one component, or why they are not all there.
type reading struct {
	solids  []solid
	trouble *msg.Message
}

// readMeshes asks for slice after slice.
func (s *Survey) readMeshes(ctx context.Context, items []*item) (map[*item]*reading, error) {
	const idsInOneJob = 500
	readings := map[*item]*reading{}
	done := 0
	for batch := range slices.Chunk(items, idsInOneJob) {
		var query ps.MeshQuery
		for _, it := range batch {
			query.IDs = append(query.IDs, it.ID)
			readings[it] = new(reading)
		}
		ask := s.askOnce
		if slices.ContainsFunc(batch, func(it *item) bool { return it.Key == "" }) {
			ask = s.ask
		}
		for next := new(ps.MeshCursor); next != nil; {
			query.From = *next
			s.report(done+next.Component, len(items))
			var answer ps.Meshes
			if err := ask(ctx, ps.OpMeshes, query, &answer); err != nil {
				return nil, err
			}
			if err := s.takePieces(answer.Pieces, batch, readings); err != nil {
				return nil, err
			}
			next = answer.Next
			if next != nil && !after(*next, query.From) {
				return nil, badAnswer(ps.OpMeshes)
			}
		}
		done += len(batch)
		s.report(done, len(items))
	}
	return readings, nil
}

func after(a, b ps.MeshCursor) bool {
	return cmp.Or(a.Component-b.Component, a.Solid-b.Solid, a.Offset-b.Offset) > 0
}

func (s *Survey) report(done, total int) {
	if s.options.Progress != nil {
		s.options.Progress(done, total)
	}
}

func (s *Survey) takePieces(pieces []ps.Piece, batch []*item, readings map[*item]*reading) error {
	for _, piece := range pieces {
		if piece.Component < 0 || piece.Component >= len(batch) {
			return badAnswer(ps.OpMeshes)
		}
		it := batch[piece.Component]
		r := readings[it]
		if piece.Solid == len(r.solids) {
			r.solids = append(r.solids, solid{pose: piece.Pose, box: piece.Box})
		}
		if piece.Solid < 0 || piece.Solid != len(r.solids)-1 {
			return badAnswer(ps.OpMeshes)
		}
		s.read += len(piece.Triangles)
		if s.read > MaxTriangles {
			return textTooManyTriangles.With("name", it.name(), "triangles", MaxTriangles)
		}
		switch {
		case piece.Unreadable != "":
			r.trouble = textUnreadable.With("cause", piece.Unreadable)
		case !inRange(&piece):
			r.trouble = textNotFinite.With()
		case r.solids[piece.Solid].triangles == nil:
			r.solids[piece.Solid].triangles = piece.Triangles
		default:
			r.solids[piece.Solid].triangles = append(r.solids[piece.Solid].triangles, piece.Triangles...)
		}
	}
	return nil
}

func inRange(piece *ps.Piece) bool {
	for i := range piece.Triangles {
		for corner := range 3 {
			if !piece.Pose.Apply(piece.Triangles[i].Corner(corner)).InRange() {
				return false
			}
		}
	}
	return true
}
