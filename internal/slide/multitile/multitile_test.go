package multitile

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
	"github.com/taquin/taquin/search"
)

func ignore(int64, float64) {}

func load(t *testing.T, plan Plan) *Tables { return enginetest.Load(t, plan.Recipes()).(*Tables) }

func solves(b, goal board.Board, moves []board.Move) bool { return board.Replay(b, goal, moves) == nil }

// shortest runs iterations up to the first solution.
func shortest(t *testing.T, b, goal board.Board, tables *Tables) (*Search, int) {
	t.Helper()
	s, err := NewSearch(b, goal, tables)
	if err != nil {
		t.Fatal(err)
	}
	for length := s.Bound(); ; length++ {
		moves, _ := enginetest.Iterate(t, Tree{s, length}, 1)
		if moves != nil && (!solves(b, goal, moves) || search.Length(search.MultiTile, moves) != length) {
			t.Fatalf("%v to %v in %d: %v", b, goal, length, moves)
		} else if moves != nil {
			return s, length
		}
	}
}

func shortestTableless(t *testing.T, b, goal board.Board) int {
	t.Helper()
	near := NewTableless(b, goal)
	for length := near.Bound(); ; length++ {
		moves, _ := enginetest.Iterate(t, TablelessTree{near, length, length%2 == 0}, 2)
		if moves != nil && (!solves(b, goal, moves) || search.Length(search.MultiTile, moves) != length) {
			t.Fatalf("%v to %v in %d: %v", b, goal, length, moves)
		} else if moves != nil {
			return length
		}
	}
}

func TestAgreesWithPlainSearch(t *testing.T) {
	names := []string{"2x2", "3x2", "2x4", "4x2", "3x3"}
	if testing.Short() {
		names = names[:3]
	}
	for _, name := range names {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			all, plans := boardtest.Reach(goal, true)[1:], Plans(goal)
			least, most := load(t, plans[0]), load(t, plans[len(plans)-1])
			for i, r := range slices.Backward(all) {
				if bound := NewTableless(r.Board, goal).Bound(); bound > r.Distance {
					t.Fatalf("%v to %v: the bound %d is above %d", r.Board, goal, bound, r.Distance)
				}
				if (len(all)-1-i)%(1+len(all)/300) != 0 {
					continue
				}
				_, searched := shortest(t, r.Board, goal, least)
				exact, _ := shortest(t, r.Board, goal, most)
				if searched != r.Distance || exact.Bound() != r.Distance || r.Distance < 16 && shortestTableless(t, r.Board, goal) != r.Distance {
					t.Fatalf("%v to %v: %d by search and %d by whole tables, want %d", r.Board, goal, searched, exact.Bound(), r.Distance)
				}
			}
		}
	}
}

func TestTablesAgreeWithNoTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, name := range []string{"4x4", "3x4", "5x3", "2x8", "7x2"} {
		for _, goal := range boardtest.Goals(t, boardtest.Size(t, name)) {
			tables := load(t, Plans(goal)[0])
			for range 5 {
				b := boardtest.Walked(rng, goal, 15)
				if b.Equal(goal) {
					continue
				}
				if _, got := shortest(t, b, goal, tables); got != shortestTableless(t, b, goal) {
					t.Errorf("%v to %v: %d moves, want %d", b, goal, got, shortestTableless(t, b, goal))
				}
			}
		}
	}
}

// The way back uses other tables, and trees that are large enough to be cut.
func TestDistanceIsSymmetricAndBeamsComeNear(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(2, 2)), board.Last(boardtest.Size(t, "4x4"))
	if testing.Short() {
		goal = board.Last(boardtest.Size(t, "4x3"))
	}
	tables := load(t, Plans(goal)[1])
	for range 4 {
		b := boardtest.Shuffled(t, rng, goal)
		s, there := shortest(t, b, goal, tables)
		if _, back := shortest(t, goal, b, load(t, Plans(b)[1])); back != there {
			t.Errorf("%v: %d moves there and %d back", b, there, back)
		}
		if moves := s.Beam(t.Context(), 200, 60, nil, ignore); !solves(b, goal, moves) || search.Length(search.MultiTile, moves) > there+4 {
			t.Errorf("%v: a beam gives %v, and the shortest has %d", b, moves, there)
		}
		if moves := s.Beam(t.Context(), 200, there-1, nil, ignore); moves != nil {
			t.Errorf("%v: a beam gives %v, below the shortest", b, moves)
		}
	}
}

func TestStoredTablesAreNamedAndVerified(t *testing.T) {
	store, patterns := tablefile.NewStore(t.TempDir(), nil), Plans(board.Snail(boardtest.Size(t, "4x3")))[0].patterns()
	for i, p := range patterns {
		block, err := store.Obtain(t.Context(), budget.NewCores(1), p.Spec(), func(bytes []byte) error {
			err := newTable(p, bytes).build(t.Context(), nil, func(float64) {})
			clear(bytes[:i%2*len(bytes)/8])
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		defer block.Free()
		if err := p.Check(block.Bytes); errors.Is(err, tablefile.ErrDamaged) != (i%2 == 1) {
			t.Errorf("table %d: %v", i, err)
		}
		if got, ok := ParseName(p.Spec().Name); !ok || got != p {
			t.Errorf("%s is read as %v", p.Spec().Name, got)
		}
	}
	for _, name := range []string{"", "multi-5x5-row0-000f", "multi-4x4-row4-000f", "multi-4x4-row0-800f", "multi-4x4-row0-7fff", "multi-4x4-row0-000fx"} {
		if _, ok := ParseName(name); ok {
			t.Errorf("%q is taken for a table", name)
		}
	}
}
