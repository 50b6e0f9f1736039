// Package welds has the tools that compare, import, audit and mirror weld points.
package welds

import (
	"txagent/agent/files"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the weld list tools. A comparison's workbook goes to exports.
func Tools(exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "compare_weld_list", Group: tool.Welds, Exports: true,
			Title:    msg.Text{"Compare a weld list", "比对焊点清单"},
			About:    msg.Text{"Compares a weld list with the study or another list. Lists are in car coordinates, so give the car’s frame.", "比对焊点清单与研究或另一份清单。清单使用车身坐标，请指定车身坐标系。"},
			Keywords: msg.Text{"difference revision changed customer spots deviation", "比较 对比 核对 差异 偏差 改版 客户"},
			Description: "Compares a weld list (any table, layout recognised) with the study's weld points or another list. " +
				"Statuses: same, moved, renamed, stack_changed, turned, attributes_changed (any column of two lists), only_in_list, only_in_study, ambiguous. " +
				"Lists are in car coordinates, so give the car's frame.",
		}, comparer{exports}.compare),
		tool.Change(tool.Info{
			Name: "import_weld_points", Group: tool.Welds,
			Title:    msg.Text{"Import weld points", "导入焊点"},
			About:    msg.Text{"Creates, moves and renames welds to match a list. Compare first.", "按清单新建、移动、重命名焊点并关联零件。请先比对。"},
			Keywords: msg.Text{"update sync apply revision list spots", "更新 同步 清单 改版"},
			Description: "Makes the study's welds match a list: creates, moves, renames and assigns parts. " +
				"Leaves ambiguous rows and welds outside root alone. Compare first.",
		}, importWelds),
		tool.Read(tool.Info{
			Name: "audit_weld_points", Group: tool.Welds, Common: true,
			Title:       msg.Text{"Audit weld points", "检查焊点"},
			About:       msg.Text{"Finds welds that are twins, too close, in no path or in two.", "查找重名、间距过小、未分配或重复分配的焊点。"},
			Keywords:    msg.Text{"check duplicate spacing pitch unassigned spots", "重复 间距 太近 未分配 遗漏"},
			Description: "Lists weld problems: twin (same name), too_close, in_no_path, in_two_paths, off_point, unoriented, off_part, off_normal (not square to the sheet).",
		}, auditWelds),
		tool.Change(tool.Info{
			Name: "mirror_weld_points", Group: tool.Welds,
			Title:       msg.Text{"Mirror weld points", "镜像焊点"},
			About:       msg.Text{"Creates mirrored copies (Y to −Y) of welds or operations.", "按 Y 取反创建焊点或操作的镜像副本。"},
			Keywords:    msg.Text{"symmetric opposite side left right flip", "对称 另一侧 左侧 右侧"},
			Description: "Creates mirrored copies (Y to -Y in the frame) of welds, or of operations with their vias.",
		}, mirrorWelds),
	}
}
