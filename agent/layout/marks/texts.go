package marks

import "txagent/store/msg"

// Scopes and frames.
var (
	TextFrameWorld = msg.Define("frame.world", "the world frame", "世界坐标系")
)
