package engine

import (
	"time"

	"github.com/taquin/taquin/internal/general/beam"
	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/solve"
)

const (
	narrowest = 16
	// beamShare is the part of a step's work that the beam before it may take.
	beamShare = 0.15
)

// greed is the part of a job that shortens the solution.
type greed struct {
	measure    bound.Measure
	width      int     // of the last beam
	depth      int     // the moves that it made
	pace       float64 // its nanoseconds for each unit of width
	beamSolves bool
	stalled    []int // the way of the last beam that reached no goal
	spelled    bool
}

// nextWidth returns the width of the beam to run before a step of the given
// work, or 0 for none. If the proof is hopeless, beams get all the time.
func (j *job) nextWidth(next, left float64, hopeless bool) int {
	fixed, perMove := beam.Bytes(j.Points)
	depth := max(j.depth, 2*j.best.LowerBound)
	widest := float64(j.Memory / 8 / int64(fixed+perMove*depth))
	if hopeless {
		// Wide beams miss the cache more, so the pace is not trusted far ahead.
		width := min(widest, 0.75*float64(j.Clock.Left())/j.pace)
		if width > 12*float64(j.width) {
			width = 4 * float64(j.width)
		}
		if width > 1.3*float64(j.width) {
			return int(width)
		}
		return 0
	}
	cost := float64(depth) * float64(100+j.Points+12*len(j.Moves))
	width := min(widest, min(next*beamShare, left/16)/cost, float64(max(16*narrowest, 8*j.width)))
	if j.width == 0 && next > 1e6 {
		return int(max(width, narrowest))
	} else if width < float64(max(narrowest, 3*j.width)) {
		return 0
	}
	return int(width)
}

func (j *job) runBeam(width int) error {
	if j.measure == nil {
		j.measure = bound.Squares(j.Problem, j.Goals[j.goal])
		if sums := j.bounds(); sums != nil && sums[0].Moves(j.State) > 2*sums[1].Moves(j.State) {
			j.measure = sums[0]
		}
	}
	longest := 1 << 20
	if j.best.Moves != nil {
		longest = len(j.best.Moves) - j.stride
	}
	start := time.Now()
	out, err := beam.Search{
		Problem: j.Problem, Root: j.State, Measure: j.measure, Width: width, Longest: longest,
		Memory: j.Memory / 8, Cores: j.Cores, Report: j.reporter(solve.Improving),
	}.Run(j.Clock.Context())
	j.best.Nodes += out.Nodes
	j.width, j.depth, j.pace = width, int(out.Nodes/int64(width))+1, float64(time.Since(start)+1)/float64(width)
	if out.Solved {
		j.beamSolves = true
		return j.offerGreedy(out.Moves)
	} else if err != nil {
		return err
	}
	if j.stalled = out.Moves; j.spelled && !j.beamSolves {
		return j.spell()
	}
	return nil
}

// spell finishes the last beam's way with the stabiliser chain.
func (j *job) spell() error {
	j.spelled = true
	member, _ := j.Match(j.Play(j.State, j.stalled), j.goal)
	if member == nil {
		return nil
	}
	j.reporter(solve.Improving)(0)
	rest, err := j.book().Write(j.Clock.Context(), member, int(min(j.left()/200, 1e8)/2e6))
	if rest == nil {
		return err
	}
	return j.offerGreedy(words.Shorten(j.Model, j.State, append(j.stalled[:len(j.stalled):len(j.stalled)], rest...)))
}

func (j *job) offerGreedy(moves []int) error {
	if j.best.Greedy == 0 || len(moves) < j.best.Greedy {
		j.best.Greedy = len(moves)
	}
	return j.offer(moves)
}
