// Package scene has the tools that find, measure, move and rename the objects of a study.
package scene

import (
	"txagent/agent/files"
	"txagent/agent/tool"
)

// Tools returns the scene tools. Pictures and copies of the study go to exports.
func Tools(exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "query_scene", Group: tool.Core, Title: textTitleQueryScene,
			Description: "The open study: its name, top groups, counts by type, and the selection as a table.",
		}, queryScene),
		tool.Read(tool.Info{
			Name: "count_objects", Group: tool.Core, Title: textTitleCountObjects,
			Description: "Counts objects by type.",
		}, countObjects),
		tool.Read(tool.Info{
			Name: "list_children", Group: tool.Core, Title: textTitleListChildren,
			Description: "Lists what is inside an object or station, in tree order.",
		}, listChildren),
		tool.Read(tool.Info{
			Name: "find_objects", Group: tool.Core, Title: textTitleFindObjects,
			Description: "Finds objects by name and type, as a table of id, name, type, path. A weld is one row.",
		}, findObjects),
		tool.Read(tool.Info{
			Name: "get_object_location", Group: tool.Core, Title: textTitleGetLocation,
			Description: "An object's origin and angles: x, y, z, rx, ry, rz.",
		}, getLocation),
		tool.Change(tool.Info{
			Name: "select_objects", Group: tool.Core, Title: textTitleSelectObjects,
			Description: "Replaces the selection in PS. An empty list clears it.",
		}, selectObjects),
		tool.Read(tool.Info{
			Name: "get_reference_frame", Group: tool.Scene, Title: textTitleGetReferenceFrame,
			Description: "Where the working frame is in the world.",
		}, getReferenceFrame),
		tool.Change(tool.Info{
			Name: "set_object_location", Group: tool.Scene, Title: textTitleSetLocation,
			Description: "Sets an object's origin or angles; omitted values stay. A weld moves with all its locations.",
		}, setLocation),
		tool.Change(tool.Info{
			Name: "move_objects", Group: tool.Scene, Title: textTitleMoveObjects,
			Description: "Turns, then shifts, objects along the frame's axes. What is inside or attached follows once; a weld moves with all its locations. For an operation's points, pass the table of list_points.",
		}, moveObjects),
		tool.Read(tool.Info{
			Name: "scan_devices_z", Group: tool.Scene, Title: textTitleScanDevices,
			Description: "Each device's lowest point (not its origin) in world Z, to find what floats or sinks. A group means its devices. With no names and no selection, the whole study.",
		}, scanDevices),
		tool.Change(tool.Info{
			Name: "align_devices_z", Group: tool.Scene, Title: textTitleAlignDevices,
			Description: "Puts each device's lowest point at a world height. A group means its devices. Skips and lists robots, tools, mounted things and what carries a robot.",
		}, alignDevices),
		tool.Change(tool.Info{
			Name: "batch_rename", Group: tool.Scene, Title: textTitleBatchRename,
			Description: "Renames objects, a weld with its locations. prefix_replace, suffix_replace: only at that end; an empty old_str adds. regex_replace: RE2, $1. number: new_str holds {n} or {n:3}, counted in path order. from_table: columns name (or id) and new_name.",
		}, batchRename),
		tool.Read(tool.Info{
			Name: "check_names", Group: tool.Scene, Title: textTitleCheckNames,
			Description: "Lists names that break a rule, and twins (different objects of one name).",
		}, checkNames),
		tool.Change(tool.Info{
			Name: "create_frame", Group: tool.Scene, Title: textTitleCreateFrame,
			Description: "Creates a frame with an unused name.",
		}, createFrame),
		tool.Read(tool.Info{
			Name: "measure_distance", Group: tool.Scene, Title: textTitleMeasureDistance,
			Description: "The distance between two objects' origins, and between their surfaces.",
		}, measureDistance),
		tool.Read(tool.Info{
			Name: "save_study_copy", Group: tool.Scene, Title: textTitleSaveCopy,
			Description: "Saves a copy of the study in the export folder, as a checkpoint.",
		}, copier{exports}.save),
		tool.Read(tool.Info{
			Name: "capture_view", Group: tool.Scene, Title: textTitleCaptureView,
			Description: "Shows the user a picture of the viewer, zoomed to the objects if any, and saves it. You do not see it.",
		}, camera{exports}.capture),
	}
}
