package words

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/prune"
)

// NodeBytes is the memory that [Shorten] takes for each node.
const NodeBytes = 4 * 16

// branch is a short word, as a node of the tree of them.
type branch struct{ parent, move, depth, state int32 }

// reached is a state near a solution: the first way to it that is known to be shortest.
type reached struct {
	hash       uint64
	from, word int32
}

// Shorten solves stretches of a solution again. From each state on the way it searches forwards and backwards,
// so many nodes in all, and takes the short cuts where two searches meet. Since it compares states, not
// permutations, it also uses that some pieces are alike. An error of poll leaves the solution as it is.
func Shorten(p *model.Problem, automaton prune.Automaton, state []group.Point, moves []int, nodes int, poll func() error) []int {
	words := shortWords(automaton, nodes/(len(moves)+1))
	table := make([]reached, 2<<bits.Len(uint(len(words)*(len(moves)+1))))
	find := func(hash uint64) *reached {
		for i := hash; ; i++ {
			if s := &table[i&uint64(len(table)-1)]; s.hash == 0 || s.hash == hash {
				return s
			}
		}
	}
	inverses := make([]group.Perm, len(p.Moves))
	for move, perm := range p.Moves {
		inverses[move] = perm.Inverse()
	}
	states := make([]group.Point, len(words)*p.Points)
	around := func(root []group.Point, perms []group.Perm, visit func(word int32, hash uint64)) {
		copy(states, root)
		for i, w := range words {
			at := states[i*p.Points:][:p.Points]
			if i > 0 {
				perms[w.move].Into(at, states[int(w.parent)*p.Points:])
			}
			visit(int32(i), xxh3.Hash(group.Raw(at))|1<<63)
		}
	}

	// The shortest way to the state after j moves goes from that after ways[j].from, along one word and back along another.
	type way struct{ length, from, there, back int32 }
	ways, end := make([]way, len(moves)+1), len(moves)
	for j := int32(0); int(j) <= len(moves); j++ {
		if poll() != nil {
			return moves
		} else if j > 0 {
			state, ways[j] = p.Moves[moves[j-1]].Apply(state), way{length: ways[j-1].length + 1, from: -1}
		}
		around(state, inverses, func(back int32, hash uint64) {
			if s := find(hash); s.hash != 0 {
				if length := ways[s.from].length + words[s.word].depth + words[back].depth; length < ways[j].length {
					ways[j] = way{length, s.from, s.word, back}
				}
			}
		})
		if p.Solved(state) {
			end = int(j)
			break
		}
		around(state, p.Moves, func(word int32, hash uint64) {
			if s := find(hash); s.hash == 0 || ways[j].length+words[word].depth < ways[s.from].length+words[s.word].depth {
				*s = reached{hash, j, word}
			}
		})
	}
	reversed := []int{}
	for j := int32(end); j > 0; {
		if w := ways[j]; w.from < 0 {
			reversed, j = append(reversed, moves[j-1]), j-1
		} else {
			back := spellBackwards(words, w.back)
			slices.Reverse(back)
			reversed, j = slices.Concat(reversed, back, spellBackwards(words, w.there)), w.from
		}
	}
	slices.Reverse(reversed)
	return reversed
}

// shortWords returns up to so many of the shortest words that an automaton allows, the empty one first.
func shortWords(automaton prune.Automaton, count int) []branch {
	words := []branch{{}}
	for i := 0; i < len(words) && len(words) < count; i++ {
		for _, step := range automaton[words[i].state] {
			words = append(words, branch{int32(i), step.Move, words[i].depth + 1, step.State})
		}
	}
	return words[:max(1, min(len(words), count))]
}

func spellBackwards(words []branch, at int32) (moves []int) {
	for ; at > 0; at = words[at].parent {
		moves = append(moves, int(words[at].move))
	}
	return moves
}
