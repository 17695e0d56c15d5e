package pdb

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestEveryCaseHasPlansAndEveryMeasuredLineIsUsed(t *testing.T) {
	var lines []string
	for width := 2; width <= 5; width++ {
		for height := max(width, 10/width+min(1, 10%width)); width*height <= MaxCells; height++ {
			size, _ := board.NewSize(width, height)
			for _, c := range frame.Cases(size) {
				plans := Plans(c)
				if len(plans) == 0 || !slices.IsSortedFunc(plans, func(a, b *Plan) int { return a.Tiles - b.Tiles }) {
					t.Errorf("%v has the plans %v", c, plans)
				}
				for _, plan := range plans {
					lines = append(lines, plan.Line())
					for _, p := range plan.patterns {
						if parsed, ok := ParseName(p.Name()); !ok || parsed != p {
							t.Errorf("%s does not parse", p.Name())
						}
					}
				}
			}
		}
	}
	for line := range strings.Lines(measured) {
		if line = strings.TrimSpace(line); line[0] != '#' && !slices.Contains(lines, line) {
			t.Errorf("%q is not used", line)
		}
	}
}

func TestNewPlanRefusesWhatIsNoPartition(t *testing.T) {
	c := frame.Case{Size: boardtest.Size(t, "3x4")}
	for _, p := range []Partition{".aa/aaa/bbb", "a.a/aaa/bbb/bbb", ".aa/aaa/bbb/bbe", ".aa/aaa/bbb/bb.", ".aa/aaa/aaa/abb"} {
		if _, err := NewPlan(c, [Views]Partition{p, p}); err == nil {
			t.Errorf("%s was accepted", p)
		}
	}
}

func loaded(l *Library, plan *Plan) (*Set, error) {
	load := l.Load(plan)
	<-load.Done
	set, _ := l.Best([]*Plan{plan})
	return set, load.Err
}

func TestTheCapEvictsOnlyIdleSets(t *testing.T) {
	first := Plans(frame.Case{Size: boardtest.Size(t, "4x4")})[0]
	second := Plans(frame.Case{Size: boardtest.Size(t, "3x5")})[0]
	cost, _ := NewLibrary(nil, 0, 1).Cost(first)
	l := NewLibrary(nil, cost.Memory(), 2)
	held, err := loaded(l, first)
	if err != nil {
		t.Fatal(err)
	}
	if cost, _ = l.Cost(second); cost.Memory() < l.memory-l.claimed {
		_, release := l.Reserve(l.memory - l.claimed - cost.Memory() + 1)
		defer release()
	}
	if _, err := loaded(l, second); !errors.Is(err, ErrMemory) {
		t.Errorf("beside a set in use: %v", err)
	}
	held.Release()
	set, err := loaded(l, second)
	if gone, _ := l.Best([]*Plan{first}); err != nil || gone != nil {
		t.Errorf("beside an idle set: %v, and the idle set is %v", err, gone)
	}
	l.Close()
	if len(l.tables) == 0 {
		t.Error("closing freed tables in use")
	}
	if set.Release(); len(l.tables) != 0 {
		t.Error("tables outlived their last use")
	}
}

func TestConcurrentLoadsShareAndStoreTables(t *testing.T) {
	store := tablefile.NewStore(t.TempDir(), func(err error) { t.Error(err) })
	plan := Plans(frame.Case{Size: boardtest.Size(t, "4x4")})[1]
	l := NewLibrary(store, 64<<20, 2)
	defer l.Close()
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			set, err := loaded(l, plan)
			defer set.Release()
			if err != nil || set == nil {
				t.Error(set, err)
			}
		})
	}
	all.Wait()
	if l.claimed != plan.Bytes() {
		t.Errorf("%d bytes are claimed for tables of %d", l.claimed, plan.Bytes())
	}
	if err := Verify(store, plan.patterns[0]); err != nil {
		t.Error(err)
	}
	cold, _ := NewLibrary(nil, 64<<20, 1).Cost(plan)
	if warm, _ := NewLibrary(store, 64<<20, 1).Cost(plan); warm.Work > cold.Work/10 {
		t.Errorf("stored tables cost %v, and new ones %v", warm.Work, cold.Work)
	}
}
