package cli

import (
	"strings"
	"testing"
)

const (
	walled                    = "1 2 3/4 5 6/= 0 7"
	twoColours, sortedColours = "1 2 1/2 0 2/1 2 1", "1 1 1/1 2 2/2 2 0"
	firstRow                  = "1 2 3/? ? ?/? ? ?"
)

func TestVariantsKnownAnswers(t *testing.T) {
	run(t, "1 2 1\n2 0 2\n1 2 1\n", "solve", "--goal", sortedColours).exits(0).prints("12 moves, proven")
	run(t, "4 1 3\n7 2 6\n0 5 8\n", "solve", "--goal", firstRow).exits(0).prints("4 moves, proven")
	run(t, "", "solve", "RATE/YOUR/MIND/PLA", "--goal", "RATE/YOUR/MIND/PAL").exits(0).prints("P L A .", "26 moves, proven")
	run(t, "", "check", "1 2 3/4 = 5/7 6 0").exits(1).prints("can only go round")
	run(t, "9 9 9 9\n2\n3,3,1234=6708\n3,2,123405\n", "solve", "--json").exits(0).prints(`"goal":"1 2 3/4 = 6/7 8 0"`, `"goal":"1 2 3/4 5 0"`)
	run(t, "", "census", "--goal", sortedColours, "--json").exits(0).prints(`"states":"630"`) // 9! / (4! 4!)
}

func TestDealtVariantsFeedVerify(t *testing.T) {
	for _, goal := range []string{sortedColours, firstRow, "1 1 ?/2 = ?/3 0 ?/4 4 5"} {
		dealt := run(t, "", "scramble", "--goal", goal, "--distance", "5-12", "--count", "10").exits(0)
		run(t, dealt.stdout, "verify").exits(0).prints("10 solved, 10 optimal")
	}
}

func TestRepeatedTileIsAMistakeUnlessTheGoalAllowsIt(t *testing.T) {
	for _, goal := range []string{"last", "snail", "1 2 3/4 5 6/7 8 0"} {
		run(t, "", "solve", "1 2 3/4 4 6/7 8 0", "--goal", goal).exits(2).says("tile 4 appears")
	}
	for _, goal := range []string{"last", "1 2 3/4 5 6/= 7 0"} {
		run(t, "", "solve", "1 2 3/4 4 6/= 7 0", "--goal", goal).exits(2).says("tile 4 appears")
	}
	run(t, "", "solve", "1 2 3/4 4 6/7 8 0", "--goal", firstRow).exits(0)
}

func TestWhatCannotTakeAVariantSaysSo(t *testing.T) {
	for args, name := range map[string]string{
		"convert --to korf": "format korf",
		"check --explain":   "inversions",
	} {
		run(t, "", append(strings.Fields(args), walled)...).exits(2).says(name + " cannot take a board with walls")
	}
	run(t, "", "tables", "build", "--goal", firstRow).exits(2).says("command tables build cannot take a board with a partial goal")
	run(t, "", "solve", twoColours, "--goal", sortedColours, "--moves", "numbers").exits(2).says("numbers cannot tell identical tiles apart")
}
