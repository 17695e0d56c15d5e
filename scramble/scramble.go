// Package scramble deals sliding-tile boards that can be solved: at random, or
// at a proven distance from any goal.
//
// A random walk from the goal ends far nearer to it than its length suggests,
// and favours some boards over others. Here every board that qualifies is
// equally likely, and no board is dealt twice.
//
// The boards, their order and their moves depend on the goal, the distances, the seed and
// the generator alone: not on the machine, the threads or the solver's tables.
// A greater count only adds boards at the end.
package scramble

import (
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

type (
	// Options steers a deal. The zero Options deals one board with seed 0.
	Options = kind.DealOptions
	// Range is the distances from Min to Max, both included.
	Range = kind.Range
	// Generator names a way of turning seeds into boards.
	Generator = kind.Generator
)

// V1 is the first generator, and the newest.
const V1 = kind.V1

// The kinds of error that this package returns, for use with [errors.Is].
var (
	// ErrImpossible means that no board is as far from the goal as was asked, or that there are fewer such boards.
	ErrImpossible = kind.ErrImpossible
	// ErrMemory means that the boards cannot be dealt within Options.Memory.
	ErrMemory = search.ErrMemory
)

// Exactly returns the range of one distance.
func Exactly(distance int) Range { return kind.Exactly(distance) }

// Scramble is a board at a proven distance from its goal.
type Scramble struct {
	Board board.Board
	// Moves is its first shortest solution in the order of [board.Move].
	Moves []board.Move
}

// Random yields distinct boards that can reach goal, the goal itself among them. They have the tiles of
// [board.Board.Filled]. If the goal has no open cell, each is as likely as any other. An error is the last thing yielded.
func Random(goal board.Board, options Options) iter.Seq2[board.Board, error] {
	return For(nil, goal).Random(context.Background(), options)
}

// AtDistance yields distinct boards whose shortest solutions have a length in span, as [kind.Dealer] says.
//
// For an ordinary goal, each board at a distance is as likely as any other. A span is cut
// short where its far end is out of reach: past 70 on 4×4, and past 120 on more than 16 cells.
//
// With walls, identical tiles or open cells, boards that differ only in the tiles that the goal ignores count as one. They are
// equally likely up to the distance 10, and for a goal of up to 400,000 boards. Otherwise a board is the first at its distance on a random walk.
func AtDistance(ctx context.Context, solver *solve.Solver, goal board.Board, span Range, options Options) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		For(solver, goal).AtDistance(ctx, span, options)(func(d dealt, err error) bool { return yield(Scramble{d.State, d.Moves}, err) })
	}
}

// MaxDistance returns the greatest distance of any board from goal, if it is known: for single rows and columns,
// up to 12 cells, up to 16 cells if the goal's blank is in a corner, and for a variant of up to 400,000 boards.
func MaxDistance(goal board.Board) (distance int, known bool) {
	distance, known, err := For(nil, goal).MaxDistance(context.Background())
	return distance, known && err == nil
}

// For returns the dealer of a goal. Only its AtDistance needs the solver.
func For(solver *solve.Solver, goal board.Board) kind.Dealer[board.Board, board.Move] {
	return dealer{solver, goal, &madeLists{}}
}

type (
	dealing = deal.Deal[board.Board, board.Move]
	deck    = deal.Deck[board.Board, board.Move]
	decks   = deal.Plan[board.Board, board.Move]
	dealt   = kind.Dealt[board.Board, board.Move]
)

var errNoCells = fmt.Errorf("%w: no cells", board.ErrSize)

type dealer struct {
	solver *solve.Solver
	goal   board.Board
	lists  *madeLists
}

func (d dealer) begin(options Options) *dealing {
	return &dealing{DealOptions: options, Kind: d.solver.Kind(d.goal, solve.SingleTile), Noun: "board"}
}

func (d dealer) Random(ctx context.Context, options Options) iter.Seq2[board.Board, error] {
	return deal.States(d.begin(options).Run(ctx, func() (deck, error) {
		if d.goal.Size().Cells() == 0 {
			return deck{}, errNoCells
		}
		if !d.goal.IsOrdinary() {
			return newVariant(d.goal).randomDeck(options.Seed), nil
		}
		return randomDeck(d.goal, options)
	}))
}

func (d dealer) AtDistance(ctx context.Context, span Range, options Options) iter.Seq2[dealt, error] {
	run := d.begin(options)
	return run.AtDistance(ctx, span, func() (decks, error) {
		if d.goal.Size().Cells() == 0 {
			return decks{}, errNoCells
		}
		if !d.goal.IsOrdinary() {
			return newVariant(d.goal).decks(ctx, run, span)
		}
		return d.ordinaryDecks(ctx, run, span)
	})
}

func (d dealer) MaxDistance(ctx context.Context) (distance int, known bool, err error) {
	if d.goal.Size().Cells() == 0 {
		return 0, false, errNoCells
	}
	if d.goal.IsOrdinary() {
		distance, known = farthest(frame.Of(d.goal).Case)
		return distance, known, nil
	}
	if v := newVariant(d.goal); v.isSmall() {
		distance, _, err = v.list(ctx, math.MaxInt, 0, budget.Memory(0))
		return distance, err == nil, err
	}
	return 0, false, nil
}

// key tells boards apart.
func key(b board.Board) []byte {
	text := make([]byte, 0, b.Size().Cells())
	for cell := range b.Size().Cells() {
		text = binary.AppendVarint(text, int64(b.Tile(cell)))
	}
	return text
}

func isLine(size board.Size) bool { return min(size.Width(), size.Height()) == 1 }
