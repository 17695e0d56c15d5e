package phases

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// pollNodes take about a quarter of a millisecond.
	pollNodes = 1 << 12
	// maxDepth is the most moves of one phase.
	maxDepth = 64
)

// Solver is a chain that is ready to be searched. It is safe for concurrent use.
type Solver struct {
	*Chain
	reducer *words.Reducer
	next    []*group.Group // by phase, where it sifts
	follows [][][]uint8    // by phase, and 1 plus the axis of the last turn: the turns that may come next
}

// NewSolver prepares a chain of the reducer's model.
func NewSolver(c *Chain, reducer *words.Reducer) *Solver {
	s := &Solver{Chain: c, reducer: reducer, next: make([]*group.Group, len(c.Phases))}
	for i, p := range c.Phases {
		if p.Sifts { // which the last never does
			s.next[i] = group.New(len(p.Colours), permsOf(c.Phases[i+1].Turns))
		}
		follows := make([][]uint8, 1+len(reducer.Axes))
		for t, turn := range p.Turns {
			follows[0] = append(follows[0], uint8(t))
			for last, axis := range reducer.Axes {
				if int(turn.Axis) > last || int(turn.Axis) < last && !reducer.Commute(axis.Moves[0], reducer.Axes[turn.Axis].Moves[0]) {
					follows[1+last] = append(follows[1+last], uint8(t))
				}
			}
		}
		s.follows = append(s.follows, follows)
	}
	return s
}

// partial is a solution of the first phases.
type partial struct {
	turns  []words.Syllable
	length int
	state  group.Perm // each point's content is the point where it belongs
	values []uint16   // of the next phase's coordinates
	least  int        // the length with that phase's estimate
}

// PartialBytes is the memory that [Solver.Solve] takes for each unit of width.
func (s *Solver) PartialBytes() int64 { return 2 * int64(256+2*len(s.Phases[0].Colours)) }

// Solve returns moves whose product is a member, if it finds fewer than below. It tries the
// width shortest solutions of each phase against the next. An error of poll ends it with none.
func (s *Solver) Solve(member group.Perm, width, below int, poll proof.Poll) []int {
	partials := []partial{{state: member.Inverse()}}
	for i := range s.Phases {
		w := &walker{Phase: &s.Phases[i], follows: s.follows[i], next: s.next[i], wanted: width, poll: poll}
		if i == len(s.Phases)-1 {
			w.wanted = 1
		}
		if partials = w.run(partials, below); len(partials) == 0 || w.stopped {
			return nil
		}
	}
	return s.reducer.Reduce(s.reducer.Append(nil, partials[0].turns...))
}

// walker is the IDA* of one phase, from many starts at once.
type walker struct {
	*Phase
	follows [][]uint8
	next    *group.Group
	wanted  int
	poll    proof.Poll

	from    *partial
	values  []uint16 // by depth, then coordinate
	path    []uint8
	found   []partial
	nodes   int64
	stopped bool
}

// run raises the length of the whole so far, until it has the wanted solutions.
func (w *walker) run(starts []partial, below int) []partial {
	colours, spare, least := make([]group.Point, len(w.Colours)), make([]group.Point, len(w.Colours)), below
	for i := range starts {
		start := &starts[i]
		start.state.Into(colours, w.Colours)
		start.values = make([]uint16, len(w.Coordinates))
		for c := range w.Coordinates {
			start.values[c] = w.Coordinates[c].value(colours, spare)
		}
		for _, t := range w.Tables {
			start.least = max(start.least, int(t.Distances[int(start.values[t.A])*t.Stride+int(start.values[t.B])]))
		}
		start.least += start.length
		if least = min(least, start.least); !w.count() {
			return nil
		}
	}
	w.values = make([]uint16, (maxDepth+1)*len(w.Coordinates))
	for length, more := least, true; length < min(below, least+maxDepth) && more; length++ {
		for i := 0; i < len(starts) && more; i++ {
			if w.from = &starts[i]; w.from.least <= length && length-w.from.length <= maxDepth {
				copy(w.values, w.from.values)
				more = w.descend(length-w.from.length, 0)
			}
		}
	}
	w.stopped = w.stopped || w.poll(w.nodes) != nil && len(w.found) < w.wanted
	return w.found
}

// count counts a node, and reports whether to go on.
func (w *walker) count() bool {
	if w.nodes++; w.nodes == pollNodes {
		w.stopped, w.nodes = w.poll(w.nodes) != nil, 0
	}
	return !w.stopped
}

// descend looks for solutions of exactly so many more moves, and reports whether to go on.
func (w *walker) descend(left, last int) bool {
	if left == 0 {
		return w.accept()
	} else if !w.count() {
		return false
	}
	n, turns := len(w.Coordinates), len(w.Turns)
	values, after := w.values[len(w.path)*n:][:n], w.values[(len(w.path)+1)*n:][:n]
nextTurn:
	for _, t := range w.follows[last] {
		turn := &w.Turns[t]
		// A solution that ends with a turn of the next phase was found without it.
		if turn.Cost > left || turn.Cost == left && !w.Leaves[t] {
			continue
		}
		for c, value := range values {
			after[c] = w.Coordinates[c].Next[int(value)*turns+int(t)]
		}
		for i := range w.Tables {
			if table := &w.Tables[i]; int(table.Distances[int(after[table.A])*table.Stride+int(after[table.B])]) > left-turn.Cost {
				continue nextTurn
			}
		}
		w.path = append(w.path, t)
		more := w.descend(left-turn.Cost, 1+int(turn.Axis))
		if w.path = w.path[:len(w.path)-1]; !more {
			return false
		}
	}
	return true
}

// accept keeps the path if it ends in the next subgroup, of which the tables may know only a part.
func (w *walker) accept() (more bool) {
	p := partial{turns: slices.Grow(slices.Clip(w.from.turns), len(w.path)), length: w.from.length, state: slices.Clone(w.from.state)}
	spare := make(group.Perm, len(p.state))
	for _, t := range w.path {
		turn := &w.Turns[t]
		turn.Perm.Into(spare, p.state)
		p.turns, p.length, p.state, spare = append(p.turns, turn.Syllable), p.length+turn.Cost, spare, p.state
	}
	if p.state.Into(spare, w.Colours); slices.Equal(spare, w.Colours) && (w.next == nil || w.next.Contains(p.state)) {
		w.found = append(w.found, p)
	}
	return len(w.found) < w.wanted && w.count()
}
