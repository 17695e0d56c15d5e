package browsertest

import (
	"testing"

	"github.com/taquin/taquin/internal/teach/textbook"
)

func TestOwnLabelsStayInEveryView(test *testing.T) {
	const words, goal = "C A T/D 0 O/S E G", "C A T/D O G/S E 0"
	t := newTab(test).open(link(fourAway, last3))
	t.click("[data-view=solver]")
	t.fill("#solver-goal-text", "C A T/D O G/S E _")
	t.fill("#solver-board-text", "A C T/D _ O/S E G")
	t.mentions("#answer-repair", "tiles A and C")
	t.click("#answer-fixes button")
	t.reads("#answer-title", "Solvable")
	t.shows("solver-board", words)
	t.click("#solver-solve")
	t.reads("#answer-title", "2 steps")
	t.photograph("labels-solver")

	friend := newTab(test)
	friend.page.MustNavigate(friend.site + t.address())
	friend.reads("#answer-title", "2 steps")
	friend.click("#solver-play")
	friend.counts(2, 0, 2)
	friend.shows("goal", goal)
	friend.slide("L")
	friend.counts(1, 1, 2)
	friend.photograph("labels-game")
	friend.page.MustNavigate("about:blank")
	friend.page.MustNavigate(friend.site) // with no link, so from the save
	friend.shows("board", "C A T/D O 0/S E G")
	friend.slide("U")
	friend.until(`$("#review").open`, true)

	t.click("#solver-search")
	t.reads("#search-node [aria-current] .cells", "C A T D O S E G ")
	t.click("#search-end")
	t.reads("#search-title", "2 moves")
	t.photograph("labels-search")
	t.click("#search-solver")
	t.shows("solver-goal", goal)
}

func TestAVariantIsSearchedAndSolvedInPushes(test *testing.T) {
	t := searchTab(test)
	t.fill("#search-goal", "A A B/= ? ?/? ? ?")
	t.search("0 A A/= C B/C C C", textbook.Bidirectional, textbook.Manhattan)
	t.click("#search-end")
	t.reads("#search-title", "3 moves")
	t.photograph("variant-search")
	t.click("#search-solver")
	t.shows("solver-board", "0 A A/= C B/C C C")
	t.click("#solver-metric [value=multi]")
	t.click("#solver-solve")
	t.reads("#answer-title", "2 multi-tile moves")
}
