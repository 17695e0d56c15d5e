package cli

// This file runs solve, verify and improve on the entries of any kind of puzzle.

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/search"
)

// source is the input of a command, with what its kind of puzzle adds to the verbs.
type source interface {
	// open returns an entry's task. If serial is true, each is done before the next is opened.
	open(j job) (task.Task, error)
	serial() bool
	// attempt returns an entry's moves.
	attempt(j job) (task.Attempt, error)
	// remark follows the plain output of an answer, and gives hints in any output.
	remark(j job, a *task.Answer)
	// advise gives hints on an entry that is unsolvable, or on an attempt that fails if there is one.
	advise(j job, failed *task.Attempt)
}

// verbs is one run of solve, verify or improve.
type verbs struct {
	*searches
	source
	jobs iter.Seq[job]
	// weigh gives the bytes that an entry's result may hold.
	weigh func(job) int
}

// listFlags holds the flags that ask solve for more than one solution's moves.
type listFlags struct {
	steps, all, next, repeatable bool
	limit, slack                 int
}

func (f *listFlags) add(cmd *cobra.Command, limitUsage string) {
	flags := cmd.Flags()
	flags.BoolVar(&f.steps, "steps", false, "draw the state after each move")
	flags.BoolVar(&f.all, "all", false, "list every shortest solution")
	addFlag(cmd, "slack", "N", &f.slack, parseCount, "with --all, also list the solutions of up to N moves more that never come back to a state")
	flags.IntVar(&f.limit, "limit", 1000, limitUsage)
	flags.BoolVar(&f.next, "next", false, "list every first move that begins a shortest solution")
	flags.BoolVar(&f.repeatable, "repeatable", false, "give the same proven moves for any cache, memory and threads")
	completeWith(cmd, "limit")
}

func (f *listFlags) check(a *app) error {
	switch {
	case f.limit < 1:
		return errors.New("--limit must be 1 or more")
	case f.slack > 0 && !f.all:
		return errors.New("--slack needs --all")
	case f.steps && f.all:
		return errors.New("--all cannot be used with --steps")
	case f.steps && a.json:
		return errors.New("--steps draws for a person, and cannot be used with --json")
	}
	return nil
}

// solve answers each entry. q holds what only its kind can be asked.
func (v verbs) solve(ctx context.Context, lists *listFlags, q task.Question) error {
	checkpoints, finish := v.app.openCheckpoints(ctx, v.flags)
	v.onFinish(finish)
	q.Next, q.Repeatable, q.Checkpoints = lists.next, lists.repeatable, checkpoints
	if lists.all {
		q.MaxSolutions, q.Slack = lists.limit, lists.slack
	}
	return answerEach(ctx, v.app, v.jobs, answerer[*task.Answer]{
		oneAtATime: v.serial(),
		weigh:      v.weigh,
		work: func(ctx context.Context, j job, ahead func() int) (*task.Answer, error) {
			t, err := v.open(j)
			if err != nil {
				return nil, err
			}
			return t.Solve(ctx, v.limited(q, ahead))
		},
		show: func(j job, a *task.Answer) error {
			askedMore := lists.all || lists.next || lists.repeatable && a.Length != nil && *a.Length == *a.LowerBound
			if a.Unsolvable() {
				v.app.exitWith(statusNo)
			} else if a.Length == nil || askedMore && (!a.Optimal || a.Stopped != nil) {
				v.app.exitWith(statusLimit)
			}
			return v.show(j, a, lists)
		},
	})
}

func (v verbs) show(j job, a *task.Answer, lists *listFlags) error {
	defer v.follow(j, &a.Found)
	defer v.remark(j, a)
	if !v.app.json {
		return v.app.printAnswer(j, a, lists)
	}
	defer v.app.print("\n")
	return a.WriteJSON(v.app.out)
}

