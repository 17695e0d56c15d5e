package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// gameKinds has a link to a game of each kind, and an expression that makes a step which does not win.
var gameKinds = map[string][2]string{
	"sliding": {link(hardest, last3), `dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}))`},
	"blocks":  {"#v=1&pieces=blocks&board=AAB/AAC/D../E..&goal=???/???/?AA/?AA", `$("#step").click()`},
	"general": {"#v=1&puzzle=pancake:5&board=4,2,1,3,5", `$("#step").click()`},
}

func TestClockAndRestartInEveryKind(test *testing.T) {
	for name, game := range gameKinds {
		test.Run(name, func(test *testing.T) {
			t := newTab(test).stopTime().open(game[0])
			t.eval(game[1])
			t.reads("#made", 1)
			returns := []func(){
				func() { t.page.MustReload().MustWaitLoad() },
				func() { t.open(game[0]) },
				func() { t.open("") },
				func() {
					t.click("[data-view=help]")
					t.pass(100)
					t.back()
				},
				func() {
					t.page.MustNavigate(t.site + t.sample("replay-link-v1.txt"))
					t.mentions("#replay-figures", "steps0")
					t.pass(100)
					t.click("[data-view=play]")
				},
				func() {
					t.click("#restart")
					t.mentions("#message", "Restarted")
					t.pass(100)
					t.click("#undo")
				},
			}
			for i, leaveAndReturn := range returns {
				t.pass(3)
				leaveAndReturn()
				t.until(`$("#play")?.hidden`, false)
				t.reads("#made", 1)
				t.reads("#timer", timer(3*(i+1)))
			}
		})
	}
}

func TestTimeSpentLookingCountsInTheRun(test *testing.T) {
	t := newTab(test).stopTime().open(link(fourAway, last3))
	t.keys(input.KeyF, fourMoves[0])
	t.open("").pass(20)
	t.open("").keys(fourMoves[1:]...)
	t.until(runs("3x3", "[run.ms, run.fair]"), "20000,true")
}

func TestStudyOffTheClockIsNotFair(test *testing.T) {
	for view, want := range map[string]bool{"help": true, "solver": false} {
		t := newTab(test).open(link(fourAway, last3))
		t.keys(input.KeyF, fourMoves[0])
		t.click("[data-view=" + view + "]")
		t.click("[data-view=play]")
		t.keys(fourMoves[1:]...)
		t.until(runs("3x3", "run.fair"), want)
	}
}

func TestBareAddressOpensTheGameThatWasOnScreen(test *testing.T) {
	t := begun(test)
	t.keys(input.KeyN)
	t.reads("#made", 0)
	t.back()
	t.isBegun()
	t.another("").isBegun()

	later := strings.NewReplacer(`"made":1`, `"made":2`, "17982", "17983").Replace(t.sample("game-v2.json"))
	t.store(map[string]string{"game.sample": t.sample("game-v2.json"), "game.later": later, "screen": t.sample("screen-v1.json")})
	t.another("").counts(3, 1, 4)
}

func TestBackLeavesALinkThatNamesOnlyAPuzzle(test *testing.T) {
	t := begun(test)
	t.page.MustNavigate(t.site + "#v=1&puzzle=pancake:5")
	t.reads("#kind-name", "Pancakes")
	t.back()
	t.isBegun()
}

func TestUndoLeadsBackThroughManyGoals(test *testing.T) {
	t := begun(test)
	const presses = 30
	t.eval(fmt.Sprintf(`Array.from({length: %d}, (_, i) => $$("#goal .cell")[i %% 2].click())`, presses))
	t.reads("#made", 0)
	t.eval(fmt.Sprintf(`Array.from({length: %d}, () => $("#undo").click())`, presses))
	t.isBegun()
}

func TestAnotherAttemptSharesItsHelpAndEndsFairness(test *testing.T) {
	for key, want := range map[input.Key]string{input.KeyS: "", fourMoves[0]: "false"} {
		t := newTab(test).open(link(fourAway, last3))
		t.keys(input.KeyF, fourMoves[0], input.KeyR, key)
		t.reads("#made", 1)
		t.keys(input.KeyZ, input.KeyZ)
		t.keys(fourMoves[1:]...)
		t.mentions("#message", "Solved in 4 steps")
		t.until(runs("3x3", "run.fair"), want)
	}
}

