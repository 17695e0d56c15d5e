package cluster

// This file has one worker solve a state of any kind: what is asked, what is answered, and how that is checked.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// remote is a kind whose first search goes to the workers. The later ones work
// out lists from its answer: they are many and short, so they stay on this machine.
type remote[S any, M comparable] struct {
	kind.Kind[S, M]
	submitter *Submitter
	problem   problem
	first     func(context.Context, S, search.Options[M]) (search.Result[M], error)
	searched  atomic.Bool
}

func newRemote[S any, M comparable](s *Submitter, k kind.Kind[S, M], p problem) *remote[S, M] {
	r := &remote[S, M]{Kind: k, submitter: s, problem: p}
	r.first = r.sendWhole
	return r
}

func (r *remote[S, M]) Search(ctx context.Context, state S, options search.Options[M]) (search.Result[M], error) {
	if r.searched.Swap(true) || r.Check(state) != nil || r.Solved(state) {
		return r.here(ctx, state, options)
	}
	return r.first(ctx, state, options)
}

// here searches on this machine, once it has a thread for that.
func (r *remote[S, M]) here(ctx context.Context, state S, options search.Options[M]) (search.Result[M], error) {
	select {
	case r.submitter.local <- struct{}{}:
		defer func() { <-r.submitter.local }()
	case <-ctx.Done():
	}
	return r.Kind.Search(ctx, state, options)
}

// glance does no search: it gives the result of what the options know, with any first solution and the reason for stopping.
func (r *remote[S, M]) glance(ctx context.Context, state S, options search.Options[M]) (search.Result[M], error) {
	options.Time, options.Checkpoints = time.Nanosecond, nil
	return r.here(ctx, state, options)
}

// sendWhole has one worker solve a state. Outside a large batch it is a job of its own.
func (r *remote[S, M]) sendWhole(ctx context.Context, state S, options search.Options[M]) (search.Result[M], error) {
	s := r.submitter
	job := s.batch.await(ctx)
	if job == "" {
		job = r.jobOf(state)
		defer s.remove(ctx, job)
	}
	found, err := r.ask(ctx, job, state, options)
	switch {
	case errors.Is(err, context.Canceled):
		return r.glance(ctx, state, options)
	case errors.Is(err, errUnsendable):
		s.noteOnce(err.Error() + ", so it is searched on this machine")
		return r.here(ctx, state, options)
	case err != nil || found.Optimal || options.Scramble == nil:
		return found, err
	}
	// The worker was not told of the scramble, whose undoing may be shorter than what it found.
	options.LowerBound = found.LowerBound
	undone, err := r.glance(ctx, state, options)
	if undone.Found && (!found.Found || undone.Length() < found.Length()) {
		undone.Nodes, undone.Elapsed, undone.Restricted, undone.Savings = found.Nodes, found.Elapsed, found.Restricted, found.Savings
		return undone, err
	}
	return found, err
}

func (r *remote[S, M]) jobOf(state S) string {
	return digest(fmt.Appendln(nil, r.problem, r.Format(state)))
}

// errUnsendable marks a state that no task can carry.
var errUnsendable = errors.New("a state cannot be sent to the workers")

// ask returns a worker's checked result. The time limit runs from when the worker starts, but a state
// also waits no longer than that for there to be a worker. The error is then [context.Canceled].
func (r *remote[S, M]) ask(ctx context.Context, job string, state S, options search.Options[M]) (none search.Result[M], _ error) {
	t := task{problem: r.problem, State: r.Format(state), limits: limits{
		Time: options.Time, LowerBound: options.LowerBound, MaxLength: options.MaxLength, Fix: options.Fix, Explain: options.Explain,
	}}
	if options.Known != nil {
		t.Known = r.FormatMoves(state, options.Known)
	}
	if read, err := r.Parse(t.State); err != nil || r.Format(read) != t.State {
		return none, fmt.Errorf("%w: its text could be read in two ways", errUnsendable)
	}
	s := r.submitter
	waiting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	if options.Time > 0 {
		budget.Go(func() error {
			for waiting.Err() == nil && s.unattended() < options.Time+quietFor {
				sleep(waiting, countEvery)
			}
			giveUp()
			return nil
		}, s.reportPanic)
	}
	a, err := s.ask(waiting, job, t)
	if err != nil {
		return none, err
	}
	return checked(r.Kind, state, a.Whole)
}

