package ps

import "txagent/store/msg"

// The connection to Process Simulate.
var (
	textPSDisconnected = msg.Define("ps_disconnected",
		"Process Simulate is not connected, so nothing was run. Start it with the TxAgent plugin, or try the demo with “txagent --demo”.",
		"未连接 Process Simulate，没有执行任何操作。请启动带 TxAgent 插件的 Process Simulate，或用 “txagent --demo” 试用演示工位。")
	textWindowGone = msg.Define("not_found.window",
		"No Process Simulate window {id} is connected. Pick one of: {windows}.",
		"没有已连接的 Process Simulate 窗口 {id}。请从以下窗口中选择：{windows}。")
	textNeverReceived = msg.Define("ps_disconnected.never_received",
		"Process Simulate confirms that the job never reached it, so nothing was changed. Ask again if you still want the change.",
		"Process Simulate 确认从未收到该任务，因此没有做任何更改。如仍需要此更改，请重新发起。")
	textPSSilent = msg.Define("ps_disconnected.silent",
		"Process Simulate did not answer. Check that it is running, then try again.",
		"Process Simulate 没有响应。请确认它仍在运行，然后重试。")
	textPSAmbiguous = msg.Define("ps_ambiguous",
		"Several Process Simulate windows are connected: {windows}. Pick one in the page, or name it with ps=ID.",
		"已连接多个 Process Simulate 窗口：{windows}。请在页面中选择一个，或用 ps=ID 指定。")
	TextPSBusy = msg.Define("ps_busy",
		"Process Simulate is busy, so nothing was run. Close its open dialog or wait for it to finish, then try again.",
		"Process Simulate 正忙，没有执行任何操作。请关闭其中的对话框或等它完成，然后重试。")
	TextSimulationPlaying = msg.Define("ps_busy.playing",
		"Process Simulate is playing “{operation}”, so nothing was run. Wait for it, or pause or stop it with simulate_operation.",
		"Process Simulate 正在播放“{operation}”，没有执行任何操作。请等待播放结束，或用 simulate_operation 暂停或停止。")
	TextNoStudy = msg.Define("no_study",
		"No study is open in Process Simulate. Open one, then try again.",
		"Process Simulate 中没有打开研究。请先打开研究，然后重试。")
	TextStudyReloaded = msg.Define("stale.reloaded",
		"The study was reloaded meanwhile, so nothing was run. Ask again.",
		"研究已被重新加载，没有执行任何操作。请重新发起。")
	_ = msg.Define("stale.premise",
		"Nothing was changed, because the preview was worked out from “{path}”, which has changed since. Ask again for a new preview.",
		"未做任何更改：预览是根据“{path}”计算的，而它之后发生了变化。请重新发起以获得新的预览。")
	_ = msg.Define("stale.working_frame",
		"Nothing was changed, because the working frame has changed since the preview. Ask again for a new preview.",
		"未做任何更改：工作坐标系在预览之后发生了变化。请重新发起以获得新的预览。")
	TextObjectGone = msg.Define("not_found.gone",
		"The object {id} no longer exists, so nothing was run. Look it up again.",
		"对象 {id} 已不存在，没有执行任何操作。请重新查找。")
	TextUnsupported = msg.Define("unsupported",
		"This Process Simulate connection cannot do that: {cause}",
		"当前的 Process Simulate 连接不支持此操作：{cause}")
	TextAnswerTooLarge = msg.Define("answer_too_large",
		"Process Simulate's answer would pass {megabytes} MB. Ask for a part of the study, with root.",
		"Process Simulate 的返回内容将超过 {megabytes} MB。请用 root 缩小范围。")
	TextPSFailed = msg.Define("ps_failed",
		"Process Simulate reported an error: {cause}",
		"Process Simulate 报错：{cause}")
	TextStopped = msg.Define("stopped",
		"Not run: it was stopped first.",
		"未执行：已被停止。")
	TextProtocolMismatch = msg.Define("protocol_mismatch",
		"The plugin speaks protocol {theirs} and this TxAgent speaks {ours}. Install the plugin again with “txagent plugin install”.",
		"插件的协议版本是 {theirs}，而此 TxAgent 是 {ours}。请用 “txagent plugin install” 重新安装插件。")
	TextFakeAndReal = msg.Define("fake_and_real",
		"The demo and a real Process Simulate never share a TxAgent. Restart TxAgent, or start another with its own --data folder.",
		"演示工位和真实的 Process Simulate 不能共用一个 TxAgent。请重启 TxAgent，或用另一个 --data 文件夹再启动一个。")
	textWindowRefused = msg.Define("bad_request.window",
		"A window needs an id of at most {length} characters, and at most {windows} windows can connect.",
		"窗口编号不能为空且最多 {length} 个字符，最多可连接 {windows} 个窗口。")
)

// Why an edit cannot be made.
var (
	textConflictMissing = msg.Define("conflict.missing", "“{path}” is gone", "“{path}”已不存在")
	textConflictChanged = msg.Define("conflict.changed",
		"“{path}” is now {found}, not {expected}",
		"“{path}”现在是 {found}，而不是 {expected}")
	textConflictTaken  = msg.Define("conflict.taken", "the name “{path}” is taken", "名称“{path}”已被占用")
	textConflictLocked = msg.Define("conflict.locked",
		"Process Simulate does not let “{path}” be changed",
		"Process Simulate 不允许更改“{path}”")
	textConflictInUse = msg.Define("conflict.in_use",
		"other objects are inside “{path}”, or attached or connected to it",
		"有其他对象位于“{path}”之内，或与它附着、连接")
	TextPoseOutOfRange = msg.Define("bad_arguments.pose",
		"“{path}” would end up more than 1 km from the origin, so nothing was changed. Lengths are in mm.",
		"“{path}”将位于距原点 1 公里以外，因此未做任何更改。长度单位是毫米。")
)
