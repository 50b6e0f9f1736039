// Package paths creates weld operations and collision sets, and puts welds into paths.
package paths

import (
	"txagent/agent/tool"
)

// Tools returns the package's tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Change(tool.Info{
			Name: "assign_welds", Group: tool.Welding, Title: textTitleAssignWelds,
			Description: "Moves weld locations into robots' paths, in order. Give a table with name, robot and order, such as that of " +
				"balance_welds; or names and one operation. Vias and other welds stay where they are, and no via is added.",
		}, assignWelds),
		tool.Change(tool.Info{
			Name: "create_weld_operation", Group: tool.Welding, Title: textTitleCreateWeldOperation,
			Description: "Creates an empty weld path for a robot, with its gun.",
		}, createOperation),
		tool.Change(tool.Info{
			Name: "create_collision_set", Group: tool.Welding, Title: textTitleCreateCollisionSet,
			Description: "Creates an active collision set, which checks each of first, with what is inside it, against each of second.",
		}, createSet),
	}
}
