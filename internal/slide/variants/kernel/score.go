package kernel

// A beam ranks its nodes by a score, which need not be a bound. It is the sum of each tile's distance from home,
// that distance squared, and the excess of each estimate over the sum of the distances. An excess shows tiles in
// each other's way, and stands for more that no pattern sees, so it weighs most. The weights gave the shortest
// solutions on random layouts of 24 to 36 cells.
const distanceWeight, squareWeight, excessWeight = 3, 1, 4

// pushWeight is that of the estimate in the multi-tile metric. On random 4×4 boards 20 and 60 did equally well.
const pushWeight = 20

// scorers returns the estimators whose readings make up a score: the
// views, and then one that counts what the tiles' distances add to the weighted estimates.
func (g Guide) scorers(end int) []*Estimator {
	distances := g.Plain(end)[0]
	for slot, t := range distances.terms {
		scores := make([]int, len(t.costs))
		for v, d := range t.costs {
			scores[v] = (distanceWeight-excessWeight*views)*d + squareWeight*d*d
		}
		distances.terms[slot].costs = scores
	}
	return append(g.Ends[end][:], distances)
}

// score returns that of a node, given the readings of its scorers and its estimate. Lower is better.
func (s *Space) score(readings []reading, ahead int) int32 {
	last := len(readings) - 1
	score := readings[last].slides
	for _, r := range readings[:last] {
		score += excessWeight * r.slides
	}
	if s.multiTile {
		score += int32(pushWeight * ahead)
	}
	return score
}
