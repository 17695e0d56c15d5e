package phases

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/words"
)

func never(int64) error { return nil }

// disguised returns a built-in puzzle with its points and moves in a random order. It has only the powers of moves that keep accepts.
func disguised(name string, keep func(words.Syllable) bool) *model.Model {
	s, _ := format.Builtin(name)
	m, _, _ := s.Model(spec.Choice{})
	rng, renaming, reducer := rand.New(rand.NewPCG(1, 2)), group.Identity(m.Points), words.NewReducer(m)
	rng.Shuffle(len(renaming), func(i, j int) { renaming[i], renaming[j] = renaming[j], renaming[i] })
	var moves []group.Perm
	for _, move := range rng.Perm(len(m.Moves)) {
		if keep == nil || keep(reducer.Of[move]) {
			moves = append(moves, renaming.Inverse().Then(m.Moves[move]).Then(renaming))
		}
	}
	return model.New(m.Cells, moves)
}

// solverOf finds a chain and reads it back from its table. A shrink above 1 makes its balls smaller.
func solverOf(t *testing.T, m *model.Model, shrink int) *Solver {
	t.Helper()
	reducer := words.NewReducer(m)
	chain, err := Find(t.Context(), nil, m, reducer)
	if err != nil || len(chain.Phases) == 0 {
		t.Fatalf("no chain: %v", err)
	}
	for i := range chain.Phases {
		chain.Phases[i].Buckets /= shrink
	}
	table := make([]byte, chain.Size())
	if err := chain.Fill(t.Context(), nil, table); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(table[:len(table)-8]); err == nil {
		t.Error("a table that was cut short is read")
	}
	chain, err = Read(table)
	if err != nil {
		t.Fatal(err)
	}
	return NewSolver(chain, reducer)
}

// meanLength solves and replays some random members.
func meanLength(t *testing.T, m *model.Model, s *Solver, nodes float64) float64 {
	t.Helper()
	const count = 4
	rng, total := rand.New(rand.NewPCG(3, 4)), 0
	for range count {
		member := m.Group.Random(rng)
		moves, _ := s.Solve([]group.Perm{member}, nodes, 1<<20, math.MaxInt32, never)
		if !slices.Equal(m.Play(group.Identity(m.Points), moves), member) {
			t.Fatalf("%v does not make %v", moves, member)
		}
		total += len(moves)
	}
	return float64(total) / count
}

// The sizes of Kociemba's phases are published, and so are their counts of cosets by distance.
func TestTheCubeGivesKociembasPhases(t *testing.T) {
	m := disguised("cube:3", nil)
	s := solverOf(t, m, 8)
	if len(s.Phases) != 2 || math.Round(s.Phases[0].States) != 2_217_093_120 || s.Phases[1].States != 19_508_428_800 {
		t.Fatalf("%d phases, the first of %g states", len(s.Phases), s.Phases[0].States)
	}
	for i, published := range [][]int{{1, 4, 50, 592, 7156, 87236, 1043817}, {1, 10, 67, 456, 3079, 19948, 123074, 736850}} {
		var counts [maxRadius + 1]int
		for _, bucket := range s.Phases[i].ball.buckets {
			for ; bucket != 0; bucket >>= entryBits {
				counts[bucket&distanceMask-1]++
			}
		}
		for distance, want := range published {
			if got := counts[distance]; got > want || got < want-want/200 { // a few share a fingerprint
				t.Errorf("phase %d has %d cosets at distance %d, want %d", i+1, got, distance, want)
			}
		}
	}
	if narrow, wide := meanLength(t, m, s, 1), meanLength(t, m, s, 1e6); wide > 21 || wide >= narrow {
		t.Errorf("a mean of %v moves, and %v with the narrowest beam", wide, narrow)
	}
}

func TestTurnsOfSeveralMoves(t *testing.T) {
	for name, c := range map[string]struct {
		keep func(words.Syllable) bool
		most float64
	}{
		"quarter turns": {func(s words.Syllable) bool { return s.Power != 2 }, 31},
		"one way":       {func(s words.Syllable) bool { return s.Power == 1 }, 44},
	} {
		m := disguised("cube:3", c.keep)
		if mean := meanLength(t, m, solverOf(t, m, 16), 3e5); mean > c.most {
			t.Errorf("%s: a mean of %v moves", name, mean)
		}
	}
}

func TestTheMegaminxGivesALongChain(t *testing.T) {
	if testing.Short() {
		t.Skip("builds tables")
	}
	m := disguised("megaminx", nil)
	if mean := meanLength(t, m, solverOf(t, m, 1), 3e6); mean > 81 {
		t.Errorf("a mean of %v moves", mean)
	}
}

// Kociemba's phases single out one axis, so the cube's 48 symmetries give three searches.
func TestTheCubeHasThreeViews(t *testing.T) {
	s, _ := format.Builtin("cube:3")
	m, _, _ := s.Model(spec.Choice{})
	symmetries, whole := symmetry.Find(&model.Problem{Model: m, Palette: s.Solving.Palette, Goals: s.Targets}, 1<<26, func() error { return nil })
	if views := solverOf(t, m, 64).Views(symmetries); !whole || len(symmetries) != 48 || len(views) != 3 {
		t.Errorf("%d views of %d symmetries", len(views), len(symmetries))
	}
}
