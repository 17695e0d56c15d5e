package tui

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
)

// grid places the cells of a board in the middle of an area.
type grid struct {
	origin, pitch image.Point
	width         int
}

func newGrid(area image.Rectangle, size board.Size, pitch image.Point) grid {
	spare := area.Size().Sub(image.Pt(pitch.X*size.Width(), pitch.Y*size.Height()))
	return grid{area.Min.Add(spare.Add(image.Pt(1, 0)).Div(2)), pitch, size.Width()}
}

func (g grid) area(cell int) image.Rectangle {
	corner := g.origin.Add(image.Pt(cell%g.width*g.pitch.X, cell/g.width*g.pitch.Y))
	return image.Rectangle{corner, corner.Add(g.pitch)}
}

// tileSizes holds the columns and rows for each tile, gaps included, from the
// largest. A character is about twice as tall as it is wide.
var tileSizes = [...]image.Point{{11, 5}, {9, 4}, {7, 3}, {6, 3}, {6, 2}, {5, 2}, {4, 2}, {4, 1}}

func (m *model) boardGrid() grid {
	size, pitch := m.session.Now.Board.Size(), image.Point{}
	for _, pitch = range tileSizes {
		// An outline has no middle row unless its height is odd.
		if pitch.X*size.Width() <= boardArea.Dx() && pitch.Y*size.Height() <= boardArea.Dy() && (!m.noColor || pitch.Y != 4) {
			break
		}
	}
	return newGrid(boardArea, size, pitch)
}

var arrows = [...]string{board.Up: "↑", board.Left: "←", board.Right: "→", board.Down: "↓"}

// hinted returns the move that the hint shows, and the cell of its tile.
func (m *model) hinted() (move board.Move, cell int, ok bool) {
	if move, ok = m.reading().Hint(); !ok || !m.hint {
		return 0, 0, false
	}
	cell, ok = m.session.Now.Board.Size().Step(m.session.Now.Board.Blank(), move)
	return move, cell, ok
}

func (m *model) drawBoard(c *canvas) {
	g := m.boardGrid()
	move, hintCell, hinting := m.hinted()
	for cell := range m.session.Now.Board.Size().Cells() {
		if cell == m.session.Now.Board.Blank() {
			continue
		}
		area, tile := g.area(cell), m.session.Now.Board.Tile(cell)
		c.onPress(area, func(image.Point) tea.Cmd {
			m.cursor = noCursor
			return m.slide(m.session.Now.Press(cell)...)
		})
		label, look, outline := strconv.Itoa(tile), style{fg: white, bg: slate}, "╭─╮│ │╰─╯"
		switch {
		case m.deal != nil:
			look = style{fg: grey, bg: slate, faint: m.noColor}
		case hinting && cell == hintCell:
			label, look, outline = label+arrows[move], style{fg: black, bg: amber, bold: true}, "╔═╗║ ║╚═╝"
		case tile == m.goal().Tile(cell):
			look, outline = style{fg: white, bg: m.palette().tile, bold: true}, "┏━┓┃ ┃┗━┛"
		case g.pitch.Y == 1 && (cell/g.width+cell%g.width)%2 == 0:
			look.bg = slate + 2 // rows that touch need telling apart
		}
		if m.noColor {
			drawOutlined(c, area, label, look, outline)
		} else {
			drawFilled(c, area, label, look)
		}
	}
}

// drawFilled draws a block of colour, with a gap to its neighbours.
func drawFilled(c *canvas, area image.Rectangle, label string, look style) {
	area.Max.X -= 1 + area.Dx()/9
	if area.Dy()%2 == 0 {
		area.Max.Y--
	} else if area.Dy() > 1 {
		c.outline(area, "▄▄▄   ▀▀▀", style{fg: look.bg})
		area.Min.Y, area.Max.Y = area.Min.Y+1, area.Max.Y-1
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.write(image.Pt(area.Min.X, y), strings.Repeat(" ", area.Dx()), look)
	}
	c.centre(area, area.Min.Y+area.Dy()/2, label, look)
}

func drawOutlined(c *canvas, area image.Rectangle, label string, look style, outline string) {
	if area.Dy() < 3 {
		c.write(area.Min, fmt.Sprintf("%3s", label), look)
		return
	}
	c.outline(area, outline, look)
	c.centre(area, area.Min.Y+area.Dy()/2, label, look)
}

// drawGoal draws the goal, under its caption, from the top of an area.
func (m *model) drawGoal(c *canvas, area image.Rectangle) {
	size := m.goal().Size()
	caption := style{faint: true}
	if m.cursor != noCursor {
		caption = style{fg: m.palette().text, bold: true}
	}
	m.keyButton(c, c.centre(area, area.Min.Y, "goal", caption), "g")
	area.Min.Y++
	area.Max.Y = area.Min.Y + size.Height()
	digits := len(strconv.Itoa(size.Cells() - 1))
	g := newGrid(area, size, image.Pt(min(digits+2, area.Dx()/size.Width()), 1))
	for cell := range size.Cells() {
		label, look := strconv.Itoa(m.goal().Tile(cell)), style{fg: white, bg: m.palette().goal[(cell/g.width+cell%g.width)%2]}
		if cell == m.goal().Blank() {
			label, look = "·", style{bold: true}
		}
		if cell == m.cursor {
			look = style{fg: amber, bold: true, reverse: true}
		}
		c.write(g.area(cell).Min, fmt.Sprintf("%*s ", g.pitch.X-1, label), look)
		c.onPress(g.area(cell), func(image.Point) tea.Cmd { return m.pressGoal(cell) })
	}
}
