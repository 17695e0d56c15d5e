package browsertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

var screens = [][2]int{{390, 844}, {1280, 720}}

// misfits lists the parts that are off the screen or covered, and whatever scrolls.
const misfits = `[
	...["board", "difficulty", "goal", "partition-name", "open-options", "gauge", "top-sign", "lower-sign"].filter((id) => {
		const e = $("#" + id), r = e.getBoundingClientRect();
		return r.width < 20 || r.left < 0 || r.top < 0 || r.right > innerWidth || r.bottom > innerHeight ||
			!e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) }),
	...$$("html, main, header, #top-sign").filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth)
		.map((e) => e.tagName + " overflows"),
]`

func TestSevenPartsFitOneScreen(test *testing.T) {
	t := newTab(test).open("")
	t.reads("#size-name", "3×3")
	for _, size := range [][2]int{{3, 3}, {2, 8}, {10, 2}, {10, 10}} {
		t.resize(size[0], size[1])
		if size[1] == 10 {
			t.slideTo(input.End)
		}
		for _, screen := range screens {
			t.page.MustSetViewport(screen[0], screen[1], 1, false)
			t.until(misfits, "")
			if p := t.centre("#difficulty"); int(p.X+0.5) != screen[0]/2 || p.Y < 0.9*float64(screen[1]) {
				t.Errorf("on %v the slider is at %v, not at the bottom centre", screen, p)
			}
			t.until(`$("#goal").offsetWidth < $("#board").offsetWidth`, true)
		}
		for _, screen := range [][2]int{{320, 568}, {568, 320}, {844, 390}} {
			t.page.MustSetViewport(screen[0], screen[1], 1, false)
			t.until(misfits, "")
		}
	}
}

func TestTilesSlideByClickKeyTapAndSwipe(test *testing.T) {
	t := newTab(test).open(link("0 1 2/3 4 5/6 7 8", last3))
	after := func(b string, made int) {
		t.Helper()
		t.shows("board", b)
		t.reads("#made", made)
	}
	t.click(cell("board", 4)) // not in line with the blank
	t.keys(input.ArrowDown)   // no tile is above it
	t.click(cell("board", 2))
	after("1 2 0/3 4 5/6 7 8", 2)
	t.keys(input.ArrowUp)
	after("1 2 5/3 4 0/6 7 8", 3)

	t.must(proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(t.page))
	p := t.centre(cell("board", 4))
	t.page.Touch.MustTap(p.X, p.Y)
	after("1 2 5/3 0 4/6 7 8", 4)
	swipe := func(from int, dx, dy float64) {
		p := t.centre(cell("board", from))
		t.page.Touch.MustStart(&proto.InputTouchPoint{X: p.X, Y: p.Y}).
			MustMove(&proto.InputTouchPoint{X: p.X + dx, Y: p.Y + dy}).MustEnd()
	}
	swipe(8, 0, 40) // anywhere, it slides the one tile that can go that way
	after("1 0 5/3 2 4/6 7 8", 5)
	swipe(7, 0, -40) // in the blank's line, all up to the tile
	after("1 2 5/3 7 4/6 0 8", 7)
}

func TestTilesGlideUnlessMotionIsReduced(test *testing.T) {
	t := newTab(test).open(link("0 1 2/3 4 5/6 7 8", last3))
	glides := func(at int) string {
		return t.eval(fmt.Sprintf(`($(%q).click(), $$("#board .tile").flatMap((e) => e.getAnimations())
			.some((a) => a.effect.getKeyframes()[0].translate))`, cell("board", at)))
	}
	if glides(1) != "false" {
		t.Error("a tile glides though motion is reduced")
	}
	t.prefer("light", "no-preference")
	if glides(2) != "true" {
		t.Error("a tile jumps")
	}
}

func TestSliderDealsAtItsDistance(test *testing.T) {
	t := newTab(test).open("")
	for _, step := range []struct {
		key  input.Key
		want int
	}{{input.ArrowRight, 11}, {input.Home, 1}, {input.End, 31}} {
		if t.slideTo(step.key); t.fresh() != step.want {
			t.Errorf("the slider dealt at %d, want %d", t.fresh(), step.want)
		}
	}
	t.click(cell("goal", 4))
	t.until(`$("#difficulty").max`, 30)
	t.click("#difficulty") // by pointer, in the middle
	t.until(`["15 steps", "16 steps"].includes(`+textOf("#difficulty-text")+`)`, true)
	t.until(textOf("#lower-sign")+` == $("#difficulty").value`, true)
	t.shows("goal", "1 2 3/4 0 6/7 5 8")
	t.fresh()
	t.keys(input.ArrowUp, input.ArrowDown) // the keys are the board's again
	t.until(textOf("#made")+" > 0", true)
}

