package cycle

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
not_measured|Not measured|未测量; reach_not_checked|Reach not checked|未检查可达性`)
