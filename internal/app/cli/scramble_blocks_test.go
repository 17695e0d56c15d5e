package cli

import "testing"

func TestScrambleMakesLevelsThatVerifyReads(t *testing.T) {
	for _, args := range [][]string{
		{"--pieces", "cars", "--size", "5x4"},
		{"--pieces", "blocks", "--size", "3x4", "--metric", "slide"},
		{"--goal", "1 2 3/4 . ."},
		{"ABB/CDE/F..", "--pieces", "blocks", "--goal", "???/???/??A", "--reachable"},
		{"....B/..AAB/.CCDD/.EEFF", "--pieces", "cars"},
	} {
		dealt := run(t, "", append([]string{"scramble", "--distance", "6", "--count", "2", "--seed", "1"}, args...)...).exits(0)
		run(t, dealt.stdout, "verify").exits(0).prints("Solved in 6 moves, proven shortest", "2 optimal")
	}
}

func TestScrambleSaysWhatLevelsLack(t *testing.T) {
	run(t, "", "scramble", "--pieces", "cars").exits(2).says("give a size")
	run(t, "", "scramble", "--pieces", "cars", "--size", "6x6", "--reachable").exits(2).says("need a board")
	run(t, "", "scramble", "--pieces", "cars", "--size", "6x6", "--as-moves").exits(2).says("not dealt as moves")
	run(t, "", "scramble", "--pieces", "blocks", "--goal", "??/?A").exits(2).says("give a board")
	run(t, "", "scramble", "--pieces", "blocks", "AAB/C..").exits(2).says("needs a goal")
	run(t, "", "scramble", "1 2/3 0").exits(2).says("--size or --goal")
	run(t, "", "scramble", "--size", "3x3", "--metric", "slide").exits(2).says("metric single")
}
