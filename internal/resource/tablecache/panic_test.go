package tablecache

import (
	"errors"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
)

func TestAPanicFailsEverySetThatWaitsAndFreesAll(t *testing.T) {
	cores, proceed := budget.NewCores(2), make(chan struct{})
	c := New(nil, 1000, cores, nil)
	defer c.Close()
	unassembled := planOf("c", succeed)
	unassembled.Assemble = func([][]byte) any { panic("a broken assembly") }
	sets := []*Set{
		c.Load(planOf("a", func() error { <-proceed; panic("a broken build") })),
		c.Load(planOf("ab", succeed)),
		c.Load(unassembled),
	}
	close(proceed)
	for _, set := range sets {
		<-set.Done
		if !errors.As(set.Err, new(*budget.Panic)) {
			t.Errorf("the set %v has the error %v", set.plan.Key, set.Err)
		}
		set.Release()
	}
	if c.claimed != 0 || cores.Available() != 3 {
		t.Errorf("%d bytes are claimed, and %d threads idle", c.claimed, cores.Available()-1)
	}
	if set := loaded(c, planOf("a", succeed)); set.Err != nil {
		t.Errorf("the next load gives %v", set.Err)
	}
}

func TestIdleHoldersGiveWayOnlyWhenRoomIsShort(t *testing.T) {
	c := New(nil, 250, budget.NewCores(1), nil)
	defer c.Close()
	kept := loaded(c, planOf("a", succeed))
	defer c.WhenShort(func() { kept.Release(); kept = nil })()
	loaded(c, planOf("b", succeed)).Release()
	loaded(c, planOf("c", succeed)).Release()
	if loaded(c, planOf("xyz", succeed)); kept == nil {
		t.Fatal("a set was taken though that made no room")
	}
	if set := loaded(c, planOf("de", succeed)); set.Err != nil || kept != nil {
		t.Errorf("error %v; still kept: %v", set.Err, kept != nil)
	}
}
