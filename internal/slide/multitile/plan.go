package multitile

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
)

// The tiles of a pattern in the first plan and in the last.
const fewestTiles, mostTiles = 4, 7

// Plan is a choice of tables for a goal. It is comparable.
type Plan struct {
	targets [2]target // by the side of the last move
	tiles   int       // in each pattern
}

// Plans returns the plans for a goal of a tabled shape, the smallest first.
func Plans(goal board.Board) (plans []Plan) {
	var targets [2]target
	for side := range targets {
		targets[side], _ = targetOf(goal, side)
	}
	// Parity places the last two tiles, so a pattern without them is exact.
	most := min(max(goal.Size().Cells()-3, 2), mostTiles)
	for tiles := min(fewestTiles, most); tiles <= most; tiles++ {
		plans = append(plans, Plan{targets, tiles})
	}
	return plans
}

// patterns returns the plan's tables, each once.
func (p Plan) patterns() []Pattern {
	all := p.targets[rows].patterns(p.tiles)
	if p.targets[columns] != p.targets[rows] {
		all = append(all, p.targets[columns].patterns(p.tiles)...)
	}
	return all
}

// edges order the cells from the top, the bottom, the left and the right.
// Of the sets that were measured these need the fewest nodes.
var edges = [...]func(x, y int) int{
	func(x, y int) int { return y*MaxCells - x },
	func(x, y int) int { return x - y*MaxCells },
	func(x, y int) int { return x*MaxCells - y },
	func(x, y int) int { return y - x*MaxCells },
}

// patterns returns the tiles that are nearest to each edge.
func (t target) patterns(tiles int) (all []Pattern) {
	g := graphOf(t.size)
	blank := g.cell(rows, t.row, 0)
	for _, key := range edges {
		var cells []int
		for cell := range t.size.Cells() {
			if cell != blank {
				cells = append(cells, cell)
			}
		}
		slices.SortStableFunc(cells, func(a, b int) int {
			return cmp.Compare(key(g.line(columns, a), g.line(rows, a)), key(g.line(columns, b), g.line(rows, b)))
		})
		p := Pattern{Size: t.size, row: t.row}
		for _, cell := range cells[:tiles] {
			p.tiles |= 1 << g.slot(rows, cell, blank)
		}
		if !slices.Contains(all, p) {
			all = append(all, p)
		}
	}
	return all
}

const (
	// storeFrom is the size from which a table is slow enough to build to be worth a file.
	storeFrom = 1 << 18
	// buildNanos is the processor time to build a byte of a table, as measured.
	buildNanos = 80
)

// Tables is a plan's tables, ready to be searched with.
type Tables struct {
	views [2][]*view // by the side of the last move
}

// LeastWork returns no more than the work of reading the plan's tables.
func (p Plan) LeastWork() time.Duration {
	one := Pattern{Size: p.targets[rows].size, tiles: 1<<p.tiles - 1}
	return time.Duration(tablecache.ReadNanos * float64(one.bytes()))
}

// Recipes returns the plan as the cache loads it. Its key is p, and its value a *[Tables].
func (p Plan) Recipes() tablecache.Plan {
	plan := tablecache.Plan{Key: p, Assemble: p.assemble}
	for _, pattern := range p.patterns() {
		plan.Tables = append(plan.Tables, tablecache.Recipe{
			Spec: pattern.Spec(), Stored: pattern.bytes() >= storeFrom, Scratch: pattern.scratch(), Work: time.Duration(buildNanos * pattern.bytes()),
			Fill: func(ctx context.Context, cores *budget.Cores, bytes []byte, report func(float64)) error {
				return newTable(pattern, bytes).build(ctx, cores, report)
			},
		})
	}
	return plan
}

func (p Plan) assemble(tables [][]byte) any {
	t := new(Tables)
	for _, mirrored := range []bool{false, true} {
		for i, pattern := range p.patterns() {
			v := newView(newTable(pattern, tables[i]), mirrored)
			for side, aim := range p.targets {
				if aim == (target{pattern.Size, pattern.row}) {
					t.views[side] = append(t.views[side], v)
				}
			}
		}
	}
	return t
}