// follow comes after an entry's result, with its hints.
func (v verbs) follow(j job, found *task.Found) {
	if found.Unsolvable() {
		v.advise(j, nil)
	}
	v.count(j, found.Unsolvable() || found.Optimal && found.Stopped == nil, found.Advice)
}

// openAttempt returns an entry's task and its moves.
func (v verbs) openAttempt(j job, extract bool) (task.Task, task.Attempt, error) {
	attempt, err := v.attempt(j)
	if err != nil {
		return nil, attempt, err
	}
	attempt.Extract = extract
	t, err := v.open(j)
	return t, attempt, err
}

func addExtractFlag(cmd *cobra.Command, extract *bool) {
	cmd.Flags().BoolVar(extract, "extract", false, "find the final answer in prose")
}

// verify judges the moves of each entry, and sums up a batch.
func (v verbs) verify(ctx context.Context, extract bool, q task.Question) error {
	type judged struct {
		*task.Verdict
		attempt task.Attempt
	}
	var summary record.Summary
	err := answerEach(ctx, v.app, v.jobs, answerer[judged]{
		oneAtATime: v.serial(),
		weigh:      v.weigh,
		failed:     summary.AddUnreadable,
		work: func(ctx context.Context, j job, ahead func() int) (judged, error) {
			t, attempt, err := v.openAttempt(j, extract)
			if err != nil {
				return judged{}, err
			}
			verdict, err := t.Verify(ctx, attempt, v.limited(q, ahead))
			return judged{verdict, attempt}, err
		},
		show: func(j job, verdict judged) error {
			defer v.follow(j, &verdict.Best)
			summary.Add(&verdict.Score)
			if !verdict.Solves {
				v.app.exitWith(statusNo)
				defer v.advise(j, &verdict.attempt)
			}
			if v.app.json {
				return v.app.printJSON(verdict.Verdict)
			}
			defer v.app.printSplits(verdict.Splits.Splits)
			return v.app.printVerdict(j, verdict.Verdict)
		},
	})
	v.bar.stop()
	if summary.Entries > 1 && v.app.json {
		v.app.notef("%v", &summary)
	} else if summary.Entries > 1 {
		v.app.printf("\n%v\n", &summary)
	}
	return err
}

func addLocalFlag(cmd *cobra.Command, local *bool) {
	cmd.Flags().BoolVar(local, "local", false, "only mend stretches, and do not solve the whole again")
}

// improve shortens the moves of each entry.
func (v verbs) improve(ctx context.Context, local bool) error {
	type improved struct {
		*task.Answer // nil if the attempt is no solution
		attempt      task.Attempt
		unsolved     task.Unsolved
	}
	return answerEach(ctx, v.app, v.jobs, answerer[improved]{
		oneAtATime: true,
		weigh:      v.weigh,
		work: func(ctx context.Context, j job, ahead func() int) (out improved, err error) {
			t, attempt, err := v.openAttempt(j, false)
			if err != nil {
				return out, err
			}
			v.bar.update("solving stretches again", 0, 0)
			out.attempt = attempt
			out.Answer, err = t.Improve(ctx, attempt, v.limited(task.Question{Local: local, Threads: v.app.threads}, ahead))
			if errors.As(err, &out.unsolved) {
				return out, nil
			}
			if errors.Is(err, search.ErrMemory) {
				err = limitError{fmt.Errorf("%w; --memory sets the cap", err)}
			}
			return out, err
		},
		show: func(j job, out improved) error {
			if out.Answer != nil {
				return v.show(j, out.Answer, &listFlags{})
			}
			v.app.exitWith(statusNo)
			v.app.notef("%s: there is no solution to improve: %s", j.label(), out.unsolved)
			v.advise(j, &out.attempt)
			return v.app.report(struct {
				ID     any           `json:"id,omitempty"`
				Solves bool          `json:"solves"`
				Reason task.Unsolved `json:"reason"`
			}{j.ID, false, out.unsolved}, "")
		},
	})
}
