package tui

import (
	"fmt"
	"image"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/solve"
)

var slidingWords = wording{
	opening: "Slide with the arrows, or click a tile",
	keys:    []string{"h hint", "u undo", "r restart", "n new", "g goal", "p partition", "? help", "q quit"},
	help: []string{
		"Slide the tiles until the board matches the goal. One slide is one step.",
		"The needle points at the fewest steps that remain, and ◆ marks the start;",
		"the top sign reads remaining:made. A band means bounds, not yet a proof.",
		"All arrangements fall into two partitions, and no slide leads out of one.",
	},
	helpKeys: [][2]string{
		{"arrows, w a s d", "slide a tile that way; or click any tile in the blank's line"},
		{"h", "show the best move"},
		{"u  y  r", "undo, redo, restart"},
		{"n", "deal a new board"},
		{"-  +", "difficulty; also page down and up, home and end, or drag"},
		{"g", "choose a cell of the goal, and enter to press it; or click"},
		{"", "a tile takes the blank there; the blank picks a random goal"},
		{"p", "switch board and goal to the other partition"},
		{"<  >", "a smaller or larger board; [ ] for width, { } for height"},
		{"q", "quit"},
	},
}

func (m *sliding) words() wording { return slidingWords }
func (m *sliding) goalRows() int  { return m.goal().Size().Height() }

func (m *sliding) mode() string {
	if m.cursor != noCursor {
		return "Arrows choose, enter presses, esc ends"
	}
	return ""
}

func (m *sliding) hinted(move board.Move, proven bool) string { //nolint:unused // called through the generic interface kind
	tile := m.session.Now.Position.Board.Tile(m.tileOf(move))
	if proven {
		return fmt.Sprintf("Hint: slide %d %v", tile, move)
	}
	return fmt.Sprintf("Try sliding %d %v (not proven best)", tile, move)
}

func (m *sliding) drawName(c *canvas, bar, strong style) {
	size := c.centre(screen, 0, fmt.Sprintf("%d×%d", m.goal().Size().Width(), m.goal().Size().Height()), strong)
	m.keyButton(c, c.write(image.Pt(size.Min.X-4, 0), "  ‹ ", bar), "<")
	m.keyButton(c, c.write(image.Pt(size.Max.X, 0), " ›  ", bar), ">")
}

// dialScale grows in round steps.
func (m *sliding) dialScale() int {
	slider := game.SliderFor(m.goal())
	if !slider.Shuffled {
		return slider.Max
	}
	// Upper bounds start far too high and fall fast, so the scale rests on the lower ones.
	scale, most := 80, max(m.reading().Lower, m.session.Start.Reading.Lower)
	if m.goal().Size().Cells() > solve.ProvenCells {
		most += most * 3 / 4
	}
	for scale < most {
		scale *= 2
	}
	return scale
}

var arrows = [...]string{board.Up: "↑", board.Left: "←", board.Right: "→", board.Down: "↓"}

// tileOf returns the cell of the tile that a move slides.
func (m *sliding) tileOf(move board.Move) int {
	cell, _ := m.session.Now.Position.Board.Size().Step(m.session.Now.Position.Board.Blank(), move)
	return cell
}

func (m *sliding) drawBoard(c *canvas) {
	g, _ := largestGrid(boardArea, sides(m.goal().Size()), 2, m.noColor) // every size that can be played fits
	move, hinting := m.hintedMove()
	for cell := range m.session.Now.Position.Board.Size().Cells() {
		if cell == m.session.Now.Position.Board.Blank() {
			continue
		}
		area, tile := g.area(cell), m.session.Now.Position.Board.Tile(cell)
		c.onPress(area, func(image.Point) tea.Cmd {
			m.cursor = noCursor
			return m.move(m.session.Now.Position.Press(cell)...)
		})
		label, look, outline := strconv.Itoa(tile), style{fg: white, bg: slate}, "╭─╮│ │╰─╯"
		switch {
		case m.deal != nil:
			look = style{fg: grey, bg: slate, faint: m.noColor}
		case hinting && cell == m.tileOf(move):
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

// drawGoal draws the goal, under its caption, from the top of an area.
func (m *sliding) drawGoal(c *canvas, area image.Rectangle) {
	size := m.goal().Size()
	caption := style{faint: true}
	if m.cursor != noCursor {
		caption = style{fg: m.palette().text, bold: true}
	}
	m.keyButton(c, c.centre(area, area.Min.Y, "goal", caption), "g")
	area.Min.Y++
	area.Max.Y = area.Min.Y + size.Height()
	digits := len(strconv.Itoa(size.Cells() - 1))
	g := newGrid(area, sides(size), image.Pt(min(digits+2, area.Dx()/size.Width()), 1))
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
