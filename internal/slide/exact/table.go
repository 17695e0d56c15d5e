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
	"github.com/taquin/taquin/internal/slide/frame"
)

// MaxCells is the most cells that can be indexed, single rows and columns aside.
// Memory is the nearer limit: 57 MiB for 12 cells, 10 GiB for 14. See [Bytes].
const MaxCells = 15

// Table knows the distance of every board. It is safe for concurrent use.
type Table struct {
	layout
	depths []int64
	// twos holds bit 1 of each distance, by the blank's slot. A move changes the
	// distance by exactly 1, so this bit tells a step down from a step up.
	twos  [][]byte
	steps [][]step // by the blank's slot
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
	t.twos, t.steps = s.marked, l.allSteps()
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
	if isLine(t.size) {
		return frame.Route(b, t.blank)
	}
	moves := make([]board.Move, 0, len(t.depths))
	slot, order := t.slots[b.Blank()], t.orderOf(b, goal)
	rank := t.rank(order)
	// From an even distance, bit 1 changes on the way down. From an odd one it stays.
	two, even := t.two(slot, rank), 1-uint8(t.colour(slot))
	for came := -1; rank != 0 || slot != t.slots[t.blank]; even ^= 1 {
		two ^= even
		down := slices.IndexFunc(t.steps[slot], func(s step) bool {
			if s.slot == came {
				return false
			}
			after, afterRank := order, rank
			if s.turns {
				after = s.turn(order)
				afterRank = t.rank(after)
			}
			if t.two(s.slot, afterRank) != two {
				return false
			}
			order, rank = after, afterRank
			return true
		})
		if down < 0 {
			panic(fmt.Sprintf("exact: the table has no way down from %v", b))
		}
		moves = append(moves, t.steps[slot][down].move)
		came, slot = slot, t.steps[slot][down].slot
	}
	return moves
}

// two returns bit 1 of a board's distance.
func (t *Table) two(slot int, rank uint64) uint8 { return t.twos[slot][rank/8] >> (rank % 8) & 1 }
