// Package beam finds short solutions without a proof, on pattern databases:
// of each depth it keeps only the nodes that both views put nearest the goal.
package beam

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
)

const (
	// MinWidth is the width to which a late beam narrows.
	MinWidth = 32
	// MaxWidth keeps the numbers of checkpoints within a node's path.
	MaxWidth = 1 << 21
	// NodeBytes is the memory for each unit of width.
	NodeBytes = 2*fanOut*(96+8) + 8*4 + 128

	fanOut     = 3 // room for children; there are about two a node
	laneWidth  = 2048
	maxLanes   = 16
	checkEvery = 16 // moves between checkpoints
)

// Search is one beam. Nodes that cannot finish within the root's budget are
// dropped, so a known solution both tightens the beam and is beaten by it.
type Search struct {
	Engine expand.Engine
	Root   expand.Node
	Width  int
	// Deadline, if set, narrows the beam as far as is needed to finish by then.
	Deadline time.Time
	Cores    *budget.Cores
	// Report, if set, is called after each depth with its nodes and the share done.
	Report func(nodes int64, done float64)
}

// Run returns the solution that the beam finds before ctx ends, if any.
func (s Search) Run(ctx context.Context) (moves []board.Move, found bool, err error) {
	if s.Root.Solved() {
		return nil, true, nil
	}
	ranker := newRanker(s.Engine)
	lanes := make([]*lane, max(1, min(s.Cores.Available(), s.Width/laneWidth, maxLanes)))
	for i := range lanes {
		if lanes[i], err = newLane(ranker, i, len(lanes), s.Width); err != nil {
			return nil, false, err
		}
		defer lanes[i].free()
	}
	s.Root.Note = ranker.spread(&s.Root)
	lanes[0].batch.Parents[0] = s.Root
	lanes[0].expand(1, 0)

	pace := pace{deadline: s.Deadline, since: time.Now()}
	for depth := 1; err == nil; depth++ {
		nodes := 0
		for _, l := range lanes {
			if l.goal != nil {
				return trace(lanes, l.goal.Path, depth), true, nil
			}
			nodes += l.expanded
			l.turn()
		}
		if nodes == 0 {
			break
		}
		pace.count(nodes)
		if s.Report != nil {
			s.Report(int64(nodes), float64(depth)/float64(s.Root.Left))
		}
		width := pace.width(s.Width, int(s.Root.Left)-depth)
		cut := choose(lanes, width)
		err = s.Cores.Each(ctx, len(lanes), func(i int) bool {
			lanes[i].advance(func() error { return s.Cores.Poll(ctx) }, lanes, cut, depth)
			return true
		})
	}
	return nil, false, err
}

// cut says which nodes of a depth go on: all above a merit, and some with it.
type cut struct {
	merit uint64
	ties  int // in each lane
}

func choose(lanes []*lane, width int) cut {
	room := width
	for merit := maxMerit; merit >= 0; merit-- {
		count := 0
		for _, l := range lanes {
			count += int(l.last.merits[merit])
		}
		if count >= room {
			return cut{uint64(merit), room/len(lanes) + 1}
		}
		room -= count
	}
	return cut{0, width}
}

// trace returns the moves that a path stands for. Above its last few moves it
// holds the number of a checkpoint, which is an earlier path.
func trace(lanes []*lane, path uint64, length int) []board.Move {
	if length == 0 {
		return nil
	}
	count := (length-1)%checkEvery + 1
	checkpoint := int(path >> (2 * count))
	earlier := lanes[checkpoint%len(lanes)].checkpoints[checkpoint/len(lanes)]
	return expand.AppendPath(trace(lanes, earlier, length-count), path, count)
}

// pace fits a beam's width to its deadline, by the speed of its recent depths.
type pace struct {
	deadline, since time.Time
	nodes, seconds  float64 // decaying sums
}

func (p *pace) count(nodes int) {
	const decay = 0.8 // so that about the last five depths count
	now := time.Now()
	p.nodes, p.seconds, p.since = decay*p.nodes+float64(nodes), decay*p.seconds+now.Sub(p.since).Seconds(), now
}

// width spreads the time left over the depths left. Near the goal the tables
// are almost exact, so the last depths get less and less.
func (p *pace) width(most, depthsLeft int) int {
	const sample = 2000 // the fewest nodes that tell the speed
	if p.deadline.IsZero() || p.nodes < sample || p.seconds == 0 {
		return most
	}
	const tail, fewest = 18, 6
	nodesLeft := time.Until(p.deadline).Seconds() * p.nodes / p.seconds
	return max(MinWidth, int(min(float64(most), nodesLeft/float64(max(depthsLeft-tail, fewest)))))
}
