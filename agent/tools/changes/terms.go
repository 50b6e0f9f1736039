package changes

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
reverted_by|Reverted by|撤回记录`)
