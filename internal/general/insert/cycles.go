package insert

import (
	"container/heap"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

const (
	// An orbit's table grows from at most maxSeeds words, none over seedSlack moves longer than the shortest.
	maxSeeds, seedSlack = 1 << 14, 4
	// A table of all 3-cycles may take stepsPerSample for each word that was sampled, and at most maxTableSteps: a second or two.
	stepsPerSample, maxTableSteps = 1000, 60_000_000
	tripleBytes                   = 2 + 4 + 4
	// maxSetupNodes bounds the search for one 3-cycle's setup moves, where there is no table.
	maxSetupNodes, setupNodeBytes = 1 << 17, 96
	pollSteps                     = 1 << 12
	unreachable                   = math.MaxUint16
)

// triple is a 3-cycle: the piece in each slot goes to the next, and that in the last to the first.
type triple [3]group.Point

// seed is a 3-cycle with its word.
type seed struct {
	triple
	moves []int
}

// cycleSet writes the 3-cycles of one orbit, each as a seed between setup moves and their inverse.
type cycleSet interface {
	// length returns about the moves that a 3-cycle takes, or unreachable.
	length(triple) int
	// word returns those moves, or nil.
	word(triple) []int
}

// orbitMoves is the moves on one orbit, whose slots count from 0 here.
type orbitMoves struct {
	*Library
	orbit
	moves          []int        // that shift it
	sources, sinks []group.Perm // for each of those: the slot whose content comes to each, and where that of each goes
}

// newCycleSet returns a table if that is affordable, else a search, or nil without seeds.
func (l *Library) newCycleSet(o orbit, seeds []seed, memory, steps int64, poll func() error) (cycleSet, error) {
	if seeds == nil {
		return nil, nil
	}
	on, triples := orbitMoves{Library: l, orbit: o}, int64(o.size*o.size*o.size)
	tabled := triples*int64(len(l.forward)) <= steps && triples*tripleBytes <= memory
	for move, transfers := range l.forward {
		source := group.Identity(o.size)
		for _, t := range transfers {
			if l.orbits[l.orbitOf[t.to]] == o {
				source[int(t.to)-o.first] = t.from - group.Point(o.first)
			}
		}
		// A search does without the higher powers, which only multiply its work. They come back when its words are merged.
		s := l.Of[move]
		if basic := s.Power == 1 || int(s.Power) == l.Axes[s.Axis].Order-1; len(source.Support()) > 0 && (tabled || basic) {
			on.moves, on.sources, on.sinks = append(on.moves, move), append(on.sources, source), append(on.sinks, source.Inverse())
		}
	}
	if tabled {
		return newCycleTable(on, seeds, poll)
	}
	return newCycleSearch(on, seeds[0], poll)
}

// number returns the index of a triple whose slots count from the orbit's first.
func (o orbit) number(t triple) int { return (int(t[0])*o.size+int(t[1]))*o.size + int(t[2]) }

func (o orbit) local(t triple) triple {
	first := group.Point(o.first)
	return triple{t[0] - first, t[1] - first, t[2] - first}
}

func (t triple) under(p group.Perm) triple { return triple{p[t[0]], p[t[1]], p[t[2]]} }

// cycleTable has the shortest word of that form for every 3-cycle.
type cycleTable struct {
	orbitMoves
	seeds   []seed
	lengths []uint16
	via     []int32 // the index in moves of the first setup move, or the complement of the seed's index
}

func newCycleTable(on orbitMoves, seeds []seed, poll func() error) (cycleSet, error) {
	c := &cycleTable{orbitMoves: on, seeds: slices.Clone(seeds), via: make([]int32, on.size*on.size*on.size)}
	c.lengths = slices.Repeat([]uint16{unreachable}, len(c.via))
	var queues [][]triple // by length
	reach := func(t triple, length int, via int32) {
		if at := c.number(t); length < int(c.lengths[at]) {
			for len(queues) <= length {
				queues = append(queues, nil)
			}
			c.lengths[at], c.via[at], queues[length] = uint16(length), via, append(queues[length], t)
		}
	}
	effect, spare := make(group.Perm, len(on.points)), make([]group.Point, len(on.points))
	for i, s := range c.seeds {
		copy(effect, group.Identity(len(effect)))
		for _, move := range s.moves {
			on.play(effect, move, spare)
		}
		// Each slot of the three places names the same 3-cycle.
		for _, slot := range s.triple {
			for b := on.place[slot]; int(b) < int(on.place[slot])+on.turns; b++ {
				reach(c.local(triple{effect[b], b, effect[effect[b]]}), len(s.moves), ^int32(i))
			}
		}
	}
	costs := make([]int, len(c.moves))
	for i, move := range c.moves {
		costs[i] = len(c.conjugate([]int{move}, nil))
	}
	for length := 0; length < len(queues); length++ {
		for k, t := range queues[length] {
			if k%pollSteps == 0 && poll() != nil {
				return nil, poll()
			}
			for i := 0; i < len(c.sources) && int(c.lengths[c.number(t)]) == length; i++ {
				reach(t.under(c.sources[i]), length+costs[i], int32(i))
			}
		}
		queues[length] = nil
	}
	return c, nil
}

func (c *cycleTable) length(t triple) int { return int(c.lengths[c.number(c.local(t))]) }

func (c *cycleTable) word(t triple) []int {
	if c.length(t) == unreachable {
		return nil
	}
	var setup []int
	for t = c.local(t); ; {
		via := c.via[c.number(t)]
		if via < 0 {
			return c.conjugate(setup, c.seeds[^via].moves)
		}
		setup, t = append(setup, c.moves[via]), t.under(c.sinks[via])
	}
}

// cycleSearch finds setup moves when they are needed: best first, by how far each two of the three pieces are from the seed's.
type cycleSearch struct {
	orbitMoves
	seed
	pairs [3][]uint16 // for each slot of the seed with the next: the moves that take any two slots there
}

func newCycleSearch(on orbitMoves, s seed, poll func() error) (cycleSet, error) {
	c := &cycleSearch{orbitMoves: on, seed: seed{on.local(s.triple), s.moves}}
	shifting := make([][]group.Perm, on.size) // by slot
	for _, source := range on.sources {
		for _, slot := range source.Support() {
			shifting[slot] = append(shifting[slot], source)
		}
	}
	for i := range c.pairs {
		distances := slices.Repeat([]uint16{unreachable}, on.size*on.size)
		at := func(pair [2]group.Point) *uint16 { return &distances[int(pair[0])*on.size+int(pair[1])] }
		queue := [][2]group.Point{{c.triple[i], c.triple[(i+1)%3]}}
		*at(queue[0]) = 0
		for k := 0; k < len(queue); k++ {
			if k%pollSteps == 0 && poll() != nil {
				return nil, poll()
			}
			for _, slot := range queue[k] {
				for _, source := range shifting[slot] {
					if next := [2]group.Point{source[queue[k][0]], source[queue[k][1]]}; *at(next) == unreachable {
						*at(next), queue = *at(queue[k])+1, append(queue, next)
					}
				}
			}
		}
		c.pairs[i] = distances
	}
	return c, nil
}

func (c *cycleSearch) distance(t triple) (sum int) {
	for i, distances := range c.pairs {
		sum += int(distances[int(t[i])*c.size+int(t[(i+1)%3])])
	}
	return sum
}

func (c *cycleSearch) length(t triple) int {
	return min(unreachable, len(c.seed.moves)+c.distance(c.local(t)))
}

func (c *cycleSearch) word(t triple) []int {
	type origin struct {
		from triple
		move int
	}
	t = c.local(t)
	origins, open := map[triple]origin{t: {}}, &setupHeap{{t, 0, 0}}
	for open.Len() > 0 && len(origins) < int(min(maxSetupNodes, c.memory/setupNodeBytes)) {
		node := heap.Pop(open).(setupNode)
		if node.triple == c.triple {
			var setup []int
			for at := node.triple; at != t; at = origins[at].from {
				setup = append(setup, origins[at].move)
			}
			slices.Reverse(setup)
			return c.conjugate(setup, c.seed.moves)
		}
		for i, sink := range c.sinks {
			next := node.under(sink)
			if _, met := origins[next]; !met {
				origins[next] = origin{node.triple, c.orbitMoves.moves[i]}
				heap.Push(open, setupNode{next, node.depth + 1, node.depth + 1 + 2*c.distance(next)})
			}
		}
	}
	return nil
}

type setupNode struct {
	triple
	depth, priority int
}

type setupHeap []setupNode

func (h setupHeap) Len() int           { return len(h) }
func (h setupHeap) Less(i, j int) bool { return h[i].priority < h[j].priority }
func (h setupHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *setupHeap) Push(node any)     { *h = append(*h, node.(setupNode)) }

func (h *setupHeap) Pop() (node any) {
	*h, node = (*h)[:len(*h)-1], (*h)[len(*h)-1]
	return node
}
