package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// Blocks is a board of rigid pieces, with some moves to play. Its methods draw as those of a [Grid] do.
// The pieces that the goal names are red until they are in place, and the cells that they must reach are marked.
type Blocks struct {
	Size board.Size
	// Pieces holds the pieces, and Walls the cells of the walls. Cells count from 0, row by row.
	Pieces []Block
	Walls  []int
	// Goal, if set, holds for each cell the label that must come there, or "".
	Goal  []string
	Moves []BlockMove
}

// Block is one piece of [Blocks].
type Block struct {
	Label string
	Cells []int
}

// BlockMove takes the piece that covers a cell along a path, which has a letter of UDLR for each cell that it goes.
type BlockMove struct {
	// Name is the caption in a strip.
	Name string
	Cell int
	Path string
}

// SVG writes a picture in which the moves, if there are any, are played.
func (b Blocks) SVG(w io.Writer, options Options) error { return b.write(w, options, (*scene).svg) }

// PNG writes a picture of the pieces before any move.
func (b Blocks) PNG(w io.Writer, options Options) error { return b.write(w, options, (*scene).png) }

// GIF writes a picture in which the moves are played.
func (b Blocks) GIF(w io.Writer, options Options) error { return b.write(w, options, (*scene).gif) }

// StripSVG writes the pieces before and after each move, side by side.
func (b Blocks) StripSVG(w io.Writer, options Options) error {
	return b.write(w, options, (*scene).stripSVG)
}

// StripPNG is like [Blocks.StripSVG].
func (b Blocks) StripPNG(w io.Writer, options Options) error {
	return b.write(w, options, (*scene).stripPNG)
}

func (b Blocks) write(w io.Writer, options Options, format func(*scene, io.Writer) error) error {
	s, err := b.scene(options)
	return s.write(w, err, format)
}

// scene has a move for each straight part of a path.
func (b Blocks) scene(options Options) (*scene, error) {
	cells, steps := b.Size.Cells(), 0
	for _, m := range b.Moves {
		steps += len(m.Path)
	}
	switch {
	case cells == 0:
		return nil, errors.New("blocks need a size")
	case b.Goal != nil && len(b.Goal) != cells:
		return nil, fmt.Errorf("the goal has %d cells, and the board %d", len(b.Goal), cells)
	case options.Picture != nil:
		return nil, errors.New("a picture is cut up only among tiles with one blank")
	case steps > maxGridSlides/cells:
		return nil, fmt.Errorf("%w: blocks on %d cells may go %d steps, not %d", ErrLimit, cells, maxGridSlides/cells, steps)
	}
	s, err := newScene(b.Size.Width(), cells, len(b.Moves), options)
	if err != nil {
		return nil, err
	}
	s.title, s.hasBlocks = fmt.Sprintf("Sliding blocks on %v cells", b.Size), true
	owners, err := b.place(s)
	if err != nil {
		return nil, err
	}
	pieces := slices.Clone(b.Pieces)
	for i, m := range b.Moves {
		if m.Cell < 0 || m.Cell >= cells || owners[m.Cell] <= 0 || m.Path == "" {
			return nil, fmt.Errorf("move %d has no piece or no path", i+1)
		}
		piece := &pieces[owners[m.Cell]-1]
		for path := m.Path; path != ""; {
			rest, from := strings.TrimLeft(path, path[:1]), piece.Cells
			for range len(path) - len(rest) {
				if !b.step(owners, piece, path[0]) {
					return nil, fmt.Errorf("move %d cannot be made", i+1)
				}
			}
			leg := move{name: m.Name, goesOn: rest != ""}
			for k, t := range b.tiles(*piece) {
				leg.slides = append(leg.slides, slide{from[k], piece.Cells[k], t})
			}
			s.moves, path = append(s.moves, leg), rest
		}
	}
	return s, nil
}

