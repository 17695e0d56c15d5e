package task

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
)

// rows is the labels of a board, of blocks or of a state.
type rows [][]string

func (r rows) join(before, cell, row, after string) string {
	var lines []string
	for _, cells := range r {
		lines = append(lines, strings.Join(cells, cell))
	}
	return before + strings.Join(lines, row) + after
}

func (r rows) String() string { return r.join("", " ", "/", "") }

// quoted puts each label that is no number in quotes.
func (r rows) quoted(quote string) (out rows) {
	for _, cells := range r {
		cells = slices.Clone(cells)
		for i, cell := range cells {
			if _, err := strconv.Atoi(cell); err != nil {
				cells[i] = quote + cell + quote
			}
		}
		out = append(out, cells)
	}
	return out
}

func (r rows) json() string { return r.quoted(`"`).join("[[", ",", "],[", "]]") }

// forms are the ways to write one grid.
var forms = map[string]func(rows) string{
	"slashes":    rows.String,
	"runs":       func(r rows) string { return r.join("", "", "/", "") },
	"run lines":  func(r rows) string { return r.join("", "", "\n", "") },
	"lines":      func(r rows) string { return r.join("", " ", "\n", "") },
	"tabs":       func(r rows) string { return r.join("", "\t", "\n", "") },
	"commas":     func(r rows) string { return r.join("", ",", ",\n", ",") },
	"semicolons": func(r rows) string { return r.join("", " ", "; ", "") },
	"quoted":     func(r rows) string { return r.join(`"`, `";"`, "\"\n\"", `"`) },
	"box":        func(r rows) string { return r.join("+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+") },
	"json":       rows.json,
	"pretty":     func(r rows) string { return r.quoted(`"`).join("[\n  [", ", ", "],\n  [", "]\n]") },
	"numpy":      func(r rows) string { return r.quoted("'").join("array([[", ", ", "],\n       [", "]])") },
	"c":          func(r rows) string { return r.quoted("'").join("{{", ",", "},{", "}};") },
}

// frames put a start and its goal in a text.
var frames = []string{
	"Start\n%s\nGoal\n%s\n", "Initial state:\n\n%s\n\nGoal state:\n\n%s\n", "start = %s\ngoal = %s",
	"## Start\n```\n%s\n```\n## Goal\n```\n%s\n```\n", "Goal:\n%[2]s\n\nStart:\n%[1]s\n",
	"Please solve this puzzle.\nStart:\n%s\nTarget:\n%s\n\nAnswer with the moves.\n", "# saved today\n%s\n\nGoal\n%s",
}

// records put a start and its goal in fields. The first word is the field to ask for, or "-".
var records = map[string]func(start, goal rows) string{
	"- json": func(s, g rows) string { return fmt.Sprintf(`{"id":1,"board":%s,"goal":%s}`, s.json(), g.json()) },
	"- pretty": func(s, g rows) string {
		return fmt.Sprintf("[\n {\n  \"board\": \"%v\",\n  \"goal\": \"%v\"\n }\n]", s, g)
	},
	"- python": func(s, g rows) string { return fmt.Sprintf(`{'start': '%v', 'goal_state': '%v'}`, s, g) },
	"- tsv":    func(s, g rows) string { return fmt.Sprintf("id\tboard\tgoal\n1\t%v\t%v\n", s, g) },
	"- titled": func(s, g rows) string {
		return fmt.Sprintf("sep=;\nMy levels;;\n;;\nID;Board;Goal\n1;%v;%v\n;;\n", s, g)
	},
	"- csv": func(s, g rows) string {
		return "board,goal\n" + s.join(`"`, ",", "\n", `",`) + g.join(`"`, ",", "\n", `"`)
	},
	"- table":  func(s, g rows) string { return fmt.Sprintf("| board | goal |\n|---|---|\n| %v | %v |\n", s, g) },
	"a.b json": func(s, g rows) string { return fmt.Sprintf(`{"a":{"b":%s},"goal":"%v"}`, s.json(), g) },
	"it csv":   func(s, g rows) string { return fmt.Sprintf("it,goal\n%v,%v", s, g) },
	"- beside": func(s, g rows) string {
		text := "Start     Goal\n"
		for i := range s {
			text += strings.Join(s[i], " ") + "     " + strings.Join(g[i], " ") + "\n"
		}
		return text
	},
}

// decorations put a grid that has no goal in a text.
var decorations = []string{
	"%[1]s", "%[2]dx%[3]d\n%[1]s\n", "Here is the puzzle:\n\n%[1]s\n\nAnswer with the moves.\n", "# from the book\n\n%[1]s\n\n# the end\n", "int[][] board = %[1]s",
}

// savings are the ways in which systems save a text.
var savings = []func(string) string{
	func(text string) string { return text },
	func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	func(text string) string {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return saved
	},
}

