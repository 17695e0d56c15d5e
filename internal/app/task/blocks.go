package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/picture"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/convert"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Blocks is a position of blocks, of cars or of tiles with several blanks, as a user gave it.
type Blocks struct {
	ID    any
	Board blocks.Board
	Goal  blocks.Goal
	// GoalOverridden is as in [notation.Entry].
	GoalOverridden bool

	// noGoal is the error of a verb that needs a goal, if there is none.
	noGoal error
	// metric is that of the position's record, if it names one.
	metric search.Metric
}

// MayBeBlocks reports whether a subject is read as identical tiles, but looks like blocks.
func MayBeBlocks(s Subject) bool {
	b, isBoard := s.(Board)
	return isBoard && b.Board.HasIdentical() && LooksLikeBlocks(b.Labels.Format(b.Board))
}

// BlocksTask is the [Task] of [Blocks].
type BlocksTask = Of[blocks.Board, blocks.Move]

// Cells implements [Subject].
func (b Blocks) Cells() int { return b.Board.Size().Cells() }

// Named implements [Position].
func (b Blocks) Named(id any) Position {
	b.ID = id
	return b
}

// MetricIn returns the manner's metric, or else the record's, or else the usual one of the pieces. Its error is a [*MannerError].
func (b Blocks) MetricIn(m Manner) (search.Metric, error) {
	metric := cmp.Or(m.Metric, b.metric, blocks.DefaultMetric(b.Board.Pieces()))
	if metric != search.SingleTile && metric != search.Slide && metric != search.Piece {
		return metric, &MannerError{"metric", fmt.Errorf("with blocks or several blanks the metric is single, slide or piece, not %.20q", metric)}
	}
	return metric, checkNoStyle(m.Style)
}

// checkNoStyle lets the style tile pass, since the letters of a path say where the piece goes.
func checkNoStyle(style notation.Style) error {
	if style != "" && style != notation.Tile {
		return &MannerError{"move_style", fmt.Errorf("the style %s needs one blank; blocks move as in A:DDR", style)}
	}
	return nil
}

// Task returns the position's task, if it has a goal.
func (b Blocks) Task(solver *blocks.Solver, m Manner) (*BlocksTask, error) {
	metric, err := b.MetricIn(m)
	if err = cmp.Or(err, b.noGoal); err != nil {
		return nil, err
	}
	k := solver.Kind(b.Board, b.Goal, metric)
	return &BlocksTask{Kind: k, State: b.Board, presenter: blocksPresenter{b, worded[blocks.Board, blocks.Move]{k}}}, nil
}

// Open implements [Position].
func (b Blocks) Open(s Solvers, m Manner) (Task, error) { return b.Task(s.Blocks, m) }

// UndecidedError reports a search that ended before it could tell whether there is a solution.
type UndecidedError struct{ Stopped search.Stop }

func (e *UndecidedError) Error() string {
	return fmt.Sprintf("it is undecided whether this can be solved: the search was stopped (%s)", e.Stopped)
}

// Check searches until the first solution. If a limit comes first, the error is an [*UndecidedError].
func (b Blocks) Check(ctx context.Context, s Solvers, q Question, explained bool) (record.Check, error) {
	if explained {
		return record.Check{}, errors.New("blocks and several blanks have no parity to work out; a search decides")
	}
	t, err := b.Task(s.Blocks, Manner{})
	if err != nil {
		return record.Check{}, err
	}
	ctx, enough := context.WithCancel(ctx)
	defer enough()
	q.Progress = func(p Progress) {
		if p.Found {
			enough()
		}
	}
	r, err := kind.Solve(ctx, t.Kind, b.Board, t.options(q))
	c := record.Check{ID: b.ID, Board: b.Board.String(), Goal: b.Goal.String(), Pieces: b.Board.Pieces(), Solvable: r.Solvable}
	switch {
	case err != nil:
		return c, err
	case !r.Decided:
		return c, &UndecidedError{r.Stopped}
	case r.Solvable && !r.Found:
		c.Reason = "With two blanks and no walls, tiles reach every arrangement."
	case r.Solvable:
		c.Reason = "A search has found a solution."
	default:
		c.Reason = strings.ToUpper(r.Reason[:1]) + strings.TrimSuffix(r.Reason[1:], ".") + "."
	}
	return c, nil
}

