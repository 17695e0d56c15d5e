package kernel

import (
	"bytes"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	// mostPushedTiles is the most tiles that get tables of pushes. With more the proof is out of
	// reach, and tables of slides are built instead, since those guide the beams better.
	mostPushedTiles = 19
	// wholePush is the share of a whole push. Lines of up to 17 cells divide it evenly.
	wholePush = 720720
	// pushBuildNanos is the work of a table of pushes for each placement of its tiles, on an AMD EPYC (Zen 3).
	pushBuildNanos = 350
)

// PushNanos returns how much longer a node takes than in the single-tile metric: each child has its estimate worked out afresh.
func (s *Space) PushNanos() float64 {
	const childNanos = 70 // on 4×4 to 10×10, on an AMD EPYC (Zen 3)
	if !s.multiTile {
		return 0
	}
	return float64(childNanos * s.branching)
}

// findPushes makes an edge of every push, and finds the shares. A push along a line of n cells moves
// at most n − 1 tiles by one step each, so such a step is a share of 1/(n − 1) of a push.
func (s *Space) findPushes() {
	s.rays = make([][][]step, len(s.cells))
	for v, firsts := range s.steps {
		shares := slices.Repeat([]int{math.MaxInt32 / 2}, len(s.cells))
		shares[v] = 0
		for _, first := range firsts {
			ahead, behind := s.ray(byte(v), first.move), s.ray(byte(v), first.move.Reverse())
			s.rays[v] = append(s.rays[v], ahead)
			for i := range ahead {
				s.addEdge(v, ahead[:i+1], 1)
			}
			shares[first.to] = wholePush / (len(ahead) + len(behind))
		}
		s.shares = append(s.shares, shares)
	}
	for via, onward := range s.shares { // Floyd and Warshall's shortest paths
		for _, from := range s.shares {
			for to, share := range onward {
				from[to] = min(from[to], from[via]+share)
			}
		}
	}
}

// ray returns the blank's steps from a vertex to the end of a line.
func (s *Space) ray(from byte, move board.Move) []step {
	for _, st := range s.steps[from] {
		if st.move == move {
			return append([]step{st}, s.ray(st.to, move)...)
		}
	}
	return nil
}

