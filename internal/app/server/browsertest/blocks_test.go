package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

const klotski, klotskiGoal = "BAAC/BAAC/DEEF/DGHF/I..J", "????/????/????/?AA?/?AA?"

func (p plainBlocks) link(b string) string {
	return fmt.Sprintf("#v=1&pieces=%s&board=%s&goal=%s&metric=%s", p.pieces, b, p.goal, p.metric)
}

// blocksDrawn reads a board off the screen, by the piece that is painted in the middle of each cell.
func blocksDrawn(id string) string {
	return `Object.values(Object.groupBy($$("#` + id + ` .cell"), (c) => "y" + c.offsetTop)).map((row) => row.map((c) => {
		const r = c.getBoundingClientRect(), middle = new DOMPoint(r.x + r.width / 2, r.y + r.height / 2);
		const face = $$("#` + id + ` .face").find((f) => f.isPointInFill(middle.matrixTransform(f.getScreenCTM().inverse())));
		return face?.closest(".block").textContent ?? (c.firstChild ? "=" : ".") }).join("")).join("/")`
}

// stroke draws the mouse or a finger from a cell along a path.
func (t *tab) stroke(id string, from int, path string, touch bool) {
	t.Helper()
	p := t.centre(cell(id, from))
	var unit float64
	_, err := fmt.Sscan(t.eval(fmt.Sprintf("$(%q).getBoundingClientRect().width", cell(id, from))), &unit)
	t.must(err)
	if touch {
		t.page.Touch.MustStart(&proto.InputTouchPoint{X: p.X, Y: p.Y})
		defer t.page.Touch.MustEnd()
	} else {
		t.page.Mouse.MustMoveTo(p.X, p.Y).MustDown(proto.InputMouseButtonLeft)
		defer t.page.Mouse.MustUp(proto.InputMouseButtonLeft)
	}
	for _, way := range path {
		p.X += map[rune]float64{'L': -unit, 'R': unit}[way]
		p.Y += map[rune]float64{'U': -unit, 'D': unit}[way]
		if touch {
			t.page.Touch.MustMove(&proto.InputTouchPoint{X: p.X, Y: p.Y})
		} else {
			t.page.Mouse.MustMoveTo(p.X, p.Y)
		}
	}
}

func firstCell(b string, label byte) int {
	return strings.IndexByte(strings.ReplaceAll(b, "/", ""), label)
}

func (t *tab) dragBlock(b string, move trip, touch bool) {
	t.Helper()
	t.stroke("board-pieces", firstCell(b, move.label), move.path, touch)
}

func TestAWholeGameOfKlotskiByDragging(test *testing.T) {
	t, p := newTab(test).open(link(fourAway, last3)), plainBlocks{"blocks", "piece", klotskiGoal}
	t.click("#open-sizes")
	t.click("#kinds [value=blocks]")
	t.photograph("blocks-chooser")
	t.click("#level-list [value=Klotski]")
	t.counts(81, 0, 81)
	t.until(blocksDrawn("goal-pieces"), "..../..../..../.AA./.AA.")
	t.photograph("blocks-klotski")

	distance := p.distances(klotski)
	t.dragBlock(klotski, trip{'I', "RR"}, false) // a wasted move
	b, made := "BAAC/BAAC/DEEF/DGHF/..IJ", 1
	t.counts(distance(b), made, 81)
	for last := byte('I'); distance(b) > 0; {
		move, next := p.nearer(b, distance)
		t.dragBlock(b, move, false)
		if move.label != last {
			made++
		}
		b, last = next, move.label
		t.until(blocksDrawn("board-pieces"), b)
		t.counts(distance(b), made, 81)
		if made == 40 {
			t.open("").keys(input.KeyZ, input.KeyY)
		}
	}
	t.mentions("#review[open] dl", fmt.Sprintf("made%dneeded81", made))
	t.mentions("#review-text", "towards the goal")
	t.click("#review-replay")
	t.mentions("#replay-figures", "steps")
	t.eval(`($("#replay-position").value = $("#replay-position").max, $("#replay-position").dispatchEvent(new Event("input")))`)
	t.until(blocksDrawn("replay-board-pieces"), b)
	t.click("[data-view=play]")
	t.click("#open-records")
	t.until(`$("#records-group").value`, "Level “Klotski” at 81 steps")
	t.mentions("#runs-table", fmt.Sprintf("%d steps", made))
}

