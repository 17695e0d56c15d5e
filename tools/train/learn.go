package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

const (
	// samples is how many boards of each level stand for all in the gradient.
	samples = 2
	// patience is the levels without a better score after which a beam has failed.
	patience = 50
	// stallLevels, the last before a failed beam's best board, led it astray and teach nothing.
	stallLevels = 30
)

// node is a board that the beam kept.
type node struct {
	parent, score int32
	branch        int32 // its index in branches, or 0
	edge          beam.Edge
}

// branch is a node that was drawn, or has a descendant that was.
type branch struct {
	node, child, sibling int32
	// drawn is its share of the samples of its level, and wanted the share that it should have.
	drawn, wanted float32
	// slopes holds the derivative of the loss by each set's price of the move to it.
	slopes [score.Sets]float32
}

// learner solves boards, and adds to the model's gradient. The softmax of a level's scores
// should pick the ancestors of the boards that deeper levels pick, and in the end those
// of the solution. The loss is the cross-entropy between the two.
type learner struct {
	*model
	random *rand.Rand
	width  int
	// lambda is that of TD(λ): a level is taught by the one that is k deeper in proportion to its kth power.
	lambda float32

	nodes    []node
	branches []branch    // the root's comes first
	levels   []int       // where each begins in nodes
	sets     []score.Set // by level
	touched  []int
	odds     []float64
}

func (l *learner) learn(ctx context.Context, d *deal) {
	g := d.next(l.random)
	manhattan := g.Manhattan()
	if manhattan == 0 {
		return
	}
	best := l.search(ctx, d, g)
	taught := best.Depth - stallLevels
	if d.boards++; best.Owed == 0 {
		d.solved, d.moves, d.manhattan, taught = d.solved+1, d.moves+int64(best.Depth), d.manhattan+manhattan, best.Depth-1
	}
	at := l.levels[best.Depth]
	for l.nodes[at].score != best.Score {
		at++
	}
	l.branches = append(l.branches[:0], branch{})
	end := l.branch(int32(at))
	end.drawn, end.wanted = 1, 1
	// The branches of one level follow those of the next deeper one.
	for depth, next := best.Depth, 1; depth > 0; depth-- {
		if depth < best.Depth {
			l.sample(l.levels[depth], l.levels[depth+1])
		}
		for last := len(l.branches); next < last; next++ {
			parent := l.branch(l.nodes[l.branches[next].node].parent)
			b := &l.branches[next]
			if depth <= taught {
				b.slopes[l.sets[depth]] += b.wanted - b.drawn
			}
			// A board's score is the sum of the prices on its path.
			for set, slope := range b.slopes {
				parent.slopes[set] += slope
			}
			parent.wanted += l.lambda*b.wanted + (1-l.lambda)*b.drawn
			b.sibling, parent.child = parent.child, int32(next)
		}
	}
	l.descend(g, 0)
}

// branch returns a node's branch, which it adds if need be.
func (l *learner) branch(at int32) *branch {
	n := &l.nodes[at]
	if n.branch == 0 && at != 0 {
		n.branch, l.branches = int32(len(l.branches)), append(l.branches, branch{node: at})
	}
	return &l.branches[n.branch]
}

// search runs the beam, keeps its tree, and returns its best board.
func (l *learner) search(ctx context.Context, d *deal, g *grid.Grid) beam.Record {
	b := d.beam
	b.Start(g, beam.Goal{})
	l.nodes, l.levels = append(l.nodes[:0], node{}), append(l.levels[:0], 0, 1)
	set := score.Trail
	if d.walk == 0 {
		set = score.SetFor(g.Open, int64(b.Leader.Owed), d.multi)
	}
	l.sets = append(l.sets[:0], set)
	for b.Best.Owed > 0 && b.Leader.Depth-b.Best.Depth < patience {
		if d.walk == 0 {
			set = min(set, score.SetFor(g.Open, int64(b.Leader.Owed), d.multi))
		}
		if b.Step(ctx, l.width, l.table(set)) == 0 {
			break
		}
		parents := l.levels[len(l.levels)-2]
		b.Leaves(func(parent int, e beam.Edge, score int32) {
			l.nodes = append(l.nodes, node{parent: int32(parents + parent), score: score, edge: e})
		})
		l.levels, l.sets = append(l.levels, len(l.nodes)), append(l.sets, set)
	}
	return b.Best
}

// likelihood is by how far a score is above the lowest of its level.
var likelihood = func() (table [32 * score.Unit]float64) {
	for i := range table {
		table[i] = math.Exp(-float64(i) / score.Unit)
	}
	return table
}()

// sample draws boards from a level's softmax, at even intervals.
func (l *learner) sample(first, end int) {
	level := l.nodes[first:end]
	lowest, total := int32(math.MaxInt32), 0.0
	for i := range level {
		lowest = min(lowest, level[i].score)
	}
	l.odds = l.odds[:0]
	for i := range level {
		total += likelihood[min(int(level[i].score-lowest), len(likelihood)-1)]
		l.odds = append(l.odds, total)
	}
	i, start := 0, l.random.Float64()
	for drawn := range samples {
		for i < len(level)-1 && l.odds[i] < (start+float64(drawn))*total/samples {
			i++
		}
		l.branch(int32(first + i)).drawn += 1.0 / samples
	}
}

// descend adds the slopes below a branch, on which the grid stands, to the terms of their moves.
func (l *learner) descend(g *grid.Grid, at int32) {
	for i := l.branches[at].child; i != 0; i = l.branches[i].sibling {
		m, count := beam.Slides(l.nodes[l.branches[i].node].edge)
		step := g.Steps()[m]
		for range count {
			l.slide(g, step, &l.branches[i].slopes)
		}
		l.descend(g, i)
		for range count {
			g.Shift(g.Blank - step)
		}
	}
}

// slide takes the blank one step, and adds the slopes to the terms that this changes.
func (l *learner) slide(g *grid.Grid, step grid.Cell, slopes *[score.Sets]float32) {
	const noise = 1e-3 // what rounding leaves of slopes that cancel
	note := func(term int) { l.touched = append(l.touched, term) }
	blank := g.Blank
	l.touched = l.touched[:0]
	l.terms.Touching(g, blank+step, note)
	before := len(l.touched)
	g.Shift(blank + step)
	l.terms.Touching(g, blank, note)
	for set, slope := range slopes {
		if max(slope, -slope) < noise {
			continue
		}
		gradient := l.of(l.gradient, score.Set(set))
		for _, term := range l.touched[:before] {
			gradient[term] -= slope
		}
		for _, term := range l.touched[before:] {
			gradient[term] += slope
		}
	}
}
