package ida

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/internal/search/proof"
)

// pollEvery is how many nodes are expanded between looks at the clock.
const pollEvery = 4096

// entry is a node as one view sees it.
type entry struct {
	index.Place
	distance int32
}

// frame is a node on the path, with room for its children.
type frame struct {
	state       []group.Point
	viewEntries []entry // by view
	totals      []int   // by bound

	steps        []prune.Step
	childEntries []entry // by move, then view
	changes      []int   // by bound, then move
}

// walker is one thread's depth-first search.
type walker struct {
	*Tree
	frames   []frame
	path     []int
	nodes    int64 // since the last poll
	poll     proof.Poll
	stopped  bool
	solution []int
	err      error
}

func newWalker(r *Tree) *walker {
	w := &walker{Tree: r, frames: make([]frame, r.Length+1), path: make([]int, r.Length)}
	for i := range w.frames {
		w.frames[i] = frame{
			state: slices.Clone(r.Root), steps: make([]prune.Step, len(r.Moves)),
			childEntries: make([]entry, len(r.Moves)*len(r.Views)), changes: make([]int, len(r.Moves)*len(r.Bounds)), totals: make([]int, len(r.Bounds)),
		}
	}
	root := &w.frames[0]
	for _, view := range r.Views {
		root.viewEntries = append(root.viewEntries, entry{view.Place, int32(view.Distance)})
	}
	for i, b := range r.Bounds {
		root.totals[i] = b.Total(r.Root)
	}
	return w
}

// follow goes down a path, and returns the steps that may follow it. It reports false if the path is refuted.
func (w *walker) follow(path proof.Path) (options []prune.Step, ok bool) {
	if len(path) == 0 {
		return w.Openings, true
	}
	options = w.Automaton[0] // a saved path may begin with what is no opening now
	for depth, move := range path {
		at := slices.IndexFunc(options, func(s prune.Step) bool { return int(s.Move) == move })
		if at < 0 || depth == w.Length || len(w.expand(depth, options[at:at+1])) == 0 {
			return nil, false
		}
		w.enter(depth, move)
		options = w.Automaton[options[at].State]
	}
	return options, true
}

func (w *walker) visit(depth int, options []prune.Step) {
	if depth == w.Length {
		if w.Solved(w.frames[depth].state) {
			w.solution, w.stopped = slices.Clone(w.path), true
		}
		return
	}
	if w.nodes++; w.nodes == pollEvery {
		w.err, w.nodes = w.poll(w.nodes), 0
		w.stopped = w.err != nil
	}
	for _, step := range w.expand(depth, options) {
		if w.stopped {
			return
		}
		w.enter(depth, int(step.Move))
		w.visit(depth+1, w.Automaton[step.State])
	}
}

// enter makes a child, which expand has kept, the next node of the path.
func (w *walker) enter(depth, move int) {
	f, child := &w.frames[depth], &w.frames[depth+1]
	w.path[depth] = move
	w.Moves[move].Into(child.state, f.state)
	child.viewEntries = f.childEntries[move*len(w.Views):][:len(w.Views)]
	for i, total := range f.totals {
		child.totals[i] = total + f.changes[i*len(w.Moves)+move]
	}
}

// expand returns the steps after which a solution could still fit. Each bound
// and view sieves all that are left, with no branch on the outcome, so that
// the cache misses of the siblings overlap.
func (w *walker) expand(depth int, options []prune.Step) []prune.Step {
	f, left := &w.frames[depth], w.Length-depth-1
	for i, b := range w.Bounds {
		changes, steps := f.changes[i*len(w.Moves):][:len(w.Moves)], f.steps
		if 8*len(options) >= 7*len(changes) {
			b.Changes(f.state, changes)
		} else {
			for _, step := range options {
				changes[step.Move] = b.Change(f.state, int(step.Move))
			}
		}
		kept, most := 0, left*b.PerMove+b.Slack-f.totals[i]
		for _, step := range options {
			steps[kept] = step
			kept += oneIf(changes[step.Move] <= most)
		}
		options = f.steps[:kept]
	}
	for i := 0; i < len(w.Views) && len(options) > 0; i++ {
		options = w.sieve(f, i, options, int32(left))
	}
	return options
}

// changes gives, for a distance modulo 3 and a neighbour's entry, the neighbour's distance less the first.
var changes = [3][4]int32{{0, 0, 1, -1}, {0, -1, 0, 1}, {0, 1, -1, 0}}

func (w *walker) sieve(f *frame, view int, options []prune.Step, left int32) []prune.Step {
	v, from, views := &w.Views[view], f.viewEntries[view], len(w.Views)
	t := v.Table
	links, rows := t.AllLinks[int(from.Block)*t.Moves:], t.Rows[from.Inner:]
	entries, size, change := t.Entries, uint(t.Block), &changes[from.distance%3]
	kept, steps, viewEntries := 0, f.steps, f.childEntries[view:]
	for _, step := range options {
		link := links[v.Moves[step.Move]]
		to := entry{Place: index.Place{Block: link.Block, Inner: uint32(rows[link.Row])}}
		if i := uint(to.Block)*size + uint(to.Inner); t.Wide {
			to.distance = int32(entries[i]) - 1
		} else {
			to.distance = from.distance + change[entries[i/4]>>(i%4*2)&3]
		}
		viewEntries[int(step.Move)*views], steps[kept] = to, step
		kept += oneIf(to.distance <= left)
	}
	return steps[:kept]
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
