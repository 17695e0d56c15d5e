package engine

// This file chooses and runs the beams that come before the iterations on pattern databases.

import (
	"context"
	"time"

	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/beam"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/search"
)

const (
	// beamCost is how many of IDA*'s nodes one of a beam's costs.
	beamCost = 1.8
	// beamFrom is the size of iteration from which a beam before it pays.
	beamFrom = 50_000
	// beamShare is the part of an iteration's work that the beam before it may take.
	beamShare = 0.08
	// A beam narrows so as to end within a share of the time left, or within nearly all if it is the last.
	beamTime, lastBeamTime = 0.2, 0.98
	// lastBeamExcess is how much wider the last beam starts than its time allows, since it narrows by itself.
	lastBeamExcess = 3
	// scoredTime is the share of the time left for the beam with a learned score, once the proof is out of reach.
	// It beats the tables on most boards, and they then mend some of the rest. On seeded boards
	// from 2×10 to 5×5, this share beat 0 on every shape, and did about as well as the better of 0.5 and 0.98.
	scoredTime = 0.7
)

// A beamKind is a set of departures from the usual beam. Work that is enough for more than the
// widest beam goes to those of other kinds, since each kind keeps other nodes.
type beamKind int

const (
	otherEnd      beamKind = 1 << iota // from the end whose tree is larger
	standardViews                      // in place of those chosen for the board
	beamKinds
)

// workPerWidth returns a beam's work for each unit of its width.
func (t *tabled) workPerWidth() float64 { return nodeTime * beamCost * float64(t.Best.LowerBound+1) }

// widthFor returns the width of a beam that takes about the given work.
func (t *tabled) widthFor(work float64) int {
	return int(max(beam.MinWidth, min(float64(t.engine.tuning.widestBeam), work/t.workPerWidth())))
}

// nextWidest takes the next kind of widest beam, if the work is enough for it and for those before it.
// A resumed iteration has had its beams.
func (t *tabled) nextWidest(work float64) (kind beamKind, ok bool) {
	begun, _, _ := t.Begun(&t.Prover)
	for !ok && !begun && t.nextKind < beamKinds && work >= float64(t.nextKind+1)*float64(t.engine.tuning.widestBeam)*t.workPerWidth() {
		kind = t.nextKind
		t.nextKind++
		ok = (kind&otherEnd == 0 || !t.back.expander.IsZero()) && (kind&standardViews == 0 || t.hasChosenViews())
	}
	return kind, ok
}

func (t *tabled) Improve(work float64, last bool) (ran bool, err error) {
	if last && !t.scored && t.frame.Size.Cells() > ProvenCells {
		t.scored = true
		return true, t.improveInStages(t.After(scoredTime))
	}
	width, share, kind := t.widthFor(work), beamTime, beamKind(0)
	pays := t.Forecast.Next() > beamFrom && !t.fromFringe() || t.Forecast.Next() > t.SideWork()/nodeTime
	pays = pays && width >= 2*t.Width
	if last {
		width, share, pays, t.lastBeam = t.widthFor(lastBeamExcess*work), lastBeamTime, !t.lastBeam, true
	} else if next, ok := t.nextWidest(work); ok {
		kind, pays = next, true
	}
	if !pays || t.RemoteThreads(&t.Prover) > 1 {
		return false, nil
	}
	t.Width = width
	t.Begin(search.Improving, time.Time{})
	s, reversed, err := t.newBeam(width, kind)
	if err != nil {
		return false, err
	}
	s.Deadline, s.Report = t.After(share), t.Work
	_, err = t.runBeam(t.Context(), s, reversed)
	return true, err
}

// newBeam returns a beam of a kind. The usual one is from the end whose tree is smaller:
// on random 24-puzzles that one finds a shortest solution more often.
func (t *tabled) newBeam(width int, kind beamKind) (s beam.Search, reversed bool, err error) {
	set, expander, root, from, to := t.ladder.Set, t.expander, t.root, t.Board, t.Goal
	reversed = t.survey.BackIsSmaller() != (kind&otherEnd != 0)
	if reversed {
		set, expander, root, from, to = t.back.Set, t.back.expander, t.back.root, to, from
	}
	if kind&standardViews != 0 {
		expander = expand.NewEngine(set.Value.(*pdb.Set), t.machine)
		root, err = expander.Root(frame.Of(to).Homes(from))
	}
	return beam.Search{Engine: expander, Root: root.Within(t.limit()), Cores: t.Cores, Width: width}, reversed, err
}

// runBeam runs a beam as wide as the memory allows, and returns the length of its solution, or 0.
func (t *tabled) runBeam(ctx context.Context, s beam.Search, reversed bool) (length int, err error) {
	memory, release := t.Reserve(int64(s.Width) * beam.NodeBytes)
	defer release()
	s.Width = max(beam.MinWidth, int(memory/beam.NodeBytes))
	moves, found, err := s.Run(ctx)
	if !found {
		return 0, err
	} else if reversed {
		frame.Reverse(frame.Of(t.Board).Back(moves))
	} else {
		t.frame.Back(moves)
	}
	return len(moves), t.Offer(moves)
}
