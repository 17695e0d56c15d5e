package pdb

import (
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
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

func TestStoredTablesAreSoundAndCostLess(t *testing.T) {
	store := tablefile.NewStore(t.TempDir(), func(err error) { t.Error(err) })
	plan := Plans(frame.Case{Size: boardtest.Size(t, "4x4")})[1]
	cache := tablecache.New(store, 64<<20, budget.NewCores(2), nil)
	cold, set := cache.Cost(plan.Recipes()), cache.Load(plan.Recipes())
	<-set.Done
	set.Release()
	cache.Close()
	block, err := store.Open(t.Context(), nil, plan.patterns[0].Spec())
	if err != nil {
		t.Fatal(err)
	}
	defer block.Free()
	if err := plan.patterns[0].Check(block.Bytes); err != nil {
		t.Error(err)
	}
	if warm := cache.Cost(plan.Recipes()); warm.Work > cold.Work/10 {
		t.Errorf("stored tables cost %v, and new ones %v", warm.Work, cold.Work)
	}
}
