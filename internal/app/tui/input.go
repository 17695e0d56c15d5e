package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/taquin/taquin/board"
)

// slides gives the direction in which each key slides a tile.
var slides = map[string]board.Move{
	"up": board.Up, "left": board.Left, "right": board.Right, "down": board.Down,
	"w": board.Up, "a": board.Left, "d": board.Right, "s": board.Down,
}

func (m *model) key(key string) tea.Cmd {
	m.notice = ""
	switch {
	case key == "q" || key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		m.clock.run(false)
		return tea.Suspend
	case m.help:
		m.help = false
		return nil
	}
	move, isSlide := slides[key]
	switch {
	case isSlide && m.cursor == noCursor:
		return m.slide(move)
	case isSlide:
		// Size.Step gives the cell that a tile would slide from, so the cursor needs the reverse.
		if cell, ok := m.goal().Size().Step(m.cursor, move.Reverse()); ok {
			m.cursor = cell
		}
		return nil
	}
	return m.command(key)
}

// command handles every key that is not a slide.
func (m *model) command(key string) tea.Cmd {
	switch key {
	case "h":
		m.hint = !m.hint
	case "?":
		m.help = true
	case "u", "backspace":
		return m.play(m.session.Undo)
	case "y":
		return m.play(m.session.Redo)
	case "r":
		return m.play(m.session.Restart)
	case "n":
		return m.startDeal()
	case "p":
		return m.switchPartition()
	case "g", "tab":
		if m.cursor == noCursor {
			m.cursor = m.goal().Blank()
		} else {
			m.cursor = noCursor
		}
	case "esc":
		m.cursor, m.hint = noCursor, false
	case "enter", "space":
		if m.cursor != noCursor {
			return m.pressGoal(m.cursor)
		} else if m.session.Won() {
			return m.startDeal()
		}
	case "-", "_":
		return m.moveSlider(m.level - 1)
	case "+", "=":
		return m.moveSlider(m.level + 1)
	case "pgdown":
		return m.moveSlider(m.level - 10)
	case "pgup":
		return m.moveSlider(m.level + 10)
	case "home":
		return m.moveSlider(1)
	case "end":
		return m.moveSlider(m.maxLevel())
	}
	if by, ok := resizes[key]; ok {
		return m.resize(by.X, by.Y)
	}
	return nil
}

// resizes gives the columns and rows that each key adds.
var resizes = map[string]image.Point{
	"<": {-1, -1}, ",": {-1, -1}, ">": {1, 1}, ".": {1, 1}, "[": {-1, 0}, "]": {1, 0}, "{": {0, -1}, "}": {0, 1},
}

func (m *model) mouse(msg tea.MouseMsg) tea.Cmd {
	if !m.fits() {
		return nil
	}
	mouse := msg.Mouse()
	at := image.Pt(mouse.X, mouse.Y).Sub(m.margin())
	switch msg.(type) {
	case tea.MouseClickMsg:
		if m.dragging, m.notice = false, ""; mouse.Button != tea.MouseLeft {
			return nil
		} else if m.help {
			m.help = false
			return nil
		}
		return m.draw().press(at)
	case tea.MouseMotionMsg:
		if m.dragging {
			return m.moveSlider(m.levelAt(at.X))
		}
	case tea.MouseReleaseMsg:
		m.dragging = false
	case tea.MouseWheelMsg:
		if by := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[mouse.Button]; at.Y == track.Min.Y && !m.help {
			return m.moveSlider(m.level + by)
		}
	}
	return nil
}
