package anytime

import (
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

// Part places some work on the lower bound within a proof. The zero Part is an iteration with nothing known after it.
type Part struct {
	// Before and After are the shares of its iteration that other work covers.
	Before, After float64
	// Later is about the nodes that the proof needs after it, each as costly as one of its own.
	Later float64
}

// progress is the work in hand.
type progress struct {
	stage      search.Stage
	began, end time.Time // set if the work fills a span of time
	part       Part
	speed      speed
	throttle   budget.Throttle
}

// Begin names the work that the next reports are about. If end is set, the work lasts until then.
func (r *Run[M]) Begin(stage search.Stage, end time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := &r.progress
	p.stage, p.end, p.part, p.speed = stage, end, Part{}, speed{}
	if !end.IsZero() {
		p.began = time.Now()
	}
}

// BeginProving is Begin for a part of a proof. The reports then give the share of the iteration, and the time for the whole proof.
func (r *Run[M]) BeginProving(part Part) {
	r.Begin(search.Proving, time.Time{})
	r.locked(func() { r.progress.part = part })
}

// Work counts expanded nodes. Now and then it reports the share done, and saves
// a long proof. Any thread may call it.
func (r *Run[M]) Work(nodes int64, done float64) {
	r.nodes.Add(nodes)
	if r.Progress == nil && r.Keeper == nil || !r.progress.throttle.Due() || !r.mu.TryLock() {
		return
	}
	defer r.mu.Unlock()
	p, now := &r.progress, time.Now()
	if !p.end.IsZero() {
		done = min(1, float64(now.Sub(p.began))/float64(max(1, p.end.Sub(p.began))))
	}
	left := p.speed.left(mark{now, done, r.Nodes()}, p.part.Later)
	done = p.part.Before + done*(1-p.part.Before-p.part.After)
	r.report(done, left)
	r.saveIfDue(done, left)
}

func (r *Run[M]) report(done float64, left time.Duration) {
	if r.Progress != nil {
		r.progress.throttle.Postpone(budget.ReportEvery)
		r.Progress(search.Progress[M]{Best: r.Result(), Stage: r.progress.stage, Done: done, Left: left})
	}
}

// speedSample is the least time over which a speed means something.
const speedSample = 300 * time.Millisecond

// speed estimates the time left from the later half or more of the work so far,
// so that it follows workers that come and go, and a proof that was resumed.
type speed struct{ older, newer, first mark }

type mark struct {
	at    time.Time
	done  float64
	nodes int64
}

// left returns the time for the rest of the work in hand, and for so many nodes after it.
func (s *speed) left(now mark, later float64) time.Duration {
	if s.first.at.IsZero() {
		s.first, s.older, s.newer = now, now, now
	} else if now.at.Sub(s.newer.at) > s.newer.at.Sub(s.first.at) {
		s.older, s.newer = s.newer, now
	}
	if now.done <= s.older.done || now.at.Sub(s.first.at) < speedSample {
		return 0
	}
	spans := (1-now.done)/(now.done-s.older.done) + later/float64(max(1, now.nodes-s.older.nodes))
	return Duration(spans * float64(now.at.Sub(s.older.at)))
}

// Duration converts nanoseconds, of which there may be too many.
func Duration(nanos float64) time.Duration { return time.Duration(min(nanos, float64(budget.Forever))) }
