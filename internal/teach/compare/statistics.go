package compare

import (
	"fmt"
	"math"
	"sort"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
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
	StartH       *int                `json:"start_h"` // null for a blind search, and if the tables were not ready
	// BranchingFactor is null without a solution of at least one move.
	BranchingFactor *float64 `json:"branching_factor"`

	line string
}

// NewStatistics describes a search. The order of its moves is written in the given style.
func NewStatistics(m textbook.Method, r *textbook.Result, style notation.Style) Statistics {
	e := Statistics{
		Algorithm: m.Algorithm, MoveOrder: m.Order.Format(style == notation.Blank),
		Expanded: r.Expanded, Generated: r.Generated, PeakFrontier: r.PeakFrontier, MaxDepth: r.MaxDepth, StartH: r.StartH,
		line: fmt.Sprintf("%v: %s expanded, %s generated, peak frontier %s, %.3f s", m,
			humanize.Comma(r.Expanded), humanize.Comma(r.Generated), humanize.Comma(int64(r.PeakFrontier)), r.Elapsed.Seconds()),
	}
	if len(r.Moves) > 0 {
		e.BranchingFactor = new(branchingFactor(r.Generated, len(r.Moves)))
	}
	if m.Heuristic != "" {
		e.Heuristic = &m.Heuristic
	}
	if m.Weight != 0 {
		e.Weight = &m.Weight
	}
	return e
}

// branchingFactor returns the effective branching factor to three decimals: the b for which b + b² + … + b^depth = generated.
func branchingFactor(generated int64, depth int) float64 {
	const scale, most = 1000, 4 // a board has at most four moves
	return float64(scale+sort.Search((most-1)*scale, func(i int) bool {
		b := 1 + (float64(i)+0.5)/scale
		return b*(math.Pow(b, float64(depth))-1)/(b-1) > float64(generated)
	})) / scale
}

func (e Statistics) String() string { return e.line }

// TextbookResult returns the result of a task as the solver would give it.
func TextbookResult(task textbook.Task, r *textbook.Result) solve.Result {
	found := solve.Result{
		Decided: true, Solvable: r.Solvable, Found: r.Moves != nil, Moves: r.Moves, Metric: solve.SingleTile,
		LowerBound: r.LowerBound, Optimal: r.Optimal(), Nodes: r.Expanded, Elapsed: r.Setup + r.Elapsed, Stopped: r.Stop(),
	}
	if !r.Solvable {
		verdict, _ := board.Check(task.Board, task.Goal) // the search has checked them
		found.Reason = verdict.Reason
	}
	return found
}