// family is a kind of puzzle: what deals its grids, and what reads them back as "start > goal".
type family struct {
	deal func(rng *rand.Rand, width, height int) (start, goal rows)
	read func(t *testing.T, source io.Reader, like rows, field string) []string
	// needsGoal is set if a start cannot be read without one.
	needsGoal bool
}

// shuffled returns two orders of the labels that a function gives to the cells.
func shuffled(label func(cell int) string) func(*rand.Rand, int, int) (rows, rows) {
	return func(rng *rand.Rand, width, height int) (start, goal rows) {
		deal := func() rows {
			var cells []string
			for _, cell := range rng.Perm(width * height) {
				cells = append(cells, label(cell))
			}
			return slices.Collect(slices.Chunk(cells, width))
		}
		return deal(), deal()
	}
}

// dealBlocks lays pieces of one or two cells. The goal shows the first, and the board always has a long piece and an empty cell.
func dealBlocks(rng *rand.Rand, width, height int) (start, goal rows) {
	cells, open := make([]string, width*height), slices.Repeat([]string{"?"}, width*height)
	cells[0], cells[width], cells[len(cells)-1], cells[len(cells)-2] = "A", "A", ".", "."
	open[1], open[width+1] = "A", "A"
	for at := range cells {
		if cells[at] != "" {
			continue
		}
		cells[at] = []string{".", string(rune('B' + at%24))}[min(1, rng.IntN(4), max(0, 24-at))]
		if (at+1)%width > 0 && cells[at+1] == "" && rng.IntN(2) == 0 {
			cells[at+1] = cells[at]
		}
	}
	return slices.Collect(slices.Chunk(cells, width)), slices.Collect(slices.Chunk(open, width))
}

func positions(pieces blocks.Pieces) func(*testing.T, io.Reader, rows, string) []string {
	return func(_ *testing.T, source io.Reader, like rows, field string) (got []string) {
		shaped := func(cells []string) rows { return slices.Collect(slices.Chunk(cells, len(like[0]))) }
		for entry, err := range Read(source, Input{Options: notation.Options{Variants: true, Field: field}, Pieces: pieces}) {
			switch p := entry.Position.(type) {
			case Board:
				got = append(got, strings.ReplaceAll(p.Labels.Format(p.Board)+" > "+p.Labels.Format(p.Goal), ".", "0"))
			case Blocks:
				got = append(got, fmt.Sprint(shaped(p.Board.Cells()), " > ", shaped(p.Goal.Cells())))
			default:
				got = append(got, err.Error())
			}
		}
		return got
	}
}

func states(t *testing.T, source io.Reader, like rows, field string) (got []string) {
	labels := slices.Sorted(slices.Values(slices.Concat(like...)))
	definition := fmt.Sprintf("cells %dx%d\nmove M (1 2)\ngoal %s", len(like[0]), len(like), strings.Join(labels, " "))
	p, err := puzzle.Read(strings.NewReader(definition), puzzle.Powers)
	if err != nil {
		t.Fatal(err)
	}
	shaped := func(cells []string) rows { return slices.Collect(slices.Chunk(cells, len(like[0]))) }
	for s, err := range p.ReadScrambles(source, field) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, fmt.Sprint(shaped(s.State), " > ", shaped(s.Goal)))
		}
	}
	return got
}

var families = map[string]family{
	"ordinary": {shuffled(strconv.Itoa), positions(""), false},
	"letters":  {shuffled(func(cell int) string { return "0ABCDEFGHIJKLMNOPQRSTUVWXYZ"[cell : cell+1] }), positions(""), false},
	"variants": {shuffled(func(cell int) string { return strconv.Itoa((cell-1)%3 + 1) }), positions(""), true},
	"blanks":   {shuffled(func(cell int) string { return "..123456789ABCDEFGHIJKLMN"[cell : cell+1] }), positions(""), true},
	"blocks":   {dealBlocks, positions(blocks.Blocks), false},
	"numbers":  {shuffled(func(cell int) string { return strconv.Itoa(cell + 1) }), states, false},
	"colours":  {shuffled(func(cell int) string { return []string{"red", "green", "blue"}[cell%3] }), states, false},
	"facelets": {shuffled(func(cell int) string { return "URFD"[cell%4 : cell%4+1] }), states, false},
}

