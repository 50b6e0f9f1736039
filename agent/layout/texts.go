package layout

import "txagent/store/msg"

// The plan view.
var (
	textLayoutNoBoxes = msg.Define("layout_no_boxes",
		"Objects whose size could not be read are drawn as dots. {cause}",
		"无法读取尺寸的对象以圆点表示。{cause}")
	textLayoutNoReach = msg.Define("layout_no_reach",
		"No reach is drawn for {robots}: it takes a six-axis arm with readable axes and no rail.",
		"未绘制 {robots} 的工作范围：仅支持轴线可读、不带导轨的六轴机器人。")
)
