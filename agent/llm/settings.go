package llm

import (
	"cmp"
	"strings"
	"unicode"
)

const (
	settingName  = "model"
	maxModelName = 200
	minWindow    = 1024
	maxWindow    = 100_000_000
	ollamaPort   = "11434"
)

// Update is the body of PUT /api/model. What is left out takes the provider's default,
// except for the key: nil keeps it, and "" deletes it.
type Update struct {
	Provider      string  `json:"provider"`
	BaseURL       string  `json:"base_url,omitempty"`
	Model         string  `json:"model,omitempty"`
	Thinking      *bool   `json:"thinking,omitzero"`
	ContextWindow int     `json:"context_window,omitzero"`
	Key           *string `json:"key,omitzero"`
}

// settings is what the database holds. It never has a key.
type settings struct {
	Provider string `json:"provider"`
	BaseURL  string `json:"base_url"`
	Model    string `json:"model"`
	Thinking bool   `json:"thinking"`
	Window   int    `json:"window"` // 0 for the provider's default
	// Keys marks the origins with a key in the keyring, so that nothing else waits for it.
	Keys map[string]bool `json:"keys"`
	// Homes gives the origin of a TXAGENT_API_KEY by its fingerprint, so that it does not
	// follow the settings to another host after a restart.
	Homes map[string]string `json:"homes"`
}

// choice is the model in force.
type choice struct {
	provider *Provider // as shown in the settings
	profile  *Provider // as spoken to
	base     address
	name     string
	thinking bool
	window   int
}

// environment is what variables say about the model.
type environment struct {
	base        *address
	model       string
	key         string
	keyHome     string // the one origin that key goes to
	deepSeekKey string
}

func readEnvironment(getenv func(string) string) (environment, error) {
	env := environment{model: strings.TrimSpace(getenv("TXAGENT_MODEL"))}
	if text := getenv("TXAGENT_BASE_URL"); text != "" {
		base, err := parseAddress(text)
		if err != nil {
			return env, textModelVariableInvalid.With("name", "TXAGENT_BASE_URL", "cause", err)
		}
		env.base = &base
	}
	for name, key := range map[string]*string{"TXAGENT_API_KEY": &env.key, "DEEPSEEK_API_KEY": &env.deepSeekKey} {
		var err error
		if *key, err = cleanKey(getenv(name)); err != nil {
			return env, textModelVariableInvalid.With("name", name, "cause", err)
		}
	}
	return env, nil
}

func (e environment) keyFor(origin string) string {
	switch {
	case e.key != "" && origin == e.keyHome:
		return e.key
	case origin == deepSeek.BaseURL:
		return e.deepSeekKey
	}
	return ""
}

// fingerprint tells keys apart, and is too short to confirm a guess at one.
func (e environment) fingerprint() string { return fingerprintOf(e.key) }

// choose lays the environment over the saved settings.
func (e environment) choose(s settings) (choice, error) {
	base, err := parseAddress(s.BaseURL)
	if err != nil {
		return choice{}, err
	}
	c := choice{provider: cmp.Or(providerWithID(s.Provider), compatible), base: base, name: s.Model, thinking: s.Thinking}
	if e.base != nil {
		c.base = *e.base
		if c.base.origin() != base.origin() {
			c.provider = c.base.likelyProvider()
			c.name = cmp.Or(c.provider.defaultModel(), c.name)
		}
	}
	c.name = cmp.Or(e.model, c.name)
	c.profile = profileFor(c.provider, c.base, c.name)
	if c.profile == azure {
		c.name = cmp.Or(c.base.deployment(), c.name)
	}
	c.window = cmp.Or(s.Window, c.usualWindow())
	c.thinking = c.thinking && c.name != "deepseek-chat" // that name meant flash without thinking
	if owner := c.base.owner(); owner != nil {
		c.name = cmp.Or(owner.retired[c.name], c.name)
	}
	return c, nil
}

func (c choice) usualWindow() int { return c.profile.windowOf(c.name) }

func (a address) likelyProvider() *Provider {
	if a.RawQuery != "" {
		return azure
	}
	if a.Port() == ollamaPort {
		return ollama
	}
	return cmp.Or(a.owner(), compatible)
}

// apply checks an update and writes it into s. It returns the origin that a key in the
// update is meant for.
func (u Update) apply(s *settings, env environment) (origin string, err error) {
	provider := providerWithID(u.Provider)
	if provider == nil {
		var ids []string
		for _, known := range providers {
			ids = append(ids, known.ID)
		}
		return "", textModelProviderUnknown.With("providers", ids)
	}
	text := cmp.Or(strings.TrimSpace(u.BaseURL), provider.BaseURL)
	if text == "" && env.base != nil {
		text = env.base.String()
	}
	base, err := parseAddress(text)
	if err != nil {
		return "", err
	}
	name := cmp.Or(strings.TrimSpace(u.Model), provider.defaultModel())
	if len(name) > maxModelName || strings.ContainsFunc(name, unicode.IsControl) {
		return "", textModelNameInvalid.With("length", maxModelName)
	}
	if u.ContextWindow != 0 && (u.ContextWindow < minWindow || u.ContextWindow > maxWindow) {
		return "", textModelWindowInvalid.With("min", minWindow, "max", maxWindow)
	}
	s.Provider = provider.ID
	s.BaseURL = base.String()
	s.Model = name
	s.Thinking = u.Thinking == nil || *u.Thinking
	s.Window = u.ContextWindow
	return base.origin(), nil
}
