package staged

import (
	"time"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

const (
	// minWidth is the narrowest beam that does better than no search.
	minWidth = 12
	// firstNodeTime is a guess at a node's nanoseconds, until they are measured.
	firstNodeTime = 200
	// pushTileTime is the same for each tile that a push may take, and pushesPerWork the levels of random boards from 10×10 to 30×30.
	pushTileTime, pushesPerWork = 50, 0.45
	// levelNodes is the fixed cost of a level, in nodes.
	levelNodes = 4
	// lookNodes is the fewest nodes between two looks at the clock.
	lookNodes = 1500
	// priorShare is how much of a pass the last pass's record counts for.
	priorShare = 0.5
	// What a beam leaves behind on a large board must be untangled in time: construction would cross
	// the solved ground, and add a tenth to the length. So a pass keeps spareCellTime for each cell, up to
	// 1/sparePart of its time, and untangles no wider than spareWidth. Measured on seeded 100×100 boards.
	spareCellTime, sparePart, spareWidth = 40 * time.Microsecond, 2, 60
)

// pacer sets the width at which the rest of a pass just fills its time. It
// measures as it goes, so a busy machine or a hard board narrows the beam.
type pacer struct {
	maxWidth int

	nodeTime      float64 // nanoseconds, lately
	levelsPerWork float64 // in the last whole pass

	end, looked    time.Time
	spare          time.Duration // before end, which no width is planned to fill
	width          int
	late           bool
	startWork      float64
	levels, unpaid int // unpaid counts the nodes since the last look
}

func newPacer(maxWidth int) pacer {
	return pacer{maxWidth: maxWidth, nodeTime: firstNodeTime, levelsPerWork: 1.5}
}

// work is roughly in proportion to the levels that solving a grid takes. Tiles
// are few to choose from in the end, so their last steps count for more.
func work(g *grid.Grid) float64 {
	sum := 8
	for c := range g.Cells {
		if c != g.Blank && g.Tile[c] != c {
			sum += int(g.Distance(c, g.Tile[c])) + 2
		}
	}
	return float64(sum)
}

// finishTime is ample for finishing a grid without search.
func finishTime(r grid.Rect, work float64) time.Duration {
	const moveTime = 90 // nanoseconds: three times what an idle core takes
	return time.Duration(moveTime * (3*work + min(100*work, float64(r.Area()*min(r.Width(), r.Height())/2))))
}

// pushNodeTime is a guess at a node's nanoseconds in the multi-tile metric, where it has a child for each tile of a line.
func pushNodeTime(r grid.Rect) float64 { return pushTileTime * float64(r.Width()+r.Height()) / 2 }

// leastTime is about what a pass takes at the narrowest.
func leastTime(g *grid.Grid, multiTile bool) time.Duration {
	const levelTime = firstNodeTime * (minWidth + levelNodes)
	if multiTile {
		return time.Duration(pushNodeTime(g.Open) * (minWidth + levelNodes) * pushesPerWork * work(g))
	}
	if manhattan := g.Manhattan(); wantsSweeps(g, manhattan) {
		return time.Duration(200*manhattan + sweptLevels*levelTime*int64(g.Open.Area()))
	}
	return time.Duration(levelTime * work(g))
}

// start begins a pass that must be over by end.
func (p *pacer) start(g *grid.Grid, end time.Time) {
	p.end, p.looked, p.startWork, p.levels, p.unpaid = end, time.Now(), work(g), 0, 0
	p.spare = min(spareCellTime*time.Duration(g.Open.Area()), end.Sub(p.looked)/sparePart)
	p.plan(g, p.startWork)
}

// useSpare runs f in the spare time, at a narrow width.
func (p *pacer) useSpare(g *grid.Grid, f func()) {
	widest := p.maxWidth
	p.maxWidth, p.spare = min(widest, spareWidth), 0
	p.plan(g, work(g))
	f()
	p.maxWidth = widest
}

// finish notes that the pass ran to its end.
func (p *pacer) finish() {
	if !p.late {
		p.levelsPerWork = max(pushesPerWork/2, float64(p.levels)/p.startWork)
	}
}

// level notes a level of so many nodes, one of which is on the grid.
func (p *pacer) level(g *grid.Grid, nodes int) {
	p.levels++
	if p.unpaid += nodes + levelNodes; p.unpaid < max(lookNodes, g.Open.Area()/2) {
		return
	}
	now := time.Now()
	spent := now.Sub(p.looked)
	// The speed is a mean over about a tenth of the time that is left.
	weight := min(1, 10*float64(spent)/float64(max(1, p.end.Sub(now))))
	p.nodeTime += weight * (float64(spent)/float64(p.unpaid) - p.nodeTime)
	p.looked, p.unpaid = now, 0
	p.plan(g, work(g))
}

func (p *pacer) plan(g *grid.Grid, workLeft float64) {
	prior := priorShare * p.startWork
	levelsPerWork := (float64(p.levels) + prior*p.levelsPerWork) / (max(0, p.startWork-workLeft) + prior)
	left := p.end.Sub(p.looked) - finishTime(g.Open, workLeft)
	p.width, p.late = int(p.affordable(left-p.spare, levelsPerWork*workLeft)), left <= 0
}

// affordable returns the width at which so many levels fill the time.
func (p *pacer) affordable(left time.Duration, levels float64) float64 {
	width := float64(left)/(max(1, p.nodeTime)*levels) - levelNodes
	return min(max(width, minWidth), float64(p.maxWidth))
}
