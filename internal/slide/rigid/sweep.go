package rigid

// This file is how other code gets at states and their distances:
//
//	layout, start := rigid.New(spec)
//	all, solvable, err := rigid.Explore(ctx, layout, start, rigid.Limits{Pool: tables, Memory: bytes})
//	defer all.Close()
//	from, to := all.Layer(all.Depths() - 1) // the hardest states are all.State(from) to all.State(to-1)
//
// [Shortest] solves one state, and [NewSweep] searches from any states.

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/taquin/taquin/internal/resource/tablecache"
)

// Limits bound a sweep.
type Limits struct {
	// Pool gives the memory, up to Memory bytes, and the cores that are polled. The caller has entered those.
	Pool   *tablecache.Cache
	Memory int64
	// States, if above 0, ends a sweep with [ErrStates] soon after it has met so many.
	States int
	// Report, if set, is told now and then how many more states have been expanded, and what share of their distance is done.
	Report func(nodes int64, done float64)
}

// ErrStates means that there are more states than [Limits] allow.
var ErrStates = errors.New("too many states")

const (
	// Children are looked up in batches of about batchSize, so that their cache misses overlap.
	batchSize = 256
	// batchRoom adds the most children of one narrow node.
	batchRoom = 2048
	// pollChildren is about a millisecond of work.
	pollChildren = 1 << 13
)

// A child is a state that may be new: its parent, with one piece moved.
type child struct {
	key, swept uint64
	parent     uint32
	piece, to  uint8
	score      int16
}

// Sweep is a breadth-first search whose states are numbered in the order of their distance from the sources.
// Its pieces keep their identity, so each state can really be reached. One goroutine uses it, and must close it.
type Sweep struct {
	store
	layout *Layout
	limits Limits
	// exact tells that keys are, and isNarrow that the narrow kernel makes the moves.
	exact, isNarrow bool
	// next is the first node that has not been expanded. ends has the number of nodes up to each finished distance.
	next int
	ends []int
	// goal is the first node that meets the goal, or −1.
	goal int
	// forgetAt, if above 0, is the size of the table from which old states may go. trails then has the ways to them, from the distance 1.
	forgetAt int
	trails   []trail
	// outlines, if set, keep a state from being expanded unless a solution through it might be shorter than ceiling.
	// nearest is the least of their distances among the states since it was last reset.
	outlines         *outlines
	ceiling, nearest int
	// only, if set, keeps the sweep to some states. A move that sleeps may then be the only way, so all are awake.
	only *filter
	// touched keeps the loads that warm the cache from being compiled away.
	touched uint64
}

// NewSweep returns a sweep with no sources yet.
func NewSweep(l *Layout, limits Limits) *Sweep { return newSweep(l, limits, false) }

// Shortest returns a sweep from one state, which meets only one of two mirror images if both are as far from the goal.
// It forgets old states, so only their paths can be read.
func Shortest(l *Layout, start State, limits Limits) (*Sweep, error) {
	s := newSweep(l, limits, true)
	s.forgetAt = 1 << forgetSlots
	return s, s.Add(start)
}

func newSweep(l *Layout, limits Limits, mirrored bool) *Sweep {
	s := &Sweep{layout: l, limits: limits, goal: -1, isNarrow: l.isNarrow()}
	s.open(len(l.classOf), limits.Pool, limits.Memory)
	if s.isNarrow {
		s.exact = l.keyWidth() <= keyBits
		s.narrow.fill(l, s.exact, mirrored)
	}
	return s
}

// Add makes a state a source, unless it is one. No source may be added after Run.
func (s *Sweep) Add(state State) error { return s.add(state, allAwake) }

func (s *Sweep) add(state State, awake uint32) error {
	if err := s.makeRoom(1); err != nil {
		return err
	}
	// The source is entered as its own child.
	node := s.node(s.count)
	copy(s.stateOf(node), state)
	all := s.sum(state)
	s.batch[0] = child{key: all.least(), parent: uint32(s.count), to: state[0], score: int16(all.score)}
	s.enter(s.batch[:1])
	node.awake = awake | noPiece<<narrowPieces
	return nil
}

func (s *Sweep) sum(state State) sums {
	if s.isNarrow {
		all, _ := s.narrow.sum(state, 0)
		return all
	}
	var all sums
	for piece, at := range state {
		class := s.layout.classOf[piece]
		all.key ^= hashCode(int(class), int(at))
		all.score += s.layout.score(s.layout.classes[class], int(at))
	}
	all.mirror = all.key
	return all
}

// Depths returns how many distances have all their states met.
func (s *Sweep) Depths() int { return len(s.ends) }

