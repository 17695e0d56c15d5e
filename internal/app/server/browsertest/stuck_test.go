package browsertest

import "testing"

func TestRealPuzzleIsTappedInAndFollowed(test *testing.T) {
	t := newTab(test).open("")
	t.page.MustSetViewport(320, 568, 1, false)
	t.click("[data-view=solver]")
	t.reads("#answer-title", "Solvable")
	const inAccent = `getComputedStyle($("#answer-title")).color == getComputedStyle($("h1")).color`
	t.until(inAccent, true)
	t.until(`$$("fieldset:first-of-type *").every((e) =>
		e.getBoundingClientRect().right <= $("#solver-goal").getBoundingClientRect().left) && $("main").scrollWidth <= innerWidth`, true)

	t.click("#open-entry")
	t.click("#entry [value='4x4']")
	t.tap(1, 2, 2, 9) // a tile that is in already is not taken again
	t.click("#entry-back")
	t.tap(3, 4, 0, 6, 7, 8, 5, 10, 11, 12, 9, 13, 14, 15)
	t.reads("#playback-next", "Step 1 of 5: slide 5 up")
	t.reads("#playback-board .marked", 5)
	t.until(`["board", "step"].every((id) => ((r) => r.top > 0 && r.bottom <= innerHeight)($("#playback-" + id).getBoundingClientRect()))`, true)

	t.click("#solver-metric [value=multi]")
	t.reads("#answer-title", "2 multi-tile moves")
	t.until(`$$("#playback-steps li").map((e) => e.textContent)`, "1. 9 up,2. 15 left")
	t.click("#playback-step")
	t.reads("#playback-next", "Step 2 of 2: slide 15 left (3 tiles)")
	t.reads("#playback-board .marked", 15)

	t.fill("#solver-board-text", "1 2/3 3")
	t.reads("#answer-title", "That cannot be read")
	t.until(inAccent, false)
	for i := range 2 { // the tiles that are left over take no press
		t.dragThrough(t.centre(cell("solver-board", i)))
	}
	t.until(`$("#solver-board-text").value`, "1 2/3 3")
}
