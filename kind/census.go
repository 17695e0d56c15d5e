package kind

import (
	"time"

	"github.com/taquin/taquin/search"
)

// CensusOptions steers a census. The zero CensusOptions counts every state.
type CensusOptions struct {
	// Metric is as in [search.Options].
	Metric search.Metric
	// Depths, if above 0, is how many distances to count: 3 counts 0, 1 and 2. The puzzle may then be of any size.
	Depths int
	// Hardest is how many states of the greatest distance are wanted.
	Hardest int
	// Time is that of a search for hard sliding boards, where they are too many to count. A count takes no notice of it.
	Time time.Duration
	// Threads and Memory are as in [search.Config]. A puzzle.Solver has its own, and Memory can only lower its cap.
	Threads int
	Memory  int64
	// Progress, if set, is told from any goroutine what share of the states, or of one distance, is done.
	Progress func(done float64)
}

// Census is the outcome of a census.
type Census[S any] struct {
	// Depths is the number of states at each distance, from 0.
	Depths []int64
	// Hardest holds states at the last of those distances.
	Hardest []S
	// Savings says what each reduction did. Sliding boards have none.
	Savings []search.Saving
}
