package cli

import (
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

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
