package blocks

// This file joins a puzzle to the engine, in whose terms a move is two first cells.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/slide/rigid"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// spec describes a board to the engine, with its pieces in the order of All. With the zero Goal, tiles keep their labels apart.
func (k puzzle) spec(b Board) rigid.Spec {
	spec := rigid.Spec{Width: b.size.Width(), Height: b.size.Height(), Walls: find(b.cells, Wall), Metric: k.metric}
	named := k.goal.cells
	if named == nil && b.pieces == Tiles {
		named = b.cells
	}
	for _, label := range k.goal.cells {
		switch {
		case isLabel(label):
			spec.Goal = append(spec.Goal, slices.Index(named, label)+1)
		case label == Empty:
			spec.Goal = append(spec.Goal, rigid.Empty)
		default:
			spec.Goal = append(spec.Goal, rigid.Open)
		}
	}
	for _, p := range b.All() {
		across, down := b.axes(p.Cells)
		spec.Pieces = append(spec.Pieces, rigid.Piece{Cells: p.Cells, Name: slices.Index(named, p.Label) + 1, Across: across, Down: down})
	}
	return spec
}

// arranged returns b with its pieces where a state of its spec has them.
func (b Board) arranged(state rigid.State) Board {
	pieces := b.All()
	b.cells = b.Cells()
	for _, p := range pieces {
		b.paint(p.Cells, Empty)
	}
	for i, p := range pieces {
		for _, cell := range p.Cells {
			b.cells[cell-p.Cells[0]+int(state[i])] = p.Label
		}
	}
	return b
}

// problem is a puzzle's start, for the anytime core.
type problem struct {
	puzzle
	// replayed is the last solution that was accepted, with its paths.
	replayed []Move
}

// Replay finds each move's path on the board itself, apart from the engine.
func (p *problem) Replay(moves []rigid.Move) error {
	b := p.start
	b.cells = b.Cells()
	replayed := make([]Move, len(moves))
	for i, m := range moves {
		drags := b.drags(Piece{Cells: b.appendPiece(nil, m.From())}, p.metric)
		at := slices.IndexFunc(drags, func(drag Move) bool { return drag.end(b.size) == m.To() })
		if at < 0 || b.push(drags[at]) != nil {
			return fmt.Errorf("move %d of a solution is illegal", i+1)
		}
		replayed[i] = drags[at]
	}
	if !b.Meets(p.goal) {
		return errors.New("the moves do not reach the goal")
	}
	p.replayed = replayed
	return nil
}

func (*problem) Length(moves []rigid.Move) int { return len(moves) }

func (*problem) Possible(int) bool { return true }

func (p *problem) Identity() (string, []checkpoint.Pruning) {
	return fmt.Sprint(p.start.pieces, " ", p.start, " ", p.goal, " ", p.metric), nil
}

// result converts the core's result. Until there is a solution, it is not known that there is one.
func (p *problem) result(r search.Result[rigid.Move]) Result {
	return Result{
		Decided: r.Found, Solvable: r.Found, Found: r.Found, Moves: p.replayed, Metric: p.metric, LowerBound: r.LowerBound,
		Optimal: r.Optimal, Stopped: r.Stopped, Nodes: r.Nodes, Elapsed: r.Elapsed, Advice: r.Advice,
	}
}

// jumps converts a solution of the start, or returns nil if the moves are none.
func (k puzzle) jumps(moves []Move) (jumps []rigid.Move) {
	b := k.start
	for _, m := range moves {
		next, err := k.Apply(b, m)
		if err != nil {
			return nil
		}
		m.Cell = b.appendPiece(nil, m.Cell)[0]
		if to := m.end(b.size); to != m.Cell {
			jumps = append(jumps, rigid.NewMove(m.Cell, to))
		}
		b = next
	}
	if !k.Solved(b) {
		return nil
	}
	return jumps
}

// engineOptions converts the options of a search.
func (p *problem) engineOptions(options Options) (search.Options[rigid.Move], error) {
	converted := search.Options[rigid.Move]{
		Time: options.Time, Optimal: options.Optimal, Metric: p.metric, Known: p.jumps(options.Known),
		LowerBound: options.LowerBound, MaxLength: options.MaxLength,
	}
	if options.Wrong != 0 || options.Fix != nil || options.Explain {
		return converted, fmt.Errorf("%w: Wrong, Fix and Explain are not for sliding blocks", errors.ErrUnsupported)
	}
	if len(options.Known) > 0 && converted.Known == nil && !p.Solved(p.start) {
		return converted, errors.New("the known solution does not solve the board")
	}
	if converted.Known == nil {
		var undoing []Move
		for _, m := range slices.Backward(options.Scramble) {
			back, _ := p.Inverse(m) // the zero Move is illegal
			undoing = append(undoing, back)
		}
		converted.Known = p.jumps(undoing)
	}
	if options.Progress != nil {
		converted.Progress = func(report search.Progress[rigid.Move]) {
			options.Progress(Progress{Best: p.result(report.Best), Stage: report.Stage, Done: report.Done})
		}
	}
	return converted, nil
}

