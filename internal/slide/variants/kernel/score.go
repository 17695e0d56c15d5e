package kernel

// A beam ranks its nodes by a score, which need not be a bound. It is the sum of each tile's distance from home,
// that distance squared, and the excess of each estimate over the sum of the distances. An excess shows tiles in
// each other's way, and stands for more that no pattern sees, so it weighs most. The weights gave the shortest
// solutions on 53 random layouts of 20 to 36 cells, with three estimates.
const distanceWeight, squareWeight, excessWeight = 3, 1, 5

// pushWeight is that of the estimate in the multi-tile metric. On random 4×4 boards 20 and 60 did equally well.
const pushWeight = 20

// scorer follows the score of a beam's nodes.
type scorer struct {
	// ahead is the estimate that also prunes, and views are the further ones.
	ahead *Estimator
	views []*Estimator
	// tiles holds, for each slot and vertex, what a tile there adds to the weighted estimates.
	tiles [][]int32
}

func (g Guide) newScorer(end int) scorer {
	sc := scorer{ahead: g.Estimators[end], views: g.Views[end]}
	for i, c := range g.classes {
		scores := make([]int32, len(g.cells))
		for v, steps := range g.nearestHomes(end, i, g.distance) {
			d := int32(steps)
			scores[v] = (distanceWeight-excessWeight*int32(1+len(sc.views)))*d + squareWeight*d*d
		}
		for range c.count() {
			sc.tiles = append(sc.tiles, scores)
		}
	}
	return sc
}

// value returns the score of a state.
func (sc *scorer) value(of state) int32 {
	score := int32(excessWeight * sc.ahead.slides(of))
	for _, view := range sc.views {
		score += int32(excessWeight * view.slides(of))
	}
	for slot, scores := range sc.tiles {
		score += scores[of[slot]]
	}
	return score
}

// change returns what a step adds to the estimate ahead and to the score, when it moves the tile of a slot to a vertex.
func (sc *scorer) change(at state, slot int, st step, to byte) (ahead int, score int32) {
	ahead = sc.ahead.change(at, slot, st)
	sum := ahead
	for _, view := range sc.views {
		sum += view.change(at, slot, st)
	}
	return ahead, int32(excessWeight*sum) + sc.tiles[slot][to] - sc.tiles[slot][st.to]
}
