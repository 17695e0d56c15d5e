package proof

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/checkpoint"
)

// brittleTree is a binary tree with one solution. One call of its methods panics.
type brittleTree struct{ callsLeft *atomic.Int64 }

var brittleSolution = Path{1, 0, 1, 1, 0}

func (b brittleTree) call() {
	if b.callsLeft.Add(-1) == 0 {
		panic("a broken tree")
	}
}

func (b brittleTree) Cut(bool) ([]Unit, int64) { return []Unit{{Path: Path{0}}, {Path: Path{1}}}, 0 }
func (b brittleTree) Weigh(Path) float64       { b.call(); return 1 }

func (b brittleTree) Children(p Path) ([]Path, bool) {
	b.call()
	return []Path{Extend(p, 0), Extend(p, 1)}, len(p) < len(brittleSolution)
}

func (b brittleTree) Search(p Path, _ Poll) ([]int, error) {
	if b.call(); slices.Equal(p, brittleSolution[:len(p)]) {
		return brittleSolution, nil
	}
	return nil, nil
}

type brittleRemote struct {
	Remote
	tree brittleTree
}

func (brittleRemote) Threads() int { return 2 }

func (b brittleRemote) Work(_ context.Context, _ Subject, units []Path) (Outcome, error) {
	return Work(b.tree, units, func(int64) error { return nil })
}

func TestAPanicNeverRefutesAnIterationNorItsCheckpoint(t *testing.T) {
	const forecast = 1e12 // has every unit split
	panics := 0
	for calls := range int64(200) {
		tree, cores := brittleTree{new(atomic.Int64)}, budget.NewCores(2)
		it := Iteration{Frontier: Resume(tree, forecast, checkpoint.State{}, DefaultPace()), Cores: cores}
		tree.callsLeft.Store(1 + calls/2)
		var solution []int
		err := budget.Guard(func() (err error) {
			cores.Enter(t.Context())
			defer cores.Leave()
			if calls%2 == 0 {
				solution, err = it.Run(t.Context())
			} else {
				solution, err = it.Spread(t.Context(), brittleRemote{tree: tree}, Subject{})
			}
			return err
		})
		if solution != nil {
			continue
		} else if !errors.As(err, new(*budget.Panic)) || cores.Available() != 3 {
			t.Fatalf("case %d: no solution, the error %v, and %d idle threads", calls, err, cores.Available()-1)
		}
		panics++
		var saved checkpoint.State
		it.Record(&saved)
		resumed := Iteration{Frontier: Resume(tree, forecast, saved, DefaultPace())}
		if solution, err := resumed.Run(t.Context()); solution == nil {
			t.Fatalf("case %d: the checkpoint %v has lost the solution (%v)", calls, saved.Open, err)
		}
	}
	if panics < 50 {
		t.Errorf("only %d panics", panics)
	}
}
