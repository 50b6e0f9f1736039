package recipes

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
built_in|Built in|内置; flagged|Flagged|不可运行`)
