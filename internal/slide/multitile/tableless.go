package multitile

import (
	"math"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
)

// Tableless is IDA* without tables, for a board of any size that is a few moves from
// its goal. Its estimate rests on two facts: a move takes less than a whole line
// of tiles one step in one direction, and a shortest solution alternates axes.
type Tableless struct {
	board    board.Board
	extent   [2]int     // by side: the cells of a line
	homes    [][2]int32 // by cell and side: the place along such a line where the tile belongs
	blank    [2]int
	owed     [2][2]int // by side and direction: the steps that tiles must still take
	furthest [2][2]int // the most of those that one tile of the board must take

	idle  sync.Pool // of copies, each at the root, for the threads to move
	stops []int     // the last first
	nodes int64     // since the last poll
	poll  proof.Poll
	err   error
}

// NewTableless prepares the search of an unsolved board whose sides are at least 2.
func NewTableless(b, goal board.Board) *Tableless {
	width, places := b.Size().Width(), goal.Places()
	n := &Tableless{
		board: b, extent: [2]int{width, b.Size().Height()}, homes: make([][2]int32, len(places)),
		blank: [2]int{b.Blank() % width, b.Blank() / width},
	}
	for cell := range n.homes {
		if cell == b.Blank() {
			continue
		}
		home := places[b.Tile(cell)]
		n.homes[cell] = [2]int32{int32(home % width), int32(home / width)}
		for side, at := range [2]int{cell % width, cell / width} {
			gap := at - int(n.homes[cell][side])
			for way, steps := range [2]int{max(gap, 0), max(-gap, 0)} {
				n.owed[side][way] += steps
				n.furthest[side][way] = max(n.furthest[side][way], steps)
			}
		}
	}
	return n
}

// fewest returns how many moves in one direction the owed steps need.
func (n *Tableless) fewest(side, way int) int {
	return (n.owed[side][way] + n.extent[side] - 2) / (n.extent[side] - 1)
}

// Bound returns a length that no solution is below.
func (n *Tableless) Bound() int {
	var need [2]int
	for side := range need {
		for way := range 2 {
			need[side] += max(n.fewest(side, way), n.furthest[side][way])
		}
	}
	return max(need[rows]+need[columns], 2*max(need[rows], need[columns])-1)
}

// TablelessTree is the iteration for a solution of at most Length moves, as package proof
// shares it out. A step of a path is twice the place to which the blank goes, plus the side that it moves along.
type TablelessTree struct {
	Of     *Tableless
	Length int
	// Shared tells whether it is worth cutting up.
	Shared bool
}

// tablelessUnits is low, because one more level can have a thousand times the units.
const tablelessUnits = 256

// ThreadBytes returns the memory of a copy of the board.
func (t TablelessTree) ThreadBytes() int64 { return 8 * int64(len(t.Of.homes)) }

// Cut returns units that cover the iteration.
func (t TablelessTree) Cut(named bool) ([]proof.Unit, int64) {
	if !named && !t.Shared {
		return []proof.Unit{{}}, 0
	}
	return proof.CutLevels(t, nil, tablelessUnits)
}

// follow calls visit at the end of a path, unless it is illegal, with the sides along which the next move may go.
func (t TablelessTree) follow(path proof.Path, visit func(n *Tableless, sides []int, left int)) {
	root := t.Of
	n, ok := root.idle.Get().(*Tableless)
	if !ok {
		n = &Tableless{extent: root.extent, homes: slices.Clone(root.homes), blank: root.blank, owed: root.owed}
	}
	defer root.idle.Put(n)
	sides := []int{rows, columns}
	for _, step := range path {
		if side, place := step%2, step/2; len(path) > t.Length || !slices.Contains(sides, side) || place >= n.extent[side] {
			return
		}
		defer n.slideTo(step%2, n.blank[step%2])
		n.slideTo(step%2, step/2)
		sides = []int{1 - step%2}
	}
	visit(n, sides, t.Length-len(path))
}

// Children returns the paths that the estimate allows after one.
func (t TablelessTree) Children(path proof.Path) (children []proof.Path, ok bool) {
	solved := false
	t.follow(path, func(n *Tableless, sides []int, left int) {
		solved = n.owed == [2][2]int{}
		for _, side := range sides {
			start := n.blank[side]
			for place := 0; left > 0 && place < n.extent[side]; place++ {
				n.slideTo(side, place)
				if place != start && n.within(1-side, left/2) && n.within(side, (left-1)/2) {
					children = append(children, proof.Extend(path, 2*place+side))
				}
			}
			n.slideTo(side, start)
		}
	})
	return children, !solved
}

// Weigh takes the units of one depth as equal.
func (t TablelessTree) Weigh(path proof.Path) float64 { return math.Pow(Growth, -float64(len(path))) }

// Search returns a solution that begins with path, or nil if there is none.
func (t TablelessTree) Search(path proof.Path, poll proof.Poll) (solution []int, err error) {
	t.follow(path, func(n *Tableless, sides []int, left int) {
		n.stops, n.nodes, n.poll, n.err = nil, 0, poll, nil
		if slices.ContainsFunc(sides, func(side int) bool { return n.descend(side, left) }) {
			blank, stops := t.Of.blank, []int{}
			for _, step := range path {
				blank[step%2] = step / 2
				stops = append(stops, blank[columns]*n.extent[rows]+blank[rows])
			}
			slices.Reverse(n.stops)
			solution = proof.Convert[int](frame.Route(t.Of.board, append(stops, n.stops...)...))
		}
		err, _ = n.err, poll(n.nodes) // too late to stop anything
	})
	return solution, err
}

// descend tries each move along one side's line. It leaves the board as it found it.
func (n *Tableless) descend(side, left int) (found bool) {
	n.nodes++
	if n.nodes == pollEvery && n.err == nil {
		n.err, n.nodes = n.poll(n.nodes), 0
	}
	other := 1 - side
	if n.err != nil || !n.within(side, (left+1)/2) || !n.within(other, left/2) {
		return false
	}
	if n.owed == [2][2]int{} {
		return true
	}
	start := n.blank[side]
	for way, end := range [2]int{n.extent[side] - 1, 0} {
		for n.blank[side] != end && !found {
			n.slide(side, way)
			found = n.descend(other, left-1)
			if found {
				n.stops = append(n.stops, n.cell())
			}
		}
		n.slideTo(side, start)
	}
	return found
}

// within reports whether so many moves along a side's lines might do.
func (n *Tableless) within(side, moves int) bool {
	owed := &n.owed[side]
	return owed[0]+owed[1] <= moves*(n.extent[side]-1) && n.fewest(side, 0)+n.fewest(side, 1) <= moves
}

func (n *Tableless) cell() int { return n.blank[columns]*n.extent[rows] + n.blank[rows] }

// slideTo takes the blank to a place in its line.
func (n *Tableless) slideTo(side, place int) {
	for n.blank[side] < place {
		n.slide(side, 0)
	}
	for n.blank[side] > place {
		n.slide(side, 1)
	}
}

// slide moves one tile into the blank: to a lower place if way is 0.
func (n *Tableless) slide(side, way int) {
	to, place, sign := n.cell(), n.blank[side], 1-2*way
	n.blank[side] += sign
	home := n.homes[n.cell()]
	n.homes[to] = home
	if (place-int(home[side]))*sign >= 0 {
		n.owed[side][way]--
	} else {
		n.owed[side][1-way]++
	}
}
