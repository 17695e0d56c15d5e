// Package kernel holds the searches of boards with walls, identical tiles or open cells: pattern
// databases that are built for the layout, IDA* from one end or both, a best-first search from both ends, and a beam.
package kernel

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
)

const (
	// MaxVertices is the most cells that the blank may reach, so that a byte can name one.
	MaxVertices = 255
	// padding fills a state up to whole words. It is no vertex.
	padding = 255
	noEdge  = 1<<16 - 1
)

// A state has a byte, its slot, for the vertex of each tile that the goal names, and then one for the
// blank. The slots of identical tiles are together and sorted, so that equal boards have equal states.
type state = []byte

// class is the tiles that have one label. It has the slots from first up to end.
type class struct{ first, end int }

func (c class) count() int { return c.end - c.first }

// edge is the blank's way from one junction to the next, where it has a choice. In the multi-tile metric it is one push.
type edge struct {
	steps   []step
	length  int // in moves
	reverse uint16
	// onward lists the edges that may follow it in a shortest solution.
	onward []uint16
}

// step takes the blank to a vertex, whose tile moves the other way.
type step struct {
	to   byte
	move board.Move
}

// exits is the steps from a vertex, by their move. legal has a bit for each move that is one.
type exits struct {
	by    [4]exit
	legal uint
}

// exit leads to a vertex. way is the place of the one that it leaves among the neighbours of that, in rising order.
type exit struct{ to, way byte }

// target is the boards at one end of a search.
type target struct {
	// homes lists for each class the vertices that must hold one of its tiles. Any others are on open vertices.
	homes [][]byte
	open  []byte
	// blanks lists where the blank may be.
	blanks []byte
}

// Space is a problem as the searches see it: without the cells that no solution needs, or the tiles that the goal ignores.
type Space struct {
	graph   cellgraph.Graph
	cells   []int // of the vertices
	steps   [][]step
	exits   []exits
	edges   []edge
	leaving [][]uint16 // the edges from each junction
	longest int        // the length of an edge
	// branching is the most edges from one junction.
	branching int

	multiTile bool
	// In that metric rays holds the longest pushes from each vertex, and shares the
	// least share of the pushes that takes a tile from each vertex to each other.
	rays   [][][]step
	shares [][]int

	classes   []class
	classOf   []uint8 // by slot
	blankSlot int
	start     state
	// ends holds the target of the forward search, and that of the backward one.
	ends [2]target
	// detours has those that have been counted, by a mask of the pattern's classes. Only [Tables.Suited] uses it.
	detours map[uint64]int
}

// The directions of a search. Each is also the index of its target.
const (
	Forward = iota
	Backward
)

// NewSpace returns the space of a solvable board that does not meet its goal, or nil if it has over [MaxVertices] cells that matter.
func NewSpace(g cellgraph.Graph, size board.Size, cells, goal []int, multiTile bool) *Space {
	s := &Space{graph: g, cells: usefulCells(g, cells, goal), multiTile: multiTile, detours: map[uint64]int{}}
	if len(s.cells) > MaxVertices {
		return nil
	}
	for _, cell := range s.cells {
		var steps []step
		for _, next := range g.Neighbours[cell] {
			if v, useful := slices.BinarySearch(s.cells, next); useful {
				steps = append(steps, step{byte(v), size.Toward(cell, next)})
			}
		}
		s.steps = append(s.steps, steps)
	}
	s.findExits()
	s.findClasses(cells, goal)
	s.leaving = make([][]uint16, len(s.cells))
	if multiTile {
		s.findPushes()
	} else {
		s.findEdges()
	}
	s.linkEdges()
	return s
}

func (s *Space) findExits() {
	s.exits = make([]exits, len(s.cells))
	ways := make([]byte, len(s.cells))
	for v, steps := range s.steps {
		for _, st := range steps {
			s.exits[v].by[st.move] = exit{st.to, ways[st.to]}
			s.exits[v].legal |= 1 << st.move
			ways[st.to]++
		}
	}
}

