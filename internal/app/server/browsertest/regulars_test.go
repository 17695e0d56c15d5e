package browsertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/scramble"
)

func TestHoverColoursAndPace(test *testing.T) {
	t := newTab(test).open(link("0 1 2/3 4 5/6 7 8", last3))
	hover := func(cells ...int) {
		for _, at := range cells {
			p := t.centre(cell("board", at))
			t.page.Mouse.MustMoveTo(p.X, p.Y)
		}
	}
	hover(1)
	t.option("#hover-box")
	t.click("#pace-box")
	t.page.Mouse.MustMoveTo(5, 300).MustClick("left") // outside the dialog
	t.reads("#made", 0)
	hover(2, 4, 5)
	t.shows("board", "1 2 5/3 4 0/6 7 8")
	t.mentions("#pace", "/s · 2 multi-tile")

	for scheme, want := range map[string]string{"fringe": "1 2 3 4 7,5 6 8", "rows": "1 2 3,4 5 6,7 8", "home": "1 2,3 4 5 6 7 8"} {
		t.option("#colours-choices [value=" + scheme + "]")
		t.keys(input.Escape)
		t.until(`Object.values(Object.groupBy($$("#board .tile"), (e) => getComputedStyle(e).backgroundColor))
			.map((group) => group.map((e) => e.textContent).sort().join(" ")).sort()`, want)
	}
}

func TestReplayKeepsTheRunsPace(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.slide("LU")
	t.eval(`((now) => performance.now = () => now() + 600000)(performance.now.bind(performance))`)
	t.slide("LU")
	t.mentions("#review[open] #review-pace", "4 multi-tile moves")
	t.click("#review-replay")
	shared := t.eval(`$("#replay-link").value`)
	t.click("#replay-try")
	t.counts(4, 0, 4)

	t.store(nil)
	t.page.MustNavigate(shared)
	t.shows("replay-board", "1 2 3/4 0 5/7 8 6") // and there it waits for ten minutes
	t.eval(`((now) => performance.now = () => now() + 700000)(performance.now.bind(performance))`)
	t.shows("replay-board", last3)
	t.mentions("#replay-figures", "time10:")
	t.page.MustNavigate(shared[:strings.LastIndex(shared, ".")])
	t.mentions("#replay-fault", "cut short")
}

func TestBoardOfTheDayIsTheDatesScramble(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.eval(`window.Date = class extends Date { constructor() { super(2027, 1, 3, 23, 30) } }`)
	seed, err := record.ParseSeed("2027-02-03")
	t.must(err)
	t.option("#daily")
	for b, err := range scramble.Random(board.Last(boardtest.Size(t, "4x4")), scramble.Options{Seed: seed, Generator: scramble.V1}) {
		t.must(err)
		t.shows("board", b)
	}
	t.reads("#difficulty-text", "fully shuffled")
}

func TestNamedGoalsAndThePartitionOutlastAChangeOfSize(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.click(cell("goal", 8))
	t.option("#goals [value=snail]")
	t.shows("goal", "1 2 3/8 0 4/7 6 5")
	t.fresh()
	t.resize(4, 2)
	t.shows("goal", "1 2 3 4/0 7 6 5")
	t.option("#goals [value=last]")
	t.keys(input.KeyP)
	t.resize(20, 20)
	t.reads("#partition-name", "Green")
	t.until(`$$("#board .tile").length`, 399)

	t.page.MustSetViewport(390, 844, 1, false)
	t.resize(10, 10)
	goal := t.board("goal")
	t.click("#enlarge-goal")
	t.click(cell("large-goal-board", 0))
	t.shows("large-goal-board", goal)
	t.until(`parseFloat(getComputedStyle($("#large-goal .tile")).fontSize) > 16`, true)
	t.shows("goal", goal)
}

func TestUnsolvableBoardIsPlayedAndMarked(test *testing.T) {
	t := newTab(test).open("")
	t.option("#loyd")
	t.keys(input.ArrowRight, input.KeyS, input.KeyP)
	t.page.MustReload()
	t.shows("board", "2 1 3 4/5 6 7 8/9 10 11 12/13 15 0 14")
	t.reads("#top-sign", "∞:1")
	t.mentions("#message", "Unsolvable: the board is blue and the goal green")
}

// The page works out goals and partitions for itself, so that they need no engine.
func TestPageAgreesWithPackageBoard(test *testing.T) {
	t, rng := newTab(test).open(""), rand.New(rand.NewPCG(1, 2))
	var asked, want []string
	for i := range 36 {
		size, _ := board.NewSize(2+i%6, 2+i/6)
		b, err := board.New(size, rng.Perm(size.Cells()))
		t.must(err)
		asked = append(asked, b.String())
		want = append(want, fmt.Sprintf("%v,%v,%v,%v,%v", b.Partition(), board.Manhattan(b, board.Last(size)), board.Last(size), board.First(size), board.Snail(size)))
	}
	t.until(fmt.Sprintf(`(async () => {
		const { format, manhattan, partition } = await load("model/board.js");
		const { parse } = await load("model/notation.js");
		const { GOAL_NAMES, namedGoal } = await load("model/goals.js");
		return %q.split(",").map(parse).map((b) =>
			[partition(b), manhattan(b, namedGoal("last", b)), GOAL_NAMES.map((name) => format(namedGoal(name, b)))]);
	})()`, strings.Join(asked, ",")), strings.Join(want, ","))
}
