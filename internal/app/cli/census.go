package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// censusRun is one run of the census command.
type censusRun struct {
	*app
	task.Solvers
	flags   boardFlags
	options kind.CensusOptions
}

func (a *app) censusCommand() *cobra.Command {
	r := &censusRun{app: a}
	cmd := &cobra.Command{
		Use:   "census --size WxH | INPUT...",
		Short: "Count the boards at each distance from a goal",
		Long: `Count the boards at each distance from a goal, by visiting every one.

This takes two bits a board: 57 MiB for 12 cells, and 10 GiB for 14. The
multi-tile metric takes three. With --depth the board may be of any size.
A goal that is a board gives the size too. If it has walls (=), identical tiles
or open cells (?), each board is stored, in some 20 bytes.

On a size that is too large to count, --hardest searches for hard boards, and
proves a lower bound for each.

INPUT is a board, a file, or - for standard input. Of blocks, the positions that
the board reaches are counted. With no goal, distances are from the board.`,
		Example: `  taquin census --size 3x3
  taquin census --size 4x3 --json
  taquin census --size 3x3 --metric multi --hardest 5
  taquin census --size 5x5 --depth 16
  taquin census --size 6x3 --hardest 3 --time 1m
  taquin census --goal "1 2 3/8 0 4/7 6 5"
  taquin census BAAC/BAAC/DEEF/DGHF/I..J --pieces blocks`,
		RunE: func(cmd *cobra.Command, args []string) error {
			r.Solvers = task.NewSolvers(a.solverConfig())
			defer r.Close()
			if len(args) > 0 {
				return r.countEach(cmd.Context(), args)
			}
			goal, labels, err := r.flags.goalPosition()
			if err != nil {
				return err
			}
			return r.count(cmd.Context(), task.Board{Entry: notation.Entry{Board: goal, Goal: goal, Labels: labels}})
		},
	}
	r.flags.addBoard(cmd)
	r.flags.addBatch(cmd)
	r.flags.addPieces(cmd)
	addMetricFlag(cmd, &r.options.Metric)
	addCensusFlags(cmd, &r.options)
	addTimeFlag(cmd, &r.options.Time, "time of the search for hard boards on a size that is too large to count (default 10s)")
	return cmd
}

func (r *censusRun) manner() task.Manner {
	return task.Manner{Metric: r.options.Metric, Plain: !r.json}
}

// count takes the census of one position, with all the threads.
func (r *censusRun) count(ctx context.Context, p task.Position) error {
	return r.runCensus(r.options, "boards", func(o kind.CensusOptions) (any, record.Tally, string, error) {
		row, err := p.Census(ctx, r.Solvers, r.manner(), o)
		return row, row.Tally, row.Title + ": " + boardsSummary(row, o), err
	})
}

// countEach takes the census of each entry in turn, since each may fill --memory. In a batch, each gets a line.
func (r *censusRun) countEach(ctx context.Context, args []string) error {
	type counted struct {
		record.Census
		err error // beside some depths
	}
	options := r.options
	options.Threads, options.Memory = r.threads, r.memory
	return answerEach(ctx, r.app, r.jobs(ctx, args, &r.flags), answerer[counted]{
		oneAtATime: true,
		work: func(ctx context.Context, j job, _ func() int) (counted, error) {
			row, err := j.position().Census(ctx, r.Solvers, r.manner(), options)
			if row.IsEmpty() {
				return counted{}, censusError(err, options)
			}
			return counted{row, censusError(err, options)}, nil
		},
		show: func(j job, c counted) error {
			if c.err != nil {
				defer r.fail(fmt.Errorf("%s: %w", j.label(), c.err))
			}
			if !j.batch {
				return r.printCensus("boards", c.Census, c.Tally, c.Title+": "+boardsSummary(c.Census, options))
			}
			hardest := ""
			if c.Hardest != nil {
				hardest = " The hardest: " + printable(strings.Join(c.Hardest, ", "))
			}
			return r.report(c.Census, "%s: %s%s\n", j.label(), boardsSummary(c.Census, options), hardest)
		},
	})
}

