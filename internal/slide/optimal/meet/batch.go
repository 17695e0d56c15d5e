package meet

import (
	"unsafe"

	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// maxParents is the most nodes that are expanded together.
	maxParents = pdb.MaxProbes / views / 4
	maxSlides  = 4 * maxParents
	// spare is how far past the end of a list the loops may write.
	spare = 4

	nodeSize = int(unsafe.Sizeof(node{}))
)

// rule says which children a search keeps, of those that the bound and the automaton allow.
type rule struct {
	*Side
	// threshold is the least reserve with which a child is kept for its own sake.
	threshold int
	// If fills is set, each node that is expanded goes into the store. If not, the children that are in it are kept too.
	store Store
	fills bool
	// marks, if not nil, is filled in place of the store.
	marks *Marks
}

// batch is one thread's working memory. Its loops have no branch that depends on the data.
type batch struct {
	parents [maxParents]node
	probes  pdb.Probes // those of a slide lie together, one for each view
	// For each slide: itself, its child's hash, and the counts of its parent until it is judged and then of its child.
	slides [maxSlides + spare]expand.Slide
	hashes [maxSlides]uint64
	counts [maxSlides + spare]counts
	// kept and asked number the slides that make a child, and those that do if it is in the store.
	kept, asked [maxSlides + spare]uint16
	stack       []node
}

// expand writes the children of the first n parents to out, which must have room for 4n, and counts them.
// solved tells whether one of them is the target.
func (b *batch) expand(r *rule, n int, out []node) (children int, solved bool) {
	slides := b.list(r, n)
	r.panel.Probe(&b.probes, views*slides)
	kept, asked := b.judge(r.threshold, slides)
	if r.marks != nil {
		for i := range b.parents[:n] {
			r.marks.add(b.parents[i].hash)
		}
	} else if r.fills {
		for i := range b.parents[:n] {
			r.store.Add(b.parents[i].hash)
		}
	} else if s := r.store; s != nil {
		for _, i := range b.asked[:asked] {
			b.kept[uint(kept)%maxSlides] = i
			kept += s.Holds(b.hashes[i%maxSlides])
		}
	}
	return kept, b.build(r.Side, out[:kept])
}

func (b *batch) parent(s expand.Slide) *node {
	return (*node)(unsafe.Add(unsafe.Pointer(&b.parents), s.Parent&^3))
}

// listPortable lists the slides of the first n parents, with their probes, and counts them.
func (b *batch) listPortable(s *Side, n int) (slides int) {
	for i := range b.parents[:n] {
		slides += s.rules.List((*[4]expand.Slide)(b.slides[slides:]), i*nodeSize, b.parents[i].blank, b.parents[i].state)
	}
	q := &b.probes
	for i, m := range b.slides[:slides] {
		p, i := b.parent(m), uint(i)%maxSlides
		places := &s.places[p.tiles[m.From&31]&31]
		from, to, entries := &places[m.From&31], &places[m.To&31], (*[views]pdb.Packed)(q.Entries[i*views:])
		*(*[views]uint8)(q.From[i*views:]), *(*[views]uint8)(q.To[i*views:]) = from.cells, to.cells
		for v, l := range &from.lookups {
			entries[v] = p.entries[l%pdb.PanelSize]
		}
		b.hashes[i], b.counts[i] = p.hash^from.key^to.key, p.counts
	}
	return slides
}

// judgePortable sorts the probed slides that the bound allows into kept and asked, and counts those.
func (b *batch) judgePortable(threshold, slides int) (kept, asked int) {
	for i := range b.counts[:slides] {
		c, up := &b.counts[i], (*[views]uint8)(b.probes.Up[i*views:])
		c[0], c[1], c[2], c[3] = c[0]-int16(up[0]), c[1]-int16(up[1]), c[2]+1-int16(up[2]), c[3]+1-int16(up[3])
		allowed, beyond := int(uint32(^c.slack())>>31), int(uint32(c.reserve()-threshold)>>31)
		b.kept[kept], b.asked[asked] = uint16(i), uint16(i)
		kept, asked = kept+allowed&^beyond, asked+allowed&beyond
	}
	return kept, asked
}

// buildPortable makes the children of the kept slides, and reports whether one is the target.
func (b *batch) buildPortable(s *Side, out []node) (solved bool) {
	for j := range out {
		i := b.kept[j] % maxSlides
		m, child := b.slides[i], &out[j]
		p, move := b.parent(m), m.Parent&3
		*child = *p
		for v := range uint16(views) {
			e := &b.probes.Entries[i*views+v]
			child.entries[e.Lookup()] = *e
		}
		if p.path>>62 == 0 {
			child.path = p.path<<2 | uint64(move)
		}
		child.tiles[m.To&31], child.blank, child.left = p.tiles[m.From&31], m.From, p.left-1
		child.counts, child.hash, child.state = b.counts[i], b.hashes[i], s.machine[p.state>>4][move]
		solved = solved || child.solved()
	}
	return solved
}
