package expand

import (
	"unsafe"

	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// MaxParents is the most nodes that are expanded together.
	MaxParents = 128
	// MaxChildren is the most children that they can have.
	MaxChildren = 4 * MaxParents

	nodeSize = int(unsafe.Sizeof(Node{}))
)

// Batch is one thread's working memory. Almost every look-up misses the cache,
// so a batch passes all its moves through each view in separate loops, with no
// branch that depends on the data: find the words, then read them and keep the
// survivors. That way the misses overlap.
type Batch struct {
	// Parents is where the caller puts the nodes to expand.
	Parents [MaxParents]Node
	changes [pdb.Views][MaxChildren]change
	live    [MaxChildren + 4]Slide
	origin  [MaxChildren]uint16 // for each live slide of the last view, its change in the first
	words   [MaxChildren]*uint64

	lookups *[pdb.Views][pdb.Patterns]pdb.Lookup
	machine fsm.Machine
	rules   *Rules
}

// change is what a slide does to one view of its parent.
type change struct {
	entry pdb.Entry
	view  uint64
}

// Use makes the batch expand with an engine.
func (b *Batch) Use(e Engine) { b.lookups, b.machine, b.rules = &e.set.Lookups, e.machine, e.rules }

// Expand writes the children of the first n parents to out, which must have
// room for 4n, and counts them. solved tells whether one of them is the goal.
func (b *Batch) Expand(n int, out []Node) (children int, solved bool) {
	if n == 0 {
		return 0, false
	}
	return b.expand(len(b.Parents[:n]), out[:4*n])
}

// AppendUnfinished follows an Expand of n parents that made so many children. It appends each parent that has
// moves beyond the bound, changed so that it has no others. out must have room for n more.
func (b *Batch) AppendUnfinished(out []Node, n, children int) []Node {
	for _, s := range b.live[:children] {
		b.parent(s).state &^= 1 << (s.Parent & 3)
	}
	room, count := out[len(out):len(out)+n], 0
	for i := range room {
		p := &b.Parents[i]
		room[count] = *p
		count += int(b.rules.Count[p.Blank&31][p.state&15]+3) / 4
	}
	return out[:len(out)+count]
}

// expandPortable is expand in Go.
func (b *Batch) expandPortable(n int, out []Node) (children int, solved bool) {
	live := 0
	for i := range b.Parents[:n] {
		p := &b.Parents[i]
		live += b.rules.List((*[4]Slide)(b.live[live:]), i*nodeSize, p.Blank, p.state)
	}
	live = b.filter(1, b.filter(0, live))

	for i, s := range b.live[:live] {
		p, child, m := b.parent(s), &out[i], s.Parent&3
		*child = *p
		for v, c := range [...]*change{&b.changes[0][b.origin[i]%MaxChildren], &b.changes[1][i]} {
			pattern := c.view >> (2 * s.From & 63) & 3
			child.Entries[v][pattern] = c.entry
			child.views[v] = c.view ^ pattern<<(2*s.From&63) ^ pattern<<(2*s.To&63)
		}
		if p.Path>>62 == 0 {
			child.Path = p.Path<<2 | uint64(m)
		}
		child.state, child.Left, child.Blank = b.machine[p.state>>4][m], p.Left-1, s.From
		solved = solved || child.Solved()
	}
	return live, solved
}

func (b *Batch) parent(s Slide) *Node {
	return (*Node)(unsafe.Add(unsafe.Pointer(&b.Parents), s.Parent&^3))
}

// filter keeps those of the n live slides that one view allows, with their changes.
func (b *Batch) filter(v, n int) (kept int) {
	changes, lookups := &b.changes[v], &b.lookups[v]
	var words [MaxChildren]uint64
	for i, s := range b.live[:n] {
		p, c := b.parent(s), &changes[i%MaxChildren]
		c.view = p.views[v&1]
		pattern := c.view >> (2 * s.From & 63) & 3
		c.entry, b.words[i%MaxChildren] = lookups[pattern].Probe(p.Entries[v&1][pattern], s.From, s.To)
	}
	for i, word := range b.words[:n] {
		words[i] = *word
	}
	for i, word := range words[:n] {
		c, to := changes[i], uint(kept)%MaxChildren
		c.view -= uint64(c.entry.Settle(word)) << slackShift
		changes[to], b.live[to], b.origin[to] = c, b.live[i], uint16(i)
		kept += int(^c.view >> 63)
	}
	return kept
}
