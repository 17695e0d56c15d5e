package task

import (
	"context"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Verdict is all that is known of one attempt.
type Verdict struct {
	record.Score
	record.Splits
	// Best is the search of the state itself. It writes moves in the attempt's convention.
	Best Found
	// Made counts the legal moves, and DrawEnd shows the state after them.
	Made    int
	DrawEnd func() string

	head any
}

// MarshalJSON returns the verdict's record.
func (v *Verdict) MarshalJSON() ([]byte, error) { return record.Join(v.head, &v.Score, &v.Splits) }

// replay reads an attempt, and returns the task in the attempt's convention too.
func (t *Of[S, M]) replay(a Attempt) (replay[S, M], *Of[S, M], error) {
	r, err := t.play(t.Kind, t.State, a)
	if err != nil {
		return r, nil, &AttemptError{err}
	}
	own := *t
	own.presenter = r.presenter
	return r, &own, nil
}

// fault says why a replay does not solve its state, or returns "".
func (t *Of[S, M]) fault(r replay[S, M]) string {
	switch {
	case r.illegal != nil:
		return r.illegal.Error()
	case r.untrue != "":
		return r.untrue
	case t.Kind.Solved(r.end):
		return ""
	case len(r.steps) == 0:
		return "there are no moves"
	}
	return "the moves are legal but do not end at the goal"
}

// Verify replays an attempt, and measures it against the shortest solution.
func (t *Of[S, M]) Verify(ctx context.Context, a Attempt, q Question) (*Verdict, error) {
	r, t, err := t.replay(a)
	if err != nil {
		return nil, err
	}
	splits, q, err := t.split(ctx, r, q)
	if err != nil {
		return nil, err
	}
	judged, err := kind.Judge(ctx, t.Kind, t.State, r.steps, t.options(q))
	if err != nil {
		return nil, err
	}
	best := &judged.Best
	v := &Verdict{
		Splits: splits, Best: t.found(best), Made: search.Length(best.Metric, r.steps),
		DrawEnd: func() string { return t.draw(r.end) }, head: t.reportHead(t.State, r.end, best),
	}
	v.Reason = t.fault(r)
	v.Solves, v.Length, v.LowerBound, v.Stopped, v.ErrorChance = v.Reason == "", r.written, v.Best.LowerBound, v.Best.Stopped, best.ErrorChance
	if r.illegal != nil {
		v.IllegalAt = new(r.illegal.Index + 1)
	} else if v.Best.Unsolvable() && r.untrue == "" {
		v.Reason = "it is unsolvable: " + v.Best.Reason
	}
	if best.Optimal {
		v.OptimalLength = v.Best.Length
	}
	if best.Optimal && v.Solves {
		v.Excess, v.Optimal = new(v.Made-best.Length()), v.Made == best.Length()
	}
	if judged.Remaining.Optimal {
		v.Remaining = &judged.Remaining.LowerBound
	}
	if a.Extract {
		v.Extracted = &r.extracted
	}
	return v, nil
}
