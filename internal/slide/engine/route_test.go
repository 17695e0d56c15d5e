package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/search"
)

// smallTables returns an engine that holds the smallest tables for each case of a shape, and samples every iteration.
func smallTables(t *testing.T, size board.Size, threads int) *Engine {
	e := New(search.Config{NoCache: true, Threads: threads, Memory: 12 << 20})
	e.tuning.sampleFrom = 0
	t.Cleanup(e.Tables.Close)
	for _, c := range frame.Cases(size) {
		set := e.Tables.Load(pdb.Plans(c)[0].Recipes())
		t.Cleanup(set.Release)
		<-set.Done
		if set.Err != nil {
			t.Fatal(set.Err)
		}
	}
	return e
}

// steered is the method without beams, so that an iteration that misses a solution raises the bound too far.
type steered struct {
	*tabled
	prove func() error
}

func (steered) Improve(float64, bool) (bool, error) { return false, nil }
func (s steered) Prove() error                      { return s.prove() }

// stoppedTree calls stop once it has been asked to search so many units.
type stoppedTree struct {
	proof.Tree
	units *atomic.Int64
	stop  func()
}

func (s stoppedTree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	if s.units.Add(-1) < 0 {
		s.stop()
	}
	return s.Tree.Search(path, poll)
}

// run searches by a steered method, until the proof or for so many units.
func run(t *testing.T, e *Engine, p Problem, keeper *proof.Keeper, units int64, prove func(*tabled) error) search.Result[board.Move] {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	j := e.newJob(ctx, p, Options{Checkpoints: anytime.CheckpointsOf(keeper), Optimal: true})
	defer j.Stop()
	e.Cores.Enter(ctx)
	defer e.Cores.Leave()
	m := j.newTabled()
	defer m.release()
	var left atomic.Int64
	left.Store(units)
	m.Tree = func(bound int) proof.Tree { return stoppedTree{m.tree(bound), &left, cancel} }
	err := j.Recall()
	if err == nil {
		err = j.Alternate(steered{m, func() error { return prove(m) }})
	}
	status, err := j.Finish(err)
	if err != nil {
		t.Fatalf("%v to %v: %v", p.Board, p.Goal, err)
	}
	return status
}

func forward(m *tabled) error {
	m.Reversed = false
	return m.Iterate(m.Context(), &m.Prover, 0)
}

func TestAProofMayChangeItsRouteAtEveryStop(t *testing.T) {
	pace := proof.Pace{SmallestTask: 20, LargestTask: 50, SaveEvery: time.Hour}
	type kind struct{ reversed, stored, resumed bool }
	rng, seen := rand.New(rand.NewPCG(1, 1)), map[kind]int{}
	for i, shape := range []string{"4x3", "2x6", "3x5", "4x4"} {
		size := boardtest.Size(t, shape)
		e := smallTables(t, size, 1+i%2*2)
		for range 6 {
			goal := boardtest.Shuffled(t, rng, board.Last(size))
			p := Problem{Board: boardtest.Walked(rng, goal, 400), Goal: goal}
			want := run(t, e, p, nil, math.MaxInt64, forward)
			keeper := proof.NewKeeper("", nil, nil).AtPace(pace).With(&oneState{state: checkpoint.State{Bound: board.Manhattan(p.Board, goal)}}, nil)
			var got search.Result[board.Move]
			for units := int64(1); !got.Optimal; units += 1 + units/4 {
				got = run(t, e, p, keeper, units, func(m *tabled) error {
					begun, reversed, _ := m.Begun(&m.Prover)
					k := kind{rng.IntN(2) == 0, rng.IntN(3) > 0, false}
					if k.resumed = begun && rng.IntN(5) > 0; k.resumed { // or else the saved units may have to be dropped
						k.reversed = reversed
					}
					seen[k]++
					if !k.stored {
						m.Reversed = k.reversed
						return m.Iterate(m.Context(), &m.Prover, 0)
					}
					route := meet.Route{Bound: m.Best.LowerBound, Reversed: k.reversed, Threshold: rng.IntN(7) - 3, Stored: 1, Searched: 1e5}
					return m.iterateFromBothEnds(m.Context(), route, 8<<(4*rng.IntN(4)), 0)
				})
				if got.LowerBound > want.Length() {
					t.Fatalf("%v to %v is %d moves, but the bound is %d", p.Board, goal, want.Length(), got.LowerBound)
				}
			}
		}
	}
	if len(seen) < 8 {
		t.Errorf("only these kinds of iteration ran: %v", seen)
	}
}