func boardsSummary(row record.Census, o kind.CensusOptions) string {
	if row.Found != nil {
		return fmt.Sprintf("too many boards to count. The hardest need at least %d %smoves.", row.MaxDepth, metricWord(row.Metric))
	}
	head, metric := humanize.Comma(row.Total)+" boards can be solved", metricWord(row.Metric)
	if row.FromBoard {
		head = humanize.Comma(row.Total) + " boards can be reached"
	}
	if !isWhole(row.Tally, o) {
		return fmt.Sprintf("%s in up to %d %smoves.", head, row.MaxDepth, metric)
	}
	var moves int64
	for depth, count := range row.Depths {
		moves += int64(depth) * count
	}
	return fmt.Sprintf("%s, in %.2f %smoves on average and %d at most.", head, float64(moves)/float64(row.Total), metric, row.MaxDepth)
}

// isWhole reports whether no state lies beyond those that were counted.
func isWhole(t record.Tally, o kind.CensusOptions) bool {
	return t.Stopped == nil && (o.Depths == 0 || len(t.Depths) < o.Depths)
}

// addCensusFlags adds the flags of every census command.
func addCensusFlags(cmd *cobra.Command, o *kind.CensusOptions) {
	addFlag(cmd, "depth", "N", &o.Depths, func(text string) (int, error) {
		depth, err := parseCount(text)
		return depth + 1, err
	}, "stop after this distance, on a puzzle of any size")
	addFlag(cmd, "hardest", "N", &o.Hardest, parseCount, "list up to N positions at the greatest distance")
}

// parseCount reads a whole number from 0.
func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, errors.New("write a whole number, from 0")
	}
	return min(count, math.MaxInt-1), nil
}

// runCensus takes a census, and prints what it has counted, even beside an error: the row as JSON, or the heading and the tally.
func (a *app) runCensus(o kind.CensusOptions, unit string, count func(kind.CensusOptions) (row any, t record.Tally, heading string, err error)) error {
	bar := a.startProgress()
	o.Threads, o.Memory = a.threads, a.memory
	o.Progress = func(done float64) { bar.update("visiting "+unit, done, 0) }
	row, t, heading, err := count(o)
	bar.stop()
	if !t.IsEmpty() {
		err = cmp.Or(a.printCensus(unit, row, t, heading), err)
	}
	return censusError(err, o)
}

// censusError says how to get past a census's memory.
func censusError(err error, o kind.CensusOptions) error {
	switch {
	case !errors.Is(err, search.ErrMemory):
		return err
	case o.Depths == 0:
		return limitError{fmt.Errorf("%w; --memory sets the cap, and --depth counts the first distances", err)}
	}
	return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
}

func (a *app) printCensus(unit string, row any, t record.Tally, heading string) error {
	if a.json {
		return a.printJSON(row)
	}
	a.printf("%s\n\n", heading)
	if c, ok := row.(record.Census); ok && c.Found != nil {
		a.printHardBoards(c.Found)
		return nil
	}
	a.printDepthChart(unit, t.Depths)
	if t.Hardest != nil {
		a.printf("\n%s of %s at depth %d:\n", humanize.Comma(int64(len(t.Hardest))), humanize.Comma(t.Depths[t.MaxDepth]), t.MaxDepth)
	}
	for _, state := range t.Hardest {
		a.printf("%s\n", printable(state))
	}
	return nil
}

// printHardBoards prints each board with its distance or its bounds, as a comment, so that solve reads the lines.
func (a *app) printHardBoards(found []record.HardBoard) {
	for _, hard := range found {
		distance := fmt.Sprintf("needs %d to %d moves", hard.LowerBound, hard.Length)
		if hard.Optimal {
			distance = fmt.Sprintf("needs %d moves, proven", hard.Length)
		}
		a.printf("%s  # %s\n", printable(hard.Board), distance)
	}
}

// printDepthChart prints the count at each depth, with a bar. Every count above 0 shows.
func (a *app) printDepthChart(unit string, depths []int64) {
	const longest = 50 * 8 // in eighths of a character
	most := slices.Max(depths)
	width := max(len(unit), len(humanize.Comma(most)))
	a.printf("depth  %*s\n", width, unit)
	for depth, count := range depths {
		length := int(math.Ceil(float64(count) / float64(most) * longest))
		a.printf("%5d  %*s  %s%s\n", depth, width, humanize.Comma(count),
			strings.Repeat("█", length/8), [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[length%8])
	}
}
