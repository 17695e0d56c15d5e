// Package deal is the loop that deals states of any kind of puzzle: counts, ranges, distinctness,
// first solutions, progress and limits. A kind gives it a [Deck], which draws the candidates.
//
// The order in which this loop calls a deck is part of generator V1.
package deal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Farthest bounds the distance of a state that is found by walking. No proof gets so far.
const Farthest = 10_000

// dealtBytes is the memory that remembers one state: a hash in a map that may be half empty, and a place in an [Urn].
const dealtBytes = 64

// Deal is one call of a [kind.Dealer].
type Deal[S any, M comparable] struct {
	kind.DealOptions
	Kind kind.Kind[S, M]
	// Noun is what messages call a state.
	Noun string

	wanted, dealt, tried atomic.Int64
	reporting            sync.Mutex
	throttle             budget.Throttle
}

// Plan is what a kind knows of a range before it draws.
type Plan[S any, M comparable] struct {
	// Span is the distances that are dealt: those that were asked for, less any that are out of reach.
	Span kind.Range
	// Deck returns a deck for Span or for one of its distances, with the seed's random numbers from their start.
	Deck func(kind.Range) Deck[S, M]
	// Close, if set, is called after the deal.
	Close func()
}

// Run yields the states of a deck that has no distances.
func (d *Deal[S, M]) Run(ctx context.Context, deck func() (Deck[S, M], error)) iter.Seq2[kind.Dealt[S, M], error] {
	return d.sequence(func(yield func(kind.Dealt[S, M]) bool) error {
		made, err := deck()
		if err != nil {
			return err
		}
		return d.deal(ctx, made, nil, yield)
	})
}

// AtDistance is [kind.Dealer.AtDistance].
func (d *Deal[S, M]) AtDistance(ctx context.Context, span kind.Range, plan func() (Plan[S, M], error)) iter.Seq2[kind.Dealt[S, M], error] {
	return d.sequence(func(yield func(kind.Dealt[S, M]) bool) error {
		if span.Min < 0 || span.Max < span.Min {
			return fmt.Errorf("the distances from %d to %d must rise, from 0 or more", span.Min, span.Max)
		}
		p, err := plan()
		if err != nil {
			return err
		}
		if p.Close != nil {
			defer p.Close()
		}
		if !d.Each {
			return d.deal(ctx, p.Deck(p.Span), &p.Span, yield)
		}
		for i := range p.Span.Max - p.Span.Min + 1 {
			one := kind.Exactly(p.Span.Min + i)
			if err := d.deal(ctx, p.Deck(one), &one, yield); err != nil && !errors.Is(err, kind.ErrImpossible) {
				return err
			}
		}
		return nil
	})
}

// errEnough ends a deal whose consumer wants no more.
var errEnough = errors.New("enough")

// sequence checks the options, and then yields what run does, with its error last.
func (d *Deal[S, M]) sequence(run func(yield func(kind.Dealt[S, M]) bool) error) iter.Seq2[kind.Dealt[S, M], error] {
	return func(yield func(kind.Dealt[S, M], error) bool) {
		var err error
		switch {
		case d.Count < 0:
			err = fmt.Errorf("the count %d is negative", d.Count)
		case d.Generator != "" && d.Generator != kind.V1:
			err = fmt.Errorf("there is no generator %.20q: this release has %s", d.Generator, kind.V1)
		default:
			d.Count, d.Memory = max(1, d.Count), budget.Memory(d.Memory)
			err = run(func(dealt kind.Dealt[S, M]) bool { return yield(dealt, nil) })
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(kind.Dealt[S, M]{}, err)
		}
	}
}

