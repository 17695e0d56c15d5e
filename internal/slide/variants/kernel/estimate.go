package kernel

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// The nanoseconds to clear and scan one placement of a table, and to expand one node of a table of slides
// and of one of pushes, on an AMD EPYC (Zen 3).
const placementNanos, slideBuildNanos, pushBuildNanos = 3, 170, 350

// Tables is the plan of the pattern databases for one end of a search.
type Tables struct {
	space    *Space
	end      int
	patterns []pattern
	// ofPushes tells whether they count pushes. Otherwise they count slides, which in the multi-tile metric serves only the beams.
	ofPushes bool
	// Whole makes them serve every start. Otherwise they cover only the boards around this one, which is several times quicker.
	Whole bool
	// Density is about the nodes to expand for each placement.
	Density float64
	nodes   atomic.Int64
}

// Built returns the density that building the tables showed, or 0.
func (t *Tables) Built() float64 {
	placements := 1
	for _, p := range t.patterns {
		placements += p.size
	}
	return float64(t.nodes.Load()) / float64(placements)
}

// Tables returns the tables towards an end whose patterns have at most so many placements.
// They put together, where they can, tiles that the others keep apart.
func (s *Space) Tables(end int, placements float64, others ...*Tables) *Tables {
	t := &Tables{space: s, end: end, Density: 1}
	t.ofPushes = s.multiTile && s.blankSlot <= mostPushedTiles && len(others) == 0
	if _, ok := s.newMasks(); ok && t.ofPushes {
		t.patterns = s.nearEdges(end, placements)
	} else if ok {
		t.patterns = s.partition(end, placements, others)
	}
	return t
}

// SameAs reports whether other tables of the space group the tiles in the same way.
func (t *Tables) SameAs(other *Tables) bool {
	return len(t.patterns) == len(other.patterns) && !slices.ContainsFunc(t.patterns, func(p pattern) bool {
		return !slices.ContainsFunc(other.patterns, func(q pattern) bool {
			return slices.Equal(slices.Sorted(slices.Values(p.classes)), slices.Sorted(slices.Values(q.classes)))
		})
	})
}

// Recipe says how to build the tables, end to end in one block, on so many threads.
// Its name is the same for every space in which they are the same.
func (t *Tables) Recipe(threads int) tablecache.Recipe {
	s, r := t.space, tablecache.Recipe{}
	buildNanos := float64(slideBuildNanos)
	if t.ofPushes {
		buildNanos = pushBuildNanos
	}
	var largest pattern
	var groups [][]int
	for _, p := range t.patterns {
		r.Size, r.Work, groups = r.Size+p.bytes(), r.Work+time.Duration(float64(p.size)*(placementNanos+t.Density*buildNanos)), append(groups, p.classes)
		if p.size > largest.size {
			largest = p
		}
	}
	threads = max(1, min(threads, len(t.patterns)))
	r.Name = fmt.Sprint("variant ", s.graph.Width, s.cells, s.classes, s.ends[t.end], groups, t.ofPushes)
	r.Scratch = largest.scratchBytes() * int64(threads)
	r.Fill = func(ctx context.Context, cores *budget.Cores, block []byte, report func(done float64)) error {
		scratch, err := tablefile.Alloc(int(r.Scratch))
		if err != nil {
			return err
		}
		defer scratch.Free()
		idle := make(chan []mark, threads)
		for i := range threads {
			idle <- tablefile.View[mark](scratch.Bytes)[i*largest.marks():][:largest.marks()]
		}
		var done atomic.Int64
		tables := t.cut(block)
		err = cores.EachOn(ctx, threads, len(t.patterns), func(i int) bool {
			marks := <-idle
			defer func() { idle <- marks }()
			report(float64(done.Add(1)-1) / float64(len(t.patterns)))
			nodes, err := s.build(ctx, cores, t.patterns[i], t.end, t.Whole, tables[i], marks)
			t.nodes.Add(int64(nodes))
			return err == nil
		})
		if err != nil {
			return err
		}
		return ctx.Err()
	}
	return r
}

// cut returns the table of each pattern.
func (t *Tables) cut(block []byte) (tables [][]byte) {
	for _, p := range t.patterns {
		tables, block = append(tables, block[:p.bytes()]), block[p.bytes():]
	}
	return tables
}

// Estimator gives a lower bound on the moves to one end of a search. A move changes it by at most one.
type Estimator struct {
	*Tables
	terms []term // by slot
	// In the multi-tile metric: the table of each pattern, if they count pushes, and by slot and vertex a tile's share of the pushes.
	tables [][]byte
	shares [][]int
}

// term says how a tile's moves change the estimate: by a table, or else by its distance from the nearest home of its class.
type term struct {
	table   []byte
	parts   []part
	place   uint32 // among the parts, with the parity of the target
	last    int    // the level to which the table is built
	nearest []int
}

// part is what one tile adds to the place of a table's entry, in nibbles. The top bit is the colour of its vertex.
type part struct {
	slot    int
	weights [maskCells]uint32
}

