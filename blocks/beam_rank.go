package blocks

import (
	"math"
	"slices"
)

// A ranking says which positions a beam prefers. The zero ranking prefers those whose pieces are near their goals.
//
// Any other prefers those in which pieces stand where they have seldom stood, while the goal's largest piece was where it is.
// That drives a search across the long stretches in which this piece cannot move.
type ranking struct {
	// These are what it costs to have seen something twice as often: the pieces' places on average, the rarest
	// of those places, and the arrangement of the large pieces, which are the hardest to rearrange.
	mean, rarest, outline float32
	// step is what one step of the estimate costs, and room one cell of the mean distance from the front of the goal's largest piece to the empty cells.
	step, room float32
}

// Which ranking does best differs from puzzle to puzzle. Of some fifty, byOutline and byRarest gave the shortest solutions on random
// crowded layouts of 35 to 48 cells. byRoom is for larger ones: its step and room solved all of five of 128 cells with a narrow beam.
var (
	byEstimate = ranking{}
	byNovelty  = ranking{mean: 1, step: 0.5}
	byOutline  = ranking{mean: 1, outline: 0.4, step: 0.8, room: 0.2}
	byRarest   = ranking{rarest: 1, outline: 0.4, step: 0.8, room: 0.2}
	byRoom     = ranking{mean: 1, outline: 0.4, step: 1.5, room: 0.5}
)

// largePiece is the fewest cells of a piece in the outline.
const largePiece = 3

// rank scores a new candidate, and counts its features.
func (s *sweep) rank(p placing, estimate cost) float32 {
	if s.ranking == byEstimate {
		return float32(estimate.moves + estimate.steps)
	}
	mean, rarest, outline := float32(0), uint32(math.MaxUint32), uint64(0)
	for i, first := range p {
		g := s.groupOf[i]
		seen := s.count(uint64(g)<<16 | uint64(p[s.lead])<<8 | uint64(first))
		mean, rarest = mean+s.weights[i]*doublings(seen), min(rarest, seen)
		if len(s.groups[g].sample.Cells) >= largePiece || i == s.lead {
			outline = (outline + uint64(first) + 1) * goldenRatio
		}
	}
	rank := s.mean*mean + s.rarest*doublings(rarest) + s.step*float32(estimate.steps)
	if s.ranking != byNovelty {
		rank += s.outline*doublings(s.count(outline)) + s.room*s.roomDistance(p)
	}
	return rank
}

// roomDistance returns the mean distance of the empty cells from those that the lead piece would enter next.
func (b *beams) roomDistance(p placing) float32 {
	front := &b.fronts[p[b.lead]]
	if front.covered == nil {
		*front = b.frontAt(int(p[b.lead]))
	}
	sum := front.floor
	for i, first := range p {
		sum -= int(front.covered[b.groupOf[i]][first])
	}
	return float32(sum) / b.empty
}

// front has sums of the distances from some cells: over the whole floor, and over what a group's piece covers at each place.
type front struct {
	floor   int
	covered [][]uint16
}

func (b *beams) frontAt(first int) (f front) {
	size, lead, costs := b.start.size, b.groups[b.groupOf[b.lead]].sample, b.costs[b.lead]
	own := b.start.placed(lead, first)
	ahead := own
	for _, letter := range []byte(directions) {
		to, ok := neighbour(size, first, letter)
		if ok && costs[to].steps < costs[first].steps {
			ahead = slices.DeleteFunc(b.start.placed(lead, to), func(cell int) bool { return slices.Contains(own, cell) })
			break
		}
	}
	distances := b.alone(Piece{Cells: []int{0}}, ahead)
	distance := func(cell int) int { return min(int(distances[cell].steps), len(distances)-1) }
	for cell, label := range b.start.cells {
		if label != Wall {
			f.floor += distance(cell)
		}
	}
	for _, g := range b.groups {
		sums := make([]uint16, size.Cells())
		for place := range sums {
			for _, cell := range b.start.placed(g.sample, place) {
				sums[place] += uint16(distance(cell))
			}
		}
		f.covered = append(f.covered, sums)
	}
	return f
}

// featureBits is the logarithm of the number of counters for novelty, which features share by a hash.
const featureBits = 19

// goldenRatio is the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15

// count adds one to the counter of a feature, and returns that.
func (s *sweep) count(feature uint64) uint32 {
	counter := &s.seen[feature*goldenRatio>>(64-featureBits)]
	*counter++
	return *counter
}

// doublings returns about the binary logarithm of a count, which is read from a float's bits.
func doublings(count uint32) float32 {
	const fractionBits, exponentBias = 23, 127
	return float32(math.Float32bits(float32(count)))/(1<<fractionBits) - exponentBias
}
