package tablecache

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// planOf returns a plan with a table of 100 bytes for each letter of its key. fill makes them.
func planOf(key string, fill func() error) Plan {
	plan := Plan{Key: key, Assemble: func(tables [][]byte) any { return len(tables) }}
	for _, name := range strings.Split(key, "") {
		plan.Tables = append(plan.Tables, Recipe{
			Spec: tablefile.Spec{Name: name, Size: 100}, Scratch: 10,
			Fill: func(context.Context, *budget.Cores, []byte, func(float64)) error { return fill() },
		})
	}
	return plan
}

func succeed() error { return nil }

func loaded(c *Cache, plan Plan) *Set {
	set := c.Load(plan)
	<-set.Done
	return set
}

func held(c *Cache, keys ...string) []string {
	return slices.DeleteFunc(keys, func(key string) bool { return c.sets[key] == nil })
}

func TestTheCapEvictsTheIdleSetUsedLongestAgo(t *testing.T) {
	c := New(nil, 310, budget.NewCores(1), nil)
	inUse := loaded(c, planOf("a", succeed))
	loaded(c, planOf("b", succeed)).Release()
	loaded(c, planOf("c", succeed)).Release()
	c.Held("b").Release()
	loaded(c, planOf("ad", succeed)).Release()
	if got := held(c, "a", "b", "c", "ad"); !slices.Equal(got, []string{"a", "b", "ad"}) {
		t.Errorf("the sets are %v", got)
	}
	if set := loaded(c, planOf("wxyz", succeed)); !errors.Is(set.Err, ErrMemory) || c.sets["b"] == nil {
		t.Errorf("a plan that can never fit gives %v, and leaves %v", set.Err, c.sets)
	}
	if set := loaded(c, planOf("xyz", succeed)); !errors.Is(set.Err, ErrMemory) {
		t.Errorf("beside a set in use: %v", set.Err)
	}
	if c.Close(); c.claimed != 100 {
		t.Errorf("closing leaves %d bytes with a table in use", c.claimed)
	}
	if inUse.Release(); c.claimed != 0 || len(c.tables) != 0 || loaded(c, planOf("a", succeed)).Err == nil {
		t.Error("tables outlive their last use")
	}
}

func TestWorkingMemoryCountsAgainstTheCap(t *testing.T) {
	c := New(nil, 210, budget.NewCores(1), nil)
	defer c.Close()
	loaded(c, planOf("ab", succeed)).Release()
	got, release := c.Reserve(150)
	if set := loaded(c, planOf("c", succeed)); got != 150 || !errors.Is(set.Err, ErrMemory) {
		t.Errorf("%d bytes are reserved beside idle tables, and then a load gives %v", got, set.Err)
	}
	if release(); !loaded(c, planOf("c", succeed)).Ready() {
		t.Error("the memory was not given back")
	}
}

func TestConcurrentLoadsBuildEachTableOnce(t *testing.T) {
	c := New(nil, 1000, budget.NewCores(2), nil)
	defer c.Close()
	var builds atomic.Int64
	var all sync.WaitGroup
	for _, key := range []string{"ab", "ab", "bc", "ca", "abc"} {
		all.Go(func() {
			set := loaded(c, planOf(key, func() error { builds.Add(1); return nil }))
			defer set.Release()
			if set.Value != len(key) {
				t.Errorf("%s: %v, %v", key, set.Value, set.Err)
			}
		})
	}
	if all.Wait(); builds.Load() != 3 || c.claimed != 300 {
		t.Errorf("%d builds, and %d bytes", builds.Load(), c.claimed)
	}
}

func TestAFailedLoadIsToldAndTriedAgain(t *testing.T) {
	fault, warnings, goOn := errors.New("a made-up fault"), make(chan error, 2), make(chan struct{})
	c := New(nil, 1000, budget.NewCores(1), func(err error) { warnings <- err })
	defer c.Close()
	failing := planOf("a", func() error { <-goOn; return fault })
	c.Load(failing).Release()
	close(goOn)
	if err := <-warnings; !errors.Is(err, fault) {
		t.Errorf("with nobody waiting: %v", err)
	}
	if set := loaded(c, failing); !errors.Is(set.Err, fault) || len(warnings) > 0 || c.claimed != 0 {
		t.Errorf("with a user: %v, %d warnings, %d bytes", set.Err, len(warnings), c.claimed)
	}
	if !loaded(c, planOf("a", succeed)).Ready() {
		t.Error("the failure was kept")
	}
}

func TestPrivateTablesEndWithTheirUser(t *testing.T) {
	c := New(nil, 1000, budget.NewCores(1), func(err error) { t.Error(err) })
	built, endless := planOf("a", succeed), planOf("b", succeed)
	built.Private, endless.Private = true, true
	endless.Tables[0].Fill = func(ctx context.Context, _ *budget.Cores, _ []byte, _ func(float64)) error {
		<-ctx.Done()
		return ctx.Err()
	}
	loaded(c, built).Release()
	c.Load(endless).Release()
	c.loading.Wait()
	if c.claimed != 0 || len(c.sets) != 0 || len(c.tables) != 0 {
		t.Errorf("%d bytes are left in %v", c.claimed, c.sets)
	}
}
