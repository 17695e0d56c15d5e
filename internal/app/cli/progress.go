package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	barSteps = 1000
	barDelay = 300 * time.Millisecond // quick work shows no bar
)

// progress is a bar on standard error. It is nil if that is not a terminal,
// and its methods then do nothing. Any goroutine may call them.
type progress struct {
	app      *app
	bar      *progressbar.ProgressBar // nil while nothing is drawn
	drawings budget.Throttle
	held     bool // a result is being written
}

// startProgress returns the run's bar. Call its stop before printing results,
// unless [answerEach] prints them.
func (a *app) startProgress() *progress {
	if !isTerminal(a.stderr) {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.bar = &progress{app: a}
	a.bar.drawings.Postpone(barDelay)
	return a.bar
}

// update shows what is being done, the share of it that is finished, and the
// time that is left, or 0 if that is not known.
func (p *progress) update(text string, done float64, left time.Duration) {
	if p == nil {
		return
	}
	p.app.mu.Lock()
	defer p.app.mu.Unlock()
	if p.held || p.app.bar != p || !p.drawings.Due() {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(p.app.stderr),
			progressbar.OptionSetWidth(15), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	if left >= time.Second {
		text += ", about " + left.Round(time.Second).String() + " left"
	}
	// A full bar is finished for good, and one stage's end is not the work's.
	_ = p.bar.Set(max(0, min(barSteps-1, int(done*barSteps))))
	p.bar.Describe(text)
}

// stop removes the bar.
func (p *progress) stop() {
	if p == nil {
		return
	}
	p.app.mu.Lock()
	defer p.app.mu.Unlock()
	p.erase()
	p.app.bar = nil
}

// erase clears the bar until its next update. The app's lock must be held.
func (p *progress) erase() {
	if p != nil && p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// aboveBar keeps the bar out of the way of results on the same terminal.
func (a *app) aboveBar(write func()) {
	a.mu.Lock()
	p := a.bar
	a.mu.Unlock()
	if p == nil || !a.out.terminal {
		write()
		return
	}
	hold := func(held bool) {
		a.mu.Lock()
		defer a.mu.Unlock()
		p.erase()
		p.held = held
		p.drawings.Postpone(budget.ReportEvery)
	}
	hold(true)
	defer hold(false)
	write()
	_ = a.out.Flush()
}
