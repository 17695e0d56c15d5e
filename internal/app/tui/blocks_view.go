package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/blocks"
	metrics "github.com/taquin/taquin/search"
)

var stepTexts = map[metrics.Metric]string{
	metrics.SingleTile: "One step takes one piece by one cell.",
	metrics.Slide:      "One step takes one piece along a straight line, however far.",
	metrics.Piece:      "One step takes one piece along any path, however far.",
}

func (m *blocking) words() wording {
	w := wording{
		opening: "Drag a piece, or use tab and the arrows",
		aim:     "Slide the pieces until each that the goal shows is in its place.",
		aside:   stepTexts[m.rules.Metric()],
		moving: []action{
			{"tab", "choose the next piece; or click one, or type its capital", ""},
			{"arrows, w a s d", "move the chosen piece; or drag any piece", ""},
			{"enter", "make the move that the hint shows", ""},
		},
	}
	if m.levels != nil {
		w.others = []action{{"<  >", "an easier or a harder level", "> next level"}}
	}
	return w
}

func (m *blocking) goalRows() int { return m.state().Size().Height() }

func (m *blocking) mode() string { return "" }

func (m *blocking) hinted(move blocks.Move, proven bool) string { //nolint:unused // called through the generic interface kind
	text := m.pieceAt(move.Cell).Label + " " + strings.NewReplacer("U", "↑", "D", "↓", "L", "←", "R", "→").Replace(move.Path)
	if proven {
		return "Hint: move " + text
	}
	return "Try " + text + " (not proven best)"
}

func (m *blocking) drawName(c *canvas, bar, strong style) {
	name := strings.Replace(m.state().Size().String(), "x", "×", 1) + " " + string(m.state().Pieces())
	if at := m.layout().level; at != noLevel {
		name = m.levels[at].title
	}
	area := c.centre(screen, 0, name, strong)
	if m.levels != nil {
		m.keyButton(c, c.write(image.Pt(area.Min.X-4, 0), "  ‹ ", bar), "<")
		m.keyButton(c, c.write(image.Pt(area.Max.X, 0), " ›  ", bar), ">")
	}
}

// widestCell returns the columns that any of some labels needs.
func widestCell(labels []string) (widest int) {
	for _, label := range labels {
		widest = max(widest, ansi.StringWidth(label))
	}
	return widest
}

// grid has the largest cells that fit. What CheckBlocks accepts fits with cells of one row.
func (m *blocking) grid() grid {
	size, label := sides(m.state().Size()), widestCell(m.state().Cells())
	pitch := image.Pt(max(label+1, min(label+3, boardArea.Dx()/size.X)), 1)
	for rows := 2; rows <= 4; rows++ {
		columns := max(2*rows+1, label+3)
		if columns*size.X <= boardArea.Dx() && rows*size.Y <= boardArea.Dy() {
			pitch = image.Pt(columns, rows)
		}
	}
	return newGrid(boardArea, size, pitch)
}

// The colours of the pieces that the goal names, and of the others. Neighbours need telling apart where rows touch.
const red ansi.IndexedColor = 160

var blockColours = [...]ansi.IndexedColor{60, 66, 95, 101, 24}

func (m *blocking) drawBoard(c *canvas) {
	g, goal := m.grid(), m.layout().goal.Cells()
	for cell, label := range m.state().Cells() {
		area := g.area(cell)
		middle := image.Pt(area.Min.X+(area.Dx()-1)/2, area.Min.Y+(area.Dy()-1)/2)
		switch {
		case label == blocks.Wall:
			drawWall(c, area)
		case goal[cell] != blocks.Open && goal[cell] != blocks.Empty && m.state().Pieces() != blocks.Tiles:
			c.write(middle, "×", style{fg: red, bold: true})
		default:
			c.write(middle, "·", style{faint: true})
		}
	}
	hint, hinting := m.hintedMove()
	for _, p := range m.state().All() {
		colour := blockColours[int(p.Label[len(p.Label)-1])%len(blockColours)]
		away := slices.ContainsFunc(p.Cells, func(cell int) bool { return goal[cell] != p.Label })
		switch {
		case m.deal != nil:
			colour = slate
		case hinting && p.Cells[0] == hint.Cell:
			colour = amber
		case !away:
			colour = m.palette().tile
		case m.state().Pieces() == blocks.Tiles:
			colour = slate + ansi.IndexedColor(2*g.colour(p.Cells[0]))
		case slices.Contains(goal, p.Label):
			colour = red
		}
		m.drawPiece(c, g, p, colour)
	}
}

// drawPiece leaves a column and half a row between a cell and its neighbours, unless they are of the piece too.
func (m *blocking) drawPiece(c *canvas, g grid, p blocks.Piece, colour ansi.IndexedColor) {
	text, chosen := style{fg: white, bg: colour, bold: true, reverse: m.noColor}, slices.Contains(p.Cells, m.chosen)
	if colour == amber {
		text.fg = black
	}
	for _, cell := range p.Cells {
		area := g.area(cell)
		has := func(right, down int) bool {
			return cell%g.width+right < g.width && slices.Contains(p.Cells, cell+right+down*g.width)
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			isEdge := y == area.Max.Y-1 && area.Dy() > 1
			fill := func(joined bool) string {
				if isEdge && !joined {
					return "▀"
				}
				return "█"
			}
			row := strings.Repeat(fill(has(0, 1)), area.Dx()-1)
			if has(1, 0) {
				row += fill(has(0, 1) && has(1, 1))
			}
			c.write(image.Pt(area.Min.X, y), row, style{fg: colour})
		}
		c.onPress(area, func(image.Point) tea.Cmd {
			m.chosen, m.held = cell, cell
			return nil
		})
		if cell != p.Cells[0] && area.Dy() > 1 {
			continue
		}
		label := p.Label
		area.Max.X--
		text.underline = chosen && area.Dx() < ansi.StringWidth(label)+2
		if chosen && !text.underline {
			label = "[" + label + "]"
		}
		c.centre(area, area.Min.Y+(area.Dy()-1)/2, label, text)
	}
}

// drawGoal draws the goal, under its caption, from the top of an area.
func (m *blocking) drawGoal(c *canvas, area image.Rectangle) {
	c.centre(area, area.Min.Y, "goal", style{faint: true})
	area.Min.Y++
	g, own := goalGrid(area, m.state().Size().Width(), widestCell(m.state().Cells())), m.state().Cells()
	for cell, label := range m.layout().goal.Cells() {
		look := m.goalLook(g, cell)
		switch {
		case own[cell] == blocks.Wall:
			label, look = "░", style{faint: true}
		case label == blocks.Empty:
			label, look = "·", style{bold: true}
		case label == blocks.Open:
			look = style{faint: true}
		}
		drawGoalCell(c, g.area(cell), label, look)
	}
}
