package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/beam"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

const (
	// samples is how many boards of each level stand for all in the gradient.
	samples = 2
	// foresight is the λ of TD(λ): a level is taught by the one that is k deeper in proportion to its kth power.
	foresight = 0.98
	// patience is the levels without a better score after which a beam has failed.
	patience = 50
	// stallLevels, the last before a failed beam's best board, led it astray and teach nothing.
	stallLevels = 30
)

// node is a board that the beam kept.
type node struct {
	parent, score int32
	move          board.Move
	set           uint8 // that priced the move
	// drawn is its share of the samples of its level, and wanted the share that it should have.
	drawn, wanted float32
	// slope is the derivative of the loss by the move's price.
	slope float32
	// child and sibling link the nodes that have a slope, or a descendant with one.
	child, sibling int32
}

// learner solves boards, and adds to the model's gradient. The softmax of a level's scores
// should pick the ancestors of the boards that deeper levels pick, and in the end those
// of the solution. The loss is the cross-entropy between the two.
type learner struct {
	*model
	random *rand.Rand
	width  int

	nodes  []node
	levels []int // where each begins in nodes
	odds   []float64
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
	l.nodes[at].drawn, l.nodes[at].wanted = 1, 1
	for depth := best.Depth; depth > 0; depth-- {
		first := l.levels[depth]
		level := l.nodes[first:l.levels[depth+1]]
		if depth < best.Depth {
			l.sample(level)
		}
		for i := range level {
			n := &level[i]
			if n.drawn == 0 && n.child == 0 {
				continue
			} else if depth <= taught {
				n.slope += n.wanted - n.drawn
			}
			// A board's score is the sum of the prices on its path.
			parent := &l.nodes[n.parent]
			n.sibling, parent.child = parent.child, int32(first+i)
			parent.slope += n.slope
			parent.wanted += foresight*n.wanted + (1-foresight)*n.drawn
		}
	}
	l.descend(g, 0)
}

// search runs the beam, keeps its tree, and returns its best board.
func (l *learner) search(ctx context.Context, d *deal, g *grid.Grid) beam.Record {
	b := d.beam
	b.Start(g, beam.Goal{})
	l.nodes, l.levels = append(l.nodes[:0], node{}), append(l.levels[:0], 0, 1)
	set := score.Trail
	if d.walk == 0 {
		set = score.SetFor(g.Open, int64(b.Leader.Owed))
	}
	// A step keeps the moves that the one before it priced.
	for priced := set; b.Best.Owed > 0 && b.Leader.Depth-b.Best.Depth < patience; priced = set {
		if d.walk == 0 {
			set = min(set, score.SetFor(g.Open, int64(b.Leader.Owed)))
		}
		if b.Step(ctx, l.width, l.table(set)) == 0 {
			break
		}
		parents := l.levels[len(l.levels)-2]
		b.Leaves(func(parent int, m board.Move, score int32) {
			l.nodes = append(l.nodes, node{parent: int32(parents + parent), score: score, move: m, set: uint8(priced)})
		})
		l.levels = append(l.levels, len(l.nodes))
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
func (l *learner) sample(level []node) {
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
		level[i].drawn += 1.0 / samples
	}
}

// descend adds the slopes below a node, on which the grid stands, to the terms of their moves.
func (l *learner) descend(g *grid.Grid, at int32) {
	for i := l.nodes[at].child; i != 0; i = l.nodes[i].sibling {
		n, blank := &l.nodes[i], g.Blank
		gradient, slope := l.of(l.gradient, score.Set(n.set)), n.slope
		from := blank + g.Steps()[n.move]
		l.terms.Touching(g, from, func(term int) { gradient[term] -= slope })
		g.Shift(from)
		l.terms.Touching(g, blank, func(term int) { gradient[term] += slope })
		l.descend(g, i)
		g.Shift(blank)
	}
}