// Layer returns the numbers of the states at one of those distances: from, and up to but not including to.
func (s *Sweep) Layer(depth int) (from, to int) {
	if depth > 0 {
		from = s.ends[depth-1]
	}
	return from, s.ends[depth]
}

// Depth returns the distance of the i-th state.
func (s *Sweep) Depth(i int) int { return sort.SearchInts(s.ends, i+1) }

// Goal returns the number of the first state that meets the goal, or −1 if none has been met.
func (s *Sweep) Goal() int { return s.goal }

// Exhausted reports whether every state that can be reached has been met.
func (s *Sweep) Exhausted() bool { return s.next == s.count }

// Expanded returns the number of states whose moves have been made.
func (s *Sweep) Expanded() int { return s.next }

// Run goes on until so many distances are finished (0: all), or with toGoal until a state meets the goal.
// After an error the sweep can only be read.
func (s *Sweep) Run(ctx context.Context, depths int, toGoal bool) error {
	if s.ends == nil {
		s.ends = append(make([]int, 0, 64), s.count)
	}
	if depths == 0 {
		depths = math.MaxInt
	}
	reported, work := s.next, pollChildren
	defer func() { s.report(reported) }()
	for !s.Exhausted() && len(s.ends) < depths && (!toGoal || s.goal < 0) {
		if work >= pollChildren {
			s.report(reported)
			reported, work = s.next, 0
			if err := s.limits.Pool.Cores().Poll(ctx); err != nil {
				return err
			}
		}
		if s.limits.States > 0 && s.count > s.limits.States {
			return ErrStates
		}
		if err := s.forget(ctx); err != nil {
			return err
		}
		end := s.ends[len(s.ends)-1]
		expand := s.expandWide
		if s.isNarrow {
			expand = s.expandNarrow
		}
		children, err := expand(end)
		if err != nil {
			return err
		}
		work += children + batchSize/8
		if s.next == end && s.count > end {
			s.ends = append(s.ends, s.count)
		}
	}
	return nil
}

func (s *Sweep) report(reported int) {
	if s.limits.Report != nil && s.next > reported {
		from, to := s.Layer(len(s.ends) - 1)
		s.limits.Report(int64(s.next-reported), float64(s.next-from)/float64(to-from))
	}
}

// expandNarrow expands a batch of the nodes before end, and returns the number of their children.
func (s *Sweep) expandNarrow(end int) (int, error) {
	next, count := s.next, uint32(0)
	for end = min(end, next+batchSize); next < end && count < batchSize; next++ {
		node := s.node(next)
		if s.outlines != nil && s.isHopeless(node) {
			continue
		}
		if s.only != nil {
			node.awake = allAwake | noPiece<<narrowPieces
		}
		count = s.narrow.expand(node, s.stateOf(node), uint32(next), &s.batch, count)
	}
	if err := s.makeRoom(int(count)); err != nil {
		return 0, err
	}
	s.enter(s.batch[:count])
	s.next = next
	return int(count), nil
}

// isHopeless reports whether no solution through a node of the last distance is shorter than the ceiling.
// That is then true of its children too, so it does not matter that their moves may sleep elsewhere.
func (s *Sweep) isHopeless(node *header) bool {
	distance := s.outlines.distance(s.stateOf(node))
	s.nearest = min(s.nearest, distance)
	return len(s.ends)-1+distance >= s.ceiling
}

// expandWide expands one node of any layout.
func (s *Sweep) expandWide(int) (children int, err error) {
	l, state := s.layout, s.State(s.next)
	all, batch := s.sum(state), s.batch[:0]
	flush := func() {
		if err == nil {
			err = s.makeRoom(len(batch))
		}
		if err == nil {
			s.enter(batch)
		}
		children += len(batch)
		batch = batch[:0]
	}
	l.Moves(state, func(piece, to int) {
		class, from := int(l.classOf[piece]), int(state[piece])
		key := all.key ^ hashCode(class, from) ^ hashCode(class, to)
		score := all.score - l.score(l.classes[class], from) + l.score(l.classes[class], to)
		batch = append(batch, child{key: key * golden, parent: uint32(s.next), piece: uint8(piece), to: uint8(to), score: int16(score)})
		if len(batch) == batchSize {
			flush()
		}
	})
	flush()
	if err == nil {
		s.next++
	}
	return children, err
}

// enter makes nodes of the children that are new. There is room for all.
func (s *Sweep) enter(batch []child) {
	if s.only != nil {
		batch = s.only.sift(batch)
	}
	s.touch(batch)
	table, shift, last := s.table, s.tableShift%64, len(s.table)-1
	if !s.exact {
		s.enterHashed(batch)
		return
	}
	fresh := 0
	for i := range batch {
		key := batch[i].key
		at := int(key >> shift)
		for min(table[at], table[at]^key) != 0 {
			at = (at + 1) & last
		}
		batch[fresh] = batch[i]
		fresh += int(bit(table[at] == 0))
		table[at] = key
	}
	s.write(batch[:fresh])
}

