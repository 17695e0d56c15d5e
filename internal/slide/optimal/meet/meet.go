// Package meet runs an iteration of IDA* from both ends of a problem. One side is searched
// first, and fills a store. The other then drops most of its tree by looking in the store. The
// idea is that of Sadhukhan's BAE* ("Bidirectional heuristic search based on error estimate", 2013), made depth first.
//
// # The rule
//
// Take a node g moves from its side's origin, in an iteration with the bound C. The tables put
// it h moves from the target, and h′ from the origin. Its slack is (C − g − h)/2, its waste is
// (g − h′)/2, and its reserve is its slack less its waste. Both sides drop a node whose slack is negative,
// and the moves that the automaton rejects. Beyond that, for any threshold t:
//
//   - the filling side keeps, and stores, the nodes whose reserve is at least 1 − t;
//   - the searching side keeps those whose reserve is at least t, and those that are in the store.
//
// # Why no solution is lost
//
// Let P be the alphabetically first shortest solution of the searching side, with at most C
// moves. The automaton and the slack allow P. Let x be a node on it whose reserve is below t. We show that x is in the store.
//
//  1. A move changes h and h′ by exactly 1 each, since it changes one pattern's distance in each view by
//     exactly 1. So along any path the slack never rises, the waste never falls, and the reserve never rises.
//  2. Let Q be the alphabetically first shortest path from the other end to x, which is in general not
//     P backwards. The filling side's automaton accepts Q, and Q has at most C − g moves. From x the rest of P leads on to that
//     side's target, so no node on Q has a negative slack.
//  3. Both sides use the same tables, with h and h′ exchanged. So at the end of Q the filling side's slack is at
//     least the searching side's waste at x, and its waste is at most that side's slack. Its reserve is
//     thus at least minus the searching side's, and so at least 1 − t.
//  4. By 1, so is the reserve of every node on Q. The filling side therefore follows Q to x, and stores it.
//
// So the searching side follows P to the target. That is all that package proof asks of a tree: a unit is
// refuted if P is not in it. The paths are those of package ida, so the two may search each other's units, under any
// threshold and any tables. A false hit in the store only keeps a node that could have been dropped. A store
// that lacked a node could lose P, so the searching side waits until the filling has run to its end, and no checkpoint holds a store.
package meet

import (
	"context"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
)

// Pair is the two sides of a problem.
type Pair struct {
	// Forward goes from the start to the goal. Back goes the other way, and is nil if the start has no tables.
	Forward, Back *Side
}

// NewPair returns the sides of a problem. The start may lack tables.
func NewPair(start, goal End, machine fsm.Machine) (Pair, error) {
	return newPair(start, goal, machine, travellers(start.Board, goal.Board))
}

func newPair(start, goal End, machine fsm.Machine, hashed []int) (p Pair, err error) {
	if p.Forward, err = newSide(start, goal, machine, hashed); err == nil && start.Set != nil {
		p.Back, err = newSide(goal, start, machine, hashed)
	}
	return p, err
}

func (p Pair) sides(route Route) (searching, filling *Side) {
	if route.Reversed {
		return p.Back, p.Forward
	}
	return p.Forward, p.Back
}

// Fill searches the filling side of a route with a store, and returns the tree of its other side. memory
// is for the store: it is zeroed, has at least 8 bytes, and must outlive the tree. The caller has entered
// the cores. report is told, from any thread, of the nodes since its last call and the share that is done.
func (p Pair) Fill(ctx context.Context, cores *budget.Cores, route Route, memory []byte, report func(nodes int64, done float64)) (*Tree, error) {
	var total atomic.Int64
	it := proof.Iteration{Frontier: proof.NewFrontier(p.Filling(route, memory)), Cores: cores}
	it.Report = func(nodes int64, _ float64) { report(nodes, min(1, float64(total.Add(nodes))/(route.Stored+1))) }
	if _, err := it.Run(ctx); err != nil {
		return nil, err
	}
	return p.Searching(route, memory), nil
}

// Filling returns the filling side of a route, with the store in memory.
func (p Pair) Filling(route Route, memory []byte) *Filling {
	_, side := p.sides(route)
	r := rule{Side: side, threshold: 1 - route.Threshold, store: tablefile.View[uint64](memory), fills: true}
	return &Filling{Tree{r, route.Bound, route.Stored}}
}

// Listing is Filling for one thread, whose store is on another machine.
func (p Pair) Listing(route Route, marks *Marks) *Filling {
	f := p.Filling(route, nil)
	f.marks = marks
	return f
}

// Searching returns the searching side of a route. Its filling must have run to the end, into memory.
func (p Pair) Searching(route Route, memory []byte) *Tree {
	side, _ := p.sides(route)
	return &Tree{rule{Side: side, threshold: route.Threshold, store: tablefile.View[uint64](memory)}, route.Bound, route.Searched}
}
