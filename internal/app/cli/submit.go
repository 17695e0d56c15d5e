package cli

// This file has the workers of a hub do the searches of solve and puzzle solve.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/search"
)

const clusterUsage = "with --optimal, spread the work over the workers of the hub at this `URL`"

// submitted is a source whose tasks go to a hub's workers.
type submitted struct {
	source
	submitter *cluster.Submitter
	// remote returns an entry's task, and what frees that. It runs on several goroutines.
	remote func(s *cluster.Submitter, j job) (_ task.Task, free func(), _ error)
	// describe tells an entry apart from those of other jobs.
	describe func(job) string
}

// submit connects to a hub, and has the verbs take their tasks from s.
func (v *verbs) submit(ctx context.Context, hub *accessFlags, s submitted) error {
	access, err := hub.read()
	if err != nil {
		return err
	}
	if !v.flags.optimal {
		return errors.New("--cluster spreads proofs, so it needs --optimal")
	}
	s.submitter, err = cluster.Connect(ctx, access, v.app.threads, v.app.note)
	if err != nil {
		return err
	}
	v.onFinish(s.submitter.Close)
	s.source = v.source
	v.source, v.jobs = s, s.admit(ctx, v.jobs)
	// The solver has its threads by now. From here on the number
	// says only how many entries may wait for their answers.
	v.app.threads = cluster.MaxEntries
	return nil
}

// admit holds each entry of the input back until the submitter has room for it.
func (s submitted) admit(ctx context.Context, jobs iter.Seq[job]) iter.Seq[job] {
	return func(yield func(job) bool) {
		defer s.submitter.EndInput()
		for j := range jobs {
			if j.err == nil && !s.submitter.Admit(ctx, func() string { return s.describe(j) }) || !yield(j) {
				return
			}
		}
	}
}

func (submitted) serial() bool { return false }

func (s submitted) open(j job) (task.Task, error) { return admitted{from: s, job: j}, nil }

// admitted is the task of an entry that has a place among the submitter's. It can only be solved.
type admitted struct {
	task.Task
	from submitted
	job  job
}

func (a admitted) Solve(ctx context.Context, q task.Question) (*task.Answer, error) {
	defer a.from.submitter.Leave()
	t, free, err := a.from.remote(a.from.submitter, a.job)
	if err != nil {
		return nil, err
	}
	defer free()
	return t.Solve(ctx, q)
}

// submitted returns how sliding boards and blocks go to a cluster.
func (b *boardSource) submitted() submitted {
	return submitted{
		describe: func(j job) string {
			if p, ok := j.subject.(task.Blocks); ok {
				metric, _ := p.MetricIn(task.Manner{Metric: b.metric}) // a wrong one fails the entry
				return fmt.Sprintln(p.Board.Pieces(), p.Board, p.Goal, metric)
			}
			return fmt.Sprintln(j.entry().Board, j.entry().Goal, cmp.Or(b.metric, search.SingleTile))
		},
		remote: func(s *cluster.Submitter, j job) (task.Task, func(), error) {
			t, err := b.open(j)
			if err != nil {
				return nil, nil, err
			}
			switch own := t.(type) {
			case *boardTask:
				own.Kind = s.Board(own.Kind, j.entry().Goal)
			case *task.BlocksTask:
				own.Kind = s.Blocks(own.Kind, own.State.Pieces(), j.subject.(task.Blocks).Goal)
			}
			return t, func() {}, nil
		},
	}
}

// submit has a puzzle's states go to a cluster, if the flags ask for that. Entries with
// many goals are then under way at once, so their solvers share one pool of memory.
func (r *stateSource) submit(cmd *cobra.Command, v *verbs, hub *accessFlags) error {
	if firstGiven(cmd, clusterFlags...) == "" {
		return nil
	}
	config, without, exported := r.solverConfig(), r.flags.reductions(), r.puzzle.Export()
	config.Pool = v.Boards.Pool()
	usual, err := puzzle.NewSolver(r.puzzle, config, without...)
	if err != nil {
		return err
	}
	v.onFinish(func() { usual.Close() })
	return v.submit(cmd.Context(), hub, submitted{
		describe: func(j job) string { return fmt.Sprintln(exported, j.state().State, j.state().Goal, j.state().Wrong) },
		remote: func(s *cluster.Submitter, j job) (_ task.Task, free func(), err error) {
			state, solver := j.state(), usual
			state.Puzzle, free = r.puzzle, func() {}
			if state.Goal != nil {
				state.Puzzle, err = r.puzzle.WithGoal(state.Goal)
				if err != nil {
					return nil, nil, err
				}
				solver, _ = puzzle.NewSolver(state.Puzzle, config, without...) // it has taken these reductions before
				free = func() { solver.Close() }
			}
			t := state.Task(solver)
			t.Kind = s.Puzzle(t.Kind, state.Puzzle, state.Wrong, without)
			return t, free, nil
		},
	})
}
