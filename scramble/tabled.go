package scramble

import (
	"context"
	"math"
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
	// Above 16 cells, one walk of twice as many moves as cells pays for patterns of quickTiles, and each move more takes workPerMove times as long.
	quickTiles, workPerMove = 6, 1.25
	// The automaton compares up to automatonStrings strings, and fewer unless the cap has automatonBytes for each.
	automatonStrings, automatonBytes = 200_000, 256
	// Up to tablelessSlack moves above the Manhattan distance, a search without tables is quicker than their first look-up.
	tablelessSlack = 6
	// From cutSlack moves above the tables' estimate, a search tries its likeliest subtrees first. cutNodes sets their number.
	cutSlack, cutNodes = 8, 1 << 20
	// From beamSlack, a board is probably nearer than the bound, and a beam comes first.
	beamSlack, beamWidth = 10, 10
	// From walkSlack, a question about a walk waits until beams have sought its rivals.
	walkSlack = 8
)

// walkBeamWidths, and walkSlack, were tuned on 5×5 at 60 moves.
var walkBeamWidths = []int{16, 128}

// tabledChecker gives the verdicts of [checker], in a fraction of the time.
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

// tablesFor returns the tiles in a pattern of the tables that so many boards at the plan's distances are worth, or 0 for none.
func (p *plan) tablesFor(count float64) (tiles int) {
	size := p.goal.Size()
	switch cells := size.Cells(); {
	case listed(size) || cells > pdb.MaxCells || p.span.Max <= maxTablelessLength:
	case cells <= solve.ProvenCells && count >= tabledCount:
		return pdb.MaxTiles
	case cells > solve.ProvenCells && count*math.Pow(workPerMove, float64(p.span.Max-2*cells)) >= 1:
		return quickTiles
	}
	return 0
}

// newTabledChecker loads the best tables of up to so many tiles that fit the solver's memory, until they are released.
// If there are none it returns nil: the solver then does without, or tells of the trouble.
func newTabledChecker(ctx context.Context, solver *solve.Solver, goal board.Board, tiles int) (_ *tabledChecker, release func()) {
	c := &tabledChecker{goal: goal, frame: frame.Of(goal), one: budget.NewCores(1)}
	for image, m := range c.frame.Back([]board.Move{0, 1, 2, 3}) {
		c.inCase[m] = board.Move(image)
	}
	tables := opaque.Open(solver.Pool())
	strings := int(min(automatonStrings, tables.Memory()/automatonBytes))
	for _, plan := range slices.Backward(pdb.Plans(c.frame.Case)) {
		if plan.Tiles > tiles || tables.Cost(plan.Recipes()).Peak > tables.Memory() {
			continue
		}
		set := tables.Load(plan.Recipes())
		select {
		case <-set.Done:
		case <-ctx.Done():
		}
		if ctx.Err() != nil || set.Err != nil {
			set.Release()
			break
		}
		c.engine, c.firsts = expand.NewEngine(set.Value.(*pdb.Set), fsm.For(c.frame.Size, strings)), fsm.For(goal.Size(), strings)
		c.atGoal, _ = c.engine.Root(c.frame.Homes(goal)) // the goal's entries take no look-up
		return c, set.Release
	}
	return nil, func() {}
}

// isFirstShortest is the test of [checker.walk]. Most walks that fail it have a rival which a small search or a beam finds, so those come first.
func (c *tabledChecker) isFirstShortest(ctx context.Context, moves []board.Move) (bool, error) {
	slack := func(q question[expand.Node]) int { return q.length - q.board.Estimate() }
	var hard []question[expand.Node]
	for q := range rivals(c.atGoal, c.step, moves) {
		if slack(q) >= walkSlack {
			hard = append(hard, q)
		} else if found, err := c.within(ctx, q.board, q.length); found || err != nil {
			return false, err
		}
	}
	if len(hard) == 0 {
		return true, nil
	}
	start := c.atGoal
	for _, m := range slices.Backward(moves) {
		start, _ = c.step(start, m.Reverse()) // a walk is legal
	}
	for _, width := range walkBeamWidths {
		rival, found, err := beam.Search{Engine: c.engine, Root: start.Within(len(moves)), Width: width, Cores: c.one}.Run(ctx)
		if err != nil || found && (len(rival) < len(moves) || slices.Compare(c.frame.Back(rival), moves) < 0) {
			return false, err
		}
	}
	hard = slices.DeleteFunc(hard, func(q question[expand.Node]) bool { return q.implied })
	slices.SortStableFunc(hard, func(a, b question[expand.Node]) int { return slack(a) - slack(b) })
	for _, q := range hard {
		if found, err := c.within(ctx, q.board, q.length); found || err != nil {
			return false, err
		}
	}
	return true, nil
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
