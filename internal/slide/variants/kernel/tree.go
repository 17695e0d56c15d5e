package kernel

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/search/proof"
)

// Tree is an iteration of IDA* from the start, as package proof shares it out. A path is the places
// of its edges among those that leave each junction. It needs no memory, and takes any goal.
type Tree struct {
	Guide
	Length int
	// Shared tells whether it is worth cutting up.
	Shared bool
}

// descent is one thread's way down a tree.
type descent struct {
	Tree
	states []byte // one for each depth
	path   []uint16
	poll   proof.Poll
	nodes  int64
	err    error
}

// enter follows a path. It returns the moves that are left and the estimate, or false if the path is refuted or no path.
func (t Tree) enter(path proof.Path) (d *descent, left, estimate int, ok bool) {
	d = &descent{Tree: t, states: slices.Clone(t.start)}
	left, estimate = t.Length, t.Bound()
	for _, choice := range path {
		ways := t.leaving[d.states[t.blankSlot]]
		if choice < 0 || choice >= len(ways) || !slices.Contains(d.onward(d.states, d.last()), ways[choice]) {
			return nil, 0, 0, false
		}
		estimate, _ = t.advance(d.states, ways[choice], t.Estimators[Forward], nil, estimate, 0)
		d.path, left = append(d.path, ways[choice]), left-t.edges[ways[choice]].length
	}
	return d, left, estimate, max(0, estimate) <= left
}

// last returns the path's last edge, or noEdge.
func (d *descent) last() uint16 {
	if len(d.path) == 0 {
		return noEdge
	}
	return d.path[len(d.path)-1]
}

// Cut returns units that cover the iteration.
func (t Tree) Cut(named bool) ([]proof.Unit, int64) {
	const units = 512 // enough for many threads, and for the share that is done to mean something
	if !named && !t.Shared {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, units)
}

// Children returns the paths one edge longer that the length allows.
func (t Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	d, left, estimate, ok := t.enter(path)
	if !ok {
		return nil, true
	} else if t.meets(d.states, &t.ends[Forward]) {
		return nil, false
	}
	for _, e := range t.onward(d.states, d.last()) {
		after, _ := t.advance(slices.Clone(d.states), e, t.Estimators[Forward], nil, estimate, 0)
		if max(0, after) <= left-t.edges[e].length {
			children = append(children, proof.Extend(path, slices.Index(t.leaving[d.states[t.blankSlot]], e)))
		}
	}
	return children, true
}

// Weigh guesses a unit's size from the moves that it has to spare.
func (t Tree) Weigh(path proof.Path) float64 {
	const growth, mostSpare = 2, 200 // for each move; the limit keeps the weight finite
	if _, left, estimate, ok := t.enter(path); ok {
		return math.Pow(growth, float64(min(left-estimate, mostSpare)))
	}
	return 0
}

// Search returns a solution that begins with path, or nil if there is none.
func (t Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	d, left, estimate, ok := t.enter(path)
	if !ok {
		return nil, nil
	}
	d.poll, d.states = poll, append(d.states, make([]byte, (left+1)*len(t.start))...)
	found := d.descend(d.states, left, estimate)
	if _ = poll(d.nodes); found { // too late to stop anything
		return proof.Convert[int](t.movesOf(d.path)), nil
	}
	return nil, d.err
}

// descend searches below the first of some states, and uses the rest for those below it.
func (d *descent) descend(states []byte, left, estimate int) bool {
	const pollEvery = 1 << 13
	at, below := states[:len(d.start)], states[len(d.start):]
	if estimate <= 0 && d.meets(at, &d.ends[Forward]) {
		return true
	} else if d.nodes++; d.nodes == pollEvery {
		d.nodes, d.err = 0, d.poll(pollEvery)
	}
	for _, e := range d.onward(at, d.last()) {
		rest := left - d.edges[e].length
		if rest < 0 || d.err != nil {
			continue
		}
		copy(below, at)
		if after, _ := d.advance(below[:len(at)], e, d.Estimators[Forward], nil, estimate, 0); after <= rest {
			d.path = append(d.path, e)
			if d.descend(below, rest, after) {
				return true
			}
			d.path = d.path[:len(d.path)-1]
		}
	}
	return false
}
