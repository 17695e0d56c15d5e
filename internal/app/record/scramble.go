package record

import (
	"cmp"
	"context"
	"iter"
	"strconv"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// Order is what a front end asks of a deal.
type Order struct {
	kind.DealOptions
	// Span is nil for any distance.
	Span *kind.Range
	// Walk, if set, is a number of random moves of a permutation puzzle, in place of Span.
	Walk *int
	// AsMoves adds to each state the moves that make it.
	AsMoves bool
}

// Wanted returns the number of states, if every distance has enough.
func (o Order) Wanted() float64 {
	if o.Each {
		return float64(o.Count) * (float64(o.Span.Max-o.Span.Min) + 1)
	}
	return float64(max(1, o.Count))
}

// Deal yields what an order without a walk asks for. States at any distance have no moves.
func Deal[S any, M comparable](ctx context.Context, dealer kind.Dealer[S, M], o Order) iter.Seq2[kind.Dealt[S, M], error] {
	if o.Span != nil {
		return dealer.AtDistance(ctx, *o.Span, o.DealOptions)
	}
	return func(yield func(kind.Dealt[S, M], error) bool) {
		dealer.Random(ctx, o.DealOptions)(func(state S, err error) bool { return yield(kind.Dealt[S, M]{State: state}, err) })
	}
}

// Scramble is the JSON record of one dealt board. A board that was dealt at no
// given distance has a null length and no moves.
type Scramble struct {
	Board     string          `json:"board"`
	Goal      string          `json:"goal"`
	Pieces    blocks.Pieces   `json:"pieces,omitempty" enum:"tiles,blocks,cars" doc:"Only for blocks, cars and several blanks."`
	Metric    search.Metric   `json:"metric,omitempty" doc:"Only with pieces."`
	Length    *int            `json:"length"`
	Moves     string          `json:"moves"`
	MoveStyle notation.Style  `json:"move_style,omitempty" doc:"Blocks have none."`
	Scramble  *string         `json:"scramble,omitempty" doc:"With as_moves: moves that lead from the goal to the board."`
	Seed      string          `json:"seed"` // decimal, since it can pass 2^53
	Generator kind.Generator  `json:"generator"`
	Labels    notation.Labels `json:"labels,omitempty" doc:"What the goal called each tile, by its number, if it had labels of its own."`

	// Dealt is a board with one blank, and Pair draws any other beside its goal.
	Dealt board.Board   `json:"-"`
	Pair  func() string `json:"-"`
}

// DealBoards yields the records of a deal of sliding boards. An error is the last thing yielded.
func DealBoards(ctx context.Context, solver *solve.Solver, goal board.Board, labels notation.Labels, style notation.Style, o Order) iter.Seq2[Scramble, error] {
	common := Scramble{Goal: goal.String(), MoveStyle: style, Seed: strconv.FormatUint(o.Seed, 10), Generator: cmp.Or(o.Generator, kind.V1), Labels: labels}
	return func(yield func(Scramble, error) bool) {
		for dealt, err := range Deal(ctx, scramble.For(solver, goal), o) {
			row := common
			if err == nil && o.AsMoves {
				dealt.State, row.Scramble, err = boardScramble(ctx, solver, goal, dealt, style)
			}
			if err == nil {
				row.Board, row.Dealt = dealt.State.String(), dealt.State
			}
			if err == nil && o.Span != nil {
				row.Length = new(len(dealt.Moves))
				row.Moves, err = style.Format(dealt.State, dealt.Moves)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// PuzzleScramble is the record of one state of puzzle scramble.
type PuzzleScramble struct {
	PuzzleHead
	State    string  `json:"state"`
	Walk     string  `json:"walk,omitempty" doc:"The random moves that made it."`
	Scramble *string `json:"scramble,omitempty" doc:"With as_moves: moves that lead from the puzzle's start, or else its goal, to the state."`
	Length   *int    `json:"length,omitempty" doc:"Its proven distance, if it was dealt at one."`
	Moves    *string `json:"moves,omitempty" doc:"Its first shortest solution, if it was dealt at a distance."`
	Seed     string  `json:"seed"`
}

// DealStates is [DealBoards] for a permutation puzzle.
func DealStates(ctx context.Context, p *puzzle.Puzzle, solver *puzzle.Solver, o Order) iter.Seq2[PuzzleScramble, error] {
	deals := Deal(ctx, solver, o)
	if o.Walk != nil {
		deals = solver.Walks(ctx, *o.Walk, o.DealOptions)
	}
	return func(yield func(PuzzleScramble, error) bool) {
		deals(func(dealt puzzle.Deal, err error) bool {
			if err != nil {
				return yield(PuzzleScramble{}, err)
			}
			row := PuzzleScramble{PuzzleHead: NewPuzzleHead(p), State: p.FormatState(dealt.State), Seed: strconv.FormatUint(o.Seed, 10)}
			if moves := strings.Join(dealt.Moves, " "); o.Span != nil {
				row.Length, row.Moves = new(len(dealt.Moves)), &moves
			} else {
				row.Walk = moves
			}
			if o.AsMoves {
				row.Scramble, err = stateScramble(ctx, p, solver, dealt, o)
			}
			return yield(row, err) && err == nil
		})
	}
}
