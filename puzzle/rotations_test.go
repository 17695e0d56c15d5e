package puzzle_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/puzzle"
)

func scrambled(p *puzzle.Puzzle, moves string) puzzle.State {
	start, _ := p.Start()
	return must(p.Apply(start, moves))
}

func distanceOf(t *testing.T, p *puzzle.Puzzle, state puzzle.State) int {
	t.Helper()
	r := must(newSolver(t, p).Solve(t.Context(), state, puzzle.Options{Optimal: true}))
	if !r.Found {
		return -1
	}
	return r.Length()
}

func randomMoves(rng *rand.Rand, names string, count int) string {
	var moves []string
	for all := strings.Fields(names); len(moves) < count; {
		moves = append(moves, all[rng.IntN(len(all))]+[...]string{"", "'", "2"}[rng.IntN(3)])
	}
	return strings.Join(moves, " ")
}

func TestNotationOfTheSolids(t *testing.T) {
	for _, c := range []struct {
		name, scramble string
		distance       int
	}{
		{"cube:3", "x y2 z'", 0}, {"cube:3", "Rw L'", 0}, {"cube:3", "r R' M", 0}, {"cube:3", "F Uw' x R2", 3}, {"cube:3", "M2 E2 S2", 6}, {"cube:3", "RUw'r2", 3},
		{"cube:4", "Rw Lw'", 0}, {"cube:4", "3Rw y", 1}, {"cube:4", "Uw F", 3}, {"cube:5", "3Rw Lw' z", 0}, {"cube:5", "3R M", 0}, {"cube:2", "R L'", 0},
		{"cube222", "D F' L2", 3}, {"cube222", "x U D' Fw", 0}, {"pyraminx", "U u' y l", 3}, {"skewb", "R x U' y B", 1},
		{"megaminx", "R++ L2' D-- U2", 0}, {"megaminx", "R++ D-- U'", 2},
	} {
		p := builtin(c.name, puzzle.Powers)
		if got := distanceOf(t, p, scrambled(p, c.scramble)); got != c.distance {
			t.Errorf("%s after %s takes %d moves, not %d", c.name, c.scramble, got, c.distance)
		}
	}
	p := builtin("cube:4", puzzle.Powers)
	if got := distanceOf(t, p.Upright(), scrambled(p, "x")); got != 4 {
		t.Errorf("upright, x takes %d moves", got)
	}
	p = builtin("cube:3", puzzle.Powers)
	for _, goal := range []string{"M2 U", "R"} {
		other := must(p.WithGoal(scrambled(p, goal)))
		if got := distanceOf(t, other, scrambled(p, goal+" x y F")); got != 1 {
			t.Errorf("the goal %s, held otherwise and turned, takes %d moves", goal, got)
		}
	}
}

// The counts are those on Jaap Scherphuis's pages.
func TestCensusesOfTheSolids(t *testing.T) {
	for name, want := range map[string][]int64{
		"skewb":    {1, 8, 48, 288, 1728, 10248, 59304, 315198, 1225483, 1455856, 81028, 90},
		"pyraminx": {1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32},
	} {
		p := must(builtin(name, puzzle.Powers).Using("U,L,R,B"))
		if got := must(newSolver(t, p).CensusWith(t.Context(), puzzle.CensusOptions{})).Depths; !slices.Equal(got, want) {
			t.Errorf("%s: %v", name, got)
		}
	}
	got := must(newSolver(t, builtin("cube:2", puzzle.Powers)).CensusWith(t.Context(), puzzle.CensusOptions{Depths: 4})).Depths
	if want := []int64{24, 24 * 9, 24 * 54, 24 * 321}; !slices.Equal(got, want) {
		t.Errorf("cube:2: %v", got)
	}
}

