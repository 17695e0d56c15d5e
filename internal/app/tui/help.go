package tui

import (
	"image"
	"slices"

	"github.com/taquin/taquin/board"
)

// action is some keys, and what they do.
type action struct {
	keys, help string
	button     string // in the last row, if it has one there. It begins with its key.
}

// wording is a kind's own texts.
type wording struct {
	opening    string // under the board, before the first move
	aim, aside string // the first and the last line of the help
	moving     []action
	others     []action
}

// actions lists all that the keys do in this game.
func (m *model[S, M]) actions() []action {
	words := m.kind.words()
	actions := slices.Concat(words.moving, []action{
		{"h", "show the best move", "h hint"},
		{"u  y", "undo, redo", "u undo"},
		{"r", "restart", "r restart"},
		{"n", "deal anew", "n new"},
		{"-  +", "difficulty; also page down and up, home and end, or drag", ""},
	}, words.others)
	if m.partition != board.NoPartition {
		actions = append(actions, action{"p", "switch to the other partition, which no move leads to", "p partition"})
	}
	return append(actions, action{"?", "show this help", "? help"}, action{"q", "quit", "q quit"})
}

func (m *model[S, M]) drawHelp(c *canvas) {
	words := m.kind.words()
	for i, line := range []string{
		words.aim,
		"The needle points at the fewest steps that remain, and ◆ marks the start;",
		"the top sign reads remaining:made. A band means bounds, not yet a proof.",
		words.aside,
	} {
		c.write(image.Pt(2, 2+i), line, style{})
	}
	for i, a := range m.actions() {
		c.write(image.Pt(2, 8+i), a.keys, style{fg: m.palette().text, bold: true})
		c.write(image.Pt(19, 8+i), a.help, style{})
	}
	c.centre(screen, screenHeight-2, "Press a key to go back", style{faint: true})
}

func (m *model[S, M]) drawKeys(c *canvas) {
	at := image.Pt(2, screenHeight-1)
	for _, a := range m.actions() {
		if a.button != "" {
			area := c.write(at, a.button, style{faint: true})
			c.write(at, a.button[:1], style{fg: m.palette().text, bold: true})
			m.keyButton(c, area, a.button[:1])
			at.X = area.Max.X + 3
		}
	}
}
