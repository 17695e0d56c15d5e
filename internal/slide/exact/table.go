// Package exact finds the distance of every board of a small size, by
// breadth-first search over bit sets indexed by dense rank.
//
// Tiles are renamed after their order in the goal, so what is found belongs to
// a size and a cell for the goal's blank, and serves every such goal.
package exact

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
)

// MaxCells is the most cells that can be indexed, single rows and columns aside.
// Memory is the nearer limit: 57 MiB for 12 cells, 10 GiB for 14. See [Bytes].
const MaxCells = 15

// Table knows the distance of every board. It is safe for concurrent use.
type Table struct {
	layout
	depths []int64
	// twos holds bit 1 of each distance, by blank cell. A move changes the
	// distance by exactly 1, so this bit tells a step down from a step up.
	twos [][]byte
}

// Bytes returns the memory that [Build] needs: two bits a board, of which the
// table keeps one. It returns [math.MaxInt64] if the figure is greater still.
func Bytes(size board.Size) int64 {
	if isLine(size) {
		return 8 * int64(size.Cells())
	}
	bytes := 1.0 / 8
	for n := 2; n <= size.Cells(); n++ {
		if bytes *= float64(n); bytes >= math.MaxInt64 {
			return math.MaxInt64
		}
	}
	return int64(math.Ceil(bytes))
}

// Build makes the table for the goals whose blank is on the given cell. The
// caller checks [Bytes] first. Fewer than one thread means all cores.
// If progress is not nil, it is called with the share of boards found so far.
func Build(ctx context.Context, size board.Size, blank, threads int, progress func(done float64)) (*Table, error) {
	l, err := newLayout(size, blank)
	if err != nil {
		return nil, err
	}
	t := &Table{layout: l}
	if isLine(size) {
		for cells := l.lineLayer(0); len(cells) > 0; cells = l.lineLayer(len(t.depths)) {
			t.depths = append(t.depths, int64(len(cells)))
		}
		return t, nil
	}
	s := newSearch(l, threads)
	total, found := float64(l.orders)*float64(size.Cells()), int64(0)
	for count := int64(1); count > 0; {
		t.depths, found = append(t.depths, count), found+count
		if progress != nil {
			progress(float64(found) / total)
		}
		if count, err = s.advance(ctx); err != nil {
			return nil, err
		}
	}
	// A depth is closed two steps after it is found, so the last is still open.
	if _, err := s.advance(ctx); err != nil {
		return nil, err
	}
	t.twos = s.marked
	return t, nil
}

// Depths returns the number of boards at each distance, from 0.
func (t *Table) Depths() []int64 { return slices.Clone(t.depths) }

// Distance returns the length of a shortest solution, or −1 where [Table.Solve] returns nil.
func (t *Table) Distance(b, goal board.Board) int {
	moves := t.Solve(b, goal)
	if moves == nil {
		return -1
	}
	return len(moves)
}

// Solve returns a shortest solution, which is empty but not nil for the goal itself.
// It returns nil if b cannot reach goal, or if goal's size or blank is not the table's.
func (t *Table) Solve(b, goal board.Board) []board.Move {
	if !t.serves(goal) || !board.Solvable(b, goal) {
		return nil
	}
	tiles, blank, names := b.Tiles(), b.Blank(), t.names(goal)
	moves := []board.Move{}
	for !t.home(tiles, blank, names) {
		m := t.downhill(tiles, blank, names)
		next, _ := t.size.Step(blank, m)
		tiles[blank], tiles[next], blank = tiles[next], 0, next
		moves = append(moves, m)
	}
	return moves
}

func (t *Table) home(tiles []int, blank int, names []int) bool {
	return blank == t.blank && (isLine(t.size) || t.rank(tiles, names) == 0)
}

// downhill returns a move that leads nearer to the goal.
func (t *Table) downhill(tiles []int, blank int, names []int) board.Move {
	here := t.residue(tiles, blank, names)
	for m := range board.Down + 1 {
		next, ok := t.size.Step(blank, m)
		if !ok {
			continue
		}
		tiles[blank], tiles[next] = tiles[next], 0
		there := t.residue(tiles, next, names)
		tiles[next], tiles[blank] = tiles[blank], 0
		if (there+1)%4 == here {
			return m
		}
	}
	panic(fmt.Sprintf("exact: the table has no way down from %v", tiles))
}

// residue returns a board's distance modulo 4.
func (t *Table) residue(tiles []int, blank int, names []int) int {
	if isLine(t.size) {
		return max(blank-t.blank, t.blank-blank) % 4
	}
	slot, rank := t.slots[blank], t.rank(tiles, names)
	return int(t.twos[slot][rank/8]>>(rank%8)&1)*2 + t.colour(slot)
}
