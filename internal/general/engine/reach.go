package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/tablecache"
)

// limit holds the work on the group to ctx, and to its part of the memory.
func (j *Job) limit(ctx context.Context) group.Limit {
	return func(bytes int64) error {
		if bytes > j.share/groupMemory {
			return tablecache.ErrMemory
		}
		j.overhead = max(j.overhead, bytes)
		return j.Cores.Poll(ctx)
	}
}

// match returns a member of the group that takes the state to a goal, or nil.
// With repeated labels, or at a limit, that may stay undecided.
func (j *Job) match(ctx context.Context, state []group.Point, goal int) (member group.Perm, decided bool) {
	const chainEntries = 1 << 24 // in all the matchers together; each may hold a chain of its own
	limit := j.limit(ctx)
	if j.matchers[goal] == nil {
		if len(j.matchers)*j.Points*j.Points*j.Points > int(min(chainEntries, j.memory()/aidMemory)) {
			clear(j.matchers)
		}
		matcher, err := j.Group.Matcher(j.Goals[goal].Colours, j.Goals[goal].Free, limit)
		if err != nil {
			return nil, false
		}
		j.matchers[goal] = matcher
	}
	return j.matchers[goal].Find(state, limit)
}

// nearestGoals returns the goals, those that look nearest first.
func (e *Engine) nearestGoals(state []group.Point) []int {
	order, scores := make([]int, len(e.Goals)), make([]int, len(e.Goals))
	for i, goal := range e.Goals {
		if order[i] = i; len(e.Goals) > 1 && len(e.Goals) <= 256 {
			scores[i] = bound.Squares(e.Problem, goal).Total(state)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
	return order
}

// decide looks for a goal that the state can reach, until ctx ends. If it finds none, the job's goal
// is one that it could not rule out. If there is none of those either, it returns [table.ErrNoGoal].
func (j *Job) decide(ctx context.Context) error {
	if j.off.NoMembership {
		return nil
	}
	open := -1
	for _, goal := range j.nearestGoals(j.state) {
		member, decided := j.match(ctx, j.state, goal)
		if member != nil {
			j.goal, j.member, j.Solvable, j.Facts.Decided, j.root = goal, member, true, true, member.Apply(j.state)
			return nil
		} else if open < 0 && (!decided || len(j.Goals) > 1 && j.Cores.Poll(ctx) != nil) {
			open, j.goal = goal, goal
		}
		if open >= 0 && ctx.Err() != nil {
			break
		}
	}
	if open >= 0 || j.Wrong > 0 {
		return nil
	}
	// Only a verified chain can refuse a state.
	order := j.Group.Order()
	if j.Group.Verify(j.limit(ctx)) != nil {
		return nil //nolint:nilerr // it stays undecided
	} else if order.Cmp(j.Group.Order()) != 0 {
		clear(j.matchers)
		return j.decide(ctx)
	}
	j.Facts.Decided = true
	return table.ErrNoGoal
}

// shuffle returns what must be done to an orbit's cells to put its pieces where
// a goal has them, or nil if there is not exactly one way.
func (e *Engine) shuffle(state []group.Point, goal *model.Goal, orbit []int) group.Perm {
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
		p[cell] = group.Point(from)
	}
	return p
}

// lengthParity returns the parity of the length of every solution, if each move
// swaps the parity of some orbit.
func (e *Engine) lengthParity(state []group.Point) (parity int, known bool) {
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
func (e *Engine) whyNot(state []group.Point) string {
	reason := e.obstacle(state, &e.Goals[0])
	for i := 1; i < len(e.Goals) && reason != noWay; i++ {
		if e.obstacle(state, &e.Goals[i]) != reason {
			return noWay
		}
	}
	return reason
}

func (e *Engine) obstacle(state []group.Point, goal *model.Goal) string {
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
