package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// firstShortest is the pruning of every proof: the automaton and the openings keep
// the first shortest solution in the order of the moves. A path is moves.
const firstShortest checkpoint.Pruning = "first shortest 1"

// Facts is what the reductions gave, for an explanation.
type Facts struct {
	Cells, Pieces                int   // Pieces is 0 unless the cells were searched as pieces
	Whole                        bool  // the tables are one of whole states
	Entries                      int64 // in the tables
	Tables, Views, Openings      int
	Folded                       int  // the symmetries that fold the table, or 0
	TableBound, SumBound, Greedy int  // Greedy is the best length that no proof found, or 0
	Decided                      bool // solvability was known before any search
	EvenSteps                    bool
	Symmetries                   int
	Phases                       []Phase // if a chain was found
	Method                       string  // that gave the length Greedy
	Branching                    float64
}

// Phase is one step down a chain of subgroups: the index of the next subgroup, and the moves that make its own.
type Phase struct {
	States float64
	Moves  [][]int
}

// Job is the search of one state: the [anytime.Method] of a general puzzle, and its [anytime.Problem].
type Job struct {
	*anytime.Run[int]
	*Engine
	*anytime.Resources
	// Solvable is set once that is known without a solution, and Reason once the state is known not to be.
	Solvable bool
	Reason   string
	// ErrorChance is above 0 if Reason rests on a group that is not verified.
	ErrorChance float64
	Facts       Facts

	written []group.Point // the state of the given problem
	state   []group.Point
	goal    int           // one that can perhaps be reached
	member  group.Perm    // takes the state there, if that is known
	root    []group.Point // a state of the same orbit, for tables: a goal if possible

	prover
	improver
}

// Start begins the search of a state, on a thread that the caller has entered. It must be stopped.
func (e *Engine) Start(ctx context.Context, state []group.Point, options search.Options[int]) *Job {
	j := &Job{Engine: e, Resources: e.Resources, written: state, state: e.translate(state)}
	j.root = j.state
	j.Run = anytime.Start(ctx, e.Resources, j, options)
	return j
}

// Replay returns an error unless the moves are a solution.
func (j *Job) Replay(moves []int) error {
	if len(moves) > 0 && slices.Max(moves) >= len(j.Moves) || !j.given.Solved(j.given.Play(j.written, moves)) {
		return errors.New("the moves do not reach a goal")
	}
	return nil
}

// Length counts moves.
func (j *Job) Length(moves []int) int { return len(moves) }

// Possible reports whether a length has the parity of the solutions, if they have one.
func (j *Job) Possible(length int) bool { return !j.Facts.EvenSteps || length%2 == j.parity }

// Identity names the job's checkpoint. It holds with and without pieces, since the moves keep their numbers.
func (j *Job) Identity() (string, []checkpoint.Pruning) {
	if j.identity == "" {
		j.identity = fmt.Sprintf("moves %s\ngoals %v\nwrong %d", movesText(j.holds.Moves), j.holds.Goals, j.Problem.Wrong)
	}
	return fmt.Sprintf("%s\nstate %v", j.identity, j.holds.First(j.written)), []checkpoint.Pruning{firstShortest}
}

// movesText writes moves as %v does, which takes half a second for thousands of them.
func movesText(moves []group.Perm) []byte {
	text := []byte{'['}
	for i, move := range moves {
		if i > 0 {
			text = append(text, ' ')
		}
		separator := byte('[')
		for _, point := range move {
			text, separator = strconv.AppendUint(append(text, separator), uint64(point), 10), ' '
		}
		text = append(text, ']')
	}
	return append(text, ']')
}

// late returns the error of a search that has ended, if the puzzle has so many moves or goals
// that each step of its set-up takes milliseconds. A smaller one still gets its first bounds.
func (j *Job) late() error {
	const quickEntries = 1 << 18
	if (len(j.Moves)+len(j.Goals))*j.Points < quickEntries {
		return nil
	}
	return j.poll()
}

// Solve searches until the proof or the end of the time.
func (j *Job) Solve() (search.Result[int], error) {
	err := j.search()
	if errors.Is(err, table.ErrNoGoal) {
		if j.Reason == "" {
			j.Reason = j.whyNot(j.Context())
		}
		j.Solvable, j.Facts = false, Facts{Decided: j.Facts.Decided}
		return j.Unsolvable(j.Reason), nil
	}
	return j.Finish(err)
}

func (j *Job) search() error {
	if j.state == nil {
		j.Facts.Decided, j.Reason = true, wrongPieces
		return table.ErrNoGoal
	}
	if j.Solved(j.state) {
		j.Facts.Decided = true
		return j.Offer([]int{})
	} else if len(j.Moves) == 0 {
		return table.ErrNoGoal
	}
	if err := j.readOff(); err != nil || j.Settled() {
		return err
	}
	err := j.Raise(1)
	if err == nil && j.Bounded() {
		err = j.tryBriefly()
	}
	if j.Settled() {
		return err
	}
	if err == nil {
		j.aside(func(ctx context.Context, _ func() error) { err = j.decide(ctx) })
	}
	if err = cmp.Or(err, j.late()); err == nil && !j.Small() && !j.off.NoGreedy && !j.Bounded() {
		err = j.startLarge()
	}
	if err = cmp.Or(err, j.late()); err == nil {
		err = j.chooseBounds()
	}
	if err == nil && !j.Settled() {
		if err = j.late(); err == nil {
			err = j.Recall()
		}
	}
	if err != nil {
		return err
	}
	return j.Alternate(j)
}

// briefNodes is about as much work as deciding a state and planning its tables (BenchmarkListAll in package puzzle).
const briefNodes = 500

// tryBriefly searches on the tables in hand, with no planning. That settles most of the many questions of a list.
func (j *Job) tryBriefly() error {
	err := j.chooseBounds()
	for err == nil && !j.Settled() && j.Nodes() < briefNodes {
		err = j.Iterate(j.Context(), &j.Prover, briefNodes)
	}
	if errors.Is(err, proof.ErrNodes) {
		j.Forecast.Expect(briefNodes)
		return nil
	}
	return err
}
