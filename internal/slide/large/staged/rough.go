package staged

import (
	"context"
	"math"
	"time"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

const (
	// sweepSide is the longer side from which sweeps beat a beam.
	sweepSide = 16
	// sweptLevels is about the levels for each cell that a swept board still takes.
	sweptLevels = 8
	// minBand is the narrowest band that gives routes a choice.
	minBand = 2
	// bandCellTime is a first guess at the nanoseconds of a sweep's move, for each cell of the band.
	bandCellTime = 16
	// sweepShare is the most of a pass's time that sweeps plan to take.
	sweepShare = 0.5
	// A beam takes over at a mean distance that rises by handoverSlope for each doubling of its
	// width above handoverWidth, within limits. They were tuned on seeded boards from 20×20 to 100×100.
	handoverSlope, handoverWidth = 1, 8
	minHandover, maxHandover     = 0.7, 9
)

// wantsSweeps reports whether a grid is large, and its tiles far from home.
func wantsSweeps(g *grid.Grid, manhattan int64) bool {
	return max(g.Open.Width(), g.Open.Height()) >= sweepSide && manhattan >= int64(2*g.Open.Area())
}

// handover returns the tiles' mean distance at which a beam of some width
// starts to do better than sweeps.
func handover(width float64) float64 {
	return min(max(handoverSlope*math.Log2(width/handoverWidth), minHandover), maxHandover)
}

// sortRoughly sweeps until the beam should take over. It narrows the band to be
// done within its share of the time until end.
func (s *searcher) sortRoughly(ctx context.Context, end time.Time) {
	manhattan, area := float64(s.Manhattan()), float64(s.Open.Area())
	side, now := float64(max(s.Open.Width(), s.Open.Height())), time.Now()
	due := now.Add(time.Duration(sweepShare * float64(end.Sub(now))))
	enough := area * handover(s.pace.affordable(end.Sub(now), sweptLevels*area))
	s.toll = manhattan / area
	// The yield is how much a move has lately lowered the Manhattan distance.
	cellTime, yield := float64(bandCellTime), 0.6
	for manhattan > enough && yield > 0.1 && (now.Before(due) || end.Sub(now) > finishTime(s.Open, manhattan)) {
		band := min(max(float64(due.Sub(now))*yield/(manhattan*cellTime), minBand), side)
		moves, gained := 0, 0
		for float64(moves) < min(area, 20_000) {
			if s.cores.Poll(ctx) != nil {
				return
			}
			m, g := s.sweep(s.Grid, int32(band))
			moves, gained = moves+m, gained+g
		}
		then, latest := now, float64(gained)/float64(moves)
		now, manhattan = time.Now(), manhattan-float64(gained)
		s.report(int64(moves))
		cellTime += (float64(now.Sub(then))/(float64(moves)*band) - cellTime) / 4
		if yield += (latest - yield) / 16; manhattan < 3*area && latest < 0.7*yield {
			return
		}
	}
}

// Sweep does to a large, well shuffled grid what a pass with ample time does before its beam,
// until the tiles' mean distance from home is as given. It makes boards to train the score on.
func Sweep(g *grid.Grid, distance float64) {
	manhattan, area := g.Manhattan(), float64(g.Open.Area())
	s := sweeper{toll: float64(manhattan) / area}
	for gained := 1; gained > 0 && wantsSweeps(g, manhattan) && float64(manhattan) > distance*area; manhattan -= int64(gained) {
		_, gained = s.sweep(g, g.Stride)
	}
}
