package record

import (
	"fmt"
	"strings"
	"text/tabwriter"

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

var styleTexts = map[notation.Style]string{notation.Tile: "U slides a tile up", notation.Blank: "U moves the blank up", notation.Numbers: "the tiles that slide"}

// StyleText explains a convention.
func StyleText(style notation.Style) string { return string(style) + ": " + styleTexts[style] }

// Pair draws a board beside its goal, if they fit a screen. An empty line follows.
func Pair(labels notation.Labels, b, goal board.Board) string {
	const widest, tallest, gap = 10, 20, 4
	if size := b.Size(); size.Width() > widest || size.Height() > tallest {
		return fmt.Sprintf("Board: %v\nGoal: %s\n\n", size, GoalText(labels, goal))
	}
	title := "Goal"
	if name := notation.GoalName(goal); name != "" {
		title += " (" + name + ")"
	}
	left := strings.Split("Board\n"+labels.Grid(b), "\n")
	right := strings.Split(title+"\n"+labels.Grid(goal), "\n")
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for i := range len(left) - 1 {
		fmt.Fprintf(table, "%s\t%s\n", left[i], right[i])
	}
	_ = table.Flush() // a builder cannot fail
	return text.String() + "\n"
}
