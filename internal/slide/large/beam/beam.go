// Package beam is a beam search on a grid of any size, ranked by the learned score.
//
// It stores no boards. The leaves are kept in the order of their tree, and a grid walks
// from each to the next, so a node costs the same on any board and dead branches leave
// nothing behind. A wide beam is cut into lanes, one for each thread.
package beam

import (
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

const (
	// LeafBytes is the memory for each unit of width, with room for buffers to grow.
	LeafBytes = 320
	// SharedCellBytes and LaneCellBytes are the memory for each entry of a grid's Tile.
	SharedCellBytes, LaneCellBytes = 40, 17
	// laneWidth is the fewest leaves that repay waking a thread for each level.
	laneWidth = 600
)

// Goal says which tiles a search must bring home, its targets, and how it is urged to.
// The weights are in the units of the score.
type Goal struct {
	// Line holds the targets. If it has no length, all tiles are targets.
	Line grid.Line
	// Blind counts boards as the same when their targets and blanks are.
	Blind bool
	// Urgency is added to the score for each step of a target's way home.
	Urgency int32
	// Pull is added to a board's rank for each step from the blank to the first target that is not placed.
	Pull int32
}

// Record is a board that the search has met. One whose targets are placed beats any other.
type Record struct {
	Depth int
	// Score counts from the root.
	Score int32
	// Owed is the steps that the targets are from home.
	Owed int32
}

func (r Record) beats(other Record) bool {
	if (r.Owed == 0) != (other.Owed == 0) {
		return r.Owed == 0
	}
	return r.Score < other.Score
}

// Beam makes one search after another on grids of one size. Once the context of
// a step has ended, only Start and Commit may be called.
type Beam struct {
	// Best is the best board so far, and Leader the best of the deepest level.
	Best, Leader Record

	cores    *budget.Cores
	maxLanes int
	rules
	root      *grid.Grid
	lanes     []*lane // those in use, in the order of the tree; the capacity holds the others
	bestMoves []byte
	salt      uint32
	merged    leaves
}

// New returns a beam for grids like g, with no more open. It runs on at most so many threads.
// A level is one slide, or in the multi-tile metric one push.
func New(g *grid.Grid, multiTile bool, cores *budget.Cores, threads int) *Beam {
	b := &Beam{cores: cores, maxLanes: max(1, threads)}
	b.edgeBits = slideBits
	if multiTile {
		b.edgeBits = pushBits
	}
	b.measure(g)
	return b
}

// Start makes g the root and the only leaf. It must not change until Commit.
func (b *Beam) Start(g *grid.Grid, goal Goal) {
	b.root = g
	b.Leader = Record{Owed: b.aim(g, goal)}
	b.Best, b.bestMoves = b.Leader, b.bestMoves[:0]
	b.salt = b.salt*747796405 + 2891336453 // a new one voids the hashes that were seen
	b.lanes = b.lanes[:0]
	first := b.addLane()
	first.list = append(first.list, leaf{hash: b.salt, owed: b.Leader.Owed})
	first.expanded = false
}

// addLane puts one more lane to use, with no leaves.
func (b *Beam) addLane() *lane {
	n := len(b.lanes)
	if b.lanes = slices.Grow(b.lanes, 1)[:n+1]; b.lanes[n] == nil {
		b.lanes[n] = newLane(&b.rules, b.root)
	}
	l := b.lanes[n]
	l.follow(b.root)
	l.clear()
	return l
}

// Step goes one level deeper, keeps about width boards there, and scores them and their
// children by the table. It returns how many it kept, which is 0 if none are left or ctx has ended.
func (b *Beam) Step(ctx context.Context, width int, table *score.Table) (kept int) {
	changed := b.price(table) && b.Leader.Depth > 0
	poll := func() bool { return b.cores.Poll(ctx) == nil }
	if first := b.lanes[0]; !first.expanded {
		first.expand(poll)
	}
	cut := cutFor(b.lanes, width)
	expand := func(l *lane) bool { return (!changed || l.rescore(poll)) && l.expand(poll) }
	if lanes := min(b.maxLanes, max(1, width/laneWidth)); b.balanced(lanes) {
		b.each(ctx, func(l *lane) bool { return l.descend(cut, poll) && expand(l) })
	} else if b.each(ctx, func(l *lane) bool { return l.descend(cut, poll) }); ctx.Err() == nil {
		b.rebalance(lanes)
		b.each(ctx, expand)
	}
	if ctx.Err() != nil {
		return 0
	}
	var leading *lane
	for _, l := range b.lanes {
		if kept += len(l.list); len(l.list) > 0 && (leading == nil || l.leader.beats(leading.leader)) {
			leading = l
		}
	}
	if leading != nil {
		b.Leader, b.focus = leading.leader, leading.nextFocus
		if b.Leader.beats(b.Best) || changed && b.Best.Owed > 0 {
			b.Best, b.bestMoves = b.Leader, append(b.bestMoves[:0], leading.leaderMoves...)
		}
	}
	return kept
}

func (b *Beam) each(ctx context.Context, do func(*lane) bool) {
	if len(b.lanes) == 1 {
		do(b.lanes[0])
		return
	}
	_ = b.cores.Each(ctx, len(b.lanes), func(i int) bool { return do(b.lanes[i]) }) // the caller looks at ctx
}

// balanced reports whether there are so many lanes, and none has much more than its share.
func (b *Beam) balanced(lanes int) bool {
	const slack = 1.06
	total, most := 0, 0
	for _, l := range b.lanes {
		total, most = total+len(l.list), max(most, len(l.list))
	}
	return len(b.lanes) == lanes && float64(most*lanes) <= slack*float64(total)
}

// rebalance shares the leaves evenly among so many lanes.
func (b *Beam) rebalance(lanes int) {
	b.merged.clear()
	for _, l := range b.lanes {
		b.merged.join(&l.leaves)
	}
	for len(b.lanes) < lanes {
		b.addLane()
	}
	b.lanes = b.lanes[:lanes]
	b.merged.split(b.lanes)
}

// Sample returns a grid that stands on one of the latest boards. It must not be changed.
func (b *Beam) Sample() *grid.Grid { return b.lanes[0].Grid }

// Commit plays the moves to the best board on the root, as far as
// the first board on which the targets are placed.
func (b *Beam) Commit() {
	g := b.root
	owed := b.owed(g)
	for _, e := range b.bestMoves {
		m, count := Slides(e)
		for range count {
			from := g.Blank + b.steps[m]
			tile := g.Tile[from]
			owed += b.tiles[tile].target * (g.Distance(g.Blank, tile) - g.Distance(from, tile))
			g.Slide(from)
			if owed == 0 {
				return
			}
		}
	}
}

// Leaves calls visit with each board of the deepest level of a beam on one thread: its
// parent's index in the level before, the edge from there, and its score.
func (b *Beam) Leaves(visit func(parent int, e Edge, score int32)) {
	for _, l := range b.lanes[0].list {
		visit(int(l.origin>>b.edgeBits), b.edgeOf(l.origin), l.score)
	}
}

const unranked = math.MaxInt32
