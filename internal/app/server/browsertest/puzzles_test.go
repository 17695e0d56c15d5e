package browsertest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// A plainPuzzle is written out here, and shares nothing with the engine. A state has a character for each cell.
type plainPuzzle struct {
	kind, size string // the chooser's buttons
	moves      map[string]plainMove
	goals      []string
}

// A plainMove takes the piece in each cell of a cycle to the next. A player drags from one cell to another, or else presses it.
type plainMove struct {
	cycles [][]int
	drag   []int
}

func (m plainMove) apply(state string, backwards bool) string {
	next := []byte(state)
	for _, cycle := range m.cycles {
		for i, from := range cycle {
			if to := cycle[(i+1)%len(cycle)]; backwards {
				next[from] = state[to]
			} else {
				next[to] = state[from]
			}
		}
	}
	return string(next)
}

// distances is a breadth-first search back from the goals.
func (p plainPuzzle) distances() map[string]int {
	distances, queue := map[string]int{}, slices.Clone(p.goals)
	for _, goal := range queue {
		distances[goal] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, move := range p.moves {
			before := move.apply(queue[0], true)
			if _, seen := distances[before]; !seen {
				distances[before], queue = distances[queue[0]]+1, append(queue, before)
			}
		}
	}
	return distances
}

// dragged returns moves of one cycle each, and their inverses. Each is dragged between its first two cells.
func dragged(cycles map[string][]int) map[string]plainMove {
	moves := map[string]plainMove{}
	for name, cycle := range cycles {
		back := slices.Clone(cycle)
		slices.Reverse(back)
		moves[name], moves[name+"'"] = plainMove{[][]int{cycle}, cycle[:2]}, plainMove{[][]int{back}, []int{cycle[1], cycle[0]}}
	}
	return moves
}

// reversals returns moves that each reverse a run, given by its first cell and its length, in a ring of n.
func reversals(n int, runs map[string][2]int) map[string]plainMove {
	moves := map[string]plainMove{}
	for name, run := range runs {
		var move plainMove
		for i := range run[1] / 2 {
			move.cycles = append(move.cycles, []int{(run[0] + i) % n, (run[0] + run[1] - 1 - i) % n})
		}
		moves[name] = move
	}
	return moves
}

var (
	torus3      = dragged(map[string][]int{"Ra": {0, 1, 2}, "Rb": {3, 4, 5}, "Rc": {6, 7, 8}, "Ca": {0, 3, 6}, "Cb": {1, 4, 7}, "Cc": {2, 5, 8}})
	magicSquare = plainPuzzle{"magic-square", "magic-square", torus3, strings.Fields("276951438 294753618 438951276 492357816 618753294 672159834 816357492 834159672")}
	loopover    = plainPuzzle{"loopover", "loopover:3x3", torus3, []string{"123456789"}}
	// twoWheels is the definition that the chooser offers. It has alike pieces and a one-way move.
	twoWheels = plainPuzzle{"own", "", map[string]plainMove{
		"Left": {cycles: [][]int{{0, 1, 4, 3}}}, "Left'": {cycles: [][]int{{3, 4, 1, 0}}}, "Right": {cycles: [][]int{{1, 2, 5, 4}}},
	}, []string{"rybrgb"}}

	plainPuzzles = []plainPuzzle{
		magicSquare, loopover, twoWheels,
		{"twiddle", "twiddle:3x2", dragged(map[string][]int{"A": {0, 1, 4, 3}, "B": {1, 2, 5, 4}}), []string{"123456"}},
		{"pancake", "pancake:5", reversals(5, map[string][2]int{"F2": {0, 2}, "F3": {0, 3}, "F4": {0, 4}, "F5": {0, 5}}), []string{"12345"}},
		{"topspin", "topspin:8,4", reversals(8, map[string][2]int{
			"Ta": {0, 4}, "Tb": {1, 4}, "Tc": {2, 4}, "Td": {3, 4}, "Te": {4, 4}, "Tf": {5, 4}, "Tg": {6, 4}, "Th": {7, 4},
		}), []string{"12345678"}},
		{"wreath", "wreath:8", dragged(map[string][]int{"L": {4, 5, 6, 7, 0, 1, 2, 3}, "R": {9, 10, 11, 2, 12, 13, 0, 8}}), []string{"CACAAAAABBBBBB"}},
	}
)

func piece(cell int) string { return fmt.Sprintf("#board-pieces .piece:nth-child(%d)", cell+1) }

// pieces reads the first character of each piece off the screen.
func pieces(id string) string {
	return `$$("#` + id + `-pieces .piece").map((p) => p.textContent[0]).join("")`
}

