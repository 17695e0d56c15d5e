package phases

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// pollNodes take about a quarter of a millisecond.
	pollNodes = 1 << 13
	// keepNodes take as long as keeping one solution of a phase.
	keepNodes = 40
	// maxDepth is the most moves of one phase.
	maxDepth = 64
	// evenWorth is added to the worth of each phase's beam, since a narrow one is unlucky more often.
	evenWorth = 0.02
)

// Solver is a chain that is ready to be searched. It is safe for concurrent use.
type Solver struct {
	*Chain
	reducer   *words.Reducer
	stages    []stage
	commuting []uint64 // for each axis, a bit for each axis that commutes with it
}

// stage is what the search needs of one phase.
type stage struct {
	*Phase
	*tracker
	next  *group.Group // if the phase sifts
	axes  uint64       // a bit for each axis that has turns
	turns [maxAxes][]uint8
	share float64   // of the nodes
	usual []float64 // the greatest spread, by the moves that are left
}

// NewSolver prepares a chain of the reducer's model, as [Read] returned it.
func NewSolver(c *Chain, reducer *words.Reducer) *Solver {
	s := &Solver{Chain: c, reducer: reducer, stages: make([]stage, len(c.Phases)), commuting: make([]uint64, len(reducer.Axes))}
	for a := range reducer.Axes {
		s.commuting[a] = commuting(reducer, a)
	}
	total := 0.0
	for i := range c.Phases {
		p, st := &c.Phases[i], &s.stages[i]
		st.Phase, st.tracker = p, newTracker(p, false)
		for t, turn := range p.Turns {
			st.axes |= 1 << turn.Axis
			st.turns[turn.Axis] = append(st.turns[turn.Axis], uint8(t))
		}
		st.usual = st.usualSpreads(s.commuting)
		if i == len(c.Phases)-1 {
			break
		}
		next := c.Phases[i+1].Turns
		if p.Sifts {
			st.next = group.New(len(p.Colours), permsOf(next))
		}
		// A wider beam costs moves in this phase, and saves more in the next, which has fewer turns to choose from.
		st.share = evenWorth + movesFor(math.E, next) - movesFor(math.E, p.Turns)
		total += st.share
	}
	for i := range s.stages {
		s.stages[i].share /= total
	}
	return s
}

// partial is a solution of the first phases.
type partial struct {
	parent int32 // in the beam before
	end    int32 // of its turns in its beam's paths
	length int16
	last   int8 // the axis of its last turn, or −1
}

// beam is the partial solutions after one phase, from the shortest on.
type beam struct {
	partials []partial
	paths    []uint8
	states   []uint8 // for each, where the piece that belongs in each slot is
}

// PartialBytes is the memory that [Solver.Solve] takes for each unit of width.
func (s *Solver) PartialBytes() int64 { return int64(3*len(s.Slots) + 40*len(s.Phases) + 48) }

// MostNodes returns the nodes beyond which more gain little, since every beam is then full.
func (s *Solver) MostNodes(width int) (nodes float64) {
	for _, st := range s.stages[:len(s.stages)-1] {
		nodes += float64(width) * (keepNodes + st.States/float64(st.Buckets))
	}
	return nodes
}

// Views returns those of the symmetries through which the chain looks different. Each makes another search of a state.
func (s *Solver) Views(symmetries []symmetry.Symmetry) (views []symmetry.Symmetry) {
	uses := make([]group.Point, len(s.reducer.Axes)) // by axis, its turns in all phases
	for _, p := range s.Phases {
		for _, turn := range p.Turns {
			uses[turn.Axis]++
		}
	}
	seen := map[string]bool{}
	for _, view := range symmetries {
		var look []group.Point
		for _, move := range view.Moves {
			look = append(look, uses[s.reducer.Of[move].Axis])
		}
		if !seen[group.Key(look)] {
			views = append(views, view)
			seen[group.Key(look)] = true
		}
	}
	return views
}

