package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Everything is drawn to fit the smallest usual terminal, and centred in a larger one.
const (
	screenWidth  = 80
	screenHeight = 24
)

// style is how a character looks. Of the foreground and background colours, 0 stands for the terminal's own.
type style struct {
	fg, bg                          ansi.IndexedColor
	bold, faint, reverse, underline bool
}

func (s style) sequence(noColor bool) string {
	sgr := ansi.Style{}.Reset()
	if s.bold {
		sgr = sgr.Bold()
	}
	if s.faint {
		sgr = sgr.Faint()
	}
	if s.underline {
		sgr = sgr.Underline(true)
	}
	if s.reverse {
		sgr = sgr.Reverse(true)
	}
	if s.fg != 0 && !noColor {
		sgr = sgr.ForegroundColor(s.fg)
	}
	if s.bg != 0 && !noColor {
		sgr = sgr.BackgroundColor(s.bg)
	}
	return sgr.String()
}

// rightHalf fills the second column of a wide character.
const rightHalf = -1

type glyph struct {
	char rune
	style
}

// button is a part of the screen that answers the mouse.
type button struct {
	area  image.Rectangle
	press func(at image.Point) tea.Cmd
}

// canvas is one screen of characters. Whatever draws a
// control also places its button, so the two cannot drift apart.
type canvas struct {
	glyphs  [screenHeight][screenWidth]glyph
	buttons []button
}

// write draws text from a point, and returns the area that it covers.
func (c *canvas) write(at image.Point, text string, s style) image.Rectangle {
	x := at.X
	for _, char := range text {
		width := ansi.StringWidth(string(char))
		if width > 0 && image.Rect(x, at.Y, x+width, at.Y+1).In(screen) {
			c.glyphs[at.Y][x+width-1] = glyph{rightHalf, s}
			c.glyphs[at.Y][x] = glyph{char, s}
		}
		x += width
	}
	return image.Rect(at.X, at.Y, x, at.Y+1)
}

// centre draws text in the middle of an area's columns, on the given row.
func (c *canvas) centre(area image.Rectangle, y int, text string, s style) image.Rectangle {
	return c.write(image.Pt(area.Min.X+(area.Dx()-ansi.StringWidth(text)+1)/2, y), text, s)
}

// outline draws a box on an area's edge, from its corners and sides in reading order.
func (c *canvas) outline(area image.Rectangle, parts string, s style) {
	p := strings.Split(parts, "")
	s.underline = false // that is for labels
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p[3:6]
		switch y {
		case area.Min.Y:
			row = p[:3]
		case area.Max.Y - 1:
			row = p[6:]
		}
		c.write(image.Pt(area.Min.X, y), row[0]+strings.Repeat(row[1], area.Dx()-2)+row[2], s)
	}
}

func (c *canvas) onPress(area image.Rectangle, press func(at image.Point) tea.Cmd) {
	c.buttons = append(c.buttons, button{area, press})
}

func (c *canvas) press(at image.Point) tea.Cmd {
	for _, b := range c.buttons {
		if at.In(b.area) {
			return b.press(at)
		}
	}
	return nil
}

func (c *canvas) render(margin image.Point, noColor bool) string {
	var text strings.Builder
	text.WriteString(strings.Repeat("\n", margin.Y))
	for y := range c.glyphs {
		if y > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(strings.Repeat(" ", margin.X))
		current := style{}
		for _, g := range c.glyphs[y] {
			if g.style != current {
				current = g.style
				text.WriteString(current.sequence(noColor))
			}
			if g.char != rightHalf {
				text.WriteRune(max(g.char, ' '))
			}
		}
		text.WriteString(ansi.ResetStyle)
	}
	return text.String()
}
