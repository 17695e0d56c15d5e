// Package beam looks for a short solution by keeping, after each move, only the
// states that a measure likes best.
package beam

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// surplus is how many children are shortlisted for each place, as many turn out to be repeats.
	surplus = 3
	// patience is how many moves may pass without a better score.
	patience = 24
	// Where some cells may be wrong, the best states are checked for being solved: one in checkedPart.
	checkedPart = 8
	// laneWidth is the least share of the beam that is worth a thread.
	laneWidth = 2048
	// pollEvery is how many states are expanded between looks at the clock.
	pollEvery = 4096
)

// Search is one beam search.
type Search struct {
	*model.Problem
	Root    []group.Point
	Measure bound.Measure
	// Using lists the moves to try.
	Using []int
	Width int
	// Ring, if above 0, is the length of the puzzle's longest ring. The beam then has niches, and the patience to turn it round.
	Ring int
	// Longest is the greatest length that is of interest.
	Longest int
	// Memory bounds the record of moves, beyond Width times Bytes.
	Memory int64
	Cores  *budget.Cores
	Report func(done float64)
}

// Bytes returns the memory that each unit of width takes, and that each move adds to it.
func Bytes(points int) (fixed, perMove int) { return 4*points + 8 + 16*8 + 4*surplus*12, 8 }

// Outcome is the way to a goal, or else to the state with the best score.
type Outcome struct {
	Moves  []int
	Solved bool
	Nodes  int64
}

type origin struct{ parent, move int32 }

type child struct {
	origin
	score int32
}

type layer struct {
	states []group.Point
	scores []int32
}

type run struct {
	Search
	now, next layer
	origins   [][]origin // of each layer but the root's
	seen      []uint64   // hashes of recent states; a newer one may push out an older
	lanes     [][]child
	sorted    []child
	niches    *niches // or nil
}

// Run searches until a goal, a stall or the end of ctx.
func (s Search) Run(ctx context.Context) (Outcome, error) {
	hashes, err := tablefile.Alloc(8 << bits.Len(uint(8*s.Width+1024)))
	if err != nil {
		return Outcome{}, err
	}
	defer hashes.Free()
	r := &run{Search: s, seen: tablefile.View[uint64](hashes.Bytes), lanes: make([][]child, max(1, min(s.Cores.Available(), s.Width/laneWidth)))}
	r.next = layer{make([]group.Point, 0, s.Width*s.Points), make([]int32, 0, s.Width)}
	r.now = layer{append(make([]group.Point, 0, s.Width*s.Points), s.Root...), []int32{int32(s.Measure.Total(s.Root))}}
	r.isNew(s.Root)
	if s.Ring > 0 {
		r.niches = newNiches(s.Model, s.Root, s.Width)
	}
	var out Outcome
	start, best, bestDepth := r.now.scores[0], r.now.scores[0], 0
	for depth := 1; depth <= min(s.Longest, bestDepth+patience+s.Ring) && 8*out.Nodes < s.Memory; depth++ {
		out.Nodes += int64(len(r.now.scores))
		if s.Cores.Each(ctx, len(r.lanes), func(lane int) bool { r.shortlist(ctx, lane); return true }) != nil {
			break
		}
		if r.choose(); len(r.now.scores) == 0 {
			break
		}
		checked := min(s.Wrong, 1) * (s.Wrong*surplus + s.Width/checkedPart)
		for i := 0; i < len(r.now.scores) && (r.now.scores[i] == 0 || i < checked); i++ {
			if s.Solved(r.state(i)) {
				out.Moves, out.Solved = r.trace(depth, i), true
				return out, nil
			}
		}
		if r.now.scores[0] < best {
			best, bestDepth = r.now.scores[0], depth
		}
		s.Report(1 - math.Sqrt(float64(best)/float64(max(start, 1))))
	}
	out.Moves = r.trace(bestDepth, 0)
	return out, ctx.Err()
}