// Solve returns moves whose product is one of the members, and which that is, if it finds fewer than below. The phases but
// the last share so many nodes, and each hands on at most width solutions. An error of poll ends it with none.
func (s *Solver) Solve(members []group.Perm, nodes float64, width, below int, poll proof.Poll) (moves []int, member int) {
	beams := []*beam{s.start(members)}
	for i := range s.stages {
		w := &walker{stage: &s.stages[i], commuting: s.commuting, from: beams[i], width: width, poll: poll}
		w.left = int64(nodes * w.share)
		if i == len(s.stages)-1 {
			w.width, w.left = 1, 0
		}
		w.run(below)
		if len(w.found.partials) == 0 || w.stopped {
			return nil, 0
		}
		beams[i].states = nil
		beams = append(beams, &w.found)
	}
	var word []words.Syllable
	at := int32(0)
	for i := len(s.stages); i > 0; i-- {
		b, start := beams[i], int32(0)
		if at > 0 {
			start = b.partials[at-1].end
		}
		for _, t := range slices.Backward(b.paths[start:b.partials[at].end]) {
			word = append(word, s.Phases[i-1].Turns[t].Syllable)
		}
		at = b.partials[at].parent
	}
	slices.Reverse(word)
	return s.reducer.Reduce(s.reducer.Append(nil, word...)), int(at)
}

func (s *Solver) start(members []group.Perm) *beam {
	var slotOf [group.MaxPoints]uint8
	for slot, point := range s.Slots {
		slotOf[point] = uint8(slot)
	}
	b := &beam{partials: slices.Repeat([]partial{{last: -1}}, len(members))}
	for _, member := range members {
		for _, point := range s.Slots {
			b.states = append(b.states, slotOf[member[point]])
		}
	}
	return b
}

// walker searches one phase by iterative deepening into its ball, from a whole beam at once.
type walker struct {
	*stage
	commuting []uint64
	from      *beam
	width     int
	left      int64 // nodes, after which one solution is enough
	poll      proof.Poll

	parent, length int
	leeway         float64  // what the root's spread is above the usual, for each move that is left
	cosets         []uint8  // by depth
	hashes         []uint64 // by depth, then turn
	contents       []uint64 // the same, of each hash's home bucket
	path           []uint8
	found          beam
	seen           map[uint64]struct{}
	spare          group.Perm
	nodes          int64
	stopped        bool
}

func (w *walker) state(i int) []uint8 { return w.from.states[i*len(w.Colours):][:len(w.Colours)] }

// place makes a state of the beam the root of the search.
func (w *walker) place(i int) {
	state := w.state(i)
	for k, home := range w.homes {
		w.cosets[k] = state[home]
	}
	w.parent = i
}

// run raises the length of the whole so far, until it has enough solutions.
func (w *walker) run(below int) {
	w.cosets = make([]uint8, (maxDepth+1)*len(w.homes))
	w.hashes, w.contents = make([]uint64, maxDepth*len(w.Turns)), make([]uint64, maxDepth*len(w.Turns))
	w.seen, w.spare = map[uint64]struct{}{}, make(group.Perm, len(w.Colours))
	starts := w.from.partials
	distances := make([]uint8, 0, len(starts)) // at least, for those that the length has reached
	shortest, more := int(starts[0].length), true
	for w.length = shortest; w.length < min(below, shortest+maxDepth) && more; w.length++ {
		for i := 0; i < len(starts) && int(starts[i].length) <= w.length && more; i++ {
			if i == len(distances) {
				w.place(i)
				distances = append(distances, uint8(min(w.ball.distance(w.hash(w.cosets[:len(w.homes)])), w.ball.radius+1)))
				more = w.count(len(w.homes) / 4)
			}
			if left := w.length - int(starts[i].length); int(distances[i]) <= left && more {
				w.place(i)
				excess := spreadOf(w.hash(w.cosets[:len(w.homes)])) - w.usual[left]
				w.leeway = max(0, excess) / float64(max(1, left))
				more = w.descend(left, 1<<uint8(starts[i].last))
			}
		}
	}
	w.stopped = w.stopped || w.poll(w.nodes) != nil && more
}

