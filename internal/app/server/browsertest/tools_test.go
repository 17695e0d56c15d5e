package browsertest

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

const fourAway = "0 1 3/4 2 5/7 8 6"

var fourMoves = []input.Key{input.ArrowLeft, input.ArrowUp, input.ArrowLeft, input.ArrowUp}

func TestHintUndoRedoRestartAndWatch(test *testing.T) {
	t := newTab(test).open(link("8 6 7/2 5 4/3 0 1", last3))
	t.click("#hint")
	t.leadsNearer("board", t.board("goal"))
	t.click("#step")
	t.click("#step")
	t.counts(29, 2, 31)
	t.until(`$$(".marked").length`, 0)
	t.click("#undo")
	t.counts(30, 1, 31)
	t.click("#redo")
	t.counts(29, 2, 31)
	t.click("#restart")
	t.counts(31, 0, 31)
	t.shows("board", "8 6 7/2 5 4/3 0 1")
	t.reads("#timer", "0.0")

	t.click("#watch")
	t.reads("#watch", "Pause")
	t.click("#watch")
	t.reads("#watch", "Watch")
	t.until(`(async (made) => { await new Promise((go) => setTimeout(go, 500)); return made == `+textOf("#made")+` })(`+textOf("#made")+`)`, true)

	t.open(link(fourAway, last3))
	t.keys(input.KeyW)
	t.counts(0, 4, 4)
	t.reads("#review[open] h2", "Solved, with help")
	t.until(runs("3x3", "run.id"), "")
}

// pickGroup picks a size and distance, in the open dialog of records.
func (t *tab) pickGroup(group string) {
	t.Helper()
	t.until(`$$("#records-group option").length > 0`, true)
	t.eval(fmt.Sprintf(`($("#records-group").value = %q, $("#records-group").dispatchEvent(new Event("change")))`, group))
}

// figures reads the records of a size and distance: best, the two averages and runs, each for all and for fair runs.
func (t *tab) figures(group, want string) {
	t.Helper()
	t.click("#open-records")
	t.pickGroup(group)
	t.until(`$$("#records-table td").map((e) => e.textContent).join(" ")`, want)
	t.keys(input.Escape)
}

func TestOnlyARunWithTheNeedleHiddenIsFair(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.counts(4, 0, 4)
	t.click("#hide-needle")
	t.keys(fourMoves[0])
	t.reads("#top-sign", "?:1")
	t.until(`$("#gauge .needle").checkVisibility({visibilityProperty: true})`, false)
	t.reads("#announcer", "1 left. 1 made.")
	t.until(textOf("#timer")+" > 0", true)
	t.keys(fourMoves[1:]...)
	t.reads("#review[open] h2", "Perfect!")
	t.click("#review-again")
	t.keys(fourMoves...)
	t.keys(input.KeyZ, input.KeyY) // the same win again
	t.until(runs("3x3", "[run.steps, run.level, run.fair]"), "4,4,true,4,4,false")
}

func TestPictureStaysInTheBrowser(test *testing.T) {
	t := newTab(test).open("")
	path := filepath.Join(t.TempDir(), "picture.png")
	t.must(os.WriteFile(path, []byte("no picture"), 0o600))
	t.page.MustElement("#picture-file").MustSetFiles(path)
	t.mentions("#picture-note", "cannot read")

	file, err := os.Create(path)
	t.must(err)
	t.must(png.Encode(file, image.NewGray(image.Rect(0, 0, 60, 40))))
	t.must(file.Close())
	t.intercept("", func(_ http.ResponseWriter, r *http.Request) bool {
		if r.ContentLength > 200 {
			t.Errorf("%d bytes went to %v", r.ContentLength, r.URL)
		}
		return false
	})
	t.page.MustElement("#picture-file").MustSetFiles(path)
	const pictured = `$$("#play .tile").filter((e) => getComputedStyle(e).backgroundImage.includes("data:image/jpeg")).length`
	t.until(pictured, 16)
	t.open("").until(pictured, 16)
	t.click("#open-options")
	t.click("#remove-picture")
	t.until(pictured, 0)
}

func TestSolverView(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.click("[data-view=solver]")
	t.shows("solver-board", fourAway)

	t.fill("#solver-board-text", "1 2 3\n4 <hr> 6")
	t.reads("#answer-title", "That cannot be read")
	t.mentions("#answer-text", "<hr>")

	t.fill("#solver-board-text", "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]")
	t.reads("#answer-title", "Unsolvable")
	t.mentions("#answer-working", "inversion")
	t.click("#answer-fixes button")
	t.reads("#answer-title", "Solvable")

	t.fill("#solver-board-text", "8\t2\t3\r\n1\t6\t4\r\n7\t_\t5\r\n")
	t.click("#solver-presets [value=snail]")
	t.shows("solver-goal", "1 2 3/8 0 4/7 6 5")
	t.shows("solver-board", "8 2 3/1 6 4/7 0 5")
	t.click(cell("solver-board", 0))
	t.click(cell("solver-board", 1))
	t.shows("solver-board", "2 8 3/1 6 4/7 0 5")
	t.reads("#answer-title", "Solvable")
	t.until(`document.activeElement.ariaLabel`, "8, row 1, column 2")
	t.click("#solver-solve")
	t.reads("#answer-title", "5 steps")
	t.click("#playback-step")
	t.shows("playback-board", "2 8 3/1 0 4/7 6 5")
	t.click("#playback-play")
	t.shows("playback-board", "1 2 3/8 0 4/7 6 5")
	t.click("#solver-play")
	t.counts(5, 0, 5)
}
