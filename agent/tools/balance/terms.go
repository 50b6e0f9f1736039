package balance

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
previous_robot|Previous robot|原机器人; shared|Shared|可分配; kept|Kept|保持不变`)
