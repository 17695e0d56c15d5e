package search

import "time"

// Options steers one search, whose steps have the type M. With the zero Options a small sliding
// board is searched until the proof, and anything else for its solver's default time.
type Options[M comparable] struct {
	// Time, if above 0, ends the search, table building included.
	// The first solution of a sliding board is always finished.
	Time time.Duration
	// Optimal searches until the proof, or until Time.
	Optimal bool
	// Metric is how moves are counted: in these options, and in the result. Empty
	// means [SingleTile] for a sliding board. A puzzle has a metric of its own, and takes no other.
	Metric Metric

	// MaxSolutions, if above 0, asks for [Result.Solutions], up to so many.
	MaxSolutions int
	// Slack adds to that list the solutions of up to so many moves more that never come back to a state.
	Slack int
	// Next asks for [Result.NextMoves].
	Next bool
	// Repeatable makes a proven result's Moves the first shortest solution in the order of the moves, which
	// no tables, memory or threads can change. If a limit comes before that is found, the result is not Optimal.
	//
	// This and the lists are worked out after the proof, within the same time.
	Repeatable bool

	// Known is a solution that the caller has, for the search to beat.
	Known []M
	// Scramble is the steps that made the state. If undoing them solves it, the result is no longer than that.
	Scramble []M
	// LowerBound is a length that the caller has proven no solution to be
	// below. The search starts there, and the result's own bound rests on it.
	LowerBound int
	// MaxLength, if above 0, ends the search once every solution is proven
	// to be longer. The result may then have none.
	MaxLength int

	// Wrong is how many cells may differ from a goal at the end.
	// Like Fix and Explain, it is only for puzzles that are defined by their moves.
	Wrong int
	// Fix lists the labels of pieces to keep in place in a first, smaller search.
	// Its solution is only a bound for the full search, which may move them.
	Fix []string
	// Explain asks for [Result.Savings].
	Explain bool

	// Ahead, if set, tells how many similar states wait after this one. Their
	// work and their time count when the solver weighs building bigger tables.
	Ahead func() int
	// Progress, if set, is called with each better solution, each higher lower
	// bound, and a few times a second during long work. Calls do not overlap,
	// and none comes after the search has returned.
	Progress func(Progress[M])
	// Checkpoints, if set, saves a long proof, and resumes one that it has.
	Checkpoints *Checkpoints
}
