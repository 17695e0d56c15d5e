package notation

import (
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/taquin/taquin/board"
)

// A pipe's first line is answered at once. If a later line changes its meaning, an error says so.
func TestAnOverturnedAnswerIsVoid(t *testing.T) {
	const other, wide = "1 2 3/4 5 6/7 0 8", "1 2 3 4 0 6 7 5 8\n9 10 11 12 13 14 15 16 17"
	for _, c := range []struct{ text, inFile, inPipe string }{
		{sample + "\nGoal\n" + other, sample, sample + " + !3 + " + sample},
		{"3x3:1,2,3,4,0,6,7,5,8\nGoal: " + other, sample, sample + " + !2 + " + sample},
		{wide, strings.ReplaceAll(wide, "\n", "/"), sample + " + !2"},
	} {
		if got, messages := summary(strings.NewReader(c.text), Options{}); got != c.inFile {
			t.Errorf("in a file, %q gives %s\n%s", c.text, got, messages)
		}
		expect(t, c.text, Options{}, c.inPipe, "for line 1 is void")
	}
	var last Entry
	for last = range Read(iotest.OneByteReader(strings.NewReader(sample+"\nGoal\n"+other)), Options{}) {
	}
	if last.Goal.String() != other {
		t.Errorf("the last answer has the goal %v", last.Goal)
	}
}

func TestABlankBeforeAWallIsNoName(t *testing.T) {
	for _, blank := range []string{"None", "null", "nan", "NA"} {
		got := readVariants(blank+" = 1 2 | 3 = 4 5", "", Options{})
		if len(got) != 1 || !strings.HasPrefix(got[0], "0 = 1 2/3 = 4 5 >") {
			t.Errorf("%s gives %q", blank, got)
		}
	}
}

// The lines of a batch are read by the pattern of the one before. Each must mean what it means alone.
func TestALineMeansTheSameInABatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	forms := [][4]string{{"", " ", "/", ""}, {"", ",", "|", ""}, {"[[", ", ", "], [", "]]"}, {`{"board":"`, " ", "/", `"}`}, {"", "  ", " / ", " # a remark"}}
	for range 300 {
		size, form := sizeOf(3+rng.IntN(7), 2+rng.IntN(7)), forms[rng.IntN(len(forms))]
		var lines, want []string
		for line := 1; line <= 8; line++ {
			b, _ := board.New(size, rng.Perm(size.Cells()))
			written := b.String()
			if at := rng.IntN(len(written)); rng.IntN(4) == 0 {
				written = written[:at] + string("019 /"[rng.IntN(5)]) + written[at+1:]
			}
			written = form[0] + strings.NewReplacer(" ", form[1], "/", form[2]).Replace(written) + form[3]
			alone, _ := summary(strings.NewReader(strings.Repeat("\n", 2*line-2)+written), Options{})
			lines, want = append(lines, written), append(want, alone)
		}
		text := strings.Join(lines, "\n\n")
		if got, messages := summary(strings.NewReader(text), Options{}); got != strings.Join(want, " + ") {
			t.Fatalf("%s\ngave %s\nwant %s\n%s", text, got, strings.Join(want, " + "), messages)
		}
	}
}
