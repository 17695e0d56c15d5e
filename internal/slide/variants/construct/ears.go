package construct

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/internal/cellgraph"
)

// ear is a path whose two ends lie next to different free cells.
type ear struct {
	// Tiles come in from mouth, and leave to exit. cells runs from the one to the other.
	mouth, exit int
	cells       []int
}

func (e ear) reversed() ear {
	cells := slices.Clone(e.cells)
	slices.Reverse(cells)
	return ear{e.exit, e.mouth, cells}
}

// solveBlock takes each tile of a block to its home. The blank starts and ends on the entry.
func (w *walker) solveBlock(b cellgraph.Block, route cellgraph.Route, goal []int, beam *beam) {
	a := arrangement{walker: w, beam: beam, label: route.Cells, wanted: make([]int, len(w.tile)), spare: make([]bool, len(w.tile))}
	clear(w.free)
	w.free[b.Entry] = true
	for _, cell := range b.Cells {
		home := route.Home[cell]
		w.free[cell], a.wanted[home], a.spare[cell] = true, cell, goal[home] == cellgraph.Open
	}
	if b.Kind == cellgraph.Cycle {
		a.turn(append([]int{b.Entry}, b.Cells...))
		return
	}
	core := w.shortestCycle(b.Entry)
	// Aim for the board that the goal becomes when its blank goes to the core.
	way := w.PathTo(w.free, b.Entry, core[0])
	cellgraph.Slide(a.wanted, b.Entry, way)
	a.unfilled = slices.DeleteFunc(append([]int{b.Entry}, b.Cells...), is(core[0]))
	ears := w.ears(core, beam.Variation)
	w.help = func(aims ...aim) { a.search(aims, false) }
	a.loosen()
	for _, e := range slices.Backward(ears) {
		a.fill(e)
	}
	w.walk(w.PathTo(w.free, w.blank, core[0])...)
	if !a.turn(core) {
		a.sortCore(core, ears[0])
	}
	w.walk(cellgraph.Backwards(b.Entry, way)...)
}

// shortestCycle returns the cells round a shortest cycle of the free cells, and of those one that is near a cell.
func (w *walker) shortestCycle(near int) (best []int) {
	const square = 4
	for _, cell := range w.byDistance(near) {
		w.free[cell] = false
		for _, first := range w.Neighbours[cell] {
			path, ok := w.Path(w.free, first, func(last int) bool { return last != first && slices.Contains(w.Neighbours[cell], last) })
			if ok && w.free[first] && (best == nil || len(path)+2 < len(best)) {
				best = append([]int{cell, first}, path...)
			}
		}
		if w.free[cell] = true; len(best) == square {
			break
		}
	}
	return best
}

// byDistance returns the free cells, nearest to the given ones first.
func (w *walker) byDistance(from ...int) (cells []int) {
	distance := w.Distances(w.free, from...)
	for cell, steps := range distance {
		if steps >= 0 {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b int) int { return distance[a] - distance[b] })
	return cells
}

// ears returns short paths that, added in order to a cycle, make up the free cells.
func (w *walker) ears(core []int, variation int) (ears []ear) {
	outside := slices.Clone(w.free)
	for _, cell := range core {
		outside[cell] = false
	}
	inside := func(cell, except int) int {
		for _, next := range w.Neighbours[cell] {
			if w.free[next] && !outside[next] && next != except {
				return next
			}
		}
		return -1
	}
	fromCore, last := w.Distances(w.free, core...), core[0]
	// Ears that follow each other should be near, or the blank disturbs all that lies between them.
	const coreWeight, variations = 4, 7
	lastWeight := (variation + 1) % variations
	remote := func(cell int) int { return coreWeight*fromCore[cell] + lastWeight*w.apart(last, cell) }
	for left := w.byDistance(core...)[len(core):]; len(left) > 0; {
		// A long ear costs far more to fill than its cells would one by one, so the shortest comes next.
		var best ear
		for _, cell := range left {
			mouth := inside(cell, -1)
			if mouth >= 0 && inside(cell, mouth) >= 0 && (best.cells == nil || remote(cell) < remote(best.cells[0])) {
				best = ear{mouth: mouth, cells: []int{cell}}
			}
		}
		for _, cell := range left {
			mouth := inside(cell, -1)
			if mouth < 0 || len(best.cells) == 1 || len(best.cells) == 2 && remote(cell) >= remote(best.cells[0]) {
				continue
			}
			path, _ := w.Path(outside, cell, func(last int) bool { return inside(last, mouth) >= 0 })
			if best.cells == nil || cmp.Or(len(path)+1-len(best.cells), remote(cell)-remote(best.cells[0])) < 0 {
				best = ear{mouth: mouth, cells: append([]int{cell}, path...)}
			}
		}
		last = best.cells[0]
		best.exit = inside(best.cells[len(best.cells)-1], best.mouth)
		for _, cell := range best.cells {
			outside[cell] = false
		}
		ears, left = append(ears, best), slices.DeleteFunc(left, func(cell int) bool { return !outside[cell] })
	}
	return ears
}

// arrangement is the work on one block.
type arrangement struct {
	*walker
	beam *beam
	// wanted gives the tile for each cell. Together they are an even permutation of the board.
	wanted []int
	// label gives each tile's number, and spare marks those that end on an open cell.
	label []int
	spare []bool
	// unfilled lists the cells whose tile may still be exchanged for one like it.
	unfilled []int
}

