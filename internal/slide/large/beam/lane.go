package beam

import (
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"github.com/taquin/taquin/internal/slide/large/score"
)

var (
	wallViews  = score.Views{score.Wall, score.Wall, score.Wall, score.Wall}
	blankViews = score.Views{score.Blank, score.Blank, score.Blank, score.Blank}
)

// lane is one thread's part of the beam, with the grid that visits its leaves.
type lane struct {
	*rules
	*grid.Grid
	// onCell and ofTile hold the tiles' kinds, after a margin of walls.
	onCell, ofTile []score.Views
	// places is the grid's Place with the same margin. It holds 0 for all that is no tile.
	places []grid.Cell
	margin grid.Cell
	trail  []byte // the moves from the root to where the grid stands

	leaves
	expanded    bool
	children    []leaf
	counts      [buckets]int32
	firstBucket int32
	seen        []uint32 // recent hashes, by their top bits
	nextTour    []byte

	leader      Record
	leaderMoves []byte
	nextFocus   grid.Cell
}

func newLane(r *rules, root *grid.Grid) *lane {
	l := &lane{rules: r, Grid: &grid.Grid{}, margin: (score.Reach + 1) * root.Stride}
	*l.Grid = *root
	l.Moves, l.Tail = nil, nil
	l.places = make([]grid.Cell, len(root.Tile)+2*int(l.margin))
	l.Tile, l.Place, l.Locked = make([]grid.Cell, len(root.Tile)), l.places[l.margin:], slices.Repeat([]bool{true}, len(root.Tile))
	l.onCell = slices.Repeat([]score.Views{wallViews}, len(root.Tile)+2*int(l.margin))
	l.ofTile = slices.Clone(l.onCell)
	return l
}

// follow makes the lane's grid like the root. A search changes little of a large
// grid, so it copies only the blocks of cells that differ.
func (l *lane) follow(root *grid.Grid) {
	const block = 16 // which divides any stride
	copyCell := func(c grid.Cell) {
		tile, kind, place := root.Tile[c], wallViews, grid.Cell(0)
		if c == root.Blank {
			tile, kind = root.Home, blankViews
		} else if !root.Locked[c] {
			kind, place = l.kinds[l.centre+tile-c], c
		}
		l.Tile[c], l.Place[tile], l.Locked[c] = root.Tile[c], place, root.Locked[c]
		l.onCell[l.margin+c], l.ofTile[l.margin+tile] = kind, kind
	}
	for y := min(l.Open.Top, root.Open.Top); y <= max(l.Open.Bottom, root.Open.Bottom); y++ {
		for c := root.At(0, y); c <= root.At(max(l.Open.Right, root.Open.Right), y); c += block {
			if *(*[block]grid.Cell)(l.Tile[c:]) != *(*[block]grid.Cell)(root.Tile[c:]) || [block]bool(l.Locked[c:]) != [block]bool(root.Locked[c:]) {
				for i := range grid.Cell(block) {
					copyCell(c + i)
				}
			}
		}
	}
	copyCell(l.Blank)
	copyCell(root.Blank)
	l.Blank, l.Home, l.Open, l.trail = root.Blank, root.Home, root.Open, l.trail[:0]
}

// walk takes the grid back to the given depth, and then makes the moves.
func (l *lane) walk(depth int, moves []byte) {
	for _, e := range slices.Backward(l.trail[depth:]) {
		m, count := Slides(e)
		l.slide(-l.steps[m], count)
	}
	for _, e := range moves {
		m, count := Slides(e)
		l.slide(l.steps[m], count)
	}
	l.trail = append(l.trail[:depth], moves...)
}

// expand lists the children of the leaves, and notes the leader.
func (l *lane) expand(poll func() bool) bool {
	l.children, l.expanded = slices.Grow(l.children[:0], 3*len(l.list)+1), true
	lowest := int32(unranked)
	if len(l.list) > 0 {
		shared := commonPrefix(l.trail, l.first)
		l.walk(shared, l.first[shared:])
	}
	leader, visit, batch := l.findLeader(), l.visit, pollEvery
	if l.edgeBits == pushBits {
		visit, batch = l.visitPushes, pollEvery/int(max(l.size.X, l.size.Y))
	}
	for from, tour := 0, l.tour; from < len(l.list); {
		to := min(from+batch, len(l.list))
		if from <= leader {
			to = min(to, leader+1)
		}
		read, low := visit(from, to, tour)
		if to == leader+1 {
			l.leaderMoves, l.nextFocus = append(l.leaderMoves[:0], l.trail...), l.firstAstray(l.Grid)
		}
		if to-from == batch && !poll() {
			return false
		}
		from, tour, lowest = to, tour[read:], min(lowest, low)
	}
	l.count(lowest)
	return true
}

