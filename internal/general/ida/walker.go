package ida

import (
	"math/bits"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 4096
	// batchChildren is about how many children are looked up together, so that their cache misses overlap.
	batchChildren = 512
	// MostViews fit three times into a word.
	MostViews = 21
)

// entry is a node as one view sees it.
type entry struct {
	index.Place
	distance int32
	// frame is the symmetry of a folded table that the links have applied since the root.
	frame int32
}

// node is the step that leads to it, from the given one of the batch above. Its slot says where its entries and totals are.
type node struct {
	prune.Step
	parent, slot int32
}

// level holds the children of the batch above, and of those the batch that is being expanded.
type level struct {
	nodes   []node
	entries []entry // by slot, then view
	totals  []int   // by slot, then bound

	batch   []node
	states  []group.Point  // of the batch, end to end
	options [][]prune.Step // that may follow each of the batch
}

// cursor is the view in which the children of a node are looked up next.
type cursor struct {
	*table.Table
	moves   []int
	from    entry
	view    int32
	changes *[4]int32
	frames  []int // in a folded table, the next frame after each symmetry
	// waiting has a bit for each view that is still to come, in one of three ranks.
	waiting uint64
}

// walker is one thread's depth-first search. It expands several neighbouring nodes at a time, and keeps their order.
type walker struct {
	*Tree
	levels  []level
	width   int      // of a batch
	cursors []cursor // by the nodes of a batch
	links   reads[index.Link]
	rows    reads[uint16]
	entries reads[byte]
	changes []int  // by move
	folds   []fold // by view, if the tables are folded

	nodes    int64 // since the last poll
	poll     proof.Poll
	solution []int
	err      error
}

func newWalker(t *Tree) *walker {
	w := &walker{Tree: t, levels: make([]level, t.Length+1), width: 1, changes: make([]int, len(t.Moves))}
	if !t.Whole && len(t.Views) > 0 {
		w.width = max(1, batchChildren/len(t.Moves))
	}
	w.cursors = make([]cursor, w.width)
	root := &w.levels[0]
	root.batch, root.states, root.options = []node{{}}, t.Root, [][]prune.Step{nil}
	for _, view := range t.Views {
		root.entries = append(root.entries, entry{Place: view.Place, distance: int32(view.Distance)})
		if view.Table.Folding != nil {
			w.folds = append(w.folds, newFold(view))
		}
	}
	for _, b := range t.Bounds {
		root.totals = append(root.totals, b.Total(t.Root))
	}
	return w
}

// follow goes down a path, and leaves its end as the batch of its level. It reports false if the path is refuted.
func (w *walker) follow(path proof.Path) bool {
	w.levels[0].options[0] = w.Openings
	if len(path) > 0 {
		w.levels[0].options[0] = w.Automaton[0] // a saved path may begin with what is no opening now
	}
	for depth, move := range path {
		options := &w.levels[depth].options[0]
		at := slices.IndexFunc(*options, func(s prune.Step) bool { return int(s.Move) == move })
		if at < 0 || depth == w.Length {
			return false
		}
		*options = (*options)[at : at+1]
		child := w.expand(depth)
		if len(child) == 0 {
			return false
		}
		w.enter(depth+1, child)
	}
	return true
}

// visit searches below the batch of a level.
func (w *walker) visit(depth int) {
	l := &w.levels[depth]
	if depth == w.Length {
		for i := 0; i < len(l.batch) && w.solution == nil; i++ {
			if w.Solved(w.state(l, i)) {
				w.solution = w.pathTo(depth, i)
			}
		}
		return
	}
	w.nodes += int64(len(l.batch))
	if w.nodes >= pollEvery {
		w.err, w.nodes = w.poll(w.nodes), 0
	}
	for children := w.expand(depth); len(children) > 0 && w.solution == nil && w.err == nil; {
		count := min(w.width, len(children))
		w.enter(depth+1, children[:count])
		w.visit(depth + 1)
		children = children[count:]
	}
}

func (w *walker) state(l *level, i int) []group.Point { return l.states[i*w.Points:][:w.Points] }

func (w *walker) pathTo(depth, i int) []int {
	path := make([]int, depth)
	for ; depth > 0; depth-- {
		n := w.levels[depth].batch[i]
		path[depth-1], i = int(n.Move), int(n.parent)
	}
	return path
}

// resized returns a slice of the given length, in the same memory if that is enough.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// enter makes some nodes, which expand has kept, the batch of their level.
func (w *walker) enter(depth int, batch []node) {
	l, above := &w.levels[depth], &w.levels[depth-1]
	l.batch, l.states, l.options = batch, resized(l.states, len(batch)*w.Points), resized(l.options, len(batch))
	for i, n := range batch {
		w.Moves[n.Move].Into(w.state(l, i), w.state(above, int(n.parent)))
		l.options[i] = w.Automaton[n.State]
	}
}

