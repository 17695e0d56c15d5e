package scramble

import (
	"image"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// longestWalk bounds the counts' memory. No proof reaches this far on a board that needs walks.
const longestWalk = 120

// walks counts the walks of the blank from its cell in the goal in which no
// move undoes the one before, so that one can be drawn uniformly. The counts
// are rounded past 2^53, but sums in a fixed order round alike on every machine.
type walks struct {
	size   board.Size
	levels []level // by length
}

// level counts the walks of one length by where they end, and by the move that undoes their last.
type level struct {
	window image.Rectangle // the cells in reach
	counts [][4]float64
	total  float64
}

// countWalks counts up to the given length, or until walks outnumber the
// boards whose distance has their parity, when a shuffle is the better candidate.
func countWalks(goal board.Board, length int) *walks {
	size := goal.Size()
	w := &walks{size: size}
	whole, start := image.Rect(0, 0, size.Width(), size.Height()), w.point(goal.Blank())
	w.levels = []level{{window: image.Rectangle{start, start.Add(image.Pt(1, 1))}, total: 1}}
	for k := 1; k <= min(length, longestWalk); k++ {
		next := level{window: w.levels[k-1].window.Inset(-1).Intersect(whole)}
		next.counts = make([][4]float64, next.window.Dx()*next.window.Dy())
		for i := range next.counts {
			for back := range board.Down + 1 {
				if from, ok := size.Step(w.cell(next.window, i), back); ok {
					next.counts[i][back] = w.leadingTo(k-1, from, back.Reverse())
					next.total += next.counts[i][back]
				}
			}
		}
		if next.total > population(size)/2 {
			break
		}
		w.levels = append(w.levels, next)
	}
	return w
}

// walkBytes returns the memory of the counts up to a length, on a board that is large enough for that to matter.
func walkBytes(goal board.Board, length int) (bytes int64) {
	if goal.Size().Cells() <= pdb.MaxCells || isLine(goal.Size()) {
		return 0
	}
	w := walks{size: goal.Size()}
	whole, start := image.Rect(0, 0, w.size.Width(), w.size.Height()), w.point(goal.Blank())
	for k := range min(length, longestWalk) {
		window := image.Rectangle{start, start.Add(image.Pt(1, 1))}.Inset(-k - 1).Intersect(whole)
		bytes += int64(window.Dx()*window.Dy()) * 4 * 8 // four floats a cell
	}
	return bytes
}

func (w *walks) point(cell int) image.Point {
	return image.Pt(cell%w.size.Width(), cell/w.size.Width())
}

// cell returns the cell at an index of a window.
func (w *walks) cell(window image.Rectangle, i int) int {
	return (window.Min.Y+i/window.Dx())*w.size.Width() + window.Min.X + i%window.Dx()
}

// reach reports whether the walks of a length are counted.
func (w *walks) reach(length int) bool { return length < len(w.levels) }

// onward returns the counts of the walks of a length, above 0, that end on a cell and may go on by next.
func (w *walks) onward(length, cell int, next board.Move) (counts [4]float64) {
	l := &w.levels[length]
	if p := w.point(cell); p.In(l.window) {
		p = p.Sub(l.window.Min)
		counts = l.counts[p.Y*l.window.Dx()+p.X]
	}
	counts[next] = 0
	return counts
}

// leadingTo returns the number of walks of a length that end on a cell and may go on by next.
func (w *walks) leadingTo(length, cell int, next board.Move) float64 {
	if length == 0 {
		if w.point(cell) == w.levels[0].window.Min {
			return 1
		}
		return 0
	}
	c := w.onward(length, cell, next)
	return c[0] + c[1] + c[2] + c[3]
}

// draw returns a uniformly random walk as a solution: from its end back to the goal.
// If firsts is given, it returns nil as soon as that automaton rejects the walk.
func (w *walks) draw(length int, d *deal.Stream, firsts fsm.Machine) []board.Move {
	moves := make([]board.Move, 0, length)
	if length == 0 {
		return moves
	}
	last := &w.levels[length]
	i, back := choose(last.counts, d.Uniform(last.total))
	cell := w.cell(last.window, i)
	for state := fsm.Start; ; {
		if !state.Allows(back) {
			return nil
		} else if firsts != nil {
			state = firsts.Next(state, back)
		}
		moves = append(moves, back)
		if length--; length == 0 {
			return moves
		}
		cell, _ = w.size.Step(cell, back)
		c := w.onward(length, cell, back.Reverse())
		_, back = choose([][4]float64{c}, d.Uniform(c[0]+c[1]+c[2]+c[3]))
	}
}

// choose returns the entry at which the running sum of the counts passes target.
func choose(counts [][4]float64, target float64) (index int, move board.Move) {
	for i := range counts {
		for m, count := range counts[i] {
			if count == 0 {
				continue
			}
			if index, move = i, board.Move(m); target < count {
				return index, move
			}
			target -= count
		}
	}
	return index, move
}
