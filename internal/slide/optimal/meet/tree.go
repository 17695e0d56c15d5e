package meet

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// unitNodes is the mean size of a unit: large enough to fill the batches.
	unitNodes = 1 << 15
	maxUnits  = 1 << 12
	// reserveBits is the logarithm of how much larger a subtree is for each further unit of reserve, on 24-puzzles.
	reserveBits = 1.8
)

var errLost = errors.New("the search cannot find its solution again")

// Tree is the searching side of an iteration, as package proof shares it out. Its paths are those of
// package ida's tree for the same origin and target, and its solutions lead from that origin.
type Tree struct {
	rule
	bound int
	nodes float64 // by estimate
}

// Filling is the filling side of an iteration, as a tree with no solution. A node is stored whenever it is
// expanded, also to cut the tree. So the store is whole once every unit is refuted.
type Filling struct{ Tree }

// Search stores the nodes of a unit.
func (f *Filling) Search(path proof.Path, poll proof.Poll) (_ []int, err error) {
	if n, ok := f.at(path); ok {
		_, err = f.search(n, poll)
	}
	return nil, err
}

// children returns the nodes that the rule keeps after one.
func (t *Tree) children(n node) []node {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	n.path = 0
	children, _ := b.expandAll(&t.rule, []node{n}, nil)
	return children
}

func (t *Tree) at(path proof.Path) (n node, ok bool) {
	n = t.start(t.bound)
	for _, step := range path {
		children := t.children(n)
		i := slices.IndexFunc(children, func(c node) bool { return int(c.path) == step })
		if i < 0 {
			return n, false
		}
		n = children[i]
	}
	n.path = 1
	return n, n.counts.slack() >= 0
}

// steps returns the moves that a node's path remembers.
func steps(path uint64) proof.Path {
	return proof.Convert[int](expand.AppendPath(nil, path, (bits.Len64(path)-1)/2))
}

// Cut returns units of about unitNodes each.
func (t *Tree) Cut(bool) (units []proof.Unit, nodes int64) {
	roots, nodes := t.cut(t.start(t.bound), int(min(t.nodes/unitNodes, maxUnits)))
	for _, n := range roots {
		units = append(units, proof.Unit{Path: steps(n.path)})
	}
	return units, nodes
}

// Children returns the paths that the rule keeps after one.
func (t *Tree) Children(path proof.Path) (children []proof.Path, ok bool) {
	n, open := t.at(path)
	if !open || n.solved() {
		return nil, !open
	}
	for _, child := range t.children(n) {
		children = append(children, proof.Extend(path, int(child.path)))
	}
	return children, true
}

// Weigh guesses the size of a unit, up to a factor.
func (t *Tree) Weigh(path proof.Path) float64 {
	n, ok := t.at(path)
	if !ok {
		return 0
	}
	return math.Exp2(reserveBits * float64(max(0, min(n.counts.reserve()-t.threshold, 2*n.counts.slack()))))
}

// Search returns a solution that begins with path, on the problem's own boards, or nil if there is none.
func (t *Tree) Search(path proof.Path, poll proof.Poll) ([]int, error) {
	n, ok := t.at(path)
	if !ok {
		return nil, nil
	}
	// A node remembers only its first 31 moves. The rest are found by searching again from there.
	for found := false; !n.solved(); found = true {
		more, err := t.search(n, poll)
		if more == 0 && found {
			return nil, errLost
		} else if more == 0 {
			return nil, err
		}
		path, poll = slices.Concat(path, steps(more)), func(int64) error { return nil }
		if n, ok = t.at(path); !ok {
			return nil, errLost
		}
	}
	return proof.Convert[int](t.frame.Back(proof.Convert[board.Move](path))), nil
}
