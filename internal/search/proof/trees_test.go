package proof_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	general "github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
	"github.com/taquin/taquin/search"
)

// slowTree ends its run after some units, and now and then is overdue.
type slowTree struct {
	proof.Tree
	left *atomic.Int64
	stop func()
}

func (s slowTree) Search(unit proof.Path, poll proof.Poll) ([]int, error) {
	left := s.left.Add(-1)
	if left <= 0 {
		s.stop()
	}
	for left <= 0 || left == 200 {
		if err := poll(0); err != nil {
			return nil, err
		}
	}
	return s.Tree.Search(unit, poll)
}

// proveWithStops runs the iterations from a bound up, stopping at random and going on from the stored
// form. There is no beam to find the solution, so a unit that is lost makes the length wrong.
func proveWithStops(t *testing.T, random *rand.Rand, from, stride int, tree func(bound int) proof.Tree) (solution []int, stops int) {
	pace := proof.Pace{SmallestTask: 200, LargestTask: 200, Overdue: 2 * time.Millisecond}
	for state := (checkpoint.State{Bound: from}); ; {
		ctx, stop := context.WithCancel(t.Context())
		slow := slowTree{tree(state.Bound), new(atomic.Int64), stop}
		slow.left.Store(2 << random.IntN(8))
		it := proof.Iteration{Frontier: proof.Resume(slow, float64(int(1)<<random.IntN(22)), state, pace), Cores: enginetest.Cores(t, 2)}
		solution, err := it.Run(ctx)
		stop()
		if solution != nil {
			return solution, stops
		} else if err == nil {
			state = checkpoint.State{Bound: state.Bound + stride}
			continue
		} else if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		stops++
		it.Record(&state)
		if state, err = checkpoint.Decode(checkpoint.Key{}, checkpoint.Encode(checkpoint.Key{}, state)); err != nil {
			t.Fatal(err)
		}
	}
}

func wantStops(t *testing.T, stops int) {
	if stops < 20 {
		t.Errorf("only %d stops", stops)
	}
}

func TestSingleTileProofIsRightAcrossStopsTablesAndAutomata(t *testing.T) {
	goal := board.Snail(boardtest.Size(t, "4x3"))
	f, random, stops := frame.Of(goal), rand.New(rand.NewPCG(3, 4)), 0
	engines := []expand.Engine{
		expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 30_000)),
		expand.NewEngine(enginetest.Set(t, goal, 0), fsm.For(f.Size, 10)),
		expand.NewEngine(enginetest.Set(t, goal, 1), fsm.For(f.Size, 1000)),
	}
	for round := range 60 {
		b := boardtest.Walked(random, goal, 101+round)
		plain := tableless.New(b, goal)
		var want []board.Move
		for bound := plain.Bound(); want == nil; bound += 2 {
			want, _, _ = plain.Iterate(t.Context(), bound, 0)
		}
		moves, n := proveWithStops(t, random, plain.Bound(), 2, func(bound int) proof.Tree {
			if round%4 == 0 {
				return tableless.Tree{Of: plain, Bound: bound}
			}
			engine := engines[random.IntN(len(engines))]
			root, err := engine.Root(f.Homes(b))
			if err != nil {
				t.Fatal(err)
			}
			return ida.Tree{Engine: engine, Frame: f, Root: root, Bound: bound, Forecast: float64(int(1) << random.IntN(22))}
		})
		stops += n
		if len(moves) != len(want) || board.Replay(b, goal, proof.Convert[board.Move](moves)) != nil {
			t.Errorf("%v: %v, want %d moves", b, moves, len(want))
		}
	}
	wantStops(t, stops)
}

// The lengths come from whole iterations, which package multitile compares with a breadth-first search.
func TestMultiTileProofIsRightAcrossStopsAndTables(t *testing.T) {
	goal := board.Snail(boardtest.Size(t, "4x4"))
	plans, random := multitile.Plans(goal), rand.New(rand.NewPCG(5, 6))
	tables := []any{enginetest.Load(t, plans[0].Recipes()), enginetest.Load(t, plans[1].Recipes())}
	for _, steps := range []int{22, 50} { // without tables, and with
		stops := 0
		for range 12 {
			b := boardtest.Walked(random, goal, steps)
			tabled := func(bound int) proof.Tree {
				s, err := multitile.NewSearch(b, goal, tables[random.IntN(2)].(*multitile.Tables))
				if err != nil {
					t.Fatal(err)
				}
				return multitile.Tree{Of: s, Length: bound}
			}
			var want []board.Move
			for bound := 1; want == nil; bound++ {
				want, _ = enginetest.Iterate(t, tabled(bound), 1)
			}
			solution, n := proveWithStops(t, random, search.Length(search.MultiTile, want)-1, 1, func(bound int) proof.Tree {
				if steps < 50 {
					return multitile.TablelessTree{Of: multitile.NewTableless(b, goal), Length: bound}
				}
				return tabled(bound)
			})
			moves := proof.Convert[board.Move](solution)
			stops += n
			if search.Length(search.MultiTile, moves) != search.Length(search.MultiTile, want) || board.Replay(b, goal, moves) != nil {
				t.Errorf("%v: %v, want as few as %v", b, moves, want)
			}
		}
		wantStops(t, stops)
	}
}

func TestGeneralProofIsRightAcrossStops(t *testing.T) {
	const pancakes = 7
	p, solved := &model.Problem{}, group.Identity(pancakes)
	var cells []model.Cell
	var flips []group.Perm
	for i := range pancakes {
		cells, p.Palette = append(cells, model.Cell{First: i, Turns: 1}), append(p.Palette, model.Kind{First: i, Turns: 1, Count: 1})
		if flip := group.Identity(pancakes); i > 0 {
			slices.Reverse(flip[:i+1])
			flips = append(flips, flip)
		}
	}
	p.Model, p.Goals = model.New(cells, flips), []model.Goal{{Colours: solved}}
	states, distances := [][]group.Point{solved}, map[string]int{group.Key(solved): 0}
	for i := 0; i < len(states); i++ {
		for _, flip := range flips {
			next := flip.Apply(states[i])
			if _, seen := distances[group.Key(next)]; !seen {
				states, distances[group.Key(next)] = append(states, next), distances[group.Key(states[i])]+1
			}
		}
	}
	automaton, random, stops := prune.Learn(pancakes, flips, 1<<20, t.Context().Err), rand.New(rand.NewPCG(7, 8)), 0
	for round := range 40 {
		state := states[1+random.IntN(len(states)-1)]
		moves, n := proveWithStops(t, random, 1, 1, func(length int) proof.Tree {
			return &general.Tree{Problem: p, Root: state, Length: length, Bounds: []bound.Bound{bound.Bonds(p, t.Context().Err)}[:round%2], Automaton: automaton, Openings: automaton[0]}
		})
		stops += n
		if len(moves) != distances[group.Key(state)] || !p.Solved(p.Play(state, moves)) {
			t.Errorf("%v: %v, want %d moves", state, moves, distances[group.Key(state)])
		}
	}
	wantStops(t, stops)
}
