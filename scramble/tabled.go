package scramble

import (
	"context"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/beam"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/solve"
)

// These were tuned with BenchmarkAtDistance on 4×4. None can change a seed's boards.
const (
	// A deal of tabledCount boards, some beyond maxTablelessLength, pays for the best tables.
	tabledCount = 1000
	// The automaton compares up to automatonStrings strings, and fewer unless the cap has automatonBytes for each.
	automatonStrings, automatonBytes = 200_000, 256
	// Up to tablelessSlack moves above the Manhattan distance, a search without tables is quicker than their first look-up.
	tablelessSlack = 6
	// From cutSlack moves above the tables' estimate, a search tries its likeliest subtrees first. cutNodes sets their number.
	cutSlack, cutNodes = 8, 1 << 20
	// From beamSlack, a board is probably nearer than the bound, and a beam comes first.
	beamSlack, beamWidth = 10, 10
)

// tabledChecker gives the verdicts of [checker], on a board of up to 16 cells, in a fraction of the time.
// A large deal makes millions of tiny searches, so it runs them straight on the
// solver's pattern databases, and spares them the planning that a search of its own needs.
type tabledChecker struct {
	goal   board.Board
	frame  frame.Frame
	engine expand.Engine
	atGoal expand.Node
	inCase [4]board.Move // the frame's move for each of the goal's
	firsts fsm.Machine   // accepts each first shortest solution, and few other walks
	one    *budget.Cores
}

// paysForTables reports whether so many boards at the plan's distances are worth a [tabledChecker].
func (p *plan) paysForTables(count float64) bool {
	size := p.goal.Size()
	return !listed(size) && size.Cells() <= solve.ProvenCells && p.span.Max > maxTablelessLength && count >= tabledCount
}

// newTabledChecker loads the best tables that fit the solver's memory, until they are released. If there
// are none it returns nil: the solver then does without, or tells of the trouble.
func newTabledChecker(ctx context.Context, solver *solve.Solver, goal board.Board) (_ *tabledChecker, release func()) {
	if solver.Prepare(ctx, goal, solve.SingleTile, nil) != nil {
		return nil, func() {}
	}
	c := &tabledChecker{goal: goal, frame: frame.Of(goal), one: budget.NewCores(1)}
	for image, m := range c.frame.Back([]board.Move{0, 1, 2, 3}) {
		c.inCase[m] = board.Move(image)
	}
	tables := opaque.Open(solver.Pool())
	strings := int(min(automatonStrings, tables.Memory()/automatonBytes))
	for _, plan := range slices.Backward(pdb.Plans(c.frame.Case)) {
		if set := tables.Held(plan); set != nil {
			c.engine, c.firsts = expand.NewEngine(set.Value.(*pdb.Set), fsm.For(c.frame.Size, strings)), fsm.For(goal.Size(), strings)
			c.atGoal, _ = c.engine.Root(c.frame.Homes(goal)) // the goal's entries take no look-up
			return c, set.Release
		}
	}
	return nil, func() {}
}

// shuffle is [checker.shuffle], for a distance with the right parity and so far above the Manhattan distance.
func (c *tabledChecker) shuffle(ctx context.Context, b board.Board, distance, aboveManhattan int) (moves []board.Move, ok bool, err error) {
	if aboveManhattan <= tablelessSlack {
		if moves, _, err := tableless.New(b, c.goal).Iterate(ctx, distance, 0); len(moves) != distance {
			return nil, false, err
		}
	}
	root, err := c.engine.Root(c.frame.Homes(b))
	if err != nil {
		return nil, false, err
	}
	// The board must have a solution of that length, and none shorter. The test that is likelier to fail comes first.
	bounds := []int{distance, distance - 2}
	if distance-root.Estimate() >= beamSlack {
		slices.Reverse(bounds)
	}
	for _, bound := range bounds {
		found, err := c.find(ctx, root, bound)
		if err != nil || bound == distance && len(found) != distance || bound < distance && found != nil {
			return nil, false, err
		} else if found != nil {
			moves = found
		}
	}
	return moves, true, board.Replay(b, c.goal, moves)
}

// first turns a shortest solution into the first one: at each board, it takes the first move that leads nearer.
func (c *tabledChecker) first(ctx context.Context, s dealt) ([]board.Move, error) {
	at, err := c.engine.Root(c.frame.Homes(s.State))
	if err != nil {
		return nil, err
	}
	moves := s.Moves
	for i := range moves {
		for earlier := range moves[i] {
			beside, legal := c.step(at, earlier)
			left := len(moves) - i - 1
			if !legal || beside.Estimate() > left || i > 0 && earlier == moves[i-1].Reverse() {
				continue
			}
			rest, err := c.find(ctx, beside, left)
			if err != nil {
				return nil, err
			}
			if rest != nil {
				moves[i] = earlier
				copy(moves[i+1:], rest)
				break
			}
		}
		at, _ = c.step(at, moves[i]) // a solution is legal
	}
	return moves, board.Replay(s.State, c.goal, moves)
}

// find returns a solution of at most bound moves, or nil if there is none.
func (c *tabledChecker) find(ctx context.Context, root expand.Node, bound int) ([]board.Move, error) {
	tree, slack := ida.Tree{Engine: c.engine, Frame: c.frame, Root: root, Bound: bound}, bound-root.Estimate()
	if slack >= beamSlack {
		if moves, found, err := (beam.Search{Engine: c.engine, Root: root.Within(bound), Width: beamWidth, Cores: c.one}).Run(ctx); found || err != nil {
			return append([]board.Move{}, c.frame.Back(moves)...), err
		}
	}
	if slack >= cutSlack {
		tree.Forecast = cutNodes
	}
	units, _ := tree.Cut(false)
	for _, unit := range units {
		if path, err := tree.Search(unit.Path, func(int64) error { return budget.Poll(ctx) }); path != nil || err != nil {
			return proof.Convert[board.Move](path), err
		}
	}
	return nil, nil
}

func (c *tabledChecker) within(ctx context.Context, n expand.Node, length int) (bool, error) {
	if n.Estimate() > length {
		return false, nil
	}
	_, found, err := ida.Search(c.engine, n.Within(length), func(int64) error { return budget.Poll(ctx) })
	return found, err
}

func (c *tabledChecker) step(n expand.Node, m board.Move) (expand.Node, bool) {
	n, legal := c.engine.Child(n.Within(n.Estimate()+2), c.inCase[m])
	return n.Restarted(), legal
}