func TestDragsOfOnePieceCountAsTheMetricSays(test *testing.T) {
	const start, goal = "A../.=./..B", "???/???/??A"
	for metric, made := range map[string][]int{"single": {1, 2, 3, 6}, "slide": {1, 1, 2, 0}, "piece": {1, 1, 1, 0}} {
		test.Run(metric, func(test *testing.T) {
			p := plainBlocks{"blocks", metric, goal}
			t, distance := newTab(test).open(p.link(start)), p.distances(start)
			b := start
			for i, path := range []string{"R", "R", "D", "ULL"} {
				t.dragBlock(b, trip{'A', path}, false)
				for _, way := range path {
					b, _ = p.step(b, 'A', way)
				}
				t.until(blocksDrawn("board-pieces"), b)
				t.counts(distance(b), made[i], distance(start))
			}
		})
	}
}

func TestCarsByTouchOnAPhone(test *testing.T) {
	const start = "..B./AAB./..../=.CC"
	t := newTab(test)
	t.page.MustSetViewport(360, 640, 2, true)
	t.must(proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(t.page))
	t.open(t.sample("blocks-link-v1.txt"))
	t.dragBlock(start, trip{'A', "DRR"}, true) // out of its lane, and then into B
	t.dragBlock(start, trip{'B', "DDD"}, true) // as far as C allows
	b := "..../AAB./..B./=.CC"
	t.until(blocksDrawn("board-pieces"), b)
	t.mentions("#message", "Unsolvable")

	t.open("#v=1&pieces=cars&board=..B../AAB../...../=.CC.") // the goal is the default
	t.counts(3, 0, 3)
	t.click("#hint")
	t.reads("#board-pieces .marked", "C")
	t.photograph("blocks-cars-hint")
	t.stroke("board-pieces", 17, "", true) // a press on C, and one on an empty cell
	t.stroke("board-pieces", 19, "", true)
	t.counts(2, 1, 3)
	t.click("#watch")
	t.reads("#review[open] h2", "Solved, with help")
	t.keys(input.Escape)

	p := plainBlocks{"cars", "slide", "?????/???AA/?????/?????"}
	distance := p.distances("..B../AAB../...../=.CC.")
	for i, key := range []input.Key{input.Home, input.ArrowRight} {
		t.slideTo(key)
		t.counts(i+1, 0, i+1)
		if dealt := t.eval(blocksDrawn("board-pieces")); distance(dealt) != i+1 {
			t.Errorf("%s was dealt at %d steps, and needs %d", dealt, i+1, distance(dealt))
		}
	}
}

func TestBlocksByKeyboardAndReadAloud(test *testing.T) {
	t := newTab(test).open("#v=1&pieces=tiles&board=<b>,<b>,x/.,.,y&goal=.,.,x/<b>,<b>,y")
	t.counts(2, 0, 2)
	t.mentions("#announcer", "Board, 3 wide, 2 high: <b>, row 1, column 1; <b>, row 1, column 2; x, row 1, column 3")
	t.until(`$$("#play b").length`, 0)
	t.keys(input.ArrowDown)
	t.until(`document.activeElement.ariaLabel`, "<b>, row 1, column 1, can go down")
	t.keys(input.ArrowDown, input.ArrowRight)
	t.reads("#announcer", "<b> in row 2, column 1 right. 2 steps to go, 2 made.")
	t.keys(input.ArrowLeft, input.Tab, input.ArrowDown)
	t.mentions("#review[open] dl", "made4needed2wasted1")
	t.click("#review-chart button")
	t.mentions("#review-text", "Better: <b> in row 1, column 2 down")

	for fragment, why := range map[string]string{
		"pieces=logs&board=A./..&goal=.A/..":              "not tiles, blocks or cars",
		"pieces=blocks&board=A./..":                       "no goal",
		"pieces=blocks&board=A./..&goal=?B/??":            "B more often",
		"pieces=blocks&board=A./..&goal=?A/??&metric=far": "its metric",
	} {
		t.open("#v=1&"+fragment).mentions("#message", why)
	}
}

func TestASavedGameOfBlocksOpens(test *testing.T) {
	t := newTab(test)
	t.store(map[string]string{"game.sample": t.sample("blocks-game-v2.json")})
	t.open("").until(blocksDrawn("board-pieces"), "AABB/AACC/D..E/FGHH/FGII")
	t.reads("#lower-sign", 59)
	t.click("#redo")
	t.until(blocksDrawn("board-pieces"), "AABB/AACC/..DE/FGHH/FGII")
	t.counts(57, 2, 59)
}

