package kernel

import (
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// maxGoalStates is the most states that a search from the goal may start with.
	maxGoalStates = 2000
	// MaxLength is the longest solution that the searches look for. It fits their counters.
	MaxLength = 30_000
	// A layer is taken to be firstGrowth times the one before, until there are two of over smallLayer nodes.
	firstGrowth, smallLayer = 3, 100
)

// Meeting is BAE* (Sadhukhan, 2013), a best-first search from both ends. A node's priority is twice
// its depth, plus its estimate ahead, less its estimate behind. That never falls along a path, and
// a node's priorities on the two sides add up to twice the length of a solution through it. So once
// the least priorities add up to more than twice a length, every solution of that length has been seen.
type Meeting struct {
	guide  Guide
	sides  [2]side
	memory allowance

	// limit is the longest solution that is of interest, and found the best one since the last was returned.
	limit int
	found []uint16

	// The batch in hand.
	entries, children []entry
	states            []byte
	hashes            []uint64
	touched           uint64
}

type side struct {
	brood         brood
	open          openList
	closed        closedList
	ahead, behind *Estimator // a second view would save fewer nodes than it costs
	// last and before count the nodes of the last two layers, and waited the entries that the last began with.
	last, before, waited float64
	// gap is the rise in priority from the last layer to the next.
	gap int
}

// HasFewGoals reports whether a search can start from the goal.
func (s *Space) HasFewGoals() bool { return s.goalCount() <= maxGoalStates }

// NewMeeting starts the search of a space that has few goals, in at most so much memory. It must be closed, even after an error.
func NewMeeting(g Guide, reserve Reserve, memory int64) (*Meeting, error) {
	m := &Meeting{guide: g, limit: MaxLength, memory: allowance{reserve, memory, map[*tablefile.Block]func(){}}}
	stride := len(g.start)
	m.states, m.hashes = make([]byte, chunkEntries*stride), make([]uint64, g.branching*chunkEntries)
	for end := range m.sides {
		s := &m.sides[end]
		s.ahead, s.behind, s.gap = g.Ends[end][0], g.Ends[1-end][0], 2
		s.brood.Space = g.Space
		if !g.multiTile {
			s.brood.estimators = []*Estimator{s.ahead, s.behind}
		}
		s.open, s.closed = openList{memory: &m.memory, lowest: math.MaxInt}, closedList{memory: &m.memory, nodeBytes: headBytes + stride}
		if err := s.closed.makeRoom(1); err != nil {
			return m, err
		}
	}
	for end := range m.sides {
		s := &m.sides[end]
		var roots []entry
		for _, at := range g.origins(end) {
			if err := s.closed.makeRoom(1); err != nil {
				return m, err
			}
			root := entry{parent: s.closed.add(at, hash(at), noNode, noEdge, 0), via: noEdge}
			s.estimate(&root, at, s.brood.read(at))
			roots, s.open.lowest = append(roots, root), min(s.open.lowest, root.priority())
		}
		for batch := range slices.Chunk(roots, chunkEntries) {
			if err := s.open.makeRoom(m.chunksFor(len(batch)) + len(batch)); err != nil {
				return m, err
			}
			m.generate(end, batch)
		}
	}
	return m, nil
}

// origins returns the states from which a search towards an end starts.
func (s *Space) origins(end int) []state {
	if end == Backward {
		return s.goalStates(maxGoalStates)
	}
	return []state{s.start}
}

// estimate sets the estimates of an entry, given its state and its readings ahead and behind. The multi-tile metric needs none.
func (s *side) estimate(e *entry, at state, readings []reading) {
	if len(readings) == 0 {
		e.ahead, e.behind = int16(s.ahead.pushes(at)), int16(s.behind.pushes(at))
		return
	}
	e.ahead, e.behind = int16(readings[0].slides), int16(readings[1].slides)
	e.phases = [...]uint32{readings[0].phases, readings[1].phases}
}

func (e entry) priority() int { return 2*int(e.depth) + int(e.ahead) - int(e.behind) }

// chunksFor returns the most chunks that the children of some nodes of one priority can begin.
func (m *Meeting) chunksFor(nodes int) int {
	return min(m.guide.branching*nodes, m.guide.branching+4*m.guide.longest+1)
}

// Close frees the memory.
func (m *Meeting) Close() {
	for block := range m.memory.blocks {
		m.memory.free(block)
	}
}

// Bound returns a length that no solution is below, unless the search has found it or it is beyond the limit.
func (m *Meeting) Bound() int {
	if !m.sides[Forward].open.skipEmpty() || !m.sides[Backward].open.skipEmpty() {
		return m.limit + 1
	}
	return min(m.limit+1, (m.sides[Forward].open.lowest+m.sides[Backward].open.lowest+1)/2)
}

// next returns about the nodes of a side's next layer, and how many times that is its last.
func (s *side) next() (nodes, growth float64) {
	nodes = float64(s.open.waiting()) * (s.last + smallLayer) / (s.waited + smallLayer)
	return nodes, max(1, (s.last+firstGrowth*smallLayer)/(s.before+smallLayer))
}

