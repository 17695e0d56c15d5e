package solve

import (
	"slices"
	"time"

	"github.com/taquin/taquin/board"
)

// movable is a board of either kind.
type movable[B any] interface {
	Apply(moves ...board.Move) (B, error)
}

// withNextMoves adds [Result.NextMoves] to the result of b, if they are asked for. A move begins a shortest solution
// if search finds one that is a move shorter from where it leads. freeCells decides on the default time.
func withNextMoves[B movable[B]](r Result, b B, freeCells int, options Options, search func(B, Options) (Result, error)) (Result, error) {
	if !options.Next || !r.Optimal {
		return r, nil
	}
	limit, rest := options.Time, r.Length()-1
	if limit == 0 && !options.Optimal && freeCells > ProvenCells {
		limit = DefaultTime
	}
	next := [][]board.Move{}
	for _, move := range firstMoves(b, r.Metric) {
		best := len(move) <= len(r.Moves) && slices.Equal(r.Moves[:len(move)], move) && r.Metric.Length(r.Moves[len(move):]) == rest
		// An open goal can be met by several single moves, so even those are searched.
		if !best && rest >= 0 {
			within := Options{Optimal: true, Metric: r.Metric, LowerBound: rest, MaxLength: max(1, rest), Ahead: options.Ahead}
			if limit > 0 {
				within.Time = max(time.Nanosecond, limit-r.Elapsed)
			}
			after, _ := b.Apply(move...) // it is legal
			found, err := search(after, within)
			if r.Nodes, r.Elapsed = r.Nodes+found.Nodes, r.Elapsed+found.Elapsed; err != nil {
				return Result{}, err
			} else if best = found.Found && found.Length() == rest; !best && found.LowerBound <= rest {
				r.Stopped = found.Stopped
				return r, nil
			}
		}
		if best {
			next = append(next, move)
		}
	}
	r.NextMoves = next
	return r, nil
}

// firstMoves returns the legal moves of a metric, each as its slides.
func firstMoves[B movable[B]](b B, metric Metric) (moves [][]board.Move) {
	for direction := range board.Down + 1 {
		for tiles, at := 1, b; tiles == 1 || metric == MultiTile; tiles++ {
			var illegal error
			if at, illegal = at.Apply(direction); illegal != nil {
				break
			}
			moves = append(moves, slices.Repeat([]board.Move{direction}, tiles))
		}
	}
	return moves
}
