package blocks

// This file has the heuristics of the beam. They come from the puzzles in which one piece is alone among the walls.

import (
	"math"
	"slices"

	"github.com/taquin/taquin/search"
)

// A placing has the first cell of each piece. Interchangeable pieces are next to each other in it, in the order of their cells.
type placing = []uint8

// group is some interchangeable pieces: those from first up to end in a placing.
type group struct {
	first, end int
	// sample is one of them, where the start has it.
	sample Piece
	named  bool
}

// groups sorts the pieces of the puzzle's start into groups, and returns their placing.
func (k puzzle) groups() (groups []group, start placing) {
	type identity struct {
		label string
		class class
	}
	var order []identity
	members := map[identity][]Piece{}
	for _, p := range k.start.All() {
		id := identity{class: k.start.classOf(p)}
		if slices.Contains(k.goal.cells, p.Label) {
			id.label = p.Label
		}
		if members[id] == nil {
			order = append(order, id)
		}
		members[id] = append(members[id], p)
	}
	for _, id := range order {
		groups = append(groups, group{len(start), len(start) + len(members[id]), members[id][0], id.label != ""})
		for _, p := range members[id] {
			start = append(start, uint8(p.Cells[0]))
		}
	}
	return groups, start
}

// cost is what a piece needs: moves of the metric, and steps of one cell.
type cost struct{ moves, steps int32 }

// never is the cost of what cannot be done. A sum of one for each cell still fits.
const never = math.MaxInt32 / (2 * MaxCells)

// errand is a place that the goal wants filled by any one of some tiles, when it has fewer places than there are tiles.
type errand struct {
	group
	costs []cost // by a tile's cell
}

// estimator adds up what each piece needs if it is alone. Each move moves one piece, so that sum is a lower bound.
type estimator struct {
	// costs is by a piece's index in a placing, and then by its first cell.
	costs   [][]cost
	errands []errand

	// These are for linear conflicts, which only tiles without walls have.
	rows, columns []uint8 // of each cell
	lines         [][]int // the indexes of the tiles that belong in each row, and then in each column, in their order there
	height        int
	conflictCost  int32
	ends          [MaxCells]uint8 // scratch
}

func (k puzzle) estimator(groups []group) *estimator {
	e := &estimator{}
	for _, g := range groups {
		wanted := find(k.goal.cells, g.sample.Label)
		count := g.end - g.first
		var targets []int
		switch {
		case g.named && k.start.pieces != Tiles:
			targets = covering(k.start.size, g.sample.Cells, wanted)
		case g.named && len(wanted) == count:
			targets = wanted
		case g.named:
			for _, cell := range wanted {
				e.errands = append(e.errands, errand{g, k.alone(g.sample, []int{cell})})
			}
			e.costs = append(e.costs, slices.Repeat([][]cost{make([]cost, len(k.start.cells))}, count)...)
			continue
		default:
			for cell := range k.start.cells {
				targets = append(targets, cell)
			}
		}
		targets = slices.DeleteFunc(slices.Clone(targets), func(first int) bool { return !k.mayRest(g.sample, first) })
		e.costs = append(e.costs, slices.Repeat([][]cost{k.alone(g.sample, targets)}, count)...)
	}
	if k.start.pieces == Tiles && !slices.Contains(k.start.cells, Wall) {
		e.addLines(k, groups)
	}
	return e
}

// placed returns the cells of a piece whose first cell is elsewhere, or nil if it would not lie on the floor.
func (b Board) placed(p Piece, first int) []int {
	width := b.size.Width()
	cells := make([]int, len(p.Cells))
	for i, cell := range p.Cells {
		column := cell%width + first%width - p.Cells[0]%width
		cells[i] = cell + first - p.Cells[0]
		if column < 0 || column >= width || cells[i] >= len(b.cells) || b.cells[cells[i]] == Wall {
			return nil
		}
	}
	return cells
}

