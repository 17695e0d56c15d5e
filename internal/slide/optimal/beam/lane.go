package beam

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

// lane is one thread's part of a beam. It expands the nodes whose hash falls to
// it, whichever lane made them, so it alone meets their duplicates.
type lane struct {
	index, lanes int
	ranker       *ranker
	batch        expand.Batch
	last, next   level
	seen         []uint32 // part of the hash of recently expanded nodes
	checkpoints  []uint64
	memory       *tablefile.Block

	expanded int
	goal     *expand.Node
}

// level is the nodes that a lane made at one depth.
type level struct {
	nodes  []expand.Node
	keys   []uint64 // for each node in use: its hash, with its merit as the low bits
	merits [maxMerit + 1]int32
}

func newLane(j *ranker, index, lanes, width int) (*lane, error) {
	share := width/lanes + 1
	room, slots := fanOut*share+expand.MaxChildren, 1<<bits.Len(uint(4*share))
	const nodeSize = int(unsafe.Sizeof(expand.Node{}))
	memory, err := tablefile.Alloc(2*room*(nodeSize+8) + 4*slots)
	if err != nil {
		return nil, err
	}
	l := &lane{index: index, lanes: lanes, ranker: j, memory: memory}
	l.batch.Use(j.Engine)
	rest := memory.Bytes
	take := func(size int) (bytes []byte) {
		bytes, rest = rest[:size], rest[size:]
		return bytes
	}
	l.last.nodes, l.next.nodes = tablefile.View[expand.Node](take(room*nodeSize)), tablefile.View[expand.Node](take(room*nodeSize))
	l.last.keys, l.next.keys = tablefile.View[uint64](take(room * 8))[:0], tablefile.View[uint64](take(room * 8))[:0]
	l.seen = tablefile.View[uint32](rest)
	return l, nil
}

func (l *lane) free() { l.memory.Free() }

// turn makes the nodes just made the ones to expand.
func (l *lane) turn() {
	l.last, l.next = l.next, level{nodes: l.last.nodes, keys: l.last.keys[:0]}
	l.expanded = 0
}

// add takes in the n nodes that have been written after those in use.
func (v *level) add(n int, j *ranker) {
	nodes := v.nodes[len(v.keys):][:n]
	for i := range nodes {
		merit := j.merit(&nodes[i])
		v.keys = append(v.keys, nodes[i].Hash()&^maxMerit|merit)
		v.merits[merit]++
	}
}

// advance expands this lane's nodes of those that make the cut.
func (l *lane) advance(poll func() error, lanes []*lane, c cut, depth int) {
	const stretch = 1024
	var picks [stretch]uint16
	shift := 64 - bits.TrailingZeros(uint(len(l.seen)))
	n := 0
	for _, maker := range lanes {
		for start := 0; start < len(maker.last.keys); start += stretch {
			keys, nodes := maker.last.keys[start:min(start+stretch, len(maker.last.keys))], maker.last.nodes[start:]
			if start%(16*stretch) == 8*stretch && poll() != nil {
				return
			}
			// Two passes without branches, so that the misses of the second overlap.
			picked, fresh := 0, 0
			for i, key := range keys {
				mine := oneIf(int(uint8(key>>16))*l.lanes>>8 == l.index)
				picks[picked%stretch] = uint16(i)
				picked += mine & (oneIf(key&maxMerit > c.merit) | oneIf(key&maxMerit == c.merit)&oneIf(c.ties > 0))
				c.ties -= mine & oneIf(key&maxMerit == c.merit)
			}
			for _, i := range picks[:picked] {
				slot, print := &l.seen[keys[i]>>(shift&63)], uint32(keys[i]>>meritBits)
				picks[fresh%stretch] = i
				fresh += oneIf(*slot != print)
				*slot = print
			}
			for _, i := range picks[:fresh] {
				l.batch.Parents[n] = nodes[i]
				if n++; n == expand.MaxParents {
					if !l.expand(n, depth) {
						return
					}
					n = 0
				}
			}
		}
	}
	l.expand(n, depth)
}

// expand expands the batch, and reports whether there is reason and room to go on.
func (l *lane) expand(n, depth int) bool {
	if depth%checkEvery == 0 {
		for i := range l.batch.Parents[:n] {
			p := &l.batch.Parents[i]
			l.checkpoints = append(l.checkpoints, p.Path)
			p.Path = uint64((len(l.checkpoints)-1)*l.lanes + l.index)
		}
	}
	out := l.next.nodes[len(l.next.keys):]
	children, solved := l.batch.Expand(n, out)
	l.expanded += n
	if solved {
		l.goal = &out[slices.IndexFunc(out[:children], func(n expand.Node) bool { return n.Solved() })]
		return false
	}
	l.next.add(children, l.ranker)
	return len(out)-children >= expand.MaxChildren
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
