package robots

import (
	"context"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	surveying "txagent/ps/survey"
	"txagent/store/msg"
)

var (
	textPlanLoadGeometry = msg.Define("plan.load_geometry",
		"Load components in detail ({count}), read their meshes, and put each back as it was.",
		"将 {count} 个组件加载为 Detailed，读取其网格，再逐个恢复原状。")
	textLoadTakesTime = msg.Define("plan.load_geometry.time",
		"Process Simulate is busy while it loads each. The meshes are kept until their library files change.",
		"加载期间 Process Simulate 会处于忙碌状态。网格会一直保留，直到其库文件改变。")
	textNothingToLoad = msg.Define("geometry_loaded.none",
		"Nothing needs loading: the mesh of every component here is known, or can be read as it is.",
		"无需加载：此范围内每个组件的网格都已知，或可以直接读取。")
	textGeometryLoaded = msg.Define("geometry_loaded",
		"Components whose meshes were read: {loaded} of {count}. Each is loaded as it was before.",
		"已读取 {count} 个组件中 {loaded} 个的网格。各组件均已恢复原来的加载方式。")
	textGeometryNotLoaded = msg.Define("geometry_loaded.not", "Not read ({count}): {paths}: {reason}.", "以下 {count} 个未能读取：{paths}：{reason}。")
	textNotPutBack        = msg.Define("geometry_loaded.not_back",
		"“{name}” may still be loaded in detail. Set it to United in Process Simulate. {cause}",
		"“{name}”可能仍以 Detailed 方式加载。请在 Process Simulate 中将其改回 United。{cause}")
	_ = msg.DefineTerms(`representation|Loaded as|加载方式`)
)

var geometryTool = tool.Info{
	Name: "load_geometry", Group: tool.Robots,
	Title: msg.Text{"Load geometry", "加载几何体"},
	About: msg.Text{
		"Reads the meshes of components that are loaded as United, so that checks and planners know their shape. Each is put back afterwards.",
		"读取以 United 方式加载的组件的网格，供检查和规划使用。读取后各组件恢复原状。",
	},
	Keywords:    msg.Text{"mesh united detailed representation", "网格 详细 轻量化"},
	Description: "Reads the meshes of United components, when a check says that their shape is not known. Leaves nothing to revert.",
}

func openSurvey(ctx context.Context, call *tool.Call) (*surveying.Survey, error) {
	study, err := call.Study()
	if err != nil {
		return nil, err
	}
	return surveying.Open(ctx, study, surveying.Options{Cache: call.MeshCache()})
}

func loadGeometry(ctx context.Context, call *tool.Call, args lookup.InRoot) (tool.Plan, error) {
	_, scope, err := lookup.ReadRoot(ctx, call, args.Root)
	if err != nil {
		return tool.Plan{}, err
	}
	s, err := openSurvey(ctx, call)
	if err != nil {
		return tool.Plan{}, err
	}
	united := s.United(lookup.IDs(scope.Roots)...)
	if len(united) == 0 {
		return tool.Plan{Summary: textNothingToLoad.With(), Notes: lookup.Notes(scope.Note)}, nil
	}
	command := &tool.Command{Op: ps.OpDetail, Args: ps.Detail{}, Harmless: true}
	command.Repeat = func(ctx context.Context, send tool.Send) (tool.Output, error) {
		return readUnited(ctx, call, united, send)
	}
	for _, o := range united {
		command.Shown = append(command.Shown, tool.Line{ID: o.ID, Path: o.Path(), Field: "representation", Before: "United", After: "Detailed → United"})
	}
	return tool.Plan{Summary: textPlanLoadGeometry.With("count", len(united)), Notes: lookup.Notes(textLoadTakesTime.With(), scope.Note), Command: command}, nil
}

// readUnited takes one component at a time, so that PS never holds more than one in detail.
func readUnited(ctx context.Context, call *tool.Call, united []*ps.Object, send tool.Send) (tool.Output, error) {
	// Things may have been moved while the user was asked.
	s, err := openSurvey(ctx, call)
	if err != nil {
		return tool.Output{}, err
	}
	var unread lookup.Reasons
	loaded := 0
	for i, o := range united {
		call.Progress(i, len(united))
		trouble, err := s.LoadDetail(ctx, o.ID, func(ctx context.Context, _ ps.Op, args any) error {
			err := send(ctx, args)
			if detail, _ := args.(ps.Detail); err != nil && detail.Restore {
				return textNotPutBack.With("name", lookup.PathOf(o), "cause", msg.From(err))
			}
			return err
		})
		switch {
		case ps.TextPSFailed.Is(err):
			unread.Add(msg.From(err), o)
		case err != nil:
			return tool.Output{}, err
		case trouble != nil:
			unread.Add(trouble, o)
		default:
			loaded++
		}
	}
	return tool.Output{
		Summary: textGeometryLoaded.With("loaded", loaded, "count", len(united)),
		Notes:   lookup.FirstOf(unread.Notes(textGeometryNotLoaded)),
		Data:    map[string]int{"total": len(united), "loaded": loaded},
	}, nil
}
