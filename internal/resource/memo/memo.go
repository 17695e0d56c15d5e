// Package memo remembers small things that are slow to make, for as long as their owner lives.
package memo

import "sync"

// Map is safe for concurrent use. The zero Map is empty.
type Map[K comparable, V any] struct{ made sync.Map }

// Get returns a key's value. The first call for that key creates it, and the others wait for that.
// If create panics, they all do, and a later call tries again.
func (m *Map[K, V]) Get(key K, create func() V) V {
	once, ok := m.made.Load(key)
	if !ok {
		once, _ = m.made.LoadOrStore(key, sync.OnceValue(func() V {
			created := false
			defer func() {
				if !created {
					m.made.Delete(key)
				}
			}()
			value := create()
			created = true
			return value
		}))
	}
	return once.(func() V)()
}
