package kernel

import (
	"math/bits"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
)

// Beam is a search that keeps only the best nodes at each depth.
type Beam struct {
	Guide
	// End is the one that it aims for.
	End   int
	Width int
	// Limit is the longest solution that is of interest, and Likely about the length that it will find.
	Limit, Likely int
	// Deadline, if set, makes it narrow so as to end by then.
	Deadline time.Time
	Poll     proof.Poll
	// Meeting, if set, is a search that is at rest. Its nodes around the end are all targets for the beam.
	Meeting *Meeting
}

// NodeBytes returns the memory that a beam takes for each unit of its width.
func (b Beam) NodeBytes() int64 {
	const linkBytes, seenBytes, candidateBytes, readingBytes = 8, 8 * 8, 16, 8
	childrenEach := 2 * max(3, b.branching-1) // in two layers
	return int64(b.Limit*linkBytes + childrenEach*(len(b.start)+candidateBytes+(views+1)*readingBytes) + seenBytes)
}

// layer is the candidates at one depth.
type layer struct {
	entries  []candidate
	states   []byte
	readings []reading
}

// candidate is a node that may be kept.
type candidate struct {
	link
	depth uint16
	ahead int16
	score int32 // lower is better
}

// link is a node that was kept.
type link struct {
	parent uint32
	via    uint16
}

// beamRun is the state of a beam.
type beamRun struct {
	Beam
	brood  brood
	births []candidate // of the brood
	// layers is a ring, since an edge may lead several depths on.
	layers []layer
	spare  []layer
	links  [][]link // in pages
	count  uint32
	// seen holds the hashes of recent nodes. One that is lost only lets a duplicate through.
	seen    []uint64
	chosen  []uint32
	hashes  []uint64
	touched uint64
	// best is the shortest solution so far.
	best []board.Move
}

// Run returns a solution, or else the moves of a forward beam to the board that seemed nearest to the goal.
func (b Beam) Run() (moves []board.Move, solved bool, err error) {
	r := beamRun{Beam: b, brood: brood{Space: b.Space, estimators: b.scorers(b.End)}, layers: make([]layer, b.longest+1)}
	r.seen = make([]uint64, 4<<bits.Len(uint(max(b.Width, 1<<10))))
	for _, at := range b.origins(b.End) {
		r.offer(candidate{link: link{noNode, noEdge}}, at, r.brood.read(at))
	}
	nearest, target := candidate{link: link{noNode, noEdge}, ahead: MaxLength}, &b.ends[b.End]
	began, kept := time.Now(), 0
	for depth, idle := 0, 0; depth <= r.Limit && idle <= b.longest && err == nil; depth++ {
		l := &r.layers[depth%len(r.layers)]
		idle++
		if len(l.entries) == 0 {
			continue
		}
		idle = 0
		for i, e := range l.entries {
			if e.ahead <= 0 && b.meets(l.states[i*len(b.start):][:len(b.start)], target) {
				return r.solution(e, nil), true, nil
			} else if r.nearer(e, nearest) {
				nearest = e
			}
		}
		if !b.Deadline.IsZero() && kept > 1<<14 {
			nodesLeft := float64(kept) * float64(time.Until(b.Deadline)) / float64(time.Since(began))
			r.Width = max(1, min(b.Width, int(nodesLeft/float64(max(b.Likely-depth, int(nearest.ahead), 1)))))
		}
		r.choose(l)
		r.lookUp(l)
		kept += len(r.chosen)
		err = r.expand(l)
		r.spare, *l = append(r.spare, layer{l.entries[:0], l.states[:0], l.readings[:0]}), layer{}
	}
	if r.best != nil {
		return r.best, true, err
	} else if b.End == Forward {
		moves = r.solution(nearest, nil)
	}
	return moves, false, err
}

// nearer reports whether a node seems nearer to the target than another. An estimate in pushes is too coarse to tell alone.
func (r *beamRun) nearer(one, other candidate) bool {
	return one.ahead < other.ahead || r.multiTile && one.ahead == other.ahead && one.score < other.score
}

// solution returns the moves to a node, and along further edges.
func (r *beamRun) solution(last candidate, further []uint16) []board.Move {
	var edges []uint16
	for at := last.link; at.via != noEdge; at = r.links[at.parent>>pageBits][at.parent&(1<<pageBits-1)] {
		edges = append(edges, at.via)
	}
	slices.Reverse(edges)
	if edges = append(edges, further...); r.End == Backward {
		edges = r.reversed(edges)
	}
	return r.movesOf(edges)
}

