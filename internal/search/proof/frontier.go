package proof

import (
	"cmp"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/search/checkpoint"
)

const (
	// taskSteps bounds the sum of a task's paths, and so the size of its message.
	taskSteps = 1 << 15
	// tasksAhead is how many tasks the rest of an iteration makes for each thread, so that all finish together.
	tasksAhead = 8
	// overdueParts is how many units an overdue one is split into, at least.
	overdueParts = 32
	// trust is the share of an iteration that must be done for its own nodes
	// to count as much as the forecast.
	trust = 0.01
)

// task is some units that are lent out together.
type task struct{ units []Unit }

func pathsOf(units []Unit) []Path {
	paths := make([]Path, len(units))
	for i, u := range units {
		paths[i] = u.Path
	}
	return paths
}

// Frontier is the open units of one iteration. Every part of the tree that is not
// refuted lies in exactly one unit, which either waits or is lent. A unit leaves
// only by being refuted, or by making way for all its children.
type Frontier struct {
	tree     Tree
	long     bool // units are named and weighed, and make tasks of an even size
	pace     Pace // of a long iteration
	forecast float64
	cut      int64 // the nodes that cutting took, until they are reported

	mu          sync.Mutex
	waiting     []Unit // the next is last
	lent        []*task
	done, spent float64
	// torn is set while units are in neither list. If a panic leaves it set, units
	// may be lost, so the frontier is never refuted or recorded.
	torn bool
}

// NewFrontier begins a short iteration, in which each unit is a task.
func NewFrontier(tree Tree) *Frontier {
	f := &Frontier{tree: tree}
	f.waiting, f.cut = tree.Cut(false)
	for i := range f.waiting {
		f.waiting[i].share = 1 / float64(len(f.waiting))
	}
	slices.Reverse(f.waiting)
	f.spent = float64(f.cut)
	return f
}

// Resume begins a long iteration of about so many nodes, or takes up a saved one.
func Resume(tree Tree, forecast float64, from checkpoint.State, pace Pace) *Frontier {
	f := &Frontier{tree: tree, long: true, pace: pace, forecast: forecast, done: from.Done, spent: from.Spent}
	if len(from.Open) == 0 {
		units, nodes := tree.Cut(true)
		from.Open, f.cut, f.done, f.spent = pathsOf(units), nodes, 0, float64(nodes)
	}
	f.waiting = f.weigh(from.Open, 1-f.done)
	slices.Reverse(f.waiting)
	return f
}

// weigh divides a share among paths, and drops those that are refuted at sight.
func (f *Frontier) weigh(paths []Path, share float64) (units []Unit) {
	var sum float64
	for _, path := range paths {
		if weight := f.tree.Weigh(path); weight > 0 {
			units, sum = append(units, Unit{Path: path, share: weight}), sum+weight
		}
	}
	if len(units) == 0 {
		f.done += share
	}
	for i := range units {
		units[i].share *= share / sum
	}
	return units
}

// split makes the parts of a unit wait in its place, the largest next.
func (f *Frontier) split(u Unit, paths []Path) {
	parts := f.weigh(paths, u.share)
	slices.SortStableFunc(parts, func(a, b Unit) int { return cmp.Compare(a.share, b.share) })
	f.waiting = append(f.waiting, parts...)
}

// lend returns the next task for one of so many threads, or nil if no unit waits.
// In a long iteration large units are split and small ones gathered, and tasks shrink towards the end.
func (f *Frontier) lend(threads int) *task {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.torn {
		return nil
	}
	f.torn = true
	total := (f.spent + trust*f.forecast + 1) / (f.done + trust)
	size := min(max(total*(1-f.done)/float64(tasksAhead*threads), f.pace.SmallestTask), f.pace.LargestTask) / total
	t := new(task)
	for share, steps := 0.0, 0; len(f.waiting) > 0 && (len(t.units) == 0 || f.long && share < size && steps < taskSteps); {
		u := f.waiting[len(f.waiting)-1]
		f.waiting = f.waiting[:len(f.waiting)-1]
		if f.long && u.share > size {
			if children, ok := f.tree.Children(u.Path); ok {
				f.split(u, children)
				continue
			}
		}
		t.units, share, steps = append(t.units, u), share+u.share, steps+len(u.Path)+1
	}
	f.torn = false
	if len(t.units) == 0 {
		return nil
	}
	f.lent = append(f.lent, t)
	return t
}

// settle takes a task back. The units that it did not refute wait again, and
// if it was overdue the first of them is split. A task counts only once.
func (f *Frontier) settle(t *task, out Outcome, overdue bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.Index(f.lent, t)
	if i < 0 || f.torn {
		return
	}
	f.torn = true
	f.lent, f.spent = slices.Delete(f.lent, i, i+1), f.spent+float64(out.Nodes)
	for _, u := range t.units[:out.Refuted] {
		f.done += u.share
	}
	for i, u := range slices.Backward(t.units[out.Refuted:]) {
		if i == 0 && overdue {
			parts, _ := CutLevels(f.tree, u.Path, overdueParts)
			f.split(u, pathsOf(parts))
		} else {
			f.waiting = append(f.waiting, u)
		}
	}
	f.torn = false
}

// open returns the number of units that wait, and whether every unit is refuted.
func (f *Frontier) open() (waiting int, refuted bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.waiting), len(f.waiting) == 0 && len(f.lent) == 0 && !f.torn
}

// Progress returns the share of the iteration that is refuted, and its nodes so far.
func (f *Frontier) Progress() (done, nodes float64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return min(f.done, 1), f.spent
}

// Record writes a long iteration into a state. Lent units are open.
func (f *Frontier) Record(s *checkpoint.State) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.torn {
		return
	}
	if len(f.waiting) == 0 && len(f.lent) == 0 {
		return // no open units would read as an iteration that has not begun
	}
	s.Open, s.Done, s.Spent = make([]Path, 0, len(f.waiting)), min(f.done, 1), f.spent
	for _, t := range f.lent {
		s.Open = append(s.Open, pathsOf(t.units)...)
	}
	for _, u := range slices.Backward(f.waiting) {
		s.Open = append(s.Open, u.Path)
	}
}
