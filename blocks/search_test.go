package blocks

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

var everyMetric = []search.Metric{search.SingleTile, search.Slide, search.Piece}

func posed(tb testing.TB, text, goalText string, pieces Pieces) (Board, Goal) {
	tb.Helper()
	b, err := Parse(text, pieces)
	if err != nil {
		tb.Fatal(err)
	}
	goal, err := ParseGoal(b, goalText)
	if err != nil {
		tb.Fatal(err)
	}
	return b, goal
}

// randomPuzzle grows pieces at random, and takes the goal from the end of a walk. Every fifth board is too large for one word.
func randomPuzzle(rng *rand.Rand, s *Solver, pieces Pieces, metric search.Metric) (puzzle, error) {
	width, height, blanks := 2+rng.IntN(4), 2+rng.IntN(3), 2+rng.IntN(4)
	if rng.IntN(5) == 0 {
		width, height, blanks = 9, 8, 2
	}
	size, _ := board.NewSize(width, height)
	cells := make([]string, size.Cells())
	for i, at := range rng.Perm(len(cells)) {
		label := strconv.Itoa(i + 1)
		switch {
		case cells[at] != "":
			continue
		case i < blanks:
			label = Empty
		case rng.IntN(12) == 0:
			label = Wall
		case pieces == Tiles:
			label = strconv.Itoa(1 + rng.IntN(3))
		}
		cells[at] = label
		for grown := rng.IntN(4); grown > 0 && isLabel(label) && pieces != Tiles; grown-- {
			if next, ok := neighbour(size, at, directions[rng.IntN(4)]); ok && cells[next] == "" {
				cells[next], at = label, next
			}
		}
	}
	b, err := New(size, cells, pieces)
	if err != nil {
		return puzzle{}, err
	}
	end, all := b, b.All()
	for range 300 {
		if drags := end.drags(all[rng.IntN(len(all))], metric); len(drags) > 0 {
			end, _ = end.Apply(drags[rng.IntN(len(drags))])
			all = end.All()
		}
	}
	wanted := slices.Repeat([]string{Open}, len(cells))
	for range 1 + rng.IntN(4) {
		at := rng.IntN(len(cells))
		wanted[at] = end.cells[at]
	}
	if rng.IntN(4) == 0 {
		slices.Reverse(wanted)
	}
	goal, err := NewGoal(b, wanted)
	return s.puzzle(b, goal, metric), err
}

func TestEngineAgreesWithPlainSearch(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 5)), NewSolver(search.Config{NoCache: true})
	defer s.Close()
	puzzles := 450
	if testing.Short() {
		puzzles = 45
	}
	for i := range puzzles {
		k, err := randomPuzzle(rng, s, []Pieces{Tiles, Blocks, Cars}[i%3], everyMetric[i/3%3])
		if err != nil {
			continue
		}
		met := 0
		nodes, stopped := k.plainSearch(t.Context(), []Board{k.start}, func(plainNode) bool { met++; return met > 600 })
		if stopped >= 0 {
			continue
		}
		var goals []Board
		for _, n := range nodes {
			if k.Solved(n.board) {
				goals = append(goals, n.board)
			}
		}
		if goals != nil {
			nodes, _ = k.plainSearch(t.Context(), goals, func(plainNode) bool { return false })
		}
		depths := make([]int64, nodes[len(nodes)-1].depth+1)
		for _, n := range nodes {
			depths[n.depth]++
		}
		name := fmt.Sprint(k.start.pieces, " ", k.start, " to ", k.goal, " in ", k.metric)
		c, err := s.Census(t.Context(), k.start, k.goal, k.metric, kind.CensusOptions{Hardest: 1})
		if err != nil || !slices.Equal(c.Depths, depths) {
			t.Fatalf("%s: counted %v, want %v: %v", name, c.Depths, depths, err)
		}
		// The later questions are answered from the layout's table.
		asked := []plainNode{{board: c.Hardest[0], depth: len(depths) - 1}}
		for range 5 {
			asked = append(asked, nodes[rng.IntN(len(nodes))])
		}
		for _, n := range asked {
			r, err := k.Search(t.Context(), n.board, Options{})
			if err != nil || !r.Decided || r.Solvable != (goals != nil) || r.Solvable && (!r.Optimal || len(r.Moves) != n.depth) {
				t.Fatalf("%s: from %v got %+v, want %d: %v", name, n.board, r, n.depth, err)
			}
			if moves, err := k.ParseMoves(n.board, k.FormatMoves(n.board, r.Moves)); err != nil || !slices.Equal(moves, r.Moves) {
				t.Fatalf("%s: %v is read back as %v: %v", name, r.Moves, moves, err)
			}
		}
	}
}

