package tui

import (
	"fmt"
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

func (m *sliding) words() wording {
	w := wording{
		opening: "Slide with the arrows, or click a tile",
		aim:     "Slide the tiles until the board matches the goal. One slide is one step.",
		aside:   "All arrangements fall into two partitions, and no slide leads out of one.",
		moving:  []action{{keys: "arrows, w a s d", help: "slide a tile that way; or click any tile in the blank's line"}},
		others: []action{
			{keys: "<  >", help: "a smaller or larger board; [ ] for width, { } for height"},
			{"g", "choose a cell of the goal, and enter to press it; or click", "g goal"},
			{help: "a tile takes the blank there; the blank picks a random goal"},
		},
	}
	if !m.goal().IsOrdinary() {
		w.aside = "Walls stay, equal tiles may trade places, and any tile may end on a ?."
	}
	if m.goal().Blank() < 0 {
		w.others = w.others[:1]
	}
	return w
}

func (m *sliding) goalRows() int { return m.goal().Size().Height() }

func (m *sliding) mode() string {
	if m.cursor != noCursor {
		return "Arrows choose, enter presses, esc ends"
	}
	return ""
}

func (m *sliding) hinted(move board.Move, proven bool) string { //nolint:unused // called through the generic interface kind
	label := m.labels.Label(m.state().Tile(m.tileOf(move)))
	if proven {
		return fmt.Sprintf("Hint: slide %s %v", label, move)
	}
	return fmt.Sprintf("Try sliding %s %v (not proven best)", label, move)
}

func (m *sliding) drawName(c *canvas, bar, strong style) {
	size := c.centre(screen, 0, fmt.Sprintf("%d×%d", m.goal().Size().Width(), m.goal().Size().Height()), strong)
	m.keyButton(c, c.write(image.Pt(size.Min.X-4, 0), "  ‹ ", bar), "<")
	m.keyButton(c, c.write(image.Pt(size.Max.X, 0), " ›  ", bar), ">")
}

var arrows = [...]string{board.Up: "↑", board.Left: "←", board.Right: "→", board.Down: "↓"}

// tileOf returns the cell of the tile that a move slides.
func (m *sliding) tileOf(move board.Move) int {
	cell, _ := m.state().Size().Step(m.state().Blank(), move)
	return cell
}

// widestLabel returns the columns that the label of any of a board's tiles needs.
func widestLabel(b board.Board, labels notation.Labels) int {
	widest := 1
	for _, tile := range b.Tiles() {
		if tile > 0 {
			widest = max(widest, ansi.StringWidth(labels.Label(tile)))
		}
	}
	return widest
}

func (m *sliding) drawBoard(c *canvas) {
	// The hint's arrow takes a column more. What Check accepts fits.
	g, _ := largestGrid(boardArea, sides(m.goal().Size()), widestLabel(m.state(), m.labels)+1, m.noColor)
	move, hinting := m.hintedMove()
	for cell, number := range m.state().Tiles() {
		area := g.area(cell)
		if number == board.Wall {
			drawWall(c, area)
		}
		if number <= 0 {
			continue
		}
		c.onPress(area, func(image.Point) tea.Cmd {
			m.cursor = noCursor
			return m.move(game.Press(m.state(), cell)...)
		})
		t := tile{
			label:  m.labels.Label(number),
			home:   number == m.goal().Tile(cell),
			shaded: g.pitch.Y == 1 && g.colour(cell) == 0, // rows that touch need telling apart
		}
		if hinting && m.deal == nil && cell == m.tileOf(move) {
			t.label, t.lit = t.label+arrows[move], true
		}
		m.drawTile(c, area, t)
	}
}

func drawWall(c *canvas, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		c.write(image.Pt(area.Min.X, y), strings.Repeat("░", area.Dx()-1), style{faint: true})
	}
}

// drawGoal draws the goal, under its caption, from the top of an area.
func (m *sliding) drawGoal(c *canvas, area image.Rectangle) {
	caption := style{faint: true}
	if m.cursor != noCursor {
		caption = style{fg: m.palette().text, bold: true}
	}
	m.keyButton(c, c.centre(area, area.Min.Y, "goal", caption), "g")
	area.Min.Y++
	g := goalGrid(area, m.goal().Size().Width(), widestLabel(m.goal(), m.labels))
	for cell, number := range m.goal().Tiles() {
		label, look := m.labels.Label(number), m.goalLook(g, cell)
		switch number {
		case board.Blank:
			label, look = "·", style{bold: true}
		case board.Wall:
			label, look = "░", style{faint: true}
		case board.Open:
			look = style{faint: true}
		}
		if cell == m.cursor {
			look = style{fg: amber, bold: true, reverse: true}
		}
		drawGoalCell(c, g.area(cell), label, look)
		c.onPress(g.area(cell), func(image.Point) tea.Cmd { return m.pressGoal(cell) })
	}
}
