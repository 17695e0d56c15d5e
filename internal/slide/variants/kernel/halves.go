package kernel

// This file runs an iteration of IDA* from both ends, by the rule of package meet. A node's priority is as in a [Meeting].
// The side from the goal stores its nodes up to one priority. The side from the start keeps those up to another, and
// beyond that only those that are stored. The two limits add up to one less than twice the length.

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
)

const (
	// surveyNodes is the size from which a side's nodes tell how it grows.
	surveyNodes = 3000
	// splitDepth is where threads share out the subtrees of the side that fills the store.
	splitDepth = 14
)

// Half is the rule of the side from the start.
type Half struct {
	// Limit is the highest priority at which a node is kept for its own sake.
	Limit int
	// Stored and Searched are about the nodes of the two sides.
	Stored, Searched float64
	Store            meet.Store
}

// HasHalves reports whether an iteration can be searched from both ends. That takes a single goal state.
func (s *Space) HasHalves() bool {
	return !s.multiTile && len(s.cells) <= maskCells && s.goalCount() == 1
}

// side returns the walker from the origin of a search towards an end.
func (t Tree) side(end int, store meet.Store, poll proof.Poll) (w *walker, root halfNode) {
	at := t.origins(end)[0]
	w, sums := t.newWalker(at, t.Ends[end], t.Ends[1-end])
	w.machine, w.poll, w.store, w.fills, w.splitAt = t.Machine, poll, store, true, -1
	w.children = make([][4]halfNode, t.Length+1)
	return w, halfNode{sums: sums, hash: w.hash(at), blank: at[t.blankSlot]}
}

// Survey returns the rule that makes the two sides of the iteration smallest, as yet without its store. The space has one goal.
func (t Tree) Survey(poll proof.Poll) (h Half, err error) {
	var nodes, growth [2]float64 // of each side at the limit Length, and for each 2 more
	for end := range nodes {
		w, root := t.side(end, nil, poll)
		limit, before, last := int(root.ahead()), 0.0, 0.0
		for ; w.err == nil && limit <= t.Length+2 && last < surveyNodes; limit += 2 {
			start := w.told + w.nodes
			w.meet(&root, fsm.Start, t.Length, limit)
			before, last = last, float64(w.told+w.nodes-start)
		}
		if err := w.finish(); err != nil {
			return h, err
		}
		const least, most = 1.5, 5
		growth[end] = min(max(last/max(1, before), least), most)
		nodes[end] = last * math.Pow(growth[end], float64(t.Length-limit+2)/2)
	}
	const widestSkew = 6
	h.Stored = math.Inf(1)
	for skew := -widestSkew; skew <= widestSkew; skew++ {
		stored, searched := nodes[Backward]*math.Pow(growth[Backward], float64(-skew-1)), nodes[Forward]*math.Pow(growth[Forward], float64(skew))
		if stored+searched < h.Stored+h.Searched {
			h = Half{Limit: t.Length + 2*skew, Stored: stored, Searched: searched}
		}
	}
	return h, nil
}

// Fill searches the side from the goal, and adds its nodes to the store of the tree's Half. The caller has entered the cores.
func (t Tree) Fill(ctx context.Context, cores *budget.Cores, poll proof.Poll) error {
	errs := make([]error, 1)
	if t.Shared {
		errs = make([]error, cores.Available())
	}
	var tickets atomic.Int64
	err := cores.Each(ctx, len(errs), func(i int) bool {
		w, root := t.side(Backward, t.Half.Store, poll)
		w.splitAt, w.tickets = t.Length-splitDepth, &tickets
		w.meet(&root, fsm.Start, t.Length, 2*t.Length-1-t.Half.Limit)
		errs[i] = w.finish()
		return errs[i] == nil
	})
	return errors.Join(append(errs, err)...)
}

// halfRule is what a walker needs to be one of two sides.
type halfRule struct {
	// If fills is set, each node goes into the store, if there is one. If not, the nodes that are in it are kept too.
	store meet.Store
	fills bool
	// All threads number the nodes that have splitAt moves left alike. Each searches the one on its ticket, and then draws another.
	splitAt        int
	passed, ticket int64
	tickets        *atomic.Int64
}

// halfNode is a node of one side. Its views are those ahead and then those behind.
type halfNode struct {
	after [2 * views]position
	sums  [2 * views]int32
	hash  uint64
	blank byte
}

