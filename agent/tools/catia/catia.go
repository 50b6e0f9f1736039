// Package catia has the tools that read from and write to a CATIA V5 that runs beside PS.
package catia

import (
	"txagent/agent/tool"
)

// Tools returns the CATIA tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "catia_read_tree", Group: tool.Catia, Title: textTitleCatiaTree,
			Description: "The tree of CATIA's active product: part number, instance and position.",
		}, readTree),
		tool.Change(tool.Info{
			Name: "catia_export_points", Group: tool.Catia, Title: textTitleCatiaPoints,
			Description: "Writes the points of operations into a new geometrical set of CATIA's active part. Coordinates in frame become the part's own.",
		}, exportPoints),
	}
}
