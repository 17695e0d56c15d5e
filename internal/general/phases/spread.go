package phases

// A coset's spread is the sum of the moves that each tracked piece alone needs to reach its colour.
// Outside the ball nothing else guides the search, so it drops the cosets whose spread is unusually
// great for the moves that are left. That loses some solutions, and saves far more nodes.
// A root that is itself unusual may shed its excess evenly, or it would have no way out.

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

const (
	// spreadBits are the lowest bits of a hash, in which the keys add up to the spread.
	spreadBits = 12
	spreadMask = 1<<spreadBits - 1
	// maxAway keeps the spread of maxSlots pieces within those bits.
	maxAway = spreadMask / maxSlots
	// spreadWalks are enough to know a mean within a tenth of its deviation.
	spreadWalks = 200
	// A usual spread is at most so many standard deviations above the mean. It did best on random megaminxes, beside 0.5 and 1.25.
	deviations = 1
)

func spreadOf(hash uint64) float64 { return float64(hash & spreadMask) }

// awayFrom returns, for each slot, the moves that take its piece to some slot of a colour.
func awayFrom(p *Phase, colour group.Point) []int {
	away := make([]int, len(p.Colours))
	for slot, c := range p.Colours {
		if c != colour {
			away[slot] = maxAway
		}
	}
	for changed := true; changed; {
		changed = false
		for _, turn := range p.Turns {
			for to, from := range turn.Perm {
				if away[to]+turn.Cost < away[from] {
					away[from], changed = away[to]+turn.Cost, true
				}
			}
		}
	}
	return away
}

// usualSpreads returns, for each number of moves, the greatest spread that is usual after a random walk of so many.
func (st *stage) usualSpreads(commuting []uint64) []float64 {
	var sums, squares, counts [maxDepth + 1]float64
	rng := rand.New(rand.NewPCG(13, 14))
	for range spreadWalks {
		coset, length, barred := slices.Clone(st.homes), 0, uint64(0)
		for range 2 * maxDepth {
			t := rng.IntN(len(st.Turns))
			turn := st.Turns[t]
			if barred>>turn.Axis&1 == 1 || length == 0 && !st.Leaves[t] || length+turn.Cost > maxDepth {
				continue
			}
			st.move(coset, coset, t)
			barred = 1<<turn.Axis | barred&commuting[turn.Axis]
			length += turn.Cost
			spread := spreadOf(st.hash(coset))
			sums[length] += spread
			squares[length] += spread * spread
			counts[length]++
		}
	}
	usual := slices.Repeat([]float64{spreadMask}, maxDepth+1)
	for length, count := range counts {
		if count >= spreadWalks/4 {
			mean := sums[length] / count
			deviation := math.Sqrt(max(0, squares[length]/count-mean*mean))
			usual[length] = mean + deviations*deviation
		}
	}
	return usual
}
