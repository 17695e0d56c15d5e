package task

import (
	"errors"
	"io"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/verify"
)

// worded is the part of a [presenter] that is the same for every kind whose moves are words, in one convention.
type worded[S any, M comparable] struct{ kind kind.Kind[S, M] }

func (p worded[S, M]) write(w io.Writer, from S, steps []M) error {
	_, err := io.WriteString(w, p.kind.FormatMoves(from, steps))
	return err
}

func (p worded[S, M]) writeSolution(w io.Writer, from S, steps []M) error {
	return p.write(w, from, steps)
}

func (worded[S, M]) reason(_ S, sentence string) string { return sentence }

func (worded[S, M]) describe(S, []M) string { return "" }

// playWords is the play of such a presenter.
func playWords[S any, M comparable](k kind.Kind[S, M], p presenter[S, M], from S, a Attempt) (r replay[S, M], err error) {
	r = replay[S, M]{presenter: p, extracted: a.Moves}
	r.steps, err = k.ParseMoves(from, a.Moves)
	if a.Extract && err != nil && !errors.As(err, new(*notation.MoveError)) {
		err = extract(k, from, a.Moves, &r)
	}
	if err != nil && !errors.As(err, &r.illegal) {
		return r, err
	}
	if r.illegal == nil {
		r.written = new(len(r.steps))
	}
	r.end, err = k.Apply(from, r.steps...)
	return r, err
}

// extract reads the final answer in prose, up to its first fault.
func extract[S any, M comparable](k kind.Kind[S, M], from S, prose string, r *replay[S, M]) (err error) {
	r.extracted, err = verify.ExtractSteps(k, from, prose)
	fault, faulty := errors.AsType[*notation.MoveError](err)
	if err != nil && !faulty {
		return err
	}
	r.steps, err = k.ParseMoves(from, r.extracted)
	if err != nil || !faulty {
		return err
	}
	if fault.Index < fault.Length {
		return fault
	}
	r.untrue = fault.Reason
	return nil
}
