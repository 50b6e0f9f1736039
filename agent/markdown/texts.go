package markdown

import "txagent/store/msg"

// textTooManyAnswers refuses a batch of Markdown.
var (
	textTooManyAnswers = msg.Define("too_large.markdown",
		"At most {limit} answers can be rendered at once. Send them in several requests.",
		"一次最多渲染 {limit} 条回答。请分多次请求。")
)
