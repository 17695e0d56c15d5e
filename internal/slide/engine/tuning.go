package engine

import "github.com/taquin/taquin/internal/slide/optimal/beam"

// tuning is the thresholds that only hard boards reach. A test lowers them for its own engine.
type tuning struct {
	// sampleFrom is the size of iteration from which its route is chosen.
	sampleFrom float64
	// widestBeam is the greatest width.
	widestBeam int
	// choiceScale multiplies the work that a choice of views may take.
	choiceScale float64
	// leastCandidates is the fewest views that are worth a contest.
	leastCandidates int
	// mostCandidateNodes caps the effort for each of them, so that a choice takes under half a minute.
	mostCandidateNodes float64
}

func defaultTuning() tuning {
	return tuning{sampleFrom: 1e6, widestBeam: beam.MaxWidth, choiceScale: 1, leastCandidates: 10, mostCandidateNodes: 1.5e6}
}
