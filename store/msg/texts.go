package msg

// The few texts that packages share which have no other import in common.
var (
	CallStopped = Define("stopped.call", "The call was stopped before it had an answer.", "调用在得出结果之前已停止。")
	CodeTooLong = Define("too_large.code_too_long",
		"The code is longer than {limit} bytes, so nothing was run. Split it into steps.",
		"代码超过 {limit} 字节，没有执行任何操作。请分步执行。")
	CycleUnreachable = Define("cycle.unreachable", "Its robot does not reach {points}. Try rotate_locations, balance_welds or find_robot_placement.", "机器人无法到达 {points}。请尝试 rotate_locations、balance_welds 或 find_robot_placement。")
	PathHasNoRobot   = Define("bad_arguments.path_no_robot",
		"“{path}” has no robot. Assign one to it in Process Simulate.",
		"“{path}”未分配机器人。请在 Process Simulate 中为其指定机器人。")
	Internal = Define("internal",
		"TxAgent failed: {cause}. Try again; if it repeats, report it with this text.",
		"TxAgent 内部出错：{cause}。请重试；若仍然出现，请附上这段文字反馈。")
	UploadBrokeOff = Define("bad_request.upload_broke_off",
		"The upload broke off before its end, and nothing was kept. Upload the file again.",
		"上传中途断开，未保存任何内容。请重新上传。")
	ReadStruck = DefineCounted("read.struck",
		"1 row is struck out, and has _struck true: row {rows}.",
		"{count} rows are struck out, and have _struck true: rows {rows}.",
		"有 {count} 行带删除线，其 _struck 为 true：第 {rows} 行。")
	ViewIsDrawn = Define("view_captured.fake", "It is a plain drawing of the fake cell.", "这是模拟工位的简图。")
	ViewNotPNG  = Define("ps_failed.picture",
		"Process Simulate gave no usable picture. Make sure that its viewer is open and not minimised, then try again.",
		"Process Simulate 未返回可用的图片。请确认图形查看器已打开且未最小化，然后重试。")
)
