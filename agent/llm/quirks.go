package llm

import (
	"slices"
	"strings"
	"sync/atomic"
)

// quirks are what a server wants beyond its profile. A gateway or a deployment's name hides
// which model answers, so they are learned from its refusals, which cost nothing.
type quirks uint32

const (
	toolsWithoutEffort  quirks = 1 << iota // takes tools only with reasoning_effort none
	responsesOnly                          // takes tools only through the Responses API
	noThinkingSwitch                       // refuses the fields that set its thinking
	otherCapField                          // wants the other name of the output cap
	noStreamOptions                        // refuses stream_options
	noReasoningBack                        // refuses the reasoning of earlier replies
	allReasoningBack                       // wants reasoning with every earlier reply
	otherReasoningField                    // has the other name for reasoning
)

func (q quirks) has(one quirks) bool { return q&one != 0 }

// experience is what requests have shown of a model. It lasts until the settings change.
type experience struct{ quirks atomic.Uint32 }

func (e *experience) learn(q quirks) { e.quirks.Or(uint32(q)) }

// current is the model with the quirks that are known now. One request keeps to one set.
func (m *Model) current() *Model {
	now := *m
	now.quirks = quirks(m.experience.quirks.Load())
	if owner := m.base.owner(); (owner == openAI || owner == azure) && atLeast(m.name, "gpt-", 6, 0) {
		now.quirks |= responsesOnly
	}
	return &now
}

// remedy gives the quirk that a refusal's words, in lower case, point to, or none.
func (m *Model) remedy(words string) quirks {
	says := func(phrases ...string) bool { return mentions(words, phrases) }
	fields, _ := m.thinkingFields(m.thinking)
	triedNoEffort := fields == noEffort && m.profile != ollama
	switch {
	case says("must be passed back", "reasoning_content is missing"):
		return allReasoningBack
	case says(reasoningContent, "encrypted", "of type 'reasoning'", "property 'reasoning'", ".reasoning:", `"reasoning"]`):
		return noReasoningBack
	case says("tools with reasoning_effort") && !triedNoEffort:
		return toolsWithoutEffort
	case says("reasoning_effort") && triedNoEffort, says("/responses", "responses api", "operationnotsupported"):
		return responsesOnly
	case says("reasoning_effort", "reasoning.effort", "'none'", "enable_thinking", "chat_template_kwargs"):
		return noThinkingSwitch
	case says("stream_options"):
		return noStreamOptions
	case says(maxCompletionTokens) && says("unsupported", "unrecognized", "unknown", "not supported", "not permitted"):
		return otherCapField
	}
	return 0
}

func mentions(words string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
}

// thinkingFields is the profile's thinkingSwitch, as the quirks have it.
func (m *Model) thinkingFields(on bool) (fields string, off bool) {
	switch {
	case m.quirks.has(responsesOnly) && (on || m.quirks.has(noThinkingSwitch)):
		return "", false
	case m.quirks.has(responsesOnly): // the models that need this API cannot stop thinking
		return `,"reasoning":{"effort":"low"}`, false
	case m.quirks.has(toolsWithoutEffort):
		return noEffort, true
	case m.quirks.has(noThinkingSwitch):
		return "", false
	}
	return m.profile.thinking(m.name, on)
}

func (m *Model) capField() string {
	switch {
	case m.quirks.has(responsesOnly):
		return "max_output_tokens"
	case (m.profile.capField == maxCompletionTokens) != m.quirks.has(otherCapField):
		return maxCompletionTokens
	}
	return "max_tokens"
}

func (m *Model) dialect() dialect {
	d := m.profile.dialect
	switch {
	case m.quirks.has(responsesOnly):
		d = dialect{responses: true, extra: !m.quirks.has(noReasoningBack)}
	case d.reasoning: // the provider's own rule
	case m.quirks.has(allReasoningBack):
		d.reasoning = true
		d.noReasoning = " "
	case m.quirks.has(noReasoningBack):
		d.callReasoning = ""
	case m.quirks.has(otherReasoningField):
		d.callReasoning = map[string]string{reasoningContent: reasoningPlain, reasoningPlain: reasoningContent}[d.callReasoning]
	}
	d.pictures = m.SeesPictures()
	return d
}

// noteReasoningField makes reasoning go back under the name that it came with. vLLM has
// changed that name, and a compatible server may use either.
func (m *Model) noteReasoningField(d *delta) {
	usual := m.profile.dialect.callReasoning
	if usual == reasoningContent && d.ReasoningContent == "" && d.Reasoning != "" ||
		usual == reasoningPlain && d.Reasoning == "" && d.ReasoningContent != "" {
		m.experience.learn(otherReasoningField)
	}
}
