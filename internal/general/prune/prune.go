// Package prune rejects sequences of moves that have a shorter or an earlier
// equivalent: moves that cancel or merge, commuting moves in the wrong order,
// and whatever longer relations a puzzle has.
//
// Of a state's shortest solutions, the first in the order of the moves is never rejected.
package prune

import (
	"math"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
)

// Sequences are tried up to the greatest length within these limits, which bound the time and memory of Learn.
const (
	maxSequences = 20_000
	maxPairBytes = 32 << 20 // for sequences of two moves, which prune the most
	// sequenceBytes is the memory for a sequence beside its effect.
	sequenceBytes = 128
)

// Step is a move that may come next, and the automaton's state after it.
type Step struct{ Move, State int32 }

// Automaton lists the steps from each state. A search starts in state 0.
type Automaton [][]Step

// None returns the automaton that rejects nothing.
func None(moves int) Automaton {
	steps := make([]Step, moves)
	for move := range steps {
		steps[move].Move = int32(move)
	}
	return Automaton{steps}
}

// Learn returns an automaton for the moves of n points. With little memory, or after an error of poll, it rejects less.
func Learn(n int, moves []group.Perm, memory int64, poll func() error) Automaton {
	// A state is a sequence that is the first to have its effect. Its suffix is
	// the state without its first move.
	type sequence struct {
		effect group.Perm
		suffix int32
	}
	all := []sequence{{effect: group.Identity(n)}}
	seen := map[xxh3.Uint128]bool{xxh3.Hash128(group.Raw(all[0].effect)): true}
	var a Automaton
	for length := 1; len(a) < len(all); length++ {
		from, to := len(a), len(all)
		tries := (to - from) * len(moves)
		last := length > 2 && to+tries > maxSequences || length > 1 && int64(tries)*int64(2*n+sequenceBytes) > min(memory, maxPairBytes)
		for _, s := range all[from:to] {
			if last = last || length > 1 && poll() != nil; last {
				break
			}
			options := None(len(moves))[0]
			if length > 1 {
				options = a[s.suffix]
			}
			var steps []Step
			for _, option := range options {
				effect := s.effect.Then(moves[option.Move])
				if hash := xxh3.Hash128(group.Raw(effect)); !seen[hash] {
					seen[hash] = true
					steps = append(steps, Step{option.Move, int32(len(all))})
					all = append(all, sequence{effect, option.State})
				}
			}
			a = append(a, steps)
		}
		if last {
			// The longest sequences act as their suffixes do, so steps may as well lead there.
			for _, steps := range a[:from] {
				for i, step := range steps {
					if int(step.State) >= from {
						steps[i].State = all[step.State].suffix
					}
				}
			}
			return a[:from]
		}
	}
	return a
}

// Branching returns the factor by which the number of sequences grows with each move.
func (a Automaton) Branching() float64 {
	const warmUp, measure = 12, 12 // lengths skipped until the growth is steady, and lengths averaged over
	counts, totals := make([]float64, len(a)), []float64{1}
	counts[0] = 1
	for range warmUp + measure {
		next, total := make([]float64, len(a)), 0.0
		for state, steps := range a {
			for _, step := range steps {
				next[step.State] += counts[state]
				total += counts[state]
			}
		}
		counts, totals = next, append(totals, total)
	}
	if totals[warmUp] == 0 {
		return 0
	}
	return math.Pow(totals[warmUp+measure]/totals[warmUp], 1.0/measure)
}
