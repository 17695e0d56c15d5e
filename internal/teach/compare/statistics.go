package compare

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/teach/textbook"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

// Statistics is the JSON record of a textbook search's settings and statistics.
type Statistics struct {
	Algorithm    textbook.Algorithm  `json:"algorithm"`
	Heuristic    *textbook.Heuristic `json:"heuristic"`
	Weight       *float64            `json:"weight"`
	MoveOrder    string              `json:"move_order"`
	Expanded     int64               `json:"expanded"`
	Generated    int64               `json:"generated"`
	PeakFrontier int                 `json:"peak_frontier"`
	MaxDepth     int                 `json:"max_depth"`

	line string
}

// NewStatistics describes a search. The order of its moves is written in the given style.
func NewStatistics(m textbook.Method, r *textbook.Result, style notation.Style) Statistics {
	e := Statistics{
		Algorithm: m.Algorithm, MoveOrder: m.Order.Format(style == notation.Blank),
		Expanded: r.Expanded, Generated: r.Generated, PeakFrontier: r.PeakFrontier, MaxDepth: r.MaxDepth,
		line: fmt.Sprintf("%v: %s expanded, %s generated, peak frontier %s, %.3f s", m,
			humanize.Comma(r.Expanded), humanize.Comma(r.Generated), humanize.Comma(int64(r.PeakFrontier)), r.Elapsed.Seconds()),
	}
	if m.Heuristic != "" {
		e.Heuristic = &m.Heuristic
	}
	if m.Weight != 0 {
		e.Weight = &m.Weight
	}
	return e
}

func (e Statistics) String() string { return e.line }

// TextbookResult returns a textbook search's result as the solver would give it.
func TextbookResult(r *textbook.Result) solve.Result {
	return solve.Result{
		Solvable: r.Solvable, Found: r.Moves != nil, Moves: r.Moves, LowerBound: r.LowerBound, Optimal: r.Optimal(),
		Nodes: r.Expanded, Elapsed: r.Setup + r.Elapsed, Stopped: map[error]solve.Stop{
			textbook.ErrMemory: solve.StoppedMemory, textbook.ErrNodes: solve.StoppedMemory,
			context.DeadlineExceeded: solve.StoppedTime, context.Canceled: solve.StoppedInterrupt,
		}[r.Stopped],
	}
}
