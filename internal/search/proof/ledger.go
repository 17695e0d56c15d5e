package proof

import (
	"cmp"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
)

const (
	// taskMoves bounds the sum of a task's paths, and so the size of its message.
	taskMoves = 1 << 15
	// overdueParts is how many units an overdue one is split into, at least.
	overdueParts = 32
	// trust is the share of an iteration that must be done for its own nodes
	// to count as much as the forecast.
	trust = 0.01
)

type unit struct {
	path  Path
	share float64 // of the iteration's nodes, by guess
}

// task is some units that are lent out together.
type task struct{ units []unit }

func (t *task) paths() []Path {
	paths := make([]Path, len(t.units))
	for i, u := range t.units {
		paths[i] = u.path
	}
	return paths
}

// ledger is the account of one iteration. Every part of the tree that is not
// refuted lies in exactly one unit, which either waits or is lent. A unit leaves
// only by being refuted, or by making way for all its children.
type ledger struct {
	tree     Tree
	forecast float64

	mu          sync.Mutex
	waiting     []unit // the next is last
	lent        []*task
	done, spent float64
}

func newLedger(tree Tree, forecast float64, from checkpoint.State) *ledger {
	l := &ledger{tree: tree, forecast: forecast, done: from.Done, spent: from.Spent}
	l.waiting = l.weigh(from.Open, 1-from.Done)
	slices.Reverse(l.waiting)
	return l
}

// weigh divides a share among paths, and drops those that are refuted at sight.
func (l *ledger) weigh(paths []Path, share float64) (units []unit) {
	var sum float64
	for _, path := range paths {
		if weight, _ := l.tree.Weigh(path); weight > 0 {
			units, sum = append(units, unit{path, weight}), sum+weight
		}
	}
	if len(units) == 0 {
		l.done += share
	}
	for i := range units {
		units[i].share *= share / sum
	}
	return units
}

// split returns a unit's children, the largest last. The goal cannot be split.
func (l *ledger) split(u unit) (parts []unit, ok bool) {
	if _, solved := l.tree.Weigh(u.path); solved {
		return []unit{u}, false
	}
	var paths []Path
	for m := range board.Down + 1 {
		if len(u.path) == 0 || u.path[len(u.path)-1] != m.Reverse() {
			paths = append(paths, append(slices.Clip(u.path), m))
		}
	}
	parts = l.weigh(paths, u.share)
	slices.SortStableFunc(parts, func(a, b unit) int { return cmp.Compare(a.share, b.share) })
	return parts, true
}

// lend returns the next task for one of so many takers, or nil if no unit
// waits. Large units are split and small ones gathered, and tasks shrink
// towards the end, so that the takers finish together.
func (l *ledger) lend(takers int) *task {
	l.mu.Lock()
	defer l.mu.Unlock()
	total := (l.spent + trust*l.forecast + 1) / (l.done + trust)
	size := min(max(total*(1-l.done)/float64(8*takers), Pace.SmallestTask), Pace.LargestTask) / total
	t := new(task)
	for share, moves := 0.0, 0; len(l.waiting) > 0 && share < size && moves < taskMoves; {
		u := l.waiting[len(l.waiting)-1]
		l.waiting = l.waiting[:len(l.waiting)-1]
		if u.share > size {
			if parts, ok := l.split(u); ok {
				l.waiting = append(l.waiting, parts...)
				continue
			}
		}
		t.units, share, moves = append(t.units, u), share+u.share, moves+len(u.path)+1
	}
	if len(t.units) == 0 {
		return nil
	}
	l.lent = append(l.lent, t)
	return t
}

// settle takes a task back. The units that it did not refute wait again, and
// if it was overdue the first of them is split. A task counts only once.
func (l *ledger) settle(t *task, out Outcome, overdue bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.Index(l.lent, t)
	if i < 0 {
		return
	}
	l.lent, l.spent = slices.Delete(l.lent, i, i+1), l.spent+float64(out.Nodes)
	for _, u := range t.units[:out.Refuted] {
		l.done += u.share
	}
	for i, u := range slices.Backward(t.units[out.Refuted:]) {
		if i == 0 && overdue {
			l.waiting = append(l.waiting, l.shatter(u)...)
		} else {
			l.waiting = append(l.waiting, u)
		}
	}
}

// shatter splits a unit level by level until it has many parts.
func (l *ledger) shatter(u unit) []unit {
	parts := []unit{u}
	for more := true; more && len(parts) < overdueParts; {
		var finer []unit
		more = false
		for _, part := range parts {
			children, ok := l.split(part)
			finer, more = append(finer, children...), more || ok
		}
		parts = finer
	}
	return parts
}

// refuted reports whether every unit is accounted for.
func (l *ledger) refuted() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting) == 0 && len(l.lent) == 0
}

func (l *ledger) progress() (done, spent float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return min(l.done, 1), l.spent
}

// record writes the account into a state. Lent units are open.
func (l *ledger) record(s *checkpoint.State) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 && len(l.lent) == 0 {
		return // no open units would read as an iteration that has not begun
	}
	s.Open, s.Done, s.Spent = make([]Path, 0, len(l.waiting)), min(l.done, 1), l.spent
	for _, t := range l.lent {
		s.Open = append(s.Open, t.paths()...)
	}
	for _, u := range slices.Backward(l.waiting) {
		s.Open = append(s.Open, u.path)
	}
}
