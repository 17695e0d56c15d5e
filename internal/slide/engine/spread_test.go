package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
)

// fault is what goes wrong with every third blob.
type fault int

const (
	sound fault = iota
	refused
	lost
	cutShort
)

// workers is a cluster of engines that take turns, with a depot in memory.
type workers struct {
	engines []*Engine
	problem Problem
	fault   fault

	mu     sync.Mutex
	blobs  map[proof.Blob][]byte
	counts map[string]int
}

func newWorkers(p Problem, f fault, engines ...*Engine) *workers {
	return &workers{engines: engines, problem: p, fault: f, blobs: map[proof.Blob][]byte{}, counts: map[string]int{}}
}

func (w *workers) keeper(pace proof.Pace) *proof.Keeper {
	return proof.NewKeeper("", nil, nil).AtPace(pace).With(checkpoint.NewFolder(""), w)
}

func (w *workers) count(what string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.counts[what]++
	return w.counts[what]
}

func (w *workers) Threads() int { return len(w.engines) }
func (*workers) Room() int64    { return math.MaxInt64 }

func (w *workers) Work(ctx context.Context, s proof.Subject, units []proof.Path) (proof.Outcome, error) {
	if s.Pruning == Automaton.Reversed() {
		w.count("reversed")
	}
	if r := s.Route; r != nil {
		w.count(fmt.Sprint("fills ", r.Fills, ", behind ", r.Behind != nil))
	}
	s.Depot = w
	out, err := w.engines[w.count("tasks")%len(w.engines)].Work(ctx, w.problem.Board, w.problem.Goal, s, units)
	w.count("lacks " + string(out.Lack))
	return out, err
}

func (w *workers) Put(_ context.Context, data []byte) (proof.Blob, error) {
	turn := w.count("puts")
	blob := proof.Blob{Hash: fmt.Sprintf("%x", sha256.Sum256(data)), Size: int64(len(data))}
	if turn%3 == 0 && w.fault == refused {
		return proof.Blob{}, errors.New("a made-up refusal")
	} else if turn%3 == 0 && w.fault == lost {
		return blob, nil
	} else if turn%3 == 0 && w.fault == cutShort {
		data = data[:len(data)/2/proof.BlobGrain*proof.BlobGrain]
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.blobs[blob] = slices.Clone(data)
	return blob, nil
}

func (w *workers) Get(_ context.Context, blob proof.Blob, take func([]byte)) error {
	w.mu.Lock()
	data, held := w.blobs[blob]
	w.mu.Unlock()
	for part := range slices.Chunk(data, 10*proof.BlobGrain) {
		take(part)
	}
	if !held || int64(len(data)) != blob.Size {
		return errors.New("a made-up loss")
	}
	return nil
}

func (w *workers) Drop(_ context.Context, blob proof.Blob) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.blobs, blob)
}

// With no beams, a store that lacked a node of the solution would raise the bound past it.
func TestASpreadStoreLosesNoSolutionWhateverFails(t *testing.T) {
	pace := proof.Pace{SmallestTask: 200, LargestTask: 500, SaveEvery: time.Hour}
	rng, size := rand.New(rand.NewPCG(4, 4)), boardtest.Size(t, "4x3")
	leader, worker := smallTables(t, size, 1), smallTables(t, size, 2)
	small := New(search.Config{NoCache: true, Threads: 1, Memory: 1 << 20})
	t.Cleanup(small.Tables.Close)
	seen := map[string]int{}
	for i := range 24 {
		goal := boardtest.Shuffled(t, rng, board.Last(size))
		p := Problem{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}
		w := newWorkers(p, fault(i%4), worker)
		if i%3 == 0 {
			w.engines = append(w.engines, small)
		}
		got := run(t, leader, p, w.keeper(pace), math.MaxInt64, func(m *tabled) error {
			route := meet.Route{Bound: m.Best.LowerBound, Reversed: rng.IntN(2) == 0, Threshold: rng.IntN(5) - 2, Stored: 2000, Searched: 2000}
			return m.iterateFromBothEnds(m.Context(), route, 1<<20, 0)
		})
		if want := run(t, leader, p, nil, math.MaxInt64, forward); !got.Optimal || got.Length() != want.Length() {
			t.Errorf("%v to %v is %d moves, not %+v", p.Board, goal, want.Length(), got)
		}
		for what, count := range w.counts {
			seen[what] += count
		}
	}
	for _, what := range []string{"fills true, behind true", "fills false, behind true", "lacks memory", "lacks blob"} {
		if seen[what] == 0 {
			t.Errorf("no task had %q: %v", what, seen)
		}
	}
}

func TestAClusterTakesAboutTheNodesOfOneMachine(t *testing.T) {
	pace := proof.Pace{Long: 1000, SmallestTask: 2000, LargestTask: 5000, SaveEvery: time.Hour}
	b := boardtest.Parse(t, "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0") // the transposed goal, whose two ends are alike
	p := Problem{Board: b, Goal: board.Last(b.Size())}
	refute := func(keeper *proof.Keeper, prove func(*tabled) error) int64 {
		return run(t, smallTables(t, b.Size(), 1), p, keeper, math.MaxInt64, func(m *tabled) error {
			m.ladder.Tiers = m.ladder.Tiers[:1]
			if m.Best.LowerBound > 60 {
				return context.Canceled
			}
			return prove(m)
		}).Nodes
	}
	bothEnds := func(m *tabled) error {
		route := meet.Route{Bound: m.Best.LowerBound, Threshold: 1, Stored: m.route.Searched, Searched: m.route.Searched}
		return m.iterateFromBothEnds(m.Context(), route, 1<<20, 0)
	}
	oneWay, alone := refute(nil, forward), refute(nil, bothEnds)
	spread := refute(newWorkers(p, sound, smallTables(t, b.Size(), 1)).keeper(pace), bothEnds)
	if float64(spread) > 1.01*float64(alone) || float64(oneWay) < 1.1*float64(alone) {
		t.Errorf("%d nodes from the board, %d from both ends, and %d on a cluster", oneWay, alone, spread)
	}
}

func TestWorkersTakeTheViewsThatWereChosen(t *testing.T) {
	rng, size := rand.New(rand.NewPCG(2, 2)), boardtest.Size(t, "4x3")
	leader, worker := choosy(t, size), smallTables(t, size, 1)
	unusual := 0
	for range 8 {
		goal := boardtest.Shuffled(t, rng, board.Last(size))
		p := Problem{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}
		w := newWorkers(p, sound, worker)
		got := run(t, leader, p, w.keeper(proof.Pace{SmallestTask: 200, LargestTask: 500, SaveEvery: time.Hour}), math.MaxInt64, func(m *tabled) error {
			err := m.Prove()
			views := m.ends()[1].Set.Partitions
			standard := slices.ContainsFunc(pdb.Plans(frame.Of(goal).Case), func(p *pdb.Plan) bool { return p.Partitions == views })
			plan, _ := planOfViews(goal, m.viewsTowards(false))
			set := worker.Tables.Held(plan.Key)
			defer set.Release()
			if set != nil && !standard {
				unusual++
			}
			return err
		})
		if want := run(t, leader, p, nil, math.MaxInt64, forward); !got.Optimal || got.Length() != want.Length() {
			t.Errorf("%v to %v is %d moves, not %+v", p.Board, goal, want.Length(), got)
		}
	}
	if unusual == 0 {
		t.Error("no worker had the tables of chosen views")
	}
}
