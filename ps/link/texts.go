package link

import "txagent/store/msg"

// Stopping the daemon.
var (
	textStopFailed = msg.Define("stop.failed",
		"The TxAgent on {folder} has not stopped. Let any change in Process Simulate finish and try again, or end process {pid} in the Task Manager.",
		"{folder} 上的 TxAgent 尚未停止。请等 Process Simulate 中的更改完成后重试，或在任务管理器中结束进程 {pid}。")
)

// The connection to Process Simulate.
var (
	TextNoDaemon = msg.Define("no_daemon",
		"No TxAgent is running on {folder}. Start it with “txagent”.",
		"{folder} 上没有正在运行的 TxAgent。请用 “txagent” 启动。")
	TextStranger = msg.Define("stranger",
		"The program at {url} is not this TxAgent, so it was sent nothing. Start TxAgent on another port with --addr.",
		"{url} 上的程序不是此 TxAgent，未向它发送任何内容。请用 --addr 在其他端口启动 TxAgent。")
)
