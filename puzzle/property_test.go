package puzzle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// sparsePuzzle is like randomPuzzle, but has few and short moves, so that it falls into several orbits.
func sparsePuzzle(rng *rand.Rand) plain {
	p := plain{metric: []search.Metric{puzzle.Powers, puzzle.Quarter}[rng.IntN(2)]}
	p.Orientations = []int{1, 1, 2, 3, 4}[rng.IntN(5)]
	p.Cells = []int{0, 9, 6, 5, 5}[p.Orientations] - rng.IntN(3)
	labels := p.Cells - rng.IntN(2)*rng.IntN(p.Cells-1)
	for cell := range p.Cells {
		p.Start = append(p.Start, fmt.Sprint("p", cell%labels))
	}
	for i := range 1 + rng.IntN(3) {
		cells := rng.Perm(p.Cells)[:2+rng.IntN(min(p.Cells-1, 5-i))]
		cut := rng.IntN(len(cells))
		m := puzzle.Move{Name: string(rune('A' + i)), Cycles: [][]int{cells[:cut], cells[cut:]}, OneWay: rng.IntN(4) == 0, Twists: make([]int, p.Cells)}
		for _, cell := range cells {
			m.Twists[cell] = rng.IntN(2) * rng.IntN(p.Orientations)
		}
		p.Moves = append(p.Moves, m)
	}
	p.Start = p.jumble(rng)
	for range 1 + rng.IntN(3) {
		goal := p.jumble(rng)
		for i := 0; i < 20 && rng.IntN(8) > 0; i++ { // most goals can be reached
			if i == 0 {
				goal = p.Start
			}
			goal = p.once(goal, p.Moves[rng.IntN(len(p.Moves))])
		}
		for range rng.IntN(2) * rng.IntN(3) {
			goal[rng.IntN(p.Cells)] = puzzle.Any
		}
		p.Goals = append(p.Goals, goal)
	}
	return p
}

// file writes a definition as a user would.
func (p plain) file() string {
	var text strings.Builder
	fmt.Fprintf(&text, "cells %d\norientations %d\n", p.Cells, p.Orientations)
	for _, m := range p.Moves {
		fmt.Fprint(&text, map[bool]string{false: "move ", true: "oneway "}[m.OneWay], m.Name, " ")
		for _, cycle := range m.Cycles {
			var cells []string
			for _, cell := range cycle {
				cells = append(cells, strings.TrimSuffix(fmt.Sprint(cell+1, "+", m.Twists[cell]), "+0"))
			}
			if cells != nil {
				fmt.Fprintf(&text, "(%s)", strings.Join(cells, " "))
			}
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintln(&text, "start", strings.Join(p.Start, " "))
	for _, goal := range p.Goals {
		fmt.Fprintln(&text, "goal", strings.Join(goal, " "))
	}
	return text.String()
}

func TestGeneratedFilesAgainstPlainSearch(t *testing.T) {
	seeds := uint64(40)
	if testing.Short() {
		seeds = 10
	}
	for seed := range seeds {
		model := sparsePuzzle(rand.New(rand.NewPCG(seed, 3)))
		p, err := puzzle.Read(strings.NewReader(model.file()), model.metric)
		if err != nil {
			t.Fatalf("%s: %v", model.file(), err)
		}
		checkCounts(t, model, p)
		distance := model.distance(model.Start)
		for _, without := range puzzle.Reductions() {
			// With no table an unsolvable state, or a far one, takes too long to prove.
			if without != puzzle.Table || distance < 10 && distance >= 0 {
				checkSolution(t, p, newSolver(t, p, without), model.Start, distance, fmt.Sprintf("%swithout %v", model.file(), without))
			}
		}
	}
}

func TestCensusWithAWiderIndex(t *testing.T) {
	for file, states := range map[string]int64{
		"cells 4\norientations 4\nmove A (1+1 3)\nmove B (2 4+3)\nmove C (2 3)": 6144,
		"cells 11\nmove A (1 3 5 7 9)(2 4)(6 8 10 11)":                          20,
	} {
		for _, without := range []search.Reduction{puzzle.Parity, puzzle.Orbits} {
			p := read(file)
			want, got := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{})), must(newSolver(t, p, without).CensusWith(t.Context(), puzzle.CensusOptions{}))
			if !slices.Equal(got.Depths, want.Depths) || infoOf(p).States.Int64() != states {
				t.Errorf("%q without %v: %v, want %v, of %v", file, without, got.Depths, want.Depths, infoOf(p).States)
			}
		}
	}
}

// One move of the order 2·3·5·7·11·13 gives one state at each depth.
func TestDeepCensus(t *testing.T) {
	file, cell := "cells 41\noneway A ", 0
	for _, length := range []int{2, 3, 5, 7, 11, 13} {
		file += "("
		for range length {
			cell++
			file += fmt.Sprint(cell, " ")
		}
		file += ")"
	}
	if depths := must(newSolver(t, read(file)).CensusWith(t.Context(), puzzle.CensusOptions{})).Depths; !slices.Equal(depths, slices.Repeat([]int64{1}, 30030)) {
		t.Errorf("%d depths, with up to %d states", len(depths), slices.Max(depths))
	}
	p := must(puzzle.Read(strings.NewReader(strings.Replace(file, "oneway", "move", 1)), puzzle.Quarter))
	if depths := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{})).Depths; !slices.Equal(depths, slices.Concat([]int64{1}, slices.Repeat([]int64{2}, 15014), []int64{1})) {
		t.Errorf("both ways: %d depths, with up to %d states", len(depths), slices.Max(depths))
	}
}
