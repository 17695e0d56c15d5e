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
	"github.com/taquin/taquin/census"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

func (a *app) censusCommand() *cobra.Command {
	var flags boardFlags
	var metric search.Metric
	var extent censusFlags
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
			bar := a.startProgress()
			result, err := census.Count(cmd.Context(), goal, census.Options{
				Metric: metric, Depths: extent.depths, Hardest: extent.hardest, Threads: a.threads, Memory: a.memory,
				Progress: func(done float64) { bar.update("visiting boards", done, 0) },
			})
			bar.stop()
			if result.Depths != nil {
				err = cmp.Or(a.showCensus(goal, labels, metric, result.Hardest, extent.tally(result.Depths, err)), err)
			}
			return extent.advise(err, census.ErrMemory)
		},
	}
	flags.addBoard(cmd)
	flags.allowVariants()
	addMetricFlag(cmd, &metric)
	extent.add(cmd, "boards")
	return cmd
}

// censusFlags holds the flags of both census commands.
type censusFlags struct{ depths, hardest int }

func (f *censusFlags) add(cmd *cobra.Command, unit string) {
	addFlag(cmd, "depth", "N", &f.depths, func(text string) (int, error) {
		depth, err := parseCount(text)
		return depth + 1, err
	}, "stop after this distance, on a puzzle of any size")
	addFlag(cmd, "hardest", "N", &f.hardest, parseCount, "list up to so many "+unit+" at the greatest distance")
}

// parseCount reads a whole number from 0.
func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, errors.New("write a whole number, from 0")
	}
	return min(count, math.MaxInt-1), nil
}

// advise adds to an error of the given kind, which is a lack of memory, what would help.
func (f *censusFlags) advise(err, memory error) error {
	if !errors.Is(err, memory) {
		return err
	} else if f.depths == 0 && f.hardest == 0 {
		return limitError{fmt.Errorf("%w; --memory sets the cap, and --depth counts the first distances", err)}
	}
	return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
}

// tally is the part of a JSON record that both census commands have.
type tally struct {
	States   string       `json:"states"`
	MaxDepth int          `json:"max_depth"`
	Depths   []int64      `json:"depths"`
	Hardest  []string     `json:"hardest,omitempty"`
	Stopped  *search.Stop `json:"stopped,omitempty"`

	states int64
	whole  bool // no state lies farther
}

// tally sums up the depths of a census, which has ended with the given error.
func (f *censusFlags) tally(depths []int64, err error) tally {
	t := tally{MaxDepth: len(depths) - 1, Depths: depths, whole: f.depths == 0 || err == nil && len(depths) < f.depths}
	for _, count := range depths {
		t.states += count
	}
	if t.States = strconv.FormatInt(t.states, 10); err != nil {
		t.Stopped = new(search.StoppedMemory)
	}
	return t
}

func (a *app) printTally(unit string, t tally) {
	a.printf("\n")
	if a.printDepthChart(unit, t.Depths); t.Hardest != nil {
		a.printf("\n%s of %s at depth %d:\n", humanize.Comma(int64(len(t.Hardest))), humanize.Comma(t.Depths[t.MaxDepth]), t.MaxDepth)
	}
	for _, state := range t.Hardest {
		a.printf("%s\n", state)
	}
}

func (a *app) showCensus(goal board.Board, labels notation.Labels, metric search.Metric, hardest []board.Board, t tally) error {
	if a.json {
		labels = nil
	}
	for _, b := range hardest {
		t.Hardest = append(t.Hardest, printable(labels.Format(b)))
	}
	if a.json {
		return a.printJSON(struct {
			Size   string `json:"size"`
			Goal   string `json:"goal"`
			Metric string `json:"metric"`
			tally
		}{goal.Size().String(), goal.String(), string(metric), t})
	}
	var moves int64
	for depth, count := range t.Depths {
		moves += int64(depth) * count
	}
	a.printf("%v, goal %s: %s boards can be solved", goal.Size(), labelledGoal(labels, goal), humanize.Comma(t.states))
	if t.whole {
		a.printf(", in %.2f %smoves on average and %d at most.\n", float64(moves)/float64(t.states), metricWord(metric), t.MaxDepth)
	} else {
		a.printf(" in up to %d %smoves.\n", t.MaxDepth, metricWord(metric))
	}
	a.printTally("boards", t)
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
