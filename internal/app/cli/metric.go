package cli

import (
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// addMetricFlag adds --metric, which stays empty unless it is given.
func addMetricFlag(cmd *cobra.Command, metric *search.Metric) {
	addFlag(cmd, "metric", "METRIC", metric, task.ParseMetric,
		"what one move is: single (one piece by one cell; the default for tiles), multi (a line of tiles), "+
			"slide (one piece in a straight line; for cars) or piece (one piece along any path; for blocks)",
		"single\tone piece by one cell", "multi\ta slide of several tiles", "slide\tone piece in a straight line", "piece\tone piece along any path")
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
