package llm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/agent/llm/llmtest"
	"txagent/store"
	"txagent/store/msg"
)

// Models for providers' own addresses are built here, and never asked anything.

type fakeKeyring struct {
	keys  map[string]string
	err   error
	hang  chan struct{}
	calls atomic.Int32
}

func (k *fakeKeyring) enter() error {
	k.calls.Add(1)
	if k.hang != nil {
		<-k.hang
	}
	return k.err
}

func (k *fakeKeyring) Get(origin string) (string, error) {
	if err := k.enter(); err != nil {
		return "", err
	}
	return k.keys[origin], nil
}

func (k *fakeKeyring) Set(origin, key string) error {
	err := k.enter()
	if err == nil {
		k.keys[origin] = key
	}
	return err
}

// machine is a data folder and a keyring, on which TxAgent can start again and again.
type machine struct {
	*Models
	t       *testing.T
	folder  string
	store   *store.DB
	secrets *fakeKeyring
}

type variables = map[string]string

func newMachine(t *testing.T, env variables) *machine {
	m := &machine{t: t, folder: t.TempDir(), secrets: &fakeKeyring{keys: map[string]string{}}}
	var err error
	if m.store, err = store.Open(m.folder); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.store.Close() })
	m.restart(env)
	return m
}

func (m *machine) restart(env variables) {
	m.t.Helper()
	before := m.secrets.calls.Load()
	var err error
	if m.Models, err = NewModels(m.store, m.secrets, func(name string) string { return env[name] }); err != nil {
		m.t.Fatal(err)
	}
	if m.Status(); m.secrets.calls.Load() != before {
		m.t.Error("the keyring was touched at start-up")
	}
}

func (m *machine) save(u Update) {
	m.t.Helper()
	if err := m.Save(u); err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) wantKey(key, place string) {
	m.t.Helper()
	model, err := m.Current()
	if err != nil && !textModelKeyMissing.Is(err) {
		m.t.Fatal(err)
	}
	got := ""
	if model != nil {
		got = model.key
	}
	_, ready := m.Status()
	if view := m.View(); got != key || view.Key != place || view.Ready != (err == nil) || ready != view.Ready {
		m.t.Errorf("got the key %q, %v and %+v", got, err, view)
	}
}

func TestFreshStart(t *testing.T) {
	m := newMachine(t, nil)
	if _, err := m.Current(); err == nil || msg.From(err).Code() != "no_model" {
		t.Errorf("got %v", err)
	}
	text, _ := json.Marshal(m.View())
	const want = `{"provider":"deepseek","base_url":"https://api.deepseek.com","model":"deepseek-v4-pro","thinking":true,` +
		`"context_window":1048576,"local":false,"ready":false,"key":"none","keyring":true,"overridden":[],"providers":[` +
		`{"id":"deepseek","name":"DeepSeek","base_url":"https://api.deepseek.com","models":["deepseek-v4-pro","deepseek-flash"],"needs_key":true},`
	if !strings.HasPrefix(string(text), want) {
		t.Errorf("got %s", text)
	}
}

