package lazy

import (
	"runtime/debug"
	"sync"
	"time"
)

// Cache holds large values while they are in use, and gives their memory back afterwards.
type Cache[V any] struct {
	// Idle is how long a value stays after its last use, at the least.
	Idle time.Duration

	mu sync.Mutex
	// At each sweep the older values go, and the recent ones become the older.
	recent, older map[string]V
	sweeping      bool
}

// Get finds a value.
func (c *Cache[V]) Get(key string) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if value, found = c.recent[key]; found {
		return value, true
	}
	if value, found = c.older[key]; found {
		c.put(key, value)
	}
	return value, found
}

// Put keeps a value.
func (c *Cache[V]) Put(key string, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(key, value)
}

// Load finds a value, or makes and keeps it. Two callers may both make it.
func (c *Cache[V]) Load(key string, build func() (V, error)) (V, error) {
	if value, found := c.Get(key); found {
		return value, nil
	}
	value, err := build()
	if err == nil {
		c.Put(key, value)
	}
	return value, err
}

func (c *Cache[V]) put(key string, value V) {
	if c.recent == nil {
		c.recent = map[string]V{}
	}
	c.recent[key] = value
	if !c.sweeping {
		c.sweeping = true
		time.AfterFunc(c.Idle, c.sweep)
	}
}

func (c *Cache[V]) sweep() {
	c.mu.Lock()
	dropped := len(c.older) > 0
	c.older = c.recent
	c.recent = nil
	c.sweeping = len(c.older) > 0
	if c.sweeping {
		time.AfterFunc(c.Idle, c.sweep)
	}
	c.mu.Unlock()
	if dropped {
		debug.FreeOSMemory() // an idle daemon would not collect for minutes
	}
}
