package cli

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// solverConfig returns the resources that the flags allow.
func (a *app) solverConfig() solve.Config {
	return solve.Config{Threads: a.threads, Memory: a.memory, CacheSize: a.cacheSize, Warn: a.warn}
}

// searchFlags holds the flags that limit a search.
type searchFlags struct {
	time                  time.Duration
	optimal, noCheckpoint bool
}

func (f *searchFlags) addLimits(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.optimal, "optimal", false, "search until the shortest solution is proven")
	addTimeFlag(cmd, &f.time, "time for each board, such as 100ms (default: until the proof up to 16 cells, else 2s)")
}

// searches is a command's searches. Its solvers are those of sliding puzzles, which build nothing until one needs it.
type searches struct {
	task.Solvers
	app   *app
	flags searchFlags
	bar   *progress
	ended atomic.Int64
	undo  []func()
}

func (a *app) startSearches(flags searchFlags) *searches {
	return &searches{Solvers: task.NewSolvers(a.solverConfig()), app: a, flags: flags, bar: a.startProgress()}
}

// onFinish adds a step that is run after the last board.
func (s *searches) onFinish(step func()) { s.undo = append(s.undo, step) }

// finish releases the solver. The results stand whether or not that fails.
func (s *searches) finish() {
	s.bar.stop()
	for _, step := range s.undo {
		step()
	}
	if err := s.Close(); err != nil {
		s.app.warn(err)
	}
}

// limited adds the limits and the progress bar to a question about one entry, after which ahead more wait.
func (s *searches) limited(q task.Question, ahead func() int) task.Question {
	q.Time, q.Optimal, q.Ahead = s.flags.time, s.flags.optimal, ahead
	if s.bar != nil {
		q.Progress = func(p task.Progress) { s.showProgress(p, ahead()) }
	}
	return q
}

func (s *searches) showProgress(p task.Progress, waiting int) {
	switch ended := s.ended.Load(); {
	case p.Stage == search.Building:
		s.bar.update("building tables", p.Done, p.Left)
	case ended > 0 || waiting > 0:
		s.bar.update(fmt.Sprintf("%d done, %d waiting", ended, waiting), float64(ended)/float64(ended+int64(waiting)+1), 0)
	case p.Found:
		s.bar.update(fmt.Sprintf("%s: %d to %d moves", p.Stage, p.LowerBound, p.Length), p.Done, p.Left)
	default:
		s.bar.update(fmt.Sprintf("%s: at least %d moves", p.Stage, p.LowerBound), p.Done, p.Left)
	}
}

// conclude follows the search of findMoves with its hints, and reports whether there is a solution.
func (s *searches) conclude(j job, found *task.Found) bool {
	solved := s.app.hasSolution(j, found)
	if found.Unsolvable() {
		s.app.hintGoal(j)
	}
	s.count(j, found.Unsolvable() || found.Optimal, found.Advice)
	return solved
}

// count notes that an entry is done, and whether all was proven of it.
func (s *searches) count(j job, proven bool, advice string) {
	s.ended.Add(1)
	if s.flags.optimal && !proven {
		s.app.exitWith(statusLimit)
	}
	if advice != "" {
		s.app.hint(fmt.Sprint("advice on ", j.cells()), advice)
	}
}

// solutionBytes estimates the memory of a long solution: each tile travels a
// third of both sides, at about five moves a step.
func solutionBytes(j job) int {
	size := j.entry().Board.Size()
	return min(size.Cells(), 1<<18) * (size.Width() + size.Height()) * 3 / 2
}