// Estimator returns the estimator on a block that the tables' recipe has filled.
func (t *Tables) Estimator(block []byte) *Estimator {
	s := t.space
	e := &Estimator{Tables: t, terms: make([]term, s.blankSlot)}
	tables := t.cut(block)
	if t.ofPushes {
		e.tables, tables = tables, nil
	}
	for i, table := range tables {
		p := t.patterns[i]
		parts := make([]part, len(p.slots))
		for place, slot := range p.slots {
			for v, cell := range s.cells {
				parts[place].slot, parts[place].weights[v] = slot, p.weights[place][v]*uint32(len(parts))|uint32(s.graph.Colour(cell))<<31
			}
			e.terms[slot] = term{
				table: table[headerBytes:], parts: parts, last: int(binary.LittleEndian.Uint64(table)),
				place: uint32(place) | uint32(s.parity(&p, &s.ends[t.end], nil))<<31,
			}
		}
	}
	for i, c := range s.classes {
		nearest := s.nearestHomes(t.end, i, s.distance)
		for slot := c.first; slot < c.end; slot++ {
			e.terms[slot].nearest = nearest
		}
		if s.multiTile {
			e.shares = append(e.shares, slices.Repeat([][]int{s.nearestHomes(t.end, i, s.shares)}, c.count())...)
		}
	}
	return e
}

// nearestHomes returns the distance from each vertex to the nearest on which a tile of a class may end.
func (s *Space) nearestHomes(end, class int, distance [][]int) []int {
	target := &s.ends[end]
	homes, nearest := target.homes[class], make([]int, len(s.cells))
	if len(homes) < s.classes[class].count() {
		homes = slices.Concat(homes, target.open)
	}
	for v := range nearest {
		nearest[v] = math.MaxInt32
		for _, home := range homes {
			nearest[v] = min(nearest[v], distance[v][home])
		}
	}
	return nearest
}

// change returns what a step adds to the estimate of the slides, when it moves the tile of a slot.
func (e *Estimator) change(at state, slot int, st step) int {
	t := &e.terms[slot]
	if t.table == nil {
		return t.nearest[at[e.space.blankSlot]] - t.nearest[st.to]
	}
	nibble := t.place
	for i := range t.parts {
		nibble += t.parts[i].weights[at[t.parts[i].slot]%maskCells]
	}
	bit := uint32(t.table[nibble<<1>>2]) >> ((nibble&1*4 + uint32(st.move)) & 7) & 1
	return 2*int(bit^nibble>>31) - 1
}

// value returns the estimate of a state.
func (e *Estimator) value(of state) int {
	if e.space.multiTile {
		return e.pushes(of)
	}
	return e.slides(of)
}

// slides returns a state's estimate in the single-tile metric, by following each table down to the target, or to its last level.
func (e *Estimator) slides(of state) (estimate int) {
	s := e.space
	for slot, t := range e.terms {
		if t.table == nil {
			estimate += t.nearest[of[slot]]
		}
	}
	if e.ofPushes {
		return estimate
	}
	m, _ := s.newMasks()
	target := &s.ends[e.end]
	for _, p := range e.patterns {
		at, places := slices.Clone(of), make([]byte, len(p.slots))
		var region uint64
		for lowered := true; lowered; {
			for i, slot := range p.slots {
				places[i] = at[slot]
			}
			region = m.flood(m.of[at[s.blankSlot]], m.all&^m.union(places))
			if lowered = e.lower(at, &p, region, &m); lowered {
				estimate++
			}
		}
		arrived := region&m.union(target.blanks) != 0
		for _, i := range p.classes {
			homes, tiles := m.union(target.homes[i]), m.union(at[s.classes[i].first:s.classes[i].end])
			arrived = arrived && tiles&homes == homes && tiles&^(homes|m.union(target.open)) == 0
		}
		if arrived {
			estimate -= s.parity(&p, target, places)
		} else {
			estimate += e.terms[p.slots[0]].last
		}
	}
	return estimate
}

// lower makes a move of a pattern's tile into the blank's region that lowers its count, if there is one.
func (e *Estimator) lower(at state, p *pattern, region uint64, m *masks) bool {
	s := e.space
	for _, slot := range p.slots {
		for _, out := range s.steps[at[slot]] {
			if in := (step{at[slot], out.move.Reverse()}); region&m.of[out.to] != 0 && e.change(at, slot, in) < 0 {
				at[s.blankSlot] = out.to
				s.slide(at, slot, in.to)
				return true
			}
		}
	}
	return false
}

// Guide is the estimates towards both ends of a space. That towards the start may be nil.
type Guide struct {
	*Space
	Estimators [2]*Estimator
	// Views are further estimates, whose patterns group the tiles in other ways. Only the beams use them.
	Views [2][]*Estimator
}

// Bound returns the estimate of the start.
func (g Guide) Bound() int { return g.Estimators[Forward].value(g.start) }

// advance takes the blank along an edge, and returns what becomes of the estimates ahead and behind.
func (s *Space) advance(at state, e uint16, ahead, behind *Estimator, toAhead, toBehind int) (int, int) {
	if s.multiTile {
		s.follow(at, e)
		if behind != nil {
			toBehind = behind.pushes(at)
		}
		return ahead.pushes(at), toBehind
	}
	for _, st := range s.edges[e].steps {
		slot := bytes.IndexByte(at, st.to)
		if slot >= 0 {
			if toAhead += ahead.change(at, slot, st); behind != nil {
				toBehind += behind.change(at, slot, st)
			}
		}
		s.slide(at, slot, st.to)
	}
	return toAhead, toBehind
}
