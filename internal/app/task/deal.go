package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// BlocksDeal says which positions of blocks are dealt.
type BlocksDeal struct {
	blocks.LevelSpec
	// Reachable asks for the positions that the set reaches, in place of new layouts.
	Reachable bool
}

// Deal returns the deal of a board's pieces.
func (b Blocks) Deal(m Manner, reachable bool) (BlocksDeal, error) {
	metric, err := b.MetricIn(m)
	spec := blocks.LevelSpec{Pieces: b.Board.Pieces(), Size: b.Board.Size(), Set: b.Board, Goal: b.Goal, Metric: metric}
	return BlocksDeal{spec, reachable}, cmp.Or(err, b.noGoal)
}

// Deal returns the deal of an input that wants blocks and has no board. Its goal, if it has one, must show every piece.
func (in Input) Deal(m Manner, reachable bool) (BlocksDeal, error) {
	if in.BlocksGoal != "" {
		p, err := in.blocks(in.parse(in.BlocksGoal), in.parse(in.BlocksGoal), cmp.Or(in.Pieces, blocks.Tiles))
		if err != nil {
			return BlocksDeal{}, fmt.Errorf("give a board that shows the pieces; the goal is none: %w", err)
		}
		return p.Deal(m, reachable)
	}
	if reachable {
		return BlocksDeal{}, errors.New("reachable positions need a board")
	}
	if in.Size.Cells() == 0 {
		return BlocksDeal{}, errors.New("give a size, such as 6x6, or a board that shows the pieces")
	}
	m.Metric = cmp.Or(m.Metric, blocks.DefaultMetric(in.Pieces))
	metric, err := Blocks{}.MetricIn(m)
	return BlocksDeal{LevelSpec: blocks.LevelSpec{Pieces: in.Pieces, Size: in.Size, Metric: metric}}, err
}

// Rows yields the records of the deal. An error is the last thing yielded.
func (d BlocksDeal) Rows(ctx context.Context, solver *blocks.Solver, o record.Order) iter.Seq2[record.Scramble, error] {
	return func(yield func(record.Scramble, error) bool) {
		goal, err := d.LevelGoal()
		if o.AsMoves {
			err = errors.New("blocks and several blanks are not dealt as moves from the goal; the solution's moves lead the other way")
		}
		if err != nil {
			yield(record.Scramble{}, err)
			return
		}
		dealer := solver.Levels(d.LevelSpec)
		if d.Reachable {
			dealer = solver.Dealer(d.Set, goal, d.Metric)
		}
		for dealt, err := range record.Deal(ctx, dealer, o) {
			row := record.Scramble{
				Goal: goal.String(), Pieces: d.Pieces, Metric: d.Metric, Seed: strconv.FormatUint(o.Seed, 10), Generator: cmp.Or(o.Generator, kind.V1),
			}
			if err == nil {
				row.Board, row.Pair = dealt.State.String(), Blocks{Board: dealt.State, Goal: goal}.Pair
			}
			if err == nil && o.Span != nil {
				row.Length = new(len(dealt.Moves))
				row.Moves = solver.Kind(dealt.State, goal, d.Metric).FormatMoves(dealt.State, dealt.Moves)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// CheckBoardDeal returns an error if a deal of boards with one blank is asked for what only blocks have.
func CheckBoardDeal(metric search.Metric, reachable bool) error {
	if reachable {
		return errors.New("only blocks and several blanks choose between reachable positions and new layouts")
	}
	if metric != "" && metric != search.SingleTile {
		return &MannerError{"metric", errors.New("boards with one blank are dealt in the metric single")}
	}
	return nil
}