func TestPressingTheGoalChangesIt(test *testing.T) {
	t := newTab(test).open(link("8 6 7/2 5 4/3 0 1", last3))
	t.keys(input.ArrowDown)
	t.counts(30, 1, 31)
	t.click(cell("goal", 0))
	t.shows("goal", "0 2 3/1 5 6/4 7 8") // along the row, then the column
	t.shows("board", "8 6 7/2 0 4/3 5 1")
	t.fresh()

	t.eval(`$("#goal .cell").focus()`)
	t.keys(input.Enter)
	t.until(drawn("goal")+` == "0 2 3/1 5 6/4 7 8"`, false)
	if t.fresh() == 0 {
		t.Error("the random goal is the board")
	}
	t.reads("#partition-name", "Blue")
}

func TestPartitionSwitchKeepsTheDistance(test *testing.T) {
	t := newTab(test).open(link("8 6 7/2 5 4/3 0 1", last3))
	t.keys(input.ArrowDown)
	const accent = `getComputedStyle($("#top-sign")).backgroundColor.match(/\d+/g).map(Number)`
	for _, want := range []struct{ word, board, goal, strongest string }{
		{"Green", "8 6 7/1 0 4/3 5 2", "2 1 3/4 5 6/7 8 0", "1"},
		{"Blue", "8 6 7/2 0 4/3 5 1", last3, "2"},
	} {
		t.click("#partition")
		t.reads("#partition-name", want.word)
		t.shows("board", want.board)
		t.shows("goal", want.goal)
		t.counts(30, 1, 31)
		t.until("((rgb) => rgb.indexOf(Math.max(...rgb)))("+accent+")", want.strongest)
	}
}

func TestWholeGameAgainstBreadthFirstSearch(test *testing.T) {
	const start = "1 2 3/7 0 5/6 8 4"
	t := newTab(test).open(link(start, last3))
	b, goal := boardtest.Parse(t, start), boardtest.Parse(t, last3)
	needed, rng := t.fresh(), rand.New(rand.NewPCG(4, 4))
	type waste struct {
		step   int
		before board.Board
	}
	var wasted []waste
	made := 0
	for !b.Equal(goal) {
		m := board.Move(rng.IntN(4))
		next, err := b.Apply(m)
		if err != nil {
			continue
		}
		if t.distance(next, goal) > t.distance(b, goal) {
			if len(wasted) == 5 || rng.IntN(3) > 0 {
				continue
			}
			wasted = append(wasted, waste{made + 1, b})
		}
		if made++; made%2 == 0 {
			t.keys(arrows[m])
		} else {
			t.click(cell("board", next.Blank()))
		}
		b = next
		t.shows("board", b)
		t.counts(t.distance(b, goal), made, needed)
	}
	t.mentions("#announcer", fmt.Sprintf("Solved in %d steps", made))

	t.page.MustSetViewport(390, 844, 1, false) // where the marks overlap
	t.until(`$$("#review[open] #review-chart button").length`, 5)
	for _, w := range wasted {
		t.click(fmt.Sprintf(`[aria-label="Wasted step %d"]`, w.step))
		t.shows("review-board", w.before)
		t.mentions("#review-text", fmt.Sprintf("Step %d slid", w.step))
		t.leadsNearer("review-board", goal)
	}
	t.click("#review-harder")
	t.counts(needed+1, 0, needed+1)
}

// leadsNearer checks the move that is pointed out on a board.
func (t *tab) leadsNearer(id string, goal board.Board) {
	t.Helper()
	t.until(`$$("#`+id+` .marked").length`, 1)
	b := t.board(id)
	m := board.Move(strings.Index("ULRD", t.eval(`$("#`+id+` .marked").dataset.way`)))
	next, err := b.Apply(m)
	t.must(err)
	t.reads("#"+id+" .marked", b.Tile(next.Blank()))
	if t.distance(next, goal) != t.distance(b, goal)-1 {
		t.Errorf("on %v the page points %v, which is no nearer", b, m)
	}
}
