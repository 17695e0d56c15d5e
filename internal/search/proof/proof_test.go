package proof

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
)

func setPace(t *testing.T, task float64, overdue, saveEvery time.Duration) {
	before := Pace
	t.Cleanup(func() { Pace = before })
	Pace.SmallestTask, Pace.LargestTask, Pace.Overdue, Pace.SaveEvery = task, task, overdue, saveEvery
}

// fullTree has every path of its depth that never undoes a move. Its leaves cannot be split.
type fullTree struct {
	Tree
	depth int
}

func (f fullTree) Weigh(p Path) (float64, bool) {
	return float64(1 + len(p)%3 + int(p[len(p)-1])), len(p) == f.depth
}

func (f fullTree) leaves(p Path, visit func(string)) {
	if len(p) == f.depth {
		visit(string(p))
		return
	}
	for m := range board.Down + 1 {
		if p[len(p)-1] != m.Reverse() {
			f.leaves(append(slices.Clip(p), m), visit)
		}
	}
}

func TestEveryLeafIsAccountedForOnce(t *testing.T) {
	setPace(t, 30, time.Hour, time.Hour)
	tree := fullTree{depth: 7}
	for seed := range uint64(30) {
		random, refuted := rand.New(rand.NewPCG(seed, 0)), map[string]int{}
		l := newLedger(tree, 3000, checkpoint.State{Open: []Path{{0}, {1}, {2}, {3}}})
		var lent []*task
		for !l.refuted() {
			switch action := random.IntN(50); {
			case action == 0: // a crash: what was lent never comes back
				var saved checkpoint.State
				l.record(&saved)
				l, lent = newLedger(tree, 3000, saved), nil
			case action < 25 || len(lent) == 0:
				if task := l.lend(3); task != nil {
					lent = append(lent, task)
				}
			default:
				i := random.IntN(len(lent))
				task := lent[i]
				lent = slices.Delete(lent, i, i+1)
				out := Outcome{Refuted: min(len(task.units), random.IntN(2*len(task.units)+1))}
				for _, path := range task.paths()[:out.Refuted] {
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

// memory stores checkpoints in their real form.
type memory map[checkpoint.Key][]byte

func (m memory) Load(key checkpoint.Key) (checkpoint.State, error) {
	if m[key] == nil {
		return checkpoint.State{}, fs.ErrNotExist
	}
	return checkpoint.Decode(key, m[key])
}

func (m memory) Save(key checkpoint.Key, s checkpoint.State) error {
	m[key] = checkpoint.Encode(key, s)
	return nil
}

// slowTree ends its run after some units, and now and then is overdue.
type slowTree struct {
	Tree
	left *atomic.Int64
	stop func()
}

func (s slowTree) Search(ctx context.Context, unit Path, count func(int64)) ([]board.Move, error) {
	if left := s.left.Add(-1); left <= 0 {
		s.stop()
		return nil, ctx.Err()
	} else if left == 200 {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return s.Tree.Search(ctx, unit, count)
}

// With no beam to find the solution, a unit that is lost makes the length wrong.
func TestProofIsRightAcrossStopsTablesAndAutomata(t *testing.T) {
	setPace(t, 200, 2*time.Millisecond, time.Millisecond)
	goal := board.Snail(boardtest.Size(t, "4x3"))
	f, random := frame.Of(goal), rand.New(rand.NewPCG(3, 4))
	engines := []expand.Engine{
		expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 30_000)),
		expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 10)),
		expand.NewEngine(enginetest.Set(t, goal, 1), fsm.For(f.Size, 1000)),
	}
	stops := 0
	for round := range 60 {
		b := boardtest.Walked(random, goal, 101+round)
		plain := tableless.New(b, goal)
		want := plain.Bound()
		for ; ; want += 2 {
			if _, found, _, _ := plain.Iterate(t.Context(), want, 1, 0); found {
				break
			}
		}
		hooks := &Hooks{Stores: []checkpoint.Store{memory{}}, Note: func(string) {}}
		for {
			p := hooks.Open(b, goal, checkpoint.Automaton, time.Time{})
			p.Advance(plain.Bound(), nil)
			var tree Tree = tableless.Tree{Of: plain, Bound: p.Bound}
			if engine := engines[random.IntN(len(engines))]; round%4 > 0 {
				root, err := engine.Root(f.Homes(b))
				if err != nil {
					t.Fatal(err)
				}
				tree = ida.Tree{Engine: engine, Frame: f, Root: root, Bound: p.Bound}
			}
			ctx, stop := context.WithCancel(t.Context())
			slow := slowTree{tree, new(atomic.Int64), stop}
			slow.left.Store(2 << random.IntN(8))
			moves, err := p.Iterate(ctx, Iteration{
				Tree: slow, Forecast: float64(int(1) << random.IntN(22)), Cores: budget.NewCores(2),
				Count: func(int64) {}, Report: func(float64, time.Duration) {},
			})
			stop()
			if moves != nil {
				if len(moves) != want || Replay(b, goal, moves) != nil {
					t.Errorf("%v: %v, want %d moves", b, moves, want)
				}
				break
			} else if errors.Is(err, context.Canceled) {
				stops++
				p.Advance(p.Bound, nil)
			} else if p.Advance(p.Bound+2, nil); err != nil || p.Bound > want {
				t.Fatalf("%v: bound %d, %v; a solution has %d moves", b, p.Bound, err, want)
			}
		}
	}
	if stops < 30 {
		t.Errorf("only %d stops", stops)
	}
}

func TestShortProofWritesNothing(t *testing.T) {
	store, b := memory{}, boardtest.Parse(t, "1 0/2 3")
	p := (&Hooks{Stores: []checkpoint.Store{store}}).Open(b, board.First(b.Size()), checkpoint.NoUndo, time.Now().Add(time.Hour))
	if p.Advance(1, nil); len(store) > 0 {
		t.Error("it was saved")
	}
}

func TestTimeLeftFollowsThisRun(t *testing.T) {
	var s speed
	var left time.Duration
	// Resumed at 40%; then 0.1% a second for 100 s, and 0.01% for 900 s.
	for second := range 1001 {
		done := 0.4 + 0.001*float64(min(second, 100)) + 0.0001*float64(max(0, second-100))
		left = s.left(time.Unix(int64(second), 0), done)
	}
	if want := 4100 * time.Second; (left - want).Abs() > time.Second {
		t.Errorf("%v left, want %v", left, want)
	}
}
