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
	// words are addresses in tables, which lookups keeps alive and which never move. Pointers would need a write barrier.
	words [MaxChildren]uintptr

	// The Go form also keeps, for each live slide, its pattern, its cells in the frame of that table, and its word.
	pattern, from, to [MaxChildren]uint8
	read              [MaxChildren]uint64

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

// expandPortable is expand in Go. Each of its loops is short enough for the compiler to keep it in registers.
func (b *Batch) expandPortable(n int, out []Node) (children int, solved bool) {
	live := 0
	for i := range b.Parents[:n] {
		p := &b.Parents[i]
		live += b.rules.List((*[4]Slide)(b.live[uint(live)%MaxChildren:]), i*nodeSize, p.Blank, p.state)
	}
	for v := range pdb.Views {
		b.pick(v, live)
		b.slide(v, live)
		b.fetch(v, live)
		live = b.settle(v, live)
	}
	return live, b.build(out[:live])
}

func (b *Batch) parent(s Slide) *Node {
	return (*Node)(unsafe.Add(unsafe.Pointer(&b.Parents), s.Parent&^3))
}

// pick begins the change that each of the n live slides makes in one view, with the entry of the tile's pattern.
func (b *Batch) pick(v, n int) {
	changes, lookups := &b.changes[v&1], &b.lookups[v&1]
	for i, s := range b.live[:n:MaxChildren] {
		p := b.parent(s)
		view := p.views[v&1]
		pattern := view >> (2 * s.From & 63) & 3
		changes[i].entry = p.Entries[v&1][pattern]
		changes[i].view = view
		cell := &lookups[pattern].Cell
		b.pattern[i], b.from[i], b.to[i] = uint8(pattern), cell[s.From&31], cell[s.To&31]
	}
}

// slide moves the tile in each entry.
func (b *Batch) slide(v, n int) {
	changes, lookups := &b.changes[v&1], &b.lookups[v&1]
	for i := range changes[:n] {
		e := &changes[i].entry
		cells, shift := pdb.Slide(e.Cells, int(b.from[i]), int(b.to[i]))
		e.Cells = cells
		lookups[b.pattern[i]&3].Turn(e, shift)
	}
}

// fetch reads each entry's word. The second loop is so short that many of its cache misses overlap.
func (b *Batch) fetch(v, n int) {
	changes, lookups := &b.changes[v&1], &b.lookups[v&1]
	for i := range changes[:n] {
		l, e := &lookups[b.pattern[i]&3], &changes[i].entry
		b.words[i] = uintptr(unsafe.Pointer(l.Word(l.Block(e.Cells, b.from[i]), e)))
	}
	for i := range b.words[:n] {
		b.read[i] = **(**uint64)(unsafe.Pointer(&b.words[i]))
	}
}

// settle keeps those of the n live slides that the view allows, with their changes.
func (b *Batch) settle(v, n int) int {
	changes, kept := &b.changes[v&1], uint(0)
	for i, word := range b.read[:n] {
		to := kept % MaxChildren
		e := changes[i].entry
		up := e.Rises(word)
		view := changes[i].view - uint64(up)<<slackShift
		changes[to].entry = changes[i].entry
		changes[to].entry.Distance, changes[to].view = e.Distance+2*up-1, view
		b.live[to], b.origin[to] = b.live[i], uint16(i)
		kept += uint(^view >> 63)
	}
	return int(kept)
}

// build makes the children of the live slides, and reports whether one is the goal.
func (b *Batch) build(out []Node) (solved bool) {
	for i := range b.origin[:len(out)] {
		s := b.live[i]
		p, child, m := b.parent(s), &out[i], s.Parent&3
		child.Entries = p.Entries
		b.changes[0][b.origin[i]%MaxChildren].apply(&child.Entries[0], &child.views[0], s)
		b.changes[1][i].apply(&child.Entries[1], &child.views[1], s)
		path := p.Path<<2 | uint64(m)
		if p.Path>>62 != 0 {
			path = p.Path
		}
		child.Path, child.state = path, b.machine[p.state>>4][m]
		child.Left, child.Blank, child.Note = p.Left-1, s.From, p.Note
		if child.Solved() {
			solved = true
		}
	}
	return solved
}

func (c *change) apply(entries *[pdb.Patterns]pdb.Entry, view *uint64, s Slide) {
	pattern := c.view >> (2 * s.From & 63) & 3
	entries[pattern] = c.entry
	*view = c.view ^ pattern<<(2*s.From&63) ^ pattern<<(2*s.To&63)
}
