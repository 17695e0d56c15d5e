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
	open          openList
	closed        closedList
	ahead, behind *Estimator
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
	m.states, m.hashes = make([]byte, g.branching*chunkEntries*stride), make([]uint64, g.branching*chunkEntries)
	for end := range m.sides {
		s := &m.sides[end]
		s.ahead, s.behind, s.gap = g.Estimators[end], g.Estimators[1-end], 2
		s.open, s.closed = openList{memory: &m.memory, lowest: math.MaxInt}, closedList{memory: &m.memory, nodeBytes: headBytes + stride}
		if err := s.closed.makeRoom(1); err != nil {
			return m, err
		}
	}
	for end := range m.sides {
		s := &m.sides[end]
		var roots []entry
		for _, r := range g.roots(end) {
			if err := s.closed.makeRoom(1); err != nil {
				return m, err
			}
			r.parent = s.closed.add(r.state, hash(r.state), noNode, noEdge, 0)
			roots, s.open.lowest = append(roots, r.entry), min(s.open.lowest, r.priority())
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

type root struct {
	entry
	state state
}

// roots returns the states from which a side starts.
func (g Guide) roots(end int) (roots []root) {
	states := []state{g.start}
	if end == Backward {
		states = g.goalStates(maxGoalStates)
	}
	for _, at := range states {
		r := root{entry{parent: noNode, via: noEdge, ahead: int16(g.Estimators[end].value(at))}, at}
		if e := g.Estimators[1-end]; e != nil {
			r.behind = int16(e.value(at))
		}
		roots = append(roots, r)
	}
	return roots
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
	if m.limit = min(m.limit, limit); m.found == nil && m.Bound() <= m.limit {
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
		if m.generate(end, m.close(s, m.entries)); m.found != nil {
			return nil
		} else if nodes := s.closed.count - told; nodes >= pollEvery {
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
	m.hashAll(len(entries), &s.closed)
	fresh := entries[:0]
	for i, e := range entries {
		if e.parent = s.closed.add(m.states[i*stride:][:stride], m.hashes[i], e.parent, e.via, int(e.depth)); e.parent != noNode {
			fresh = append(fresh, e)
		}
	}
	return fresh
}

// hashAll hashes the first states of the batch, and fetches their slots in a list.
func (m *Meeting) hashAll(count int, in *closedList) {
	stride := len(m.guide.start)
	for i := range count {
		m.hashes[i] = hash(m.states[i*stride:][:stride])
	}
	m.touched += in.touch(m.hashes[:count])
}

// generate opens the children of some closed nodes, and looks for each among those of the other side.
func (m *Meeting) generate(end int, nodes []entry) {
	g, s, other := m.guide.Space, &m.sides[end], &m.sides[1-end]
	stride, children := len(g.start), m.children[:0]
	for _, n := range nodes {
		from := s.closed.state(n.parent)
		for _, e := range g.onward(from, n.via) {
			at := m.states[len(children)*stride:][:stride]
			copy(at, from)
			ahead, behind := g.advance(at, e, s.ahead, s.behind, int(n.ahead), int(n.behind))
			children = append(children, entry{n.parent, e, n.depth + uint16(g.edges[e].length), int16(ahead), int16(behind)})
		}
	}
	m.children = children
	m.hashAll(len(children), &other.closed)
	for i, c := range children {
		if int(c.depth)+int(c.ahead) > m.limit {
			continue
		} else if met, _ := other.closed.find(m.states[i*stride:][:stride], m.hashes[i]); met != noNode {
			m.join(end, c, met)
		} else if c.priority()+other.least() <= 2*m.limit {
			s.open.push(c.priority(), c)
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
