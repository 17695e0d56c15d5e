// Package render draws a board as SVG or PNG, and a solution as an animated SVG or GIF, or
// as a strip of boards. [Blocks] does the same for sliding blocks, and a [Grid] for other puzzles whose pieces lie in rows.
//
// Tiles that are on their goal cells are blue, and the others ivory. Walls are grey. An
// animation rests on its first and last boards, and then starts again.
//
// # Limits
//
// A PNG or GIF may be 4,096 pixels wide and high. An animation may have 100,000
// moves, and the frames of a GIF 256 million pixels in all; each holds only the
// cells that change. A strip may have 1,000 boards.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	maxSide   = 4096
	maxMoves  = 100_000
	maxStrip  = 1000
	maxPixels = 256_000_000
	rest      = 1200 * time.Millisecond
)

// ErrLimit is the kind of error for a picture that is past the package's limits.
var ErrLimit = errors.New("too large")

// ErrMemory is the kind of error for a picture that does not fit Options.Memory.
var ErrMemory = budget.ErrMemory

// Options sets the look of a picture. The zero Options suits most.
type Options struct {
	// Goal decides which tiles are in place. The zero Board means the tiles in rising order, as in [board.Last].
	Goal board.Board
	// Label, if set, gives the text on a tile of a sliding board in place of its number.
	Label func(tile int) string
	// TileSize is the side of a cell in pixels, from 2 to 512; 0 means one that
	// suits the board. Tiles that are too small for their numbers go without.
	TileSize int
	// Step is the time of one move, from 20 ms to 10 s; 0 means 300 ms, or less
	// for a long solution.
	Step time.Duration
	// Memory, if above 0, caps the bytes of the pixels that a PNG or GIF is drawn in.
	Memory int64
	// Columns is the number of boards in a row of a strip; 0 means 6.
	Columns int
	// Picture, if set, is cut up among the tiles of a sliding board, so that the goal shows it. Its
	// middle is scaled to fill the board. A tile that the goal ignores keeps its number.
	Picture image.Image
}

// look is the colours of a tile and of its number.
type look struct{ face, ink color.RGBA }

var (
	paper   = color.RGBA{0xff, 0xff, 0xff, 0xff}
	tray    = color.RGBA{0x16, 0x23, 0x3c, 0xff}
	astray  = look{color.RGBA{0xf6, 0xf0, 0xe1, 0xff}, color.RGBA{0x22, 0x25, 0x2d, 0xff}}
	stone   = color.RGBA{0x6b, 0x72, 0x80, 0xff}
	wanted  = look{color.RGBA{0xc8, 0x43, 0x2f, 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}}
	mark    = color.RGBA{0x5a, 0x30, 0x38, 0xff}
	inPlace = look{color.RGBA{0x2b, 0x61, 0xb8, 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}}
)

// tile is what is drawn in a cell. The zero tile leaves the cell empty.
type tile struct {
	label   string
	inPlace bool
	wall    bool
	// part is the cell, from 1, whose part of the picture the tile shows in place of its label.
	part int

	// The cell of a block is joined to the others of its piece among the nine around it. All but one are bare of the label.
	joined [3][3]bool
	bare   bool
	// wanted marks a block that the goal names.
	wanted bool
}

func (t tile) empty() bool { return t.label == "" && !t.wall }

func (t tile) look() look {
	if t.inPlace {
		return inPlace
	}
	if t.wanted {
		return wanted
	}
	return astray
}

// slide is one tile's part in a move: its journey, and how it looks at the end.
type slide struct {
	from, to int
	tile
}

// move is some slides that happen at once.
type move struct {
	name   string
	slides []slide
	// goesOn tells that the next move has the rest of a block's path.
	goesOn bool
}

func (m move) apply(tiles []tile) {
	for _, slide := range m.slides {
		tiles[slide.from] = tile{}
	}
	for _, slide := range m.slides {
		tiles[slide.to] = slide.tile
	}
}

// scene is what all formats draw, and its geometry in pixels.
type scene struct {
	title   string
	width   int // in cells
	start   []tile
	moves   []move
	picture *image.RGBA
	longest int // the characters of the longest label
	// Blocks have colours of their own, and mark the cells of their goal.
	hasBlocks bool
	marked    []int

	step                  time.Duration
	tile, margin, columns int
	memory                int64
}

