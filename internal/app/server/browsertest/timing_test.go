//go:build unix

package browsertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

const (
	timedBoards, timedMoves = 5, 12
	// A slowed browser runs for runSlice at a time.
	runSlice = 2 * time.Millisecond
	// settleTime lets Chromium finish making a profile, and the last visitor its offline copy.
	settleTime = 700 * time.Millisecond

	noteExact = `new MutationObserver(() => { if (document.querySelector("#gauge")?.dataset.state == "exact") window.exactAt ??= performance.now() })
		.observe(document, {subtree: true, attributeFilter: ["data-state"]})`
	// timeMove gives the time from a key to an exact needle, or 0 if the page did not have to ask.
	timeMove = `new Promise((settle) => {
		const began = performance.now(), exact = () => $("#gauge").dataset.state == "exact";
		dispatchEvent(new KeyboardEvent("keydown", {key: %q}));
		if (exact()) return settle(0);
		new MutationObserver(() => exact() && settle(performance.now() - began)).observe($("#gauge"), {attributes: true}) })`
)

// slowDown stops and continues all of Chromium's processes, so that they run for 1/factor of the time.
// DevTools' own throttling is only for a page's thread, and would leave the engine's worker at full speed.
func slowDown(factor int) (restore func()) {
	group, done := -chromium.PID(), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for factor > 1 {
			began := time.Now()
			select {
			case <-done:
				return
			case <-time.After(runSlice):
			}
			_ = syscall.Kill(group, syscall.SIGSTOP) // if Chromium has gone, the benchmark fails by itself
			time.Sleep(time.Duration(factor-1) * time.Since(began))
			_ = syscall.Kill(group, syscall.SIGCONT)
		}
	})
	return func() { close(done); running.Wait() }
}

// timeVisit returns the milliseconds from the start of a visit to an exact needle.
func (t *tab) timeVisit(b, goal board.Board) float64 {
	t.page.MustEvalOnNewDocument(noteExact)
	t.page.MustNavigate("about:blank").MustNavigate(t.site + link(b.String(), goal.String()))
	return t.number(`new Promise((settle) => setInterval(() => window.exactAt && settle(exactAt), 100))`)
}

func timeFirstVisit(b *testing.B, factor int, start, goal board.Board) float64 {
	t := newTab(b)
	defer t.page.MustNavigate(t.site + "none") // ends its engine
	time.Sleep(settleTime)
	defer slowDown(factor)()
	return t.timeVisit(start, goal)
}

// BenchmarkNeedle times the page until its needle is exact, on fully shuffled boards, at full speed and slowed
// four times. A first visit has an empty profile. Run it with -benchtime 1x, on the server or with TAQUIN_SITE.
func BenchmarkNeedle(b *testing.B) {
	for _, factor := range []int{1, 4} {
		b.Run(fmt.Sprintf("slowed=%d", factor), func(b *testing.B) {
			t, times := newTab(b), map[string][]float64{}
			rng := rand.New(rand.NewPCG(7, 7))
			for _, size := range []string{"3x3", "4x4"} {
				goal := board.Last(boardtest.Size(b, size))
				for range timedBoards {
					times["first-"+size] = append(times["first-"+size], timeFirstVisit(b, factor, boardtest.Shuffled(b, rng, goal), goal))
				}
			}

			goal := board.Last(boardtest.Size(b, "4x4"))
			if t.timeVisit(boardtest.Shuffled(b, rng, goal), goal); staticSite != "" {
				t.until(storedTables, 2)
				b.ReportMetric(t.number("performance.now()"), "tables-stored-unslowed-ms")
			}
			defer slowDown(factor)()
			for range timedBoards {
				times["later-4x4"] = append(times["later-4x4"], t.timeVisit(boardtest.Shuffled(b, rng, goal), goal))
				for range timedMoves {
					key := []string{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"}[rng.IntN(4)]
					if wait := t.number(fmt.Sprintf(timeMove, key)); wait > 0 {
						times["move"] = append(times["move"], wait)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(times["move"])), "moves")
			for name, all := range times {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2], name+"-median-ms")
				b.ReportMetric(all[len(all)-1], name+"-worst-ms")
			}
		})
	}
}
