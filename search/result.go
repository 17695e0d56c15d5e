package search

import (
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrMemory means that some work does not fit the memory cap. The error's text says what it needs.
// The ErrMemory of each other package is this one. A search does not return it: see [Result.Stopped].
var ErrMemory = budget.ErrMemory

// Result is what a search knows of one state.
type Result[M comparable] struct {
	// Decided tells whether Solvable is known. Only a puzzle's repeated labels and a limit together leave it unknown.
	Decided, Solvable bool
	// Reason says why the state is unsolvable.
	Reason string
	// ErrorChance is 0 unless "unsolvable" rests on a random test, whose proof did not fit the limits.
	// That takes a puzzle of over 256 cells, each counted once for every orientation. Reason then says so too.
	ErrorChance float64

	// Found tells whether Moves is a solution; a solved state's has no moves.
	Found bool
	// Moves is the shortest solution found, step by step. It has been replayed. [Result.Length] counts it.
	Moves []M
	// Metric is that of the search.
	Metric Metric
	// LowerBound is proven: no solution is shorter.
	LowerBound int
	// Optimal tells whether Moves is proven to be a shortest solution.
	Optimal bool

	// Solutions lists the shortest solutions, if [Options.MaxSolutions] asks for them and one is proven. They are
	// in the order of the moves, and the first is Moves. Those of [Options.Slack] follow, the shortest first.
	// Moves that commute make a different solution in each order.
	Solutions [][]M
	// AllListed tells whether Solutions was asked for and lacks none. If some may
	// be missing, the cause is Stopped; if that is not set, there are more than MaxSolutions.
	AllListed bool
	// NextMoves holds each first move that begins a shortest solution, as its steps, if [Options.Next]
	// asks for them. It is empty for a solved state, and nil unless the whole list is proven.
	NextMoves [][]M
	// Restricted is the best solution that keeps the pieces of [Options.Fix] in place, or nil.
	Restricted []M
	// Savings says what each reduction of the search did, if [Options.Explain] asks for that.
	Savings []Saving

	// Stopped is the limit that ended the search or a list, if one did.
	Stopped Stop
	// Nodes counts the states that were expanded.
	Nodes int64
	// Elapsed is the time that the search took, table building included.
	Elapsed time.Duration
	// ProofTime estimates the time that the proof would still take, on the same threads, if Moves
	// is a shortest solution. It is 0 unless the time limit stopped a search that can tell.
	ProofTime time.Duration
	// Advice, if not empty, is a sentence for a person on how to get further:
	// which stored tables would help, or how much memory a solution needs.
	Advice string
}

// Length returns the length of Moves in the result's metric.
func (r Result[M]) Length() int { return Length(r.Metric, r.Moves) }

// Reduction names a way in which a solver saves work.
type Reduction string

// Saving says what a reduction did. Its wording is for people, and may change.
type Saving struct {
	Reduction Reduction `json:"reduction"`
	Effect    string    `json:"effect"`
}

// Progress is a report from a search under way.
type Progress[M comparable] struct {
	// Best is the result so far. Its moves must not be changed.
	Best Result[M]
	// Stage is the work in hand.
	Stage Stage
	// Done is the share of that work that is finished, from 0 to 1.
	Done float64
	// Left estimates the time that the work still needs; 0 if unknown. While
	// Proving a long single-tile proof with tables, it is for all that remains of the proof.
	Left time.Duration
}
