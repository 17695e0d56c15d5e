package tableless

import (
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
)

// cutUnits is enough for the share of them that is done to mean something, and for many threads.
const cutUnits = 2048

// Tree is an iteration, as package proof shares it out. A path is moves on the board itself.
type Tree struct {
	Of    *Search
	Bound int
	// Shared tells whether it is worth cutting up.
	Shared bool
}

// ThreadBytes returns the memory of a walker's own tiles.
func (t Tree) ThreadBytes() int64 { return 4 * int64(len(t.Of.root.Tile)) }

// Cut returns units that cover the iteration.
func (t Tree) Cut(named bool) ([]proof.Unit, int64) {
	if !named && !t.Shared {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, cutUnits)
}

// Children returns the paths that the bound allows after one.
func (t Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	w, solved := t.Of.take(), false
	defer t.Of.give(w)
	w.below(path, clamp(t.Bound), func(left int32) {
		solved = w.estimate == 0
		for m := range board.Down + 1 {
			if w.open(m) {
				w.below(proof.Path{int(m)}, left, func(int32) { children = append(children, proof.Extend(path, int(m))) })
			}
		}
	})
	return children, !solved
}

// Weigh guesses a unit's size from the moves that it has to spare.
func (t Tree) Weigh(path proof.Path) (weight float64) {
	const growth, mostSpare = 6, 100 // for each two moves; the limit keeps the weight finite
	w := t.Of.take()
	defer t.Of.give(w)
	w.below(path, clamp(t.Bound), func(left int32) { weight = math.Pow(growth, float64(min((left-w.estimate)/2, mostSpare))) })
	return weight
}

// Search returns a solution that begins with path, or nil if there is none.
func (t Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	moves, err := t.Of.below(path, t.Bound, pollEvery, poll)
	return proof.Convert[int](moves), err
}
