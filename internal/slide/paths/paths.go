// Package paths counts the boards near a goal, at any size. It is a breadth-first search in which a board
// is the way to it, in one word, and a hash. Boards with one hash are compared by replaying their ways.
package paths

import (
	"context"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/layers"
)

// MaxDepth is the most moves that fit a word.
const MaxDepth = 32

// Census is a count in the single-tile metric. The goal must place the blank.
type Census struct {
	Goal board.Board
	// Depth is the last to count, and Keep how many of its boards are returned.
	Depth, Keep int
	Memory      int64
	Cores       *budget.Cores
	// Report is told from any goroutine what share of the depth in hand is done.
	Report func(done float64)
}

// entry is a board.
type entry struct {
	// way holds the moves from the goal, two bits each, with the last lowest.
	way uint64
	// hash is 0 for the goal. A slide changes it by the keys of the tile on its two cells.
	hash uint64
}

const entryBytes = 16

// layer holds the boards of one depth by the cell of their blank. Boards that differ in
// that are never the same, so each cell's are found apart, and only they need a hash table.
type layer map[int][]entry

type search struct {
	Census
	tiles   []int
	offsets [4]int // by which each move takes the blank
	seed    uint64
	// before and last are the layers at depth−2 and depth−1. A move changes the colour of the
	// blank's cell, so a board that is not new is in before.
	before, last layer
	depth        int
	used         atomic.Int64
	idle         chan *finder
}

// Run counts on a thread that the caller has entered. With [layers.ErrFull] it returns the depths that did fit.
func (c Census) Run(ctx context.Context) (depths []int64, hardest []board.Board, err error) {
	width := c.Goal.Size().Width()
	s := &search{Census: c, tiles: c.Goal.Tiles(), seed: rand.Uint64(), last: layer{c.Goal.Blank(): {{}}}}
	s.offsets = [4]int{board.Up: width, board.Left: 1, board.Right: -1, board.Down: -width}
	s.idle = make(chan *finder, c.Cores.Total())
	depths = []int64{1}
	for len(depths) <= c.Depth {
		s.depth = len(depths)
		var next layer
		var count int64
		next, count, err = s.advance(ctx)
		if err != nil || count == 0 {
			break
		}
		for _, entries := range s.before {
			s.used.Add(-entryBytes * int64(len(entries)))
		}
		s.before, s.last, depths = s.last, next, append(depths, count)
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	return depths, s.boards(len(depths) - 1), err
}

// advance finds the next layer. Of the final one it keeps only the boards that may be returned.
func (s *search) advance(ctx context.Context) (next layer, count int64, err error) {
	next = layer{}
	for blank := range s.last {
		for _, cell := range s.neighbours(blank) {
			next[cell] = nil
		}
	}
	cells := slices.Sorted(maps.Keys(next))
	var mu sync.Mutex
	_ = s.Cores.Each(ctx, len(cells), func(i int) bool {
		s.Report(float64(i) / float64(len(cells)))
		var f *finder
		select {
		case f = <-s.idle:
		default:
			f = &finder{search: s, board: s.Goal.Tiles()}
		}
		defer func() { s.idle <- f }()
		found, failure := f.find(ctx, cells[i])
		total := len(found)
		if s.depth == s.Depth {
			found = found[:min(total, s.Keep)]
		}
		if failure == nil {
			failure = s.claim(entryBytes * len(found))
		}
		mu.Lock()
		defer mu.Unlock()
		if failure != nil {
			err = failure
			return false
		}
		next[cells[i]] = slices.Clone(found)
		count += int64(total)
		return true
	})
	return next, count, err
}

// neighbours returns the cell to which each legal move takes a blank.
func (s *search) neighbours(blank int) map[board.Move]int {
	cells := map[board.Move]int{}
	for m := range board.Down + 1 {
		if cell, legal := s.Goal.Size().Step(blank, m); legal && s.tiles[cell] != board.Wall {
			cells[m] = cell
		}
	}
	return cells
}

// claim counts some bytes, if they fit. A fifth of the memory is left for arrays that await collection.
func (s *search) claim(bytes int) error {
	if s.used.Add(int64(bytes)) > s.Memory/5*4 {
		return layers.ErrFull
	}
	return nil
}

// boards returns the first boards of the last layer, by the blank's cell.
func (s *search) boards(depth int) (boards []board.Board) {
	for _, cell := range slices.Sorted(maps.Keys(s.last)) {
		entries := s.last[cell]
		for _, e := range entries[:min(len(entries), s.Keep-len(boards))] {
			moves := make([]board.Move, depth)
			for i := range moves {
				moves[i] = board.Move(e.way >> (2 * (depth - 1 - i)) & 3)
			}
			b, _ := s.Goal.Apply(moves...) // the search made them
			boards = append(boards, b)
		}
	}
	return boards
}

// key stands for a tile on a cell.
func (s *search) key(tile, cell int) uint64 {
	const odd, other = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93 // any odd numbers with mixed bits
	high, low := bits.Mul64((uint64(tile)<<32|uint64(cell))^s.seed, odd)
	high, low = bits.Mul64(high^low, other)
	return high ^ low
}
