package improve

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/search"
)

// measure widens a stretch to whole moves of the metric, and counts what it saves.
func measure[M comparable](metric search.Metric, s StretchOf[M], moves []M) StretchOf[M] {
	if metric == search.MultiTile && s.From < s.To {
		from, to := s.From, s.To
		for from > 0 && moves[from-1] == moves[s.From] {
			from--
		}
		for to < len(moves) && moves[to] == moves[s.To-1] {
			to++
		}
		s = StretchOf[M]{From: from, To: to, Better: slices.Concat(moves[from:s.From], s.Better, moves[s.To:to])}
	}
	s.Saved = search.Length(metric, moves[s.From:s.To]) - search.Length(metric, s.Better)
	return s
}

// bestOf picks the stretches that save most without overlapping (weighted interval
// scheduling). Of equal choices it takes the one that covers the fewest moves, which locates the loss most closely.
func bestOf[M comparable](found []StretchOf[M], length int) (chosen []StretchOf[M]) {
	slices.SortStableFunc(found, func(a, b StretchOf[M]) int {
		return cmp.Or(a.To-b.To, a.From-b.From)
	})
	endedBy := func(move int) int { // counts the stretches that are over before a move
		count, _ := slices.BinarySearchFunc(found, move+1, func(s StretchOf[M], to int) int { return s.To - to })
		return count
	}
	best := make([]int64, len(found)+1) // the score of the best choice among the first i
	for i, s := range found {
		score := int64(s.Saved)*int64(length+1) - int64(s.To-s.From)
		best[i+1] = max(best[i], best[endedBy(s.From)]+score)
	}
	for i := len(found); i > 0; {
		if best[i] == best[i-1] {
			i--
		} else {
			chosen, i = append(chosen, found[i-1]), endedBy(found[i-1].From)
		}
	}
	slices.Reverse(chosen)
	return chosen
}

// substitute returns the moves with each stretch replaced.
func substitute[M comparable](moves []M, stretches []StretchOf[M]) []M {
	mended, done := make([]M, 0, len(moves)), 0
	for _, s := range stretches {
		mended, done = append(append(mended, moves[done:s.From]...), s.Better...), s.To
	}
	return append(mended, moves[done:]...)
}
