package changes

import "txagent/store/msg"

// Listing and reverting changes.
var (
	textChangesListed = msg.DefineCounted("changes_listed",
		"1 change in the study “{study}”.",
		"{count} changes in the study “{study}”, newest first.",
		"研究“{study}”中有 {count} 项更改，最新的在前。")
	TextRevertTearsWeld = msg.Define("stale.revert_weld",
		"Nothing was reverted, because it would carry “{path}” away from the rest of its weld. Revert the later changes of that weld first.",
		"未撤回：撤回会带动“{path}”，使它与该焊点的其余部分分离。请先撤回该焊点之后的更改。")
)