// Forecast returns about the nodes of the next layer, and of all those that refute a length.
func (m *Meeting) Forecast(length int) (step, all float64) {
	if m.Bound() > m.limit {
		return 0, 0
	}
	var nodes, growth [2]float64
	for end := range m.sides {
		nodes[end], growth[end] = m.sides[end].next()
	}
	step = min(nodes[0], nodes[1])
	for sum := m.sides[Forward].open.lowest + m.sides[Backward].open.lowest; sum <= 2*length && all < math.MaxInt64; {
		end := Forward
		if nodes[Backward] < nodes[Forward] {
			end = Backward
		}
		all, sum = all+nodes[end], sum+m.sides[end].gap
		nodes[end] *= growth[end]
	}
	return step, all
}

// Step expands the smaller of the two next layers, or as much as it takes to find a solution of at most limit moves.
// The solution may come with an error. After an error the bound still holds.
func (m *Meeting) Step(limit int, poll proof.Poll) (solution []board.Move, err error) {
	m.limit = min(m.limit, limit)
	if m.found == nil && m.Bound() <= m.limit {
		end := Forward
		forward, _ := m.sides[Forward].next()
		if backward, _ := m.sides[Backward].next(); backward < forward {
			end = Backward
		}
		err = m.expandLayer(end, poll)
	}
	if m.found != nil {
		solution, m.found = m.guide.movesOf(m.found), nil
	}
	return solution, err
}

func (m *Meeting) expandLayer(end int, poll proof.Poll) error {
	const pollEvery = 1 << 12
	s := &m.sides[end]
	first, told, waited, priority := s.closed.count, s.closed.count, s.open.waiting(), s.open.lowest
	defer func() { _ = poll(int64(s.closed.count - told)) }() // too late to stop anything
	for len(s.open.buckets[0]) > 0 {
		if err := s.closed.makeRoom(chunkEntries); err != nil {
			return err
		} else if err := s.open.makeRoom(m.chunksFor(chunkEntries)); err != nil {
			return err
		}
		m.entries = s.open.pop(m.entries)
		m.generate(end, m.close(s, m.entries))
		if m.found != nil {
			return nil
		}
		if nodes := s.closed.count - told; nodes >= pollEvery {
			told += nodes
			if err := poll(int64(nodes)); err != nil {
				return err
			}
		}
	}
	s.open.skipEmpty()
	s.last, s.before, s.waited, s.gap = float64(s.closed.count-first), s.last, float64(waited), s.open.lowest-priority
	return nil
}

// close adds the new states among some entries to the closed list. It returns those, each with its own node for parent.
func (m *Meeting) close(s *side, entries []entry) []entry {
	stride := len(m.guide.start)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return int(e.depth)+int(e.ahead) > m.limit })
	for i, e := range entries {
		copy(m.states[i*stride:], s.closed.state(e.parent))
	}
	for i, e := range entries {
		m.guide.follow(m.states[i*stride:][:stride], e.via)
	}
	m.hashAll(m.states[:len(entries)*stride], &s.closed)
	fresh := entries[:0]
	for i, e := range entries {
		e.parent = s.closed.add(m.states[i*stride:][:stride], m.hashes[i], e.parent, e.via, int(e.depth))
		if e.parent != noNode {
			fresh = append(fresh, e)
		}
	}
	return fresh
}

// hashAll hashes some states, and fetches their slots in a list.
func (m *Meeting) hashAll(states []byte, in *closedList) {
	stride := len(m.guide.start)
	hashes := m.hashes[:len(states)/stride]
	for i := range hashes {
		hashes[i] = hash(states[i*stride:][:stride])
	}
	m.touched += in.touch(hashes)
}

// generate opens the children of some closed nodes, and looks for each among those of the other side.
func (m *Meeting) generate(end int, nodes []entry) {
	g, s, other := m.guide.Space, &m.sides[end], &m.sides[1-end]
	children := m.children[:0]
	s.brood.reset()
	for _, n := range nodes {
		from := s.closed.state(n.parent)
		readings := [...]reading{{int32(n.ahead), n.phases[0]}, {int32(n.behind), n.phases[1]}}
		for _, e := range g.onward(from, n.via) {
			s.brood.add(from, readings[:len(s.brood.estimators)], e)
			children = append(children, entry{parent: n.parent, via: e, depth: n.depth + uint16(g.edges[e].length)})
		}
	}
	m.children = children
	s.brood.settle()
	m.hashAll(s.brood.states, &other.closed)
	for i := range children {
		c := &children[i]
		at, readings := s.brood.child(i)
		s.estimate(c, at, readings)
		if int(c.depth)+int(c.ahead) > m.limit {
			continue
		}
		if met, _ := other.closed.find(at, m.hashes[i]); met != noNode {
			m.join(end, *c, met)
		} else if c.priority()+other.least() <= 2*m.limit {
			s.open.push(c.priority(), *c)
		}
	}
}

// least returns a priority that none of a side's open nodes is below.
func (s *side) least() int {
	if s.closed.count == 0 {
		return -2 * MaxLength
	}
	return s.open.lowest
}

// join notes the solution through a child and the node of the other side that has its state, if it is the best.
func (m *Meeting) join(end int, child entry, met uint32) {
	other := &m.sides[1-end].closed
	_, _, rest := other.head(met)
	if length := int(child.depth) + rest; length <= m.limit {
		m.limit, m.found = length-1, slices.Concat(m.sides[end].closed.path(child.parent), []uint16{child.via}, m.guide.reversed(other.path(met)))
		if end == Backward {
			m.found = m.guide.reversed(m.found)
		}
	}
}
