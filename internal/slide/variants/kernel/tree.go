package kernel

import (
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
)

// Tree is an iteration of IDA* from the start, as package proof shares it out. A path is the places
// of its edges among those that leave each junction. It needs no memory, and takes any goal.
type Tree struct {
	Guide
	Length int
	// Machine prunes in the single-tile metric. It must hold on the space's layout.
	Machine fsm.Machine
	// If Half has a store, which [Tree.Fill] has filled, the tree is only the side from the start.
	Half Half
	// Shared tells whether it is worth cutting up.
	Shared bool
}

// node is the end of a path.
type node struct {
	at    state
	path  []uint16
	state fsm.State
	// left is the moves that the length still allows.
	left, estimate int
}

func (n *node) via() uint16 {
	if len(n.path) == 0 {
		return noEdge
	}
	return n.path[len(n.path)-1]
}

// enter follows a path. It reports false if the path is refuted or no path.
func (t Tree) enter(path proof.Path) (n node, ok bool) {
	n = node{at: slices.Clone(t.start), state: fsm.Start, left: t.Length}
	for _, choice := range path {
		ways := t.leaving[n.at[t.blankSlot]]
		if choice < 0 || choice >= len(ways) || !slices.Contains(t.onward(n.at, n.via()), ways[choice]) {
			return n, false
		}
		e := ways[choice]
		for i := 0; i < len(t.edges[e].steps) && !t.multiTile; i++ {
			move := t.edges[e].steps[i].move
			if !n.state.Allows(move) {
				return n, false
			}
			n.state = t.Machine.Next(n.state, move)
		}
		t.follow(n.at, e)
		n.path, n.left = append(n.path, e), n.left-t.edges[e].length
	}
	return n, n.left >= 0
}

// estimated is enter that also asks the tables.
func (t Tree) estimated(path proof.Path) (n node, ok bool) {
	n, ok = t.enter(path)
	if ok {
		n.estimate = t.Ends[Forward].estimate(n.at)
	}
	return n, ok && n.estimate <= n.left
}

// Cut returns units that cover the iteration.
func (t Tree) Cut(named bool) ([]proof.Unit, int64) {
	const units = 256 // enough for many threads, and for the share that is done to mean something
	if !named && !t.Shared {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, units)
}

// Children returns the paths one edge longer that the length allows.
func (t Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	n, ok := t.enter(path)
	if !ok {
		return nil, true
	}
	if t.meets(n.at, &t.ends[Forward]) {
		return nil, false
	}
	for choice := range t.leaving[n.at[t.blankSlot]] {
		child := proof.Extend(path, choice)
		if _, ok := t.estimated(child); ok {
			children = append(children, child)
		}
	}
	return children, true
}

// Weigh guesses a unit's size from the moves that it has to spare.
func (t Tree) Weigh(path proof.Path) float64 {
	const growth, mostSpare = 2, 200 // for each move; the limit keeps the weight finite
	if n, ok := t.estimated(path); ok {
		return math.Pow(growth, float64(min(n.left-n.estimate, mostSpare)))
	}
	return 0
}

// Search returns a solution that begins with path, or nil if there is none.
func (t Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	n, ok := t.enter(path)
	if !ok {
		return nil, nil
	}
	search := t.searchSlides
	if t.multiTile {
		search = t.searchPushes
	}
	rest, found, err := search(n, poll)
	if found {
		return proof.Convert[int](append(t.movesOf(n.path), rest...)), nil
	}
	return nil, err
}

func (t Tree) searchSlides(n node, poll proof.Poll) (moves []board.Move, found bool, err error) {
	ends, blank := t.Ends[:], n.at[t.blankSlot]
	if t.Half.Store == nil {
		ends = ends[:1]
	}
	w, sums := t.newWalker(n.at, ends...)
	w.machine, w.poll, w.moves = t.Machine, poll, make([]board.Move, n.left+1)
	if t.Half.Store == nil {
		w.branches = make([][4]branch, n.left+1)
		found = w.descend(blank, n.state, n.left, sums[0], sums[1])
	} else {
		w.store, w.splitAt, w.children = t.Half.Store, -1, make([][4]halfNode, n.left+1)
		found = w.meet(&halfNode{sums: sums, hash: w.hash(n.at), blank: blank}, n.state, n.left, t.Half.Limit-2*(t.Length-n.left))
	}
	return w.solution(), found, w.finish()
}

// descent is one thread's way down a tree of pushes.
type descent struct {
	*Space
	estimator *Estimator
	path      []uint16 // from the goal backwards, once that is found
	poll      proof.Poll
	nodes     int64
	err       error
}

func (t Tree) searchPushes(n node, poll proof.Poll) (moves []board.Move, found bool, err error) {
	d := descent{Space: t.Space, estimator: t.Ends[Forward][0], poll: poll}
	found = d.descend(append(n.at, make([]byte, n.left*len(n.at))...), n.via(), n.left)
	_ = poll(d.nodes) // too late to stop anything
	slices.Reverse(d.path)
	return t.movesOf(d.path), found, d.err
}

// descend searches below the first of some states, and uses the rest for those below it.
func (d *descent) descend(states []byte, via uint16, left int) bool {
	const pollEvery = 1 << 13
	at, below := states[:len(d.start)], states[len(d.start):]
	estimate := d.estimator.pushes(at)
	if estimate == 0 && d.meets(at, &d.ends[Forward]) {
		return true
	}
	if max(1, estimate) > left || d.err != nil {
		return false
	}
	d.nodes++
	if d.nodes == pollEvery {
		d.nodes, d.err = 0, d.poll(pollEvery)
	}
	for _, e := range d.onward(at, via) {
		copy(below, at)
		d.follow(below[:len(at)], e)
		if d.descend(below, e, left-1) {
			d.path = append(d.path, e)
			return true
		}
	}
	return false
}
