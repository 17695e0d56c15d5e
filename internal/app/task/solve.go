package task

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Found is what a search found, in terms that suit every kind.
type Found struct {
	Caption
	record.Outcome
	Metric            search.Metric
	Decided, Solvable bool
	// Advice tells a person how to get further.
	Advice string
	// WriteMoves writes the solution. Outcome.Moves stays empty, since there may be hundreds of millions.
	WriteMoves func(io.Writer) error
}

// Unsolvable reports whether the state is known to have no solution.
func (f *Found) Unsolvable() bool { return f.Decided && !f.Solvable }

// Attempt returns the solution as a verb reads it. Its manner must not be plain.
func (f *Found) Attempt() (Attempt, error) {
	var moves strings.Builder
	err := f.WriteMoves(&moves)
	return Attempt{Moves: moves.String(), Style: notation.Style(f.Style)}, err
}

// Answer is that of Solve or Improve.
type Answer struct {
	Found
	// Head returns the fields that begin the record, and More holds any structs whose fields end it.
	Head func() any
	More []any
	// Losses is set by Improve.
	Losses *record.Losses
	// WriteSteps draws the state after each move, until ctx ends.
	WriteSteps func(ctx context.Context, w io.Writer) error
}

// Solve searches for the shortest solution, and for the lists that are asked for.
func (t *Of[S, M]) Solve(ctx context.Context, q Question) (*Answer, error) {
	r, err := kind.Solve(ctx, t.Kind, t.State, t.options(q))
	if err != nil {
		return nil, err
	}
	return t.Answer(&r, q)
}

// Answer returns the answer that a search has found for a question.
func (t *Of[S, M]) Answer(r *search.Result[M], q Question) (a *Answer, err error) {
	a = &Answer{Found: t.found(r), Head: func() any { return t.solutionHead(t.State, r) }}
	a.WriteSteps = func(ctx context.Context, w io.Writer) error { return t.writeSteps(ctx, w, r.Moves) }
	if q.MaxSolutions > 0 {
		a.AllListed = &r.AllListed
		a.Solutions, err = t.texts(r.Solutions)
	}
	if q.Next {
		a.NextMoves = new([]string)
	}
	if r.NextMoves != nil && err == nil {
		*a.NextMoves, err = t.texts(r.NextMoves)
	}
	return a, err
}

func (t *Of[S, M]) found(r *search.Result[M]) Found {
	f := Found{
		Caption: t.caption(t.State, r), Outcome: record.NewOutcome(r), Metric: r.Metric, Decided: r.Decided, Solvable: r.Solvable, Advice: r.Advice,
		WriteMoves: func(w io.Writer) error { return t.writeSolution(w, t.State, r.Moves) },
	}
	f.Reason = t.reason(t.State, f.Reason)
	return f
}

// texts writes sequences of steps that all start from the state.
func (t *Of[S, M]) texts(sequences [][]M) ([]string, error) {
	texts := make([]string, len(sequences))
	for i, steps := range sequences {
		var text strings.Builder
		if err := t.writeSolution(&text, t.State, steps); err != nil {
			return nil, err
		}
		texts[i] = text.String()
	}
	return texts, nil
}

func (t *Of[S, M]) writeSteps(ctx context.Context, w io.Writer, steps []M) error {
	state, count := t.State, 0
	for move := range kind.Split(t.Kind.Metric(), steps) {
		var name strings.Builder
		if err := t.write(&name, state, move); err != nil {
			return err
		}
		if what := t.describe(state, move); what != "" {
			fmt.Fprintf(&name, " (%s)", what)
		}
		state, _ = t.Kind.Apply(state, move...) // the solution has been replayed
		count++
		if _, err := fmt.Fprintf(w, "\n%d. %s\n%s", count, &name, t.draw(state)); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// WriteJSON writes the answer as one object, with no newline. The moves go straight to w.
func (a *Answer) WriteJSON(w io.Writer) error {
	head, err := record.Join(a.Head())
	if err != nil {
		return err
	}
	rest, err := record.Join(append([]any{&a.Outcome, a.Losses}, a.More...)...)
	if err != nil {
		return err
	}
	const field = `"moves":"`
	gap := bytes.Index(rest, []byte(field)) + len(field)
	head[len(head)-1] = ','
	if _, err := w.Write(append(head, rest[1:gap]...)); err != nil {
		return err
	}
	if err := a.WriteMoves(escaping{w}); err != nil {
		return err
	}
	_, err = w.Write(rest[gap:])
	return err
}

// MarshalJSON returns what WriteJSON writes.
func (a *Answer) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := a.WriteJSON(&text)
	return text.Bytes(), err
}

// escaping writes text as part of a JSON string. The names of moves hold no control characters.
type escaping struct{ io.Writer }

var jsonEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (e escaping) Write(text []byte) (int, error) {
	if !bytes.ContainsAny(text, `\"`) {
		return e.Writer.Write(text)
	}
	_, err := jsonEscapes.WriteString(e.Writer, string(text))
	return len(text), err
}
