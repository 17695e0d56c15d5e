package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/scramble"
)

func TestOnlyAFirstTryIsFair(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.keys(input.KeyF)
	t.slide("LULU")
	t.until(runs("3x3", "run.fair"), "true")
	// The same board in the other partition, with its game forgotten.
	t.eval(`Object.keys(localStorage).filter((key) => key.startsWith("taquin.game")).map((key) => delete localStorage[key])`)
	t.open(link("0 2 3/4 1 5/7 8 6", "2 1 3/4 5 6/7 8 0")).slide("LULU")
	t.until(runs("3x3", "run.fair"), "true,false")

	const other = "1 2 3/4 5 6/0 7 8"
	t.page.MustNavigate(t.site + "?view=solver" + link(other, "last") + "&step=0")
	t.reads("#answer-title", "2 steps")
	t.open(link(other, last3)).slide("LL")
	t.until(runs("3x3", "run.fair"), "true,false,false")
}

func TestOneGameIsOneRunAndASecondWinHasItsOwnTime(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.slide("LUL")
	other := t.another("")
	other.counts(1, 3, 4)
	other.slide("U")
	t.page.MustActivate()
	t.counts(0, 4, 4)
	t.keys(input.KeyZ)
	t.eval(`((now) => performance.now = () => now() + 600000)(performance.now.bind(performance))`)
	t.slide("U")
	t.mentions("#message", "Time 10:")
	t.mentions("#review[open] dl", "time10:")
	t.until(runs("3x3", "run.ms < 600000"), "true")
}

func TestRunsAreFiledByDistanceDeletedExportedAndImported(test *testing.T) {
	t := newTab(test).open(link("1 2 3/4 5 6/7 0 8", last3))
	t.slide("L")
	t.reads("#bests dd", "0.00")
	t.open(link(fourAway, last3)).reads("#bests-title", "3×3 at 4 steps")
	t.reads("#bests dd", "–")
	t.slide("LULU")
	t.until(`$("#review").open`, true)
	t.keys(input.Escape)

	t.click("#open-records")
	t.eval(`HTMLAnchorElement.prototype.click = function () { window.download = this.download }`)
	t.eval(`URL.createObjectURL = (blob) => { window.exported = blob.text(); return "" }`)
	t.click("#export-records")
	t.until("window.download", "taquin-records.json")
	exported := t.eval("exported")
	t.click("#runs [title=Delete]")
	t.until(runs("3x3", "run.level"), "1")
	t.reads("#bests dd", "–")
	t.click("#runs .deleted .link")
	t.until(runs("3x3", "run.level"), "1,4")
	t.click("#runs [title=Delete]")

	for _, c := range [][2]string{
		{"\ufeff" + strings.ReplaceAll(exported, "\n", "\r\n"), "Added 1 of the file's 2 runs."},
		{exported, "Added 0 of"},
		{t.sample("records-v1.json"), "Added 12 of"},
		{`{"version":2,"sizes":{"3x3":[{"ms":-1}]}}`, "1 could not be read"},
		{exported[:30], "it is not JSON"},
		{t.sample("game-v1.json"), "it lists no runs"},
		{`{"version":3}`, "later release"},
	} {
		t.importText(c[0])
		t.mentions("#records-status", c[1])
	}
	t.until(runs("3x3", "0")+".length", 14)
}

func TestReviewUsesWhatTheGameHasProven(test *testing.T) {
	t := newTab(test).open("")
	t.resize(10, 10)
	t.eval(`($("#difficulty").value = 50, $("#difficulty").dispatchEvent(new Event("change")))`)
	t.reads("#lower-sign", 50)
	// Out to a board that is too far to prove, and home by another way than back.
	away := scrambled(t, "10x10")
	there := t.solution(t.board("board").String(), away)
	t.page.MustReload().MustWaitLoad()
	t.reads("#lower-sign", 50)
	home := t.solution(away, "last")
	t.page.MustSetViewport(568, 320, 1, false)
	t.slide(there + home)
	made := len(there + home)
	t.mentions("#review[open] dl", fmt.Sprintf("made%dneeded50wasted%d", made, (made-50)/2))
	t.mentions("#review-text", fmt.Sprintf("%d steps led away", (made-50)/2))
	t.until(`((top, start) => Math.round(top * (1 - start / 100)))(
		$$("#review-chart .y").at(-1).textContent, $("#review-chart .trace").getAttribute("d").match(/,([\d.]+)/)[1])`, 50)
	t.until(`$("#review").scrollTop`, 0)
}

func scrambled(t *tab, size string) string {
	goal := board.Last(boardtest.Size(t, size))
	for b, err := range scramble.Random(goal, scramble.Options{Seed: 1}) {
		t.must(err)
		return b.String()
	}
	return ""
}

// solution asks the page's engine for any way from one board to another.
func (t *tab) solution(b, goal string) string {
	return t.eval(fmt.Sprintf(`load("api.js").then((api) => api.ask("solve", {board: %q, goal: %q, time: 1})).then((a) => a.moves)`, b, goal))
}

func TestReviewStepsThroughItsMarks(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.slide("UDLUUDLU")
	for _, c := range [][2]string{{"later", "Step 1 slid 4 up"}, {"later", "Step 5 slid 8 up"}, {"later", "Step 5"}, {"earlier", "Step 1"}} {
		t.click("#review-" + c[0])
		t.mentions("#review-text", c[1])
		t.leadsNearer("review-board", t.board("goal"))
	}
}

func TestReviewSplitsASolveAndPlaysTheShorterWay(test *testing.T) {
	t := newTab(test).open(link("1 2 0/4 5 3/7 8 6", last3))
	t.slide("RLUU")
	t.mentions("#review[open] dl", "made4")
	t.click("#splits summary")
	t.click("#splits-by [value=rows]")
	cells := `$$("#splits-rows tr").map((row) => [0, 2, 3].map((i) => row.cells[i].textContent).join("|")).join(";")`
	t.until(cells, "row 1|3 · 1|3 · 1;rows 2-3|1 · 1|0 · 0")
	t.click("#splits-rows button")
	t.mentions("#splits-text", "row 1 in 1 step, not 3")
	t.until(`$("#splits-watch").textContent`, "Watch")
	if got := t.board("splits-board").String(); got != "1 2 3/4 5 0/7 8 6" {
		t.Errorf("the shorter way ends at %s", got)
	}
}

func TestOpenRecordsFollowTheGameUntilAGroupIsPicked(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{"records": t.recordsOf(manyRuns(3))})
	release := t.delay("/gauge")
	defer release()
	t.open(link("8 6 7/2 5 4/3 0 1", last3)).click("#open-records")
	t.until(`$("#records-group").value`, "3×3, distance not proven")
	release()
	t.until(`$("#records-group").value`, "3×3 at 31 steps")

	t.pickGroup("3×3 at 4 steps")
	t.until(listedTimes+".length", 3)
	t.eval(fmt.Sprintf("location.hash = %q", link("1 2 3/4 5 6/7 0 8", last3)))
	t.counts(1, 0, 1)
	t.until(`$("#records-group").value`, "3×3 at 4 steps")
}

func TestExportStaysWhereItFirstAppears(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{"records": t.recordsOf(manyRuns(20))})
	t.open(link(fourAway, last3)).counts(4, 0, 4)
	t.eval(`(window.tops = new Set(), new MutationObserver(() => {
		if ($("#export-records").checkVisibility()) tops.add($("#export-records").offsetTop)
	}).observe($("#records"), {subtree: true, childList: true, attributes: true}))`)
	t.click("#open-records")
	t.until(listedTimes+".length", 20)
	t.until("tops.size", 1)
}
