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

func TestATathamIDIsSolvedForTheGoalThatIsShown(test *testing.T) {
	// The format implies the goal last, which is far from this board. The goal first is one move away.
	const id = "3x3:1,0,2,3,4,5,6,7,8"
	t := newTab(test).openSolver(link(fourAway, "snail"))
	t.fill("#solver-board-text", id)
	t.shows("answer-goal-board", last3)
	t.click("#solver-presets [value=first]")
	t.click("#solver-solve")
	t.reads("#answer-title", "1 step")

	t = searchTab(test)
	t.fill("#search-goal", "first")
	t.search(id, textbook.AStar, textbook.Manhattan)
	t.click("#search-end")
	t.reads("#search-title", "1 move")
}

func TestAGoalThatWasNotChosenGivesWayToABoardThatItDoesNotFit(test *testing.T) {
	const large, cars = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
	t := newTab(test).openSolver(link(fourAway, "1 2 3/? ? ?/? ? ?"))
	paste := func(text, title string) {
		t.Helper()
		t.fill("#solver-board-text", text)
		t.click("#solver-solve")
		t.reads("#answer-title", title)
	}
	paste("1 2 3/4 5 6/7 0 8", "Solved already") // it fits, and stays
	paste(large, "1 step")
	paste(cars, "60 steps")
	paste(fourAway, "4 steps")
	paste("1 2 3/4 0 6/7 5 8\n\n1 2 3/4 5 6/7 0 8", "That cannot be read")
	t.mentions("#answer-text", "Start and Goal")

	paste("Start\n1 2 3\n4 0 6\n7 5 8\nGoal\n1 2 3\n4 5 6\n7 0 8", "1 step")
	t.click(cell("solver-goal", 7))
	t.click(cell("solver-goal", 8))
	t.shows("answer-goal-board", last3)
	paste(large, "That cannot be read") // now the goal is the user's

	t.openSolver("#v=1&pieces=blocks&board=A../...&goal=???/??A")
	paste("Start\nAB\n..\nGoal\n?A\n??", "2 steps")

	t = searchTab(test)
	t.page.MustNavigate(t.site + "?view=search" + link(fourAway, "2 1 3/4 6 5/7 8 0"))
	t.shows("search-aim-board", "2 1 3/4 6 5/7 8 0")
	t.search(large, textbook.AStar, textbook.Manhattan)
	t.shows("search-aim-board", last4)
}
