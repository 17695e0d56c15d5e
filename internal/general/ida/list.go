package ida

import (
	"slices"

	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/search/proof"
)

// List passes each solution that begins with a path to yield, in the order of the moves, until that returns
// false. No solution may be shorter than Length, and known must be one that begins with the path.
//
// The automaton would hide all but the first of equivalent solutions. So the list tries every move, but
// enters a node only once a search with the automaton has found a way on from there.
func (t *Tree) List(path, known []int, poll proof.Poll, yield func(solution []int) bool) error {
	w, all := t.start(path, poll)
	if w == nil {
		return nil
	}
	var list func(depth int, known []int) bool
	list = func(depth int, known []int) bool {
		if depth == t.Length {
			w.err = poll(1)
			return w.err == nil && yield(slices.Clone(w.path))
		}
		for _, step := range w.expand(depth, all) {
			w.enter(depth, int(step.Move))
			way := known
			if int(step.Move) != known[depth] {
				way = w.wayOn(depth + 1)
			}
			if w.err != nil || way != nil && !list(depth+1, way) {
				return false
			}
		}
		return true
	}
	list(len(path), known)
	_ = poll(w.nodes) // too late to stop anything
	return w.err
}

// Continue returns a solution that begins with a path, even one that the automaton rejects, or nil if there is none.
func (t *Tree) Continue(path []int, poll proof.Poll) (solution []int, err error) {
	if w, _ := t.start(path, poll); w != nil {
		solution, err, _ = w.wayOn(len(path)), w.err, poll(w.nodes)
	}
	return solution, err
}

// start returns a walker at the end of a path, or nil if the bounds refute that, and a step for every move.
func (t *Tree) start(path []int, poll proof.Poll) (w *walker, all []prune.Step) {
	w, all = newWalker(t), prune.None(len(t.Moves))[0]
	w.poll = poll
	for depth, move := range path {
		if len(w.expand(depth, all[move:move+1])) == 0 {
			return nil, all
		}
		w.enter(depth, move)
	}
	return w, all
}

// wayOn searches afresh from the node at a depth of the path.
func (w *walker) wayOn(depth int) []int {
	w.stopped, w.solution = false, nil
	w.visit(depth, w.Automaton[0])
	return w.solution
}
