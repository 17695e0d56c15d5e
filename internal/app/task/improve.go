package task

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/search"
)

// improveCopies is how often each step is in memory, as measured on 48 million: as played, mended, solved again and written.
const improveCopies = 10

// Unsolved says why some moves are no solution.
type Unsolved string

func (u Unsolved) Error() string { return string(u) }

// Improve shortens an attempt that solves the state, and tells where its moves were lost.
func (t *Of[S, M]) Improve(ctx context.Context, a Attempt, q Question) (*Answer, error) {
	r, t, err := t.replay(a)
	if err != nil {
		return nil, err
	}
	var step M
	need := improveCopies * int64(len(r.steps)) * int64(unsafe.Sizeof(step))
	switch fault := t.fault(r); {
	case fault != "":
		return nil, &AttemptError{Unsolved(fault)}
	case q.MaxSteps > 0 && len(r.steps) > q.MaxSteps:
		return nil, &AttemptError{fmt.Errorf("there may be up to %d moves here, not %d; the command line takes more", q.MaxSteps, len(r.steps))}
	case need > t.Kind.Limits().Memory:
		return nil, fmt.Errorf("%w: improving these moves takes %s", search.ErrMemory, humanize.IBytes(uint64(need)))
	}
	options := improve.OptionsOf[M]{Time: q.Time, Metric: t.Kind.Metric(), Local: q.Local, Threads: q.Threads, Progress: t.options(q).Progress}
	result, err := improve.Moves(ctx, t.Kind, t.State, r.steps, options)
	if err != nil {
		return nil, err
	}
	answer, err := t.Answer(&result.Result, Question{})
	if err == nil {
		answer.Losses, err = t.losses(r.steps, &result)
	}
	return answer, err
}

// losses returns the record of where the given steps lost moves.
func (t *Of[S, M]) losses(given []M, r *improve.ResultOf[M]) (*record.Losses, error) {
	count := func(steps []M) int { return search.Length(r.Metric, steps) }
	l := &record.Losses{Solves: true, OriginalLength: count(given), Saved: count(given) - r.Length(), Stretches: []record.Loss{}, Wasted: slices.Clone(r.Wasted)}
	for i := range l.Wasted {
		l.Wasted[i]++
	}
	old, err := t.cutter(given)
	if err != nil {
		return nil, err
	}
	mended, err := t.cutter(r.Mended)
	if err != nil {
		return nil, err
	}
	steps, moves, dropped := 0, 0, 0 // up to the end of the last stretch; dropped counts the steps that Mended lacks
	for _, s := range r.Stretches {
		from, start := moves+count(given[steps:s.From]), s.From-dropped
		steps, moves, dropped = s.To, from+count(given[s.From:s.To]), dropped+s.To-s.From-len(s.Better)
		l.Stretches = append(l.Stretches, record.Loss{From: from + 1, To: moves, Saved: s.Saved, Moves: old(s.From, s.To), Better: mended(start, start+len(s.Better))})
		l.SavedLocally += s.Saved
	}
	return l, nil
}

// cutter returns a function that writes steps[from:to]. They are written whole and then cut, since a step's name may depend on the state so far.
func (t *Of[S, M]) cutter(steps []M) (func(from, to int) string, error) {
	var written strings.Builder
	err := t.write(&written, t.State, steps)
	text := written.String()
	if len(text) == len(steps) {
		return func(from, to int) string { return text[from:to] }, err
	}
	words := strings.Fields(text)
	return func(from, to int) string { return strings.Join(words[from:to], " ") }, err
}
