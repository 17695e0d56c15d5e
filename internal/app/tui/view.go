package tui

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize/english"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
)

// The parts of the screen.
var (
	screen    = image.Rect(0, 0, screenWidth, screenHeight)
	boardArea = image.Rect(1, 2, 44, 20)
	panelArea = image.Rect(45, 1, 78, 21) // the signs, the gauge and the goal
	track     = image.Rect(19, 22, 61, 23)
)

const statusRow = 20

// Colours from the fixed 256, chosen to read on dark and light terminals alike.
const (
	black ansi.IndexedColor = 16
	white ansi.IndexedColor = 231
	slate ansi.IndexedColor = 238
	grey  ansi.IndexedColor = 244
	amber ansi.IndexedColor = 214
)

// palette is a partition's accent.
type palette struct {
	text, tile ansi.IndexedColor
	goal       [2]ansi.IndexedColor // chequered
}

func (m *model[S, M]) palette() palette {
	if m.partition == board.Green {
		return palette{34, 28, [2]ansi.IndexedColor{28, 22}}
	}
	return palette{33, 26, [2]ansi.IndexedColor{26, 25}}
}

func (m *model[S, M]) fits() bool { return m.width >= screenWidth && m.height >= screenHeight }

func (m *model[S, M]) margin() image.Point {
	return image.Pt(m.width-screenWidth, m.height-screenHeight).Div(2)
}

func (m *model[S, M]) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "taquin"}
	if m.fits() {
		view.Content = m.draw().render(m.margin(), m.noColor)
	} else {
		view.Content = fmt.Sprintf("The game needs %d×%d,\nand this is %d×%d.\nEnlarge it, or q to quit.", screenWidth, screenHeight, m.width, m.height)
	}
	return view
}

func (m *model[S, M]) draw() *canvas {
	c := new(canvas)
	m.drawTitle(c)
	if m.help {
		m.drawHelp(c)
		return c
	}
	m.kind.drawBoard(c)
	m.drawPanel(c)
	text, look := m.status()
	c.centre(boardArea, statusRow, ansi.Truncate(text, boardArea.Dx(), "…"), look)
	m.drawSlider(c)
	m.drawKeys(c)
	return c
}

// keyButton makes a press on an area do what a key does.
func (m *model[S, M]) keyButton(c *canvas, area image.Rectangle, key string) {
	c.onPress(area, func(image.Point) tea.Cmd { return m.key(key) })
}

func (m *model[S, M]) drawTitle(c *canvas) {
	bar := style{fg: white, bg: m.palette().tile, reverse: m.noColor}
	strong := bar
	strong.bold = true
	c.write(image.Point{}, strings.Repeat(" ", screenWidth), bar)
	c.write(image.Pt(2, 0), "taquin", strong)
	c.write(image.Pt(10, 0), fmt.Sprintf("%9s", &m.clock), bar)
	m.kind.drawName(c, bar, strong)
	if m.partition == board.NoPartition {
		return
	}
	icon := "◐"
	if m.partition == board.Green {
		icon = "◑"
	}
	m.keyButton(c, c.write(image.Pt(screenWidth-20, 0), fmt.Sprintf("%18s  ", icon+" "+m.partition.String()+" partition"), bar), "p")
}

// status returns the line under the board.
func (m *model[S, M]) status() (string, style) {
	quiet, made, start := style{faint: true}, m.session.Now.Made, m.session.Start.Reading
	move, hinting := m.hintedMove()
	switch {
	case m.err != nil && !errors.Is(m.err, game.ErrUnsolvable):
		return strings.TrimPrefix(m.err.Error(), game.ErrRules.Error()+": "), style{fg: amber}
	case m.saveErr != nil:
		return "Not saved: " + m.saveErr.Error(), style{fg: amber}
	case m.deal != nil:
		return "Dealing…", quiet
	case m.notice != "":
		return m.notice, style{}
	case m.kind.mode() != "":
		return m.kind.mode(), style{}
	case m.unsolvable:
		return "Unsolvable: " + cmp.Or(m.kind.obstacle(), "no moves lead to the goal"), style{fg: amber, bold: true}
	case m.session.Won():
		text := "Solved in " + stepCount(made)
		if start.Exact() && made == start.Lower {
			text += ", the fewest possible!"
		} else if start.Exact() {
			text += fmt.Sprintf("; %d would do.", start.Lower)
		}
		return text, style{fg: m.palette().text, bold: true}
	case m.session.Now.AtGoal():
		return "The board is already the goal", quiet
	case hinting:
		return m.kind.hinted(move, m.reading().Exact()), style{bold: true}
	case !m.reading().Exact() && m.search != nil:
		return "Narrowing the bounds…", quiet
	case !m.reading().Exact():
		return "Too far out to prove: these are bounds", quiet
	case made == 0:
		return m.kind.words().opening, quiet
	}
	return "", quiet
}

// hintedMove returns the move that the hint shows, if it shows one.
func (m *model[S, M]) hintedMove() (move M, ok bool) {
	move, ok = m.reading().Hint()
	return move, ok && m.hint
}

func stepCount(n int) string { return strconv.Itoa(n) + " " + english.PluralWord(n, "step", "") }

// levelAt returns the slider's level that is nearest to a column.
func (m *model[S, M]) levelAt(x int) int {
	span := track.Dx() - 1
	return 1 + ((x-track.Min.X)*(m.maxLevel()-1)+span/2)/span
}

func (m *model[S, M]) drawSlider(c *canvas) {
	accent, stops := style{fg: m.palette().text}, m.maxLevel()-1
	knob := ((m.level-1)*(track.Dx()-1) + stops/2) / max(1, stops)
	c.write(track.Min, strings.Repeat("─", track.Dx()), style{faint: true})
	c.write(track.Min, strings.Repeat("━", knob)+"●", accent)
	c.onPress(track, func(at image.Point) tea.Cmd {
		m.dragging, m.level = true, m.levelAt(at.X)
		return m.startDeal()
	})
	y := track.Min.Y
	c.write(image.Pt(track.Min.X-13, y), "difficulty", style{faint: true})
	m.keyButton(c, c.write(image.Pt(track.Min.X-3, y), " - ", style{bold: true}), "-")
	m.keyButton(c, c.write(image.Pt(track.Max.X, y), " + ", style{bold: true}), "+")
	value := stepCount(m.level)
	if m.steps() == game.Shuffled {
		value = "fully shuffled"
	}
	c.write(image.Pt(track.Max.X+3, y), value, style{fg: accent.fg, bold: true})
}
