package solve

import (
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/search"
)

// ProvenCells is the size up to which a board is searched until the proof, and DefaultTime
// how long a larger one is searched, when [Options] sets neither Time nor Optimal.
const (
	ProvenCells = engine.ProvenCells // 16
	DefaultTime = engine.DefaultTime // 2 s
)

// Config sets the resources of a [Solver]: its Threads, Memory, CacheDir, CacheSize,
// NoCache and Warn. The zero Config suits most programs.
type Config = search.Config

// Options steers one search. With the zero Options a board of up to [ProvenCells]
// is searched until the proof, and a larger one for [DefaultTime].
type Options struct {
	// Time, if above 0, ends the search, table building included. The first
	// solution is always finished.
	Time time.Duration
	// Optimal searches a board of any size until the proof, or until Time.
	Optimal bool
	// Metric is how moves are counted: in these options, and in the result.
	Metric Metric
	// MaxSolutions, if above 0, asks for every shortest solution, up to so many.
	// They are listed after the proof, within the same time.
	MaxSolutions int
	// Next asks for [Result.NextMoves]. They are found after the proof, within the same time.
	Next bool
	// Known is a solution that the caller has, for the search to beat.
	Known []board.Move
	// LowerBound is a length that the caller has proven no solution to be
	// below. The search starts there, and the result's own bound rests on it.
	LowerBound int
	// MaxLength, if above 0, ends the search once every solution is proven
	// to be longer. The result may then have none.
	MaxLength int
	// Ahead, if set, tells how many similar boards wait after this one. Their
	// work and their time count when the solver weighs building bigger tables.
	Ahead func() int
	// Progress, if set, is called with each better solution, each higher lower
	// bound, and a few times a second during long work. Calls do not overlap,
	// and none comes after the search has returned.
	Progress func(Progress)
	// Checkpoints, if set, saves a long proof, and resumes one that it has.
	Checkpoints *search.Checkpoints
}
