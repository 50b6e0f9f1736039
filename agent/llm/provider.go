package llm

import (
	"fmt"
	"slices"
	"strings"
)

// Provider is a service or a server program, and the profile of what it expects.
type Provider struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	BaseURL  string   `json:"base_url"`
	Models   []string `json:"models"` // suggestions; the first is the default
	NeedsKey bool     `json:"needs_key"`

	hosts     []string          // the provider's own; a leading dot stands for any name before it
	regions   string            // its addresses, where a key works in only one
	cheap     string            // the model for side jobs on those hosts
	retired   map[string]string // old model names on those hosts, and their successors
	window    int               // in tokens
	larger    generation        // the models with a larger one
	output    int               // the output cap to send; 0 leaves it to the provider
	capField  string            // its name, if not max_tokens
	minuteCap bool              // says insufficient_quota for its limit of tokens a minute
	truncates bool              // may drop part of a long prompt without a word
	dialect   dialect
	thinking  thinkingSwitch
}

// generation is a family's models from one version on, and their window.
type generation struct {
	family       string
	major, minor int
	window       int
}

// Fields whose names differ among servers.
const (
	maxCompletionTokens = "max_completion_tokens"
	reasoningContent    = "reasoning_content"
	reasoningPlain      = "reasoning"
)

// dialect is all that the encoding of messages depends on.
type dialect struct {
	reasoning     bool   // every assistant message carries reasoning_content
	noReasoning   string // what stands for reasoning that is missing
	callReasoning string // else the field in which reasoning goes back with calls, if any
	responses     bool   // the messages are items of the Responses API
	emptyText     bool   // an assistant message may have neither text nor calls
	alternate     bool   // a user message must follow the assistant's
	pictures      bool   // user messages may hold images
	extra         bool   // calls carry their Extra
}

// thinkingSwitch gives the request fields that turn a model's thinking on or off, and
// reports whether it is then known to be off.
type thinkingSwitch func(model string, on bool) (fields string, off bool)

var (
	deepSeek = &Provider{
		ID: "deepseek", Name: "DeepSeek", BaseURL: "https://api.deepseek.com", NeedsKey: true,
		Models: []string{"deepseek-v4-pro", "deepseek-flash"}, cheap: "deepseek-flash",
		hosts: []string{"api.deepseek.com"}, window: 1 << 20, output: 1 << 16,
		retired: map[string]string{
			"deepseek-v4-flash": "deepseek-flash", "deepseek-chat": "deepseek-flash", "deepseek-reasoner": "deepseek-flash",
		},
		dialect: dialect{reasoning: true, emptyText: true}, thinking: thinkingType,
	}
	ollama = &Provider{
		ID: "ollama", Name: "Ollama", BaseURL: "http://127.0.0.1:11434/v1", window: 4096, truncates: true,
		dialect: dialect{alternate: true, callReasoning: reasoningPlain}, thinking: offWith(noEffort),
	}
	llamaCpp = &Provider{
		ID: "llamacpp", Name: "llama.cpp", BaseURL: "http://127.0.0.1:8080/v1", window: 1 << 15,
		dialect: dialect{alternate: true, callReasoning: reasoningContent}, thinking: offWith(templateOff),
	}
	compatible = &Provider{
		ID: "compatible", Name: "OpenAI-compatible", window: 1 << 15, truncates: true,
		dialect: dialect{alternate: true, extra: true, callReasoning: reasoningContent}, thinking: offWith(""),
	}
	openAI = &Provider{
		ID: "openai", Name: "OpenAI", BaseURL: "https://api.openai.com/v1", NeedsKey: true,
		Models: []string{"gpt-5.6", "gpt-6.1-sol", "gpt-6-luna", "gpt-5.4", "gpt-5.4-mini"}, cheap: "gpt-5.4-mini",
		hosts: []string{"api.openai.com"}, window: 272_000, capField: maxCompletionTokens,
		thinking: openAIThinking,
	}
	providers = []*Provider{deepSeek, openAI, azure, {
		ID: "qwen", Name: "Qwen", BaseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1", NeedsKey: true,
		Models: []string{"qwen-plus", "qwen-flash"}, cheap: "qwen-flash",
		hosts:   []string{"dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com", "dashscope-us.aliyuncs.com", ".dashscope.aliyuncs.com", ".maas.aliyuncs.com"},
		regions: "dashscope.aliyuncs.com, dashscope-intl.aliyuncs.com, dashscope-us.aliyuncs.com",
		window:  1 << 17, minuteCap: true,
		dialect: dialect{alternate: true, callReasoning: reasoningContent}, thinking: qwenThinking,
	}, {
		ID: "kimi", Name: "Kimi", BaseURL: "https://api.moonshot.ai/v1", NeedsKey: true,
		Models: []string{"kimi-k3", "kimi-k3.1-pro"},
		hosts:  []string{"api.moonshot.ai", "api.moonshot.cn"}, regions: "api.moonshot.ai, api.moonshot.cn",
		window: 1 << 18, larger: generation{"kimi-k", 3, 0, 1 << 20}, output: 1 << 15,
		dialect: dialect{reasoning: true, noReasoning: " "}, thinking: kimiThinking,
	}, {
		ID: "glm", Name: "GLM", BaseURL: "https://api.z.ai/api/paas/v4", NeedsKey: true,
		Models: []string{"glm-5.3"},
		hosts:  []string{"api.z.ai", "open.bigmodel.cn"}, window: 200_000, larger: generation{"glm-", 5, 3, 1_000_000},
		dialect: dialect{reasoning: true}, thinking: glmThinking,
	}, ollama, {
		ID: "vllm", Name: "vLLM", BaseURL: "http://127.0.0.1:8000/v1", window: 1 << 15,
		dialect: dialect{alternate: true, callReasoning: reasoningPlain}, thinking: offWith(templateOff),
	}, llamaCpp, compatible}
)

