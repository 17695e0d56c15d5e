package improve

// This file is the sliding boards' way to find stretches. The tiles that a stretch touches lie in a
// window, which is a small puzzle of its own. Its tiles all differ, so a shorter way there holds for any labels.

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/large/staged"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/multitile"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// sliding is the kind that package solve gives.
type sliding interface {
	kind.Kind[board.Board, board.Move]
	Goal() board.Board
	WithGoal(goal board.Board) kind.Kind[board.Board, board.Move]
}

// A pass tries a stretch of some length at every so many moves.
type pass struct {
	length, stride int
	// nodes limits each search, which uses no tables: windows have many shapes, and
	// the blank ends anywhere. If it is 0, the stretches are those that stay within
	// 4x4, however long, and the solver takes them: that needs only three sets of tables.
	nodes int64
	// width, if above 0, is that of a beam which takes the place of IDA* for single slides.
	width int
}

// passes go from the cheapest to the costliest, so that a short time limit still covers the whole solution.
var passes = []pass{
	{12, 4, 1_000, 0}, {24, 8, 3_000, 0}, {36, 12, 10_000, 0}, {80, 40, 10_000, 100}, {1000, 8, 0, 0}, {24, 2, 10_000, 0},
	{48, 12, 30_000, 200}, {36, 3, 50_000, 0}, {64, 16, 300_000, 500}, {48, 4, 300_000, 500}, {80, 10, 1_000_000, 2_000},
}

const (
	tabledSide         = 4       // of the window that the solver takes, with its tables
	maxTablelessLength = 36      // stretches up to this are searched by the passes without tables
	maxStretches       = 1 << 19 // bounds the memory on solutions of many millions of moves
)

// searchWindows returns stretches that can be done in fewer moves. They may overlap.
func searchWindows(ctx context.Context, k sliding, b board.Board, moves []board.Move, threads int, enough func([]Stretch) bool) []Stretch {
	var found []Stretch
	for _, loop := range loops(b, moves) {
		loop = measure(k.Metric(), loop, moves)
		if loop.Saved > 0 {
			found = append(found, loop)
		}
	}
	size := b.Size()
	small := size.Cells() <= solve.ProvenCells
	tablesServe := min(size.Width(), size.Height()) >= tabledSide && k.Metric() == solve.SingleTile
	threads, _ = budget.Threads(threads, k.Limits().Memory)
	cores := budget.NewCores(threads)
	cores.Enter(ctx)
	for _, p := range passes {
		if small && p.length > maxTablelessLength || p.nodes == 0 && !tablesServe {
			continue
		}
		shares, room := make([][]Stretch, threads), (maxStretches-len(found))/threads
		_ = cores.Each(ctx, threads, func(t int) bool { // what was found before ctx ended stands
			w := newWalk(b, moves)
			for from := t * p.stride; from < len(moves) && cores.Poll(ctx) == nil && len(shares[t]) < room; from += threads * p.stride {
				w.advance(from)
				s := try(ctx, k, w, p)
				if w.hitsWall(s.Better) {
					continue
				}
				s = measure(k.Metric(), trim(s, moves), moves)
				if s.Saved > 0 {
					shares[t] = append(shares[t], s)
				}
			}
			return true
		})
		found = append(found, slices.Concat(shares...)...)
		if enough(found) {
			break
		}
	}
	return found
}

// try solves the stretch that starts where w stands. If it finds no shorter way, Better is the stretch itself.
func try(ctx context.Context, k sliding, w *walk, p pass) (s Stretch) {
	window, to := w.reach(p.length, board.MaxSide)
	if p.nodes == 0 {
		window, to = w.reach(p.length, tabledSide)
		if to-w.made <= maxTablelessLength {
			return s
		}
		window = w.widenToSquare(window, tabledSide)
	}
	from, goal, err := w.crop(window, to)
	if err != nil {
		return s
	}
	s = Stretch{From: w.made, To: to, Better: w.moves[w.made:to]}
	if p.nodes == 0 {
		if result, err := k.WithGoal(goal).Search(ctx, from, solve.Options{Known: s.Better}); err == nil && result.Found {
			s.Better = result.Moves
		}
		return s
	}
	if k.Metric() == solve.MultiTile {
		if better := fewerRuns(ctx, from, goal, search.Length(search.MultiTile, s.Better), p.nodes); better != nil {
			s.Better = better
			return s
		}
	}
	// Fewer slides are often fewer runs too, and these searches reach further.
	if p.width > 0 && min(window.Dx(), window.Dy()) > 1 {
		if better, found := staged.Solve(ctx, from, goal, p.width, nil); found && len(better) < len(s.Better) {
			s.Better = better
		}
		return s
	}
	plain := tableless.New(from, goal)
	for bound, nodes := plain.Bound(), p.nodes; bound < len(s.Better) && nodes > 0; bound += 2 {
		better, spent, _ := plain.Iterate(ctx, bound, nodes) // a search that is cut short just finds nothing
		nodes -= max(1, spent)
		if better != nil {
			s.Better = better
		}
	}
	return s
}

// fewerRuns returns a solution below a length in the multi-tile metric, or nil if so many nodes find none.
func fewerRuns(ctx context.Context, b, goal board.Board, length int, nodes int64) []board.Move {
	if min(b.Size().Width(), b.Size().Height()) == 1 || b.Equal(goal) {
		return nil // what is lost there is a loop
	}
	tree := multitile.TablelessTree{Of: multitile.NewTableless(b, goal)}
	for tree.Length = tree.Of.Bound(); tree.Length < length && nodes > 0; tree.Length++ {
		path, _ := tree.Search(nil, func(spent int64) error {
			nodes -= spent
			if nodes <= 0 {
				return proof.ErrNodes
			}
			return budget.Poll(ctx)
		})
		if path != nil {
			return proof.Convert[board.Move](path)
		}
	}
	return nil
}

// trim leaves out the moves with which both ways begin or end.
func trim(s Stretch, moves []board.Move) Stretch {
	for len(s.Better) > 0 && s.From < s.To && s.Better[0] == moves[s.From] {
		s.From, s.Better = s.From+1, s.Better[1:]
	}
	for last := len(s.Better) - 1; last >= 0 && s.From < s.To && s.Better[last] == moves[s.To-1]; last-- {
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
