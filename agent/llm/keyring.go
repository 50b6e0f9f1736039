package llm

import (
	"errors"
	"strings"
	"sync/atomic"
	"time"
)

const (
	keyringService = "TxAgent"
	keyringTimeout = 3 * time.Second
	maxKey         = 2048
)

// Keyring keeps one key for each origin, such as https://api.deepseek.com.
type Keyring interface {
	// Get returns "" if there is no key.
	Get(origin string) (string, error)
	// Set deletes the key if given "".
	Set(origin, key string) error
}

// SystemKeyring is the Credential Manager on Windows, and the desktop's keyring elsewhere.
func SystemKeyring() Keyring { return systemKeyring{} }

var errKeyringSilent = errors.New("it does not answer")

// impatientKeyring gives up on a keyring that hangs, as one does behind an unlock
// dialog, and leaves it alone until that call has returned.
type impatientKeyring struct {
	keys    Keyring
	timeout time.Duration
	busy    atomic.Bool
}

func (k *impatientKeyring) get(origin string) (string, error) {
	return k.call(func() (string, error) { return k.keys.Get(origin) })
}

func (k *impatientKeyring) set(origin, key string) error {
	_, err := k.call(func() (string, error) { return "", k.keys.Set(origin, key) })
	return err
}

func (k *impatientKeyring) call(operation func() (string, error)) (string, error) {
	if !k.busy.CompareAndSwap(false, true) {
		return "", errKeyringSilent
	}
	var key string
	done := make(chan error, 1)
	go func() {
		var err error
		key, err = operation()
		k.busy.Store(false)
		done <- err
	}()
	select {
	case err := <-done:
		return key, err
	case <-time.After(k.timeout):
		return "", errKeyringSilent
	}
}

// cleanKey drops the blanks that pasting adds, and refuses what no header can carry.
func cleanKey(key string) (string, error) {
	key = strings.TrimSpace(key)
	if len(key) > maxKey || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", textModelKeyInvalid.With("length", maxKey)
	}
	return key, nil
}