// deal yields the states of one deck. span is nil if it has no distances.
func (d *Deal[S, M]) deal(ctx context.Context, deck Deck[S, M], span *kind.Range, yield func(kind.Dealt[S, M]) bool) error {
	// A solver that sees a deadline gives up proofs for short solutions, which are of no use here.
	work, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	h := newHand(deck, *cmp.Or(span, &kind.Range{}))
	count := min(d.Count, cmp.Or(deck.Size, math.MaxInt))
	for h.dealt < count && len(h.distances) > 0 {
		d.wanted.Store(int64(count - h.dealt))
		for c := range h.round(work, count-h.dealt, d.Memory) {
			keep, err := h.judge(work, &c)
			if keep && span != nil && deck.Order == nil {
				c.Moves, err = d.First(work, c.Dealt, nil)
			}
			err = cmp.Or(budget.Poll(ctx), err)
			if err == nil && int64(len(h.seen)-1)*dealtBytes > d.Memory {
				err = d.Fits(int64(min(count, math.MaxInt/dealtBytes))*dealtBytes, "keeping %s distinct", d.counted(count))
			}
			if err == nil && keep && !yield(c.Dealt) {
				err = errEnough
			}
			if err != nil {
				stop()
				return err
			}
			if keep {
				h.dealt++
				d.dealt.Add(1)
				d.wanted.Add(-1)
			}
		}
	}
	switch {
	case h.dealt == count:
		return nil
	case span == nil:
		return fmt.Errorf("%w: the goal seems to have only %s", kind.ErrImpossible, d.counted(h.dealt))
	case h.gaveUp:
		return fmt.Errorf("%w: random walks find only %s at distance %v", kind.ErrImpossible, d.counted(h.dealt), span)
	}
	return fmt.Errorf("%w: distance %v has only %s", kind.ErrImpossible, span, d.counted(h.dealt))
}

func (d *Deal[S, M]) counted(n int) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, d.Noun, "")
}

// Fits returns an error unless something that takes so many bytes fits the memory.
func (d *Deal[S, M]) Fits(bytes int64, what string, args ...any) error {
	if bytes <= d.Memory {
		return nil
	}
	return fmt.Errorf("%w: %s needs %s", search.ErrMemory, fmt.Sprintf(what, args...), humanize.IBytes(uint64(bytes)))
}

// Tried counts a candidate. Any goroutine may call it.
func (d *Deal[S, M]) Tried() {
	tried := d.tried.Add(1)
	if d.Progress != nil && d.throttle.Due() && d.reporting.TryLock() {
		defer d.reporting.Unlock()
		d.Progress(tried)
	}
}

// Ahead estimates the candidates to come, by which a solver chooses its tables.
func (d *Deal[S, M]) Ahead() int {
	const fewestTries = 10 // for each state, as few have been tried at first
	tries := max(fewestTries, float64(d.tried.Load())/float64(d.dealt.Load()+1))
	return int(min(tries*float64(d.wanted.Load()), math.MaxInt32))
}

// Prove returns a shortest solution.
func (d *Deal[S, M]) Prove(ctx context.Context, state S, options search.Options[M]) ([]M, error) {
	d.Tried()
	options.Optimal = true
	result, err := kind.Solve(ctx, d.Kind, state, options)
	if err == nil && !result.Optimal {
		err = Unproven(ctx, result)
	}
	return result.Moves, err
}

// First turns a shortest solution into the first one, unless any will do.
func (d *Deal[S, M]) First(ctx context.Context, dealt kind.Dealt[S, M], ahead func() int) ([]M, error) {
	if d.AnySolution || len(dealt.Moves) == 0 {
		return dealt.Moves, nil
	}
	return d.Prove(ctx, dealt.State, search.Options[M]{Repeatable: true, Known: dealt.Moves, LowerBound: len(dealt.Moves), Ahead: ahead})
}

// Unproven names the limit that ended a search before its proof.
func Unproven[M comparable](ctx context.Context, result search.Result[M]) error {
	if result.Stopped == search.StoppedMemory {
		return fmt.Errorf("%w: %s", search.ErrMemory, cmp.Or(result.Advice, "the proof of a distance does not fit"))
	}
	return cmp.Or(ctx.Err(), errors.New("the solver stopped before its proof"))
}

// States leaves out the moves.
func States[S any, M comparable](deals iter.Seq2[kind.Dealt[S, M], error]) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		deals(func(dealt kind.Dealt[S, M], err error) bool { return yield(dealt.State, err) })
	}
}
