package browsertest

import (
	"testing"

	"github.com/go-rod/rod/lib/input"
)

const hardest = "8 6 7/2 5 4/3 0 1"

func (t *tab) back()    { t.eval("history.back()") }
func (t *tab) forward() { t.eval("history.forward()") }

// begun returns a tab in which one step of the hardest 3×3 has been made, a minute ago.
func begun(test *testing.T) *tab {
	t := newTab(test).open(link(hardest, last3))
	t.keys(input.ArrowDown)
	t.eval(`((now) => performance.now = () => now() + 60000)(performance.now.bind(performance))`)
	t.isBegun()
	return t
}

func (t *tab) isBegun() {
	t.Helper()
	t.counts(30, 1, 31)
	t.until(textOf("#timer")+`.includes(":")`, true)
}

func TestLinksAndHistoryReturnToGamesAsTheyStood(test *testing.T) {
	t := begun(test)
	t.page.MustNavigate(t.site + link(fourAway, last3)) // a friend's link
	t.counts(4, 0, 4)
	t.mentions("#message", "Your last game is kept")
	t.keys(fourMoves[0])
	t.back()
	t.isBegun()
	t.forward()
	t.counts(3, 1, 4)
	t.open(link(hardest, last3)).isBegun()

	t.keys(input.KeyN)
	t.reads("#made", 0)
	t.back()
	t.isBegun()
	t.keys(input.KeyR)
	t.counts(31, 0, 31)
	t.option("#open-games")
	t.until(`$$("#games-list b").map((e) => e.textContent)`, "3×3, unfinished,3×3, unfinished")
	t.click("#games-list li:nth-child(2) button") // the attempt before the restart
	t.isBegun()

	t.click("[data-view=solver]")
	t.fill("#solver-board-text", "1 2/0 3")
	t.shows("solver-board", "1 2/0 3")
	t.click("#solver-play")
	t.counts(1, 0, 1)
	t.click("#offer-games")
	t.click("#games-list li:nth-child(2) button")
	t.isBegun()
}

func TestGoalChangesAreUndone(test *testing.T) {
	t := begun(test)
	t.click(cell("goal", 0))
	t.mentions("#message", "Undo takes that back")
	t.click(cell("goal", 0))
	t.page.MustReload().MustWaitLoad()
	t.click("#undo")
	t.shows("goal", "0 2 3/1 5 6/4 7 8")
	t.click("#undo")
	t.isBegun()
	t.keys(input.KeyZ)
	t.counts(31, 0, 31)
	t.page.KeyActions().Press(input.ControlLeft).Type(input.KeyY).MustDo()
	t.counts(30, 1, 31)
}

func TestTabsKeepEachOthersGamesAndSettings(test *testing.T) {
	t := begun(test)
	idle, second := t.another(""), t.another(link(fourAway, last3))
	second.keys(fourMoves[0])
	second.option("[value=dark]")

	t.page.MustActivate()
	t.keys(input.KeyF, input.KeyF, input.ArrowUp)
	t.counts(31, 2, 31)
	idle.page.MustNavigate("about:blank").MustClose()
	t.page.MustReload()
	t.counts(31, 2, 31)
	t.until(`document.documentElement.dataset.theme`, "dark")
	second.page.MustActivate().MustReload()
	second.counts(3, 1, 4)
}

func TestFullStorageIsReported(test *testing.T) {
	t := newTab(test).open(link(hardest, last3))
	t.eval(`{ fill() { for (let size = 1 << 22, i = 0; size >= 1; ) try { localStorage["filler" + i++] = "x".repeat(size) } catch { size /= 2 } } }.fill()`)
	t.keys(input.ArrowDown)
	t.mentions("#message", "storage is full")
	t.keys(input.KeyN) // the tab still holds the game
	t.reads("#made", 0)
	t.back()
	t.counts(30, 1, 31)
	t.eval(`localStorage.removeItem("filler0")`)
	t.keys(input.ArrowUp)
	t.mentions("#message", "over the shortest way")
	t.page.MustReload()
	t.counts(31, 2, 31)
}

func TestSolverAndSearchKeepTheirPlace(test *testing.T) {
	t := newTab(test).open(link(hardest, last3))
	t.click("[data-view=solver]")
	t.fill("#solver-board-text", fourAway)
	t.click("#solver-solve")
	t.click("#playback-step")
	const second = "Step 2 of 4: slide 2 up"
	t.reads("#playback-next", second)
	t.until(`location.hash.endsWith("step=1")`, true)
	address := t.eval("location.href")
	t.page.MustReload()
	t.reads("#playback-next", second)

	t.click("#solver-search")
	t.reads("#search-title", "Watch it search")
	t.until(`$("#search-board").value`, fourAway)
	t.click("#search-step")
	t.until(`location.hash.endsWith("step=1")`, true)
	t.page.MustReload()
	t.tallies(1, 2)
	t.fill("#search-board", "1 2 3/4 0 6/7 5 8")
	t.keys(input.Enter)
	t.tallies(0, 0)
	t.click("#search-step")
	t.tallies(1, 4)
	t.click("#search-solver")
	t.shows("solver-board", "1 2 3/4 0 6/7 5 8")

	t.back()
	t.until(`$("#search").hidden`, false)
	t.back()
	t.tallies(1, 2)
	t.back()
	t.reads("#playback-next", second)
	t.back()
	t.counts(31, 0, 31)
	t.page.MustNavigate("about:blank").MustNavigate(address)
	t.reads("#playback-next", second)
}
