// Package symmetry finds the relabellings of a puzzle's points and colours that
// change neither its set of moves nor its set of goals.
package symmetry

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Most is the number of symmetries after which no more are listed.
const Most = 2048

// Symmetry maps each state to one that is as far from the goals.
type Symmetry struct {
	Points  group.Perm
	Colours model.Recolouring
	// Moves gives, for each move, the one that does the same to the image.
	Moves []int
}

// Image returns the state to which the symmetry maps the given one.
func (s *Symmetry) Image(state []group.Point) []group.Point {
	return s.Colours.Apply(s.Points.Apply(state))
}

// Identity returns the symmetry that changes nothing.
func Identity(m *model.Model) Symmetry {
	return Symmetry{Points: group.Identity(m.Points), Colours: model.Unchanged(m.Points), Moves: group.Indexes[int](len(m.Moves))}
}

// then returns the symmetry that is s followed by t.
func (s *Symmetry) then(t *Symmetry, moves []int) Symmetry {
	return Symmetry{s.Points.Then(t.Points), t.Colours.Apply(s.Colours), moves}
}

// Find returns a problem's symmetries, the identity first, and whether they are
// all. Those that map the moves alike count as one. It stops early, which only loses
// symmetries, on an error of poll or when they fill so much memory.
func Find(p *model.Problem, memory int64, poll func() error) (found []Symmetry, all bool) {
	f, most := newFinder(p, poll), min(Most, max(1, int(memory/int64(4*p.Points+12*len(p.Moves)))))
	if f == nil {
		return []Symmetry{Identity(p.Model)}, false
	}
	f.search(true)
	key := func(moves []int) string {
		key := make([]group.Point, len(moves))
		for i, move := range moves {
			key[i] = group.Point(move)
		}
		return group.Key(key)
	}
	found = []Symmetry{Identity(p.Model)}
	known, moves := map[string]bool{key(found[0].Moves): true}, make([]int, len(p.Moves))
	for i := 0; i < len(found); i++ {
		for _, generator := range f.generators {
			for move, image := range found[i].Moves {
				moves[move] = generator.Moves[image]
			}
			if k := key(moves); !known[k] {
				if len(found) == most || poll() != nil {
					return found, false
				}
				known[k], found = true, append(found, found[i].then(&generator, slices.Clone(moves)))
			}
		}
	}
	return found, f.stepsLeft > 0
}