func (t *tab) choose(p plainPuzzle) {
	t.Helper()
	before := t.eval("location.hash")
	t.click("#open-sizes")
	t.click("#kinds [value=" + p.kind + "]")
	if p.kind == "own" {
		t.click("#play-definition")
	} else {
		t.click(fmt.Sprintf("#family-sizes [value=%q]", p.size))
	}
	t.until(fmt.Sprintf("location.hash == %q", before), false)
}

func (t *tab) perform(p plainPuzzle, name string) {
	t.Helper()
	drag := p.moves[name].drag
	if drag == nil {
		t.click(fmt.Sprintf("#board-pieces [data-move=%q]", name))
		return
	}
	from, to := t.centre(piece(drag[0])), t.centre(piece(drag[1]))
	t.page.Mouse.MustMoveTo(from.X, from.Y).MustDown(proto.InputMouseButtonLeft)
	t.must(t.page.Mouse.MoveLinear(to, 3))
	t.page.Mouse.MustUp(proto.InputMouseButtonLeft)
}

// nearer returns a move that lowers the distance.
func (p plainPuzzle) nearer(state string, distances map[string]int) string {
	names := slices.Sorted(maps.Keys(p.moves))
	return names[slices.IndexFunc(names, func(name string) bool { return distances[p.moves[name].apply(state, false)] < distances[state] })]
}

func TestAWholeGameOfEachKind(test *testing.T) {
	const strayMoves = 5
	for _, p := range plainPuzzles {
		test.Run(p.kind, func(test *testing.T) {
			t, distances, rng := newTab(test).open(link(fourAway, last3)), p.distances(), rand.New(rand.NewPCG(1, 2))
			t.choose(p)
			farthest := slices.Max(slices.Collect(maps.Values(distances)))
			t.until(`$("#difficulty").max`, farthest)
			t.slideTo(input.End)
			t.counts(farthest, 0, farthest)
			state, names := t.eval(pieces("board")), slices.Sorted(maps.Keys(p.moves))
			if distances[state] != farthest {
				t.Fatalf("%s was dealt at %d, and is %d away", state, farthest, distances[state])
			}

			made, wasted := 0, 0
			for distances[state] > 0 {
				name := p.nearer(state, distances)
				if made >= 2 && made < 2+strayMoves {
					name = names[rng.IntN(len(names))]
				}
				t.perform(p, name)
				next := p.moves[name].apply(state, false)
				if made++; distances[next] >= distances[state] {
					wasted++
				}
				state = next
				t.until(pieces("board"), state)
				t.counts(distances[state], made, farthest)
				if made == 3 { // a reload, an undo and a redo change nothing
					t.open("").keys(input.KeyZ, input.KeyY)
					t.until(pieces("board"), state)
					t.counts(distances[state], made, farthest)
				}
			}
			t.until(pieces("goal"), state)
			t.mentions("#review[open] dl", fmt.Sprintf("made%dneeded%dwasted%dtime", made, farthest, wasted))
			t.until(`$$("#review-chart button").length`, wasted)
			t.until(`Object.values(`+runsBySize+`).flat().map((run) => [run.steps, run.level])`, fmt.Sprintf("%d,%d", made, farthest))

			// Someone else, who has never met the puzzle, opens the replay.
			t.click("#review-replay")
			t.until(`location.search`, "?view=replay")
			friend := newTab(test)
			friend.page.MustNavigate(friend.site + t.address())
			friend.until(`$("#replay-position").max > 0`, true)
			friend.eval(`((e) => { e.value = e.max; e.dispatchEvent(new Event("input")) })($("#replay-position"))`)
			friend.until(pieces("replay-board"), state)
		})
	}
}

func TestTheNeedlePointsToTheNearestMagicSquare(test *testing.T) {
	t, distances := newTab(test).open("#v=1&puzzle=magic-square"), magicSquare.distances()
	t.counts(4, 0, 4)
	t.reads("#goal-note", "The nearest of 4 goals")
	state, shown := "123456789", map[string]bool{}
	for made, name := range []string{"Ra", "Cb", "Rc", "Ca'", "Rb", "Cc"} {
		t.perform(magicSquare, name)
		state = torus3[name].apply(state, false)
		t.counts(distances[state], made+1, 4)
		goal := t.eval(pieces("goal"))
		if shown[goal] = true; !slices.Contains(magicSquare.goals, goal) || (plainPuzzle{moves: torus3, goals: []string{goal}}).distances()[state] != distances[state] {
			t.Errorf("%s is not the nearest magic square to %s", goal, state)
		}
	}
	if len(shown) < 2 {
		t.Errorf("only %v was ever nearest", shown)
	}

	// The other half has magic squares of its own, so a new game begins.
	t.keys(input.KeyP)
	t.reads("#partition-name", "Green")
	other := strings.NewReplacer("1", "2", "2", "1").Replace(state)
	t.until(pieces("board"), other)
	t.counts(distances[other], 0, distances[other])
	t.keys(input.KeyZ)
	t.counts(distances[state], 6, 4)
}

