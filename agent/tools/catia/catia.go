// Package catia has the tools that read from and write to a CATIA V5 that runs beside PS.
package catia

import (
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the CATIA tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "catia_read_tree", Group: tool.Catia,
			Title:       msg.Text{"Read CATIA's tree", "读取 CATIA 结构树"},
			About:       msg.Text{"Reads the tree of CATIA’s active product.", "读取 CATIA 当前产品的结构树。"},
			Description: "The tree of CATIA's active product: part number, instance and position.",
		}, readTree),
		tool.Change(tool.Info{
			Name: "catia_export_points", Group: tool.Catia,
			Title:       msg.Text{"Export points to CATIA", "导出点位到 CATIA"},
			About:       msg.Text{"Writes the points of operations into CATIA’s active part.", "把操作的点位写入 CATIA 当前零件的新几何图形集。"},
			Description: "Writes the points of operations into a new geometrical set of CATIA's active part. Coordinates in frame become the part's own.",
		}, exportPoints),
	}
}
