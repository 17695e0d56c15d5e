package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// spills lists the words that leave their box or the screen's sides, and whatever scrolls sideways.
const spills = `[
	...$$(":is(header, main, dialog[open]) :is(button:not(.cell), .slider-words, .caption, p, h2)").filter((e) => {
		const r = e.getBoundingClientRect(), inShelf = e.closest(".shelf, .unseen");
		return e.checkVisibility() && !inShelf && getComputedStyle(e).clipPath == "none" &&
			(e.scrollWidth > e.clientWidth + 1 && e.clientWidth || r.left < 0 || r.right > innerWidth) }),
	...$$("html, header, main, dialog[open]").filter((e) => e.scrollWidth > e.clientWidth),
	...$$(".words, dialog > p, #playback-now").filter((e) => !e.matches(".unseen") && e.scrollHeight > e.clientHeight + 3),
].map((e) => e.id || e.className || e.tagName + " " + e.textContent.trim().slice(0, 20))`

func TestNothingSpillsOnASmallScreenOrAtLargeText(test *testing.T) {
	t := newTab(test).open(link("1 4 2/5 0 6/7 8 3", "1 2 3/? ? ?/? ? ?"))
	fits := func(state string) {
		t.Helper()
		for _, c := range [][3]int{{320, 568, 16}, {320, 568, 24}, {360, 740, 20}, {390, 844, 32}, {1280, 720, 24}} {
			t.page.MustSetViewport(c[0], c[1], 1, false)
			t.must(proto.PageSetFontSizes{FontSizes: &proto.PageFontSizes{Standard: &c[2]}}.Call(t.page))
			t.until(`getComputedStyle(document.body).fontSize + innerWidth`, fmt.Sprint(c[2], "px", c[0]))
			if found := t.eval(spills); found != "" {
				t.Errorf("%s, at %v: %s", state, c, found)
			}
			t.photograph(fmt.Sprint("layout ", state, c))
		}
	}
	fits("a lesson")
	t.open(link("1 0 2 4/5 6 3 8/9 10 7 11/13 14 15 12", last4)).slide(strings.Repeat("RL", 50) + "LUDUULRLU")
	t.click("#splits summary")
	t.mentions("#splits-status", "Press a shorter way")
	t.click("#splits-rows button")
	fits("the splits")
	t.click("#review-replay")
	fits("a replay")
	t.open("#v=1&puzzle=wreath:20").slideTo(input.End)
	fits("a long name")
	for _, opener := range []string{"#open-sizes", "#open-records", "#open-options", "[data-view=help]", "[data-view=search]", "[data-view=solver]"} {
		t.click(opener)
		fits(opener)
		t.keys(input.Escape)
	}
	t.click("#solver-editor summary")
	t.click("#solver-solve")
	t.centre("#playback-step")
	fits("a solution")
	t.click("#open-entry")
	t.click("#entry [value='4x4']")
	fits("the entry")
	t.keys(input.Escape)
	t.click("#open-drawing")
	fits("the drawing")
}

func TestEachViewKeepsItsOwnScrollAndNextInSight(test *testing.T) {
	const nextInSight = `((r) => r.top > $("main").offsetTop && r.bottom < innerHeight + 1)($("#playback-step").getBoundingClientRect())`
	t := newTab(test).openSolver(link(hardest, "last") + "&step=2")
	t.until(nextInSight, true)
	for _, view := range []string{"help", "search", "play"} {
		t.click("[data-view=" + view + "]")
		t.until(`$("main").scrollTop`, 0)
		t.click("[data-view=solver]")
		t.until(nextInSight, true)
	}
	t.page.MustSetViewport(740, 360, 1, false)
	t.click("#solver-solve")
	t.until(nextInSight, true)
}

func TestHelpCoversThePageAndHasNoDeadLink(test *testing.T) {
	t := newTab(test).open("")
	t.click("[data-view=help]")
	for _, topic := range []string{"Tap in a real puzzle", "20×20", "IDA*", "no network"} {
		t.until(fmt.Sprintf(`$("#help").innerText.includes(%q)`, topic), true)
	}
	want := "200"
	if staticSite != "" {
		want = "" // it has no HTTP API to link to
	}
	t.until(`Promise.all($$("#help a").filter((a) => a.checkVisibility()).map(async (a) => (await fetch(a.href)).status))`, want)
}
