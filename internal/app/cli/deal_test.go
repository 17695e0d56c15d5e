package cli

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The digests are of the states that the first release dealt, and must never be changed.
func TestSeedsKeepTheirStatesAndFiles(t *testing.T) {
	for _, c := range []struct {
		digest string
		args   []string
	}{
		{"3cc68d44b1d1", []string{"scramble", "--size", "3x3", "--goal", "snail", "--distance", "0-40", "--each", "3"}},
		{"8d3c6b09822b", []string{"scramble", "--size", "4x3", "--distance", "20-45", "--count", "12"}},
		{"32308bff595f", []string{"scramble", "--goal", "1 2 3 4/5 = 6 7/8 9 10 11/12 13 14 0", "--count", "20"}},
		{"8655a59c2f80", []string{"scramble", "--goal", "1 2 3/4 = 5/6 7 0", "--distance", "20-40", "--count", "17"}},
		{"e59897b141e4", []string{"scramble", "--goal", "1 2 3/? ? ?/? ? ?", "--distance", "0-20", "--each", "2"}},
		{"0cd74aa5922b", []string{"scramble", "--goal", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", "--distance", "4-16", "--count", "8"}},
		{"8952b13e4fa5", []string{"puzzle", "scramble", "cube222", "--count", "20"}},
		{"b8eabcbcbc3d", []string{"puzzle", "scramble", "loopover:5x5", "--walk", "30", "--count", "5"}},
		{"d3b357e1743a", []string{"puzzle", "scramble", "pancake:7", "--distance", "8", "--count", "35"}},
		{"fdef927b8cfa", []string{"puzzle", "scramble", "magic-square", "--distance", "5", "--count", "10"}},
		{"6857498e655c", []string{"puzzle", "scramble", "pancake:16", "--distance", "9", "--count", "5"}},
	} {
		args := slices.Concat(c.args, []string{"--seed", "2026", "--json"})
		dealt, states := run(t, "", slices.Concat(args, []string{"--threads", "3"})...).exits(0), sha256.New()
		for _, row := range dealt.records() {
			fmt.Fprintln(states, cmp.Or(row["board"], row["state"]))
		}
		if got := fmt.Sprintf("%.6x", states.Sum(nil)); got != c.digest {
			t.Errorf("%q: digest %s, want %s", c.args, got, c.digest)
		}
		if again := run(t, "", slices.Concat(args, []string{"--threads", "1", "--memory", "48MiB"})...).exits(0); again.stdout != dealt.stdout {
			t.Errorf("%q gives\n%s\nand then\n%s", c.args, dealt.stdout, again.stdout)
		}
	}
}

func TestPuzzleScrambleRangesAndEach(t *testing.T) {
	for _, name := range []string{"pancake:5", "pancake:14"} {
		var alone strings.Builder
		for _, distance := range []string{"2", "3", "4"} {
			alone.WriteString(run(t, "", "puzzle", "scramble", name, "--distance", distance, "--count", "4", "--seed", "1").exits(0).stdout)
		}
		if each := run(t, "", "puzzle", "scramble", name, "--distance", "2-4", "--each", "4", "--seed", "1").exits(0); each.stdout != alone.String() {
			t.Errorf("%s: --each gives\n%s\nwant\n%s", name, each.stdout, &alone)
		}
	}
	counts := make([]int, 6)
	for _, row := range run(t, "", "puzzle", "scramble", "pancake:5", "--distance", "0-99", "--count", "120", "--json").exits(0).records() {
		counts[int(row["length"].(float64))]++
	}
	if !slices.Equal(counts, []int{1, 4, 12, 35, 48, 20}) { // OEIS A092113
		t.Error(counts)
	}
	run(t, "", "puzzle", "scramble", "pancake:5", "--distance", "0-99", "--count", "121").exits(2).says("only 120 states")
	run(t, "", "puzzle", "scramble", "pancake:14", "--distance", "0-2", "--each", "3").exits(0).says("7 states, not 9")
	run(t, "", "puzzle", "scramble", "pancake:5", "--each", "3").exits(2).says("--distance")
}

func TestDealsKeepTheirLabels(t *testing.T) {
	for _, c := range []struct{ goal, blank, style, written string }{
		{"C A T/D _ O/S E G", "_", "numbers", "C A T/D . O/S E G"},
		{"A C E/G I _", "_", "tile", "A C E/G I ."},
		{"C A T/D Z O", "Z", "numbers", "C A T/D . O"},
		{"r r g/g = b/b ? _", "_", "tile", "r r g/g = b/b ? ."},
		{"A 4 ?/? B _", "_", "tile", "A 4 ?/? B ."},
	} {
		args := []string{"scramble", "--goal", c.goal, "--blank", c.blank, "--moves", c.style, "--distance", "3-5", "--count", "4"}
		table := run(t, "", args...).exits(0).prints("\t" + c.written + "\t")
		run(t, table.stdout, "verify").exits(0).prints("4 solved, 4 optimal")
		run(t, "", append(args, "--json")...).exits(0).prints(`"labels":[`)
	}
	run(t, "", "census", "--goal", "C A/T _", "--hardest", "1").exits(0).prints("goal C A/T .", ". T/A C")
	run(t, "", "census", "--goal", "C A/T _", "--hardest", "1", "--json").exits(0).prints(`"hardest":["0 3/1 2"],"labels":["","A","C","T"]`)
	run(t, "", "scramble", "--goal", "1 2 3/4 5 6/7 9 0").exits(2).says("8 is missing")
}
