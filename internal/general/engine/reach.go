package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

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

// nearestGoals returns the goals, those that look nearest first, as far as ctx allows a look.
func (j *Job) nearestGoals(ctx context.Context) []int {
	const mostScored = 256
	order, scores := group.Indexes[int](len(j.Goals)), slices.Repeat([]int{math.MaxInt}, len(j.Goals))
	// The time is needed more for deciding.
	if end, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(end)/2)
		defer cancel()
	}
	for i := 0; i < len(j.Goals) && len(j.Goals) > 1 && len(j.Goals) <= mostScored && j.Cores.Poll(ctx) == nil; i++ {
		scores[i] = j.squares(i).Total(j.state)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
	return order
}

// squares returns the measure of the way to a goal. Those of small puzzles are kept.
func (e *Engine) squares(goal int) bound.Measure {
	measure := e.measures[goal]
	if measure == nil {
		measure = bound.Squares(e.Problem, e.Goals[goal])
	}
	if bytes := len(e.Goals) * e.Points * (2*e.Points + 12*len(e.Moves)); int64(bytes) < e.memory()/aidMemory {
		e.measures[goal] = measure
	}
	return measure
}

// decide looks for a goal that the state can reach, until ctx ends. If it finds none, the job's goal
// is one that it could not rule out. If there is none of those either, it returns [table.ErrNoGoal].
func (j *Job) decide(ctx context.Context) error {
	if j.off.NoMembership {
		return nil
	}
	open := -1
	for _, goal := range j.nearestGoals(ctx) {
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
	if open >= 0 || j.Problem.Wrong > 0 {
		return nil
	}
	// Orbits and parity are a proof of their own. Any other refusal rests on the chain.
	reason := j.whyNot(ctx)
	if reason != wrongOrbit && reason != wrongParity {
		order := j.Group.Order()
		if j.Group.Verify(j.limit(ctx)) != nil {
			return nil //nolint:nilerr // it stays undecided
		} else if order.Cmp(j.Group.Order()) != 0 {
			clear(j.matchers)
			return j.decide(ctx)
		}
		j.ErrorChance = j.Group.ErrorChance()
	}
	if j.ErrorChance > 0 {
		reason += fmt.Sprintf(" (by a random test, which errs with a chance below %g)", j.ErrorChance)
	}
	j.Facts.Decided, j.Reason = true, reason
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

// The reasons why a state reaches no goal.
const (
	wrongOrbit       = "a piece is in a cell from which no moves take it to its place in the goal"
	wrongPieces      = "the state has a piece that the goal lacks, or has one in a cell from which no moves take it to its place"
	wrongParity      = "the state has the wrong parity: it is an odd number of swaps from any that the moves can solve"
	wrongOrientation = "the pieces can reach their places, but not all in the right orientation"
	noWay            = "no sequence of the moves arranges the pieces as a goal has them"
)

// whyNot explains why the state reaches no goal, as closely as ctx allows.
func (j *Job) whyNot(ctx context.Context) string {
	onCells := group.New(len(j.Cells), j.CellMoves)
	placed := func(p group.Perm) bool { return onCells.Prepare(j.limit(ctx)) == nil && onCells.Contains(p) }
	reason := j.obstacle(j.state, &j.Goals[0], placed)
	for i := 1; i < len(j.Goals) && reason != noWay; i++ {
		if j.Cores.Poll(ctx) != nil || j.obstacle(j.state, &j.Goals[i], placed) != reason {
			return noWay
		}
	}
	return reason
}

// obstacle tells what keeps a state from a goal. placed reports whether the moves can permute the cells in some way.
func (e *Engine) obstacle(state []group.Point, goal *model.Goal, placed func(group.Perm) bool) string {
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
			return wrongOrbit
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
		return wrongParity
	case e.Points > len(e.Cells) && placed(whole):
		return wrongOrientation
	}
	return noWay
}