// fill puts the wanted tiles on an ear, which is then no longer free.
func (a *arrangement) fill(e ear) {
	if a.beam.Width > 0 && len(e.cells) <= shortEar {
		var aims []aim
		for _, cell := range e.cells {
			a.preferNearest(cell, cell)
		}
		for _, cell := range e.cells {
			aims = append(aims, aim{a.wanted[cell], cell})
		}
		a.bring(aims)
	}
	for _, cell := range e.cells {
		a.free[cell] = false
	}
	if slices.Contains(e.cells, a.blank) {
		for _, cell := range e.cells[slices.Index(e.cells, a.blank)+1:] {
			a.walk(cell)
		}
		a.walk(e.exit)
	}
	// Where alike tiles allow it, those that are on the ear stay.
	for _, cell := range e.cells {
		a.prefer(cell, func(tile int) bool { return tile == a.tile[cell] })
	}
	if slices.ContainsFunc(e.cells, func(cell int) bool { return a.tile[cell] != a.wanted[cell] }) {
		last := len(e.cells) - 1
		if a.steps(a.wanted[e.cells[0]], e.exit) < a.steps(a.wanted[e.cells[last]], e.mouth) {
			e = e.reversed()
		}
		for _, cell := range slices.Backward(e.cells) {
			a.preferNearest(cell, e.mouth)
			a.unfilled = slices.DeleteFunc(a.unfilled, is(cell))
			a.load(e, a.wanted[cell])
		}
	}
	a.unfilled = slices.DeleteFunc(a.unfilled, func(cell int) bool { return slices.Contains(e.cells, cell) })
}

// steps returns how far a tile is from a cell, were there no walls.
func (w *walker) steps(tile, cell int) int { return w.apart(w.place[tile], cell) }

// apart returns the same for two cells.
func (w *walker) apart(at, cell int) int {
	width := w.Width
	return max(at/width-cell/width, cell/width-at/width) + max(at%width-cell%width, cell%width-at%width)
}

// preferNearest makes a cell want, of the tiles that would do, a free one that is nearest to another cell.
func (a *arrangement) preferNearest(cell, near int) {
	for _, at := range a.byDistance(near) {
		if tile := a.tile[at]; at != a.blank && a.alike(tile, a.wanted[cell]) {
			a.prefer(cell, is(tile))
			return
		}
	}
}

func (a *arrangement) alike(x, y int) bool {
	return a.label[x] == a.label[y] || a.spare[x] && a.spare[y]
}

// prefer makes a cell want another tile that would do, if a second exchange can keep the permutation even.
func (a *arrangement) prefer(cell int, better func(tile int) bool) {
	at := slices.IndexFunc(a.unfilled, func(other int) bool { return better(a.wanted[other]) })
	if at < 0 || a.unfilled[at] == cell || !a.alike(a.wanted[cell], a.wanted[a.unfilled[at]]) {
		return
	}
	a.exchange(cell, a.unfilled[at])
	first := map[int]int{} // the cell that wants each kind of tile
	for _, other := range a.unfilled {
		kind := a.label[a.wanted[other]]
		if a.spare[a.wanted[other]] {
			kind = cellgraph.Open
		}
		if twin, ok := first[kind]; ok && a.free[other] {
			a.exchange(other, twin)
			return
		} else if a.free[other] {
			first[kind] = other
		}
	}
	a.exchange(cell, a.unfilled[at])
}

func (a *arrangement) exchange(one, other int) {
	x, y := a.wanted[one], a.wanted[other]
	a.wanted[one], a.wanted[other], a.spare[x], a.spare[y] = y, x, a.spare[y], a.spare[x]
}

// load pushes a tile into an ear's mouth, behind those that were loaded before it.
func (w *walker) load(e ear, tile int) {
	// A tile that is in the ear is pushed out of the exit, and the others are drawn back.
	pushes := 0
	for ; slices.Contains(e.cells, w.place[tile]); pushes++ {
		w.push(e, w.around(w.tile[e.mouth], is(e.exit)))
	}
	back := e.reversed()
	for range pushes {
		if w.place[tile] == e.exit {
			w.carry(tile, w.Neighbours[e.exit][slices.IndexFunc(w.Neighbours[e.exit], func(cell int) bool { return w.free[cell] && cell != e.mouth })])
		}
		w.push(back, w.around(tile, is(e.mouth)))
	}
	w.carry(tile, e.mouth)
	w.push(e, w.around(tile, is(e.exit)))
}

// push takes the blank by a path to an ear's exit, and through the ear to its mouth. That shifts the ear's tiles by one.
func (w *walker) push(e ear, path []int) {
	w.walk(path...)
	w.walk(e.reversed().cells...)
	w.walk(e.mouth)
}

// turn takes the blank round a cycle, from its first cell, until that has the wanted tiles. It reports false,
// and does nothing, if they are in another order.
func (a *arrangement) turn(cycle []int) bool {
	tiles, n := cycle[1:], len(cycle)-1
	turns := slices.Index(tiles, a.place[a.wanted[tiles[0]]])
	for i, cell := range tiles {
		if a.tile[tiles[(i+turns)%n]] != a.wanted[cell] {
			return false
		}
	}
	lap := append(slices.Clone(tiles), cycle[0])
	if 2*turns > n {
		lap, turns = cellgraph.Backwards(cycle[0], lap), n-turns
	}
	a.walk(slices.Repeat(lap, turns)...)
	return true
}
