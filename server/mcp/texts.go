package mcp

import "txagent/store/msg"

// Calls from outside a conversation, and MCP.
var (
	textWaitsInPage        = msg.Define("waits.page", "Waiting for the user's approval in TxAgent's page: {summary}", "正在等待用户在 TxAgent 页面中批准：{summary}")
	textUploadNeedsContent = msg.Define("bad_arguments.upload",
		"Give the file's name, and its content either as text or as valid base64.",
		"请提供文件名，并以 text 或有效的 base64（二选一）提供内容。")
)
