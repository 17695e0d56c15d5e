package construct

import (
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/cellgraph"
)

// sortCore puts the tiles of a shortest cycle that is not a square in order, by rotations of three
// tiles. The blank is on its first cell. As no cycle is shorter, its ear has at least three cells.
func (a *arrangement) sortCore(core []int, e ear) {
	way := a.PathTo(a.free, core[0], e.mouth)
	a.walk(way...)
	slideAlong := append([]int{core[0]}, way...)
	for i := range way {
		a.wanted[slideAlong[i]] = a.wanted[slideAlong[i+1]]
	}
	// rotation moves the tiles on the first three cells of the ear, and no others.
	loop, moved := a.threeCycle(e)
	setUp := a.gather(e, moved)
	rotation := slices.Concat(cellgraph.Backwards(e.mouth, setUp), loop, setUp)
	for {
		var wrong []int
		for _, cell := range core {
			if cell != e.mouth && a.tile[cell] != a.wanted[cell] {
				wrong = append(wrong, cell)
			}
		}
		if len(wrong) == 0 {
			break
		}
		// An even permutation moves at least three. The first cell gets its tile, and no tile leaves its home.
		source := a.place[a.wanted[wrong[0]]]
		third := slices.DeleteFunc(wrong[1:], is(source))[0]
		setUp = a.gather(e, [3]int{source, wrong[0], third})
		a.walk(slices.Concat(setUp, rotation, cellgraph.Backwards(e.mouth, setUp))...)
	}
	a.walk(cellgraph.Backwards(core[0], way)...)
}

// gather returns a closed walk from an ear's mouth that brings the tiles of three cells into the ear.
func (w *walker) gather(e ear, cells [3]int) []int {
	trial := newWalker(w.Graph, e.mouth)
	trial.free = w.free
	for _, cell := range cells {
		trial.load(e, cell)
	}
	return trial.trail[1:]
}

// threeCycle returns a closed walk from an ear's mouth that moves just three tiles, each to the
// next of the returned cells.
//
// Three paths join the ear's ends. A walk along each of them in turn, twice over, moves at most four
// tiles. Its product or commutator with a conjugate moves three, if they overlap in the right way.
func (w *walker) threeCycle(e ear) (loop []int, moved [3]int) {
	paths := [][]int{append(slices.Clone(e.cells), e.exit)}
	w.free[e.mouth] = false
	for _, first := range w.Neighbours[e.mouth] {
		if w.free[first] {
			paths = append(paths, append([]int{first}, w.PathTo(w.free, first, e.exit)...))
		}
	}
	w.free[e.mouth] = true
	outAndBack := func(out, back int) []int { return slices.Concat(paths[out], cellgraph.Backwards(e.mouth, paths[back])) }
	inverse := func(walk []int) []int { return cellgraph.Backwards(e.mouth, walk) }
	base := slices.Concat(outAndBack(0, 1), outAndBack(2, 0), outAndBack(1, 2))
	random := rand.New(rand.NewPCG(1, 1))
	for try := 0; ; try++ {
		var by []int
		for range 1 + try/len(paths) {
			out := random.IntN(3)
			by = append(by, outAndBack(out, (out+1+random.IntN(2))%3)...)
		}
		other := slices.Concat(by, base, inverse(by))
		for _, loop := range [][]int{base, slices.Concat(base, other), slices.Concat(base, other, inverse(base), inverse(other))} {
			trial := newWalker(w.Graph, e.mouth)
			trial.walk(loop...)
			var changed []int
			for cell, tile := range trial.tile {
				if tile != cell {
					changed = append(changed, cell)
				}
			}
			if len(changed) == 3 {
				return trial.trail[1:], [3]int{changed[0], trial.place[changed[0]], trial.tile[changed[0]]}
			}
		}
	}
}
