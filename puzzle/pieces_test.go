package puzzle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/perm"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// stickered returns a random puzzle of four pieces and a fixed cell, as shuffled stickers in a few colours.
func stickered(rng *rand.Rand) plain {
	const places = 4
	turns, sides := 1+rng.IntN(4), 1+rng.IntN(2)
	turns = max(turns/sides, 3-sides) // a piece has a sticker for each turn and side
	cells := rng.Perm(places*turns*sides + 1)
	cell := func(place, turn, side int) int { return cells[(place*turns+turn%turns)*sides+side] }
	p := plain{metric: []search.Metric{puzzle.Powers, puzzle.Quarter}[rng.IntN(2)]}
	p.Cells, p.Orientations = len(cells), 1
	for i := range 3 {
		to, cycle := slices.Sorted(slices.Values(cells)), rng.Perm(places)[:2+rng.IntN(2)]
		for k, from := range cycle {
			twist := rng.IntN(turns)
			for sticker := range turns * sides {
				to[cell(from, sticker/sides, sticker%sides)] = cell(cycle[(k+1)%len(cycle)], sticker/sides+twist, sticker%sides)
			}
		}
		p.Moves = append(p.Moves, puzzle.Move{Name: string(rune('A' + i)), Cycles: must(perm.Cycles(to)), Twists: make([]int, p.Cells), OneWay: rng.IntN(6) == 0})
	}
	colours := 2 + rng.IntN(4)
	for range p.Cells {
		p.Start = append(p.Start, fmt.Sprint("c", rng.IntN(colours)))
	}
	p.Goals = []puzzle.State{p.Start}
	return p
}

func TestStickersAgainstPlainSearch(t *testing.T) {
	rng, asPieces := rand.New(rand.NewPCG(30, 1)), 0
	for range 40 {
		model := stickered(rng)
		states := slices.Concat(model.layers(model.Start)...)
		if rng.IntN(2) == 0 {
			model.Goals = append(model.Goals, [...]puzzle.State{states[rng.IntN(len(states))], model.jumble(rng)}[rng.IntN(2)])
		}
		p := must(puzzle.New(model.Definition, model.metric))
		checkCounts(t, model, p)
		solver, searching := newSolver(t, p), newSolver(t, p, puzzle.Table, puzzle.Greedy)
		for _, state := range []puzzle.State{states[len(states)-1], states[len(states)/2], model.jumble(rng)} {
			distance := model.distance(state)
			checkSolution(t, p, solver, state, distance, fmt.Sprint(model))
			checkSolution(t, p, searching, state, distance, fmt.Sprint(model))
		}
		hardest := must(solver.CensusWith(t.Context(), puzzle.CensusOptions{Hardest: 1})).Hardest[0]
		if layers := model.layers(model.Start); !slices.ContainsFunc(layers[len(layers)-1], hardest.Matches) {
			t.Errorf("%v: %v is not among the hardest", model, hardest)
		}
		if strings.Contains(fmt.Sprint(must(solver.Solve(t.Context(), model.Start, puzzle.Options{Explain: true})).Savings), " pieces}") {
			asPieces++
		}
	}
	if asPieces < 20 {
		t.Errorf("only %d puzzles were searched as pieces", asPieces)
	}
}

func TestPiecesOfTheSolids(t *testing.T) {
	for name, want := range map[string]string{
		"cube:3": "54 cells are searched as 20 pieces", "cube:4": "96 cells are searched as 56 pieces", "megaminx": "132 cells are searched as 50 pieces",
		"pyraminx": "36 cells are searched as 14 pieces", "skewb": "30 cells are searched as 13 pieces", "cube222": "as they are written",
	} {
		p := builtin(name, puzzle.Powers)
		start, _ := p.Start()
		if got := fmt.Sprint(must(newSolver(t, p).Solve(t.Context(), start, puzzle.Options{Explain: true})).Savings); !strings.Contains(got, want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
