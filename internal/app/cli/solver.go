package cli

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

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

// searches is a solver at work on a command's boards.
type searches struct {
	*solve.Solver
	app   *app
	flags searchFlags
	bar   *progress
	ended atomic.Int64
	undo  []func()
}

func (a *app) startSearches(flags searchFlags) *searches {
	return &searches{Solver: solve.New(a.solverConfig()), app: a, flags: flags, bar: a.startProgress()}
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

// options returns the options for one board, after which ahead more wait.
func (s *searches) options(ahead func() int) solve.Options {
	options := solve.Options{Time: s.flags.time, Optimal: s.flags.optimal, Ahead: ahead}
	if s.bar != nil {
		options.Progress = func(p solve.Progress) { s.showProgress(p, ahead()) }
	}
	return options
}

func (s *searches) showProgress(p solve.Progress, waiting int) {
	switch ended := s.ended.Load(); {
	case p.Stage == search.Building:
		s.bar.update("building tables", p.Done, p.Left)
	case ended > 0 || waiting > 0:
		s.bar.update(fmt.Sprintf("%d done, %d waiting", ended, waiting), float64(ended)/float64(ended+int64(waiting)+1), 0)
	default:
		s.bar.update(boundsText(p.Stage, p.Best.LowerBound, p.Best.Length(), p.Best.Found), p.Done, p.Left)
	}
}

// boundsText tells what a stage of a search knows of the distance. length counts only if a solution was found.
func boundsText(stage search.Stage, lower, length int, found bool) string {
	if found {
		return fmt.Sprintf("%s: %d to %d moves", stage, lower, length)
	}
	return fmt.Sprintf("%s: at least %d moves", stage, lower)
}

// conclude follows a board's result with its hints, and notes a missing proof.
func (s *searches) conclude(j job, result *solve.Result) {
	s.ended.Add(1)
	if !result.Solvable {
		s.app.hintGoal(j)
	} else if s.flags.optimal && (!result.Optimal || result.Stopped != search.NotStopped) {
		s.app.exitWith(statusLimit)
	}
	if result.Advice != "" {
		s.app.hint("advice on "+j.Board.Size().String(), result.Advice)
	}
}

// solutionBytes estimates the memory of a long solution: each tile travels a
// third of both sides, at about five moves a step.
func solutionBytes(j job) int {
	size := j.Board.Size()
	return min(size.Cells(), 1<<18) * (size.Width() + size.Height()) * 3 / 2
}
