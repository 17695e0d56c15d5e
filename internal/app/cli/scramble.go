package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

func (a *app) scrambleCommand() *cobra.Command {
	var flags boardFlags
	var metric search.Metric
	var reachable bool
	cmd := &cobra.Command{
		Use:   "scramble --size WxH | BOARD",
		Short: "Deal solvable boards, at random or at a proven distance",
		Long: `Deal distinct solvable boards, each as likely as any other.

With --distance, each board's shortest solution has exactly that length, and is
given. From a range, a distance is picked evenly and then a board at it; the
range is cut short where it is out of reach, which on 4x4 is past 70.
With --each, every distance of the range gets that many boards, nearest first.
A seed gives the same file on any machine.

With --pieces cars or blocks it makes levels: new layouts, of a size or of the
pieces of BOARD, in which every piece matters. These are not equally likely.

A pipe or file gets TSV, which solve and verify read.`,
		Example: `  taquin scramble --size 4x4
  taquin scramble --size 4x4 --distance 40 --count 1000 --seed 7 > boards.tsv
  taquin scramble --size 4x4 --distance 1-60 --each 100 --seed 7 > training.tsv
  taquin scramble --size 3x3 --goal snail --distance 10-20 --count 5 --json
  taquin scramble --goal "1 1 1/2 = 2/3 3 3/4 4 0" --distance 20
  taquin scramble --pieces cars --size 6x6 --distance 25`,
		Args: cobra.MaximumNArgs(1),
	}
	flags.addAll(cmd)
	flags.addPieces(cmd)
	addMetricFlag(cmd, &metric)
	cmd.Flags().BoolVar(&reachable, "reachable", false, "deal positions that the blocks of BOARD reach, in place of new layouts")
	dealing := addDealFlags(cmd, "board")
	cmd.Flags().StringVar((*string)(&dealing.Generator), "generator", string(kind.V1), "the generator that the seed is for")
	completeWith(cmd, "generator", string(kind.V1))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 || flags.wantsBlocks() {
			order, err := a.blocksDeal(cmd.Context(), args, &flags, task.Manner{Metric: metric, Style: flags.moves}, reachable)
			if err != nil {
				return err
			}
			return a.dealBlocks(cmd, dealing, order)
		}
		goal, labels, err := flags.goalPosition()
		if err = cmp.Or(err, task.CheckBoardDeal(metric, reachable)); err != nil {
			return err
		}
		solver := solve.New(a.solverConfig())
		defer solver.Close()
		show := a.scramblesAsTSV(goal, labels)
		if a.out.terminal {
			show = a.scramblesForPerson(goal, dealing.Count == 1 && dealing.each == 0)
		}
		return runDeal(a, cmd, dealing, func(ctx context.Context, o record.Order) iter.Seq2[record.Scramble, error] {
			return record.DealBoards(ctx, solver, goal, labels, flags.style(), o)
		}, show)
	}
	return cmd
}

// scramblesAsTSV returns the writer of a table that reads back without --blank or --goal.
func (a *app) scramblesAsTSV(goal board.Board, labels notation.Labels) func(record.Scramble, bool) error {
	written := goalText(goal)
	if len(labels) < 2 || slices.Contains(labels[1:], "0") { // a tile 0 would be read as the blank
		labels = nil
	} else {
		labels = slices.Concat(notation.Labels{""}, labels[1:])
		written = labels.Format(goal)
	}
	return func(row record.Scramble, first bool) error {
		if labels != nil {
			row.Board, row.Moves = labels.Format(row.Dealt), labelledMoves(labels, row.MoveStyle, row.Moves)
		}
		names, values := []string{"board", "goal"}, []string{row.Board, written}
		if row.Length != nil {
			names = append(names, "length", "moves", "move_style")
			values = append(values, fmt.Sprint(*row.Length), row.Moves, string(row.MoveStyle))
		}
		if row.Scramble != nil {
			names, values = append(names, "scramble"), append(values, labelledMoves(labels, row.MoveStyle, *row.Scramble))
		}
		names, values = append(names, "seed", "generator"), append(values, row.Seed, string(row.Generator))
		if first {
			return text.WriteRows(a.out, '\t', names, values)
		}
		return text.WriteRows(a.out, '\t', values)
	}
}

func labelledMoves(labels notation.Labels, style notation.Style, moves string) string {
	if style == notation.Numbers {
		return labels.Tiles(moves)
	}
	return moves
}

// scramblesForPerson returns the writer for a terminal, which draws the board if it is the only one.
func (a *app) scramblesForPerson(goal board.Board, only bool) func(record.Scramble, bool) error {
	return func(row record.Scramble, first bool) error {
		if only {
			a.printf("%s", record.Pair(row.Labels, row.Dealt, goal))
		}
		if first {
			a.printf("Goal %s, seed %s, generator %s", labelledGoal(row.Labels, goal), row.Seed, row.Generator)
			if row.Length != nil || row.Scramble != nil {
				a.printf(", moves as %s", record.StyleText(row.MoveStyle))
			}
			a.printf("\n")
		}
		line := row.Labels.Format(row.Dealt)
		if row.Length != nil {
			line += "   " + moveCount(*row.Length) + "   " + labelledMoves(row.Labels, row.MoveStyle, row.Moves)
		}
		if row.Scramble != nil {
			line += "   scramble: " + labelledMoves(row.Labels, row.MoveStyle, *row.Scramble)
		}
		a.printf("%s\n", printable(line))
		return nil
	}
}