// Every kind comes back from every form, frame and decoration, in a file and in a pipe that gives a byte at a time.
func TestEveryKindInEveryForm(t *testing.T) {
	for name, f := range families {
		t.Run(name, func(t *testing.T) {
			rng, failures := rand.New(rand.NewPCG(1, 2)), 0
			check := func(text, field string, like rows, want ...string) {
				saved := savings[rng.IntN(len(savings))](text)
				for _, source := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
					got := f.read(t, source, like, field)
					if len(got) == 3 && strings.Contains(got[1], "void") {
						got = got[2:] // in a pipe, the start had been answered before its goal came
					}
					if !slices.EqualFunc(got, want, strings.HasPrefix) {
						failures++
						t.Errorf("%q\n got %q\nwant %q", text, got, want)
						break
					}
				}
				if failures > 3 {
					t.FailNow()
				}
			}
			for range 8 {
				width, height := 3+rng.IntN(3), 2+rng.IntN(4)
				start, goal := f.deal(rng, width, height)
				pair := fmt.Sprint(start, " > ", goal)
				for _, name := range slices.Sorted(maps.Keys(records)) {
					field, _, _ := strings.Cut(name, " ")
					check(records[name](start, goal), strings.Trim(field, "-"), start, pair)
				}
				for _, name := range slices.Sorted(maps.Keys(forms)) {
					if strings.HasPrefix(name, "run") && len(start.join("", "", "", "")) > width*height {
						continue // some label has two characters
					}
					first, second := forms[name](start), forms[name](goal)
					for _, frame := range frames {
						if !strings.Contains(frame, "=") || !strings.Contains(first, "\n") || strings.Contains(first, "[") {
							check(fmt.Sprintf(frame, first, second), "", start, pair)
						}
					}
					if f.needsGoal {
						continue
					}
					for _, decoration := range decorations {
						if !strings.Contains(decoration, "=") || strings.ContainsAny(first, "[{") {
							check(fmt.Sprintf(decoration, first, width, height), "", start, start.String()+" >")
						}
					}
					check("7\n"+strings.Repeat(first+"\n\n", 7), "", start, slices.Repeat([]string{start.String() + " >"}, 7)...)
				}
			}
		})
	}
}

func TestBlocksAnywhereInAFile(t *testing.T) {
	head := strings.Repeat("1 2 3/4 0 6/7 5 8\n", 5000)
	for tail, want := range map[string]string{
		"BAAC/BAAC/DEEF/DGHF/I..J":                   "hint",
		"BAAC\nBAAC\nDEEF\nDGHF\nI..J":               "hint",
		"A A B\nC . .":                               "hint",
		`[["A","A"],[".","."]]`:                      "hint",
		`{"board":"AAB/C.."}`:                        "hint",
		`{"board":"AAB/CD.","pieces":"blocks"}`:      "AAB/CD.",
		`{"board":"1 0/0 2","goal":"2 0/0 1"}`:       "1./.2",
		"02 ooBoooooBoooAABooooooooooooooooooooo 14": "..B.../..B.../AAB.../....../....../......",
	} {
		var got []string
		for entry, err := range Read(strings.NewReader(head+tail), Input{Options: notation.Options{Variants: true}}) {
			if b, ok := entry.Position.(Blocks); ok {
				got = append(got, b.Board.String())
			} else if errors.Is(err, ErrLooksLikeBlocks) {
				got = append(got, "hint")
			} else if err != nil {
				got = append(got, err.Error())
			}
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%q gives %q, want %s", tail, got, want)
		}
	}
}

