package tables

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
file_id|File id|文件编号`)
