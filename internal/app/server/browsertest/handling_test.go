package browsertest

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// dragThrough drags the mouse through some points.
func (t *tab) dragThrough(points ...proto.Point) {
	t.page.Mouse.MustMoveTo(points[0].X, points[0].Y).MustDown(proto.InputMouseButtonLeft)
	for _, p := range points[1:] {
		t.page.Mouse.MustMoveTo(p.X, p.Y)
	}
	t.page.Mouse.MustUp(proto.InputMouseButtonLeft)
}

func TestADragRoundAKnobTurnsOnlyItsBlock(test *testing.T) {
	const stepsInAQuarter = 5
	t, state := newTab(test).open("#v=1&puzzle=twiddle:3x3&board=9,8,7/6,5,4/3,1,2"), "987654312"
	turns := dragged(map[string][]int{"A": {0, 1, 4, 3}, "B": {1, 2, 5, 4}, "C": {3, 4, 7, 6}, "D": {4, 5, 8, 7}})
	for _, c := range []struct {
		move         string
		corner, held int
		quarters     int
		scale        float64 // of the circle through the middles of the tiles
	}{
		{"A", 0, 4, 3, 1}, {"A'", 0, 1, 1, 1}, {"B", 2, 4, 2, 1.3}, {"C'", 6, 4, 5, 0.8}, {"D", 8, 7, 1, 1}, {"D'", 8, 8, 3, 1.2},
	} {
		middle, corner, held := t.centre(piece(4)), t.centre(piece(c.corner)), t.centre(piece(c.held))
		knob := middle.Add(corner).Scale(0.5)
		radius, angle := c.scale*math.Hypot(held.X-knob.X, held.Y-knob.Y), math.Atan2(held.Y-knob.Y, held.X-knob.X)
		step := math.Pi / 2 / stepsInAQuarter
		if strings.HasSuffix(c.move, "'") {
			step = -step
		}
		var circle []proto.Point
		for i := range c.quarters*stepsInAQuarter + 1 {
			sin, cos := math.Sincos(angle + step*float64(i))
			circle = append(circle, knob.Add(proto.NewPoint(cos, sin).Scale(radius)))
		}
		t.dragThrough(circle...)
		for range c.quarters {
			state = turns[c.move].apply(state, false)
		}
		t.until(pieces("board"), state)
	}
	t.reads("#made", 15)
}

func TestAnEdgeTileIsDraggedOutward(test *testing.T) {
	t := newTab(test)
	for _, c := range []struct {
		puzzle, board string
		inner, edge   int
		want          string
	}{
		{"loopover:3x3", "3,1,2/4,5,6/8,9,7", 4, 5, "312645897"},
		{"magic-square", "1,2,3/4,5,6/7,8,9", 3, 0, "423756189"},
		{"loopover:2x3", "2,1/4,3/5,6", 1, 0, "124356"},
	} {
		t.open("#v=1&puzzle=" + c.puzzle + "&board=" + c.board)
		inner, edge := t.centre(piece(c.inner)), t.centre(piece(c.edge))
		t.dragThrough(edge, edge.Add(edge.Minus(inner).Scale(0.7)))
		t.until(pieces("board"), c.want)
		t.reads("#made", 1)
	}
}

func TestArrowKeysFollowThePicture(test *testing.T) {
	t := newTab(test).open("#v=1&puzzle=twiddle:3x3")
	t.centre(piece(0))
	t.keys(input.ArrowRight, input.ArrowDown)
	t.until(`document.activeElement.dataset.move`, "C")

	// From each handle a key leads only its own way, and the keys reach every handle.
	for _, puzzle := range []string{"twiddle:4x4", "loopover:5x5", "magic-square", "pancake:7", "topspin:20,4", "wreath:8"} {
		t.open("#v=1&puzzle=" + puzzle).centre(piece(0))
		t.until(`(() => {
			const handles = $$("#board-pieces button"), reached = new Set([handles[0]]);
			for (const from of reached) for (const [key, x, y] of [["Up", 0, -1], ["Down", 0, 1], ["Left", -1, 0], ["Right", 1, 0]]) {
				from.focus();
				dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + key}));
				const to = document.activeElement, [a, b] = [from, to].map((e) => e.getBoundingClientRect());
				if (to != from && x * (b.left + b.right - a.left - a.right) + y * (b.top + b.bottom - a.top - a.bottom) <= 0)
					return key + " leads from " + from.dataset.move + " to " + to.dataset.move;
				reached.add(to);
			}
			return handles.length - reached.size })()`, 0)
	}
}

