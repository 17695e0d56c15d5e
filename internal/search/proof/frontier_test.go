package proof

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

// fullTree has every path of its depth that never undoes a move. Its leaves cannot be split.
type fullTree struct {
	Tree
	depth int
}

func (f fullTree) Weigh(p Path) float64 { return float64(1 + len(p)%3 + p[len(p)-1]) }

func (f fullTree) Children(p Path) (children []Path, ok bool) {
	for step := range 4 {
		if p[len(p)-1] != 3-step {
			children = append(children, Extend(p, step))
		}
	}
	return children, len(p) < f.depth
}

func (f fullTree) leaves(p Path, visit func(string)) {
	children, ok := f.Children(p)
	if !ok {
		visit(fmt.Sprint(p))
		return
	}
	for _, child := range children {
		f.leaves(child, visit)
	}
}

func TestEveryLeafIsAccountedForOnce(t *testing.T) {
	tree, pace := fullTree{depth: 7}, Pace{SmallestTask: 30, LargestTask: 30}
	for seed := range uint64(30) {
		random, refuted := rand.New(rand.NewPCG(seed, 0)), map[string]int{}
		l := Resume(tree, 3000, checkpoint.State{Open: []Path{{0}, {1}, {2}, {3}}}, pace)
		var lent []*task
		for _, ended := l.open(); !ended; _, ended = l.open() {
			switch action := random.IntN(50); {
			case action == 0: // a crash: what was lent never comes back
				var saved checkpoint.State
				l.Record(&saved)
				l, lent = Resume(tree, 3000, saved, pace), nil
			case action < 25 || len(lent) == 0:
				if task := l.lend(3); task != nil {
					lent = append(lent, task)
				}
			default:
				i := random.IntN(len(lent))
				task := lent[i]
				lent = slices.Delete(lent, i, i+1)
				out := Outcome{Refuted: min(len(task.units), random.IntN(2*len(task.units)+1))}
				for _, path := range pathsOf(task.units)[:out.Refuted] {
					tree.leaves(path, func(leaf string) { refuted[leaf]++; out.Nodes++ })
				}
				for range 1 + random.IntN(2) {
					l.settle(task, out, random.IntN(2) == 0)
				}
			}
		}
		const leaves = 4 * 3 * 3 * 3 * 3 * 3 * 3
		if len(refuted) != leaves || l.spent != leaves || l.done < 0.999 || l.done > 1.001 {
			t.Fatalf("seed %d: %d leaves were refuted in %g nodes, which counted as a share of %g", seed, len(refuted), l.spent, l.done)
		}
	}
}

func TestShortProofWritesNothing(t *testing.T) {
	dir := t.TempDir()
	NewKeeper(dir, nil, nil).Open(checkpoint.Key{}, time.Now().Add(time.Hour), nil).Save()
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Error("it was saved")
	}
}

// fan is an endless tree, whose nodes at each depth have the given number of children, and then one.
type fan struct {
	Tree
	widths []int
}

func (f fan) Children(p Path) (children []Path, ok bool) {
	for step := range append(f.widths, slices.Repeat([]int{1}, maxCutDepth)...)[len(p)] {
		children = append(children, Extend(p, step))
	}
	return children, true
}

func TestACutTakesBoundedTimeAndMemory(t *testing.T) {
	const want = 256
	for _, widths := range [][]int{{255}, {255, 1000}} {
		units, nodes := CutLevels(fan{widths: widths}, nil, want)
		firsts := map[int]bool{}
		for _, u := range units {
			firsts[u.Path[0]] = true
		}
		if nodes > maxCutNodes || len(units) > 2*maxCutUnits || len(firsts) != widths[0] {
			t.Errorf("%v: %d nodes gave %d units below %d children of the root", widths, nodes, len(units), len(firsts))
		}
	}
}
