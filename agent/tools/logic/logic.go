// Package logic has the tools for PLC signals and the logic of resources. Direction is
// always the PLC's: an output feeds an entry, and an exit drives an input.
package logic

import (
	"context"

	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the logic tools.
func Tools() []*tool.Tool {
	info := func(name string, title msg.Entry, description string) tool.Info {
		return tool.Info{Name: name, Group: tool.Logic, Title: title, Description: description}
	}
	return []*tool.Tool{
		tool.Read(info("get_resource_logic_status", textTitleLogicStatus,
			"Says whether a resource has a logic block or an SCL container, or can take one."), logicStatus),
		tool.Read(info("list_lb_elements", textTitleListElements,
			"Lists a logic block's entries and exits with their signals, and its actions, parameters and constants."), listElements),
		tool.Read(info("list_cee_modules", textTitleListModules,
			"Lists the modules of the built-in PLC (CEE)."), listModules),
		tool.Read(info("list_cee_signals", textTitleListSignals,
			"Lists PLC signals. One without an address is internal."), listSignals),
		tool.Change(info("create_cee_signal", textTitleCreateSignal,
			"Creates a PLC signal. Refuses a taken name and a taken or overlapping address."), replanned(createSignal)),
		tool.Change(info("add_logic_to_resource", textTitleAddLogic,
			"Gives a resource an empty logic block."), addBlock),
		tool.Change(info("create_scl_container", textTitleCreateSCL,
			"Gives a resource an empty SCL container."), addContainer),
		tool.Change(info("create_cee_module", textTitleCreateModule,
			"Creates an empty module in the built-in PLC (CEE)."), createModule),
		tool.Change(info("create_lb_sensor", textTitleCreateSensor,
			"Creates a light sensor at a resource's origin."), createSensor),
		tool.Change(info("connect_signal_to_lb", textTitleConnectSignal,
			"Connects a signal, or a table of them, to a logic block, and creates a missing pin. "+
				"A PLC output feeds an entry; an exit drives a PLC input. Cannot be reverted."), replanned(connect)),
		tool.Change(info("copy_logic", textTitleCopyLogic,
			"Copies a logic block to a resource that has no logic. Cannot be reverted."), copyLogic),
		tool.Change(info("import_signals", textTitleImportSignals,
			"Creates the signals that a list (TIA Portal, STEP 7, PS) has and the study lacks. Changes no existing signal."), replanned(importSignals)),
		tool.Read(info("audit_signals", textTitleAuditSignals,
			"Finds overlapping addresses, twins, unconnected pins and wrong connections. With a signal list, also every difference from it."), auditSignals),
	}
}

// replanned is for plans that rest on the other signals: an address that is free, or an
// input that no exit drives yet.
func replanned[A any](plan func(context.Context, *tool.Call, A) (tool.Plan, error)) func(context.Context, *tool.Call, A) (tool.Plan, error) {
	return func(ctx context.Context, call *tool.Call, args A) (tool.Plan, error) {
		p, err := plan(ctx, call, args)
		p.Replan = true
		return p, err
	}
}