// count counts nodes, and reports whether to go on.
func (w *walker) count(nodes int) bool {
	w.nodes += int64(nodes)
	w.left -= int64(nodes)
	if w.nodes >= pollNodes {
		w.stopped, w.nodes = w.poll(w.nodes) != nil, 0
	}
	return !w.stopped && (w.left > 0 || len(w.found.partials) == 0)
}

// descend looks for solutions of exactly so many more moves, and reports whether to go on. The
// next turn is on no barred axis. That leaves one of the orders in which commuting turns can be made.
func (w *walker) descend(left int, barred uint64) bool {
	if left == 0 {
		return w.accept()
	}
	depth, n := len(w.path), len(w.homes)
	coset, child := w.cosets[depth*n:][:n], w.cosets[(depth+1)*n:][:n]
	hashes, contents := w.hashes[depth*len(w.Turns):][:len(w.Turns)], w.contents[depth*len(w.Turns):]
	w.children(coset, hashes)
	tried := 1
	for axes := w.axes &^ barred; axes != 0; axes &= axes - 1 { // all loads are begun at once, so that their cache misses overlap
		for _, t := range w.turns[bits.TrailingZeros64(axes)] {
			if left-w.Turns[t].Cost <= w.ball.radius {
				contents[t] = w.ball.buckets[w.ball.home(hashes[t])]
			}
			tried++
		}
	}
	for axes := w.axes &^ barred; axes != 0; axes &= axes - 1 {
		axis := bits.TrailingZeros64(axes)
		for _, t := range w.turns[axis] {
			rest := left - w.Turns[t].Cost
			if rest <= w.ball.radius {
				distance, _ := w.ball.find(hashes[t], contents[t])
				if distance > rest || distance == 0 && rest > 0 && !w.Sifts { // from the goal on, it is the next phase's search
					continue
				}
			} else if spreadOf(hashes[t]) > w.usual[rest]+w.leeway*float64(rest) {
				continue
			}
			w.move(child, coset, int(t))
			w.path = append(w.path, t)
			more := w.descend(rest, 1<<axis|w.commuting[axis]&(barred|(1<<axis-1)))
			w.path = w.path[:depth]
			if !more {
				return false
			}
		}
	}
	return w.count(tried)
}

// padded reports whether the path can end with a turn of the next phase. It was then found without that turn.
func (w *walker) padded() bool {
	free := w.axes
	for _, t := range slices.Backward(w.path) {
		axis := w.Turns[t].Axis
		if free>>axis&1 == 1 && !w.Leaves[t] {
			return true
		}
		free &= w.commuting[axis]
	}
	return false
}

// accept keeps the path if it leads to a new state of the next subgroup.
func (w *walker) accept() (more bool) {
	if w.padded() {
		return w.count(1)
	}
	b, start := &w.found, len(w.found.states)
	b.states = append(b.states, w.state(w.parent)...)
	state, last := b.states[start:], w.from.partials[w.parent].last
	for _, t := range w.path {
		w.move(state, state, int(t))
		last = int8(w.Turns[t].Axis)
	}
	hash := xxh3.Hash(state)
	if _, known := w.seen[hash]; known || !w.ends(state) {
		b.states = b.states[:start]
		return w.count(keepNodes)
	}
	w.seen[hash] = struct{}{}
	b.paths = append(b.paths, w.path...)
	b.partials = append(b.partials, partial{int32(w.parent), int32(len(b.paths)), int16(w.length), last})
	return w.count(keepNodes) && len(b.partials) < w.width
}

// ends reports whether a state is in the next subgroup.
func (w *walker) ends(state []uint8) bool {
	for home, slot := range state {
		if w.Colours[slot] != w.Colours[home] {
			return false
		}
		w.spare[home] = group.Point(slot)
	}
	return w.next == nil || w.next.Contains(w.spare)
}