func (r *run) state(i int) []group.Point { return r.now.states[i*r.Points:][:r.Points] }

func (r *run) trace(depth, at int) []int {
	moves := make([]int, depth)
	for i := depth - 1; i >= 0; i-- {
		moves[i], at = int(r.origins[i][at].move), int(r.origins[i][at].parent)
	}
	return moves
}

// shortlist scores the children of a lane's states, and keeps about the best.
func (r *run) shortlist(ctx context.Context, lane int) {
	keep := surplus*r.Width/len(r.lanes) + len(r.Moves)
	list, bar := slices.Grow(r.lanes[lane][:0], 2*keep), int32(math.MaxInt32)
	for parent, count := lane, 1; parent < len(r.now.scores); parent, count = parent+len(r.lanes), count+1 {
		state, score := r.state(parent), r.now.scores[parent]
		back := -1
		if len(r.origins) > 0 {
			back = r.Undo[r.origins[len(r.origins)-1][parent].move]
		}
		for _, move := range r.Using {
			if move == back {
				continue
			}
			if score := score + int32(r.Measure.Change(state, move)); score < bar {
				list = append(list, child{origin{int32(parent), int32(move)}, score})
			}
		}
		if len(list) > 2*keep-len(r.Moves) {
			list, bar = thin(list, keep)
		}
		if count%pollEvery == 0 && r.Cores.Poll(ctx) != nil {
			break
		}
	}
	r.lanes[lane] = list
}

// histogram counts the children by how far they are above the lowest score.
func histogram(lists ...[]child) (counts []int, low int32) {
	low, high := int32(math.MaxInt32), int32(0)
	for _, list := range lists {
		for _, c := range list {
			low, high = min(low, c.score), max(high, c.score)
		}
	}
	counts = make([]int, max(0, high-low+1))
	for _, list := range lists {
		for _, c := range list {
			counts[c.score-low]++
		}
	}
	return counts, low
}

// thin keeps the best children, and returns the score that a new one must beat.
func thin(list []child, keep int) (kept []child, bar int32) {
	counts, bar := histogram(list)
	for _, count := range counts[:len(counts)-1] {
		if count >= keep {
			break
		}
		keep, bar = keep-count, bar+1
	}
	kept = list[:0]
	for _, c := range list {
		if c.score == bar {
			keep--
		}
		if c.score < bar || c.score == bar && keep >= 0 {
			kept = append(kept, c)
		}
	}
	return kept, bar
}

// choose makes the best new children the next layer, in rising order of score.
func (r *run) choose() {
	starts, low := histogram(r.lanes...)
	total := 0
	for i, count := range starts {
		starts[i], total = total, total+count
	}
	r.sorted = slices.Grow(r.sorted[:0], total)[:total]
	for _, list := range r.lanes {
		for _, c := range list {
			r.sorted[starts[c.score-low]] = c
			starts[c.score-low]++
		}
	}
	next, origins := layer{r.next.states[:0], r.next.scores[:0]}, make([]origin, 0, min(total, r.Width))
	for _, c := range r.sorted {
		if len(origins) == r.Width {
			break
		}
		if r.niches.full(c.origin) {
			continue
		}
		grown := next.states[:len(next.states)+r.Points]
		state := grown[len(next.states):]
		if r.Moves[c.move].Into(state, r.state(int(c.parent))); r.isNew(state) {
			next, origins = layer{grown, append(next.scores, c.score)}, append(origins, c.origin)
			r.niches.admit(c.origin)
		}
	}
	r.niches.advance()
	r.now, r.next, r.origins = next, r.now, append(r.origins, origins)
}

func (r *run) isNew(state []group.Point) bool {
	hash := xxh3.Hash(group.Raw(state))
	slot := &r.seen[hash&uint64(len(r.seen)-1)]
	fresh := *slot != hash
	*slot = hash
	return fresh
}
