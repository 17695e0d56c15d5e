package insert

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/words"
)

const (
	// After seekFrom samples, half of them go to the orbits that still have no short 3-cycle.
	seekFrom = 1000
	// An orbit of at most maxRigidPlaces, such as a cube's centres, can do without one: a search puts it right.
	maxRigidPlaces = 6
	// sparseWords are kept for each of the others, none longer than maxSparseWord.
	sparseWords, maxSparseWord = 8, maxBaseCycle / 8
)

// sparseWord is a word that changes few places.
type sparseWord struct {
	moves  []int
	places int
}

// hasShortSeed reports whether an orbit's 3-cycle is too short for an impure one to replace it.
func (s *Sampler) hasShortSeed(orbit int) bool {
	return s.seeds[orbit] != nil && len(s.seeds[orbit][0].moves) <= 2*maxWord
}

// noteSparse keeps a word for each orbit that it changes and that lacks a 3-cycle, if few words change fewer places.
func (s *Sampler) noteSparse(e entry) {
	order := func(a, b sparseWord) int { return (a.places-b.places)*maxSparseWord + len(a.moves) - len(b.moves) }
	word := sparseWord{e.moves, len(e.transfers)}
	for _, i := range s.lacking {
		at, _ := slices.BinarySearchFunc(s.sparse[i], word, order)
		if at < sparseWords && len(e.moves) <= maxSparseWord && slices.ContainsFunc(e.transfers, func(t transfer) bool { return s.orbitOf[t.to] == i }) {
			s.sparse[i] = slices.Insert(s.sparse[i], at, sparseWord{slices.Clone(e.moves), word.places})
			s.sparse[i] = s.sparse[i][:min(len(s.sparse[i]), sparseWords)]
		}
	}
}

// seek returns a word that may be a 3-cycle of an orbit. The commutator of two words changes only places near
// those that both change, and is a 3-cycle if there is just one. So it is taken of ever sparser words.
func (s *Sampler) seek(orbit int) []int {
	sparse := s.sparse[orbit]
	if len(sparse) == 0 {
		return s.commutator(s.random(1), s.random(1))
	}
	var setup []int
	if s.impure[orbit] == nil && s.rng.IntN(2) == 0 { // of the moves that shift the orbit alone
		var parts [3][]int
		for i := range parts {
			for length := 1 + s.rng.IntN(2); len(parts[i]) < length; {
				if move := s.rng.IntN(len(s.forward)); slices.ContainsFunc(s.forward[move], func(t transfer) bool { return s.orbitOf[t.to] == orbit }) {
					parts[i] = append(parts[i], move)
				}
			}
		}
		return s.commutator(s.conjugate(parts[0], parts[1]), parts[2])
	}
	for range 1 + s.rng.IntN(4) {
		if axis := s.axes[s.rng.IntN(len(s.axes))]; s.Axes[axis].Order > 0 && s.rng.IntN(2) == 0 {
			setup = s.Append(setup, words.Syllable{Axis: int32(axis), Power: 1 + s.rng.Int32N(int32(s.Axes[axis].Order)-1)})
		} else {
			setup = append(setup, s.random(1)...)
		}
	}
	first := s.conjugate(setup, sparse[s.rng.IntN(len(sparse))].moves)
	if s.rng.IntN(4) == 0 {
		return s.commutator(first, s.random(1))
	}
	return s.commutator(first, sparse[s.rng.IntN(len(sparse))].moves)
}

// noteImpure keeps a word that has just been described if it is a 3-cycle of an orbit that lacks one, and
// what else it changes can be put right afterwards. So it is with the middle edges of a large cube.
func (s *Sampler) noteImpure(e entry) {
	var moved []group.Point
	for _, t := range e.transfers {
		if !s.hasShortSeed(s.orbitOf[t.to]) {
			moved = append(moved, t.to)
		}
	}
	if len(moved) != 3 || len(e.transfers) == 3 || e.signs != 0 {
		return
	}
	t, isCycle := s.cycleAt(s.effect, moved[0])
	if known := &s.impure[s.orbitOf[moved[0]]]; isCycle && (*known == nil || len(e.moves) < len((*known)[0].moves)) {
		*known = []seed{{t, slices.Clone(e.moves)}}
	}
}