// expand returns the children of a batch after which a solution could still fit.
// Each bound and view sieves all that are left, with no branch on the outcome.
func (w *walker) expand(depth int) []node {
	l, below, left := &w.levels[depth], &w.levels[depth+1], w.Length-depth-1
	slots := 0
	for _, options := range l.options {
		slots += len(options)
	}
	below.nodes, below.totals = resized(below.nodes, slots), resized(below.totals, slots*len(w.Bounds))
	below.entries = resized(below.entries, slots*len(w.Views))
	kept := 0
	for i, options := range l.options {
		children := below.nodes[kept:][:len(options)]
		for k, step := range options {
			slots--
			children[k] = node{step, int32(i), int32(slots)}
		}
		for b := 0; b < len(w.Bounds) && len(children) > 0; b++ {
			children = w.sieveByBound(depth, b, children, left)
		}
		kept += len(children)
	}
	children := below.nodes[:kept]
	w.rankViews(l, int32(left))
	for i := 0; i < len(w.Views) && len(children) > 0; i++ {
		w.nextViews(l)
		children = w.sieveByViews(below, children, int32(left))
	}
	if w.folds != nil && left > 0 {
		children = w.sieveByLastMove(below, children, int32(left))
	}
	return children
}

// sieveByBound keeps those of one node's children that a bound allows.
func (w *walker) sieveByBound(depth, number int, children []node, left int) []node {
	l, b, bounds, parent := &w.levels[depth], w.Bounds[number], len(w.Bounds), int(children[0].parent)
	state, total, changes := w.state(l, parent), l.totals[int(l.batch[parent].slot)*bounds+number], w.changes
	if 8*len(children) >= 7*len(changes) {
		b.Changes(state, changes)
	} else {
		for _, child := range children {
			changes[child.Move] = b.Change(state, int(child.Move))
		}
	}
	kept, most, totals := 0, left*b.PerMove+b.Slack, w.levels[depth+1].totals[number:]
	for _, child := range children {
		after := total + changes[child.Move]
		children[kept], totals[int(child.slot)*bounds] = child, after
		kept += oneIf(after <= most)
	}
	return children[:kept]
}

// rankViews orders the views for each node of a batch. One in which the node is as far as
// it may be keeps only the few moves that lead nearer, so those come first.
func (w *walker) rankViews(l *level, left int32) {
	for i, n := range l.batch {
		waiting := uint64(0)
		for view, e := range l.entries[int(n.slot)*len(w.Views):][:len(w.Views)] {
			waiting |= 1 << (view + MostViews*(oneIf(e.distance <= left)+oneIf(e.distance < left)))
		}
		w.cursors[i].waiting = waiting
	}
}

// nextViews moves the cursor of each node of a batch on.
func (w *walker) nextViews(l *level) {
	for i, n := range l.batch {
		c := &w.cursors[i]
		view := bits.TrailingZeros64(c.waiting) % MostViews
		c.Table, c.moves, c.from, c.view = w.Views[view].Table, w.Views[view].Moves, l.entries[int(n.slot)*len(w.Views)+view], int32(view)
		c.changes, c.waiting = &changes[uint32(c.from.distance)%3], c.waiting&(c.waiting-1)
		if c.Folding != nil {
			c.moves, c.frames = w.folds[view].moves[c.from.frame], c.Folding.Products[c.from.frame]
		}
	}
}

// changes gives, for a distance modulo 3 and a neighbour's entry, the neighbour's distance less the first.
var changes = [3][4]int32{{0, 0, 1, -1}, {0, -1, 0, 1}, {0, 1, -1, 0}}

// reads is a list of places in memory, and then of what they hold.
type reads[T any] struct {
	from []*T
	got  []T
}

func (r *reads[T]) plan(count int) []*T {
	r.from, r.got = resized(r.from, count), resized(r.got, count)
	return r.from
}

// fetch reads them all. Its loop is so short that the processor has some fifteen cache misses under way at once.
func (r *reads[T]) fetch() []T {
	got := r.got[:len(r.from)]
	for i, from := range r.from {
		got[i] = *from
	}
	return got
}

// sieveByViews keeps the children that are at most left from a goal in the view of their parent's cursor.
func (w *walker) sieveByViews(below *level, children []node, left int32) []node {
	cursors, moves := w.cursors, len(w.Moves)
	linkAt, rowAt, entryAt := w.links.plan(len(children)), w.rows.plan(len(children)), w.entries.plan(len(children))
	for i, child := range children {
		c := &cursors[child.parent]
		linkAt[i] = &c.AllLinks[int(c.from.Block)*moves+c.moves[child.Move]]
	}
	links := w.links.fetch()
	for i, child := range children {
		c := &cursors[child.parent]
		rowAt[i] = &c.Rows[links[i].Row+c.from.Inner]
	}
	inners := w.rows.fetch()
	for i, child := range children {
		c := &cursors[child.parent]
		at := uint(links[i].Block)*uint(c.Block) + uint(inners[i])
		if !c.Wide {
			at /= 4
		}
		entryAt[i] = &c.Entries[at]
	}
	bytes := w.entries.fetch()
	kept, entries, views := 0, below.entries, len(w.Views)
	for i, child := range children {
		c := &cursors[child.parent]
		to := entry{Place: index.Place{Block: links[i].Block, Inner: uint32(inners[i])}, distance: int32(bytes[i]) - 1}
		if c.Folding != nil {
			to.frame = int32(c.frames[links[i].Row>>c.Folding.Shift])
		}
		if !c.Wide {
			to.distance = c.from.distance + c.changes[bytes[i]>>((to.Block*uint32(c.Block)+to.Inner)%4*2)&3]
		}
		children[kept], entries[int(child.slot)*views+int(c.view)] = child, to
		kept += oneIf(to.distance <= left)
	}
	return children[:kept]
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
