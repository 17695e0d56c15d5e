package memo

import (
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
)

func TestAValueIsRememberedAndAPanicIsNot(t *testing.T) {
	var m Map[string, int]
	err := budget.Guard(func() error { m.Get("a", func() int { panic("broken") }); return nil })
	first, second := m.Get("a", func() int { return 1 }), m.Get("a", func() int { return 2 })
	if err == nil || first != 1 || second != 1 {
		t.Errorf("%v, and then %d and %d", err, first, second)
	}
}