// choose lists the best of a layer's nodes that are new.
func (r *beamRun) choose(l *layer) {
	stride, shift := len(r.start), 65-bits.Len(uint(len(r.seen)))
	r.hashes, r.chosen = r.hashes[:0], r.chosen[:0]
	lowest := l.entries[0].score
	for _, e := range l.entries {
		lowest = min(lowest, e.score)
	}
	var counts [512]int
	rank := func(e candidate) int { return min(int(e.score-lowest), len(counts)-1) }
	for _, e := range l.entries {
		counts[rank(e)]++
	}
	worst, room := 0, r.Width
	for ; worst < len(counts)-1 && counts[worst] < room; worst++ {
		room -= counts[worst]
	}
	for i, e := range l.entries {
		if at := rank(e); at < worst || at == worst && room > 0 {
			if at == worst {
				room--
			}
			r.chosen, r.hashes = append(r.chosen, uint32(i)), append(r.hashes, hash(l.states[i*stride:][:stride]))
		}
	}
	fresh := 0
	for i, h := range r.hashes {
		slot := &r.seen[h>>(shift&63)]
		if r.chosen[fresh], r.hashes[fresh] = r.chosen[i], h; *slot != h {
			fresh++
		}
		*slot = h
	}
	r.chosen, r.hashes = r.chosen[:fresh], r.hashes[:fresh]
}

// lookUp notes the solutions that lead from a chosen node through the meeting's nodes.
func (r *beamRun) lookUp(l *layer) {
	if r.Meeting == nil {
		return
	}
	const together = 256
	closed, stride := &r.Meeting.sides[1-r.End].closed, len(r.start)
	for i, h := range r.hashes {
		if i%together == 0 {
			r.touched += closed.touch(r.hashes[i:min(i+together, len(r.hashes))])
		}
		if met, _ := closed.find(l.states[int(r.chosen[i])*stride:][:stride], h); met != noNode {
			e := l.entries[r.chosen[i]]
			if _, _, rest := closed.head(met); int(e.depth)+rest <= r.Limit {
				r.Limit, r.best = int(e.depth)+rest-1, r.solution(e, r.reversed(closed.path(met)))
			}
		}
	}
}

// expand adds the children of the chosen nodes to the layers ahead.
func (r *beamRun) expand(l *layer) error {
	const together, pollEvery = 1 << 7, 1 << 13
	for stretch := range slices.Chunk(r.chosen, pollEvery) {
		for batch := range slices.Chunk(stretch, together) {
			r.brood.reset()
			r.births = r.births[:0]
			for _, i := range batch {
				r.keep(l, int(i))
			}
			r.brood.settle()
			for i, child := range r.births {
				at, readings := r.brood.child(i)
				r.offer(child, at, readings)
			}
		}
		if err := r.Poll(int64(len(stretch))); err != nil {
			return err
		}
	}
	return nil
}

// keep links the i-th node of a layer, and adds its children to the brood.
func (r *beamRun) keep(l *layer, i int) {
	stride, scorers := len(r.start), len(r.brood.estimators)
	n, from := l.entries[i], l.states[i*stride:][:stride]
	if r.count&(1<<pageBits-1) == 0 {
		r.links = append(r.links, make([]link, 0, min(1<<pageBits, r.Width*r.Likely)))
	}
	r.links[len(r.links)-1] = append(r.links[len(r.links)-1], n.link)
	for _, e := range r.onward(from, n.via) {
		r.brood.add(from, l.readings[i*scorers:][:scorers], e)
		r.births = append(r.births, candidate{link: link{r.count, e}, depth: n.depth + uint16(r.edges[e].length)})
	}
	r.count++
}

// offer scores a node, and adds it to its layer if the limit allows.
func (r *beamRun) offer(c candidate, at state, readings []reading) {
	ahead := r.Ends[r.End].after(at, readings)
	if int(c.depth)+ahead > r.Limit {
		return
	}
	c.ahead, c.score = int16(ahead), r.score(readings, ahead)
	l := &r.layers[uint32(c.depth)%uint32(len(r.layers))]
	if l.entries == nil && len(r.spare) > 0 {
		*l, r.spare = r.spare[len(r.spare)-1], r.spare[:len(r.spare)-1]
	}
	l.entries, l.states, l.readings = append(l.entries, c), append(l.states, at...), append(l.readings, readings...)
}
