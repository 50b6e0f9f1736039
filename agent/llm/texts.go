package llm

import "txagent/store/msg"

// A model on llama.cpp's server.
var (
	textModelTemplateLacksTools = msg.Define("model_refused.template",
		"{model} at {host} cannot be given tools, because its chat template has no place for them. Pick a model that is made for tool calls, or start llama.cpp with --chat-template-file.",
		"{host} 上的 {model} 无法使用工具，因为它的对话模板不支持工具。请改用支持工具调用的模型，或在启动 llama.cpp 时加上 --chat-template-file。")
	textModelReading = msg.Define("model_reading",
		"{host} is still reading the prompt: {done} of {total} tokens. Later steps reuse what it has read.",
		"{host} 正在读取提示词：{done}/{total} 个 token。后续步骤会复用已读取的部分。")
)

// The model settings and keys.
var (
	textModelKeyMissing = msg.Define("no_model.key",
		"There is no API key for {host}. Enter one in the model settings, then try again.",
		"还没有 {host} 的 API 密钥。请在模型设置中填写，然后重试。")
	textModelNameMissing = msg.Define("no_model.name",
		"No model is chosen for {host}. Pick one in the model settings, then try again.",
		"还没有为 {host} 选择模型。请在模型设置中选择，然后重试。")
	textModelKeyUnreadable = msg.Define("no_model.keyring",
		"The key for {host} cannot be read from the system's credential store: {cause}. Unlock the store, or enter the key again in the model settings.",
		"无法从系统凭据库读取 {host} 的密钥：{cause}。请解锁凭据库，或在模型设置中重新填写密钥。")
	textModelKeyStuck = msg.Define("keyring_failed",
		"The key cannot be deleted from the system's credential store: {cause}. Nothing was changed. Unlock the store, then try again.",
		"无法从系统凭据库删除密钥：{cause}。设置未更改。请解锁凭据库后重试。")
	textModelProviderUnknown = msg.Define("bad_request.model_provider",
		"The provider must be one of: {providers}.",
		"服务商必须是以下之一：{providers}。")
	textModelAddressInvalid = msg.Define("bad_request.model_address",
		"The model's address must look like https://example.com/v1, with no user name, password or “#”, and no “?” but for Azure's api-version.",
		"模型地址的格式应为 https://example.com/v1，不能包含用户名、密码或“#”；除 Azure 的 api-version 外也不能带“?”。")
	textModelAddressPlain = msg.Define("bad_request.model_address_plain",
		"Use https:// for {host}. With http:// the key would travel unencrypted.",
		"{host} 必须使用 https://。使用 http:// 会以明文传输密钥。")
	textModelNameInvalid = msg.Define("bad_request.model_name",
		"A model's name is one line of at most {length} characters.",
		"模型名称只能有一行，且最多 {length} 个字符。")
	textModelWindowInvalid = msg.Define("bad_request.model_window",
		"The context window must be from {min} to {max} tokens. Leave it out for the provider's default.",
		"上下文长度必须在 {min} 到 {max} 个 token 之间。留空则使用服务商的默认值。")
	textModelKeyInvalid = msg.Define("bad_request.model_key",
		"An API key has at most {length} Latin letters, digits and signs, and no spaces. Copy it again from the provider.",
		"API 密钥最多 {length} 个字符，只能包含英文字母、数字和半角符号，不能有空格。请从服务商处重新复制。")
	textModelVariableInvalid = msg.Define("bad_request.model_variable",
		"Correct the environment variable {name}. {cause}",
		"请修改环境变量 {name}。{cause}")
)

