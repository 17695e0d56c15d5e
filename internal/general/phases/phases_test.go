package phases_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/phases"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/general/words"
)

// With its points and moves in a random order, the cube must still give Kociemba's phases, whose sizes are published.
func TestTheCubeGivesKociembasPhases(t *testing.T) {
	if testing.Short() {
		t.Skip("builds tables")
	}
	s, _ := format.Builtin("cube:3")
	m, _, _ := s.Model(spec.Choice{})
	rng, renaming := rand.New(rand.NewPCG(1, 2)), group.Identity(m.Points)
	rng.Shuffle(len(renaming), func(i, j int) { renaming[i], renaming[j] = renaming[j], renaming[i] })
	var moves []group.Perm
	for _, move := range rng.Perm(len(m.Moves)) {
		moves = append(moves, renaming.Inverse().Then(m.Moves[move]).Then(renaming))
	}
	m = model.New(m.Cells, moves)
	reducer := words.NewReducer(m)
	chain, err := phases.Find(t.Context(), nil, m, reducer)
	if err != nil || len(chain.Phases) != 2 || math.Round(chain.Phases[0].States) != 2_217_093_120 || chain.Phases[1].States != 19_508_428_800 {
		t.Fatalf("%d phases: %v", len(chain.Phases), err)
	}
	stored, err := chain.Encode()
	if _, cut := phases.Decode(stored[:len(stored)-1]); err != nil || cut == nil {
		t.Fatalf("stored with %v; read with %v when cut short", err, cut)
	}
	if chain, err = phases.Decode(stored); err != nil {
		t.Fatal(err)
	}
	solver, never := phases.NewSolver(chain, reducer), func(int64) error { return nil }
	for range 10 {
		member := m.Group.Random(rng)
		first, wider := solver.Solve(member, 1, math.MaxInt32, never), solver.Solve(member, 200, math.MaxInt32, never)
		// The phases need at most 12 and 18 moves.
		if !slices.Equal(m.Play(group.Identity(m.Points), wider), member) || len(first) > 12+18 || len(wider) > min(23, len(first)+1) {
			t.Errorf("%v, and at first %v, for %v", wider, first, member)
		}
	}
}