// exhaust is Search with no beams, on a thread that the caller has entered. rival is as for [rigid.Engine.Prove].
func (k puzzle) exhaust(ctx context.Context, b Board, options Options, rival func() int) (Result, error) {
	if err := k.Check(b); err != nil {
		return Result{}, err
	}
	k.start = b
	p := &problem{puzzle: k}
	converted, err := p.engineOptions(options)
	if err != nil {
		return Result{}, err
	}
	run := anytime.Start(ctx, k.solver.resources, p, converted)
	defer run.Stop()
	unsolvable := func(reason string) (Result, error) {
		return Result{Decided: true, Reason: reason, Metric: k.metric, Nodes: run.Nodes(), Elapsed: run.Clock.Elapsed()}, nil
	}
	posed := rigid.NewProblem(k.spec(b))
	if cell := posed.Layout.Unreachable(); cell >= 0 {
		return unsolvable(fmt.Sprintf("%s could not reach %s even if it were alone", k.goal.cells[cell], place(b.size, cell)))
	}
	err = k.settle(run, posed, rival)
	if errors.Is(err, rigid.ErrUnsolvable) {
		return unsolvable(err.Error())
	}
	r, err := run.Finish(err)
	if err != nil {
		return Result{}, err
	}
	return p.result(r), nil
}

// settle answers from a table, or else by a search.
func (k puzzle) settle(run *anytime.Run[rigid.Move], posed *rigid.Problem, rival func() int) error {
	if k.Solved(k.start) {
		return run.Offer(nil)
	}
	if err := run.TakeKnown(1); err != nil || run.Settled() {
		return err
	}
	if err := k.solver.engine.LookUp(run, posed); err != nil || run.Settled() {
		return err
	}
	err := k.solver.engine.Prove(run, posed, rival)
	if errors.Is(err, search.ErrMemory) {
		run.Best.Stopped = search.StoppedMemory
		return nil
	}
	return err
}

// Census counts the positions that can be reached from b by their distance from the goal. With the zero Goal, or one that
// cannot be reached, it counts them by their distance from b. Only with the zero Goal does a limit on the depths save work.
//
// Pieces of one shape that the goal does not name are interchangeable, except for tiles under the zero Goal, which go by their labels.
// The census has the solver's threads and memory, which the options' Memory can only lower.
func (s *Solver) Census(ctx context.Context, b Board, goal Goal, metric search.Metric, options kind.CensusOptions) (c kind.Census[Board], err error) {
	k := s.puzzle(b, goal, cmp.Or(metric, options.Metric))
	err = cmp.Or(checkMetric(k.metric), b.checkLike(b))
	if err == nil && goal.cells != nil {
		err = goal.check(b)
	}
	if err != nil {
		return c, err
	}
	if options.Depths < 0 || options.Hardest < 0 {
		return c, errors.New("the numbers of depths and of hardest positions must not be negative")
	}
	s.resources.Cores.Enter(ctx)
	defer s.resources.Cores.Leave()
	all, err := k.count(ctx, options)
	if all != nil {
		defer all.Close()
	}
	if err != nil {
		return c, err
	}
	var from, to int
	for depth := range min(all.Depths(), cmp.Or(options.Depths, all.Depths())) {
		from, to = all.Layer(depth)
		c.Depths = append(c.Depths, int64(to-from))
	}
	for i := range min(to-from, options.Hardest) {
		c.Hardest = append(c.Hardest, b.arranged(all.State(from+i)))
	}
	return c, nil
}

// count makes the sweep of a census. The caller must close it, unless it is nil.
func (k puzzle) count(ctx context.Context, options kind.CensusOptions) (*rigid.Sweep, error) {
	pool := k.solver.resources.Tables
	limits := rigid.Limits{Pool: pool, Memory: min(pool.Memory(), cmp.Or(options.Memory, pool.Memory()))}
	if options.Progress != nil {
		limits.Report = func(_ int64, done float64) { options.Progress(done) }
	}
	layout, start := rigid.New(k.spec(k.start))
	if k.goal.cells != nil {
		all, _, err := rigid.Explore(ctx, layout, start, limits)
		return all, err
	}
	all := rigid.NewSweep(layout, limits)
	if err := all.Add(start); err != nil {
		return all, err
	}
	return all, all.Run(ctx, options.Depths, false)
}