func TestRingsOfEverySizeFitAThumb(test *testing.T) {
	t := newTab(test)
	t.page.MustSetViewport(320, 568, 1, false)
	for _, beads := range []int{4, 5, 6, 7, 8, 20} {
		t.open(fmt.Sprint("#v=1&puzzle=wreath:", beads)).centre(piece(0))
		t.until(`Math.min(...$$("#board-pieces .handle").map((e) => e.offsetWidth)) >= 32`, true)
		t.until(fmt.Sprintf(`$("#board-pieces .piece").offsetWidth * %d > 170`, beads), true)
		t.until(`$("#board-pieces .handle").getBoundingClientRect().bottom <= $("#message").getBoundingClientRect().top`, true)
	}
}

func TestTheMagicSquareShowsItsSumsInEitherPartition(test *testing.T) {
	const sums = `$$("#board-pieces .sum").map((e) => e.lastChild.textContent + (e.matches(".home") ? "!" : "")).join(" ")`
	t := newTab(test)
	for _, goal := range magicSquare.goals {
		t.open("#v=1&puzzle=magic-square&board=" + spaced(goal[:3]+"/"+goal[3:6]+"/"+goal[6:]))
		t.mentions("#message", "The board is on its goal")
		t.until(sums, "15! 15! 15! 15! 15! 15! 15! 15!")
	}
	t.open("#v=1&puzzle=magic-square&board=6,1,8/7,5,3/2,9,4").perform(magicSquare, "Ra")
	t.counts(1, 1, 0)
	t.until(sums, "15! 17 15! 20 15! 8 17 8") // each row and column in turn, and then the diagonals
}

func TestADefinitionThatIsNotPlayedIsKept(test *testing.T) {
	const refused, inSight = "cells 3\nmove A (1 2 4)", `$("#chooser-status").getBoundingClientRect().bottom <= $("#sizes").getBoundingClientRect().bottom`
	t := newTab(test).open(link(fourAway, last3))
	t.page.MustSetViewport(568, 320, 1, false)
	t.choose(twoWheels)
	t.click("#open-sizes")
	t.fill("#definition", refused)
	t.click("#play-definition")
	t.mentions("#chooser-status", "line 2")
	t.until(inSight, true)
	t.keys(input.Escape)
	t.click("#open-sizes")
	t.until(`$("#definition").value`, refused)
	t.open("").click("#open-sizes")
	t.until(`$("#definition").value`, refused)

	const sound = "name Three\ncells 3\nmove A (1 2 3)"
	t.intercept("/deal", func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	})
	t.fill("#definition", sound)
	t.click("#play-definition")
	t.mentions("#sizes[open] #chooser-status", "no board was dealt")
	t.until(`$("#definition").value`, sound)
	t.intercept("", nil)
	t.click("#play-definition")
	t.reads("#size-name", "Three")
	t.until(`$("#sizes").open`, false)
}

func TestALessonKeepsItsMethodInViewAndLeadsOutOfASwappedPair(test *testing.T) {
	t := newTab(test)
	t.page.MustSetViewport(320, 568, 1, false)
	for _, c := range []struct{ board, goal, method, parked string }{
		{"1 3 2/4 0 5/6 7 8", "1 2 3/? ? ?/? ? ?", "Stuck at 1 3 2? Slide 3 down and 2 left, park 3 two cells below", "1 2 5/4 7 0/6 8 3"},
		{
			"1 2 4 3/5 6 0 7/8 9 10 11/12 13 14 15", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?",
			"Stuck at 1 2 4 3? Slide 4 down and 3 left, park 4 two cells below", "1 2 3 7/5 6 10 0/8 9 11 4/12 13 14 15",
		},
	} {
		t.open(link(c.board, c.goal))
		size := t.eval(`$("#board").offsetWidth`)
		t.keys(input.KeyH)
		t.mentions("#message", "Slide")
		t.until(`$("#board").offsetWidth`, size)
		t.keys(input.KeyF)
		t.slide("DLURULD")
		t.mentions("#message", "needle is hidden")
		t.mentions("#method", c.method)
		t.until(misfits, "partition-name") // a lesson has no partitions
		t.shows("board", c.parked)
		t.slide("DRU" + "LUR" + "DDLU") // into the corner, the other under it, and both in
		t.until(`$("#review").open`, true)
		t.keys(input.Escape, input.KeyF)
	}
}
