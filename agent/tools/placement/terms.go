package placement

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
rank|Rank|排名`)