func TestSavedKey(t *testing.T) {
	m := newMachine(t, nil)
	m.save(Update{Provider: "deepseek", Key: new(" " + testKey + "\n")})
	running, _ := m.Current()
	m.save(Update{Provider: "deepseek", Model: "deepseek-flash", Thinking: new(false), ContextWindow: 50_000})
	m.restart(nil)
	m.wantKey(testKey, keySaved)
	if view := m.View(); view.Model != "deepseek-flash" || view.Thinking || view.ContextWindow != 50_000 || running.Name() != "deepseek-v4-pro" {
		t.Errorf("got %+v, and the running turn has %s", view, running.Name())
	}
	reads := m.secrets.calls.Load()
	if m.wantKey(testKey, keySaved); m.secrets.calls.Load() != reads {
		t.Error("the key was read again")
	}

	shown, _ := json.Marshal(m.View())
	files, _ := filepath.Glob(filepath.Join(m.folder, "txagent.db*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		shown = append(shown, content...)
	}
	if !strings.Contains(string(shown), `"keys"`) || strings.Contains(string(shown), testKey) {
		t.Error("the settings are not in the database, or the key is")
	}

	m.save(Update{Provider: "deepseek", Key: new("")})
	if m.wantKey("", keyNone); m.secrets.keys[deepSeek.BaseURL] != "" {
		t.Error("the key is still in the keyring")
	}
}

func TestKeyRemovedFromTheKeyringByHand(t *testing.T) {
	m := newMachine(t, nil)
	m.save(Update{Provider: "deepseek", Key: new(testKey)})
	clear(m.secrets.keys)
	m.restart(nil)
	m.wantKey("", keyNone)
}

func TestSavedKeyStaysWithItsOrigin(t *testing.T) {
	m := newMachine(t, nil)
	at := func(base string) Update { return Update{Provider: "compatible", BaseURL: base, Model: "m"} }
	home := at("https://a.example/v1")
	home.Key = new(testKey)
	m.save(home)
	for _, base := range []string{"https://b.example/v1", "http://a.example/v1", "https://a.example:8443/v1"} {
		m.restart(variables{"TXAGENT_BASE_URL": base})
		m.wantKey("", keyNone)
		m.restart(nil)
		m.save(at(base))
		m.wantKey("", keyNone)
		m.save(at("https://A.example/v2"))
		m.wantKey(testKey, keySaved)
	}
}

func TestEnvironmentKeyDoesNotFollowThePage(t *testing.T) {
	env := variables{"TXAGENT_API_KEY": testKey}
	m := newMachine(t, env)
	m.wantKey(testKey, keyEnvironment)
	m.save(Update{Provider: "openai"})
	m.wantKey("", keyNone)
	m.restart(env)
	m.wantKey("", keyNone)
	m.save(Update{Provider: "deepseek"})
	m.wantKey(testKey, keyEnvironment)

	m.save(Update{Provider: "openai"})
	m.restart(variables{"TXAGENT_API_KEY": "sk-another"})
	m.wantKey("sk-another", keyEnvironment)
}

func TestDeepSeekVariableIsForDeepSeekOnly(t *testing.T) {
	m := newMachine(t, variables{"DEEPSEEK_API_KEY": testKey})
	m.wantKey(testKey, keyEnvironment)
	m.save(Update{Provider: "deepseek", BaseURL: "https://gateway.example"})
	m.wantKey("", keyNone)
	m.restart(variables{"DEEPSEEK_API_KEY": testKey, "TXAGENT_BASE_URL": "https://api.deepseek.com.example.org"})
	m.wantKey("", keyNone)
}

func TestEnvironmentOverridesTheSettings(t *testing.T) {
	server := llmtest.New(t)
	server.Script(llmtest.Say("hi"))
	m := newMachine(t, server.Env())
	model, err := m.Current()
	if err != nil || !model.Local() || model.Window() != 1_048_576 || m.secrets.calls.Load() != 0 {
		t.Fatalf("got %v, with %d keyring calls", err, m.secrets.calls.Load())
	}
	mustReply(t, model, question(Message{Role: Assistant, Text: "no reasoning"}, Message{Role: User, Text: "go on"}))

	m.save(Update{Provider: "openai", ContextWindow: m.View().ContextWindow, Key: new("sk-openai")})
	m.wantKey(server.Key, keyEnvironment)
	if view := m.View(); view.BaseURL != server.URL || view.Model != "deepseek-v4-pro" ||
		!slices.Equal(view.Overridden, []string{"provider", "base_url", "model", "key"}) {
		t.Errorf("got %+v", view)
	}

	m.restart(variables{"TXAGENT_BASE_URL": "http://localhost:11434/v1", "TXAGENT_MODEL": "deepseek-r1"})
	if view := m.View(); view.Provider != "ollama" || view.ContextWindow != 4096 || !view.Ready {
		t.Errorf("got %+v", view)
	}
}

func TestModelsCanBeListedBeforeOneIsPicked(t *testing.T) {
	server, m := llmtest.New(t), newMachine(t, nil)
	m.save(Update{Provider: "vllm", BaseURL: server.URL, Key: &server.Key})
	_, err := m.Current()
	wantError(t, err, textModelNameMissing)
	if names, err := m.Available(t.Context()); err != nil || len(names) != 2 || m.View().Ready {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestWithoutAKeyringAKeyLastsForTheRun(t *testing.T) {
	m := newMachine(t, nil)
	m.save(Update{Provider: "deepseek", Key: new("sk-old")})
	m.secrets.err = errors.New("no service")
	wantError(t, m.Save(Update{Provider: "deepseek", Key: new("")}), textModelKeyStuck)
	m.save(Update{Provider: "deepseek", Key: new(testKey)})
	m.wantKey(testKey, keyRun)
	m.restart(nil)
	if m.wantKey("", keyNone); m.View().Keyring {
		t.Error("the view says that keys can be saved")
	}
}

func TestHungKeyring(t *testing.T) {
	m := newMachine(t, nil)
	m.save(Update{Provider: "deepseek", Key: new(testKey)})
	m.secrets.hang = make(chan struct{})
	defer close(m.secrets.hang)
	m.restart(nil)
	m.keyring.timeout = time.Millisecond

	_, err := m.Current()
	wantError(t, err, textModelKeyUnreadable)
	m.keyring.timeout = time.Hour // nothing may wait for it a second time
	if view := m.View(); view.Ready || view.Keyring {
		t.Errorf("got %+v", view)
	}
	m.save(Update{Provider: "deepseek", Key: new("sk-again")})
	m.wantKey("sk-again", keyRun)
}

func TestBadSettingsChangeNothing(t *testing.T) {
	m := newMachine(t, nil)
	for _, test := range []struct {
		update Update
		want   msg.Entry
	}{
		{Update{}, textModelProviderUnknown},
		{Update{Provider: "compatible", Key: new(testKey)}, textModelAddressInvalid},
		{Update{Provider: "vllm", BaseURL: "gpu01:8000"}, textModelAddressInvalid},
		{Update{Provider: "vllm", BaseURL: "file:///v1"}, textModelAddressInvalid},
		{Update{Provider: "vllm", BaseURL: "https://me:" + testKey + "@a.example"}, textModelAddressInvalid},
		{Update{Provider: "vllm", BaseURL: "https://a.example?key=" + testKey}, textModelAddressInvalid},
		{Update{Provider: "deepseek", BaseURL: "http://api.deepseek.com"}, textModelAddressPlain},
		{Update{Provider: "vllm", Model: "a\nb"}, textModelNameInvalid},
		{Update{Provider: "vllm", ContextWindow: -1}, textModelWindowInvalid},
		{Update{Provider: "vllm", Key: new(testKey + "\r\nX: y")}, textModelKeyInvalid},
		{Update{Provider: "vllm", Key: new("密钥")}, textModelKeyInvalid},
	} {
		err := m.Save(test.update)
		wantError(t, err, test.want)
		if strings.Contains(err.Error(), testKey) || m.View().Provider != "deepseek" || len(m.secrets.keys) > 0 {
			t.Errorf("%+v: %v", test.update, err)
		}
	}
	for _, name := range []string{"TXAGENT_BASE_URL", "TXAGENT_API_KEY"} {
		_, err := NewModels(m.store, m.secrets, func(asked string) string { return variables{name: "a b"}[asked] })
		wantError(t, err, textModelVariableInvalid)
	}
}

func TestTheDefaultWindowFollowsTheModel(t *testing.T) {
	m := newMachine(t, nil)
	for _, step := range []struct {
		model      string
		sent, want int
	}{{"kimi-k3", 0, 1 << 20}, {"kimi-k2.6", 1 << 20, 1 << 18}, {"kimi-k3", 1 << 18, 1 << 20}, {"kimi-k3", 50_000, 50_000}, {"kimi-k2.6", 50_000, 50_000}} {
		err := m.Save(Update{Provider: "kimi", Model: step.model, ContextWindow: step.sent})
		if got := m.View().ContextWindow; err != nil || got != step.want {
			t.Errorf("%+v: got %d, %v", step, got, err)
		}
	}
}

func TestARejectedKeyIsRememberedOverARestart(t *testing.T) {
	server := llmtest.New(t)
	server.ExpectRefusals()
	m := newMachine(t, nil)
	wantReady := func(want bool) {
		t.Helper()
		m.restart(nil)
		if _, ready := m.Status(); ready != want || m.View().Ready != want {
			t.Fatalf("after a restart, ready is not %v", want)
		}
	}
	m.save(Update{Provider: "compatible", BaseURL: server.URL, Model: "deepseek-flash", Key: new("wrong")})
	model, err := m.Current()
	if err != nil || model.Test(t.Context()) == nil {
		t.Fatalf("the wrong key passed: %v", err)
	}
	wantReady(false)
	m.save(Update{Provider: "compatible", BaseURL: server.URL, Model: "deepseek-flash", Key: &server.Key})
	wantReady(true)
}