// A solution is for the cube as the scramble has left it, so the other definition of that cube must take it too.
func TestCube222TakesAnyScramble(t *testing.T) {
	corners, stickers, rng := builtin("cube222", puzzle.Powers), builtin("cube:2", puzzle.Powers), rand.New(rand.NewPCG(2, 2))
	solver := newSolver(t, corners)
	for range 20 {
		scramble := randomMoves(rng, "U R F D L B x y z", 7)
		state, facelets := scrambled(corners, scramble), scrambled(stickers, scramble)
		stepped, _ := corners.Start()
		for _, move := range must(corners.ParseMoves(scramble)) {
			stepped = must(corners.Apply(stepped, move))
		}
		if read := must(corners.ParseState(strings.Join(facelets, ""))); !slices.Equal(read, state) || !slices.Equal(stepped, state) {
			t.Fatalf("%s makes %v, move by move %v, and as stickers %v", scramble, state, stepped, read)
		}
		r := must(solver.Solve(t.Context(), state, puzzle.Options{}))
		if !stickers.Solved(must(stickers.Apply(facelets, r.Moves...))) {
			t.Errorf("%v does not solve %s", r.Moves, scramble)
		}
	}
}

func TestAttemptsMayRotate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for name, moves := range map[string]string{
		"cube222": "U R F D L B x y", "cube:3": "U R F x y Rw u M E", "cube:4": "U 2R x z Rw 3Fw M", "skewb": "U R L B x y", "megaminx": "U F R++ D-- y",
	} {
		p := builtin(name, puzzle.Quarter)
		k := newSolver(t, p).Kind(0)
		for range 10 {
			scramble := randomMoves(rng, moves, 12)
			state := scrambled(p, scramble)
			if steps, err := k.ParseMoves(state, "("+scramble+")'"); err != nil || !k.Solved(must(k.Apply(state, steps...))) {
				t.Fatalf("%s: %s is undone by %v, %v", name, scramble, steps, err)
			}
		}
	}
	p := builtin("cube:3", puzzle.Powers)
	if got := must(newSolver(t, p).Kind(0).ParseMoves(nil, "Rw U M2 y")); !slices.Equal(got[:2], []string{"L", "F"}) || len(got) != 4 {
		t.Errorf("the steps are %v", got)
	}
	if v := must(newSolver(t, must(p.Using("R,U"))).Verify(t.Context(), scrambled(p, "R"), "y U R", puzzle.Options{})); v.IllegalAt != 3 {
		t.Errorf("after y, R is another face, but the illegal move is %d", v.IllegalAt)
	}
}

