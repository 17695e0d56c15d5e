// Package bound measures how far a state is from the goals without a table.
// Each measure is a sum that is 0 at a goal and that one move changes only a little.
package bound

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Measure is a sum over a state.
type Measure interface {
	Total(state []byte) int
	// Change returns what a move adds to the total.
	Change(state []byte, move int) int
}

// Bound is a measure that no move lowers by more than PerMove.
type Bound struct {
	Measure
	PerMove int
}

// Moves returns a number of moves that the state needs at least.
func (b Bound) Moves(state []byte) int {
	if b.PerMove == 0 {
		return 0
	}
	return (b.Total(state) + b.PerMove - 1) / b.PerMove
}

type pair struct{ a, b byte }

// distanceSum adds up a cost for each colour at its point.
type distanceSum struct {
	cost      *[group.MaxPoints][group.MaxPoints]uint16 // by point, then colour
	transfers [][]pair                                  // for each move, from a to b
}

func (t *distanceSum) Total(state []byte) (total int) {
	for point, colour := range state {
		total += int(t.cost[point][colour])
	}
	return total
}

func (t *distanceSum) Change(state []byte, move int) (change int) {
	cost := t.cost
	for _, transfer := range t.transfers[move] {
		colour := state[transfer.a]
		change += int(cost[transfer.b][colour]) - int(cost[transfer.a][colour])
	}
	return change
}

// newDistanceSum sets each piece's cost to the moves that it alone needs to reach its place in the nearest goal.
func newDistanceSum(p *model.Problem, goals []model.Goal) *distanceSum {
	t := &distanceSum{cost: new([group.MaxPoints][group.MaxPoints]uint16), transfers: make([][]pair, len(p.Moves))}
	sources := make([][]byte, p.Points)
	for i, move := range p.Moves {
		for _, to := range move.Support() {
			t.transfers[i] = append(t.transfers[i], pair{move[to], to})
			if !slices.Contains(sources[to], move[to]) {
				sources[to] = append(sources[to], move[to])
			}
		}
	}
	for kind, k := range p.Palette {
		for colour := k.First; colour < k.First+k.Turns; colour++ {
			var queue []byte
			var seen [group.MaxPoints]bool
			for point := range p.Points {
				if slices.ContainsFunc(goals, func(g model.Goal) bool {
					return g.IsFree(point) && g.Spare[kind] > 0 || !g.IsFree(point) && int(g.Colours[point]) == colour
				}) {
					queue, seen[point] = append(queue, byte(point)), true
				}
			}
			for i := 0; i < len(queue); i++ {
				for _, from := range sources[queue[i]] {
					if !seen[from] {
						queue, seen[from], t.cost[from][colour] = append(queue, from), true, t.cost[queue[i]][colour]+1
					}
				}
			}
		}
	}
	return t
}

// Travel returns the sum of the pieces' own distances, as Manhattan distance is for sliding tiles.
func Travel(p *model.Problem) Bound {
	t := newDistanceSum(p, p.Goals)
	b := Bound{Measure: t}
	for _, transfers := range t.transfers {
		b.PerMove = max(b.PerMove, len(transfers))
	}
	return b
}

// Squares returns the sum of the squares of the pieces' distances to one goal.
// It is not admissible. It guides a beam search, which then leaves no piece far from its place.
func Squares(p *model.Problem, goal model.Goal) Measure {
	t := newDistanceSum(p, []model.Goal{goal})
	for point, wanted := range goal.Colours {
		for colour, cost := range t.cost[point] {
			if goal.Free != nil && !goal.Free[point] && colour != int(wanted) {
				cost = max(cost, 1)
			}
			t.cost[point][colour] = cost * cost
		}
	}
	return t
}
