package cellgraph

import (
	"slices"

	"github.com/taquin/taquin/perm"
)

// Cause is a reason why a goal is out of reach, from the plainest to the most subtle.
type Cause uint8

// The causes.
const (
	// BlankCutOff means that walls part the blank from its goal cell.
	BlankCutOff Cause = iota + 1
	// CellCutOff means that a cell that the blank cannot reach holds the wrong tile.
	CellCutOff
	// TileElsewhere means that a block lacks a tile that the goal wants there.
	TileElsewhere
	// CyclicOrder means that no rotation of a cycle fits the goal.
	CyclicOrder
	// Parity means that a block needs an odd permutation.
	Parity
)

// Obstacle says why a goal is out of reach.
type Obstacle struct {
	Cause Cause
	// Cell is one whose goal cannot be met.
	Cell  int
	Block Block
}

// Route is the outline of a solution: the blank goes to its last cell by Path, and then the tiles
// are rearranged within each block.
type Route struct {
	// Blank is where the blank ends.
	Blank  int
	Path   []int
	Blocks []Block
	// Cells is the board after Path.
	Cells []int
	// Home gives, for each cell of that board, where its tile ends.
	Home []int
}

// Assign pairs off the tiles of an alternating block with its cells: it sets home for each of
// them, so that the goal is met. The block holds the tiles that the goal wants there.
type Assign func(block, cells, goal, home []int)

// Reach returns a route from a board to its goal, or else the obstacle. If the goal leaves the blank
// open, it tries the cells that are farthest from the placed tiles first. assign may be nil.
func (g Graph) Reach(cells, goal []int, assign Assign) (Route, *Obstacle) {
	blank := slices.Index(cells, Blank)
	distance := g.Distances(nil, blank)
	ends := g.blankEnds(goal, distance)
	if len(ends) == 0 {
		return Route{}, &Obstacle{Cause: BlankCutOff, Cell: blank}
	}
	for cell, want := range goal {
		if distance[cell] < 0 && want != Open && want != cells[cell] {
			return Route{}, &Obstacle{Cause: CellCutOff, Cell: cell}
		}
	}
	var subtlest *Obstacle
	for _, end := range ends {
		r := Route{Blank: end, Path: g.PathTo(nil, blank, end), Blocks: g.Blocks(end), Cells: slices.Clone(cells)}
		Slide(r.Cells, blank, r.Path)
		o := r.findHomes(goal, assign)
		if o == nil {
			return r, nil
		} else if subtlest == nil || o.Cause > subtlest.Cause {
			subtlest = o
		}
	}
	return Route{}, subtlest
}

// blankEnds returns the cells within the blank's reach on which the goal lets it end.
func (g Graph) blankEnds(goal, distance []int) (ends []int) {
	wanted := Open
	if slices.Contains(goal, Blank) {
		wanted = Blank
	}
	var placed []int
	for cell, want := range goal {
		if want == wanted && distance[cell] >= 0 {
			ends = append(ends, cell)
		} else if want > 0 {
			placed = append(placed, cell)
		}
	}
	away := g.Distances(nil, placed...)
	slices.SortStableFunc(ends, func(a, b int) int { return away[b] - away[a] })
	return ends
}

// findHomes sets Home, or returns the plainest obstacle of any block.
func (r *Route) findHomes(goal []int, assign Assign) (plainest *Obstacle) {
	r.Home = make([]int, len(goal))
	for cell := range r.Home {
		r.Home[cell] = cell
	}
	if assign == nil {
		assign = InOrder
	}
	for _, b := range r.Blocks {
		o := Obstacle{Cell: r.unserved(b, goal), Block: b}
		switch {
		case o.Cell >= 0:
			o.Cause = TileElsewhere
		case b.Kind == Cycle && !r.rotate(b, goal):
			o.Cause, o.Cell = CyclicOrder, slices.Min(b.Cells)
		case b.Kind == Alternating:
			if assign(b.Cells, r.Cells, goal, r.Home); !r.makeEven(b, goal) {
				o.Cause, o.Cell = Parity, slices.Min(b.Cells)
			}
		}
		if o.Cause > 0 && (plainest == nil || o.Cause < plainest.Cause) {
			plainest = &o
		}
	}
	return plainest
}

// unserved returns a cell of a block whose goal tile the block lacks, or −1.
func (r *Route) unserved(b Block, goal []int) int {
	count := make(map[int]int, len(b.Cells))
	for _, cell := range b.Cells {
		count[r.Cells[cell]]++
	}
	for _, cell := range b.Cells {
		if count[goal[cell]]--; goal[cell] != Open && count[goal[cell]] < 0 {
			return cell
		}
	}
	return -1
}

// rotate sends the tiles of a cycle round it by the least turn that meets the goal, if one does.
func (r *Route) rotate(b Block, goal []int) bool {
	n := len(b.Cells)
turns:
	for try := range n {
		turn := (try + 1) / 2
		if try%2 == 0 {
			turn = n - turn
		}
		for i, cell := range b.Cells {
			home := b.Cells[(i+turn)%n]
			if r.Home[cell] = home; goal[home] != Open && goal[home] != r.Cells[cell] {
				continue turns
			}
		}
		return true
	}
	return false
}

// InOrder is the [Assign] that takes no care of distances.
func InOrder(block, cells, goal, home []int) {
	homes := map[int][]int{}
	for _, cell := range block {
		homes[goal[cell]] = append(homes[goal[cell]], cell)
	}
	for _, cell := range block {
		want := cells[cell]
		if len(homes[want]) == 0 {
			want = Open
		}
		home[cell], homes[want] = homes[want][0], homes[want][1:]
	}
}

// makeEven exchanges the homes of two tiles that the goal does not tell apart, if the permutation
// of a block is odd. It reports false if there are no such tiles.
func (r *Route) makeEven(b Block, goal []int) bool {
	only := make([]int, len(goal))
	for cell := range only {
		only[cell] = cell
	}
	for _, cell := range b.Cells {
		only[cell] = r.Home[cell]
	}
	if odd, _ := perm.Parity(only); odd == 0 { // homes are always a permutation
		return true
	}
	for _, kind := range []func(cell int) int{func(cell int) int { return goal[r.Home[cell]] }, func(cell int) int { return r.Cells[cell] }} {
		first := map[int]int{}
		for _, cell := range b.Cells {
			if other, ok := first[kind(cell)]; ok {
				r.Home[cell], r.Home[other] = r.Home[other], r.Home[cell]
				return true
			}
			first[kind(cell)] = cell
		}
	}
	return false
}

// Undo shifts the contents of some cells back along the route's path, which began on a cell.
func (r *Route) Undo(cells []int, start int) { Slide(cells, r.Blank, Backwards(start, r.Path)) }
