package staged

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

const (
	// shortestRoute is the share of the board's longer side that a route must cross.
	shortestRoute = 0.35
	unreached     = math.MinInt32 / 2
)

// sweeper sorts a large board roughly, far faster than a beam. The blank crosses
// it again and again, each time on the route that most lowers the sum of the
// tiles' squared distances, less a toll for each move. Only long routes keep
// finding unsorted ground: a beam soon uses up the ground around the blank.
type sweeper struct {
	// toll follows the recent gain of a move. At that price the best route is
	// the one that gains most for each move, however long it is.
	toll          float64
	trial, chosen survey
	files         []file
	route         []grid.Cell
}

// survey holds the best routes that never step against a heading. They cross
// one rank of cells after another, and may run either way along each.
type survey struct {
	heading, side grid.Cell // the steps to the next rank, and along one
	first         grid.Cell // the first cell of the blank's rank
	files         int32     // the cells in a rank
	entries       []int16   // by rank and file: where the best route to the cell entered the rank

	worth, rank, file int32 // the best route of all, and its end
}

// file is a cell of the rank that is being surveyed.
type file struct {
	worth   int32 // of the best route to it
	entered int32 // of the best that enters the rank here
	aside   int32 // twice the tile's way home along the rank
}

// sweep makes one route that strays at most band cells to either side. It returns
// the moves, and how much they lowered the Manhattan distance.
func (s *sweeper) sweep(g *grid.Grid, band int32) (moves, gained int) {
	best := &s.chosen
	best.worth = unreached
	for _, heading := range g.Steps() {
		if s.survey(g, heading, band); s.trial.worth > best.worth {
			s.trial, s.chosen = s.chosen, s.trial
		}
	}
	s.route = s.route[:0]
	for rank, file := best.rank, best.file; rank >= 0; rank-- {
		for entry := int32(best.entries[rank*best.files+file]); ; file += min(max(entry-file, -1), 1) {
			if s.route = append(s.route, best.first+rank*best.heading+file*best.side); file == entry {
				break
			}
		}
	}
	moves = len(s.route) - 1 // the last cell is the blank's
	for _, c := range slices.Backward(s.route[:moves]) {
		gained += int(g.Distance(c, g.Tile[c]) - g.Distance(g.Blank, g.Tile[c]))
		g.Slide(c)
	}
	s.toll = max(0, s.toll+float64(best.worth)/float64(moves)/8)
	return moves, gained
}

// survey finds the best route with a heading, by dynamic programming. A tile
// whose home is d steps ahead of it gains 2d − 1 by a step.
func (s *sweeper) survey(g *grid.Grid, heading grid.Cell, band int32) {
	v := &s.trial
	r, x, y := g.Open, g.X(g.Blank), g.Y(g.Blank)
	v.heading, v.side, v.worth = heading, 1, unreached
	level := heading == 1 || heading == -1
	if level {
		r, x, y, v.side = grid.Rect{Left: r.Top, Top: r.Left, Right: r.Bottom, Bottom: r.Right}, y, x, g.Stride
	}
	ranks, sign := r.Bottom-y, int32(1)
	if heading < 0 {
		ranks, sign = y-r.Top, -1
	}
	shortest := max(1, int32(shortestRoute*float64(max(r.Width(), r.Height()))))
	if ranks < shortest {
		return
	}
	start := min(x-r.Left, band)
	v.first, v.files = g.Blank-start*v.side, start+min(r.Right-x, band)+1
	v.entries = slices.Grow(v.entries[:0], int((ranks+1)*v.files))[:(ranks+1)*v.files]
	s.files = slices.Grow(s.files[:0], int(v.files))[:v.files]
	files, cost := s.files, 1+int32(math.Round(s.toll))
	for rank := range ranks + 1 {
		c := v.first + rank*heading
		for i := range files {
			aside, ahead := g.Offset(c, g.Tile[c])
			if level {
				aside, ahead = ahead, aside
			}
			f := &files[i]
			f.entered, f.aside, c = f.worth-2*ahead*sign-cost, 2*aside, c+v.side
		}
		if rank == 0 {
			for i := range files {
				files[i].entered = unreached
			}
			files[start].entered = 0
		}
		if worth, file := runAlong(files, v.entries[rank*v.files:], cost); worth > v.worth && rank >= shortest {
			v.worth, v.rank, v.file = worth, rank, file
		}
	}
}

// runAlong extends the routes that have entered a rank to either side, and
// returns the best. A run is its worth with its entry in the low bits, so that
// choosing one takes no branch.
func runAlong(files []file, entries []int16, cost int32) (worth, at int32) {
	const entryBits = 16
	entries = entries[:len(files)]
	run, best := int64(unreached)<<entryBits, int64(unreached)<<entryBits
	for i := range files {
		f := &files[i]
		run = max(run-int64(f.aside+cost)<<entryBits, int64(f.entered)<<entryBits|int64(i))
		f.worth, entries[i] = int32(run>>entryBits), int16(run)
	}
	run = unreached << entryBits
	for i := len(files) - 1; i >= 0; i-- {
		f := &files[i]
		run = max(run+int64(f.aside-cost)<<entryBits, int64(f.entered)<<entryBits|int64(i))
		either := max(run, int64(f.worth)<<entryBits|int64(entries[i]))
		f.worth, entries[i] = int32(either>>entryBits), int16(either)
		best = max(best, int64(f.worth)<<entryBits|int64(i))
	}
	return int32(best >> entryBits), int32(int16(best))
}
