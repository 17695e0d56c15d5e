package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestScrambleFeedsVerifyAndSolve(t *testing.T) {
	for _, style := range []string{"tile", "blank", "numbers"} {
		dealt := run(t, "", "scramble", "--size", "3x3", "--goal", "snail", "--distance", "0-12", "--count", "30", "--moves", style).exits(0)
		run(t, dealt.stdout, "verify").exits(0).prints("30 solved, 30 optimal")
	}
	dealt := run(t, "", "scramble", "--goal", "3 0 1/2 5 4", "--count", "360").exits(0)
	if solved := run(t, dealt.stdout, "solve", "--json").exits(0).records(); len(solved) != 360 || solved[9]["goal"] != "3 0 1/2 5 4" {
		t.Errorf("%d boards, such as %v", len(solved), solved[9])
	}
}

func TestScrambleEachDealsNearestFirst(t *testing.T) {
	dealt := run(t, "", "scramble", "--size", "3x3", "--distance", "1-3", "--each", "3").exits(0).says("8 boards, not 9")
	var lengths []any
	for _, solved := range run(t, dealt.stdout, "solve", "--json").exits(0).records() {
		lengths = append(lengths, solved["length"])
	}
	if got := fmt.Sprint(lengths); got != "[1 1 2 2 2 3 3 3]" { // only two boards are one move from the goal
		t.Error(got)
	}
	run(t, "", "scramble", "--size", "3x3", "--each", "3").exits(2).says("--distance")
}

func TestScrambleSeeds(t *testing.T) {
	deal := func(args ...string) map[string]any {
		return run(t, "", append([]string{"scramble", "--json", "--size", "4x4"}, args...)...).exits(0).records()[0]
	}
	first := deal()
	if again := deal("--seed", first["seed"].(string)); again["board"] != first["board"] || deal()["board"] == first["board"] || first["length"] != nil {
		t.Errorf("%v, then %v", first, again)
	}
	if got := deal("--seed", "7", "--distance", "20"); got["board"] != "5 3 6 4/9 2 1 8/14 15 7 11/13 0 10 12" || got["length"] != 20.0 || got["generator"] != "v1" {
		t.Error(got)
	}
	// SHA-256 of "abc" begins ba7816bf8f01cfea.
	if got := deal("--seed", "abc"); got["seed"] != "13436514500253700074" {
		t.Error(got)
	}
}

func TestScrambleRefusalsAndLimits(t *testing.T) {
	for args, says := range map[string]string{
		"":                                   "give a size",
		"--size 3x3 --distance 32":           "more than 31",
		"--size 3x3 --distance 31 --count 3": "only 2",
		"--size 2x2 --count 13":              "only 12",
		"--size 3x3 --count 0":               "1 or more",
		"--size 3x3 --distance -1":           "such as 20-30",
		"--size 3x3 --distance 9-3":          "rising",
		"--size 3x3 --generator v9":          "has v1",
	} {
		run(t, "", strings.Fields("scramble "+args)...).exits(2).says(says)
	}
	for args, says := range map[string]string{
		"--size 4x4 --distance 80 --memory 4MiB --time 50ms": "0 of 1 boards",
		"--size 9x9 --count 2000000000 --time 50ms":          "--time",
		"--size 4x3 --distance 53 --memory 4MiB":             "--memory",
	} {
		run(t, "", strings.Fields("scramble "+args)...).exits(3).says(says)
	}
}