// nearEdges returns a pattern for each edge of the board: the classes whose homes are nearest to it, as many as
// fit. The patterns may overlap. On 4×4 they need half the nodes of a partition.
func (s *Space) nearEdges(end int, fits func(pattern) bool) (patterns []pattern) {
	for _, weight := range [][2]int{{-1, maskCells}, {1, -maskCells}, {maskCells, -1}, {-maskCells, 1}} {
		order, depths := make([]int, len(s.classes)), make([]int, len(s.classes))
		for i, homes := range s.ends[end].homes {
			for _, v := range homes {
				depths[i] += weight[0]*(s.cells[v]%s.graph.Width) + weight[1]*(s.cells[v]/s.graph.Width)
			}
			order[i], depths[i] = i, depths[i]/len(homes)
		}
		slices.SortStableFunc(order, func(i, j int) int { return depths[i] - depths[j] })
		var p pattern
		for _, i := range order {
			if fits(append(p, i)) {
				p = append(p, i)
			}
		}
		slices.Sort(p)
		if p != nil && !slices.ContainsFunc(patterns, p.equal) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// pushWork returns about the nanoseconds that a pattern's table of pushes takes.
func (s *Space) pushWork(p pattern) float64 {
	work := float64(pushBuildNanos)
	for _, i := range p {
		work *= choose(len(s.cells), s.classes[i].count())
	}
	return work
}

// pushed is a pattern whose table counts pushes. That has a byte for each placement and each vertex of the blank.
type pushed struct {
	classes pattern
	// slots lists their tiles. A placement's index is the sum of a weight for each one's vertex.
	slots   []int
	weights [][maskCells]uint32
	size    int // placements, with those in which tiles overlap
	table   []byte
}

func (s *Space) newPushed(classes pattern) pushed {
	p := pushed{classes: classes, size: 1}
	for _, i := range classes {
		c := s.classes[i]
		for rank := range c.count() {
			var weights [maskCells]uint32
			for v := range s.cells {
				weights[v] = uint32(p.size * int(choose(v, rank+1))) // the combinatorial number system
			}
			p.slots, p.weights = append(p.slots, c.first+rank), append(p.weights, weights)
		}
		p.size *= int(choose(len(s.cells), c.count()))
	}
	return p
}

// index returns that of a state's placement.
func (p *pushed) index(of state) (index uint32) {
	for place, slot := range p.slots {
		index += p.weights[place][of[slot]%maskCells]
	}
	return index
}

// pushes returns a state's estimate in the multi-tile metric. One push can move tiles of
// several patterns, so that is the greatest of their counts, and of the sum of the tiles' shares.
func (e *Estimator) pushes(of state) (estimate int) {
	for slot, shares := range e.shares {
		estimate += shares[of[slot]]
	}
	estimate = (estimate + wholePush - 1) / wholePush
	blank := int(of[e.space.blankSlot])
	for i := range e.pushed {
		p := &e.pushed[i]
		estimate = max(estimate, int(p.table[int(p.index(of))*len(e.space.cells)+blank]-1))
	}
	return estimate
}

// builder is the breadth-first search that fills a table of pushes.
type builder struct {
	*Space
	pushed
	blanks int // the entries of a placement
	// subsets lists, for each class, the vertices of each of its placements, end to end.
	subsets [][]byte
	// due marks the placements of this level, and of the next.
	due [2][]uint64
}

// countPushes fills a table with the pushes to a target, plus 1. An entry that stays 0 wraps round to 255 pushes, which is still a bound.
func (s *Space) countPushes(ctx context.Context, cores *budget.Cores, l *Layout, p pushed, t *target, table []byte) error {
	b := builder{Space: s, pushed: p, blanks: len(s.cells), due: [2][]uint64{make([]uint64, p.size/64+1), make([]uint64, p.size/64+1)}}
	b.table = table
	for _, i := range p.classes {
		var all []byte
		for _, set := range l.subsets(s.classes[i].count()) {
			for ; set != 0; set &= set - 1 {
				all = append(all, byte(bits.TrailingZeros64(set)))
			}
		}
		b.subsets = append(b.subsets, all)
	}
	s.eachOnTarget(p.classes, t, func(at state, blanks uint64) {
		for ; blanks != 0; blanks &= blanks - 1 {
			b.reach(p.index(at), byte(bits.TrailingZeros64(blanks)), 1)
		}
	})
	nodes := 0
	const pollEvery = 1 << 13
	for level, before := byte(1), -1; level < math.MaxUint8 && nodes > before; level++ {
		before = nodes
		b.due[0], b.due[1] = b.due[1], b.due[0]
		for word, set := range b.due[0] {
			for b.due[0][word] = 0; set != 0; set &= set - 1 {
				nodes++
				if nodes%pollEvery == 0 && cores.Poll(ctx) != nil {
					return ctx.Err()
				}
				b.push(uint32(word<<6+bits.TrailingZeros64(set)), level)
			}
		}
	}
	return nil
}

// reach gives an entry a level, unless it has one.
func (b *builder) reach(index uint32, blank, level byte) {
	if entry := &b.table[int(index)*b.blanks+int(blank)]; *entry == 0 {
		*entry = level
		b.due[1][index>>6] |= 1 << (index & 63)
	}
}

// push makes every push from those of a placement's entries that are on a level.
func (b *builder) push(index uint32, level byte) {
	var buffer, spare, tileOn [maskCells]byte
	places := b.placesOf(buffer[:0], index)
	for i, v := range places {
		tileOn[v] = byte(i + 1)
	}
	after := spare[:len(places)]
	single := len(places) == len(b.subsets)
	for v, entry := range b.table[int(index)*b.blanks:][:b.blanks] {
		if entry != level {
			continue
		}
		for _, ray := range b.rays[v] {
			to, blank := index, byte(v)
			if !single {
				copy(after, places)
			}
			for _, st := range ray {
				if i := int(tileOn[st.to%maskCells]) - 1; i >= 0 && single {
					to += b.weights[i][blank%maskCells] - b.weights[i][st.to%maskCells]
				} else if i >= 0 {
					to = b.moveTile(after, bytes.IndexByte(after, st.to), blank)
				}
				blank = st.to
				b.reach(to, blank, level+1)
			}
		}
	}
}

// placesOf appends the vertices of a placement's tiles.
func (b *builder) placesOf(places []byte, index uint32) []byte {
	for i, subsets := range b.subsets {
		count := b.Space.classes[b.pushed.classes[i]].count()
		if count == 1 {
			n := uint32(len(subsets))
			places, index = append(places, byte(index%n)), index/n
		} else {
			n := uint32(len(subsets) / count)
			places, index = append(places, subsets[int(index%n)*count:][:count]...), index/n
		}
	}
	return places
}

// moveTile changes a placement, and returns its index.
func (b *builder) moveTile(after []byte, moved int, to byte) (index uint32) {
	after[moved] = to
	c := b.Space.classes[b.classOf[b.slots[moved]]]
	slices.Sort(after[moved-(b.slots[moved]-c.first):][:c.count()])
	for i, v := range after {
		index += b.weights[i][v%maskCells]
	}
	return index
}