func TestLoopoversPartitionsHintAndKeys(test *testing.T) {
	t := newTab(test).open("#v=1&puzzle=loopover:3x3&board=3,1,2/4,5,6/8,9,7")
	t.counts(2, 0, 2)
	t.perform(loopover, "Ca")
	t.keys(input.KeyP)
	t.until(pieces("goal"), "213456789")
	t.until(pieces("board"), "821356497")
	t.counts(3, 1, 2)
	t.keys(input.KeyH)
	t.reads("#message-text", "Shift column 1 up.")
	t.click("#board-pieces .handle.marked")
	t.keys(input.ArrowRight, input.Enter) // the first handle
	t.until(pieces("board"), "132456897")

	t.slideTo(input.End) // deals in the green half
	green := plainPuzzle{moves: torus3, goals: []string{"213456789"}}.distances()
	d := green[t.eval(pieces("board"))]
	t.counts(d, 0, d)

	t.open("#v=1&puzzle=loopover:3x3&board=2,1,3/4,5,6/7,8,9").mentions("#message", "the board is green and the goal blue")
	t.open("#v=1&puzzle=twiddle:3x2&board=2,1,3/4,5,6").mentions("#message", "Unsolvable")
	t.until(`$("#partition").hidden`, true)
	t.open("#v=1&puzzle=pancake:5&board=1,2,3,4,4").mentions("#message", "That link cannot be played")
	t.open("#v=1&puzzle=waffle:5").mentions("#message", "That link cannot be played")

	t.resizeFromAnother()
	t.counts(10, 0, 10)
}

func (t *tab) resizeFromAnother() {
	t.click("#open-sizes")
	t.click("#kinds [value=sliding]")
	t.click(`#size-picker [value="3x3"]`)
	t.until(`$("#board").hidden`, false)
}

func TestALargePuzzleShowsABandAndIsWatchedToItsGoal(test *testing.T) {
	t := newTab(test).open("#v=1&puzzle=loopover:5x5")
	t.counts(3, 0, 3)
	t.slideTo(input.End)
	t.reads("#difficulty-text", "fully shuffled")
	t.mentions("#message", "Not proven")
	t.until(`/^\d+–\d+:0$/.test(`+textOf("#top-sign")+`)`, true)
	t.eval(`Array.from({length: 300}, () => $("#step").click())`)
	t.reads("#review-title", "Solved, with help")
}

func TestACubeIsWonAnyWayUp(test *testing.T) {
	// Turning both layers of a solved cube only turns it round, so this state is one move from a goal: D', or U'.
	t := newTab(test).open("#v=1&puzzle=cube:2&board=U,U,U,U/B,B,R,R/R,R,F,F/D,D,D,D/F,F,L,L/L,L,B,B")
	t.counts(1, 0, 1)
	t.reads("#goal-note", "It may end any way up")
	t.click(`[data-move="D'"]`)
	t.reads("#review[open] h2", "Perfect!")

	for name, title := range map[string]string{"pyraminx": "pyraminx", "globe:1,4": "globe 1,4"} {
		t.open("#v=1&puzzle="+name).counts(3, 0, 3)
		t.reads("#bests-title", title+" at 3 steps")
	}
}

func TestAPastedDefinitionStaysTextAndHasLimits(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.click("#open-sizes")
	t.click("#kinds [value=own]")
	for definition, cause := range map[string]string{
		"cells 3\nmove A (1 2 4)":                                "line 2",
		"cells 201\nmove A (1 2)":                                "up to 200 cells",
		"cells 2\nmove A (1 2)\n#" + strings.Repeat("x", 16<<10): "16 KiB",
	} {
		t.fill("#definition", definition)
		t.click("#play-definition")
		t.mentions("#chooser-status", cause)
	}
	t.fill("#definition", "name <img src=x>\ncells 3\norientations 2\nmove <b>é+ (1+1 2 3)\nmove B (1 2)\ngoal <i> &amp ?\nstart &amp <i>:1 ü")
	t.click("#play-definition")
	t.reads("#size-name", "<img src=x>")
	t.until(`$("#gauge").dataset.state`, "exact")
	needed := t.eval(textOf("#lower-sign"))

	friend := newTab(test).open(t.address())
	friend.reads("#lower-sign", needed)
	friend.until(`$$("#board-pieces .tile, #board-pieces button").map((e) => e.textContent).join(" ")`, "&amp <i> ü <b>é+ <b>é+' B")
	friend.keys(input.KeyW)
	friend.mentions("#review[open] dl", "made"+needed+"needed"+needed)
	friend.until(`$$("img, #play i, #play b").length`, 0)
}
