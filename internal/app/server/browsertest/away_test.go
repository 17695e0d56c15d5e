package browsertest

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// delay has the server answer the requests of a route only once release is called.
func (t *tab) delay(route string) (release func()) {
	held, release := context.WithCancel(t.Context())
	t.intercept(route, func(http.ResponseWriter, *http.Request) bool {
		<-held.Done()
		return false
	})
	return release
}

// hold keeps the requests of a route waiting, until their client leaves or release is called.
func (t *tab) hold(route string) (release func()) {
	held, release := context.WithCancel(t.Context())
	t.intercept(route, func(_ http.ResponseWriter, r *http.Request) bool {
		if held.Err() != nil {
			return false
		}
		_, _ = io.Copy(io.Discard, r.Body) // only then is the client's leaving seen
		select {
		case <-held.Done():
		case <-r.Context().Done():
		}
		return true
	})
	return release
}

// cutOff drops the connection of every request to the API.
func (t *tab) cutOff() {
	t.intercept("", func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			panic(http.ErrAbortHandler)
		}
		return false
	})
}

func (t *tab) slider(value int, text string) {
	t.Helper()
	t.reads("#difficulty-text", text)
	t.until(`$("#difficulty").value`, value)
}

func TestSlowDealGivesWayAndTheSliderStaysTrue(test *testing.T) {
	t := newTab(test).open(link(fourAway, last3))
	t.slider(4, "4 steps")
	defer t.hold("/deal")()
	for _, interrupt := range []input.Key{input.KeyP, fourMoves[0]} {
		t.eval(`($("#difficulty").value = 20, $("#difficulty").dispatchEvent(new Event("change")))`)
		t.mentions("#message", "Dealing")
		t.slider(20, "20 steps")
		t.keys(interrupt)
		t.slider(4, "4 steps")
	}
	t.eval(`((timeout) => AbortSignal.timeout = (ms) => timeout(ms / 30))(AbortSignal.timeout.bind(AbortSignal))`)
	t.eval(`($("#difficulty").value = 20, $("#difficulty").dispatchEvent(new Event("change")))`)
	t.mentions("#message", "did not answer within")
	t.slider(4, "4 steps")
	t.counts(3, 1, 4)
	t.click(cell("goal", 7))
	t.slider(4, "4 steps")
	t.click(cell("goal", 6))
	t.slider(5, "5 steps")
}

func TestPlayGoesOnWithNoEngine(test *testing.T) {
	t := newTab(test)
	t.cutOff()
	t.page.MustSetViewport(320, 568, 1, false)
	if t.open("").fresh() != 10 {
		t.Error("the built-in game is not at 10 steps")
	}
	t.open(link(hardest, last3)).keys(input.ArrowDown, input.KeyH, input.KeyN)
	t.mentions("#message", "No board was dealt: the server cannot be reached")
	t.until(`$("#message").getBoundingClientRect().top >= $("#board").getBoundingClientRect().bottom`, true)
	t.until(misfits, "")
	t.keys(input.ArrowUp) // leaves the hint, which has shown nothing

	t.keys(input.KeyN)
	t.mentions("#message", "No board was dealt")
	t.intercept("", nil)
	t.counts(31, 2, 31)
	t.mentions("#message", "2 steps over")
	t.slide(t.solution(hardest, last3))
	t.until(runs("3x3", "run.steps"), 33)
}
