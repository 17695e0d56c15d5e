package anytime

// This file is the part of the schedule that shares the time for a shorter solution among several ways to one.

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/search"
)

const (
	// An improver's first turn has FirstTurn of work, or a side share of what is left. Each next has turnGrowth times more.
	FirstTurn, turnGrowth = 1e8, 3
	// An improver whose best solution is 10% longer than the incumbent gets 1/1.1^lengthPenalty of the leader's time: about a seventh.
	lengthPenalty = 20
	// LastShare is the part of the time left that the last work is planned for. The rest is for replaying its solution.
	LastShare = 0.97
	// CloseGap is how far above the bound an incumbent may be for the proof to count as near.
	CloseGap = 2
)

// Improver is a way to find solutions that proves nothing.
type Improver struct {
	// Turn does about so much work, offers what it finds, and returns that solution's length, or 0.
	// It reports false if it has nothing to try with that much.
	Turn func(work float64) (length int, ran bool, err error)
	// Ready, if set, reports whether it can have a turn yet.
	Ready func() bool

	last, spent float64 // work
	length      int     // of its best solution, or 0
	retired     bool    // it had nothing to try with all the work that there was
}

// improve spends so much work on a shorter solution. Work that is enough for turns goes to
// the improvers, unless the proof is near. Otherwise the method runs its beam.
func (r *Run[M]) improve(m Method, o Outlook, work float64, last bool) (ran bool, err error) {
	far := r.Best.Found && r.Best.Length > r.Best.LowerBound+CloseGap
	if len(o.Improvers) == 0 || !last && (!far || work < FirstTurn) {
		return m.Improve(work, last)
	}
	if last {
		work *= LastShare
	}
	if o.LongestTurn > 0 && work > o.LongestTurn {
		work, last = o.LongestTurn, true
	}
	r.Begin(search.Improving, time.Time{})
	return r.takeTurn(o.Improvers, work, last)
}

// takeTurn runs the improver that has had the least time for what it achieves, if its turn is within
// the given work. If that is the last work and not enough for more turns, the best improver gets it all.
func (r *Run[M]) takeTurn(improvers []*Improver, work float64, last bool) (ran bool, err error) {
	lag := func(m *Improver) float64 { return max(1, float64(m.length)/float64(max(1, r.Best.Length))) }
	served := func(m *Improver) float64 { return (m.spent + m.last*turnGrowth) * math.Pow(lag(m), lengthPenalty) }
	open := slices.DeleteFunc(slices.Clone(improvers), func(m *Improver) bool { return m.retired || m.Ready != nil && !m.Ready() })
	for len(open) > 0 {
		m := minBy(open, served)
		allowed := max(m.last*turnGrowth, min(FirstTurn, work*sideShare))
		if !last && allowed > work {
			break
		} else if last && allowed*(1+turnGrowth) > work {
			m, allowed = minBy(open, lag), work
		}
		began := time.Now()
		length, ran, err := m.Turn(allowed)
		m.last = allowed
		if ran {
			m.spent += max(allowed, float64(time.Since(began))*float64(r.Cores.Available()))
			m.record(length, r.Best.Length)
			return true, err
		}
		m.retired = allowed*turnGrowth >= work
		open = slices.DeleteFunc(open, func(m *Improver) bool { return m.retired })
	}
	return false, nil
}

// record takes in the length that a turn has reached, or 0.
func (m *Improver) record(length, incumbent int) {
	if length == 0 && m.length == 0 {
		m.length = incumbent + incumbent/10 // it may have been held to the incumbent
	} else if length > 0 {
		m.length = min(length, cmp.Or(m.length, length))
	}
}

func minBy(improvers []*Improver, key func(*Improver) float64) *Improver {
	return slices.MinFunc(improvers, func(a, b *Improver) int { return cmp.Compare(key(a), key(b)) })
}
