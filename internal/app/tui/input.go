package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"
)

func (m *model[S, M]) key(key string) tea.Cmd {
	m.notice, m.err = "", nil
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
	if cmd, handled := m.kind.ownKey(key); handled {
		return cmd
	}
	return m.command(key)
}

// command handles the keys that all kinds of puzzle share.
func (m *model[S, M]) command(key string) tea.Cmd {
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
		return m.kind.switchPartition()
	case "esc":
		m.hint = false
	case "enter", "space":
		if m.session.Won() {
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
	return nil
}

func (m *model[S, M]) mouse(msg tea.MouseMsg) tea.Cmd {
	if !m.fits() {
		return nil
	}
	mouse := msg.Mouse()
	at := image.Pt(mouse.X, mouse.Y).Sub(m.margin())
	switch msg.(type) {
	case tea.MouseClickMsg:
		m.dragging, m.notice, m.err = false, "", nil
		if mouse.Button != tea.MouseLeft {
			return nil
		}
		if m.help {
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
		return m.kind.release(at)
	case tea.MouseWheelMsg:
		by := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[mouse.Button]
		if at.Y == track.Min.Y && !m.help {
			return m.moveSlider(m.level + by)
		}
	}
	return nil
}
