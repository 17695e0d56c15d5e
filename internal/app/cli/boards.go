package cli

import (
	"iter"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// boardSource is the input of solve, verify and improve: sliding boards and blocks.
type boardSource struct {
	*searches
	flags  *boardFlags
	metric search.Metric
	// adapt, if set, returns the task that takes the place of a board's own.
	adapt func(j job, t *boardTask) task.Task
}

type boardTask = task.Of[board.Board, board.Move]

// boardVerbs returns the verbs for some sliding boards. The caller must finish them.
func (a *app) boardVerbs(jobs iter.Seq[job], flags *boardFlags, limits searchFlags, metric search.Metric) (verbs, *boardSource) {
	s := a.startSearches(limits)
	source := &boardSource{searches: s, flags: flags, metric: metric}
	return verbs{s, source, jobs, solutionBytes}, source
}

// manner leaves out a style that is that of the input.
func (b *boardSource) manner() task.Manner {
	m := task.Manner{Metric: b.metric, Plain: !b.app.json}
	if !b.flags.readsMoves {
		m.Style = b.flags.moves
	}
	return m
}

func (b *boardSource) open(j job) (task.Task, error) {
	// The wrong goal can cost a long search, so this hint comes before it.
	// Further into a batch, some board is nearer to another goal by chance.
	if e := j.entry(); j.first && !b.flags.readsMoves && e.DefaultGoal && board.Solvable(e.Board, e.Goal) {
		b.app.hintGoal(j)
	}
	t, err := j.position().Open(b.Solvers, b.manner())
	if err != nil || b.adapt == nil {
		return t, err
	}
	own, ok := t.(*boardTask)
	if !ok {
		return nil, task.ErrOneBlankOnly
	}
	return b.adapt(j, own), nil
}

func (*boardSource) serial() bool { return false }

func (b *boardSource) attempt(j job) (task.Attempt, error) { return j.attempt(b.flags.moves) }

func (*boardSource) remark(job, *task.Answer) {}

// advise says when a board, or moves that fail, would do for another goal or convention.
func (b *boardSource) advise(j job, failed *task.Attempt) {
	if failed == nil {
		b.app.hintGoal(j)
		return
	}
	given, isBoard := j.subject.(task.Board)
	if !isBoard {
		return
	}
	given.Manner = b.manner()
	replay, _, _ := given.Play(*failed) // it has been played before
	if name := notation.GoalName(replay.End); given.DefaultGoal && name != "" && replay.Illegal == nil && replay.Untrue == "" {
		b.app.hint("goal", "the moves end at another goal than the default, last: try --goal "+name)
	} else if failed.Style == "" {
		return
	} else if other, _, err := given.Play(task.Attempt{Moves: failed.Moves, Extract: failed.Extract}); err == nil && other.Solves {
		b.app.hint("moves", "the moves solve the board under another convention: try --moves "+string(other.Style))
	}
}