func (n *halfNode) ahead() int32  { return max(n.sums[0], n.sums[1]) }
func (n *halfNode) behind() int32 { return max(n.sums[2], n.sums[3]) }

// keys has what a tile of each class adds to a hash on each vertex. A last row is for the tiles that the goal ignores.
var keys = sync.OnceValue(func() *[maskCells + 1][maskCells]uint64 {
	keys := new([maskCells + 1][maskCells]uint64)
	random := rand.NewPCG(1, 1)
	for class := range keys[:maskCells] {
		for v := range keys[class] {
			keys[class][v] = random.Uint64()
		}
	}
	return keys
})

// hash leaves out the blank, which the tiles all but determine. A false hit only keeps a node.
func (w *walker) hash(at state) (hash uint64) {
	for _, v := range at[:w.blankSlot] {
		hash ^= w.on[v].keys[v]
	}
	return hash
}

// meet is [walker.descend] for one of two sides. spare is its limit less twice the node's depth.
func (w *walker) meet(n *halfNode, state fsm.State, left, spare int) bool {
	if w.fills && w.store != nil {
		w.store.Add(n.hash)
	} else if !w.fills && n.ahead() <= 0 && w.arrived(n.blank) {
		w.unused = left
		return true
	}
	if left == w.splitAt && !w.claim() || !w.count() || left == 0 {
		return false
	}
	children, blank := &w.children[left], n.blank
	for open := w.lookBothWays(n, children, uint(state), left, spare-2); open != 0; open &= open - 1 {
		m := bits.TrailingZeros(open) & 3
		c := &children[m]
		t := w.on[c.blank]
		t.exchange(&c.after)
		w.on[blank] = t
		if w.meet(c, w.machine.Next(state, board.Move(m)), left-1, spare-2) {
			w.moves[left] = board.Move(m)
			return true
		}
		t.exchange(&c.after)
		w.on[c.blank] = t
	}
	return false
}

// claim reports whether the next node at the split is this thread's.
func (w *walker) claim() bool {
	w.passed++
	if w.passed > w.ticket {
		w.ticket = w.tickets.Add(1)
	}
	return w.passed == w.ticket
}

// exchange swaps the positions of a tile's cursors with others.
func (t *tile) exchange(others *[2 * views]position) {
	c := &t.cursors
	c[0].position, others[0] = others[0], c[0].position
	c[1].position, others[1] = others[1], c[1].position
	c[2].position, others[2] = others[2], c[2].position
	c[3].position, others[3] = others[3], c[3].position
}

// lookBothWays works out a node's children by some moves, and returns those that are kept.
func (w *walker) lookBothWays(n *halfNode, children *[4]halfNode, moves uint, left, spare int) (kept uint) {
	exits := &w.exits[n.blank]
	var open uint
	for moves &= exits.legal; moves != 0; moves &= moves - 1 {
		m := bits.TrailingZeros(moves) & 3
		c, exit := &children[m], exits.by[m]
		t := w.on[exit.to]
		c.sums[0] = n.sums[0] + t.cursors[0].slide(&t.costs[0], exit, n.blank, &c.after[0])
		c.sums[1] = n.sums[1] + t.cursors[1].slide(&t.costs[0], exit, n.blank, &c.after[1])
		open |= below(c.ahead(), left) << m
	}
	for moves = open; moves != 0; moves &= moves - 1 {
		m := bits.TrailingZeros(moves) & 3
		c, exit := &children[m], exits.by[m]
		t := w.on[exit.to]
		c.sums[2] = n.sums[2] + t.cursors[2].slide(&t.costs[1], exit, n.blank, &c.after[2])
		c.sums[3] = n.sums[3] + t.cursors[3].slide(&t.costs[1], exit, n.blank, &c.after[3])
		c.blank, c.hash = exit.to, n.hash^t.keys[exit.to%maskCells]^t.keys[n.blank%maskCells]
		kept |= below(c.ahead()-c.behind(), spare+1) << m
	}
	for moves = open &^ kept; moves != 0 && !w.fills; moves &= moves - 1 {
		m := bits.TrailingZeros(moves) & 3
		kept |= uint(w.store.Holds(children[m].hash)) << m
	}
	return kept
}
