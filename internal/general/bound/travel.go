// Package bound measures how far a state is from the goals without a table.
// Each measure is a sum that is 0 at a goal and that a move changes but little.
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

// travel adds up a cost for each colour at its point.
type travel struct {
	cost  *[group.MaxPoints][group.MaxPoints]uint16 // by point, then colour
	trips [][]pair                                  // for each move, from a to b
}

func (t *travel) Total(state []byte) (total int) {
	for point, colour := range state {
		total += int(t.cost[point][colour])
	}
	return total
}

func (t *travel) Change(state []byte, move int) (change int) {
	cost := t.cost
	for _, trip := range t.trips[move] {
		colour := state[trip.a]
		change += int(cost[trip.b][colour]) - int(cost[trip.a][colour])
	}
	return change
}

// newTravel costs each piece the moves that it alone needs to reach a place that one of the goals allows it.
func newTravel(p *model.Problem, goals []model.Goal) *travel {
	t := &travel{cost: new([group.MaxPoints][group.MaxPoints]uint16), trips: make([][]pair, len(p.Moves))}
	sources := make([][]byte, p.Points)
	for i, move := range p.Moves {
		for _, to := range move.Support() {
			t.trips[i] = append(t.trips[i], pair{move[to], to})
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
	t := newTravel(p, p.Goals)
	b := Bound{Measure: t}
	for _, trips := range t.trips {
		b.PerMove = max(b.PerMove, len(trips))
	}
	return b
}

// Squares returns the sum of the squares of the pieces' distances to one goal.
// It bounds nothing, but guides well: it leaves no piece far behind.
func Squares(p *model.Problem, goal model.Goal) Measure {
	t := newTravel(p, []model.Goal{goal})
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
