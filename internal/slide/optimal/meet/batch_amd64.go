//go:build !purego

package meet

import (
	"sync"
	"unsafe"

	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// These give the assembler the layouts of other packages.
type (
	probes pdb.Probes   //nolint:unused // used by the assembly
	rules  expand.Rules //nolint:unused // used by the assembly
	slide  expand.Slide //nolint:unused // used by the assembly
)

// verdict is which of four slides are kept, and which are asked.
type verdict struct {
	kept, asked           [4]uint16
	keptCount, askedCount uint64
}

// verdicts is indexed by two bits a slide: whether the bound rejects it, and whether it is beyond the threshold.
var verdicts = sync.OnceValue(func() *[256]verdict {
	var all [256]verdict
	for signs := range all {
		for i := range uint16(4) {
			switch v := &all[signs]; signs >> (2 * i) & 3 {
			case 0:
				v.kept[v.keptCount], v.keptCount = i, v.keptCount+1
			case 2:
				v.asked[v.askedCount], v.askedCount = i, v.askedCount+1
			}
		}
	}
	return &all
})

func (b *batch) list(r *rule, n int) int {
	if !expand.Accelerated || len(b.parents[:n]) == 0 {
		return b.listPortable(r.Side, n)
	}
	if r.fills {
		return listAVX2(b, r.Side, n, unsafe.SliceData(r.store), len(r.store), 0)
	}
	return listAVX2(b, r.Side, n, unsafe.SliceData(r.store), 0, len(r.store))
}

func (b *batch) judge(threshold, n int) (kept, asked int) {
	if !expand.Accelerated || n == 0 {
		return b.judgePortable(threshold, n)
	}
	*(*[3]counts)(b.counts[n:]) = [3]counts{{-1}, {-1}, {-1}} // so that the bound rejects the spare lanes
	return judgeAVX2(b, threshold, n, verdicts())
}

func (b *batch) build(s *Side, out []node) bool {
	if !expand.Accelerated || len(out) == 0 {
		return b.buildPortable(s, out)
	}
	return buildAVX2(b, s, &out[0], len(out))
}

// listAVX2 also prefetches the automaton's rows, and the store's words for the parents or
// for the children. It is given the store's length for those that need it, and 0 for the others.
//
//go:noescape
func listAVX2(b *batch, s *Side, n int, store *uint64, forParents, forChildren int) (slides int)

//go:noescape
func judgeAVX2(b *batch, threshold, n int, all *[256]verdict) (kept, asked int)

//go:noescape
func buildAVX2(b *batch, s *Side, out *node, n int) (solved bool)
