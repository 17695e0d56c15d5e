package tui

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/board"
)

// grid places the cells of a board in the middle of an area.
type grid struct {
	origin, pitch image.Point
	width         int
}

func newGrid(area image.Rectangle, size, pitch image.Point) grid {
	spare := area.Size().Sub(image.Pt(pitch.X*size.X, pitch.Y*size.Y))
	return grid{area.Min.Add(spare.Add(image.Pt(1, 0)).Div(2)), pitch, size.X}
}

func (g grid) area(cell int) image.Rectangle {
	corner := g.origin.Add(image.Pt(cell%g.width*g.pitch.X, cell/g.width*g.pitch.Y))
	return image.Rectangle{corner, corner.Add(g.pitch)}
}

// tileSizes holds the columns and rows for each tile, gaps included, from the
// largest. A character is about twice as tall as it is wide.
var tileSizes = [...]image.Point{{11, 5}, {9, 4}, {7, 3}, {6, 3}, {6, 2}, {5, 2}, {4, 2}, {4, 1}}

// largestGrid returns the grid with the largest tiles that fits an area, and holds labels of the given width.
func largestGrid(area image.Rectangle, size image.Point, label int, noColor bool) (g grid, fits bool) {
	for _, pitch := range append(tileSizes[:], image.Pt(3, 1), image.Pt(2, 1)) {
		if pitch.Y > 2 {
			pitch.X = max(pitch.X, label+3)
		}
		pitch.X = max(pitch.X, label+1)
		// An outline has no middle row unless its height is odd.
		if pitch.X*size.X <= area.Dx() && pitch.Y*size.Y <= area.Dy() && (!noColor || pitch.Y != 4) {
			return newGrid(area, size, pitch), true
		}
	}
	return grid{}, false
}

func sides(size board.Size) image.Point { return image.Pt(size.Width(), size.Height()) }

// tile is a piece as it is drawn.
type tile struct {
	label      string
	lit        bool // by the hint or the mouse
	home       bool // on a cell where the goal wants it
	shaded     bool
	underlined bool
}

func (m *model[S, M]) drawTile(c *canvas, area image.Rectangle, t tile) {
	look, outline := style{fg: white, bg: slate}, "╭─╮│ │╰─╯"
	switch {
	case m.deal != nil:
		look = style{fg: grey, bg: slate, faint: m.noColor}
	case t.lit:
		look, outline = style{fg: black, bg: amber, bold: true, reverse: m.noColor && area.Dy() < 3}, "╔═╗║ ║╚═╝"
	case t.home:
		look, outline = style{fg: white, bg: m.palette().tile, bold: true}, "┏━┓┃ ┃┗━┛"
	case t.shaded:
		look.bg = slate + 2
	}
	look.underline = t.underlined && m.deal == nil
	if m.noColor {
		drawOutlined(c, area, t.label, look, outline)
	} else {
		drawFilled(c, area, t.label, look)
	}
}

// goalGrid places the cells of a goal, with labels of up to a width, in the rows of an area.
func goalGrid(area image.Rectangle, columns, label int) grid {
	return newGrid(area, image.Pt(columns, area.Dy()), image.Pt(max(label+1, min(label+2, area.Dx()/columns)), 1))
}

// colour returns 0 or 1, as on a chessboard.
func (g grid) colour(cell int) int { return (cell/g.width + cell%g.width) % 2 }

func (m *model[S, M]) goalLook(g grid, cell int) style {
	return style{fg: white, bg: m.palette().goal[g.colour(cell)]}
}

func drawGoalCell(c *canvas, area image.Rectangle, label string, look style) {
	c.write(area.Min, strings.Repeat(" ", max(0, area.Dx()-1-ansi.StringWidth(label)))+label+" ", look)
}

// drawFilled draws a block of colour, with a gap to its neighbours.
func drawFilled(c *canvas, area image.Rectangle, label string, look style) {
	area.Max.X -= max(1, min(1+area.Dx()/9, area.Dx()-ansi.StringWidth(label)))
	if area.Dy()%2 == 0 {
		area.Max.Y--
	} else if area.Dy() > 1 {
		c.outline(area, "▄▄▄   ▀▀▀", style{fg: look.bg})
		area.Min.Y, area.Max.Y = area.Min.Y+1, area.Max.Y-1
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.write(image.Pt(area.Min.X, y), strings.Repeat(" ", area.Dx()), style{bg: look.bg})
	}
	c.centre(area, area.Min.Y+area.Dy()/2, label, look)
}

func drawOutlined(c *canvas, area image.Rectangle, label string, look style, outline string) {
	if area.Dy() < 3 {
		c.write(area.Min, strings.Repeat(" ", max(0, min(3, area.Dx()-1)-ansi.StringWidth(label)))+label, look)
		return
	}
	c.outline(area, outline, look)
	c.centre(area, area.Min.Y+area.Dy()/2, label, look)
}