func TestStickersInAnyColours(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, name := range []string{"cube:2", "cube:3", "cube:4", "skewb"} {
		p := builtin(name, puzzle.Powers)
		state := scrambled(p, randomMoves(rng, "x y", 3)+" R U' B")
		own := strings.Join(state, "")
		if got := must(p.ParseState(own)); !slices.Equal(got, state) {
			t.Errorf("%s: %s is read as %v", name, own, got)
		}
		for _, colours := range []*strings.Replacer{
			strings.NewReplacer("U", "w", "R", "r", "F", "g", "D", "y", "L", "o", "B", "b"),
			strings.NewReplacer("U", "D", "D", "U"),
			strings.NewReplacer("U", "blue,", "R", "red,", "F", "white,", "D", "green,", "L", "yellow,", "B", "orange,"),
		} {
			if got := distanceOf(t, p, must(p.ParseState(colours.Replace(own)))); got != 3 {
				t.Errorf("%s: %s takes %d moves", name, colours.Replace(own), got)
			}
		}
	}
	p := builtin("cube:3", puzzle.Powers)
	solved := "wwwwwwwwwrrrrrrrrrgggggggggyyyyyyyyyooooooooobbbbbbbbb"
	for text, want := range map[string]string{"r" + solved[1:]: "is on 10 stickers", "p" + solved[1:]: "7 colours", "r" + solved[1:9] + "w" + solved[10:]: "do not form"} {
		if _, err := p.ParseState(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	inRows := strings.Join([]string{solved[45:], solved[9:18], solved[:9], solved[18:27], solved[36:45], solved[27:36]}, "\n")
	for _, text := range []string{inRows, strings.ToUpper(inRows)} {
		if got := scrambles(p, text+"\nR"); len(got) != 2 || !p.Solved(must(p.ParseState(got[0]))) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{"R" + strings.Join(scrambled(p, "F"), "")[1:], "rrybbrryb"} {
		if got := scrambles(p, text); len(got) != 1 || !strings.HasPrefix(got[0], "line 1: ") {
			t.Errorf("%q gives %q", text, got)
		}
	}
	swapped, _ := p.Start()
	swapped[4], swapped[31] = swapped[31], swapped[4]
	if got := distanceOf(t, p, must(p.ParseState(p.FormatState(swapped)))); got != -1 {
		t.Errorf("a cube with two centres swapped takes %d moves", got)
	}
	// With a label for each cell, another naming would be another state.
	if _, err := read("puzzle 3\ncells 3\nmove A (1 2 3)\nrotation x (1 2)\n").ParseState("x y z"); err == nil {
		t.Error("other labels were guessed")
	}
}

// The sample stands for the files that users have, so it is never edited.
func TestVersion3FileKeepsItsMeaning(t *testing.T) {
	p := read(string(must(os.ReadFile("testdata/sample-v3.puzzle"))))
	state := scrambled(p, "T G y")
	if got := p.FormatState(state); got != "lime red navy/green pink blue" || len(p.Goals()) != 6 || !slices.Equal(p.Moves(), []string{"S", "F"}) {
		t.Errorf("T G y makes %s; there are %d goals and the moves %v", got, len(p.Goals()), p.Moves())
	}
	for _, q := range []*puzzle.Puzzle{p, must(puzzle.Import(p.Export()))} {
		if got, upright := distanceOf(t, q, scrambled(q, "x y S F")), distanceOf(t, q.Upright(), scrambled(q, "x")); got != 2 || upright != -1 {
			t.Errorf("the distances are %d and %d", got, upright)
		}
	}
}

func TestFaultsOfVersion3(t *testing.T) {
	const head = "puzzle 3\ncells 4\nmove A (1 2)\n"
	for text, want := range map[string]string{
		"cells 2\nrotation x (1 2)": "line 2: rotation needs version 3",
		head + "sequence S":         "line 4: a sequence is",
		head + "sequence S A B":     `line 4: there is no move "B"`,
		head + "sequence S [A: S]":  "line 4: S is defined by way of itself",
		head + "piece P 1 5":        `line 4: "5" is no cell`,
		head + "piece P 1 2":        "line 4: pieces need",
		"puzzle 3\ncells 7\nmove A (1 2)\nrotation x (1 2)\nrotation y (1 2 3 4 5 6 7)": "line 5: ",
	} {
		if _, err := puzzle.Read(strings.NewReader(text), puzzle.Powers); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestOneWay(t *testing.T) {
	p := must(read("[[1, 2, 3, 0], [0, 1, 3, 2]]").OneWay())
	for _, q := range []*puzzle.Puzzle{p, must(puzzle.Import(p.Export()))} {
		solver := newSolver(t, q)
		if got := must(solver.CensusWith(t.Context(), puzzle.CensusOptions{})).Depths; !slices.Equal(got, []int64{1, 2, 3, 5, 5, 5, 3}) {
			t.Errorf("the depths are %v", got)
		}
		if v := must(solver.Verify(t.Context(), scrambled(q, "a"), "a'", puzzle.Options{})); v.IllegalAt != 1 || v.Best.Length() != 3 {
			t.Errorf("the inverse gives %+v", v)
		}
	}
}

func TestNamesOfCayleyPy(t *testing.T) {
	named := read(`{"generators": [[1,2,0,3], [0,2,3,1]], "generator_names": ["(0,1,2)", "(1 2 3)"]}`)
	plain := read(`{"generators": [[1,2,0,3], [0,2,3,1]]}`)
	want := scrambled(plain, "a b b a'")
	if a, b := scrambled(named, "(0,1,2).(1 2 3).(1 2 3).(0,1,2)'"), scrambled(plain, "1,2,0,3.0,2,3,1.0,2,3,1.1,2,0,3'"); !slices.Equal(a, want) || !slices.Equal(b, want) {
		t.Errorf("the paths make %v and %v, not %v", a, b, want)
	}
	if got := must(named.Using("(0,1,2)")).Moves(); len(got) != 2 {
		t.Errorf("the moves are %v", got)
	}
}