func TestWhatBlocksRefuse(t *testing.T) {
	for text, want := range map[string]string{
		"#AA.#\n#B..#":                       `write a wall as "="`,
		"AAB\nC.\nD..":                       "row 2 has 2 cells",
		"3x3\nAAB\nC..":                      "not 3x3",
		"Please solve this\nA A .\nB . .":    "a title or the top row",
		"Easy\nAA..\n.B..":                   "a title or the top row",
		"AA..\nEND.\n..":                     "row 3 has 2 cells",
		"A,A,.,Remarks\nB,.,.,checked":       "remarks or pieces",
		"1,A,A\n2,.,.\n3,B,.":                "remarks or pieces",
		"AA..\n.B..\nEasy":                   "a remark or the bottom row",
		"A,A,\nB,B,":                         "no empty cell",
		"Start\nAA./...\nGoal\n?AA/???/???":  "its goal is 3x3",
		`{"board":"AA./...","goal":"?AA/?"}`: "row 2 has 1 cells",
	} {
		if got := positions(blocks.Blocks)(t, strings.NewReader(text), rows{{""}}, ""); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestCarsAsPeopleSaveThem(t *testing.T) {
	const want = ". . = ./A A B ./. . B ./. . . . >"
	for _, text := range []string{
		".,.,=,.\nA,A,B,.\n,,,\n.,.,B,.\n.,.,.,.", "..=.\r\r\nAAB.\r\r\n..B.\r\r\n....\r\r\n", "ooxo\nAABo\nooBo\noooo", "..x.AAB...B.....",
		"00=0/AAB0/00B0/0000", "  a b c d\n1 . . = .\n2 A A B .\n3 . . B .\n4 . . . .", "V1,V2,V3,V4\n.,.,=,.\nA,A,B,.\n.,.,B,.\n.,.,.,.",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got := positions(blocks.Cars)(t, source, rows{{"", "", "", ""}}, ""); len(got) != 1 || !strings.HasPrefix(got[0], want) {
				t.Errorf("%q gives %q", text, got)
			}
		}
	}
}

func TestWhatStandsAboveStates(t *testing.T) {
	like := rows{{"1", "2", "3"}, {"4", "5", "6"}}
	for _, text := range []string{
		"0,1,2,3,4,5\n2,1,3,4,5,6", "0,1,2,3,4,5\n1,0,2,3,4,5", ",0,1,2,3,4,5\n0,2,1,3,4,5,6", "V1,V2,V3,V4,V5,V6\n2,1,3,4,5,6", "6\n2 1 3 4 5 6",
		"2.0e+00,1.0e+00,3.0e+00\n4.0e+00,5.0e+00,6.0e+00", "Please solve [[2,1,3],[4,5,6]] in few moves.",
	} {
		if got := states(t, strings.NewReader(text), like, ""); len(got) != 1 || !strings.HasPrefix(got[0], "2 1 3/4 5 6 >") {
			t.Errorf("%q gives %q", text, got)
		}
	}
	p, _ := puzzle.Builtin("pancake:4", puzzle.Powers)
	for text, want := range map[string]string{"2 1 0 3": "3 2 1 4", "4\n3 2 1 4": "3 2 1 4", "int s[] = {3,2,1,4};": "3 2 1 4", "F2": "", "1 2 3 4\n2 1 3 4": ""} {
		if got, _ := p.ParseState(text); strings.Join(got, " ") != want {
			t.Errorf("%q is the state %v", text, got)
		}
	}
}

func TestAFaultyStateIsNoProse(t *testing.T) {
	for _, line := range []string{"Rw Uw Fw", "red red bleu", "one two three four"} {
		got := states(t, strings.NewReader("red blue red blue\n"+line), rows{{"red", "red"}, {"blue", "blue"}}, "")
		if len(got) != 2 || !strings.HasPrefix(got[1], "line 2:") {
			t.Errorf("%q gives %q", line, got)
		}
	}
}

// checkAnyText holds for any text: reading ends, and each error has a line. The bits of choice are the options.
func checkAnyText(t *testing.T, text string, choice uint8) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%q with options %d: %v\n%s", text, choice, cause, debug.Stack())
		}
	}()
	states(t, strings.NewReader(text), rows{{"A", "B"}, {"1", "red"}}, "")
	size, _ := board.NewSize(int(choice%4), int(choice/4%4))
	in := Input{Options: notation.Options{Variants: true, Size: size, Pairs: choice&16 > 0}, Pieces: []blocks.Pieces{"", blocks.Blocks}[choice>>5&1]}
	if choice&64 > 0 {
		in.BlocksGoal = text
	}
	for entry, err := range Read(strings.NewReader(text), in) {
		located, ok := errors.AsType[*notation.LineError](err)
		if err != nil && (!ok || located.Line < 1) || err == nil && entry.Cells() == 0 {
			t.Fatalf("%q with options %d gives %v, %v", text, choice, entry, err)
		}
	}
}

func TestJumbledTextIsReadOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	parts := strings.Split(`AA.|A A|. .|..|?|=|==|_|#|/|,|;|:|->|[|]|[[|]]|[]|(|)|{|}|"|""|0,1|0|1|2|3|2x2|red|M|Start|Goal|End|board|state|goal|Some words|`+
		`[1,2,3,4,0,6]|Row 1:|V1,V2|to|x = |,,|0,1,2,3|"target":|{"board":|"pieces":"cars"|é| | |  |`+"\t|\n|\n|\n|\n|\n\n", "|")
	for range 2000 {
		var text strings.Builder
		for range 1 + rng.IntN(14) {
			text.WriteString(parts[rng.IntN(len(parts))])
		}
		checkAnyText(t, text.String(), uint8(rng.IntN(256))&[]uint8{0xff, 0x60}[rng.IntN(2)])
	}
}

func FuzzBlocksAndStates(f *testing.F) {
	for _, seed := range []string{"AA=./BB..", "2\nAA\n..\n\nBB\n..", "Start  Goal\nAA.  ?AA", `["AA.","B.."]`, "A,A\n,\n.,.", "0,1,2,3\n1,0,2,3", "Solve [[1,2,3],[4,0,5]]. A./.. -> ?A/??", ",0,1\n0,A,A\n1,.,.", "board\nAA./..."} {
		f.Add(seed, uint8(32))
	}
	f.Fuzz(checkAnyText)
}
