package record

import (
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

// Report is the JSON record of one attempt. Nil stands for not known or not proven.
type Report struct {
	ID            any            `json:"id,omitempty"`
	Board         string         `json:"board"`
	Goal          string         `json:"goal"`
	Solvable      bool           `json:"solvable"`
	Solves        bool           `json:"solves"`
	Length        *int           `json:"length"`
	LowerBound    *int           `json:"lower_bound"`
	OptimalLength *int           `json:"optimal_length"`
	Excess        *int           `json:"excess"`
	Optimal       bool           `json:"optimal"`   // the moves are proven to be a shortest solution
	Remaining     *int           `json:"remaining"` // the distance after the last legal move
	MoveStyle     notation.Style `json:"move_style"`
	Metric        string         `json:"metric"`
	IllegalAt     *int           `json:"illegal_at"` // from 1, in slides of one tile
	Stopped       *search.Stop   `json:"stopped"`
	Reason        string         `json:"reason,omitempty"`    // why the moves do not solve the board
	Extracted     *string        `json:"extracted,omitempty"` // the moves that were found in prose, if that was asked for
}

// NewReport returns the record of a replay.
func NewReport(id any, r verify.Replay, j verify.Judgement) Report {
	best := &j.Best
	report := Report{
		ID: id, Board: r.Board.String(), Goal: r.Goal.String(), Solvable: best.Solvable,
		Solves: r.Solves, MoveStyle: r.Style, Metric: string(best.Metric),
	}
	if r.Illegal == nil {
		report.Length = new(search.Length(best.Metric, r.Moves))
	} else if best.Metric != solve.MultiTile { // slides that were not made cannot be grouped
		report.Length = new(r.Illegal.Length)
	}
	if best.Solvable {
		report.LowerBound = new(best.LowerBound)
	}
	if best.Stopped != search.NotStopped {
		report.Stopped = new(best.Stopped)
	}
	if best.Optimal {
		report.OptimalLength = new(best.Length())
	}
	if j.Remaining.Optimal {
		report.Remaining = new(j.Remaining.Length())
	}
	switch {
	case r.Illegal != nil:
		report.IllegalAt, report.Reason = new(r.Illegal.Index+1), r.Illegal.Error()
	case r.Untrue != "":
		report.Reason = r.Untrue
	case !best.Solvable:
		report.Reason = "the board is unsolvable"
	case !r.Solves && len(r.Moves) == 0:
		report.Reason = "there are no moves"
	case !r.Solves:
		report.Reason = "the moves are legal but do not end at the goal"
	case best.Optimal:
		report.Excess, report.Optimal = new(*report.Length-best.Length()), *report.Length == best.Length()
	}
	return report
}
