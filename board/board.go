// Package board holds sliding-tile boards, their goals and moves, and decides
// whether one board can be turned into another.
//
// Cells are numbered row by row from 0, and tile 0 is the blank. A goal is a
// board like any other.
//
// An ordinary board has each of the tiles 1, 2, … once. Any other is a variant: it may have
// walls and identical tiles, and as a goal it may leave cells open. There is always one blank.
package board

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// What a cell may hold besides a tile, which is above 0.
const (
	Blank = 0
	// Wall, written "=", never moves. A board and its goal have it on the same cell.
	Wall = -1
	// Open, written "?", is a cell of a goal on which any tile may end, or the blank if the goal does not place it.
	Open = -2
)

// MaxVariantCells is the most cells of a board that is not ordinary, walls included.
const MaxVariantCells = 1024

// Board is an arrangement of tiles, or a goal. Tiles with one number are interchangeable.
// It never changes, so it is safe to share. The zero Board has no cells.
type Board struct {
	size    Size
	tiles   []int32
	blank   int
	variant bool
}

// New returns the board whose cells hold tiles, row by row. Only a goal with an [Open] cell may lack the [Blank].
// A tile may repeat, so a mistyped board shows only beside its goal: see [Fit].
func New(size Size, tiles []int) (Board, error) {
	n := size.Cells()
	if n == 0 {
		return Board{}, fmt.Errorf("%w: no cells", ErrSize)
	}
	if len(tiles) != n {
		return Board{}, fmt.Errorf("%w: a %v board has %d cells, not %d", ErrTiles, size, n, len(tiles))
	}
	b := Board{size: size, tiles: make([]int32, n), blank: slices.Index(tiles, Blank), variant: misfit(tiles) >= 0}
	if b.variant {
		if err := checkVariant(size, tiles); err != nil {
			return Board{}, err
		}
	}
	for cell, tile := range tiles {
		b.tiles[cell] = int32(tile)
	}
	return b, nil
}

// misfit returns the first cell that keeps tiles from being each of 0 … n−1 once, or −1.
func misfit(tiles []int) int {
	seen := make([]bool, len(tiles))
	for cell, tile := range tiles {
		if tile < 0 || tile >= len(tiles) || seen[tile] {
			return cell
		}
		seen[tile] = true
	}
	return -1
}

// checkVariant returns an error unless tiles that make no ordinary board make a variant.
func checkVariant(size Size, tiles []int) error {
	blanks := count(tiles, Blank)
	switch {
	case len(tiles) > MaxVariantCells && slices.Min(tiles) < 0:
		return fmt.Errorf("%w: with walls, identical tiles or open cells a board may have %d cells, and %v has %d", ErrSize, MaxVariantCells, size, len(tiles))
	case len(tiles) > MaxVariantCells, slices.Min(tiles) < Open, slices.Max(tiles) > math.MaxInt32:
		return notOrdinary(size, tiles)
	case blanks == 0 && !slices.Contains(tiles, Open):
		return fmt.Errorf("%w: the blank is missing (write it as 0)", ErrTiles)
	case blanks > 1:
		return fmt.Errorf("%w: there is more than one blank", ErrTiles)
	}
	return nil
}

// NewOrdinary is [New] for a board that must have each of 0 … n−1 once. Its error names a tile that is wrong.
func NewOrdinary(size Size, tiles []int) (Board, error) {
	if len(tiles) == size.Cells() && misfit(tiles) >= 0 {
		return Board{}, notOrdinary(size, tiles)
	}
	return New(size, tiles)
}

func notOrdinary(size Size, tiles []int) error {
	return fmt.Errorf("%w: %s", ErrTiles, fault(size, tiles, tiles[misfit(tiles)]))
}

// fault says what is wrong with the tile bad, and which tile should be there instead.
func fault(size Size, tiles []int, bad int) string {
	counts := make([]int, len(tiles))
	for _, tile := range tiles {
		if tile >= 0 && tile < len(counts) {
			counts[tile]++
		}
	}
	missing := "the blank"
	if tile := slices.Index(counts, 0); tile > 0 {
		missing = strconv.Itoa(tile)
	}
	if bad < 0 || bad >= len(counts) {
		return fmt.Sprintf("tile %d is not on a %v board (1 to %d) and %s is missing", bad, size, len(counts)-1, missing)
	}
	name := fmt.Sprintf("tile %d", bad)
	if bad == 0 {
		name = "the blank"
	}
	return fmt.Sprintf("%s appears %s and %s is missing", name, times(counts[bad]), missing)
}

// Size returns the board's shape.
func (b Board) Size() Size { return b.size }

// Blank returns the blank's cell, or −1 for a goal that does not place it.
func (b Board) Blank() int { return b.blank }

// Tile returns what a cell holds: a tile, [Blank], [Wall] or [Open].
// Like a slice, it panics if there is no such cell.
func (b Board) Tile(cell int) int { return int(b.tiles[cell]) }

// Tiles returns a copy of the tiles, row by row.
func (b Board) Tiles() []int {
	tiles := make([]int, len(b.tiles))
	for cell, tile := range b.tiles {
		tiles[cell] = int(tile)
	}
	return tiles
}

// Places returns the cell of each tile: the inverse of [Board.Tiles]. It is nil unless the board is ordinary.
func (b Board) Places() []int {
	if b.variant {
		return nil
	}
	places := make([]int, len(b.tiles))
	for cell, tile := range b.tiles {
		places[tile] = cell
	}
	return places
}

// Equal reports whether two boards have the same shape and tiles.
func (b Board) Equal(other Board) bool {
	return b.size == other.size && slices.Equal(b.tiles, other.tiles)
}

// IsOrdinary reports whether the board has each of 0 … n−1 once: no wall, open cell or repeated tile.
func (b Board) IsOrdinary() bool { return !b.variant }

// HasIdentical reports whether some tile is there more than once.
func (b Board) HasIdentical() bool {
	if !b.variant {
		return false
	}
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.tiles)), func(tile int32) bool { return tile <= 0 })
	return len(tiles) > len(slices.Compact(tiles))
}

// FreeCells counts the cells that are not walls.
func (b Board) FreeCells() int {
	if !b.variant {
		return len(b.tiles)
	}
	return len(b.tiles) - count(b.tiles, Wall)
}

// Meets reports whether the board has what the goal asks for on every cell that is not open.
func (b Board) Meets(goal Board) bool {
	return b.size == goal.size && slices.EqualFunc(b.tiles, goal.tiles, func(has, wants int32) bool {
		return has == wants || wants == Open && has != Wall
	})
}

func count[T comparable](cells []T, wanted T) (n int) {
	for _, cell := range cells {
		if cell == wanted {
			n++
		}
	}
	return n
}

// Unsupported returns nil for an ordinary board. For a variant it returns an [errors.ErrUnsupported], which says that some work cannot take it.
func (b Board) Unsupported(work string) error {
	if !b.variant {
		return nil
	}
	var has []string
	if slices.Contains(b.tiles, Wall) {
		has = append(has, "walls")
	}
	if b.HasIdentical() {
		has = append(has, "identical tiles")
	}
	if slices.Contains(b.tiles, Open) {
		has = append(has, "a partial goal")
	}
	return fmt.Errorf("%w: %s cannot take a board with %s", errors.ErrUnsupported, work, cmp.Or(strings.Join(has, " and "), "gaps in its numbers"))
}