// Census counts the positions that the board reaches.
func (b Blocks) Census(ctx context.Context, s Solvers, m Manner, o kind.CensusOptions) (record.Census, error) {
	metric, err := b.MetricIn(m)
	if err != nil {
		return record.Census{}, err
	}
	o.Metric = metric
	found, err := s.Blocks.Census(ctx, b.Board, b.Goal, metric, o)
	row := record.Census{
		ID: b.ID, Size: b.Board.Size().String(), Board: b.Board.String(), Goal: b.Goal.String(), Pieces: b.Board.Pieces(), Metric: metric,
		Tally: record.NewTally(found, err, blocks.Board.String), Title: b.Board.String(),
	}
	row.FromBoard = b.noGoal != nil
	if row.FromBoard {
		return row, err
	}
	row.Title += ", goal " + row.Goal
	if len(row.Depths) > 0 && row.Depths[0] == 1 && !b.Board.Meets(b.Goal) { // that one position may be the board
		verdict, undecided := b.Check(ctx, s, Question{}, false)
		row.FromBoard = undecided == nil && !verdict.Solvable
	}
	return row, err
}

// PlayLegal returns the moves of an attempt, which must be legal. It needs no goal.
func (b Blocks) PlayLegal(s Solvers, m Manner, a Attempt) (kind.Kind[blocks.Board, blocks.Move], []blocks.Move, error) {
	metric, err := b.MetricIn(m)
	if err = cmp.Or(err, checkNoStyle(a.Style)); err != nil {
		return nil, nil, err
	}
	k := s.Blocks.Kind(b.Board, b.Goal, metric)
	moves, err := k.ParseMoves(b.Board, a.Moves)
	if err != nil {
		return nil, nil, &AttemptError{err}
	}
	return k, moves, nil
}

// Drawing implements [Position].
func (b Blocks) Drawing(s Solvers, m Manner, a Attempt) (Drawing, int, error) {
	k, moves, err := b.PlayLegal(s, m, a)
	if err != nil {
		return nil, 0, err
	}
	names := strings.Fields(k.FormatMoves(b.Board, moves))
	return func(o picture.Order) ([]byte, error) { return o.Blocks(b.Board, b.Goal, moves, names) }, len(moves), nil
}

// Convert returns what is to be written for the position, and for an attempt if there is one.
func (b Blocks) Convert(s Solvers, m Manner, a *Attempt, o convert.Options) (_ convert.Blocks, moves int, _ error) {
	k, steps, err := b.PlayLegal(s, m, *cmp.Or(a, &Attempt{}))
	if err != nil {
		return convert.Blocks{}, 0, err
	}
	var written *string
	if a != nil {
		written = new(k.FormatMoves(b.Board, steps))
	}
	converted, err := o.Blocks(b.ID, b.Board, b.Goal, k.Metric(), written)
	return converted, len(steps), err
}

// Pair implements [Position].
func (b Blocks) Pair() string {
	size := b.Board.Size()
	if !record.FitsScreen(size) {
		return fmt.Sprintf("Board: %v\nGoal: %v\n\n", b.Board, b.Goal)
	}
	return record.Beside("Board\n"+record.Grid(size, b.Board.Cells()), "Goal\n"+record.Grid(size, b.Goal.Cells()))
}

// GoalText implements [Position].
func (b Blocks) GoalText() string { return b.Goal.String() }

type blocksPresenter struct {
	Blocks
	worded[blocks.Board, blocks.Move]
}

func (p blocksPresenter) play(k kind.Kind[blocks.Board, blocks.Move], from blocks.Board, a Attempt) (replay[blocks.Board, blocks.Move], error) {
	r, err := playWords(k, p, from, a)
	if r.illegal != nil && !a.Extract {
		r.written = &r.illegal.Length
	}
	return r, cmp.Or(checkNoStyle(a.Style), err)
}

func (p blocksPresenter) solutionHead(start blocks.Board, r *blocks.Result) any {
	head := &record.BoardHead{ID: p.ID, Board: start.String(), Goal: p.Goal.String(), Pieces: start.Pieces(), Metric: string(r.Metric)}
	if r.Decided {
		head.Solvable = &r.Solvable
	}
	return head
}

func (p blocksPresenter) reportHead(start, _ blocks.Board, r *blocks.Result) any {
	return p.solutionHead(start, r)
}

var movesTexts = map[search.Metric]string{
	search.SingleTile: "one piece by one cell", search.Slide: "one piece in a straight line", search.Piece: "one piece along any path",
}

func (p blocksPresenter) caption(_ blocks.Board, r *blocks.Result) Caption {
	return Caption{Heading: p.Pair, StyleText: string(r.Metric) + ": a move takes " + movesTexts[r.Metric]}
}

func (blocksPresenter) draw(b blocks.Board) string { return record.Grid(b.Size(), b.Cells()) }
