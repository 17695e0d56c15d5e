package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/taquin/taquin/puzzle"
)

const (
	// The buttons of the moves have up to maxButtonRows, and scroll if they need more.
	maxButtonRows = 4
	// maxGoalRows is what the panel has room for.
	maxGoalRows = 10
)

// layout is where a puzzle's pieces and the buttons of its moves are drawn.
type layout struct {
	board, buttons grid
	buttonRows     int
	label          int // the width of the widest piece
	goalColumns    int // 0 if the goal does not fit the panel
}

func newLayout(p *puzzle.Puzzle, noColor bool) (l layout, err error) {
	start, _ := p.Start()
	cells := p.Cells()
	for i, piece := range start {
		label, _, _ := strings.Cut(piece, ":")
		if cells[i].Orientations > 1 {
			label += fmt.Sprint(":", cells[i].Orientations-1)
		}
		l.label = max(l.label, ansi.StringWidth(label))
	}
	pitch := image.Pt(1, 1)
	for _, name := range p.Moves() {
		pitch.X = min(max(pitch.X, ansi.StringWidth(name)+2), boardArea.Dx())
	}
	count, pieces := max(1, len(p.Moves())), boardArea
	l.buttonRows = rowsOf(count, boardArea.Dx()/pitch.X)
	columns := rowsOf(count, l.buttonRows)
	l.buttonRows = min(l.buttonRows, maxButtonRows)
	pieces.Max.Y -= l.buttonRows + 1
	l.buttons = newGrid(image.Rect(boardArea.Min.X, pieces.Max.Y, boardArea.Max.X, boardArea.Max.Y-1), image.Pt(columns, l.buttonRows), pitch)

	// A puzzle with no rows of its own is drawn in as few as fit.
	widths := []int{p.Width()}
	for rows := 1; p.Width() == 0 && rows <= pieces.Dy(); rows++ {
		widths = append(widths[:rows-1], rowsOf(len(cells), rows))
	}
	for _, width := range widths {
		if g, fits := largestGrid(pieces, image.Pt(width, rowsOf(len(cells), width)), l.label, noColor); fits {
			l.board = g
			if width*max(l.label+1, 2) <= panelArea.Dx()+1 {
				l.goalColumns = width
			} else if p.Width() == 0 {
				l.goalColumns = rowsOf(len(cells), rowsOf(len(cells), max(1, panelArea.Dx()/(l.label+1))))
			}
			if l.goalColumns > 0 && rowsOf(len(cells), l.goalColumns) > maxGoalRows {
				l.goalColumns = 0
			}
			return l, nil
		}
	}
	return l, fmt.Errorf("the puzzle's %d pieces, of up to %d characters, do not fit the terminal's board of %d by %d", len(cells), l.label, pieces.Dx(), pieces.Dy())
}

func rowsOf(count, columns int) int { return (count + columns - 1) / columns }

func (m *permuting) words() wording {
	return wording{
		opening: "Drag a piece, or choose a move and enter",
		aim:     "Make moves until the pieces match the goal. Each button is one step.",
		aside:   "If there are several goals, the nearest one is shown.",
		moving: []action{
			{keys: "arrows, w a s d", help: "choose a move; the pieces that it shifts are underlined"},
			{keys: "enter, space", help: "make it; or click it, or drag a piece to where it should go"},
		},
	}
}

func (m *permuting) mode() string {
	if m.held != noCell {
		return "Drop it where a move would take it"
	}
	return ""
}

func (m *permuting) hinted(move string, proven bool) string { //nolint:unused // called through the generic interface kind
	if proven {
		return "Hint: " + move
	}
	return "Try " + move + " (not proven best)"
}

func (m *permuting) drawName(c *canvas, _, strong style) {
	const room = 36
	c.centre(screen, 0, ansi.Truncate(m.puzzle().Name(), room, "…"), strong)
}

// nearestGoal returns the goal at which the best solution known ends, or else the first.
func (m *permuting) nearestGoal() puzzle.State {
	p := m.puzzle()
	goals := p.Goals()
	if len(goals) == 1 {
		return goals[0]
	}
	end, _ := p.Apply(m.state(), m.reading().Solution...) // they have been replayed
	return goals[max(0, slices.IndexFunc(goals, end.Matches))]
}

func (m *permuting) drawBoard(c *canvas) {
	goal := m.nearestGoal()
	hint, hinting := m.hintedMove()
	shown := m.chosen
	if hinting {
		shown = slices.Index(m.names, hint)
	}
	for cell, piece := range m.state() {
		area := m.board.area(cell)
		c.onPress(area, func(image.Point) tea.Cmd {
			m.held = cell
			return nil
		})
		shifted := m.sources[shown][cell] != cell && !m.session.Won()
		m.drawTile(c, area, tile{
			label:      ansi.Truncate(piece, m.label, "…"), // an unnamed piece may have any label
			lit:        cell == m.held || hinting && shifted,
			home:       goal[cell] != puzzle.Any && puzzle.State{piece}.Matches(goal[cell:cell+1]),
			underlined: shifted,
		})
	}
	m.drawButtons(c)
}

// drawButtons draws the rows of buttons around the chosen one.
func (m *permuting) drawButtons(c *canvas) {
	g := m.buttons
	top := max(0, min(m.chosen/g.width-m.buttonRows/2, rowsOf(len(m.names), g.width)-m.buttonRows))
	first, end := top*g.width, min(len(m.names), (top+m.buttonRows)*g.width)
	hint, hinting := m.hintedMove()
	for move := first; move < end; move++ {
		area, look := g.area(move-first), style{reverse: move == m.chosen, bold: move == m.chosen}
		if hinting && m.names[move] == hint {
			look.fg, look.bold = amber, true
		}
		c.write(area.Min, " "+ansi.Truncate(m.names[move], area.Dx()-2, "…")+" ", look)
		c.onPress(area, func(image.Point) tea.Cmd {
			m.chosen = move
			return m.move(m.names[move])
		})
	}
	if end-first < len(m.names) {
		c.centre(boardArea, g.origin.Y+m.buttonRows, fmt.Sprintf("moves %d to %d of %d; ↑↓ for more", first+1, end, len(m.names)), style{faint: true})
	}
}

func (m *permuting) goalRows() int {
	if m.goalColumns == 0 {
		return 1
	}
	return rowsOf(len(m.state()), m.goalColumns)
}

func (m *permuting) drawGoal(c *canvas, area image.Rectangle) {
	caption := "goal"
	if count := len(m.puzzle().Goals()); count > 1 && m.reading().Exact() {
		caption = fmt.Sprintf("the nearest of %d goals", count)
	} else if count > 1 {
		caption = fmt.Sprintf("one of %d goals", count)
	}
	c.centre(area, area.Min.Y, caption, style{faint: true})
	area.Min.Y++
	if m.goalColumns == 0 {
		c.centre(area, area.Min.Y, "too large to show here", style{faint: true})
		return
	}
	g := goalGrid(area, m.goalColumns, m.label)
	for cell, piece := range m.nearestGoal() {
		drawGoalCell(c, g.area(cell), ansi.Truncate(piece, m.label, "…"), m.goalLook(g, cell))
	}
}
