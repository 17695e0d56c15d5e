package record

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// GoalText names a goal, or spells it out if it has no name.
func GoalText(labels notation.Labels, goal board.Board) string {
	if name := notation.GoalName(goal); name != "" {
		return name
	}
	return labels.Format(goal)
}

var styleTexts = map[notation.Style]string{notation.Tile: "tile: U slides a tile up", notation.Blank: "blank: U moves the blank up", notation.Numbers: "numbers: the tiles that slide"}

// StyleText explains a convention.
func StyleText(style notation.Style) string { return styleTexts[style] }

// Pair draws a board beside its goal, if they fit a screen. An empty line follows.
func Pair(labels notation.Labels, b, goal board.Board) string {
	if !FitsScreen(b.Size()) {
		return fmt.Sprintf("Board: %v\nGoal: %s\n\n", b.Size(), GoalText(labels, goal))
	}
	title := "Goal"
	if name := notation.GoalName(goal); name != "" {
		title += " (" + name + ")"
	}
	return Beside("Board\n"+labels.Grid(b), title+"\n"+labels.Grid(goal))
}

// FitsScreen reports whether two boards of a size can stand side by side.
func FitsScreen(size board.Size) bool {
	const widest, tallest = 10, 20
	return size.Width() <= widest && size.Height() <= tallest
}

// Beside puts two texts of as many lines side by side. An empty line follows.
func Beside(first, second string) string {
	const gap = 4
	left, right := strings.Split(first, "\n"), strings.Split(second, "\n")
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for i := range len(left) - 1 {
		fmt.Fprintf(table, "%s\t%s\n", left[i], right[i])
	}
	_ = table.Flush() // a builder cannot fail
	return text.String() + "\n"
}

// Grid writes cells in rows, with their columns in line.
func Grid(size board.Size, cells []string) string {
	widest := 0
	for _, cell := range cells {
		widest = max(widest, utf8.RuneCountInString(cell))
	}
	var text strings.Builder
	for at, cell := range cells {
		end := " "
		if (at+1)%size.Width() == 0 {
			end = "\n"
		}
		fmt.Fprintf(&text, "%*s%s", widest, cell, end)
	}
	return text.String()
}
