package browsertest

import (
	"os"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// audit has axe-core check the page as it stands.
func (t *tab) audit(state string) {
	t.Helper()
	if t.eval("typeof axe") == "undefined" {
		axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
		if err != nil {
			t.Fatalf("%v: run npm ci in internal/app/server", err)
		}
		_, err = proto.RuntimeEvaluate{Expression: string(axe)}.Call(t.page)
		t.must(err)
	}
	found := t.eval(`(await axe.run({resultTypes: ["violations"]})).violations
		.map((v) => v.id + " (" + v.impact + ") at " + v.nodes.map((n) => n.target)).join("\n")`)
	if found != "" {
		t.Errorf("%s:\n%s", state, found)
	}
}

func TestAxeFindsNothing(test *testing.T) {
	t := newTab(test)
	for i, scheme := range []string{"light", "dark"} {
		t.page.MustSetViewport(screens[i][0], screens[i][1], 1, false)
		t.prefer(scheme, "reduce")
		t.open(link(fourAway, last3))
		if scheme == "dark" {
			t.keys(input.KeyR, input.KeyP)
			t.reads("#partition-name", "Green")
		}
		t.keys(input.ArrowUp, input.ArrowDown, input.KeyH)
		t.audit(scheme + " game")
		t.keys(fourMoves...)
		t.click("#review-chart button")
		t.audit(scheme + " review")
		t.click("#review-replay")
		t.audit(scheme + " replay")
		t.click("[data-view=play]")
		t.option("#loyd")
		t.slide("R")
		t.option("#open-games")
		t.audit(scheme + " recent games")
		t.click("#games-list button")
		for _, opener := range []string{"#open-sizes", "#open-records", "#open-options", "#enlarge-goal", "[data-view=help]", "[data-view=solver]"} {
			t.click(opener)
			t.audit(scheme + " " + opener)
			t.keys(input.Escape)
		}
		t.click("#open-entry")
		t.click("#entry .presets button")
		t.audit(scheme + " entry")
		t.keys(input.Escape)
		t.click("#solver-from-game") // the tab may still hold the blocks of the round before
		t.fill("#solver-board-text", "8 6 7/2 5 4/3 0 1")
		t.click("#solver-presets [value=last]")
		t.click("#solver-solve")
		t.reads("#answer-title", "31 steps")
		t.audit(scheme + " playback")
		t.click("[data-view=play]")
		t.click("#open-sizes")
		t.click("#kinds [value=levels]")
		t.audit(scheme + " levels")
		t.click(`#level-list [value="Way out"]`)
		t.click("#no-partition")
		t.audit(scheme + " variant")
		t.keys(input.Escape)
		t.choose(twoWheels)
		t.audit(scheme + " a definition")
		t.choose(loopover)
		t.audit(scheme + " Loopover")
		t.click("#open-sizes")
		t.click("#kinds [value=blocks]")
		t.audit(scheme + " levels of blocks")
		t.click("#level-list [value=Pennant]")
		t.keys(input.KeyH)
		t.centre("#board-pieces .marked")
		t.audit(scheme + " blocks")
		t.click("[data-view=solver]")
		t.click("#solver-from-game")
		t.click("#solver-solve")
		t.reads("#answer-title", "59 steps")
		t.audit(scheme + " steps of blocks")
		t.click("#open-drawing")
		t.audit(scheme + " drawing")
	}
}

func TestKeyboardAloneAndAnnouncements(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.reads("#announcer", "Board: blank 1 3; 4 2 5; 7 8 6. Goal: 1 2 3; 4 5 6; 7 8 blank. 4 steps to go, blue partition.")
	t.keys(input.ArrowUp)
	t.reads("#announcer", "4 up. 5 steps to go, 1 made.")
	t.keys(input.ArrowUp, input.KeyZ)
	t.reads("#announcer", "Undone. 5 steps to go, 1 made.")
	for _, stop := range []string{"play", "solver", "search", "help", "partition", "open-options", "board", "enlarge-goal", "1, row 1, column 1"} {
		t.keys(input.Tab)
		t.until(`((e) => e.dataset.view || e.id || e.ariaLabel)(document.activeElement)`, stop)
	}
	t.keys(input.ArrowDown, input.ArrowRight, input.Enter) // on the goal, the arrows choose a cell
	t.shows("goal", "1 2 3/4 0 6/7 5 8")
	t.shows("board", "4 1 3/0 2 5/7 8 6")
}