func TestASolutionIsHelpHoweverTheSolverNumbersOrCountsIt(test *testing.T) {
	t := newTab(test)
	// The engine puts the star after 10, and the game before it.
	t.open(link("★ 1 2/3 = 4/5 0 10", "? ? ?/★ = ?/? ? ?"))
	t.click("[data-view=solver]")
	t.click("#solver-solve")
	t.reads("#answer-title", "3 steps")
	t.click("[data-view=play]")
	t.slide("RDD")
	t.reads("#review[open] h2", "Solved, with help")

	t.open("#v=1&pieces=blocks&board=A./..&goal=?A/??")
	t.click("[data-view=solver]")
	t.click("#solver-from-game")
	t.reads("#answer-title", "Solvable")
	t.click("#solver-metric [value=single]")
	t.click("#solver-solve")
	t.reads("#answer-title", "1 step")
	t.click("[data-view=play]")
	t.stroke("board-pieces", 0, "R", false)
	t.reads("#review[open] h2", "Solved, with help")
}

func TestHelpOutlastsAReplay(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.keys(input.KeyW)
	t.click("#review-replay")
	t.click("#replay-try")
	t.counts(4, 0, 4)
	t.keys(fourMoves...)
	t.reads("#review[open] h2", "Solved, with help")
	t.until(runs("3x3", "run.id"), "")
}

func TestBoardOfTheDayIsOneGameInOneGroup(test *testing.T) {
	const group = "4×4, fully shuffled"
	t := newTab(test).open(link(fourAway, last3))
	t.option("#daily")
	t.reads("#bests-title", group)
	t.click("#open-options")
	shared := strings.TrimPrefix(t.eval(`$("#link").value`), t.site)
	t.keys(input.Escape)
	t.slide("UDLR")
	made, now := t.eval(textOf("#made")), t.board("board")
	t.keys(input.KeyP, input.KeyN)
	t.reads("#made", 0)
	t.option("#daily")
	t.shows("board", now)
	t.reads("#made", made)

	// A restart that was taken back does not stand for the day's game.
	t.keys(input.KeyR, input.KeyZ, input.KeyN)
	t.reads("#made", 0)
	t.option("#daily")
	t.reads("#made", made)
	t.keys(input.KeyR)
	t.back()
	t.reads("#made", made)
	t.option("#daily")
	t.until(`$("#board").classList.contains("dealing")`, false)
	t.reads("#made", made)

	t.store(nil)
	t.open(shared).reads("#bests-title", group)

	t.open(t.sample("shuffled-link-v1.txt")).slide("LL")
	t.click("#review-replay")
	replay := t.eval(`$("#replay-link").value`)
	t.until(runs("4x4", "run.level"), "shuffled")
	t.store(nil)
	t.page.MustNavigate(replay)
	t.mentions("#replay-figures", "steps")
	t.click("#replay-try")
	t.reads("#bests-title", group)
}

func TestOnlyALevelsOwnBoardEarnsItsTick(test *testing.T) {
	const level = `#level-list [value="The loop"]`
	t := newTab(test).open(link("1 2 3/4 = 5/6 0 7", "1 2 3/4 = 5/6 7 0"))
	choose := func(want string) {
		t.click("#open-sizes")
		t.until(`$$("#sizes[open] [value=levels]").length`, 1)
		t.eval(runsBySize) // the ticks were asked for before this
		t.until(textOf(level)+`.includes("✓")`, want)
		t.click(level)
		t.reads("#made", 0)
	}
	closeReview := func(title string) {
		t.reads("#review[open] h2", title)
		t.keys(input.Escape)
	}
	t.slide("L")
	closeReview("Perfect!")
	choose("false")
	way := t.solution("7 6 4/0 = 1/5 3 2", "1 2 3/4 = 5/6 7 0")
	t.keys(input.KeyS)
	t.reads("#made", 1)
	t.slide(way[1:])
	closeReview("Solved, with help")
	choose("false")
	t.slide(way)
	closeReview("Perfect!")
	choose("true")
}

func TestDoubleTapDeletesOneGame(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.keys(fourMoves[0], input.KeyR, fourMoves[0], fourMoves[1], input.KeyR)
	const saves = `Object.keys(localStorage).filter((key) => key.startsWith("taquin.game.")).length`
	t.option("#open-games")
	t.doubleTap("#games-list [title=Delete]")
	t.until(saves, 2)
	t.click("#games-list .deleted .link")
	t.until(saves, 3)
	t.click("#games-list li button")
	t.counts(2, 2, 4)
}

// doubleTap presses twice at one point, the second time once the page has shown the first.
func (t *tab) doubleTap(selector string) {
	t.click(selector)
	t.eval(runsBySize)
	t.page.Mouse.MustClick("left")
}