// touch brings the children's slots of a large table into the cache.
func (s *Sweep) touch(batch []child) {
	table, shift, touched := s.table, s.tableShift%64, s.touched
	for i := 0; i < len(batch) && len(table) > 1<<smallSlots; i++ {
		touched += table[batch[i].key>>shift]
	}
	s.touched = touched
}

// indexMask is the part of a slot that has a node's index, if keys are not exact.
const indexMask = 1<<32 - 1

// enterHashed compares whole states, since keys are only hashes.
func (s *Sweep) enterHashed(batch []child) {
	last := len(s.table) - 1
	for i := range batch {
		c := &batch[i]
		at := int(c.key >> s.tableShift)
		for ; s.table[at] != 0; at = (at + 1) & last {
			if (s.table[at]^c.key)&^indexMask == 0 && s.isNode(c, int(s.table[at]&indexMask)-1) {
				break
			}
		}
		if s.table[at] == 0 {
			s.write(batch[i : i+1])
			s.table[at] = c.key&^indexMask | uint64(s.count)
		}
	}
}

// isNode reports whether a child, or else its mirror image, has the pieces of each class where a node has them.
func (s *Sweep) isNode(c *child, node int) bool {
	var classAt [MaxCells]uint8 // a layout with 256 classes has no moves
	classOf, parent := s.layout.classOf, s.State(int(c.parent))
	for piece, at := range s.State(node) {
		classAt[at] = classOf[piece] + 1
	}
	same, mirrored := true, s.isNarrow
	for piece, at := range parent {
		if piece == int(c.piece) {
			at = c.to
		}
		same = same && classAt[at] == classOf[piece]+1
	}
	for piece := 0; !same && mirrored && piece < len(parent); piece++ {
		at := parent[piece]
		if piece == int(c.piece) {
			at = c.to
		}
		p := &s.narrow.byPiece[piece][at]
		mirrored = classAt[p.imageAt] == p.imageClass+1
	}
	return same || mirrored
}

// write appends a node for each child.
func (s *Sweep) write(children []child) {
	for i := range children {
		c := &children[i]
		parent, node := s.node(int(c.parent)), s.node(s.count)
		for at := headerBytes; at < s.stride; at += copyBytes {
			*(*[copyBytes]byte)(unsafe.Add(unsafe.Pointer(node), at)) = *(*[copyBytes]byte)(unsafe.Add(unsafe.Pointer(parent), at))
		}
		*(*uint8)(unsafe.Add(unsafe.Pointer(node), headerBytes+int(c.piece))) = c.to
		node.awake = s.narrow.awakeAfter(c.piece, parent.awake)
		node.swept, node.parent = c.swept, c.parent
		if int(c.score) == s.layout.target && s.goal < 0 {
			s.goal = s.count
		}
		s.count++
	}
}

// Explore returns a finished sweep of all the states that can be reached from start. If solvable, its sources are
// those that meet the goal, so that its distances are from the goal. Otherwise its source is start.
func Explore(ctx context.Context, l *Layout, start State, limits Limits) (all *Sweep, solvable bool, err error) {
	reached := NewSweep(l, limits)
	var fromGoal *Sweep
	defer func() {
		for _, s := range []*Sweep{reached, fromGoal} {
			if s != nil && s != all {
				s.Close()
			}
		}
	}()
	if err := reached.Add(start); err != nil {
		return nil, false, err
	}
	if err := reached.Run(ctx, 0, false); err != nil {
		return nil, false, err
	}
	if reached.goal < 0 {
		return reached, false, nil
	}
	reached.dropTable()
	fromGoal = NewSweep(l, limits)
	// A piece of which the goal says nothing only leads from one source to another.
	awake, wantsEmpty := uint32(0), slices.Contains(l.goal, Empty)
	for piece, class := range l.classOf {
		awake |= bit(wantsEmpty || l.classes[class].name != 0) << piece & allAwake
	}
	for i := reached.goal; i < reached.count && err == nil; i++ {
		if state := reached.State(i); reached.sum(state).score == l.target {
			err = fromGoal.add(state, awake)
		}
		if i%pollChildren == 0 && err == nil {
			err = limits.Pool.Cores().Poll(ctx)
		}
	}
	reached.Close()
	if err == nil {
		err = fromGoal.Run(ctx, 0, false)
	}
	if err != nil {
		return nil, false, err
	}
	return fromGoal, true, nil
}