// rescore prices the paths to the leaves anew, after a change of table.
func (l *lane) rescore(poll func() bool) bool {
	depth, tour := len(l.first), l.tour
	scores := make([]int32, depth+1) // along the trail
	for i := range l.list {
		moves := l.first
		if i > 0 {
			moves, tour = tour[:l.list[i].fork], tour[l.list[i].fork:]
		}
		if i%(pollEvery/4) == 0 && !poll() {
			return false
		}
		at := depth - len(moves)
		l.walk(at, nil)
		for j, e := range moves {
			m, count := Slides(e)
			priced := leaf{score: scores[at+j]}
			for range count {
				priced = l.child(priced, m)
				l.slide(l.steps[m], 1)
			}
			scores[at+j+1], l.trail = priced.score, append(l.trail, e)
		}
		l.list[i].score = scores[depth]
	}
	return true
}

// findLeader notes the best leaf, and returns its index.
func (l *lane) findLeader() (index int) {
	l.leader = Record{Score: unranked, Owed: 1}
	for i := range l.list {
		if r := (Record{len(l.first), l.list[i].score, l.list[i].owed}); r.beats(l.leader) {
			l.leader, index = r, i
		}
	}
	return index
}

// visitPortable walks to the leaves [from, to), whose forks the tour begins with, and appends their
// children. It returns the moves that it read, and the lowest rank.
func (l *lane) visitPortable(from, to int, tour []byte) (read int, lowest int32) {
	lowest = unranked
	for i := from; i < to; i++ {
		parent := l.list[i]
		l.walk(len(l.trail)-int(parent.fork), tour[read:][:parent.fork])
		read += int(parent.fork)
		for m := range board.Move(4) {
			undoes := len(l.trail) > 0 && board.Move(l.trail[len(l.trail)-1]) == m.Reverse()
			if !undoes && !l.Locked[l.Blank+l.steps[m]] {
				child := l.child(parent, m)
				child.origin = uint32(i)<<slideBits | uint32(m)
				l.children, lowest = append(l.children, child), min(lowest, child.fork)
			}
		}
	}
	return read, lowest
}

// child prices a move from the leaf on which the grid stands.
func (l *lane) child(c leaf, m board.Move) leaf {
	from, to := l.Blank+l.steps[m], l.Blank
	tile := l.Tile[from]
	info, before, after := &l.tiles[tile], l.centre+tile-from, l.centre+tile-to
	steps := int32(l.ways[after].steps - l.ways[before].steps)
	c.owed += steps * info.target
	c.hash += (info.key&(l.bystanderKey|uint32(-info.target)) | 1) * (l.tiles[to].cellKey - l.tiles[from].cellKey)

	row, probes, line := &l.table.Rows[score.RowOf(l.kinds[before][m], l.kinds[after][m])], &l.moves[m].probes, l.moves[m].line
	c.score += row.Own + steps*info.urgency + l.ways[after].tile - l.ways[before].tile +
		int32(l.ways[l.centre+l.Home-from].blank-l.ways[l.centre+l.Home-to].blank)
	onCell, ofTile, cell, home := l.onCell, l.ofTile, l.margin+from, l.margin+tile
	for i := range score.CellProbes {
		c.score += int32(row.With[i][onCell[cell+probes[i]][m]])
	}
	for i := score.CellProbes; i < score.Probes; i++ {
		c.score += int32(row.With[i][ofTile[home+probes[i]][m]])
	}
	for i, step := range l.moves[m].rivals {
		if at := l.places[home+step]; (at^from)&line == 0 && (at < from) != (step < 0) {
			c.score -= int32(row.Left[i])
		} else if (at^to)&line == 0 && (at < to) != (step < 0) {
			c.score += int32(row.Entered[i])
		}
	}

	c.fork = c.score
	if at := l.Place[l.focus]; at != l.focus {
		c.fork += l.pull * max(1, int32(l.ways[l.centre+at-from].steps))
	}
	if c.owed == 0 {
		c.fork -= l.reward
	}
	return c
}
