package tui

import "image"

func (m *model[P, M]) drawHelp(c *canvas) {
	words := m.kind.words()
	for i, line := range words.help {
		c.write(image.Pt(2, 3+i), line, style{})
	}
	for i, key := range words.helpKeys {
		y := 5 + len(words.help) + i
		c.write(image.Pt(2, y), key[0], style{fg: m.palette().text, bold: true})
		c.write(image.Pt(19, y), key[1], style{})
	}
	c.centre(screen, screenHeight-2, "Press a key to go back", style{faint: true})
}