func TestMemoryCapEndsTheProof(t *testing.T) {
	s := NewSolver(search.Config{NoCache: true, Threads: 1, Memory: 16 << 20})
	defer s.Close()
	b, goal := posed(t, "ABCD/EFGH/IJKL/MN..", "..NM/LKJI/HGFE/DCBA", Tiles)
	if _, err := s.Census(t.Context(), b, goal, "", kind.CensusOptions{}); !errors.Is(err, search.ErrMemory) {
		t.Errorf("the census gave %v", err)
	}
	r, err := s.Solve(t.Context(), b, goal, Options{Optimal: true, MaxLength: 40})
	if err != nil || r.Optimal || r.LowerBound < 5 || r.LowerBound <= 40 && r.Stopped != search.StoppedMemory {
		t.Errorf("%+v: %v", r, err)
	}
}

func publicLines(tb testing.TB, name string) []string {
	tb.Helper()
	folder := os.Getenv("TAQUIN_TESTDATA")
	if folder == "" {
		tb.Skip("TAQUIN_TESTDATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "blocks", name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}

// checkPublished compares a length (none if it is empty) in a new solver, which has no table.
func checkPublished(tb testing.TB, b Board, goal Goal, metric search.Metric, length string) {
	tb.Helper()
	s := NewSolver(search.Config{NoCache: true, Threads: 1, Memory: 2 << 30})
	defer s.Close()
	want, _ := strconv.Atoi(length)
	if r, err := s.Solve(tb.Context(), b, goal, Options{Optimal: true, Metric: metric}); err != nil || !r.Decided || r.Optimal != (want > 0) || len(r.Moves) != want {
		tb.Fatalf("%v in %s: %+v, want %d: %v", b, metric, r, want, err)
	}
}

func checkCount(tb testing.TB, s *Solver, b Board, goal Goal, want string) {
	tb.Helper()
	c, err := s.Census(tb.Context(), b, goal, "", kind.CensusOptions{})
	var states int64
	for _, n := range c.Depths {
		states += n
	}
	if err != nil || fmt.Sprint(states) != want {
		tb.Fatalf("%v has %d states, want %s: %v", b, states, want, err)
	}
}

func TestPublishedLayouts(t *testing.T) {
	s := NewSolver(search.Config{NoCache: true})
	defer s.Close()
	for _, line := range publicLines(t, "layouts.tsv")[1:] {
		if f := strings.Split(line, "\t"); !strings.HasPrefix(f[0], "climb") {
			b, goal := posed(t, f[1], f[2], Blocks)
			for i, metric := range everyMetric {
				checkPublished(t, b, goal, metric, f[3+i])
			}
			checkCount(t, s, b, goal, f[6])
		}
	}
}

// BenchmarkPublished checks every answer too.
func BenchmarkPublished(b *testing.B) {
	layouts, rush := publicLines(b, "layouts.tsv"), publicLines(b, "rush18k.txt")
	s := NewSolver(search.Config{NoCache: true, Threads: 1})
	defer s.Close()
	each := func(name string, lines []string, do func(b *testing.B, line string)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, line := range lines {
					do(b, line)
				}
			}
		})
	}
	for _, name := range []string{"huarong", "climb-12"} {
		lines := slices.DeleteFunc(slices.Clone(layouts), func(line string) bool { return !strings.HasPrefix(line, name) })
		each(name, lines, func(b *testing.B, line string) {
			f := strings.Split(line, "\t")
			start, goal := posed(b, f[1], f[2], Blocks)
			checkPublished(b, start, goal, search.Piece, f[5])
		})
	}
	solve := func(b *testing.B, line string) {
		start, goal := posed(b, line, "", Cars)
		checkPublished(b, start, goal, search.Slide, line[:2])
	}
	count := func(b *testing.B, line string) {
		start, _ := posed(b, line, "", Cars)
		checkCount(b, s, start, Goal{}, strings.Fields(line)[2])
	}
	var sample []string // every fifth board without walls
	for i, line := range slices.DeleteFunc(slices.Clone(rush), func(line string) bool { return strings.Contains(line, "x") }) {
		if i%5 == 0 {
			sample = append(sample, line)
		}
	}
	each("sample-solve", sample, solve)
	each("sample-count", sample, count)
	each("rush-solve", rush, solve)
	each("rush-count", rush, count)
}

func FuzzParse(f *testing.F) {
	f.Add("AAB./..B./.CC.", "??AA/????/????", "C-1 B:d A:R2", uint8(2))
	f.Add("1 1 10/. = 0", "? 10 ?/. ? ?", "r1c1:D 10:D", uint8(0))
	s := NewSolver(search.Config{NoCache: true})
	defer s.Close()
	f.Fuzz(func(t *testing.T, text, goalText, movesText string, family uint8) {
		b, err := Parse(text, []Pieces{Tiles, Blocks, Cars}[family%3])
		if err != nil {
			return
		}
		if again, err := Parse(b.String(), b.pieces); err != nil || again.size != b.size || !slices.Equal(again.cells, b.cells) {
			t.Fatalf("%q is read back as %q: %v", b, again, err)
		}
		goal, _ := ParseGoal(b, goalText)
		k := s.puzzle(b, goal, everyMetric[family/3%3])
		moves, _ := k.ParseMoves(b, movesText)
		if again, err := k.ParseMoves(b, k.FormatMoves(b, moves)); err != nil || !slices.Equal(again, moves) {
			t.Fatalf("%v is read back as %v: %v", moves, again, err)
		}
	})
}
