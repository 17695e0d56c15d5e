package game

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

// twoGoalRatchet has a one-way move, alike pieces and two goals, so a move may keep the distance or raise it by much.
const twoGoalRatchet = "cells 7\nmove A (1 2 3)\noneway B (3 4 5 6 7)\ngoal a a b c d e e\ngoal e e d c b a a"

func engineOf(t *testing.T, definition string) *Puzzle {
	t.Helper()
	p, err := puzzle.Read(strings.NewReader(definition), puzzle.Quarter)
	if err != nil {
		t.Fatal(err)
	}
	solver, err := puzzle.NewSolver(p, search.Config{NoCache: true, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	return NewPuzzle(p, solver)
}

func stateAfter(p *puzzle.Puzzle, state puzzle.State, move string) puzzle.State {
	next, _ := p.Apply(state, move)
	return next
}

// plainDistance is a plain breadth-first search.
func plainDistance(p *puzzle.Puzzle, state puzzle.State) int {
	seen := map[string]bool{}
	for depth, layer := 0, []puzzle.State{state}; ; depth++ {
		if slices.ContainsFunc(layer, p.Solved) {
			return depth
		}
		var next []puzzle.State
		for _, from := range layer {
			for _, move := range p.Moves() {
				if to := stateAfter(p, from, move); !seen[p.FormatState(to)] {
					seen[p.FormatState(to)], next = true, append(next, to)
				}
			}
		}
		layer = next
	}
}

func TestAPuzzlesGameAndItsReviewAgreeWithPlainSearch(t *testing.T) {
	e, rng := engineOf(t, twoGoalRatchet), rand.New(rand.NewPCG(1, 2))
	p := e.Puzzle
	slider, err := e.Slider(t.Context())
	if err != nil || slider.Shuffled {
		t.Fatal(slider, err)
	}
	start, reading, err := Deal(t.Context(), e, slider.Max, 1)
	if err != nil || !reading.Exact() || plainDistance(p, start) != slider.Max {
		t.Fatalf("%v was dealt at %d with %+v: %v", start, slider.Max, reading, err)
	}

	state, moves, want, changes := start, []string{}, []int{slider.Max}, map[int]bool{}
	for !p.Solved(state) {
		move := reading.Solution[0]
		if len(moves) < 40 && rng.IntN(2) == 0 {
			move = p.Moves()[rng.IntN(len(p.Moves()))]
		}
		state, moves = stateAfter(p, state, move), append(moves, move)
		before, d := reading.Lower, plainDistance(p, state)
		if reading, err = Gauge(t.Context(), e, state, Reading[string]{Lower: before - 1}, 0, nil); err != nil || !reading.Exact() || reading.Lower != d {
			t.Fatalf("%v is %d away, not %+v: %v", state, d, reading, err)
		}
		want, changes[min(d-before, 2)] = append(want, d), true
	}
	if !changes[0] || !changes[2] {
		t.Errorf("the game should have kept the distance, and raised it by more than 1: %v", want)
	}

	course, err := Review(t.Context(), e, start, moves)
	distances := course.Distances
	if err != nil || len(distances) != len(want) {
		t.Fatal(distances, err)
	}
	state = start
	for i, move := range moves {
		if b := distances[i]; b.Lower != want[i] || b.Upper != want[i] || plainDistance(p, stateAfter(p, state, b.Next)) != want[i]-1 {
			t.Errorf("after %d moves the distance is %d, not %+v", i, want[i], b)
		}
		if slices.Contains(course.Wasted, i) != (want[i+1] >= want[i]) {
			t.Errorf("move %d of %v, but the wasted ones are %v", i, want, course.Wasted)
		}
		state = stateAfter(p, state, move)
	}
}

func TestWhatCannotBeTrueOfAPuzzleIsRefused(t *testing.T) {
	e := engineOf(t, "cells 4\nmove A (1 2 3)\nmove B (2 3 4)")
	start := puzzle.State{"3", "1", "2", "4"}
	for _, known := range []Reading[string]{
		{Found: true, Solution: []string{"B"}}, {Found: true, Solution: []string{"C"}}, {Lower: 2, Found: true, Solution: []string{"A'"}},
	} {
		if _, err := Gauge(t.Context(), e, start, known, 0, nil); !errors.Is(err, ErrRules) {
			t.Errorf("%+v: %v", known, err)
		}
	}
	if _, err := Review(t.Context(), e, start, []string{"A"}); !errors.Is(err, ErrRules) {
		t.Errorf("a game that was not won: %v", err)
	}
}
