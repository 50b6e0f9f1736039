package remember

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
passage|Passage|片段; date|Date|日期; match|Match|匹配; updated|Updated|更新时间; worked|Times it worked|成功次数
hits|Times seen|出现次数`)
