package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// Match returns a member of the group that takes the state to a goal, or nil.
// With repeated labels that may stay undecided.
func (e *Engine) Match(state []byte, goal int) (member group.Perm, decided bool) {
	if e.matchers[goal] == nil {
		if len(e.matchers)*e.Points*e.Points*e.Points > 1<<24 {
			clear(e.matchers) // each may hold a chain of its own
		}
		e.matchers[goal] = e.Group().Matcher(e.Goals[goal].Colours, e.Goals[goal].Free)
	}
	return e.matchers[goal].Find(state)
}

// nearestGoals returns the goals, those that look nearest first.
func (e *Engine) nearestGoals(state []byte) []int {
	order, scores := make([]int, len(e.Goals)), make([]int, len(e.Goals))
	for i, goal := range e.Goals {
		if order[i] = i; len(e.Goals) > 1 && len(e.Goals) <= 256 {
			scores[i] = bound.Squares(e.Problem, goal).Total(state)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
	return order
}

// reach returns a goal that the state can reach, and the member that takes it there.
// If it finds none, the goal is one that it could not rule out, or −1.
func (e *Engine) reach(ctx context.Context, state []byte) (goal int, member group.Perm) {
	open := -1
	for _, goal := range e.nearestGoals(state) {
		member, decided := e.Match(state, goal)
		if member != nil || e.Cores.Poll(ctx) != nil && (!decided || len(e.Goals) > 1) {
			return goal, member
		} else if !decided && open < 0 {
			open = goal
		}
	}
	return open, nil
}

// shuffle returns what must be done to an orbit's cells to put its pieces where
// a goal has them, or nil if there is not exactly one way.
func (e *Engine) shuffle(state []byte, goal *model.Goal, orbit []int) group.Perm {
	holder := map[int]int{}
	for _, cell := range orbit {
		kind, _ := e.Palette.At(state, e.Cells[cell])
		holder[kind] = cell
	}
	p := group.Identity(len(e.Cells))
	for _, cell := range orbit {
		kind, _ := e.Palette.At(goal.Colours, e.Cells[cell])
		from, ok := holder[kind]
		if delete(holder, kind); !ok || goal.IsFree(e.Cells[cell].First) {
			return nil
		}
		p[cell] = byte(from)
	}
	return p
}

// lengthParity returns the parity of the length of every solution, if each move
// swaps the parity of some orbit.
func (e *Engine) lengthParity(state []byte) (parity int, known bool) {
	for _, orbit := range e.Orbits {
		if e.off.NoParity || slices.ContainsFunc(e.CellMoves, func(move group.Perm) bool { return !move.Odd(orbit) }) {
			continue
		}
		var even, odd bool
		for i := range e.Goals {
			p := e.shuffle(state, &e.Goals[i], orbit)
			even, odd = even || p == nil || !p.Odd(orbit), odd || p == nil || p.Odd(orbit)
		}
		if !odd {
			return 0, true
		} else if !even {
			return 1, true
		}
	}
	return 0, false
}

const noWay = "no sequence of the moves arranges the pieces as a goal has them"

// whyNot explains why a state reaches no goal.
func (e *Engine) whyNot(state []byte) string {
	reason := e.obstacle(state, &e.Goals[0])
	for i := 1; i < len(e.Goals) && reason != noWay; i++ {
		if e.obstacle(state, &e.Goals[i]) != reason {
			return noWay
		}
	}
	return reason
}

func (e *Engine) obstacle(state []byte, goal *model.Goal) string {
	whole := group.Identity(len(e.Cells))
	for _, orbit := range e.Orbits {
		stock := make([]int, len(e.Palette))
		for _, cell := range orbit {
			kind, _ := e.Palette.At(state, e.Cells[cell])
			stock[kind]++
			if kind, _ = e.Palette.At(goal.Colours, e.Cells[cell]); !goal.IsFree(e.Cells[cell].First) {
				stock[kind]--
			}
		}
		if slices.Min(stock) < 0 {
			return "a piece is in a cell from which no moves take it to its place in the goal"
		}
		if p := e.shuffle(state, goal, orbit); p == nil || whole == nil {
			whole = nil
		} else {
			whole = whole.Then(p)
		}
	}
	switch {
	case whole == nil:
	case group.SignRank(e.Orbits, append(slices.Clip(e.CellMoves), whole)) > group.SignRank(e.Orbits, e.CellMoves):
		return "the state has the wrong parity: it is an odd number of swaps from any that the moves can solve"
	case e.Points > len(e.Cells) && group.New(len(e.Cells), e.CellMoves).Contains(whole):
		return "the pieces can reach their places, but not all in the right orientation"
	}
	return noWay
}
