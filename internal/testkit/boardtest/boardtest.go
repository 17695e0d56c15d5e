// Package boardtest gives tests boards to work on, and a plain breadth-first
// search that knows nothing of parity, ranks or tables, to compare with.
package boardtest

import (
	"iter"
	"testing"

	"github.com/taquin/taquin/board"
)

func must[T any](t testing.TB, value T, err error) T {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Size reads a size, or fails the test.
func Size(t testing.TB, text string) board.Size {
	t.Helper()
	size, err := board.ParseSize(text)
	return must(t, size, err)
}

// Parse reads a board, or fails the test.
func Parse(t testing.TB, text string) board.Board {
	t.Helper()
	b, err := board.Parse(text)
	return must(t, b, err)
}

// New makes a board, or fails the test.
func New(t testing.TB, size board.Size, tiles []int) board.Board {
	b, err := board.New(size, tiles)
	return must(t, b, err)
}

// Goals returns a goal for each kind of cell that can hold the blank (corner,
// edges, inside), and one more for the last cell. Their tiles differ in order.
func Goals(t testing.TB, size board.Size) []board.Board {
	t.Helper()
	goals := []board.Board{board.Last(size)}
	for y := range (size.Height() + 1) / 2 {
		for x := range (size.Width() + 1) / 2 {
			b, blank := board.Snail(size), y*size.Width()+x
			tiles := b.Tiles()
			tiles[b.Blank()], tiles[blank] = tiles[blank], 0
			goals = append(goals, New(t, size, tiles))
		}
	}
	return goals
}

// All yields every board of a size.
func All(size board.Size) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		tiles := board.First(size).Tiles()
		var fill func(cell int) bool
		fill = func(cell int) bool {
			if cell == len(tiles) {
				b, _ := board.New(size, tiles) // swaps keep the tiles valid
				return yield(b)
			}
			more := true
			for other := cell; more && other < len(tiles); other++ {
				tiles[cell], tiles[other] = tiles[other], tiles[cell]
				more = fill(cell + 1)
				tiles[cell], tiles[other] = tiles[other], tiles[cell]
			}
			return more
		}
		fill(0)
	}
}

// Key tells apart the boards of one size, of up to 16 cells.
func Key(b board.Board) (key uint64) {
	for cell := range b.Size().Cells() {
		key = key<<4 | uint64(b.Tile(cell))
	}
	return key
}

// Distances returns the distance of every board that can reach goal, by [Key].
func Distances(goal board.Board) map[uint64]int {
	distance := map[uint64]int{Key(goal): 0}
	for queue := []board.Board{goal}; len(queue) > 0; queue = queue[1:] {
		depth := distance[Key(queue[0])]
		for m := range board.Down + 1 {
			next, err := queue[0].Apply(m)
			if _, seen := distance[Key(next)]; err == nil && !seen {
				distance[Key(next)] = depth + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

// CheckSolves fails the test unless the moves turn b into goal.
func CheckSolves(tb testing.TB, b, goal board.Board, moves []board.Move) {
	tb.Helper()
	if end, err := b.Apply(moves...); err != nil || !end.Equal(goal) {
		tb.Fatalf("%d moves do not take %.200v to %.200v (error: %v)", len(moves), b, goal, err)
	}
}