// What a provider refuses for good.
var (
	textModelKeyWrong = msg.Define("wrong_key",
		"{host} rejected the API key ({cause}). Enter a valid key in the model settings, then try again.",
		"{host} 拒绝了此 API 密钥（{cause}）。请在模型设置中填写有效的密钥，然后重试。")
	textModelKeyRegional = msg.Define("wrong_key.region",
		"{host} rejected the API key ({cause}). A key works only in the region where it was made, so check the key and the address in the model settings. The provider's hosts are: {hosts}.",
		"{host} 拒绝了此 API 密钥（{cause}）。密钥只能在创建它的地域使用，请在模型设置中核对密钥和接口地址。该服务商的主机有：{hosts}。")
	textModelNeedsResponses = msg.Define("model_refused.responses",
		"{model} takes tools only through OpenAI's Responses API, which {host} does not offer ({cause}). Pick another model, or have the gateway pass /responses on.",
		"{model} 只能通过 OpenAI 的 Responses API 调用工具，而 {host} 不提供该接口（{cause}）。请改用其他模型，或让网关转发 /responses。")
	textModelNoCredit = msg.Define("no_credit",
		"The account at {host} has no credit left ({cause}). Top it up or pick another provider, then try again.",
		"{host} 的账户余额不足（{cause}）。请充值或改用其他服务商，然后重试。")
	textModelUnknown = msg.Define("unknown_model",
		"{host} has no model “{model}” ({cause}). Pick another in the model settings.",
		"{host} 没有模型“{model}”（{cause}）。请在模型设置中另选一个。")
	TextModelOverflow = msg.Define("context_overflow",
		"This is too long for {model}, even without the earlier messages ({cause}). Send less at once, or pick a model with a larger context window.",
		"即使去掉较早的消息，内容仍超出 {model} 的上下文长度（{cause}）。请减少一次发送的内容，或改用上下文更长的模型。")
	TextModelModerated = msg.Define("moderation",
		"The content filter of {host} blocked this conversation ({cause}). It may do so for as long as the text is in the history: start a new conversation, or pick another provider.",
		"此对话被 {host} 的内容审核拦截（{cause}）。只要相关文字还在历史记录中，就可能再次被拦截：请新建对话，或改用其他服务商。")
	textModelWithoutTools = msg.Define("model_refused.tools",
		"{model} at {host} cannot call tools ({cause}). Pick a model that can. Start vLLM with --enable-auto-tool-choice and a --tool-call-parser, and llama.cpp with --jinja.",
		"{host} 上的 {model} 不能调用工具（{cause}）。请改用支持工具调用的模型。vLLM 启动时需加 --enable-auto-tool-choice 和 --tool-call-parser，llama.cpp 需加 --jinja。")
	TextModelRefused = msg.Define("model_refused",
		"{host} refused the request ({cause}). Check the model settings, or start a new conversation.",
		"{host} 拒绝了请求（{cause}）。请检查模型设置，或新建对话。")
	textModelAddressWrong = msg.Define("model_address",
		"{url} does not answer like a model's API. Check the address in the model settings, which often ends in /v1, and whether the network wants a login.",
		"{url} 的响应不是模型接口的格式。请检查模型设置中的地址（通常以 /v1 结尾），并确认网络是否需要先登录。")
	textModelRedirects = msg.Define("model_address.redirect",
		"{host} redirects to another address, and TxAgent does not follow with your key and data. Enter the final address in the model settings.",
		"{host} 将请求重定向到其他地址，TxAgent 不会把密钥和数据转发过去。请在模型设置中填写最终地址。")
	textModelReplyTooLong = msg.Define("model_failed.size",
		"The model's reply passed {megabytes} MB or {calls} tool calls, and was dropped. Ask for less at once, or pick another model.",
		"模型的回复超过了 {megabytes} MB 或 {calls} 次工具调用，已被丢弃。请分批提出要求，或改用其他模型。")
)

// Faults that may pass. Each is the cause in ModelRetrying, and in the end in
// ModelGaveUp or ModelUnreachable.
var (
	textModelNoConnection = msg.Define("model_cause.connection",
		"{host} cannot be reached ({cause}).",
		"无法连接 {host}（{cause}）。")
	textModelBusy = msg.Define("model_cause.busy",
		"{host} has too many requests ({cause}).",
		"{host} 请求过多（{cause}）。")
	textModelServerFault = msg.Define("model_cause.server",
		"{host} reported a fault ({cause}).",
		"{host} 服务出错（{cause}）。")
	textModelTimedOut = msg.Define("model_cause.timeout",
		"{host} did not answer in time.",
		"{host} 未在限定时间内响应。")
	textModelStalled = msg.Define("model_cause.stalled",
		"{host} stopped answering.",
		"{host} 长时间没有响应。")
	textModelBrokeOff = msg.Define("model_cause.cut",
		"The reply from {host} broke off or was unreadable.",
		"{host} 的回复中断或无法解析。")
	textModelSaidNothing = msg.Define("model_cause.empty",
		"The model gave no answer.",
		"模型没有给出回答。")
	textModelCallLeaked = msg.Define("model_cause.leak",
		"The model wrote a tool call as text, so it was not run.",
		"模型把工具调用写成了普通文字，因此没有执行。")
	textModelCallNameless = msg.Define("model_cause.nameless",
		"The model made a tool call without a name, so none of that reply's calls was run.",
		"模型的工具调用缺少名称，因此该回复中的调用都没有执行。")
	textModelRetrying = msg.Define("model_retrying",
		"{cause} Asking again ({retry} of {retries}).",
		"{cause}正在重试（第 {retry} 次，最多 {retries} 次）。")
	textModelGaveUp = msg.Define("model_failed",
		"{cause} Try again later, or pick another model.",
		"{cause}请稍后重试，或改用其他模型。")
	textModelUnreachable = msg.Define("model_unreachable",
		"{cause} Check the address in the model settings, the network and the proxy, and that a local server is running. Then try again.",
		"{cause}请检查模型设置中的地址、网络和代理；如果是本地模型，请确认服务已启动。然后重试。")
)

// Notices during a reply.
var (
	textModelQueued = msg.Define("model_queued",
		"Waiting for {host}: the request is in its queue.",
		"正在等待 {host}：请求排队中。")
	textModelTruncates = msg.Define("model_truncates",
		"The server counted {counted} of about {sent} tokens sent, so the model may not have seen its instructions, tools or earlier messages. Do not rely on this answer. Give the server a larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH), and enter that size in the model settings.",
		"已发送约 {sent} 个 token，但服务器只统计到 {counted} 个，模型可能没有看到指令、工具或之前的消息，此回答不可靠。请增大服务器的上下文长度（Ollama 请设置 OLLAMA_CONTEXT_LENGTH），并在模型设置中填写该长度。")
)
