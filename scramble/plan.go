package scramble

import (
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
)

// These figures choose among the methods, so they are part of generator V1.
const (
	// listableCells is the size up to which the boards of a rare distance are listed.
	listableCells = 12
	// maxTriesPerBoard is the expected candidates for each board above which a distance counts as rare.
	maxTriesPerBoard = 4_000
)

// countableWalks is the most walks that are tried to count the boards at a distance.
const countableWalks = 1 << 20

// method is a way to draw uniformly from the boards at one distance.
type method int

const (
	byList    method = iota // list them all, and pick one
	byWalk                  // draw walks from the goal, and reject some
	byShuffle               // draw boards, and reject some
)

// plan is what is known of a request before any search.
type plan struct {
	goal   board.Board
	span   Range   // the distances that are dealt
	counts []int64 // boards by distance; nil if not known
	frame  frame.Case
	walks  *walks // nil if all distances are listed
}

func newPlan(goal board.Board, span Range, count int) (*plan, error) {
	size, c := goal.Size(), frame.Of(goal).Case
	p := &plan{goal: goal, span: span, frame: c, counts: countsOf(c)}
	if ceiling, known := distanceCeiling(c); known {
		if span.Min > ceiling {
			return nil, fmt.Errorf("%w distance %v: no %v board is more than %d moves from this goal", ErrImpossible, span, size, ceiling)
		}
		p.span.Max = min(span.Max, ceiling)
	}
	if !listed(size) {
		p.walks = countWalks(goal, p.span.Max)
		p.dropUnreachable()
	}
	if most, exact := p.capacity(count); float64(count) > most {
		amount := "only"
		if !exact {
			amount = "at most"
		}
		return nil, fmt.Errorf("%w count %d: the %v boards at distance %v from this goal number %s %.0f", ErrImpossible, count, size, p.span, amount, most)
	}
	return p, nil
}

// dropUnreachable cuts from a range the distances at which almost every candidate is rejected, unless no others remain.
func (p *plan) dropUnreachable() {
	if e, ok := extents[p.frame.Size.String()]; ok {
		p.span.Max = max(p.span.Min, min(p.span.Max, e.reachable))
	} else if p.counts == nil {
		p.span.Max = max(p.span.Min, min(p.span.Max, longestWalk))
	}
}

func (p *plan) method(distance int) method {
	switch size := p.goal.Size(); {
	case listed(size), size.Cells() <= listableCells && p.candidates(distance)/float64(p.counts[distance]) > maxTriesPerBoard:
		return byList
	case p.walks.reach(distance):
		return byWalk
	}
	return byShuffle
}

// candidates returns the number of equally likely candidates, among which each board
// at a distance comes once. Shuffles of the wrong parity cost too little to count.
func (p *plan) candidates(distance int) float64 {
	if p.walks.reach(distance) {
		return p.walks.levels[distance].total
	}
	return population(p.goal.Size()) / 2
}

// capacity returns the number of boards in the span, or else a bound on it.
// It skips the exact count where there are surely as many as wanted.
func (p *plan) capacity(wanted int) (boards float64, exact bool) {
	if e, ok := extents[p.frame.Size.String()]; ok && p.frame.Blank == 0 && p.span.Min == e.farthest {
		return float64(e.boards), true
	}
	counts := p.counts
	if counts == nil {
		for distance := range p.span.Max - p.span.Min + 1 {
			boards += p.candidates(p.span.Min + distance)
		}
		// Walks as short as these are never 16 times as many as their boards.
		if !p.walks.reach(p.span.Max) || boards > countableWalks || float64(wanted) < boards/16 {
			return boards, false
		}
		counts = countNear(p.goal, p.span.Max)
	}
	total := int64(0)
	for _, count := range counts[p.span.Min : p.span.Max+1] {
		total += count
	}
	return float64(total), true
}
