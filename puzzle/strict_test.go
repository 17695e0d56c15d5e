package puzzle_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
)

func TestADeclaredNameWins(t *testing.T) {
	const first, second = "move t1 (1 2 3 4 5)\n", "move t12 (6 7 8)\n"
	for _, moves := range []string{first + second, second + first} {
		p := read("cells 8\n" + moves + "move x (1 2)\nmove y (2 3)\nmove x.y (7 8)")
		for text, want := range map[string]string{
			"t12": "(6 7 8)", "t12'": "(6 8 7)", "-t12": "(6 8 7)", "t12^2": "(6 8 7)", "t12^": "(6 7 8)",
			"t1^2": "(1 3 5 2 4)", "(t1)2": "(1 3 5 2 4)", "(x.y)": "(7 8)", "-x.y": "(7 8)", "x . y": "(1 3 2)",
			`["x", "y"]`: "(1 3 2)", "[x, y]": "(1 2 3)",
		} {
			if effect, err := p.Effect(text); effect.Cycles != want {
				t.Errorf("%s gives %s, %v; want %s", text, effect.Cycles, err, want)
			}
		}
	}
}

func TestWrittenMovesReadBack(t *testing.T) {
	names := strings.Fields("f f1 f2 f12 f11 f2' f' f^2 f1^2 f1^2' f^ -f f.1 (f) 1 12 f,")
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		d := puzzle.Definition{Cells: 30}
		for _, i := range rng.Perm(len(names))[:6] {
			d.Moves = append(d.Moves, puzzle.Move{Name: names[i], Cycles: [][]int{rng.Perm(d.Cells)[:3+rng.IntN(24)]}, OneWay: rng.IntN(6) == 0})
		}
		p := must(puzzle.New(d, puzzle.Powers))
		written := p.Moves()
		for _, m := range d.Moves {
			cycle := m.Cycles[0]
			for k := 1; k < len(cycle) && (k == 1 || !m.OneWay); k++ {
				want := make([]int, d.Cells)
				for cell := range want {
					want[cell] = cell
				}
				for i, cell := range cycle {
					want[cycle[(i+k)%len(cycle)]] = cell
				}
				if got, err := p.Effect(written[0]); !slices.Equal(got.From, want) || k == 1 && written[0] != m.Name {
					t.Fatalf("among %v, power %d of %s is written %s, which gives %s, %v", d.Moves, k, m.Name, written[0], got.Cycles, err)
				}
				written = written[1:]
			}
		}
	}
}

func TestNothingInMovesIsSkipped(t *testing.T) {
	p := read("a:=(1,2,3); b:=(3,4);")
	for _, text := range []string{"a^b", "a^ b", "a^", "a^(b)", "(a)^b", "(a)^", "a^-b", "a^^2", "a^0", "a^99999999999", strings.Repeat("(", 99999)} {
		if effect, err := p.Effect(text); err == nil {
			t.Errorf("%.40s is read as %s", text, effect.Cycles)
		}
	}
	if got := must(p.Effect("a // first", "b")).Cycles; got != must(p.Effect("a b")).Cycles {
		t.Errorf("the move after a comment is lost: %s", got)
	}
	if _, err := p.Effect(strings.Repeat("a ", 50) + "c a"); err == nil || !strings.Contains(err.Error(), `"c", at character 101`) {
		t.Errorf("the place of a fault: %v", err)
	}
	// Powers are not written out: 7 times 7 … is 1 modulo 3.
	if got := must(p.Effect(strings.Repeat("(", 30) + "a" + strings.Repeat(")7", 30))).Cycles; got != "(1 2 3)" {
		t.Errorf("a tower of powers gives %s", got)
	}
}