// usefulCells returns the cells that the blank can reach, without the dead ends that it would only enter and leave.
func usefulCells(g cellgraph.Graph, cells, goal []int) (useful []int) {
	distance := g.Distances(nil, slices.Index(cells, cellgraph.Blank))
	placesBlank := slices.Contains(goal, cellgraph.Blank)
	for again := true; again; {
		again, useful = false, useful[:0]
		for cell, steps := range distance {
			ways := 0
			for _, next := range g.Neighbours[cell] {
				if distance[next] >= 0 {
					ways++
				}
			}
			if mayEnd := goal[cell] == cellgraph.Blank || goal[cell] == cellgraph.Open && !placesBlank; steps > 0 && ways < 2 && !mayEnd {
				distance[cell], again = -1, true
			} else if steps >= 0 {
				useful = append(useful, cell)
			}
		}
	}
	return useful
}

func (s *Space) findClasses(cells, goal []int) {
	holding := func(contents []int, tile int) (vertices []byte) {
		for v, cell := range s.cells {
			if contents[cell] == tile {
				vertices = append(vertices, byte(v))
			}
		}
		return vertices
	}
	to, from := &s.ends[Forward], &s.ends[Backward]
	var labels []int
	for _, cell := range s.cells {
		if tile := goal[cell]; tile > 0 && !slices.Contains(labels, tile) {
			places := holding(cells, tile)
			labels, s.classes = append(labels, tile), append(s.classes, class{len(s.start), len(s.start) + len(places)})
			s.classOf = append(s.classOf, slices.Repeat([]uint8{uint8(len(labels) - 1)}, len(places))...)
			s.start, from.homes, to.homes = append(s.start, places...), append(from.homes, places), append(to.homes, holding(goal, tile))
		}
	}
	from.blanks, to.blanks, to.open = holding(cells, cellgraph.Blank), holding(goal, cellgraph.Blank), holding(goal, cellgraph.Open)
	if to.blanks == nil {
		to.blanks = to.open
	}
	s.blankSlot, s.start = len(s.start), append(s.start, from.blanks[0])
	s.start = append(s.start, bytes.Repeat([]byte{padding}, -len(s.start)&7)...)
}

// findEdges joins the junctions: the vertices where the blank has a choice, or where it may start or end.
func (s *Space) findEdges() {
	junction := func(v byte) bool {
		return len(s.steps[v]) != 2 || slices.Contains(s.ends[Forward].blanks, v) || v == s.ends[Backward].blanks[0]
	}
	for v := range s.cells {
		for _, first := range s.steps[v] {
			if !junction(byte(v)) {
				break
			}
			steps := []step{first}
			for last := first; !junction(last.to); steps = append(steps, last) {
				if ways := s.steps[last.to]; ways[0].move != last.move.Reverse() {
					last = ways[0]
				} else {
					last = ways[1]
				}
			}
			s.addEdge(v, steps, len(steps))
		}
	}
}

func (s *Space) addEdge(from int, steps []step, length int) {
	s.leaving[from] = append(s.leaving[from], uint16(len(s.edges)))
	s.edges = append(s.edges, edge{steps: steps, length: length})
	s.longest = max(s.longest, length)
	s.branching = max(s.branching, len(s.leaving[from]))
}

// linkEdges finds each edge's reverse, and those that may follow it. Two pushes along one line are one push, or none.
func (s *Space) linkEdges() {
	for i := range s.edges {
		e := &s.edges[i]
		last := e.steps[len(e.steps)-1]
		for _, next := range s.leaving[last.to] {
			steps := s.edges[next].steps
			turnsBack, goesOn := steps[0].move == last.move.Reverse(), steps[0].move == last.move
			if turnsBack && len(steps) == len(e.steps) {
				e.reverse = next
			}
			if !turnsBack && (!goesOn || !s.multiTile) {
				e.onward = append(e.onward, next)
			}
		}
	}
}

// onward returns the edges to try from a state that an edge led to, or noEdge.
func (s *Space) onward(at state, via uint16) []uint16 {
	if via == noEdge {
		return s.leaving[at[s.blankSlot]]
	}
	return s.edges[via].onward
}

// distances returns the steps from a vertex to each.
func (s *Space) distances(from int) []int {
	all, row := s.graph.From(s.cells[from]), make([]int, len(s.cells))
	for v, cell := range s.cells {
		row[v] = all[cell]
	}
	return row
}

// Name says all that the tables towards the goal depend on.
func (s *Space) Name() string {
	name, goal := fmt.Append(nil, s.graph.Width, s.multiTile, len(s.cells), len(s.classes), " "), &s.ends[Forward]
	for _, cell := range s.cells {
		name = binary.AppendUvarint(name, uint64(cell))
	}
	for _, vertices := range append([][]byte{s.classOf, goal.open, goal.blanks}, goal.homes...) {
		name = append(append(name, byte(len(vertices))), vertices...)
	}
	return string(name)
}

