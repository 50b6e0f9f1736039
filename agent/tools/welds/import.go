package welds

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

type importArgs struct {
	listArgs
	Frame             string `json:"frame" label:"Frame|坐标系" nonempty:"true" jsonschema:"what the list's coordinates are in: world, working, or an object" zh:"清单坐标所在的坐标系：world（世界）、working（工作坐标系）或某个对象"`
	Operation         string `json:"operation,omitzero" label:"Operation|操作" jsonschema:"the path that new welds join" zh:"新焊点加入的轨迹"`
	DeleteMissing     bool   `json:"delete_missing,omitzero" label:"Delete missing|删除清单中没有的焊点" jsonschema:"delete root's welds that the list lacks; cannot be reverted" zh:"删除范围内清单中没有的焊点；无法撤回"`
	BorrowOrientation bool   `json:"borrow_orientation,omitzero" label:"Borrow orientation|借用相邻焊点姿态" jsonschema:"a new or unoriented weld without angles takes its nearest neighbour's; planning needs an orientation" zh:"没有角度的新焊点或无姿态焊点采用最近焊点的姿态；规划需要姿态"`
	AllNew            bool   `json:"all_new,omitzero" label:"All new|全部视为新焊点" jsonschema:"only if the user confirms that welds which repeat a pattern of the study are new" zh:"确认与研究中排布相同的焊点确实是新焊点时才选"`
	FarMoves          bool   `json:"far_moves,omitzero" label:"Far moves|允许大幅移动" jsonschema:"only if the user confirms the frame, the unit and that welds really moved so far" zh:"确认坐标系、单位无误，且焊点确实移动了这么远时才选"`
}

// importer turns a comparison into edits.
type importer struct {
	*comparison
	setting
	maker
	orienter

	moves, assigned int
	farthest        float64
	// These hold names: of parts, and then of welds.
	unknownParts, twinParts   []string
	unassigned, shortOfSheets []string
	unlocated                 []string
}

func importWelds(ctx context.Context, call *tool.Call, args importArgs) (tool.Plan, error) {
	im, home, err := args.prepare(ctx, call)
	if err != nil {
		return tool.Plan{}, err
	}
	im.orienter = newOrienter(im.known, im.frame.Pose, args.BorrowOrientation)
	im.update()
	im.create(home)
	var removal removal
	if args.DeleteMissing {
		if removal, err = im.removal(ctx, call.Table); err != nil {
			return tool.Plan{}, err
		}
	}
	plan := tool.Plan{Edits: append(im.edits, removal.edits...), Summary: textPlanWeldImport.With(
		"list", im.list.Title, "frame", im.frame.Name, "created", len(im.entries[onlyInList]), "moved", im.moves,
		"renamed", len(im.entries[renamed]), "assigned", im.assigned, "deleted", len(removal.deleted),
	)}
	if im.turned > 0 {
		plan.Summary = textPlanWeldImportOrients.With("import", plan.Summary, "count", im.turned)
	}
	if len(plan.Edits) == 0 {
		plan.Summary = textWeldImportNothing.With("list", im.list.Title, "frame", im.frame.Name, "count", len(im.entries[same]))
	}
	if !args.DeleteMissing {
		removal.warnings = lookup.Notes(some(textWeldsMissingStay, im.names(onlyInStudy)))
	}
	plan.Warnings = slices.Concat(im.outliers(), removal.warnings, im.remarks(home), im.warnings(), []*msg.Message{im.scope.Note}, im.list.Notes)
	return plan, nil
}

// prepare compares, and refuses what must not be imported. home is where new locations go.
func (a importArgs) prepare(ctx context.Context, call *tool.Call) (_ *importer, home *ps.Object, err error) {
	if a.DeleteMissing && a.Root == "" {
		return nil, nil, textWeldDeleteNeedsRoot.With()
	}
	im := new(importer)
	if im.setting, err = readSetting(ctx, call, a.Frame, a.Root, a.Operation); err != nil {
		return nil, nil, err
	}
	if home, err = im.home(ctx, a.Operation); err != nil {
		return nil, nil, err
	}
	var m *misfit
	if im.comparison, m, err = a.againstStudy(ctx, call, im.setting, detail{locationPoses: true}); err != nil {
		return nil, nil, err
	}
	switch far, suspect := im.farMoves(); {
	case m != nil && !m.unnamed:
		return nil, nil, textWeldImportRefused.With("misfit", m.words()).Detail("misfit", m)
	case m != nil && !a.AllNew:
		return nil, nil, textWeldImportRefusedPattern.With("misfit", m.words()).Detail("misfit", m)
	case suspect && !a.FarMoves:
		return nil, nil, textWeldImportRefusedFar.With("moves", far, "frame", im.frame.Name)
	}
	return im, home, nil
}

