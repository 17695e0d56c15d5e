package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/census"
	"github.com/taquin/taquin/solve"
)

func (a *app) censusCommand() *cobra.Command {
	var flags boardFlags
	var metric solve.Metric
	cmd := &cobra.Command{
		Use:   "census --size WxH",
		Short: "Count the boards at each distance from a goal",
		Long: `Count the boards at each distance from a goal, by visiting every one.

This takes two bits a board: 57 MiB for 12 cells, and 10 GiB for 14. The
multi-tile metric takes three. A goal that is a board gives the size too.`,
		Example: `  taquin census --size 3x3
  taquin census --size 4x3 --json
  taquin census --size 3x3 --metric multi
  taquin census --goal "1 2 3/8 0 4/7 6 5"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			goal, err := flags.goalBoard()
			if err != nil {
				return err
			}
			if err := census.Fits(goal.Size(), metric, budget.Memory(a.memory)); err != nil {
				return limitError{err}
			}
			bar := a.startProgress()
			depths, err := census.Depths(cmd.Context(), goal, metric, a.threads, func(done float64) {
				bar.update("visiting every board", done, 0)
			})
			if bar.stop(); err != nil {
				return err
			}
			return a.showCensus(goal, metric, depths)
		},
	}
	flags.addBoard(cmd)
	addMetricFlag(cmd, &metric)
	return cmd
}

func (a *app) showCensus(goal board.Board, metric solve.Metric, depths []int64) error {
	var states, moves int64
	for depth, count := range depths {
		states, moves = states+count, moves+int64(depth)*count
	}
	if a.json {
		return a.printJSON(struct {
			Size     string  `json:"size"`
			Goal     string  `json:"goal"`
			Metric   string  `json:"metric"`
			States   string  `json:"states"`
			MaxDepth int     `json:"max_depth"`
			Depths   []int64 `json:"depths"`
		}{goal.Size().String(), goal.String(), metric.String(), strconv.FormatInt(states, 10), len(depths) - 1, depths})
	}
	a.printf("%v, goal %s: %s boards can be solved, in %.2f %smoves on average and %d at most.\n\n",
		goal.Size(), goalText(goal), humanize.Comma(states), float64(moves)/float64(states), metricWord(metric), len(depths)-1)
	a.printDepthChart("boards", depths)
	return nil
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
