// Package render draws a board as SVG or PNG, and a solution as an animated SVG or GIF.
//
// Tiles that are on their goal cells are blue, and the others ivory. An
// animation rests on its first and last boards, and then starts again.
//
// # Limits
//
// A PNG or GIF may be 4,096 pixels wide and high. An animation may have 100,000
// moves, and the frames of a GIF 256 million pixels in all; each holds only the
// two cells that change.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"time"

	"github.com/taquin/taquin/board"
)

const (
	maxSide   = 4096
	maxMoves  = 100_000
	maxPixels = 256_000_000
	rest      = 1200 * time.Millisecond
)

// ErrLimit is the kind of error for a picture that is past the package's limits.
var ErrLimit = errors.New("too large")

// ErrMemory is the kind of error for a picture that does not fit Options.Memory.
var ErrMemory = errors.New("not enough memory")

// Options sets the look of a picture. The zero Options suits most.
type Options struct {
	// Goal decides which tiles are in place. The zero Board means [board.Last].
	Goal board.Board
	// TileSize is the side of a cell in pixels, from 2 to 512; 0 means one that
	// suits the board. Tiles that are too small for their numbers go without.
	TileSize int
	// Step is the time of one move, from 20 ms to 10 s; 0 means 300 ms, or less
	// for a long solution.
	Step time.Duration
	// Memory, if above 0, caps the bytes of the pixels that a PNG or GIF is drawn in.
	Memory int64
}

// look is the colours of a tile and of its number.
type look struct{ face, ink color.RGBA }

var (
	tray    = color.RGBA{0x16, 0x23, 0x3c, 0xff}
	astray  = look{color.RGBA{0xf6, 0xf0, 0xe1, 0xff}, color.RGBA{0x22, 0x25, 0x2d, 0xff}}
	inPlace = look{color.RGBA{0x2b, 0x61, 0xb8, 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}}
)

// scene is the geometry that all formats share, in pixels.
type scene struct {
	start, goal  board.Board
	moves        []board.Move
	step         time.Duration
	tile, margin int
}

func newScene(b board.Board, moves []board.Move, o Options) (*scene, error) {
	size := b.Size()
	if size.Cells() == 0 {
		return nil, fmt.Errorf("%w: no cells", board.ErrSize)
	}
	if o.Goal.Size().Cells() == 0 {
		o.Goal = board.Last(size)
	}
	side := max(size.Width(), size.Height())
	s := &scene{
		start: b, goal: o.Goal, moves: moves,
		tile: cmp.Or(o.TileSize, min(80, max(32, 640/side), 4000/side)),
		step: cmp.Or(o.Step, min(300*time.Millisecond, max(20*time.Millisecond, 40*time.Second/time.Duration(len(moves)+1)))),
	}
	s.margin = max(1, s.tile/10)
	switch {
	case o.Goal.Size() != size:
		return nil, fmt.Errorf("%w: %v and %v", board.ErrMismatch, size, o.Goal.Size())
	case s.tile < 2 || s.tile > 512:
		return nil, errors.New("a tile's size must be from 2 to 512 pixels")
	case s.step < 20*time.Millisecond || s.step > 10*time.Second:
		return nil, errors.New("a step must take from 20ms to 10s")
	case len(moves) > maxMoves:
		return nil, fmt.Errorf("%w: an animation may have %d moves, not %d", ErrLimit, maxMoves, len(moves))
	}
	_, err := b.Apply(moves...)
	return s, err
}

func (s *scene) bounds() image.Rectangle {
	return image.Rect(0, 0, s.start.Size().Width()*s.tile+2*s.margin, s.start.Size().Height()*s.tile+2*s.margin)
}

// square returns the pixels of a cell.
func (s *scene) square(cell int) image.Rectangle {
	width := s.start.Size().Width()
	return image.Rect(0, 0, s.tile, s.tile).Add(image.Pt(s.margin+cell%width*s.tile, s.margin+cell/width*s.tile))
}

// gap is the space between a tile and the edge of its cell.
func (s *scene) gap() float64    { return float64(s.tile) * 0.04 }
func (s *scene) radius() float64 { return float64(s.tile) * 0.12 }

// fontSize fits the longest number to a tile. It is 0 if that could not be read.
func (s *scene) fontSize() float64 {
	digits := len(strconv.Itoa(s.start.Size().Cells() - 1))
	if size := float64(s.tile) * min(0.46, 1.25/float64(digits)); size >= 6 {
		return size
	}
	return 0
}

func (s *scene) look(tile, cell int) look {
	if s.goal.Tile(cell) == tile {
		return inPlace
	}
	return astray
}

// slide is one move, as a tile's journey.
type slide struct{ tile, from, to int }

func (s *scene) slides() []slide {
	slides, tiles, blank := make([]slide, len(s.moves)), s.start.Tiles(), s.start.Blank()
	for i, m := range s.moves {
		from, _ := s.start.Size().Step(blank, m)
		slides[i] = slide{tiles[from], from, blank}
		tiles[blank], blank = tiles[from], from
	}
	return slides
}
