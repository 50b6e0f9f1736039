// Package welds has the tools that compare, import, audit and mirror weld points.
package welds

import (
	"txagent/agent/files"
	"txagent/agent/tool"
)

// Tools returns the weld list tools. A comparison's workbook goes to exports.
func Tools(exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "compare_weld_list", Group: tool.Welds, Title: textTitleCompareWeldList,
			Description: "Compares a weld list (any table, layout recognised) with the study's weld points or another list. " +
				"Statuses: same, moved, renamed, stack_changed, only_in_list, only_in_study, ambiguous. " +
				"Lists are in car coordinates, so give the car's frame.",
		}, comparer{exports}.compare),
		tool.Change(tool.Info{
			Name: "import_weld_points", Group: tool.Welds, Title: textTitleImportWeldPoints,
			Description: "Makes the study's welds match a list: creates, moves, renames and assigns parts. " +
				"Leaves ambiguous rows and welds outside root alone. Compare first.",
		}, importWelds),
		tool.Read(tool.Info{
			Name: "audit_weld_points", Group: tool.Welds, Title: textTitleAuditWeldPoints,
			Description: "Lists weld problems: twin (same name), too_close, in_no_path, in_two_paths, off_point, unoriented.",
		}, auditWelds),
		tool.Change(tool.Info{
			Name: "mirror_weld_points", Group: tool.Welds, Title: textTitleMirrorWeldPoints,
			Description: "Creates mirrored copies (Y to -Y in the frame) of welds, or of operations with their vias.",
		}, mirrorWelds),
	}
}
