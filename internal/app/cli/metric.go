package cli

import (
	"iter"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// longestGrouped is the most slides that are printed with repeat counts.
const longestGrouped = 1 << 22

func addMetricFlag(cmd *cobra.Command, metric *search.Metric) {
	*metric = solve.SingleTile
	cmd.Flags().Var(&parsedFlag[search.Metric]{value: metric, parse: solve.ParseMetric, kind: "METRIC", text: string(*metric)},
		"metric", "single (each tile's slide is a move) or multi (a slide of several tiles is one)")
	completeWith(cmd, "metric", "single\teach tile's slide is a move", "multi\ta slide of several tiles is one move")
}

// metricWord goes before "moves". The default metric goes without saying.
func metricWord(metric search.Metric) string {
	if metric == solve.MultiTile {
		return "multi-tile "
	}
	return ""
}

// lengthText counts moves in a metric.
func lengthText(length int, metric search.Metric) string {
	return counted(length, metricWord(metric)+"move")
}

// movesOf yields the slides of each move in a metric.
func movesOf(slides []board.Move, metric search.Metric) iter.Seq[[]board.Move] {
	return func(yield func([]board.Move) bool) {
		for from, to := 0, 1; from < len(slides); to++ {
			if to == len(slides) || metric != solve.MultiTile || slides[to] != slides[from] {
				if !yield(slides[from:to]) {
					return
				}
				from = to
			}
		}
	}
}

// printMoves prints moves as a line. Multi-tile moves stand apart, with their counts: R2 U L3.
func (a *app) printMoves(labels notation.Labels, b board.Board, moves []board.Move, style notation.Style, metric search.Metric) error {
	defer a.printf("\n")
	if style == notation.Numbers && len(labels) > 1 {
		numbers, err := style.Format(b, moves)
		a.printf("%s", labels.Tiles(numbers))
		return err
	} else if metric != solve.MultiTile || style == notation.Numbers || len(moves) > longestGrouped {
		return style.Write(a.out, b, moves)
	}
	letters, err := style.Format(b, moves)
	if err != nil {
		return err
	}
	var line strings.Builder
	for move := range movesOf(moves, metric) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		if line.WriteByte(letters[0]); len(move) > 1 {
			line.WriteString(strconv.Itoa(len(move)))
		}
		letters = letters[len(move):]
	}
	a.printf("%s", &line)
	return nil
}
