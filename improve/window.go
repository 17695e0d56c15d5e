package improve

import (
	"image"

	"github.com/taquin/taquin/board"
)

// walk follows the blank through a solution.
type walk struct {
	start board.Board
	size  board.Size
	moves []board.Move
	blank int
	made  int
}

func newWalk(b board.Board, moves []board.Move) *walk {
	return &walk{start: b, size: b.Size(), moves: moves, blank: b.Blank()}
}

// advance plays on until so many moves are made.
func (w *walk) advance(made int) {
	for ; w.made < made; w.made++ {
		w.blank, _ = w.size.Step(w.blank, w.moves[w.made])
	}
}

// hitsWall reports whether other moves from where w stands, which stay on the board, run into a wall.
func (w *walk) hitsWall(moves []board.Move) bool {
	blank := w.blank
	for _, m := range moves {
		blank, _ = w.size.Step(blank, m)
		if w.start.Tile(blank) == board.Wall {
			return true
		}
	}
	return false
}

func (w *walk) square(cell int) image.Rectangle {
	x, y := cell%w.size.Width(), cell/w.size.Width()
	return image.Rect(x, y, x+1, y+1)
}

// reach returns the window that the next moves touch, and where they end. It
// takes up to length moves, but none that makes a side longer than side.
func (w *walk) reach(length, side int) (window image.Rectangle, to int) {
	window, blank := w.square(w.blank), w.blank
	for to = w.made; to < min(w.made+length, len(w.moves)); to++ {
		blank, _ = w.size.Step(blank, w.moves[to])
		wider := window.Union(w.square(blank))
		if max(wider.Dx(), wider.Dy()) > side {
			break
		}
		window = wider
	}
	return window, to
}

// widenToSquare widens a window to the given side, on a board that has room for it.
func (w *walk) widenToSquare(window image.Rectangle, side int) image.Rectangle {
	x, y := min(window.Min.X, w.size.Width()-side), min(window.Min.Y, w.size.Height()-side)
	return image.Rect(x, y, x+side, y+side)
}

// crop returns a window, before and after the moves up to to, as a puzzle of its
// own. The moves touch nothing outside it, so which tiles it holds does not matter.
func (w *walk) crop(window image.Rectangle, to int) (from, goal board.Board, err error) {
	size, err := board.NewSize(window.Dx(), window.Dy())
	if err != nil {
		return from, goal, err
	}
	corner := w.square(w.blank).Min.Sub(window.Min)
	tiles := board.First(size).Tiles()
	blank := corner.Y*size.Width() + corner.X
	tiles[0], tiles[blank] = blank, 0
	if from, err = board.New(size, tiles); err == nil {
		goal, err = from.Apply(w.moves[w.made:to]...)
	}
	return from, goal, err
}
