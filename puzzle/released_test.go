package puzzle_test

import (
	"os"
	"slices"
	"testing"

	"github.com/taquin/taquin/puzzle"
)

// The sample stands for the files that users have, so it is never edited.
func TestVersion1FileKeepsItsMeaning(t *testing.T) {
	file := must(os.Open("testdata/sample-v1.puzzle"))
	defer file.Close()
	p := must(puzzle.Read(file, puzzle.Powers))
	start, _ := p.Start()
	if info := infoOf(p); p.Name() != "Every statement of version 1" || info.States.Int64() != 6 || !slices.Equal(p.Moves(), []string{"R", "F"}) {
		t.Errorf("%q has the moves %v and %v states", p.Name(), p.Moves(), info.States)
	}
	for _, c := range []struct {
		moves  []string
		solved bool
	}{
		{nil, false}, {[]string{"F"}, false}, {[]string{"R"}, false}, {[]string{"R", "F"}, true},
		{[]string{"R", "R"}, false}, {[]string{"R", "R", "F"}, true},
	} {
		if state := must(p.Apply(start, c.moves...)); p.Solved(state) != c.solved {
			t.Errorf("after %v, %v: solved should be %v", c.moves, state, c.solved)
		}
	}
}

func TestVersion2FileKeepsItsMeaning(t *testing.T) {
	file := must(os.Open("testdata/sample-v2.puzzle"))
	defer file.Close()
	p := must(puzzle.Read(file, puzzle.Powers))
	start, _ := p.Start()
	if got := p.FormatState(must(p.Apply(start, "T", "F"))); got != "z:1 x y/b a:1/2 1" || infoOf(p).States.Int64() != 648 {
		t.Errorf("T F makes %s, of %v states", got, infoOf(p).States)
	}
	same := must(puzzle.New(puzzle.Definition{
		Sets: []puzzle.Set{{"dials", 3, 3}, {"coins", 2, 2}, {Name: "pegs", Cells: 2}},
		Moves: []puzzle.Move{
			{Name: "T", Cycles: [][]int{{0, 1, 2}}, Twists: []int{1, 0, 0, 0, 0, 0, 0}},
			{Name: "F", Cycles: [][]int{{3, 4}, {5, 6}}, Twists: []int{0, 0, 0, 0, 1, 0, 0}},
			{Name: "S", Cycles: [][]int{{0, 1}, {5, 6}}, OneWay: true},
		},
	}, puzzle.Powers))
	if a, b := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{})), must(newSolver(t, same).CensusWith(t.Context(), puzzle.CensusOptions{})); !slices.Equal(a.Depths, b.Depths) {
		t.Errorf("the file has the depths %v, and the same definition in Go %v", a.Depths, b.Depths)
	}
}
