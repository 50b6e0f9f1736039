package spin

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
margin_before|Margin before|原限位裕量`)