// oneState is a store of one checkpoint, which goes through its stored form.
type oneState struct{ state checkpoint.State }

func (o *oneState) Load(key checkpoint.Key) (checkpoint.State, error) {
	return checkpoint.Decode(key, checkpoint.Encode(key, o.state))
}

func (o *oneState) Save(_ checkpoint.Key, s checkpoint.State) error {
	o.state = s
	return nil
}

// lopsided returns a 15-puzzle of 50 moves that is much cheaper to search from its goal.
func lopsided(t *testing.T) Problem {
	b := boardtest.Parse(t, "10 7 1 5/14 12 11 4/9 8 0 15/2 6 13 3")
	return Problem{Board: b, Goal: board.Last(b.Size())}
}

func TestChosenRoutesSaveNodes(t *testing.T) {
	pace := proof.DefaultPace()
	pace.Long = 1000
	p := lopsided(t)
	e, chosen := smallTables(t, p.Goal.Size(), 1), (*tabled).Prove
	w := newWorkers(p, sound, smallTables(t, p.Goal.Size(), 2))
	for name, c := range map[string]struct {
		keeper *proof.Keeper
		prove  func(*tabled) error
		nodes  int64
	}{
		"forward":   {nil, forward, 102014},
		"chosen":    {nil, chosen, 17595},
		"a cluster": {w.keeper(pace), chosen, 0},
	} {
		if got := run(t, e, p, c.keeper, math.MaxInt64, c.prove); !got.Optimal || got.Length() != 50 || c.keeper == nil && got.Nodes != c.nodes {
			t.Errorf("%s: %+v, want %d nodes", name, got, c.nodes)
		}
	}
	if w.counts["reversed"] == 0 {
		t.Errorf("the workers' tasks were %v", w.counts)
	}
}

func TestSomeBoardsAreSearchedFromBothEnds(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(3, 3)), board.Last(boardtest.Size(t, "4x4"))
	e, stores := smallTables(t, goal.Size(), 1), 0
	e.tuning.sampleFrom = 1e3
	for range 20 {
		p := Problem{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}
		got := run(t, e, p, nil, math.MaxInt64, func(m *tabled) error {
			if m.route.Stored > 0 {
				stores++
			}
			return m.Prove()
		})
		if want := run(t, e, p, nil, math.MaxInt64, forward); !got.Optimal || got.Length() != want.Length() {
			t.Errorf("%v is %d moves, not %+v", p.Board, want.Length(), got)
		}
	}
	if stores == 0 {
		t.Error("no iteration had a store")
	}
}

func TestOnlyTheTimeLimitGivesAProofTime(t *testing.T) {
	b := boardtest.Parse(t, "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0") // the transposed goal: 72 moves
	e, p := smallTables(t, b.Size(), 1), Problem{Board: b, Goal: board.Last(b.Size())}
	got := run(t, e, p, nil, math.MaxInt64, func(m *tabled) error {
		if m.Nodes() < 10_000 {
			return m.Prove()
		}
		err := m.firstSolution()
		endTime(t, m)
		m.outermost = true
		m.foresee()
		return err
	})
	if got.Stopped != search.StoppedTime || got.ProofTime <= 0 {
		t.Errorf("%+v", got)
	}
	r, err := e.Solve(t.Context(), lopsided(t), Options{Time: time.Hour})
	if err != nil || r.ProofTime != 0 {
		t.Errorf("%+v, %v", r, err)
	}
}

// endTime gives a search a clock that has run out.
func endTime(t *testing.T, m *tabled) {
	m.Clock = budget.NewClock(t.Context(), time.Nanosecond, nil)
	t.Cleanup(m.Clock.Stop)
	<-m.Context().Done()
}

