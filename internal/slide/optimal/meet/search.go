package meet

import (
	"cmp"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/search/proof"
)

const (
	// pollEvery is how many nodes are expanded between looks at the clock.
	pollEvery = 1 << 13
	// maxCutDepth is as many moves as a node remembers.
	maxCutDepth = 31
)

var batches = sync.Pool{New: func() any { return new(batch) }}

// expandAll appends the children of any number of nodes to out. If that
// is the memory of the parents, there must be no more than a batch of them.
func (b *batch) expandAll(r *rule, parents, out []node) (children []node, solved bool) {
	for some := range slices.Chunk(parents, maxParents) {
		out = slices.Grow(out, 4*len(some))
		n, target := b.expand(r, copy(b.parents[:], some), out[len(out):cap(out)])
		out, solved = out[:len(out)+n], solved || target
	}
	return out, solved
}

// cut splits the tree below root into the subtrees of the first depth that has the wanted number, or that holds
// the target. Those with the most reserve, which are the largest, come first. It counts the nodes above them.
func (r *rule) cut(root node, want int) (units []node, nodes int64) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	units = []node{root}
	for depth, solved := 0, root.solved(); depth < maxCutDepth && len(units) < want && !solved; depth++ {
		nodes += int64(len(units))
		units, solved = b.expandAll(r, units, nil)
	}
	slices.SortFunc(units, func(a, b node) int {
		return cmp.Or(b.counts.reserve()-a.counts.reserve(), cmp.Compare(a.path, b.path))
	})
	return units, nodes
}

// search goes depth first through all that a rule keeps below a node. Unless it
// fills the store, it ends at the target, and returns the path that the target's node remembers, or else 0.
func (r *rule) search(root node, poll proof.Poll) (path uint64, err error) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	stack, nodes := append(b.stack[:0], root), 0
	for len(stack) > 0 && path == 0 && err == nil {
		top := max(0, len(stack)-maxParents)
		nodes += len(stack) - top
		var solved bool
		if stack, solved = b.expandAll(r, stack[top:], stack[:top]); solved && !r.fills {
			path = stack[top+slices.IndexFunc(stack[top:], func(n node) bool { return n.solved() })].path
		} else if nodes >= pollEvery {
			err, nodes = poll(int64(nodes)), 0
		}
	}
	_ = poll(int64(nodes)) // too late to stop anything
	b.stack = stack
	return path, err
}