// place puts the walls, the marks and the pieces in a scene. It returns each cell's piece from 1, or −1 for a wall.
func (b Blocks) place(s *scene) ([]int, error) {
	owners := make([]int, b.Size.Cells())
	for owner, piece := range append([]Block{{Cells: b.Walls}}, b.Pieces...) {
		for _, cell := range piece.Cells {
			if cell < 0 || cell >= len(owners) || owners[cell] != 0 {
				return nil, fmt.Errorf("cell %d is off the board, or is taken twice", cell)
			}
			owners[cell], s.start[cell].wall = cmp.Or(owner, -1), owner == 0
		}
	}
	for _, piece := range b.Pieces {
		s.longest = max(s.longest, utf8.RuneCountInString(piece.Label))
		for i, t := range b.tiles(piece) {
			s.start[piece.Cells[i]] = t
		}
	}
	for cell, label := range b.Goal {
		if label != "" && b.hasFewWanted() {
			s.marked = append(s.marked, cell)
		}
	}
	return owners, nil
}

// hasFewWanted reports whether the goal names at most half of the pieces. Otherwise colour would single out none.
func (b Blocks) hasFewWanted() bool {
	wanted := 0
	for _, piece := range b.Pieces {
		if slices.Contains(b.Goal, piece.Label) {
			wanted++
		}
	}
	return wanted <= max(1, len(b.Pieces)/2)
}

var blockSteps = map[byte]image.Point{'U': {0, -1}, 'D': {0, 1}, 'L': {-1, 0}, 'R': {1, 0}}

// beside returns the cell at an offset from another, or −1.
func (b Blocks) beside(cell int, offset image.Point) int {
	width := b.Size.Width()
	to := image.Pt(cell%width, cell/width).Add(offset)
	if !to.In(image.Rect(0, 0, width, b.Size.Height())) {
		return -1
	}
	return to.Y*width + to.X
}

// step moves a piece by one cell, and reports whether it could.
func (b Blocks) step(owners []int, piece *Block, letter byte) bool {
	offset, ok := blockSteps[letter]
	owner, cells := owners[piece.Cells[0]], slices.Clone(piece.Cells)
	for _, cell := range cells {
		owners[cell] = 0
	}
	for i, cell := range cells {
		cells[i] = b.beside(cell, offset)
		if !ok || cells[i] < 0 || owners[cells[i]] != 0 {
			return false
		}
		owners[cells[i]] = owner
	}
	piece.Cells = cells
	return true
}

// tiles returns a tile for each cell of a piece. The label is on the one nearest to its middle.
func (b Blocks) tiles(piece Block) []tile {
	width, covered, wanted := b.Size.Width(), 0, 0
	var sum image.Point
	for _, cell := range piece.Cells {
		sum = sum.Add(image.Pt(cell%width, cell/width))
	}
	for cell, label := range b.Goal {
		if label != piece.Label {
			continue
		}
		wanted++
		if slices.Contains(piece.Cells, cell) {
			covered++
		}
	}
	look := tile{label: piece.Label, bare: true, inPlace: covered > 0 && covered == min(wanted, len(piece.Cells))}
	look.wanted = wanted > 0 && b.hasFewWanted()
	tiles, middle, nearest := make([]tile, len(piece.Cells)), 0, math.MaxInt
	for i, cell := range piece.Cells {
		tiles[i] = look
		for y := range 3 {
			for x := range 3 {
				tiles[i].joined[y][x] = slices.Contains(piece.Cells, b.beside(cell, image.Pt(x-1, y-1)))
			}
		}
		off := image.Pt(cell%width, cell/width).Mul(len(tiles)).Sub(sum)
		if distance := off.X*off.X + off.Y*off.Y; distance < nearest {
			middle, nearest = i, distance
		}
	}
	if len(tiles) > 0 {
		tiles[middle].bare = false
	}
	return tiles
}

// part is a rectangle of a tile's face, in pixels from the corner of its cell.
type part struct {
	left, top, right, bottom float64
	rounded                  bool
}

// face returns the parts whose union is a tile's face: a rounded square, and what joins that to the rest of its piece.
// Those reach beyond the cell by overlap.
func (s *scene) face(joined [3][3]bool, overlap float64) []part {
	side, gap := float64(s.tile), s.gap()
	parts := []part{{gap, gap, side - gap, side - gap, true}}
	from, to := [3]float64{-overlap, gap, side / 2}, [3]float64{side / 2, side - gap, side + overlap}
	for y, row := range joined {
		for x, isOwn := range row {
			if isOwn && joined[1][x] && joined[y][1] && (x != 1 || y != 1) {
				parts = append(parts, part{from[x], from[y], to[x], to[y], false})
			}
		}
	}
	return parts
}
