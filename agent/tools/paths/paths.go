// Package paths creates weld operations and collision sets, puts welds into paths, and plans and edits their moves.
package paths

import (
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the package's tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Change(tool.Info{
			Name: "assign_welds", Group: tool.Welding, Common: true,
			Title:    msg.Text{"Put welds into paths", "将焊点编入轨迹"},
			About:    msg.Text{"Puts welds into robots’ paths, in order, and mends the moves around them.", "按顺序把焊点编入机器人的轨迹，并重新规划其前后的运动。"},
			Keywords: msg.Text{"give hand over transfer reassign reorder sequence operation", "分配 转给 交给 移到 加入 顺序 操作"},
			Description: "Moves weld locations into robots' paths, in order. Give a table with name, robot and order, such as that of " +
				"balance_welds; or names and one operation. It plans the moves that this makes new, replacing their plain vias; the rest stays.",
		}, assignWelds),
		tool.Change(tool.Info{
			Name: "create_weld_operation", Group: tool.Welding,
			Title:       msg.Text{"Create a weld operation", "创建焊接操作"},
			About:       msg.Text{"Creates an empty weld path for a robot.", "为机器人创建空的焊接操作。"},
			Keywords:    msg.Text{"new add path program", "新建 添加 轨迹 路径 程序"},
			Description: "Creates an empty weld path for a robot, with its gun.",
		}, createOperation),
		tool.Change(tool.Info{
			Name: "create_collision_set", Group: tool.Welding,
			Title:       msg.Text{"Create a collision set", "创建干涉集"},
			About:       msg.Text{"Creates a collision set that checks two groups of objects against each other.", "创建干涉集，检查两组对象之间的干涉。"},
			Keywords:    msg.Text{"new add interference clash pair", "新建 添加 碰撞集"},
			Description: "Creates an active collision set, which checks each of first, with what is inside it, against each of second.",
		}, createSet),
		planPathTool(), editPathTool(), setMotionTool(), studyGunsTool(),
	}
}
