package improve

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/solve"
)

// A pass tries a stretch of some length at every so many moves.
type pass struct {
	length, stride int
	// nodes limits each search, which uses no tables: windows have many shapes, and
	// the blank ends anywhere. If it is 0, the stretches are those that stay within
	// 4x4, however long, and the solver takes them: that needs only three sets of tables.
	nodes int64
}

// passes go from the cheapest to the costliest, so that a short time limit still covers the whole solution.
var passes = []pass{
	{12, 4, 1_000}, {24, 8, 3_000}, {36, 12, 10_000}, {1000, 8, 0}, {24, 2, 10_000},
	{48, 12, 30_000}, {36, 3, 50_000}, {64, 16, 300_000}, {48, 4, 300_000}, {80, 10, 1_000_000},
}

const (
	tabledSide         = 4       // of the window that the solver takes, with its tables
	maxTablelessLength = 36      // stretches up to this are searched by the passes without tables
	maxStretches       = 1 << 19 // bounds the memory on solutions of many millions of moves
)

// findStretches returns stretches that can be done in fewer moves. They may overlap.
func (im Improver) findStretches(ctx context.Context, b board.Board, moves []board.Move) []Stretch {
	found, size := loops(b, moves), b.Size()
	threads := max(1, im.Config.Threads)
	cores := budget.NewCores(threads)
	cores.Enter(ctx)
	for _, p := range passes {
		if small := size.Cells() <= solve.ProvenCells; small && (p.nodes == 0 || p.length > maxTablelessLength) ||
			p.nodes == 0 && min(size.Width(), size.Height()) < tabledSide {
			continue
		}
		shares, room := make([][]Stretch, threads), (maxStretches-len(found))/threads
		_ = cores.Each(ctx, threads, func(t int) bool { // what was found before ctx ended stands
			w := newWalk(b, moves)
			for from := t * p.stride; from < len(moves) && cores.Poll(ctx) == nil && len(shares[t]) < room; from += threads * p.stride {
				w.advance(from)
				if s, ok := im.try(ctx, w, p); ok {
					shares[t] = append(shares[t], trim(s, moves))
				}
			}
			return true
		})
		found = append(found, slices.Concat(shares...)...)
	}
	return found
}

// try solves the stretch that starts where w stands.
func (im Improver) try(ctx context.Context, w *walk, p pass) (s Stretch, shorter bool) {
	window, to := w.reach(p.length, board.MaxSide)
	if p.nodes == 0 {
		if window, to = w.reach(p.length, tabledSide); to-w.made <= maxTablelessLength {
			return s, false
		}
		window = w.widenToSquare(window, tabledSide)
	}
	from, goal, err := w.crop(window, to)
	if err != nil {
		return s, false
	}
	s = Stretch{From: w.made, To: to, Better: w.moves[w.made:to]}
	if p.nodes == 0 {
		if result, err := im.Solver.Solve(ctx, from, goal, solve.Options{Known: s.Better}); err == nil && result.Found {
			s.Better = result.Moves
		}
		return s, s.Saved() > 0
	}
	search := tableless.New(from, goal)
	for bound, nodes := search.Bound(), p.nodes; bound < len(s.Better) && nodes > 0; bound += 2 {
		better, spent, _ := search.Iterate(ctx, bound, nodes) // a search that is cut short just finds nothing
		if nodes -= max(1, spent); better != nil {
			s.Better = better
		}
	}
	return s, s.Saved() > 0
}

// trim leaves out the moves with which both ways begin or end.
func trim(s Stretch, moves []board.Move) Stretch {
	for len(s.Better) > 0 && s.Better[0] == moves[s.From] {
		s.From, s.Better = s.From+1, s.Better[1:]
	}
	for last := len(s.Better) - 1; last >= 0 && s.Better[last] == moves[s.To-1]; last-- {
		s.To, s.Better = s.To-1, s.Better[:last]
	}
	return s
}

// loops returns the stretches, of any length, that end on the board they began with.
// It compares 64-bit hashes; the final replay would catch a collision.
func loops(b board.Board, moves []board.Move) (found []Stretch) {
	seed, tiles, blank := maphash.MakeSeed(), b.Tiles(), b.Blank()
	hash, lastSeen := uint64(0), map[uint64]int{0: 0}
	for i, m := range moves[:min(len(moves), maxStretches/2)] {
		cell, _ := b.Size().Step(blank, m)
		tile := tiles[cell]
		hash ^= maphash.Comparable(seed, [2]int{tile, cell}) ^ maphash.Comparable(seed, [2]int{tile, blank})
		tiles[blank], blank = tile, cell
		if from, seen := lastSeen[hash]; seen {
			found = append(found, Stretch{From: from, To: i + 1})
		}
		lastSeen[hash] = i + 1
	}
	return found
}
