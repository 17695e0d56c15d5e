package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

// blocksDeal returns the deal of the one board that the arguments give, or else that of the flags.
func (a *app) blocksDeal(ctx context.Context, args []string, flags *boardFlags, m task.Manner, reachable bool) (task.BlocksDeal, error) {
	if len(args) == 0 {
		in := task.Input{Options: notation.Options{Size: flags.size, Blank: flags.blank}, Pieces: flags.pieces, BlocksGoal: flags.goalText}
		return in.Deal(m, reachable)
	}
	var sets []task.Blocks
	for j := range a.jobs(ctx, args, flags) {
		set, isBlocks := j.subject.(task.Blocks)
		switch {
		case j.err != nil:
			return task.BlocksDeal{}, j.err
		case !isBlocks:
			return task.BlocksDeal{}, errors.New("a board shows a set of blocks, cars or several blanks; for tiles with one blank give --size or --goal")
		case sets != nil:
			return task.BlocksDeal{}, errors.New("there are several boards, not one")
		}
		sets = append(sets, set)
	}
	if sets == nil {
		return task.BlocksDeal{}, cmp.Or(ctx.Err(), errors.New("there is no board"))
	}
	return sets[0].Deal(m, reachable)
}

func (a *app) dealBlocks(cmd *cobra.Command, f *dealFlags, order task.BlocksDeal) error {
	solver := blocks.NewSolver(a.solverConfig())
	defer solver.Close()
	show := a.levelsAsTSV
	if a.out.terminal {
		show = a.levelsForPerson(f.Count == 1 && f.each == 0)
	}
	return runDeal(a, cmd, f, func(ctx context.Context, o record.Order) iter.Seq2[record.Scramble, error] {
		return order.Rows(ctx, solver, o)
	}, show)
}

func (a *app) levelsAsTSV(row record.Scramble, first bool) error {
	names, values := []string{"board", "goal", "pieces", "metric"}, []string{row.Board, row.Goal, string(row.Pieces), string(row.Metric)}
	if row.Length != nil {
		names, values = append(names, "length", "moves"), append(values, fmt.Sprint(*row.Length), row.Moves)
	}
	names, values = append(names, "seed", "generator"), append(values, row.Seed, string(row.Generator))
	if first {
		return text.WriteRows(a.out, '\t', names, values)
	}
	return text.WriteRows(a.out, '\t', values)
}

// levelsForPerson returns the writer for a terminal, which draws the board if it is the only one.
func (a *app) levelsForPerson(only bool) func(record.Scramble, bool) error {
	return func(row record.Scramble, first bool) error {
		if only {
			a.printf("%s", row.Pair())
		}
		if first {
			a.printf("Goal %s, pieces %s, metric %s, seed %s, generator %s\n", row.Goal, row.Pieces, row.Metric, row.Seed, row.Generator)
		}
		line := row.Board
		if row.Length != nil {
			line += "   " + moveCount(*row.Length) + "   " + row.Moves
		}
		a.printf("%s\n", line)
		return nil
	}
}
