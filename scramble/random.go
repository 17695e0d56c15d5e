package scramble

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

// Random yields distinct boards, drawn uniformly from all that can reach goal,
// the goal itself among them. An error is the last thing yielded.
func Random(goal board.Board, options Options) iter.Seq2[board.Board, error] {
	if !goal.IsOrdinary() {
		return randomVariant(goal, options)
	}
	return func(yield func(board.Board, error) bool) {
		err := options.check(goal)
		if total := population(goal.Size()); err == nil && float64(options.count()) > total {
			err = fmt.Errorf("%w count %d: only %.0f boards of size %v can reach the goal", ErrImpossible, options.Count, total, goal.Size())
		}
		if err != nil {
			yield(board.Board{}, err)
			return
		}
		d, seen := newStream(options.Seed, forRandom, 0, 0), boardSet{}
		for len(seen) < options.count() {
			if err := seen.room(options); err != nil {
				yield(board.Board{}, err)
				return
			} else if b := shuffled(goal, d); seen.add(b) && !yield(b, nil) {
				return
			}
		}
	}
}

// population returns the number of boards that can reach a goal, or infinity past 170 cells.
func population(size board.Size) float64 {
	if isLine(size) {
		return float64(size.Cells())
	}
	total := 1.0
	for n := 3; n <= size.Cells() && !math.IsInf(total, 1); n++ {
		total *= float64(n)
	}
	return total
}

// shuffled returns a uniformly random board that can reach goal.
func shuffled(goal board.Board, d *stream) board.Board {
	tiles := goal.Tiles()
	if isLine(goal.Size()) {
		rest := slices.Delete(tiles, goal.Blank(), goal.Blank()+1)
		return boardOf(goal.Size(), slices.Insert(rest, d.below(len(tiles)), 0))
	}
	for i := len(tiles) - 1; i > 0; i-- {
		j := d.below(i + 1)
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
	if b := boardOf(goal.Size(), tiles); board.Solvable(b, goal) {
		return b
	}
	// Exchanging two labels pairs off the boards of the two halves.
	one, two := slices.Index(tiles, 1), slices.Index(tiles, 2)
	tiles[one], tiles[two] = 2, 1
	return boardOf(goal.Size(), tiles)
}

// boardOf makes a board from another's tiles, rearranged, which cannot fail.
func boardOf(size board.Size, tiles []int) board.Board {
	b, _ := board.New(size, tiles)
	return b
}

// boardSet holds hashes, since a board may have a million cells.
type boardSet map[xxh3.Uint128]struct{}

// room returns an error if the set cannot grow.
func (s boardSet) room(options Options) error {
	const boardBytes = 64 // a hash in a map that may be half empty, and a place in an urn
	if int64(len(s))*boardBytes <= budget.Memory(options.Memory) {
		return nil
	}
	return options.fits(int64(min(options.count(), math.MaxInt/boardBytes))*boardBytes, "keeping %d boards distinct", options.count())
}

// add reports whether b is new.
func (s boardSet) add(b board.Board) bool {
	text := make([]byte, 0, b.Size().Cells())
	for cell := range b.Size().Cells() {
		text = binary.AppendUvarint(text, uint64(b.Tile(cell)))
	}
	before := len(s)
	s[xxh3.Hash128(text)] = struct{}{}
	return len(s) > before
}