// goalFor returns the goal by which a board is drawn.
func (o Options) goalFor(b board.Board) (board.Board, error) {
	if o.Goal.Size().Cells() > 0 || b.Size().Cells() == 0 {
		return o.Goal, board.Fit(b, o.Goal)
	}
	return b.Sorted(board.Last(b.Size()))
}

// boardScene returns the scene of a sliding board.
func boardScene(b board.Board, moves []board.Move, o Options) (*scene, error) {
	goal, err := o.goalFor(b)
	if err != nil {
		return nil, err
	}
	if _, err := b.Apply(moves...); err != nil {
		return nil, err
	}
	size, tiles, blank, label := b.Size(), b.Tiles(), b.Blank(), o.Label
	s, err := newScene(size.Width(), size.Cells(), len(moves), o)
	if err != nil {
		return nil, err
	} else if label == nil {
		label = strconv.Itoa
	}
	parts := map[int]int{}
	if o.Picture != nil {
		for cell := len(tiles) - 1; cell >= 0; cell-- {
			parts[goal.Tile(cell)] = cell + 1
		}
		if err := s.setPicture(o.Picture); err != nil {
			return nil, err
		}
	}
	s.title = fmt.Sprintf("Sliding-tile board %.400v", b)
	shown := func(cell int) tile {
		return tile{label: label(tiles[cell]), inPlace: tiles[cell] == goal.Tile(cell), part: parts[tiles[cell]]}
	}
	for cell := range tiles {
		s.start[cell].wall = tiles[cell] == board.Wall
		if tiles[cell] > 0 {
			s.start[cell] = shown(cell)
			s.longest = max(s.longest, utf8.RuneCountInString(s.start[cell].label))
		}
	}
	for _, m := range moves {
		from, _ := size.Step(blank, m)
		tiles[blank] = tiles[from]
		s.moves = append(s.moves, move{name: fmt.Sprint(label(tiles[blank]), " ", m), slides: []slide{{from, blank, shown(blank)}}})
		blank = from
	}
	return s, nil
}

// newScene checks the options, and returns a scene that still lacks its tiles and moves.
func newScene(width, cells, moves int, o Options) (*scene, error) {
	side := max(width, (cells+width-1)/width)
	s := &scene{
		width: width, start: make([]tile, cells), memory: o.Memory, columns: min(cmp.Or(o.Columns, 6), moves+1),
		tile: cmp.Or(o.TileSize, min(80, max(32, 640/side), 4000/side)),
		step: cmp.Or(o.Step, min(300*time.Millisecond, max(20*time.Millisecond, 40*time.Second/time.Duration(moves+1)))),
	}
	s.margin = max(1, s.tile/10)
	switch {
	case s.tile < 2 || s.tile > 512:
		return nil, errors.New("a tile's size must be from 2 to 512 pixels")
	case s.step < 20*time.Millisecond || s.step > 10*time.Second:
		return nil, errors.New("a step must take from 20ms to 10s")
	case s.columns < 1:
		return nil, errors.New("a strip must have at least 1 column")
	case moves > maxMoves:
		return nil, fmt.Errorf("%w: an animation may have %d moves, not %d", ErrLimit, maxMoves, moves)
	}
	return s, nil
}

func (s *scene) bounds() image.Rectangle {
	return image.Rect(0, 0, s.width*s.tile+2*s.margin, (len(s.start)+s.width-1)/s.width*s.tile+2*s.margin)
}

// square returns the pixels of a cell.
func (s *scene) square(cell int) image.Rectangle {
	return image.Rect(0, 0, s.tile, s.tile).Add(image.Pt(s.margin+cell%s.width*s.tile, s.margin+cell/s.width*s.tile))
}

// gap is the space between a tile and the edge of its cell.
func (s *scene) gap() float64    { return float64(s.tile) * 0.04 }
func (s *scene) radius() float64 { return float64(s.tile) * 0.12 }

// fontSize fits the longest label to a tile. It is 0 if that could not be read.
func (s *scene) fontSize() float64 {
	if size := float64(s.tile) * min(0.46, 1.25/float64(s.longest)); size >= 6 {
		return size
	}
	return 0
}