// HasIdentical reports whether some tiles are identical, or are alike in that the goal ignores them.
func (s *Space) HasIdentical() bool {
	return len(s.classes) < s.blankSlot || s.blankSlot+2 < len(s.cells)
}

// follow takes the blank along an edge.
func (s *Space) follow(at state, e uint16) {
	for _, st := range s.edges[e].steps {
		s.slide(at, bytes.IndexByte(at, st.to), st.to)
	}
}

// slide takes the blank to a vertex, whose tile has the given slot, or −1.
func (s *Space) slide(at state, slot int, to byte) {
	if slot >= 0 {
		at[slot] = at[s.blankSlot]
		if len(s.classes) < s.blankSlot {
			s.sortClass(at, slot)
		}
	}
	at[s.blankSlot] = to
}

// sortClass moves a changed slot to its place in its class.
func (s *Space) sortClass(at state, slot int) {
	c := s.classes[s.classOf[slot]]
	for ; slot > c.first && at[slot-1] > at[slot]; slot-- {
		at[slot-1], at[slot] = at[slot], at[slot-1]
	}
	for ; slot+1 < c.end && at[slot+1] < at[slot]; slot++ {
		at[slot+1], at[slot] = at[slot], at[slot+1]
	}
}

// meets reports whether a state is among a target's boards.
func (s *Space) meets(at state, t *target) bool {
	for i, c := range s.classes {
		for _, home := range t.homes[i] {
			if bytes.IndexByte(at[c.first:c.end], home) < 0 {
				return false
			}
		}
	}
	return len(t.blanks) > 1 || t.blanks[0] == at[s.blankSlot]
}

// goalStates returns the states that meet the goal, or nil if there are more than so many.
func (s *Space) goalStates(most int) (states []state) {
	t, at := &s.ends[Forward], slices.Clone(s.start)
	taken := make([]bool, len(s.cells))
	var fill func(slot, from int) bool
	// fill chooses the vertices from a slot on, those of its class from t.open[from].
	fill = func(slot, from int) bool {
		if slot == s.blankSlot {
			for _, blank := range t.blanks {
				if at[slot] = blank; !taken[blank] {
					goal := slices.Clone(at)
					for _, c := range s.classes {
						slices.Sort(goal[c.first:c.end])
					}
					states = append(states, goal)
				}
			}
			return len(states) <= most
		}
		i := s.classOf[slot]
		if rank := slot - s.classes[i].first; rank < len(t.homes[i]) {
			at[slot] = t.homes[i][rank]
			return fill(slot+1, 0)
		}
		for free := t.open[from:]; len(free) >= s.classes[i].end-slot; free = free[1:] {
			if v := free[0]; !taken[v] {
				at[slot], taken[v] = v, true
				ok := fill(slot+1, len(t.open)-len(free)+1)
				if taken[v] = false; !ok {
					return false
				}
			}
		}
		return true
	}
	if s.goalCount() > float64(most) || !fill(0, 0) {
		return nil
	}
	return states
}

// goalCount returns about how many states meet the goal.
func (s *Space) goalCount() float64 {
	t := &s.ends[Forward]
	count, open := 1.0, len(t.open)
	for i, c := range s.classes {
		spare := c.count() - len(t.homes[i])
		count, open = count*choose(open, spare), open-spare
	}
	return count * float64(min(len(t.blanks), max(1, open)))
}

func choose(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return math.Round(math.Abs(ways))
}

// movesOf writes out a list of edges.
func (s *Space) movesOf(edges []uint16) []board.Move {
	moves := []board.Move{}
	for _, e := range edges {
		for _, st := range s.edges[e].steps {
			moves = append(moves, st.move)
		}
	}
	return moves
}

// reversed returns the way back along a list of edges.
func (s *Space) reversed(edges []uint16) (back []uint16) {
	for _, e := range slices.Backward(edges) {
		back = append(back, s.edges[e].reverse)
	}
	return back
}

// hashFactor is 2⁶⁴ divided by the golden ratio.
const hashFactor = 0x9E3779B97F4A7C15

func hash(at state) uint64 {
	var h uint64
	for ; len(at) >= 8; at = at[8:] {
		high, low := bits.Mul64(h^binary.LittleEndian.Uint64(at), hashFactor)
		h = high ^ low
	}
	return h * hashFactor
}
