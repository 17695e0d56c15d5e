package render

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/perm"
)

// maxGridSlides bounds the moves of a Grid times its cells.
const maxGridSlides = 1 << 22

// Grid is a puzzle whose pieces lie in rows, with some moves to play. Its pieces are written
// as in package puzzle. Its methods draw as the functions of their names do, and ignore Options.Goal.
type Grid struct {
	// Width is the number of cells in a row.
	Width int
	// Pieces holds the text of the piece in each cell. An empty text leaves its cell empty.
	Pieces []string
	// Goal, if set, tells which pieces are in place. "7:?" stands for piece 7 in any orientation.
	Goal  []string
	Moves []GridMove
}

// GridMove is one move of a [Grid].
type GridMove struct {
	// Name is the caption in a strip.
	Name string
	// From gives for each cell the one whose piece comes there.
	From []int
	// Pieces holds the text in each cell after the move. It may be nil if the move turns no piece.
	Pieces []string
}

// SVG writes a picture in which the moves, if there are any, are played.
func (g Grid) SVG(w io.Writer, options Options) error { return g.write(w, options, (*scene).svg) }

// PNG writes a picture of the pieces before any move.
func (g Grid) PNG(w io.Writer, options Options) error { return g.write(w, options, (*scene).png) }

// GIF writes a picture in which the moves are played.
func (g Grid) GIF(w io.Writer, options Options) error { return g.write(w, options, (*scene).gif) }

// StripSVG writes the pieces before and after each move, side by side.
func (g Grid) StripSVG(w io.Writer, options Options) error {
	return g.write(w, options, (*scene).stripSVG)
}

// StripPNG is like [Grid.StripSVG].
func (g Grid) StripPNG(w io.Writer, options Options) error {
	return g.write(w, options, (*scene).stripPNG)
}

func (g Grid) write(w io.Writer, options Options, format func(*scene, io.Writer) error) error {
	cells := len(g.Pieces)
	switch {
	case g.Width < 1 || cells == 0:
		return errors.New("a grid needs a width and a piece")
	case g.Goal != nil && len(g.Goal) != cells:
		return fmt.Errorf("the goal has %d cells, and the grid %d", len(g.Goal), cells)
	case len(g.Moves) > maxGridSlides/cells:
		return fmt.Errorf("%w: a grid of %d cells may have %d moves, not %d", ErrLimit, cells, maxGridSlides/cells, len(g.Moves))
	}
	s, err := newScene(min(g.Width, cells), cells, len(g.Moves), options)
	if err != nil {
		return err
	}
	s.title = fmt.Sprintf("Puzzle %.400s", strings.Join(g.Pieces, " "))
	shown := func(cell int, piece string) tile {
		label, _, _ := strings.Cut(piece, ":")
		s.longest = max(s.longest, utf8.RuneCountInString(piece))
		return tile{label: piece, inPlace: g.Goal != nil && (g.Goal[cell] == piece || g.Goal[cell] == label+":?")}
	}
	pieces := g.Pieces
	for cell, piece := range pieces {
		s.start[cell] = shown(cell, piece)
	}
	for i, m := range g.Moves {
		if len(m.From) != cells || perm.Check(m.From) != nil || m.Pieces != nil && len(m.Pieces) != cells {
			return fmt.Errorf("move %d does not permute the %d cells", i+1, cells)
		}
		after, slides := make([]string, cells), []slide(nil)
		for cell, from := range m.From {
			if after[cell] = pieces[from]; m.Pieces != nil {
				after[cell] = m.Pieces[cell]
			}
			if from != cell || after[cell] != pieces[cell] {
				slides = append(slides, slide{from, cell, shown(cell, after[cell])})
			}
		}
		s.moves, pieces = append(s.moves, move{name: m.Name, slides: slides}), after
	}
	return format(s, w)
}
