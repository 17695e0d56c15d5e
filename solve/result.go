package solve

import (
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/search"
)

// Stop names the limit that ended a search before its proof.
type Stop = search.Stop

// The limits. A context's deadline counts as time, and its cancelling as an interrupt.
const (
	NotStopped       = search.NotStopped
	StoppedTime      = search.StoppedTime
	StoppedMemory    = search.StoppedMemory
	StoppedInterrupt = search.StoppedInterrupt
)

// Result is what a search knows of one board.
type Result struct {
	// Solvable tells whether the goal can be reached. [board.Check] says why.
	Solvable bool
	// Found tells whether Moves is a solution; a solved board's has no moves.
	Found bool
	// Moves is the shortest solution found, one slide of a tile at a time in
	// either metric. It has been replayed. [Result.Length] counts it.
	Moves []board.Move
	// Metric is that of the search.
	Metric Metric
	// LowerBound is proven: no solution is shorter.
	LowerBound int
	// Optimal tells whether Moves is proven to be a shortest solution.
	Optimal bool
	// Solutions holds shortest solutions, if [Options.MaxSolutions] asks for them
	// and Optimal is true. The first is Moves. They are ordered by their moves
	// in the metric: by direction, and then by the number of tiles.
	Solutions [][]board.Move
	// AllListed tells whether Solutions was asked for and lacks none. If some may
	// be missing, the cause is Stopped; if that is not set, there are more than MaxSolutions.
	AllListed bool
	// NextMoves holds each first move that begins a shortest solution, if [Options.Next] asks for them.
	// A move is its slides: one, or a run in the [MultiTile] metric. It is empty
	// for a solved board, and nil unless the whole list is proven.
	NextMoves [][]board.Move
	// Stopped is the limit that ended the search or the listing, if one did.
	Stopped Stop
	// Nodes counts the boards that were expanded.
	Nodes int64
	// Elapsed is the time that the search took, table building included.
	Elapsed time.Duration
	// ProofTime estimates the time that the proof would still take, on the same threads, if Moves
	// is a shortest solution. It is 0 unless the time limit stopped a search that had tables.
	ProofTime time.Duration
	// Advice, if not empty, is a sentence for a person on how to get further:
	// which stored tables would help, or how much memory a solution needs.
	Advice string
}

// Length returns the length of Moves in the result's metric.
func (r Result) Length() int { return r.Metric.Length(r.Moves) }

// Stage names a kind of long work.
type Stage = search.Stage

// The stages of a search.
const (
	Building  = search.Building  // making tables
	Improving = search.Improving // looking for a shorter solution
	Proving   = search.Proving   // refuting solutions of length LowerBound
	Listing   = search.Listing   // looking for the other shortest solutions
)

// Progress is a report from a search under way.
type Progress struct {
	// Best is the result so far. Its moves must not be changed.
	Best Result
	// Stage is the work in hand.
	Stage Stage
	// Done is the share of that work that is finished, from 0 to 1.
	Done float64
	// Left estimates the time that the work still needs; 0 if unknown. While
	// Proving a long single-tile proof with tables, it is for all that remains of the proof.
	Left time.Duration
}
