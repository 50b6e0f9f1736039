package recipes

// builtIn gives the recipes that every user has.
func builtIn() []*entry {
	operation := Parameter{Name: "operation", Description: "an operation, a group of them or a station; default: the selected operations, else the whole study"}
	ofOperation := map[string]any{"operation": "{{operation}}"}
	countWelds := Step{Tool: "count_points", Input: map[string]any{"operation": "{{operation}}", "point_type": "WeldPoint"}}
	return []*entry{
		{title: textTitlePreflightCheck, Recipe: Recipe{
			Name: "preflight_check", Description: "The operations, the number of welds and the working frame.",
			Parameters: []Parameter{operation},
			Steps:      []Step{{Tool: "list_operations"}, countWelds, {Tool: "get_reference_frame"}},
		}},
		{title: textTitleSceneOverview, Recipe: Recipe{
			Name: "scene_overview", Description: "The objects by type, and the open study.",
			Steps: []Step{{Tool: "count_objects"}, {Tool: "query_scene"}},
		}},
		{title: textTitleRobotAudit, Recipe: Recipe{
			Name: "robot_audit", Description: "Every robot's BASE0, and the objects by type.",
			Steps: []Step{{Tool: "check_robot_base"}, {Tool: "count_objects"}},
		}},
		{title: textTitleWeldPreflight, Recipe: Recipe{
			Name: "weld_preflight", Description: "All that is checked before welding: operations, welds and their faults, the working frame, BASE0, reach and collision sets, and what collides now.",
			Parameters: []Parameter{operation},
			Steps: []Step{
				{Tool: "list_operations"}, countWelds, {Tool: "audit_weld_points"}, {Tool: "get_reference_frame"}, {Tool: "check_robot_base"},
				{Tool: "check_reachability", Input: ofOperation}, {Tool: "query_collision_sets"}, {Tool: "check_collisions"},
			},
		}},
	}
}
