// Package bound measures how far a state is from the goals without a table.
// Each measure is a sum that is 0 at a goal and that one move changes only a little.
package bound

import (
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Measure is a sum over a state.
type Measure interface {
	Total(state []group.Point) int
	// Change returns what a move adds to the total.
	Change(state []group.Point, move int) int
	// Changes fills in that of every move, which can be quicker than one by one.
	Changes(state []group.Point, changes []int)
}

// Bound is a measure that no move lowers by more than PerMove, and that is at most Slack in a solved state.
type Bound struct {
	Measure
	PerMove, Slack int
}

// Moves returns a number of moves that the state needs at least.
func (b Bound) Moves(state []group.Point) int {
	if b.PerMove == 0 {
		return 0
	}
	return (max(0, b.Total(state)-b.Slack) + b.PerMove - 1) / b.PerMove
}

type pair struct{ a, b group.Point }

// distanceSum adds up a cost for each colour at its point.
type distanceSum struct {
	colours   int
	cost      []uint16     // by point, then colour
	transfers [][]transfer // for each move
}

// transfer takes the content of a point from one row of the costs to another.
type transfer struct{ point, from, to int32 }

func (t *distanceSum) row(point int) []uint16 { return t.cost[point*t.colours:][:t.colours] }

func (t *distanceSum) Total(state []group.Point) (total int) {
	for point, colour := range state {
		total += int(t.row(point)[colour])
	}
	return total
}

func (t *distanceSum) Change(state []group.Point, move int) (change int) {
	cost := t.cost
	for _, transfer := range t.transfers[move] {
		colour := int(state[transfer.point])
		change += int(cost[int(transfer.to)+colour]) - int(cost[int(transfer.from)+colour])
	}
	return change
}

func (t *distanceSum) Changes(state []group.Point, changes []int) {
	for move := range changes {
		changes[move] = t.Change(state, move)
	}
}

// pointSet has a bit for each point. A list would make the distances cubic where a point has many neighbours.
type pointSet [group.MaxPoints / 64]uint64

func (s *pointSet) add(point int) { s[point/64] |= 1 << (point % 64) }

// newDistanceSum sets each piece's cost to the moves that it alone needs to reach its place in the nearest goal.
func newDistanceSum(p *model.Problem, goals []model.Goal) *distanceSum {
	colours := p.Palette.Colours()
	t := &distanceSum{colours: colours, cost: make([]uint16, p.Points*colours), transfers: make([][]transfer, len(p.Moves))}
	sources := make([]pointSet, p.Points)
	for i, move := range p.Moves {
		for _, to := range move.Support() {
			t.transfers[i] = append(t.transfers[i], transfer{int32(move[to]), int32(move[to]) * int32(colours), int32(to) * int32(colours)})
			sources[to].add(int(move[to]))
		}
	}
	homes := make([]pointSet, colours) // where some goal accepts each colour
	for _, goal := range goals {
		var free pointSet
		for point, colour := range goal.Colours {
			if goal.IsFree(point) {
				free.add(point)
			} else {
				homes[colour].add(point)
			}
		}
		for kind, k := range p.Palette {
			for colour := k.First; colour < k.First+k.Turns && goal.Free != nil && goal.Spare[kind] > 0; colour++ {
				for word, points := range &free {
					homes[colour][word] |= points
				}
			}
		}
	}
	var queue []group.Point
	for colour, seen := range homes {
		queue = queue[:0]
		for word, points := range &seen {
			for ; points != 0; points &= points - 1 {
				queue = append(queue, group.Point(word*64+bits.TrailingZeros64(points)))
			}
		}
		for i := 0; i < len(queue); i++ {
			for word, points := range &sources[queue[i]] {
				for fresh := points &^ seen[word]; fresh != 0; fresh &= fresh - 1 {
					from := word*64 + bits.TrailingZeros64(fresh)
					queue, t.row(from)[colour] = append(queue, group.Point(from)), t.row(int(queue[i]))[colour]+1
				}
				seen[word] |= points
			}
		}
	}
	return t
}

// Travel returns the sum of the pieces' own distances, as Manhattan distance is for sliding tiles.
// If some cells may be wrong, it only counts the points that are.
func Travel(p *model.Problem) Bound {
	t := newDistanceSum(p, p.Goals)
	b := Bound{Measure: t}
	for point := 0; p.Wrong > 0 && point < p.Points; point++ {
		most := uint16(1)
		if slices.ContainsFunc(p.Goals, func(g model.Goal) bool { return g.IsFree(point) }) {
			most = 0
		}
		for colour, cost := range t.row(point) {
			t.row(point)[colour] = min(cost, most)
		}
	}
	for _, cell := range p.Cells {
		b.Slack = max(b.Slack, p.Wrong*cell.Turns)
	}
	for _, transfers := range t.transfers {
		b.PerMove = max(b.PerMove, len(transfers))
	}
	return b
}

// Squares returns the sum of the squares of the pieces' distances to one goal.
// It is not admissible. It guides a beam search, which then leaves no piece far from its place.
func Squares(p *model.Problem, goal model.Goal) Measure {
	return weighted(p, goal, func(distance int) int { return distance * distance })
}

// weighted returns the sum of a weight of each piece's distance to one goal. The weight of 0 must be 0.
func weighted(p *model.Problem, goal model.Goal, weight func(distance int) int) Measure {
	t := newDistanceSum(p, []model.Goal{goal})
	for point, wanted := range goal.Colours {
		for colour, cost := range t.row(point) {
			if goal.Free != nil && !goal.Free[point] && colour != int(wanted) {
				cost = max(cost, 1)
			}
			t.row(point)[colour] = uint16(min(weight(int(cost)), math.MaxUint16))
		}
	}
	for move := range t.transfers { // a shift between points with the same costs changes nothing
		t.transfers[move] = slices.DeleteFunc(t.transfers[move], func(shift transfer) bool {
			return slices.Equal(t.cost[shift.from:][:t.colours], t.cost[shift.to:][:t.colours])
		})
	}
	return t
}