// mayRest reports whether the goal allows a piece to have its first cell at a place.
func (k puzzle) mayRest(p Piece, first int) bool {
	cells := k.start.placed(p, first)
	return cells != nil && !slices.ContainsFunc(cells, func(cell int) bool { return k.goal.cells[cell] != Open && k.goal.cells[cell] != p.Label })
}

// alone returns what a piece needs, from each place, to reach any of the targets with only the walls in its way.
func (k puzzle) alone(p Piece, targets []int) []cost {
	size := k.start.size
	across, down := k.start.axes(p.Cells)
	fits := make([]bool, size.Cells())
	for first := range fits {
		fits[first] = k.start.placed(p, first) != nil
	}
	// distances is a breadth-first search in which one edge is a step, or with straight a line of steps.
	distances := func(straight bool) []int32 {
		found, queue := slices.Repeat([]int32{never}, len(fits)), slices.Clone(targets)
		for _, first := range targets {
			found[first] = 0
		}
		for i := 0; i < len(queue); i++ {
			for way, letter := range []byte(directions) {
				to, ok := neighbour(size, queue[i], letter)
				for ok = ok && (way < 2 && down || way >= 2 && across); ok && fits[to]; ok = ok && straight {
					if found[to] == never {
						found[to], queue = found[queue[i]]+1, append(queue, to)
					}
					to, ok = neighbour(size, to, letter)
				}
			}
		}
		return found
	}
	steps, moves := distances(false), distances(k.metric == search.Slide)
	costs := make([]cost, len(fits))
	for first := range costs {
		costs[first] = cost{moves[first], steps[first]}
		if k.metric == search.Piece && steps[first] < never {
			costs[first].moves = min(1, steps[first])
		}
	}
	return costs
}

// addLines prepares for linear conflicts: of two tiles that are in their goal row in the wrong order, one must
// leave that row and come back. Those are two more moves, unless a move may bend.
func (e *estimator) addLines(k puzzle, groups []group) {
	width := k.start.size.Width()
	e.height = k.start.size.Height()
	e.lines = make([][]int, e.height+width)
	if k.metric != search.Piece {
		e.conflictCost = 2
	}
	for cell, label := range k.goal.cells {
		row, column := cell/width, cell%width
		e.rows, e.columns = append(e.rows, uint8(row)), append(e.columns, uint8(column))
		at := slices.IndexFunc(groups, func(g group) bool { return g.named && g.sample.Label == label && g.end == g.first+1 })
		if at >= 0 {
			e.lines[row] = append(e.lines[row], groups[at].first)
			e.lines[e.height+column] = append(e.lines[e.height+column], groups[at].first)
		}
	}
}

// of returns a lower bound on a placing's solutions, in moves and in steps.
func (e *estimator) of(at placing) (sum cost) {
	for i, first := range at {
		c := e.costs[i][first]
		sum.moves += c.moves
		sum.steps += c.steps
	}
	for i := range e.errands {
		job, least := &e.errands[i], cost{never, never}
		for _, cell := range at[job.first:job.end] {
			least = cost{min(least.moves, job.costs[cell].moves), min(least.steps, job.costs[cell].steps)}
		}
		sum.moves += least.moves
		sum.steps += least.steps
	}
	conflicts := e.conflicts(at)
	return cost{sum.moves + e.conflictCost*conflicts, sum.steps + 2*conflicts}
}

// conflicts counts the tiles that must leave their goal row or column: all but the longest run that is in order.
func (e *estimator) conflicts(at placing) (count int32) {
	for line, tiles := range e.lines {
		lines, places := e.rows, e.columns
		if line >= e.height {
			lines, places, line = e.columns, e.rows, line-e.height
		}
		ends := e.ends[:0] // the least last place of a run of each length
		for _, tile := range tiles {
			if int(lines[at[tile]]) != line {
				continue
			}
			place, run := places[at[tile]], len(ends)
			for run > 0 && ends[run-1] > place {
				run--
			}
			if run == len(ends) {
				ends = append(ends, place)
			} else {
				ends[run] = place
				count++
			}
		}
	}
	return count
}
