package browsertest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// slid makes a move on a board that is written with a character for each cell, such as "AB=/A0C". It shares nothing with the engine.
func slid(b string, move rune) (next string, legal bool) {
	blank, row := strings.Index(b, "0"), strings.Index(b, "/")+1
	from := blank + map[rune]int{'U': row, 'D': -row, 'L': 1, 'R': -1}[move]
	if from < 0 || from >= len(b) || b[from] == '/' || b[from] == '=' {
		return b, false
	}
	cells := []byte(b)
	cells[blank], cells[from] = cells[from], '0'
	return string(cells), true
}

// spread is a breadth-first search from some boards.
func spread(queue ...string) map[string]int {
	distances := map[string]int{}
	for _, b := range queue {
		distances[b] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, move := range "UDLR" {
			next, _ := slid(queue[0], move)
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distances
}

// distancesFrom returns how far from the goal each board is that a start can reach.
func distancesFrom(start, goal string) map[string]int {
	return spread(slices.DeleteFunc(slices.Collect(maps.Keys(spread(start))), func(b string) bool {
		for i := range goal {
			if goal[i] != '?' && goal[i] != b[i] {
				return true
			}
		}
		return false
	})...)
}

func spaced(b string) string {
	return strings.ReplaceAll(strings.Join(strings.Split(b, ""), " "), " / ", "/")
}

func (t *tab) compact(id string) string { return strings.ReplaceAll(t.eval(drawn(id)), " ", "") }

func TestAWholeGameOnEachKindOfVariant(test *testing.T) {
	const strayMoves = 6
	for name, v := range map[string]struct{ start, goal, noPartition string }{
		"walls":     {"24=/105/736", "12=/345/670", ""},
		"a loop":    {"764/0=1/532", "123/4=5/670", "round the loop"},
		"identical": {"121/202/121", "111/122/220", "identical tiles"},
		"open":      {"504/321", "1??/???", "cells open"},
		"all three": {"CB=/D0A/EBA", "AA=/B??/???", "identical tiles"},
	} {
		test.Run(name, func(test *testing.T) {
			t, distances, rng := newTab(test).open(link(spaced(v.start), spaced(v.goal))), distancesFrom(v.start, v.goal), rand.New(rand.NewPCG(1, 2))
			b, needed, made, wasted := v.start, distances[v.start], 0, 0
			t.counts(needed, 0, needed)
			t.shows("goal", spaced(v.goal))
			if t.until(`$("#partition").checkVisibility()`, v.noPartition == ""); v.noPartition != "" {
				t.click("#no-partition")
				t.mentions("#no-partition-reason:popover-open", v.noPartition)
				t.keys(input.Escape)
			}

			for distances[b] > 0 {
				move := rune("UDLR"[rng.IntN(4)])
				next, legal := slid(b, move)
				if made >= strayMoves && distances[next] >= distances[b] {
					continue
				}
				if t.slide(string(move)); legal { // a tile does not slide out of a wall
					if made++; distances[next] >= distances[b] {
						wasted++
					}
				}
				if b = next; legal && made == 3 {
					t.open("").keys(input.KeyZ, input.KeyY)
				}
				t.shows("board", spaced(b))
				t.counts(distances[b], made, needed)
			}
			t.mentions("#review[open] dl", fmt.Sprintf("made%dneeded%dwasted%dtime", made, needed, wasted))
			t.click("#review-replay")
			t.shows("replay-board", spaced(b))

			t.click("[data-view=play]")
			t.slideTo(input.End)
			dealt := t.compact("board")
			distances = distancesFrom(dealt, v.goal)
			farthest := slices.Max(slices.Collect(maps.Values(distances)))
			t.counts(farthest, 0, distances[dealt])
		})
	}
}

func TestWallsStopALineAndKeepTheirPartitions(test *testing.T) {
	t := newTab(test).open(link("2 2 2 0/1 = 3 3", "2 2 0 3/2 = 1 3"))
	t.mentions("#message", "Unsolvable")
	t.click(cell("board", 0))
	t.shows("board", "0 2 2 2/1 = 3 3")
	t.click(cell("board", 4))
	t.click(cell("board", 6))
	t.shows("board", "1 2 2 2/0 = 3 3")
	t.reads("#top-sign", "∞:4")

	t.open(link("5 3 =/4 6 7/8 0 9", "5 3 =/4 6 7/8 9 0")).counts(1, 0, 1)
	t.keys(input.KeyP)
	t.reads("#partition-name", "Green")
	t.shows("board", "5 4 =/3 6 7/8 0 9")
	t.counts(1, 0, 1)

	t.open(link("<b> <b>/<img> 0", "<b> ?/? ?")).shows("board", "<b> <b>/<img> 0")
	t.until(`$$("img, #play b").length`, 0)
	for fragment, why := range map[string]string{
		link("1 =/2 0", "= 1/2 0"): "differ in their walls",
		link("1 ?/2 0", "1 ?/2 0"): "only a goal",
		link("1 2/3 0", "1 1/? ?"): "tile 1 more often",
		link("1 1/0 0", "1 1/? ?"): "one blank",
		link("1 1/3 0", "1 2/3 0"): "once",
		link("1 1/= 0", "last"):    "more than once",
		link("AB/A0", "AA/B0"):     "commas between them",
	} {
		t.open(fragment).mentions("#message", why)
	}
}

func TestALinkMayNameItsGoal(test *testing.T) {
	const walled = "1 2 3 4/5 = 0 6/8 9 7 10"
	t := newTab(test).open(link(fourAway, "last"))
	t.counts(4, 0, 4)
	for name, goal := range map[string]string{
		"last": "1 2 3 4/5 = 6 7/8 9 10 0", "first": "0 1 2 3/4 = 5 6/7 8 9 10", "snail": "1 2 3 4/10 = 0 5/9 8 7 6",
	} {
		t.open(link(walled, name)).shows("goal", goal)
		t.until(fmt.Sprintf(`load("api.js").then((api) => api.ask("check", {board: %q, goal: %q})).then((a) => a.goal)`, walled, name), goal)
	}
}

func TestLessonsLeadOnThroughTheLevels(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.click("#open-sizes")
	t.click("#kinds [value=lessons]")
	t.click("#level-list button")
	t.mentions("#method", "Bring 1 to the top left")
	t.counts(11, 0, 11)
	for b, distances := "xxx/x0x/xx1", distancesFrom("xxx/x0x/xx1", "1??/???/???"); distances[b] > 0; {
		for _, move := range "UDLR" {
			if next, _ := slid(b, move); distances[next] < distances[b] {
				t.slide(string(move))
				b = next
			}
		}
	}
	t.reads("#review-title", "Perfect!")

	for _, title := range []string{"Last two", "First row", "The loop", "Stripes", "Way out", "Courtyard", "Rate your mind"} {
		t.click("#review-onward")
		t.reads("#size-name", title)
		t.until(`$("#gauge").dataset.state`, "exact")
		t.eval(`Array.from({length: Number($("#lower-sign").textContent)}, () => $("#step").click())`)
		t.reads("#review[open] #review-title", "Solved, with help")
	}
	t.shows("board", "R A T E/Y O U R/M I N D/P A L 0")
	t.until(`$("#review-onward").hidden`, true)
	t.keys(input.Escape)
	t.click("#open-sizes")
	t.click("#kinds [value=lessons]")
	t.until(`$$("#level-list button").map((b) => b.lastChild.textContent)`, "One tile ✓,Last two,First row")
}

func TestTheEditorMakesVariants(test *testing.T) {
	t := newTab(test).open(link("1 2 3/4 0 6/7 5 8", last3))
	t.click("[data-view=solver]")
	t.click("#solver-editor summary")
	use := func(tool, side string, cells ...int) {
		t.Helper()
		t.until(`$("#answer-actions").hidden`, false)
		t.click("#solver-tools [value=" + tool + "]")
		for _, at := range cells {
			t.click(cell("solver-"+side, at))
		}
	}
	use("wall", "board", 2)
	use("copy", "board", 3, 6)
	use("open", "goal", 7, 8)
	use("exchange", "board", 0, 8)
	t.shows("solver-board", "8 2 =/4 0 6/4 5 1")
	t.shows("solver-goal", "1 2 =/4 5 6/4 ? ?")
	par := distancesFrom("82=/406/451", "12=/456/4??")["82=/406/451"]
	t.click("#solver-solve")
	t.reads("#answer-title", fmt.Sprintf("%d steps", par))

	friend := newTab(test)
	friend.page.MustNavigate(friend.site + t.address())
	friend.reads("#answer-title", fmt.Sprintf("%d steps", par))
	friend.click("#solver-play")
	friend.counts(par, 0, par)

	use("open", "goal", 7, 8)
	use("copy", "board", 3, 6)
	use("wall", "goal", 2)
	t.shows("solver-goal", "1 2 7/4 5 6/3 8 0")

	t.fill("#solver-goal-text", "★ a a/b = ?/? ? ?")
	t.fill("#solver-board-text", "a ★ b/a = c/d e 0")
	t.mentions("#answer", "can only go round")
	t.shows("solver-board", "a ★ b/a = c/d e 0")
}

// The page has its own rule for partitions, and its own edits. The engine must agree with the one and take the other.
func TestRandomEditsAgreeWithTheEngine(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.until(`(async () => {
		const [{ ask }, { edit, TOOLS }, { format }, { parsePair }, { slidingPuzzle }] =
			await Promise.all(["api.js", "model/editing.js", "model/board.js", "model/notation.js", "model/sliding.js"].map(load));
		let seed = 1, withWalls = 0;
		const below = (n) => (seed = seed * 48271 % 2147483647) % n;
		for (let round = 0; round < 40; round++) {
			const tools = round % 2 ? Object.values(TOOLS) : [TOOLS.wall, TOOLS.exchange];
			let pair = parsePair(...Array(2).fill("1 2 3 4/5 6 7 8/9 10 11 0"));
			for (let i = 0; i < 10; i++) {
				const [tool, first] = [tools[below(tools.length)], below(12)];
				pair = edit(pair, tool, below(2) ? "board" : "goal", first, tool.presses == 1 ? first : (first + 1 + below(11)) % 12);
				const { rules, board, goal } = slidingPuzzle(pair), texts = { board: format(board), goal: format(goal) };
				const verdict = await ask("check", texts);
				const halves = [rules.partition(board), rules.partition(goal)].join();
				const oneOpen = texts.goal.split("?").length == 2; // which the page gives no partition
				if (!oneOpen && halves != [verdict.board_partition, verdict.goal_partition].join()) return JSON.stringify([halves, verdict]);
				if (verdict.goal_partition && texts.goal.includes("=")) withWalls++;
			}
		}
		return withWalls > 20 })()`, true)
}
