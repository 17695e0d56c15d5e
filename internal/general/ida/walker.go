package ida

import (
	"slices"

	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/prune"
)

// checkEvery is the number of nodes between two looks at the other threads.
const checkEvery = 4096

// sight is a node as one view sees it.
type sight struct {
	index.Place
	distance int32
}

// frame is a node on the path, with room for its children.
type frame struct {
	state  []byte
	sights []sight // by view
	totals []int   // by bound

	steps       []prune.Step
	childSights []sight // by move, then view
	childTotals []int   // by move, then bound
}

// walker is one thread's depth-first search.
type walker struct {
	*run
	frames  []frame
	path    []int
	counted int
	stopped bool
}

func newWalker(r *run) *walker {
	w := &walker{run: r, frames: make([]frame, r.Length+1), path: make([]int, r.Length)}
	for i := range w.frames {
		w.frames[i] = frame{
			state: slices.Clone(r.Root), steps: make([]prune.Step, len(r.Moves)),
			childSights: make([]sight, len(r.Moves)*len(r.Views)), childTotals: make([]int, len(r.Moves)*len(r.Bounds)),
		}
	}
	root := &w.frames[0]
	for _, view := range r.Views {
		root.sights = append(root.sights, sight{view.Place, int32(view.Distance)})
	}
	for _, b := range r.Bounds {
		root.totals = append(root.totals, b.Total(r.Root))
	}
	return w
}

// follow goes down a path, and returns the steps that the automaton allows after it.
func (w *walker) follow(prefix []int) []prune.Step {
	options := w.Openings
	for depth, move := range prefix {
		at := slices.IndexFunc(options, func(s prune.Step) bool { return int(s.Move) == move })
		w.expand(depth, options[at:at+1])
		w.enter(depth, move)
		options = w.Automaton[options[at].State]
	}
	return options
}

// extend returns the paths that are one move longer and still promise a solution.
func (w *walker) extend(prefix []int) (longer [][]int) {
	w.nodes.Add(1)
	for _, step := range w.expand(len(prefix), w.follow(prefix)) {
		longer = append(longer, append(slices.Clip(prefix), int(step.Move)))
	}
	return longer
}

func (w *walker) search(prefix []int) {
	w.visit(len(prefix), w.follow(prefix))
	w.nodes.Add(int64(w.counted))
	w.counted = 0
}

func (w *walker) visit(depth int, options []prune.Step) {
	if depth == w.Length {
		if w.Solved(w.frames[depth].state) {
			w.solution.CompareAndSwap(nil, new(slices.Clone(w.path)))
			w.stopped = true
		}
		return
	}
	if w.counted++; w.counted == checkEvery {
		w.nodes.Add(checkEvery)
		w.counted, w.stopped = 0, !w.going()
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
	child.sights = f.childSights[move*len(w.Views):][:len(w.Views)]
	child.totals = f.childTotals[move*len(w.Bounds):][:len(w.Bounds)]
}

// expand returns the steps after which a solution could still fit. Each bound
// and view sieves all that are left, with no branch on the outcome, so that
// the cache misses of the siblings overlap.
func (w *walker) expand(depth int, options []prune.Step) []prune.Step {
	f, left := &w.frames[depth], w.Length-depth-1
	for i, b := range w.Bounds {
		kept := 0
		for _, step := range options {
			total := f.totals[i] + b.Change(f.state, int(step.Move))
			f.childTotals[int(step.Move)*len(w.Bounds)+i], f.steps[kept] = total, step
			kept += oneIf(total <= left*b.PerMove)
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
	v, from, views := &w.Views[view], f.sights[view], len(w.Views)
	t := v.Table
	links, rows := t.AllLinks[int(from.Block)*t.Moves:], t.Rows[from.Inner:]
	entries, size, change := t.Entries, uint(t.Block), &changes[from.distance%3]
	kept, steps, sights := 0, f.steps, f.childSights[view:]
	for _, step := range options {
		link := links[v.Moves[step.Move]]
		to := sight{Place: index.Place{Block: link.Block, Inner: uint32(rows[link.Row])}}
		if i := uint(to.Block)*size + uint(to.Inner); t.Wide {
			to.distance = int32(entries[i]) - 1
		} else {
			to.distance = from.distance + change[entries[i/4]>>(i%4*2)&3]
		}
		sights[int(step.Move)*views], steps[kept] = to, step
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
