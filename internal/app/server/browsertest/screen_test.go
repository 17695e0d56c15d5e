package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/input"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// What a player sees and does, in the game's terms.

const last3 = "1 2 3/4 5 6/7 8 0"

var arrows = map[board.Move]input.Key{
	board.Up: input.ArrowUp, board.Down: input.ArrowDown, board.Left: input.ArrowLeft, board.Right: input.ArrowRight,
}

func link(b, goal string) string {
	return strings.ReplaceAll("#v=1&board="+b+"&goal="+goal, " ", ",")
}

func cell(id string, cell int) string { return fmt.Sprintf("#%s .cell:nth-child(%d)", id, cell+1) }

// drawn reads a board off the screen, by where its cells lie.
func drawn(id string) string {
	return `Object.values(Object.groupBy($$("#` + id + ` .cell"), (c) => "y" + c.offsetTop))
		.map((row) => row.map((c) => c.textContent || 0).join(" ")).join("/")`
}

func (t *tab) board(id string) board.Board {
	t.Helper()
	return boardtest.Parse(t, t.eval(drawn(id)))
}

func (t *tab) shows(id string, want any) {
	t.Helper()
	t.until(drawn(id), want)
}

// distances caches breadth-first searches, by goal.
var distances sync.Map

// distance is the answer of a plain breadth-first search, which shares no code with the solver.
func (t *tab) distance(b, goal board.Board) int {
	t.Helper()
	all, ok := distances.Load(goal.String())
	if !ok {
		all, _ = distances.LoadOrStore(goal.String(), boardtest.Distances(goal))
	}
	d, ok := all.(map[uint64]int)[boardtest.Key(b)]
	if !ok {
		t.Fatalf("%v cannot reach %v", b, goal)
	}
	return d
}

// pointsAt measures a pointer's angle against the numbers that are drawn on the dial.
func pointsAt(pointer string) string {
	return `((end, m) => Math.round(end.textContent * (0.5 +
		Math.atan2(m.b, m.a) / Math.atan2(end.getAttribute("x"), -end.getAttribute("y")) / 2)) + 0
	)($$("#gauge g text").at(-1), $("#gauge .` + pointer + `").getCTM())`
}

// counts waits until both signs, the needle and its mark say what they should.
func (t *tab) counts(remaining, made, needed int) {
	t.Helper()
	seen := []string{textOf("#top-sign"), textOf("#lower-sign"), pointsAt("needle"), pointsAt("start"),
		`getComputedStyle($("#gauge .needle")).opacity`}
	t.until("["+strings.Join(seen, ",")+"]", fmt.Sprintf("%d:%d,%d,%[1]d,%[3]d,1", remaining, made, needed))
}

// fresh checks that a game has just begun, and returns its distance.
func (t *tab) fresh() int {
	t.Helper()
	d := t.distance(t.board("board"), t.board("goal"))
	t.counts(d, 0, d)
	return d
}

func (t *tab) resize(width, height int) {
	t.Helper()
	t.click("#open-sizes")
	t.eval(fmt.Sprintf(`($$("#sizes select")[0].value = %d, $$("#sizes select")[1].value = %d)`, width, height))
	t.click("#sizes .primary")
	t.reads("#size-name", fmt.Sprintf("%d×%d", width, height))
}

// slideTo sets the slider by a key, and waits for the deal.
func (t *tab) slideTo(key input.Key) {
	t.Helper()
	before := t.eval("location.hash")
	t.eval(`$("#difficulty").focus()`)
	t.keys(key)
	t.until("location.hash == "+strconv.Quote(before), false)
	t.eval(`document.activeElement.blur()`)
}

// slide presses the arrow keys for moves such as "LUR".
func (t *tab) slide(moves string) {
	t.eval(fmt.Sprintf(`[...%q].map((move) =>
		dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + {U: "Up", D: "Down", L: "Left", R: "Right"}[move]})))`, moves))
}

func (t *tab) option(selector string) {
	t.Helper()
	t.click("#open-options")
	t.click(selector)
}

// another opens a second tab of the same visitor, and brings it to the front.
func (t *tab) another(fragment string) *tab {
	t.Helper()
	return t.blankTab().open(fragment)
}

func (t *tab) blankTab() *tab {
	other := &tab{TB: t.TB, site: t.site, page: t.page.Browser().MustPage()}
	other.page.MustSetViewport(1280, 720, 1, false)
	other.prefer("light", "reduce")
	return other
}

func (t *tab) number(expression string) float64 {
	n, err := strconv.ParseFloat(t.eval(expression), 64)
	t.must(err)
	return n
}

// runsBySize is all the runs, as Export gives them.
const runsBySize = `JSON.parse(await (await load("model/records.js")).exportRecords()).sizes`

// runs lists a field or an expression for each run of a size, oldest first.
func runs(size, what string) string {
	return fmt.Sprintf(`(%s[%q] ?? []).map((run) => %s)`, runsBySize, size, what)
}

// stopTime makes each page that the tab loads see time pass only when the test says so.
func (t *tab) stopTime() *tab {
	t.page.MustEvalOnNewDocument(`{ let now = 0; performance.now = () => now; window.pass = (ms) => now += ms }`)
	return t
}

func (t *tab) pass(seconds int) { t.eval(fmt.Sprintf("pass(%d)", 1000*seconds)) }

// timer is the timer's text after whole seconds.
func timer(seconds int) string {
	if seconds < 60 {
		return fmt.Sprintf("%d.0", seconds)
	}
	return fmt.Sprintf("%d:%02d.0", seconds/60, seconds%60)
}