// solveOn is a worker's search of a task's state.
func solveOn[S any, M comparable](ctx context.Context, k kind.Kind[S, M], t task, checkpoints *search.Checkpoints) (*wholeOutcome, error) {
	state, err := k.Parse(t.State)
	if err != nil {
		return nil, fmt.Errorf("the task's state: %w", err)
	}
	options := search.Options[M]{
		Optimal: true, Time: t.Time, LowerBound: t.LowerBound, MaxLength: t.MaxLength, Fix: t.Fix, Explain: t.Explain, Checkpoints: checkpoints,
	}
	if t.Known != "" {
		options.Known, err = k.ParseMoves(state, t.Known)
		if err != nil {
			return nil, fmt.Errorf("the task's solution: %w", err)
		}
	}
	r, err := kind.Solve(ctx, k, state, options)
	if err != nil {
		return nil, err
	}
	w := &wholeOutcome{
		Solvable: r.Solvable, Reason: r.Reason, ErrorChance: r.ErrorChance, LowerBound: r.LowerBound, Savings: r.Savings,
		Stopped: r.Stopped, Nodes: r.Nodes, Elapsed: r.Elapsed, ProofTime: r.ProofTime,
	}
	if r.Found {
		w.Moves = new(k.FormatMoves(state, r.Moves))
	}
	if r.Restricted != nil {
		w.Restricted = new(k.FormatMoves(state, r.Restricted))
	}
	return w, nil
}

// checked returns a worker's word on a state, which it checks as far as that can be done.
func checked[S any, M comparable](k kind.Kind[S, M], state S, w *wholeOutcome) (search.Result[M], error) {
	moves, errMoves := replayed(k, state, w.Moves)
	restricted, errRestricted := replayed(k, state, w.Restricted)
	r := search.Result[M]{
		Decided: w.Solvable || w.Reason != "", Solvable: w.Solvable, Reason: w.Reason, ErrorChance: w.ErrorChance,
		Found: w.Moves != nil, Moves: moves, Restricted: restricted, Metric: k.Metric(), LowerBound: w.LowerBound,
		Savings: w.Savings, Nodes: w.Nodes, Elapsed: w.Elapsed,
	}
	r.Optimal = r.Found && r.Length() == r.LowerBound
	if !r.Optimal {
		r.Stopped, r.ProofTime = w.Stopped, max(0, w.ProofTime)
	}
	stops := []search.Stop{search.NotStopped, search.StoppedTime, search.StoppedMemory, search.StoppedInterrupt}
	err := errors.Join(errMoves, errRestricted)
	switch {
	case err != nil:
	case r.LowerBound < 0 || r.Found && r.LowerBound > r.Length():
		err = errors.New("its lower bound is impossible")
	case r.Found && !r.Solvable || r.Solvable && r.Reason != "" || r.Nodes < 0 || r.Elapsed < 0 || !slices.Contains(stops, w.Stopped):
		err = errors.New("its verdict or its counts are impossible")
	case strings.ContainsFunc(fmt.Sprint(w.Reason, w.Savings), unicode.IsControl):
		err = errors.New("its text has control characters")
	}
	if err != nil {
		return search.Result[M]{}, wrongAnswer(err)
	}
	return r, nil
}

// replayed returns the steps of a solution, or nil if there is no text.
func replayed[S any, M comparable](k kind.Kind[S, M], state S, text *string) ([]M, error) {
	if text == nil {
		return nil, nil
	}
	steps, err := k.ParseMoves(state, *text)
	if err != nil {
		return nil, err
	}
	end, err := k.Apply(state, steps...)
	if err == nil && !k.Solved(end) {
		err = errors.New("its moves do not reach the goal")
	}
	return steps, err
}