// The estimate of a proof's time is made when no time is left, and needs a sample as large as any.
func TestASampleIsNotCutByTheClock(t *testing.T) {
	p, samples := lopsided(t), 0
	run(t, smallTables(t, p.Goal.Size(), 1), p, nil, math.MaxInt64, func(m *tabled) error {
		if clock := m.Clock; m.route.Bound != 0 && samples == 0 {
			const bound, nodes = 70, 10 * leastSample / sampleShare
			want, least := m.sample(bound, nodes), m.sample(bound, 0)
			endTime(t, m)
			got := m.sample(bound, nodes)
			m.Clock = clock
			if !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, least) {
				t.Errorf("%v, want %v; the least sample is %v", got, want, least)
			}
			samples++
		}
		return m.Prove()
	})
	if samples == 0 {
		t.Error("no iteration was sampled")
	}
}

// On hard boards, bigger tables for one end save more than the way back does, so it must not put them off.
func TestTablesGrowAsEarlyAsWithoutTheWayBack(t *testing.T) {
	goal := board.Last(boardtest.Size(t, "4x3"))
	p := Problem{Board: boardtest.Parse(t, "11 10 9 8/7 6 5 4/3 1 2 0"), Goal: goal}
	tier := func(nodes float64, back bool) int {
		e := smallTables(t, goal.Size(), 1)
		j := e.newJob(t.Context(), p, Options{Optimal: true})
		defer j.Stop()
		e.Cores.Enter(t.Context())
		defer e.Cores.Leave()
		m := j.newTabled()
		defer m.release()
		if back {
			m.back.Set, m.back.Tier = e.Tables.Held(m.ladder.Tiers[0]), 0
		}
		m.Forecast.Expect(nodes)
		if err := m.chooseTables(); err != nil {
			t.Fatal(err)
		}
		return m.ladder.Tier
	}
	for nodes := 1e3; ; nodes *= 1.5 {
		if want := tier(nodes, false); want > 0 {
			if got := tier(nodes, true); got != want {
				t.Errorf("%.0f nodes get the tables of tier %d, want %d", nodes, got, want)
			}
			return
		} else if nodes > 1e9 {
			t.Fatal("the tables never grew")
		}
	}
}

// choosy returns an engine that chooses views before every iteration.
func choosy(t *testing.T, size board.Size) *Engine {
	e := New(search.Config{NoCache: true, Threads: 2})
	t.Cleanup(e.Tables.Close)
	for _, c := range frame.Cases(size) {
		plans := pdb.Plans(c)
		set := e.Tables.Load(plans[len(plans)-1].Recipes())
		t.Cleanup(set.Release)
		<-set.Done
	}
	e.tuning.sampleFrom, e.tuning.choiceScale = 0, 1e9
	e.tuning.leastCandidates, e.tuning.mostCandidateNodes = 1, 2000
	return e
}

func TestChosenViewsKeepTheLengths(t *testing.T) {
	rng, size, chosen := rand.New(rand.NewPCG(2, 2)), boardtest.Size(t, "4x3"), 0
	e := choosy(t, size)
	for range 12 {
		goal := boardtest.Shuffled(t, rng, board.Last(size))
		p := Problem{Board: boardtest.Shuffled(t, rng, goal), Goal: goal}
		want := run(t, e, p, nil, math.MaxInt64, forward)
		got := run(t, e, p, nil, math.MaxInt64, func(m *tabled) error {
			err := m.Prove()
			if m.ends()[1].Set != m.ladder.Set.Value {
				chosen++
			}
			return err
		})
		if !got.Optimal || got.Length() != want.Length() {
			t.Errorf("%v to %v is %d moves, not %+v", p.Board, goal, want.Length(), got)
		}
	}
	if chosen == 0 {
		t.Error("no iteration had chosen views")
	}
}

func TestABeamFromTheGoalGivesASolutionFromTheStart(t *testing.T) {
	p, beams := lopsided(t), 0
	run(t, smallTables(t, p.Goal.Size(), 1), p, nil, math.MaxInt64, func(m *tabled) error {
		if s, reversed, err := m.newBeam(100, 0); err == nil && reversed {
			length, err := m.runBeam(m.Context(), s, reversed) // which replays what it finds
			beams += min(1, length)
			if err != nil || m.Settled() {
				return err
			}
		}
		return m.Prove()
	})
	if beams == 0 {
		t.Error("no beam from the goal found a solution")
	}
}