func TestEachLevelOfBlocksHasItsPar(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.until(`(async () => {
		const [{ ask }, { LEVELS }, { isSolved, played, requestFor }] = await Promise.all(["api.js", "model/levels.js", "model/rules.js"].map(load));
		const levels = LEVELS.filter(({ par }) => par);
		for (const { title, par, puzzle } of levels) {
			const { length, optimal, moves } = await ask("solve", requestFor(puzzle));
			if (length != par || !optimal || !isSolved(played(puzzle, puzzle.rules.readMoves(moves)))) return title + " takes " + length;
		}
		return levels.length > 2 && new Set(levels.map(({ group }) => group)).size == levels.length })()`, true)
}

func TestAWoodenPuzzleIsDrawnAndFollowed(test *testing.T) {
	t := newTab(test)
	t.page.MustSetViewport(360, 640, 2, true)
	t.must(proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(t.page))
	t.open(link(fourAway, last3))
	t.click("[data-view=solver]")
	t.click("#open-drawing")
	t.stroke("drawing-board", 5, "R", true)
	t.stroke("drawing-board", 6, "D", true) // adds to it
	t.until(blocksDrawn("drawing-board"), "..../.AA./..A./..../....")
	t.stroke("drawing-board", 5, "", true) // removes it
	for _, piece := range []struct {
		from int
		path string
	}{{0, "RD"}, {2, "R"}, {7, "L"}, {8, ""}, {9, ""}, {12, "D"}, {17, "U"}, {14, "R"}} {
		t.stroke("drawing-board", piece.from, piece.path, true)
	}
	t.eval(`$("#drawing-board").focus()`)
	t.keys(input.ArrowDown, input.Enter, input.ArrowLeft, input.Enter)
	b := "AABB/AACC/DE../FGHH/FGII"
	t.until(blocksDrawn("drawing-board"), b)
	t.click("#drawing-done")
	t.stroke("drawing-board", 0, "DDDD", true) // past the edge
	t.photograph("blocks-drawing")
	t.click("#drawing-done")
	t.reads("#answer-title", "59 steps")
	t.photograph("blocks-steps")

	p := plainBlocks{"blocks", "piece", "????/????/????/AA??/AA??"}
	for step := 1; step <= 59; step++ {
		t.until(blocksDrawn("playback-board-pieces"), b)
		words, ok := strings.CutPrefix(t.eval(textOf("#playback-next")), fmt.Sprintf("Step %d of 59: slide ", step))
		if !ok {
			t.Fatalf("step %d reads %q", step, words)
		}
		t.reads("#playback .marked", words[:1])
		for leg := range strings.SplitSeq(words[2:], ", then ") {
			cells := 1
			if _, number, several := strings.Cut(leg, " "); several {
				cells = int(number[0] - '0')
			}
			for range cells {
				b, _ = p.step(b, words[0], rune(strings.ToUpper(leg)[0]))
			}
		}
		t.eval(`$("#playback-step").click()`)
	}
	if !p.solved(b) {
		t.Errorf("the steps lead to %s", b)
	}

	t.click("#solver-metric [value=single]")
	t.reads("#answer-title", "83 steps")
	address := t.address()
	t.page.MustReload()
	t.reads("#answer-title", "83 steps")
	friend := newTab(test)
	friend.page.MustNavigate(friend.site + address)
	friend.reads("#answer-title", "83 steps")
	friend.photograph("blocks-solver")
	friend.click("#solver-play")
	friend.counts(83, 0, 83)

	friend.click("[data-view=solver]")
	friend.click("#solver-editor summary")
	friend.click("#solver-pieces [value='']")
	friend.shows("solver-goal", last3)
	friend.fill("#solver-board-text", "ooBoooooBoooAABooooooooooooooooooooo")
	friend.until(`$("#solver-pieces [aria-pressed=true]").value`, "cars")
	friend.click("#solver-solve")
	friend.reads("#answer-title", "2 steps")
}

func TestABlockGlidesRoundACorner(test *testing.T) {
	t := newTab(test)
	t.prefer("light", "no-preference")
	t.open("#v=1&pieces=blocks&board=A./=.&goal=??/?A").counts(1, 0, 1)
	t.until(`(() => {
		$("#step").click();
		const block = $("#board-pieces .block"), [glide] = block.getAnimations().filter((a) => !a.animationName);
		glide.effect.updateTiming({ easing: "linear" });
		glide.pause();
		glide.currentTime = glide.effect.getTiming().duration / 2;
		const [at, corner] = [block, $$("#board-pieces .cell")[1]].map((e) => e.getBoundingClientRect());
		return Math.hypot(at.x - corner.x, at.y - corner.y) < 1 })()`, true)
}