// home is the operation, or else the root's place among the operations, which ties a new
// weld to its station. It is nil for the top of the tree.
func (s setting) home(ctx context.Context, operation string) (*ps.Object, error) {
	if operation == "" {
		for _, root := range s.scope.Roots {
			if root.Type == ps.Operation || root.Type == ps.Group && root.Tree == ps.Operations {
				return root, nil
			}
		}
		return nil, nil
	}
	match, err := s.One(ctx, operation, lookup.Path)
	if err != nil {
		return nil, err
	}
	if path := match[0]; path.Parent != nil && !s.holds(path) {
		return nil, textWeldPathOutsideRoot.With("path", lookup.PathOf(path))
	}
	return match[0], nil
}

// update moves, orients, assigns and renames the welds that the study has.
func (im *importer) update() {
	var renaming []*ps.Object
	names := map[string]string{}
	for _, e := range im.pairs() {
		k := e.known
		if k.outside {
			continue
		}
		if len(k.locations) == 0 {
			im.unlocated = append(im.unlocated, e.listed.Name)
		}
		shift := lookup.Motion{Turn: geom.Identity}
		moved := !pairing.Within(e.distance(), im.tolerance)
		if moved {
			shift.From, shift.To = k.point.Pose.XYZ(), im.frame.Pose.Apply(e.listed.At)
			im.moves, im.farthest = im.moves+1, max(im.farthest, e.distance())
		}
		axes := im.ofKnown(e.listed, k)
		for _, o := range k.members() {
			if to := shift.Of(*o.Pose); o.Unoriented && axes != nil {
				im.edits = append(im.edits, ps.Move(o, axes.WithXYZ(to.XYZ())))
			} else if moved {
				im.edits = append(im.edits, ps.Move(o, to))
			}
		}
		if len(k.Parts) == 0 || differ(e.listed, &k.Weld) {
			im.assign(e.listed, ps.Edit{ID: k.point.ID, Path: k.point.Path(), Before: k.point.Value(ps.EditParts)})
		}
		if e.status == renamed {
			for _, o := range k.members() {
				renaming, names[o.ID] = append(renaming, o), nameAfter(o.Name, k.Name, e.listed.Name)
			}
		}
	}
	im.edits = append(im.edits, ps.Renames(renaming, names)...)
}

// nameAfter gives a weld's member its new name. A location keeps its suffix, as in WP1_2.
func nameAfter(member, old, name string) string {
	if suffix, has := strings.CutPrefix(member, old); has && strings.IndexAny(suffix, "0123456789") != 0 {
		return name + suffix
	}
	return name
}

// assign completes an edit that gives a weld all the parts of its row, or else makes none.
func (im *importer) assign(w *weldlist.Weld, edit ps.Edit) {
	if len(w.Parts) == 0 {
		return
	}
	if w.Partial() {
		im.shortOfSheets = append(im.shortOfSheets, w.Name)
		return
	}
	edit.Type, edit.Field, edit.After.Items = ps.WeldPoint, ps.EditParts, w.Parts
	for _, part := range w.Parts {
		switch found := im.parts[part]; len(found) {
		case 0:
			im.unknownParts = append(im.unknownParts, part)
		case 1:
			edit.After.IDs = append(edit.After.IDs, found[0].ID)
		default:
			im.twinParts = append(im.twinParts, part)
		}
	}
	if len(edit.After.IDs) < len(w.Parts) {
		im.unassigned = append(im.unassigned, w.Name)
		return
	}
	im.edits, im.assigned = append(im.edits, edit), im.assigned+1
}

func (im *importer) create(home *ps.Object) {
	for _, e := range im.entries[onlyInList] {
		w := e.listed
		weld := newWeld{name: w.Name, locationName: w.Name, at: im.frame.Pose.Apply(w.At), location: im.poseOf(w), in: placeIn(home)}
		im.assign(w, ps.Edit{ID: im.weld(weld), Path: w.Name})
	}
}

// remarks say what the import leaves undone, and what it does that the edits do not show.
func (im *importer) remarks(home *ps.Object) []*msg.Message {
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	remarks := lookup.Notes(
		some(textWeldsAmbiguousStay, distinct(im.names(ambiguous))), im.lacking(), some(textWeldsBorrowed, im.borrowed), some(textWeldsOriented, im.fromList),
		some(textWeldsUnassigned, im.unassigned), some(textWeldPartsUnknown, distinct(im.unknownParts)),
		some(textWeldPartsTwins, distinct(im.twinParts)), some(textWeldsShortOfSheets, im.shortOfSheets),
		some(textWeldsUnlocated, im.unlocated),
	)
	if im.moves > 0 {
		remarks = append(remarks, textWeldsMoveAsTheyAre.With("distance", geom.Round(im.farthest)))
	}
	if len(im.entries[onlyInList]) > 0 {
		if remarks = append(remarks, landing(home)); len(im.elsewhere) > 0 {
			remarks = append(remarks, textWeldsMayBelongElsewhere.With())
		}
	}
	return remarks
}
