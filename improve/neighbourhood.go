package improve

// This file searches the neighbourhood of a solution, after Nakhost and Müller (ICAPS 2010). A breadth-first
// search grows around each of its states, all at one pace. Where two of them meet, there may be a shorter way.

import (
	"context"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
)

const (
	// The search may take 1/neighbourhoodMemory of the cap, as a list of solutions may. The rest is for tables.
	neighbourhoodMemory = 8
	// nodeBytes is the memory of a node, with its move, and its places in the map and in the frontier as those grow.
	nodeBytes = 192
)

// node is a state, known by the way to it from a state of the solution.
type node[M comparable] struct {
	parent *node[M] // nil for a state of the solution
	move   []M
	origin int32 // the way starts after so many of the solution's moves
	depth  int32
	oneWay bool // it cannot be walked back
}

// fromStart is the length of the way to the node from the solution's start.
func (n *node[M]) fromStart() int32 { return n.origin + n.depth }

// toEnd is the length of the way back from the node and on to the solution's end, less the solution's length.
func (n *node[M]) toEnd() int32 { return n.depth - n.origin }

func (n *node[M]) steps() []M {
	if n.parent == nil {
		return nil
	}
	return append(n.parent.steps(), n.move...)
}

// ways holds the best nodes of one state, by fromStart and by toEnd. out is nil while all are one-way.
type ways[M comparable] struct{ in, out *node[M] }

// neighbourhood is the states that are near a solution.
type neighbourhood[S any, M comparable] struct {
	kind.Kind[S, M]
	steps  []M
	starts []int // the place in steps of each move, and of the end
	seed   maphash.Seed
	// seen is keyed by a 64-bit hash of the state. The final replay would catch a collision.
	seen     map[uint64]ways[M]
	frontier []*node[M] // in the order of their origins
	room     int64      // for so many more nodes
	found    map[[2]int32]StretchOf[M]
}

// searchNeighbourhood returns stretches that can be done in fewer moves. They may overlap. It
// goes on until ctx ends or they are enough, or until it has so many nodes or as many as the memory allows.
func searchNeighbourhood[S any, M comparable](ctx context.Context, k kind.Kind[S, M], start S, steps []M, nodes int64, enough func([]StretchOf[M]) bool) []StretchOf[M] {
	n := &neighbourhood[S, M]{
		Kind: k, steps: steps, starts: []int{0}, seed: maphash.MakeSeed(), seen: map[uint64]ways[M]{},
		room: min(nodes, k.Limits().Memory/neighbourhoodMemory/nodeBytes), found: map[[2]int32]StretchOf[M]{},
	}
	for move := range kind.Split(k.Metric(), steps) {
		if int64(len(n.starts)) > n.room {
			break
		}
		n.starts = append(n.starts, n.starts[len(n.starts)-1]+len(move))
	}
	state := start
	for origin := 0; origin < len(n.starts) && budget.Poll(ctx) == nil; origin++ {
		state = n.advance(state, max(0, origin-1), origin)
		n.visit(&node[M]{origin: int32(origin)}, state)
	}
	for len(n.frontier) > 0 && !enough(slices.Collect(maps.Values(n.found))) {
		n.grow(ctx, start)
	}
	return slices.Collect(maps.Values(n.found))
}

// advance takes the solution's state after some moves to that after some more.
func (n *neighbourhood[S, M]) advance(state S, from, to int) S {
	if from < to {
		state, _ = n.Apply(state, n.steps[n.starts[from]:n.starts[to]]...) // they have been replayed
	}
	return state
}

// grow goes one move further from the solution. It leaves no frontier once a limit is reached.
func (n *neighbourhood[S, M]) grow(ctx context.Context, start S) {
	layer, origin, made := n.frontier, start, 0
	n.frontier = nil
	for _, parent := range layer {
		origin, made = n.advance(origin, made, int(parent.origin)), int(parent.origin)
		state, _ := n.Apply(origin, parent.steps()...) // Moves gave them
		for move, next := range n.Moves(state) {
			if n.room <= 0 || budget.Poll(ctx) != nil {
				n.frontier = nil
				return
			}
			oneWay := parent.oneWay || slices.ContainsFunc(move, func(step M) bool {
				_, ok := n.Inverse(step)
				return !ok
			})
			n.visit(&node[M]{parent, move, parent.origin, parent.depth + 1, oneWay}, next)
		}
	}
}

// visit keeps a node if it is the best way yet to its state, or from it, and notes the stretch that this gives.
func (n *neighbourhood[S, M]) visit(at *node[M], state S) {
	key := maphash.String(n.seed, n.Format(state))
	best := n.seen[key]
	isIn := best.in == nil || at.fromStart() < best.in.fromStart()
	isOut := !at.oneWay && (best.out == nil || at.toEnd() < best.out.toEnd())
	if isOut {
		n.join(best.in, at)
		best.out = at
	}
	if isIn {
		n.join(at, best.out)
		best.in = at
	}
	// The solution's own states are all kept: the stretch from each may be the one that fits between two others.
	if at.parent == nil {
		best.in = at
	} else if !isIn && !isOut {
		return
	}
	if last := len(n.starts) - 1; isIn && n.starts[last] == len(n.steps) && n.Solved(state) {
		n.join(at, &node[M]{origin: int32(last)}) // any goal will do
	}
	n.seen[key] = best
	n.frontier = append(n.frontier, at)
	n.room--
}

// join notes the way that leaves the solution for one node, and comes back from another of the same state, if that is shorter.
func (n *neighbourhood[S, M]) join(in, out *node[M]) {
	if in == nil || out == nil {
		return
	}
	span, saved := [2]int32{in.origin, out.origin}, -int(in.fromStart()+out.toEnd())
	if saved <= n.found[span].Saved {
		return
	}
	better := in.steps()
	for _, step := range slices.Backward(out.steps()) {
		inverse, _ := n.Inverse(step)
		better = append(better, inverse)
	}
	n.found[span] = measure(n.Metric(), StretchOf[M]{From: n.starts[in.origin], To: n.starts[out.origin], Better: better}, n.steps)
	n.room--
}