func TestNothingInScramblesIsSkipped(t *testing.T) {
	p := read("cells 3\nmove + (1 2 3)\nmove S (1 2)")
	for text, want := range map[string][]string{
		"+\n----\nS":             {"3 1 2", "2 1 3"},
		`["+", "S"]`:             {"3 1 2", "2 1 3"},
		`{"state": ["+", "S"]}`:  {"1 3 2"},
		"1' 2 3":                 {"line 1: wrong pieces"},
		"'2', '1', '3'":          {"2 1 3"},
		"ScrambleAlg a\nEnd S\n": {`line 2: there is no move "End"`},
	} {
		if got := scrambles(p, text); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestGAPListsGrow(t *testing.T) {
	for _, text := range []string{
		"l:=[(1,2)];\nAdd(l,(2,3,4));\nG:=Group(l);\nPrint(\"order; (9)\", Size(G));",
		"l:=[]; r:=(2,3,4); Append(l, [(1,2), r]);",
		"l:=[(1,2)]; m:=[(2,3,4)]; Append(l, m);",
		"s:=(1,2); (2,3,4);",
	} {
		if info := infoOf(read(text)); info.GroupOrder.Int64() != 24 || info.Cells != 4 {
			t.Errorf("%q has the order %v on %d cells", text, info.GroupOrder, info.Cells)
		}
	}
}

func TestNothingInADefinitionIsSkipped(t *testing.T) {
	edit := func(old, new string) string { return strings.Replace(kpuzzle, old, new, 1) }
	twoOrbits := strings.NewReplacer(`3}]`, `3}, {"orbitName": "B", "numPieces": 1, "numOrientations": 1}]`,
		`Pattern": {`, `Pattern": {"B": {"pieces": [0], "orientation": [0]}, `, `"M": {`, `"M": {"b": {}, `).Replace(kpuzzle)
	for text, want := range map[string]string{
		"l:=[(1,2),(2,3)];\nRemove(l);":                             "line 2: the GAP function Remove",
		"l:=[(1,2),(2,3)];\nPrint(Remove(l));":                      "line 2: the GAP function Remove",
		"l:=[(1,2)];\nG:=Group(l);\nAdd(l,(2,3));":                  "line 3: Add comes after Group",
		"l:=[(1,2)];\nAdd(m,(2,3));":                                `line 2: Add: there is no list "m"`,
		"l:=[(1,2)];\nAppend(l,(2,3));":                             "line 2: write Add",
		"l:=[(1,2)];\nl[2]:=(2,3);":                                 "line 2: the GAP statement",
		"l:=[(1,2)];\nm:=[(2,3)];":                                  "several lists",
		"l:=[(1,2)];" + strings.Repeat("Append(l,l);", 99):          "too large",
		"(1,2);\nGroup((2,3));":                                     `line 1: "(1,2)" is in no list`,
		"a:=(1,2);\nSize(a)\nb:=(2,3);":                             "line 2:",
		"a:=(1,2); b:=(2,3); ab:=(3,4);\nGroup(a b);\nSize(G);":     `line 2: "a b" is not`,
		"Group((1,2), a);":                                          `"a" is not`,
		"a:=(1,2,3);\nip:=[[1,2],[2,3]];":                           "2 comes twice",
		"[[1,2,null]]":                                              "null",
		`{"generators": [[1,0]], "moves": [[0,1]]}`:                 "mean the same",
		`{"generators": [[1,0]], "generators": [[0,1]]}`:            "comes twice",
		`{"generators": [[1,0]], "goals": [[1,0]]}`:                 `"goals" is not supported`,
		`{"generators": [[1,0]], "n": 3}`:                           "have 2 cells",
		`{"generators": [[1,0]], "central_state": "(0,1)()x"}`:      "3 pieces",
		"a,\"{'l': [1, 0]}\"\nb,[1, 0]":                             "line 2:",
		"a,\"{'l': [1, 0]} [0, 1]\"":                                "one list or one object",
		edit("derivedMoves", "derivedMove"):                         `"derivedMove" is not supported`,
		edit(`{"N": "[y: M]"}`, `"N"`):                              "derivedMoves",
		edit(`"pieces"`, `"orientationMods": [1,1,1,1], "pieces"`):  "orientationMods",
		edit("[2, 0, 1, 0]", "[2, null, 1, 0]"):                     "null",
		twoOrbits:                                                   `no orbit "b"`,
		twisted + "ParallelMoves\nM\nMove N\nA\n2 1 3 4\nEnd":       "line 9: ParallelMoves has no End",
		"cells 3\norientations 2\norientations 3\nmove A (1+1 2 3)": "line 3: these cells already have 2",
	} {
		_, err := puzzle.Read(strings.NewReader(text), puzzle.Powers)
		if !errors.As(err, new(*notation.LineError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
	p := read(`{"generators": [[1,2,0]], "initial_state": [2,0,1], "description": "a ring", "_x": []}`)
	if start, has := p.Start(); !has || p.FormatState(start) != "2 0 1" {
		t.Errorf("the start is %v", start)
	}
}

func TestALongScrambleIsNotWrittenOut(t *testing.T) {
	const written = "((R U F)997)301"
	cube := must(puzzle.Builtin("cube:3", puzzle.Powers))
	start, _ := cube.Start()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	count, state := must(cube.CountMoves(written)), must(cube.Apply(start, written))
	var entry puzzle.Scramble
	for entry = range cube.ReadScrambles(strings.NewReader(written), "") {
		break
	}
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; count != 3*997*301 || bytes > uint64(count) {
		t.Errorf("%d moves take %d bytes", count, bytes)
	}
	// R U F has the order 80.
	if want := must(cube.Apply(start, fmt.Sprint("(R U F)", 997*301%80))); !slices.Equal(state, want) || !slices.Equal(entry.State, want) {
		t.Errorf("the state is %v, and in a file %v", state, entry.State)
	}
	if !slices.Equal(must(cube.Apply(start, entry.Moves...)), state) {
		t.Errorf("the entry's moves are %.40q", entry.Moves)
	}
}
