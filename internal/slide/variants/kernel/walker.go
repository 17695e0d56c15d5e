package kernel

// This file is the inner loop of IDA* in the single-tile metric.

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// position is a pattern's entry in its table.
type position struct {
	set          uint64
	block        uint32
	group        uint16 // as in [pdb.Order], as is inner
	inner, depth uint8
}

// cursor follows a pattern. Its lookup is nil for the tiles that are in none.
type cursor struct {
	position
	*lookup
	hops []uint32
}

// tile is what the views make of one, first those ahead and then those behind.
type tile struct {
	cursors [2 * views]*cursor
	// costs are for a view that has no table of it.
	costs [2][]int
	class int // or −1 if the goal ignores it
	keys  *[maskCells]uint64
}

// branch is a step that a node may take, with what that makes of the views.
type branch struct {
	after [views]position
	sums  [views]int32
}

// walker is one thread's way down a tree. It keeps one board, and takes each step back again.
type walker struct {
	*Space
	halfRule
	machine fsm.Machine
	on      [MaxVertices + 1]*tile
	// By the moves that were left: the branches or the children of each node on the way, and the step that was taken.
	branches [][4]branch
	children [][4]halfNode
	moves    []board.Move
	// unused is the moves that were left when it reached the goal.
	unused int

	poll        proof.Poll
	nodes, told int64 // since the last poll, and before
	err         error
}

// Link makes what a walker needs of the tables towards an end, unless that is there. It comes before a [Tree] of slides that uses them.
func (v Views) Link(ctx context.Context, cores *budget.Cores) error {
	for _, l := range slices.Concat(v[0].lookups, v[1].lookups) {
		if _, err := l.link(ctx, cores, true); err != nil {
			return err
		}
	}
	return nil
}

// newWalker returns one that is at a state, and the sums of its views there. It has those ahead, and may have those behind.
func (s *Space) newWalker(at state, ends ...Views) (w *walker, sums [2 * views]int32) {
	w = &walker{Space: s}
	none, zeros, tiles := new(cursor), make([]int, len(s.cells)), make([]tile, s.blankSlot+1)
	for slot := range tiles {
		tiles[slot] = tile{[...]*cursor{none, none, none, none}, [...][]int{zeros, zeros}, -1, &keys()[maskCells]}
	}
	for v := range s.cells {
		w.on[v] = &tiles[s.blankSlot]
	}
	for slot, class := range s.classOf {
		t := &tiles[slot]
		t.class, t.keys, w.on[at[slot]] = int(class), &keys()[class%maskCells], t
		for i, end := range ends {
			t.costs[i] = end[0].terms[slot].costs
		}
	}
	for v := range views * len(ends) {
		e := ends[v/views][v%views]
		depths, cursors := e.depths(at), make([]cursor, len(e.lookups))
		sums[v] = e.readingOf(at, depths).slides
		for i, l := range e.lookups {
			rank, bit := l.place(at)
			order := pdb.OrderAt(int(bit))
			cursors[i] = cursor{position{l.occupied(at), uint32(l.block(rank, at[s.blankSlot])), order.Group, order.Inner, uint8(depths[i])}, l, l.linked.Load().hops}
			for _, slot := range l.slots {
				tiles[slot].cursors[v] = &cursors[i]
			}
		}
	}
	return w, sums
}

// solution returns the way to the goal that has been reached.
func (w *walker) solution() []board.Move {
	moves := w.moves[w.unused+1:]
	slices.Reverse(moves)
	return moves
}

// count counts a node, and reports whether the search may go on.
func (w *walker) count() bool {
	const pollEvery = 1 << 13
	w.nodes++
	if w.nodes == pollEvery {
		w.tell()
	}
	return w.err == nil
}

func (w *walker) tell() { w.nodes, w.told, w.err = 0, w.told+w.nodes, cmp.Or(w.err, w.poll(w.nodes)) }

// finish tells of the last nodes, and returns the error that has cut the search short, if any.
func (w *walker) finish() error {
	_ = w.poll(w.nodes) // too late to stop anything
	return w.err
}

// below returns 1 if a sum is below a limit, and otherwise 0.
func below(sum int32, limit int) uint { return uint(uint32(sum-int32(limit)) >> 31) }

// descend searches below a node. It first looks up every step in both views, with no branch on the results, so that the cache misses overlap.
func (w *walker) descend(blank byte, state fsm.State, left int, first, second int32) bool {
	if max(first, second) <= 0 && w.arrived(blank) {
		w.unused = left
		return true
	}
	if !w.count() || left == 0 {
		return false
	}
	branches, exits := &w.branches[left], &w.exits[blank]
	var open uint
	for ways := uint(state) & exits.legal; ways != 0; ways &= ways - 1 {
		m := bits.TrailingZeros(ways) & 3
		b, exit := &branches[m], exits.by[m]
		t := w.on[exit.to]
		b.sums[0] = first + t.cursors[0].slide(&t.costs[0], exit, blank, &b.after[0])
		b.sums[1] = second + t.cursors[1].slide(&t.costs[0], exit, blank, &b.after[1])
		open |= below(max(b.sums[0], b.sums[1]), left) << m
	}
	for ; open != 0; open &= open - 1 {
		m := bits.TrailingZeros(open) & 3
		b, to := &branches[m], exits.by[m].to
		t := w.on[to]
		one, other := t.cursors[0].position, t.cursors[1].position
		t.cursors[0].position, t.cursors[1].position, w.on[blank] = b.after[0], b.after[1], t
		if w.descend(to, w.machine.Next(state, board.Move(m)), left-1, b.sums[0], b.sums[1]) {
			w.moves[left] = board.Move(m)
			return true
		}
		t.cursors[0].position, t.cursors[1].position, w.on[to] = one, other, t
	}
	return false
}

// slide works out a pattern's position after the blank has taken an exit, and so moved a tile. It returns the change in the estimate.
func (c *cursor) slide(costs *[]int, e exit, blank byte, after *position) int32 {
	l := c.lookup
	if l == nil {
		return int32((*costs)[blank] - (*costs)[e.to])
	}
	from := uint64(1) << (e.to % maskCells)
	edge := c.hops[(int(c.block)*len(l.slots)+bits.OnesCount64(c.set&(from-1)))*4+int(e.way)]
	block, order := l.orders.Follow(edge, pdb.Order{Inner: c.inner, Group: c.group})
	bit := block*uint32(l.blockBits) + uint32(order.Bit())
	down := (l.table[bit/8]>>(bit%8) ^ (c.depth+1)>>1) & 1
	after.set, after.block = c.set^from^1<<(blank%maskCells), block
	after.group, after.inner, after.depth = order.Group, order.Inner, c.depth+1-2*down
	return 1 - 2*int32(down)
}

// arrived reports whether the board meets the goal.
func (w *walker) arrived(blank byte) bool {
	goal := &w.ends[Forward]
	for class, homes := range goal.homes {
		for _, home := range homes {
			if home == blank || w.on[home].class != class {
				return false
			}
		}
	}
	return slices.Contains(goal.blanks, blank)
}
