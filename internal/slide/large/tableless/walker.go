package tableless

import (
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/large/grid"
)

// line is a row or a column. Its own tiles that are outside low…high are at
// home and in conflict with none, so the work on a line depends on how far the
// search has roamed, not on the board's size.
type line struct {
	low, high int32
	conflicts int32 // the fewest tiles that must leave for the rest to be in order
}

func (l *line) cover(a, b int32) { l.low, l.high = min(l.low, a, b), max(l.high, a, b) }

// The axes, which index the lines and the coordinates along them.
const (
	rows = iota
	columns
)

// cacheLine is the room that keeps what two threads write on different lines of the cache.
const cacheLine = 128

// apart returns a copy with room on both sides.
func apart[T any](s []T) []T {
	return append(make([]T, cacheLine, len(s)+3*cacheLine), s...)[cacheLine:]
}

// walker is one thread's board. The tile under its blank is always 0, which
// belongs to no line.
type walker struct {
	_ [cacheLine]byte
	grid.Grid
	lines    [2][]line
	steps    [4]grid.Cell
	estimate int32 // the Manhattan distance, plus 2 for each conflict
	path     []board.Move
	tails    []int32

	nodes, every int64 // since the last poll, and between two
	poll         proof.Poll
	solution     []board.Move
	err          error
	_            [cacheLine]byte
}

func newWalker(b, goal board.Board) *walker {
	g := grid.New(b, goal)
	w := &walker{Grid: *g, steps: g.Steps(), estimate: int32(g.Manhattan())}
	g.Tile[g.Blank] = 0
	for axis, count := range [...]int{g.Open.Height(), g.Open.Width()} {
		w.lines[axis] = slices.Repeat([]line{{low: board.MaxSide + 1}}, count+1)
	}
	for c := range g.Cells {
		if tile := g.Tile[c]; tile != c {
			w.cover(c, tile)
		}
	}
	for axis, lines := range w.lines {
		for i := 1; i < len(lines); i++ {
			lines[i].conflicts = w.conflicts(axis, int32(i))
			w.estimate += 2 * lines[i].conflicts
		}
	}
	return w
}

// clone returns a walker that shares with w only what no search changes.
func (w *walker) clone() *walker {
	c := &walker{
		Grid: w.Grid, path: apart[board.Move](nil), tails: apart[int32](nil), steps: w.steps, estimate: w.estimate,
		lines: [2][]line{apart(w.lines[rows]), apart(w.lines[columns])},
	}
	c.Tile = apart(c.Tile)
	return c
}

// cover notes that a tile has come to c.
func (w *walker) cover(c, tile grid.Cell) {
	if w.Y(c) == w.Y(tile) {
		w.lines[rows][w.Y(c)].cover(w.X(c), w.X(tile))
	} else if w.X(c) == w.X(tile) {
		w.lines[columns][w.X(c)].cover(w.Y(c), w.Y(tile))
	}
}

// conflicts counts a line's own tiles less their longest increasing subsequence,
// by patience sorting: each tile that replaces the top of a pile is a conflict.
func (w *walker) conflicts(axis int, index int32) (count int32) {
	l := w.lines[axis][index]
	first, step, mask, shift := w.At(l.low, index), grid.Cell(1), -w.Stride, 0
	if axis == columns {
		first, step, mask, shift = w.At(index, l.low), w.Stride, w.Stride-1, bits.TrailingZeros32(uint32(w.Stride))
	}
	end := first + (l.high-l.low)*step
	if l.high-l.low < 64 {
		var tops uint64
		for c := first; c <= end; c += step {
			var bit uint64
			if tile := w.Tile[c]; (tile^first)&mask == 0 {
				bit = 1 << ((tile - first) >> (shift & 31) & 63)
			}
			above := tops & -bit
			if above != 0 {
				count++
			}
			tops = tops&^(above&-above) | bit
		}
		return count
	}
	w.tails = w.tails[:0]
	for c := first; c <= end; c += step {
		if tile := w.Tile[c]; (tile^first)&mask == 0 {
			if i, _ := slices.BinarySearch(w.tails, tile); i < len(w.tails) {
				w.tails[i] = tile
				count++
			} else {
				w.tails = append(w.tails, tile)
			}
		}
	}
	return count
}

// change is what a move did, for undo.
type change struct {
	line                *line
	conflicts, estimate int32
	blank               grid.Cell
}

// try makes a legal move, unless the estimate would then pass limit.
func (w *walker) try(m board.Move, limit int32) (ch change, ok bool) {
	to, from := w.Blank, w.Blank+w.steps[m&3]
	tile := w.Tile[from]
	// The tile crosses from one line to the next, and only its own can change.
	axis, home, was, now := rows, w.Y(tile), w.Y(from), w.Y(to)
	if m == board.Left || m == board.Right {
		axis, home, was, now = columns, w.X(tile), w.X(from), w.X(to)
	}
	ch = change{estimate: w.estimate, blank: to}
	l, estimate := &w.lines[axis][home], w.estimate-1
	if (home-was)*(now-was) <= 0 {
		estimate += 2
	}
	recount := home == now || home == was && l.conflicts > 0
	if !recount && estimate > limit {
		return ch, false
	}
	w.Tile[to], w.Tile[from], w.Blank = tile, 0, from
	if tile != to {
		w.cover(to, tile)
	}
	if recount {
		ch.line, ch.conflicts = l, l.conflicts
		l.conflicts = w.conflicts(axis, home)
		estimate += 2 * (l.conflicts - ch.conflicts)
	}
	if w.estimate = estimate; estimate > limit {
		w.undo(ch)
		return ch, false
	}
	return ch, true
}

func (w *walker) undo(ch change) {
	w.Tile[w.Blank], w.Tile[ch.blank] = w.Tile[ch.blank], 0
	w.Blank, w.estimate = ch.blank, ch.estimate
	if ch.line != nil {
		ch.line.conflicts = ch.conflicts
	}
}

// open reports whether a move is legal and does not undo the last one.
func (w *walker) open(m board.Move) bool {
	return !w.Locked[w.Blank+w.steps[m&3]] && (len(w.path) == 0 || w.path[len(w.path)-1] != m.Reverse())
}

// descend searches for the goal within so many more moves, and reports whether
// the iteration is over. It leaves the board as it was.
func (w *walker) descend(left int32) (over bool) {
	if w.estimate == 0 {
		w.solution = append([]board.Move{}, w.path...)
		return true
	}
	if w.nodes++; w.nodes >= w.every {
		if w.err, w.nodes = w.poll(w.nodes), 0; w.err != nil {
			return true
		}
	}
	for m := board.Up; m <= board.Down && !over; m++ {
		if !w.open(m) {
			continue
		}
		if ch, ok := w.try(m, left-1); ok {
			w.path = append(w.path, m)
			over = w.descend(left - 1)
			w.path = w.path[:len(w.path)-1]
			w.undo(ch)
		}
	}
	return over
}

// below calls visit at the end of prefix with the moves that are left, unless
// prefix is illegal or passes the bound. It leaves the board as it was.
func (w *walker) below(prefix proof.Path, left int32, visit func(left int32)) {
	if len(prefix) == 0 {
		if w.estimate <= left {
			visit(left)
		}
		return
	}
	m := board.Move(prefix[0])
	if prefix[0] > int(board.Down) || w.Locked[w.Blank+w.steps[m]] {
		return
	}
	if ch, ok := w.try(m, left-1); ok {
		w.path = append(w.path, m)
		w.below(prefix[1:], left-1, visit)
		w.path = w.path[:len(w.path)-1]
		w.undo(ch)
	}
}
