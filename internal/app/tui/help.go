package tui

import "image"

var helpText = [...]string{
	"Slide the tiles until the board matches the goal. One slide is one step.",
	"The needle points at the fewest steps that remain, and ◆ marks the start;",
	"the top sign reads remaining:made. A band means bounds, not yet a proof.",
	"All arrangements fall into two partitions, and no slide leads out of one.",
}

var helpKeys = [...][2]string{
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
}

func (m *model) drawHelp(c *canvas) {
	for i, line := range helpText {
		c.write(image.Pt(2, 3+i), line, style{})
	}
	for i, key := range helpKeys {
		y := 5 + len(helpText) + i
		c.write(image.Pt(2, y), key[0], style{fg: m.palette().text, bold: true})
		c.write(image.Pt(19, y), key[1], style{})
	}
	c.centre(screen, screenHeight-2, "Press a key to go back", style{faint: true})
}
