package render

import (
	"io"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/variant"
)

// Variant is a board with walls, identical tiles or a partial goal, with some moves to play.
// Its methods draw as the functions of their names do, and ignore Options.Goal.
type Variant struct {
	Board, Goal variant.Board
	Moves       []board.Move
	// Label, if set, gives the text on a tile in place of its number.
	Label func(tile int) string
}

// SVG writes a picture in which the moves, if there are any, are played.
func (v Variant) SVG(w io.Writer, options Options) error { return v.write(w, options, (*scene).svg) }

// PNG writes a picture of the board before any move.
func (v Variant) PNG(w io.Writer, options Options) error { return v.write(w, options, (*scene).png) }

// GIF writes a picture in which the moves are played.
func (v Variant) GIF(w io.Writer, options Options) error { return v.write(w, options, (*scene).gif) }

// StripSVG writes the board before and after each move, side by side.
func (v Variant) StripSVG(w io.Writer, options Options) error {
	return v.write(w, options, (*scene).stripSVG)
}

// StripPNG is like [Variant.StripSVG].
func (v Variant) StripPNG(w io.Writer, options Options) error {
	return v.write(w, options, (*scene).stripPNG)
}

func (v Variant) write(w io.Writer, options Options, format func(*scene, io.Writer) error) error {
	if err := variant.Fit(v.Board, v.Goal); err != nil {
		return err
	} else if _, err := v.Board.Apply(v.Moves...); err != nil {
		return err
	}
	s, err := slidingScene(v.Board, v.Goal, v.Moves, v.Label, options)
	return s.write(w, err, format)
}
