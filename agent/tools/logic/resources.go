package logic

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// resourceKind is wide on purpose: PS says which of these can take logic.
var resourceKind = lookup.Kind{
	Fits: func(o *ps.Object) bool {
		equipment := []ps.Type{ps.Device, ps.Robot, ps.Gun, ps.Gripper, ps.Tool, ps.Conveyor, ps.Human, ps.Sensor}
		return slices.Contains(equipment, o.Type) || (o.Type == ps.Group || o.Type == ps.Other) && o.Tree == ps.Resources
	},
	Misfit: TextNotALogicResource,
}

// resource is an object with its logic.
type resource struct {
	*ps.Object
	logic ps.ResourceLogic
}

func (r resource) shown() string { return lookup.PathOf(r.Object) }

// readLogic asks for the logic of some resources, or with no ids of all that have any.
func readLogic(ctx context.Context, study *ps.Study, ids []string) ([]ps.ResourceLogic, error) {
	var logics ps.Logics
	err := study.Ask(ctx, ps.OpLogic, ps.Objects{IDs: ids}, &logics)
	return logics.Resources, err
}

// readResources gives a resource for each reference.
func readResources(ctx context.Context, call *tool.Call, refs ...string) ([]resource, error) {
	chosen, err := lookup.Targets{Names: refs}.Resolve(ctx, call, lookup.Want{Kind: resourceKind})
	if err != nil {
		return nil, err
	}
	objects := lookup.Objects(chosen.Matches)
	logics, err := readLogic(ctx, chosen.Study, lookup.IDs(objects))
	if err != nil {
		return nil, err
	}
	resources := make([]resource, len(objects))
	for i, o := range objects {
		at := slices.IndexFunc(logics, func(l ps.ResourceLogic) bool { return l.ID == o.ID })
		if at < 0 {
			return nil, ps.TextObjectGone.With("id", o.ID)
		}
		resources[i] = resource{o, logics[at]}
	}
	return resources, nil
}

// withLogic reads every resource that has logic.
func withLogic(ctx context.Context, study *ps.Study) ([]resource, error) {
	logics, err := readLogic(ctx, study, nil)
	if err != nil || len(logics) == 0 {
		return nil, err
	}
	ids := make([]string, len(logics))
	for i, l := range logics {
		ids[i] = l.ID
	}
	listing, err := study.Read(ctx, ps.Query{IDs: ids})
	if err != nil {
		return nil, err
	}
	resources := make([]resource, len(logics))
	for i, l := range logics {
		if resources[i] = (resource{listing.ByID(l.ID), l}); resources[i].Object == nil {
			return nil, ps.TextObjectGone.With("id", l.ID)
		}
	}
	return resources, nil
}

// pins is empty for a resource without a logic block.
func (r resource) pins() []ps.Pin {
	if r.logic.Block == nil {
		return nil
	}
	return r.logic.Block.Pins
}

// countPins counts the entries and the exits, and as "unconnected" those without a signal.
func (r resource) countPins() map[string]int {
	counts := map[string]int{}
	for _, pin := range r.pins() {
		counts[pin.Kind]++
		if len(pin.Signals) == 0 {
			counts[unconnected]++
		}
	}
	return counts
}

// blockStatus says what a resource's logic block holds, or whether it can have one.
func (r resource) blockStatus() *msg.Message {
	switch counts := r.countPins(); {
	case r.logic.Block != nil:
		return textHasBlock.With("path", r.shown(), "entries", counts[entry], "exits", counts[exit], "unconnected", counts[unconnected])
	case r.logic.CanAddBlock:
		return textCanTakeBlock.With("path", r.shown())
	default:
		return r.refusal(textCannotTakeBlock)
	}
}

var textClosedForModeling = msg.Define("logic_status.closed",
	"{refusal} It is not open for modelling: select it in Process Simulate, choose Modeling > Set Modeling Scope, and try again.",
	"{refusal}它尚未打开建模：请在 Process Simulate 中选中它，点击“建模 > 设置建模范围”，然后重试。")

// refusal says that a resource takes no logic, and what may help.
func (r resource) refusal(text msg.Entry) *msg.Message {
	if r.logic.Closed {
		return textClosedForModeling.With("refusal", text.With("path", r.shown()))
	}
	return text.With("path", r.shown())
}

type resourceArgs struct {
	Name string `json:"name" label:"Name|名称" jsonschema:"the resource" zh:"资源的名称"`
}

func logicStatus(ctx context.Context, call *tool.Call, args resourceArgs) (tool.Output, error) {
	found, err := readResources(ctx, call, args.Name)
	if err != nil {
		return tool.Output{}, err
	}
	r := found[0]
	scl := textCannotTakeSCL
	if r.logic.SCL {
		scl = textHasSCL
	} else if r.logic.CanAddSCL {
		scl = textCanTakeSCL
	}
	counts := r.countPins()
	return tool.Output{
		Summary: r.blockStatus(), Notes: lookup.Notes(scl.With("path", r.shown())),
		Data: map[string]any{
			"id": r.ID, "path": r.Path(), "logic_block": r.logic.Block != nil, "scl_container": r.logic.SCL,
			"can_add_logic_block": r.logic.CanAddBlock, "can_add_scl_container": r.logic.CanAddSCL,
			"entries": counts[entry], "exits": counts[exit], "unconnected": counts[unconnected],
		},
	}, nil
}

type elementsArgs struct {
	ResourceName string `json:"resource_name" label:"Resource name|资源"`
}

func listElements(ctx context.Context, call *tool.Call, args elementsArgs) (tool.Output, error) {
	found, err := readResources(ctx, call, args.ResourceName)
	if err != nil {
		return tool.Output{}, err
	}
	r := found[0]
	block := found[0].logic.Block
	if block == nil {
		return tool.Output{}, TextNoBlock.With("path", r.shown())
	}
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	var ids []string
	for _, pin := range block.Pins {
		ids = append(ids, pin.Signals...)
	}
	connected, err := readSomeSignals(ctx, study, ps.Query{IDs: ids})
	if err != nil {
		return tool.Output{}, err
	}
	rows := table.New("kind", "name", "data_type", "signals")
	var untyped []string
	for _, pin := range block.Pins {
		rows.Add(pin.Kind, pin.Name, orNull(pin.DataType), orNull(strings.Join(connected.namesByID(pin.Signals), ", ")))
		if pin.DataType == "" {
			untyped = append(untyped, lookup.Short(pin.Name))
		}
	}
	add := func(kind string, names []string) {
		for _, name := range names {
			rows.Add(kind, name, nil, nil)
		}
	}
	add("action", block.Actions)
	add("parameter", block.Parameters)
	add("constant", block.Constants)
	out := tool.Output{Summary: r.blockStatus(), Table: rows}
	if untyped != nil {
		out.Notes = lookup.Notes(textPinTypesUnread.With("pins", untyped))
	}
	return out, nil
}
