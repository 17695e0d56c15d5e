package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

func exportable(tb testing.TB) (puzzles []*puzzle.Puzzle) {
	add := func(p *puzzle.Puzzle, err error) *puzzle.Puzzle {
		if err != nil {
			tb.Fatal(err)
		}
		puzzles = append(puzzles, p)
		return p
	}
	for i, family := range puzzle.Families() {
		add(puzzle.Builtin(family.Example, []search.Metric{puzzle.Powers, puzzle.Quarter}[i%2]))
	}
	add(add(puzzle.Builtin("cube222", puzzle.Powers)).Using("R2", "U"))
	grid := add(add(puzzle.Builtin("loopover:3x3", puzzle.Quarter)).WithGoal(strings.Fields("1 2 3 ? ? ? 7 8 9")))
	start, _ := grid.Start()
	add(grid.Fix(start, "9"))
	add(puzzle.New(puzzle.Definition{
		Sets:  []puzzle.Set{{"a", 3, 3}, {"b", 2, 2}},
		Moves: []puzzle.Move{{Name: "x", Cycles: [][]int{{0, 2, 1}, {3, 4}}, Twists: []int{1, 0, 0, 0, 1}, OneWay: true}, {Name: "y", Cycles: [][]int{{0, 1}}}},
	}, puzzle.Powers))
	return puzzles
}

func TestAnImportedPuzzleIsTheSame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, p := range exportable(t) {
		twin, err := puzzle.Import(p.Export())
		if err != nil {
			t.Fatalf("%s: %v", p.Name(), err)
		}
		if !slices.Equal(p.Moves(), twin.Moves()) || !slices.EqualFunc(p.Goals(), twin.Goals(), slices.Equal) || p.Metric() != twin.Metric() {
			t.Errorf("%s has become %s", p.Export(), twin.Export())
		}
		start, _ := p.Start()
		moves, names := make([]string, 40), p.Moves()
		for i := range moves {
			moves[i] = names[rng.IntN(len(names))]
		}
		want, _ := p.Apply(start, moves...)
		if got, err := twin.Apply(start, moves...); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v make %v, not %v: %v", p.Name(), moves, got, want, err)
		}
	}
}

func FuzzImport(f *testing.F) {
	puzzles := exportable(f)
	for _, p := range puzzles[len(puzzles)-5:] {
		f.Add(p.Export())
	}
	f.Add(`{"Version":1,"Cells":2,"Moves":[{"Name":"a","Cycles":[[0,1]]}],"Metric":"powers","Using":[9999999]}`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := puzzle.Import(text)
		if err != nil {
			return
		}
		if twin, err := puzzle.Import(p.Export()); err != nil || twin.Export() != p.Export() {
			t.Errorf("%s does not read back: %v", p.Export(), err)
		}
	})
}
