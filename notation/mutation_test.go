package notation

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

// validInputs has an input of every form. A new form adds one.
var validInputs = slices.Concat(sampleForms, []string{
	sample, "3\n1 2 3\n4 0 6\n7 5 8", "id,board,goal\n1,\"1,2\n3,0\",first", `[{"board":[[1,2],[3,0]],"id":1}]`,
	"|1|2|\n|3| |", "array([[1., 2.],\n[3., 0.]])", "12\n30", `["1230","1/0"]`, "[[1,2,3,0],[1,2,0,3]]",
	savedSample, pddlSample, korfSample, uvaSample, "2x2:1,2,0,3",
	"(define (:init (at u a) (empty b) (neighbor a b) (neighbor b a)) (:goal (at u b)))",
	"Start\nD A\nC .\nGoal: ACD.", "1234507896acdebf", "1-2\n#-3", "1 2 3\n4   6\n7 5 8", "s(1,9,2,3)", "12\n3b",
	"Title\n,0,1\n0,1,2\n1,3,0", "0 1 2\n1 2 3\n4 0 6\n7 5 8", "a = {'board': (1, 2, 3, None)}",
	"= 1 2/3 4 5/6 7 0", "= = =\n1 2 3\n4 5 0", "Start\n1 1\n2 0\n\nGoal\n? ?\n0 2", `{"board":"1 1/2 0","goal":[[1,"?"],[0,2]]}`,
	"RATE/YOUR/MIND/PAL", "RATE\nYOUR\nMIND\nPAL", "1 2 3 4 0 6 7 5 8\n1 2 3 4 5 6 7 0 8", "7 1 2 3 4 0 6 7 5 8 2\n8 1 2 3 4 5 6 7 0 8 1",
	"//|array([[1, 2],\n[3, 0]])",
	"# This puzzle is solvable\n3\n1 2 3\n8 0 4\n7 6 5", "32 40 20 33\n2\n3,3,12=406758\n3,3,1234567=8", "2\n1 2\n3 0\n2\n1 2\n0 3",
})

var (
	piece = regexp.MustCompile(`\w+|(?s).`)
	// slips are what a mutation puts in.
	slips = append(strings.Fields(`[ ] [] [[]] ( ) () { } {} " "" ' , ,, ; / // | # : = ? - _ . x 0 1 2 3 9 16 -1 1000 99999999999 1x1 null é Goal: board`), "\n", "\n\n", "\t", " ", "\xff")
)

// mutate makes one slip: in a word or mark, in a line, or in all that are alike.
func mutate(rng *rand.Rand, text string) string {
	parts, slip := piece.FindAllString(text, -1), slips[rng.IntN(len(slips))]
	if rng.IntN(3) == 0 {
		parts, slip = strings.SplitAfter(text, "\n"), slip+"\n"
	}
	if len(parts) == 0 {
		return slip
	}
	i := rng.IntN(len(parts))
	switch rng.IntN(9) {
	case 0:
		parts[i] = ""
	case 1:
		parts[i] += parts[i]
	case 2:
		parts[i] = slip
	case 3:
		parts[i] += slip
	case 4:
		parts = parts[:i]
	case 5:
		parts = slices.Insert(parts, i, validInputs[rng.IntN(len(validInputs))]+"\n")
	case 6:
		return strings.ReplaceAll(text, parts[i], slip)
	case 7:
		return strings.ReplaceAll(text, parts[i], parts[i]+"\n")
	case 8:
		parts[i] = regexp.MustCompile(`\w+,? ?`).ReplaceAllString(strings.Join(parts[i:], ""), "")
		parts = parts[:i+1]
	}
	return strings.Join(parts, "")
}

// checkReading holds for any text: reading ends, each error has a line, and each board reads back.
// The bits of choice are the options.
func checkReading(t *testing.T, text string, choice uint8) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%q with options %d: %v\n%s", text, choice, cause, debug.Stack())
		}
	}()
	size, _ := board.NewSize(int(choice%4), int(choice/4%4))
	options := Options{Size: size, Pairs: choice&16 > 0, Variants: choice&32 == 0, Blank: []string{"", "_", "3", "b"}[choice>>6]}
	_, _ = ParseBoard(text, size)
	_, _, _ = options.ParseVariant(text)
	if goal, err := options.ParseGoal(text); err == nil {
		_, _ = goal.Board(size)
		summary(strings.NewReader(text), Options{Goal: goal, Variants: options.Variants})
	}
	for entry, err := range Read(strings.NewReader(text), options) {
		b, goal := entry.Board, entry.Goal
		if err != nil {
			if located, ok := errors.AsType[*LineError](err); !ok || located.Line < 1 {
				t.Fatalf("%q with options %d: no line in %v", text, choice, err)
			}
			continue
		}
		if goal.Size() != b.Size() {
			t.Fatalf("%q with options %d: read %v with goal %v", text, choice, b, goal)
		}
		if b.IsOrdinary() {
			again, err := ParseBoard(b.String(), board.Size{})
			if err != nil || !again.Equal(b) || size.Cells() > 0 && b.Size() != size {
				t.Fatalf("%q with options %d: read %v, and again %v, %v", text, choice, b, again, err)
			}
		}
	}
}

func TestMutatedInputsAreReadOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, valid := range validInputs {
		for range 10 {
			text := valid
			for range 3 {
				text = mutate(rng, text)
				checkReading(t, text, uint8(rng.IntN(2)*rng.IntN(256)))
			}
		}
	}
}

// TestWorkGrowsWithTheInput counts allocated bytes, which grow with the work and do not depend on the machine's speed.
func TestWorkGrowsWithTheInput(t *testing.T) {
	allocated := func(text string) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		summary(strings.NewReader(text), Options{Variants: true})
		_, _ = Options{Variants: true}.ParseGoal(text)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for _, part := range []string{"Goal: ", "Start 1 ", "a = ", "[", "{\n", "[],", "[1],", "{1,2},\n", "array(", "#\n", "# 1 2\n", "1,", "1/", "1-", `"a":`, sample + "\n"} {
		short, long := allocated(strings.Repeat(part, 1000)), allocated(strings.Repeat(part, 4000))
		if long > 8*short+1<<20 { // work that grows with the square would take 16 times as much
			t.Errorf("%q: %d bytes for 1,000 times, and %d for 4,000", part, short, long)
		}
	}
}

func FuzzRead(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, valid := range validInputs {
		f.Add(valid, uint8(0))
		f.Add(mutate(rng, valid), uint8(0))
	}
	f.Fuzz(checkReading)
}
