package server

import "txagent/store/msg"

// A full disk, a damaged database, backups and restoring.
var (
	textBackupNotFound = msg.Define("no_backup", "There is no backup {name}. List the backups again.", "备份 {name} 不存在，请重新查看备份列表。")
)

// What the tools of memory answer.
var (
	textMemoryAdded  = msg.Define("memory.added", "Added entry {id} to memory.", "已添加记忆条目 {id}。")
	textMemoryEdited = msg.Define("memory.edited", "Edited entry {id} of memory.", "已编辑记忆条目 {id}。")
	textMemoryStruck = msg.Define("memory.struck", "Deleted entry {id} of memory.", "已删除记忆条目 {id}。")
)

// HTTP and the command line.
var (
	textUnauthorized = msg.Define("unauthorized",
		"The token is missing or wrong. Send “Authorization: Bearer TOKEN” with the token in server.json, or run txagent again to open the page.",
		"缺少令牌或令牌错误。请用 server.json 中的令牌发送 “Authorization: Bearer TOKEN”，或再次运行 txagent 打开页面。")
	textForeignHost = msg.Define("forbidden.host",
		"TxAgent answers only on this machine, at {url}, because it can change studies that are confidential. Tunnels, proxies and other host names are refused.",
		"TxAgent 可以修改保密的研究，因此只在本机的 {url} 上提供服务，不接受隧道、代理或其他主机名。")
	textForeignOrigin = msg.Define("forbidden.origin",
		"Requests from other web pages are refused. Use TxAgent's own page at {url}.",
		"不接受来自其他网页的请求。请使用 TxAgent 自己的页面：{url}。")
	textNoRoute = msg.Define("no_route",
		"There is nothing at {path}. /openapi.json lists the routes.",
		"{path} 不存在。可用的路径见 /openapi.json。")
	textBadMethod = msg.Define("bad_method",
		"{path} does not take {method}. /openapi.json lists the routes.",
		"{path} 不支持 {method}。可用的路径见 /openapi.json。")
	textBodyTooLarge = msg.Define("too_large.body",
		"The request is larger than {megabytes} MB. Send less, or pass a table's handle instead of its rows.",
		"请求超过 {megabytes} MB。请减少内容，或传入表格句柄而不是各行数据。")
	textBadBody = msg.Define("bad_request.body",
		"The request's body is not the JSON that this route takes: {cause}",
		"请求体不是此路径所需的 JSON：{cause}")
	textBadParameter = msg.Define("bad_request.parameter",
		"“{name}” must be {expected}.",
		"“{name}”必须是 {expected}。")
	TextNotLoopback = msg.Define("bad_address",
		"TxAgent listens only on this machine, so --addr must be like 127.0.0.1:8765, not “{address}”.",
		"TxAgent 只在本机监听，--addr 必须形如 127.0.0.1:8765，而不是“{address}”。")
	TextCannotListen = msg.Define("cannot_listen",
		"TxAgent cannot listen on {address}: {cause}. Pick another port with --addr, or port 0 for any free one.",
		"TxAgent 无法在 {address} 上监听：{cause}。请用 --addr 另选端口，端口 0 表示任选空闲端口。")
)

// Files that are refused.
var (
	textUploadForm = msg.Define("bad_request.upload",
		"Send one file as multipart/form-data, in a field named “file” with a file name, and “encoding” if wanted.",
		"请以 multipart/form-data 发送一个文件，字段名为“file”并带文件名；需要时可附加“encoding”字段。")
)
