package client

import "txagent/store/msg"

// Calls from outside a conversation, and MCP.
var (
	TextDaemonLost = msg.Define("daemon_lost",
		"TxAgent ended before it answered. Start it again with “txagent”, and see list_changes before you repeat a change.",
		"TxAgent 在应答之前已退出。请用 “txagent” 重新启动；重做更改之前，请先用 list_changes 确认。")
)
