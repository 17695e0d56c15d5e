package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

func (a *app) censusCommand() *cobra.Command {
	var flags boardFlags
	var options kind.CensusOptions
	cmd := &cobra.Command{
		Use:   "census --size WxH",
		Short: "Count the boards at each distance from a goal",
		Long: `Count the boards at each distance from a goal, by visiting every one.

This takes two bits a board: 57 MiB for 12 cells, and 10 GiB for 14. The
multi-tile metric takes three. With --depth the board may be of any size.
A goal that is a board gives the size too. If it has walls (=), identical tiles
or open cells (?), each board is stored, in some 20 bytes.`,
		Example: `  taquin census --size 3x3
  taquin census --size 4x3 --json
  taquin census --size 3x3 --metric multi --hardest 5
  taquin census --size 5x5 --depth 16
  taquin census --goal "1 2 3/8 0 4/7 6 5"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			goal, labels, err := flags.goalPosition()
			if err != nil {
				return err
			}
			format := labels.Format
			if a.json {
				format = board.Board.String
			}
			return a.runCensus(options, "boards", func(o kind.CensusOptions) (any, record.Tally, string, error) {
				row, err := record.CountBoards(cmd.Context(), goal, labels, format, o)
				return row, row.Tally, fmt.Sprintf("%v, goal %s: %s", goal.Size(), labelledGoal(labels, goal), boardsSummary(row, o)), err
			})
		},
	}
	flags.addBoard(cmd)
	flags.allowVariants()
	addMetricFlag(cmd, &options.Metric)
	addCensusFlags(cmd, &options, "boards")
	return cmd
}

func boardsSummary(row record.Census, o kind.CensusOptions) string {
	head, metric := humanize.Comma(row.Total)+" boards can be solved", metricWord(row.Metric)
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
func addCensusFlags(cmd *cobra.Command, o *kind.CensusOptions, unit string) {
	addFlag(cmd, "depth", "N", &o.Depths, func(text string) (int, error) {
		depth, err := parseCount(text)
		return depth + 1, err
	}, "stop after this distance, on a puzzle of any size")
	addFlag(cmd, "hardest", "N", &o.Hardest, parseCount, "list up to so many "+unit+" at the greatest distance")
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
	if len(t.Depths) > 0 && a.json {
		err = cmp.Or(a.printJSON(row), err)
	} else if len(t.Depths) > 0 {
		a.printf("%s\n\n", heading)
		a.printTally(unit, t)
	}
	switch {
	case !errors.Is(err, search.ErrMemory):
		return err
	case o.Depths == 0 && o.Hardest == 0:
		return limitError{fmt.Errorf("%w; --memory sets the cap, and --depth counts the first distances", err)}
	}
	return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
}

func (a *app) printTally(unit string, t record.Tally) {
	a.printDepthChart(unit, t.Depths)
	if t.Hardest != nil {
		a.printf("\n%s of %s at depth %d:\n", humanize.Comma(int64(len(t.Hardest))), humanize.Comma(t.Depths[t.MaxDepth]), t.MaxDepth)
	}
	for _, state := range t.Hardest {
		a.printf("%s\n", printable(state))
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
