package bound

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

const (
	// Two rings cross if they share from two to maxShared points, and each has at least minRing times as many.
	maxShared, minRing = 4, 4
	// maxRingMoves bounds the moves that are compared with each other.
	maxRingMoves = 32
	// The weights of a wrong piece, and of a wrong pair of each kind, were chosen on random wreaths of 33 and 100.
	pieceWeight, crossingWeight, neighbourWeight = 4, 4, 1
)

// Crossings returns a measure for a puzzle of long rings that cross, or nil for any other. It is not admissible.
//
// Pieces leave a ring at all its crossings at once. So wrong pieces are cheap to exchange if they
// are as far apart as the crossings are, and next to each other. The measure counts the wrong
// pieces, and the pairs at those distances whose colours the goal does not pair.
func Crossings(p *model.Problem, goal model.Goal, moves []int, poll func() error) Measure {
	if len(moves) > maxRingMoves {
		return nil
	}
	crossings, neighbours := newPairSet(p.Model), newPairSet(p.Model)
	for _, move := range moves {
		ring := p.Moves[move].Support()
		for _, other := range moves {
			shared := slices.DeleteFunc(slices.Clone(ring), func(point group.Point) bool { return p.Moves[other][point] == point })
			shortest := min(p.Moves[move].Order(), p.Moves[other].Order())
			if len(shared) < 2 || len(shared) > maxShared || shortest < minRing*len(shared) {
				continue
			}
			for i, point := range shared {
				neighbours.addOrbit(pair{point, p.Moves[move][point]}, move)
				for _, second := range shared[:i] {
					crossings.addOrbit(pair{second, point}, move)
				}
			}
		}
	}
	if crossings.pairs == nil {
		return nil
	}
	one := &model.Problem{Model: p.Model, Palette: p.Palette, Goals: []model.Goal{goal}}
	return weightedSum{
		{weighted(p, goal, func(distance int) int { return min(distance, 1) }), pieceWeight},
		{bondsOf(one, crossings, poll).Measure, crossingWeight},
		{bondsOf(one, neighbours, poll).Measure, neighbourWeight},
	}
}

// addOrbit adds the pairs to which the powers of a move take one.
func (w *pairSet) addOrbit(start pair, move int) {
	first := start.under(w.Moves[move])
	for p, more := first, true; more; more = p != first {
		if !w.has[w.number(p)] {
			w.add(p)
		}
		p = p.under(w.Moves[move])
	}
}

// weightedSum adds up measures.
type weightedSum []struct {
	Measure
	weight int
}

func (s weightedSum) Total(state []group.Point) (total int) {
	for _, part := range s {
		total += part.weight * part.Total(state)
	}
	return total
}

func (s weightedSum) Change(state []group.Point, move int) (change int) {
	for _, part := range s {
		change += part.weight * part.Change(state, move)
	}
	return change
}

func (s weightedSum) Changes(state []group.Point, changes []int) {
	for move := range changes {
		changes[move] = s.Change(state, move)
	}
}