func findProvider(match func(*Provider) bool) *Provider {
	if i := slices.IndexFunc(providers, match); i >= 0 {
		return providers[i]
	}
	return nil
}

func providerWithID(id string) *Provider {
	return findProvider(func(p *Provider) bool { return p.ID == id })
}

// owner is the provider whose own host this is, or nil.
func (a address) owner() *Provider {
	host := a.Hostname()
	matches := func(own string) bool { return host == own || own[0] == '.' && strings.HasSuffix(host, own) }
	return findProvider(func(p *Provider) bool { return slices.ContainsFunc(p.hosts, matches) })
}

// profileFor decides how to talk to a model. A provider's own host wins over the
// user's choice, and a DeepSeek model behind a gateway still has DeepSeek's needs.
func profileFor(chosen *Provider, base address, model string) *Provider {
	if owner := base.owner(); owner != nil {
		return owner
	}
	if base.RawQuery != "" { // an api-version
		return azure
	}
	if chosen == compatible && strings.HasPrefix(strings.ToLower(model), "deepseek-") {
		return deepSeek
	}
	return chosen
}

func (p *Provider) defaultModel() string {
	if len(p.Models) == 0 {
		return ""
	}
	return p.Models[0]
}

func (p *Provider) windowOf(model string) int {
	if g := p.larger; g.window > 0 && atLeast(model, g.family, g.major, g.minor) {
		return g.window
	}
	return p.window
}

const (
	lowEffort   = `,"reasoning_effort":"low"`
	noEffort    = `,"reasoning_effort":"none"`
	templateOff = `,"chat_template_kwargs":{"enable_thinking":false}`
)

func thinkingType(_ string, on bool) (string, bool) {
	if on {
		return `,"thinking":{"type":"enabled"}`, false
	}
	return `,"thinking":{"type":"disabled"}`, true
}

// offWith is for servers where the model's template has the last word.
func offWith(fields string) thinkingSwitch {
	return func(_ string, on bool) (string, bool) {
		if on {
			return "", false
		}
		return fields, false
	}
}

// From gpt-5.4 on, this endpoint takes tools only without reasoning.
func openAIThinking(model string, _ bool) (string, bool) {
	if atLeast(model, "gpt-", 5, 4) {
		return noEffort, true
	}
	return "", false
}

func qwenThinking(model string, on bool) (string, bool) {
	if strings.Contains(model, "thinking") {
		return "", false
	}
	return fmt.Sprintf(`,"enable_thinking":%t`, on), !on
}

// Of Kimi's models only K2.5 and K2.6 can stop thinking. From K3 on they can think less.
func kimiThinking(model string, on bool) (string, bool) {
	switch {
	case atLeast(model, "kimi-k", 3, 0) && !on:
		return lowEffort, false
	case atLeast(model, "kimi-k", 2, 5) && !atLeast(model, "kimi-k", 2, 7):
		return thinkingType(model, on)
	}
	return "", false
}

// GLM cannot stop thinking from 5.3 on, but it can think less.
func glmThinking(model string, on bool) (string, bool) {
	if !on && atLeast(model, "glm-", 5, 3) {
		enabled, _ := thinkingType(model, true)
		return enabled + lowEffort, false
	}
	return thinkingType(model, on)
}

// atLeast reports whether a name such as gpt-5.4-mini is of this family and version, or later.
func atLeast(model, family string, major, minor int) bool {
	var version [2]int
	_, _ = fmt.Sscanf(strings.ToLower(model), family+"%d.%d", &version[0], &version[1]) // what is missing stays zero
	return slices.Compare(version[:], []int{major, minor}) >= 0
}
