package browsertest

import (
	"testing"

	"github.com/taquin/taquin/internal/teach/textbook"
)

func TestAPastedGoalIsTakenUnlessAnotherWasChosen(test *testing.T) {
	// The board is 2 moves from the default goal, and 1 from its own.
	const pasted, goal = "Start\n1 2 3\n4 0 6\n7 5 8\nGoal\n1 2 3\n4 5 6\n7 0 8", "1 2 3/4 5 6/7 0 8"
	t := newTab(test).open(link(fourAway, last3))
	t.click("[data-view=solver]")
	t.fill("#solver-board-text", pasted)
	t.shows("solver-goal", goal)
	t.click("#solver-solve")
	t.reads("#answer-title", "1 step")
	t.click("#solver-presets [value=last]")
	t.mentions("#answer-text", "two goals")
	t.fill("#solver-board-text", "1 2 3/4 0 6/7 5 8")
	t.click("#solver-solve")
	t.reads("#answer-title", "2 steps")

	t = searchTab(test)
	t.search(pasted, textbook.AStar, textbook.Manhattan)
	t.click("#search-end")
	t.reads("#search-title", "1 move")
	t.until(`$("#search-goal").value`, goal)
	t.fill("#search-goal", "snail")
	t.click("#search-run")
	t.mentions("#search-text", "two goals")
}
