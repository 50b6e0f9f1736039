package catia

import "txagent/store/msg"

// CATIA.
var (
	textCatiaTreeRead = msg.Define("catia_tree",
		"Instances in CATIA's product “{product}”: {count}. Poses are in that product's frame, in mm and degrees.",
		"CATIA 产品“{product}”中共有 {count} 个实例。位姿以该产品的坐标系为参考，单位为 mm 和度。")
	textCatiaTreeCut      = msg.Define("catia_tree.depth", "Levels below {depth} were not read.", "未读取第 {depth} 层以下的内容。")
	textCatiaTreeUnplaced = msg.Define("catia_tree.unplaced",
		"Rows with no pose ({count}): their position, or that of a product above them, cannot be read.",
		"有 {count} 行没有位姿：其自身或上级产品的位置无法读取。")
	textCatiaTreeBroken = msg.Define("ps_failed.catia_tree",
		"CATIA's tree came back incomplete. Make a product its active document, then try again.",
		"CATIA 返回的结构树不完整。请将一个产品设为当前文档，然后重试。")
	textCatiaBadDepth   = msg.Define("bad_arguments.catia_depth", "depth cannot be negative. Leave it out for all levels.", "depth 不能为负数。省略则读取所有层级。")
	textPlanCatiaPoints = msg.DefineCounted("plan.catia_points",
		"Write 1 point into a new geometrical set “{set}” of the CATIA document “{document}”.",
		"Write {count} points into a new geometrical set “{set}” of the CATIA document “{document}”.",
		"将 {count} 个点写入 CATIA 文档“{document}”中新建的几何图形集“{set}”。")
	textCatiaFrame = msg.Define("catia_points.frame",
		"Coordinates in {frame} become the part's own. For a part in car coordinates, frame must be the car's frame.",
		"{frame}下的坐标将直接作为零件坐标。若零件使用车身坐标，frame 必须是车身坐标系。")
	textCatiaFinal    = msg.Define("catia_points.final", "TxAgent cannot revert this. To take it back, delete the set in CATIA.", "TxAgent 无法撤销此操作。如需撤回，请在 CATIA 中删除该几何图形集。")
	textCatiaNoPoints = msg.Define("catia_points.none", "There are no such points here, so nothing was written to CATIA.", "此范围内没有相应的点位，未向 CATIA 写入任何内容。")
	textCatiaWritten  = msg.DefineCounted("catia_points.written",
		"Wrote 1 point into the set “{set}” of “{document}”. The document is not saved.",
		"Wrote {count} points into the set “{set}” of “{document}”. The document is not saved.",
		"已将 {count} 个点写入“{document}”的几何图形集“{set}”。文档尚未保存。")
	textCatiaBrokeOff = msg.Define("catia_failed",
		"The export failed with {written} of {total} points written: {cause}. Delete the set “{set}” from “{document}” if it is there, then try again.",
		"导出失败，{total} 个点中已写入 {written} 个：{cause}。若“{document}”中已有几何图形集“{set}”，请先删除再重试。")
	textCatiaNoCause = msg.Define("catia_failed.no_cause", "CATIA gave no reason", "CATIA 未给出原因")
)
