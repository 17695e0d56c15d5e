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
