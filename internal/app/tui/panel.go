package tui

import (
	"fmt"
	"image"
	"strconv"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/play/game"
)

// drawPanel stacks the top sign, the gauge, the lower sign and the goal, with what spacing the goal's rows leave.
func (m *model[S, M]) drawPanel(c *canvas) {
	const dialRows, otherRows = 6, 3
	spare := panelArea.Dy() - dialRows - otherRows - m.kind.goalRows()
	take := func(rows int) int {
		if rows > spare {
			return 0
		}
		spare -= rows
		return rows
	}
	// The optional rows, the most wanted first.
	topMargin, aboveGoal, signFrame, largerDial, belowDial := take(1), take(1), take(2), take(1), take(1)
	y := panelArea.Min.Y + topMargin + spare/2
	rows := func(n int) image.Rectangle {
		y += n
		return image.Rect(panelArea.Min.X, y-n, panelArea.Max.X, y)
	}
	m.drawTopSign(c, rows(1+signFrame))
	m.drawDial(c, rows(dialRows+largerDial))
	rows(belowDial)
	needed := m.sign(m.session.Start.Reading)
	line := c.centre(panelArea, rows(1+aboveGoal).Min.Y, needed+" needed at the start", style{faint: true})
	c.write(line.Min, needed, style{bold: true})
	m.kind.drawGoal(c, rows(1+m.kind.goalRows()))
}

func (m *model[S, M]) drawTopSign(c *canvas, area image.Rectangle) {
	text := m.sign(m.reading()) + ":" + strconv.Itoa(m.session.Now.Made)
	if area.Dy() > 1 {
		inset := (area.Dx() - max(13, utf8.RuneCountInString(text)+4)) / 2
		c.outline(image.Rect(area.Min.X+inset, area.Min.Y, area.Max.X-inset, area.Max.Y), "╭─╮│ │╰─╯", style{fg: m.palette().text})
	}
	c.centre(area, area.Min.Y+area.Dy()/2, text, style{bold: true})
}

// sign writes a distance, or the bounds on one that is not proven.
func (m *model[S, M]) sign(r game.Reading[M]) string {
	switch {
	case m.deal != nil && m.session.Now.AtGoal():
		return "…"
	case m.unsolvable:
		return "∞"
	case r.Exact():
		return strconv.Itoa(r.Lower)
	case r.Found:
		return fmt.Sprintf("%d–%d", r.Lower, len(r.Solution))
	}
	return fmt.Sprintf("≥%d", r.Lower)
}
