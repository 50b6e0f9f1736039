package reports

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
check|Check|检查项; finding|Finding|内容; gun_or_tool|Gun or tool|焊枪或工具; wrong|Problem|有问题; passed|Passed|通过
partly_checked|Partly checked|部分未检查`)
