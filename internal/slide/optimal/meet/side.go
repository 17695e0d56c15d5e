package meet

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// A node has the views that look ahead to its side's target, and then those that look back to its origin.
const views = 2 * pdb.Views

// ErrShape means that a shape's patterns are too large for this search.
var ErrShape = errors.New("the tables do not fit a panel")

// End is the board at one end of a problem, with the tables that estimate distances to it.
type End struct {
	Board board.Board
	// Set is of the case that has Board as its goal. It is nil if there are none.
	Set *pdb.Set
}

// node is a board on the way from a side's origin to its target. It holds no pointers.
type node struct {
	entries [views * pdb.Patterns]pdb.Packed
	tiles   [32]uint8 // by cell; the blank's is stale
	counts  counts
	hash    uint64
	path    uint64 // as in [expand.Node]
	state   fsm.State
	left    int16 // the moves that the bound still allows
	blank   uint8
}

// counts has the slack of each view that looks ahead, and the waste of each that looks back.
type counts [views]int16

func (c *counts) slack() int   { return int(min(c[0], c[1])) }
func (c *counts) reserve() int { return c.slack() - int(min(c[2], c[3])) }

func (n *node) solved() bool { return n.left == 2*n.counts[0] }

// Side is the search from one end towards the other, in the frame of its target. It never changes.
type Side struct {
	places  [32][32]place // by tile and cell
	rules   *expand.Rules
	machine fsm.Machine
	panel   *pdb.Panel

	frame frame.Frame
	root  node
	sums  [views]int // the root's estimates
}

// place is what the views make of a tile on a cell.
type place struct {
	cells   [views]uint8 // in the frame of the pattern's table
	lookups [views]uint8 // the pattern's number in the panel
	key     uint64       // a board's hash is the exclusive or of its places' keys
}

// newSide returns the search from origin to target, whose hashes are of the given tiles. If origin has
// no tables, the side looks back with the target's, and only the total of its sample means anything.
func newSide(origin, target End, machine fsm.Machine, hashed []int) (*Side, error) {
	s := &Side{machine: machine, frame: frame.Of(target.Board)}
	s.rules = expand.RulesOf(s.frame.Size)
	ends := [...]End{target, origin}
	if origin.Set == nil {
		ends[1] = target
	}
	var lookups []*pdb.Lookup
	for v := range views {
		end := ends[v/pdb.Views]
		for p := range pdb.Patterns {
			l := &end.Set.Lookups[v%pdb.Views][p]
			if err := s.addPattern(len(lookups), l, origin.Board, end.Board); err != nil {
				return nil, err
			}
			lookups = append(lookups, l)
		}
	}
	if s.panel = pdb.NewPanel(s.frame.Size, lookups); s.panel == nil {
		return nil, ErrShape
	}
	// The keys go by the problem's own tiles and cells, so that both sides give a board the same hash.
	keys := rand.NewPCG(1, 1)
	for _, tile := range hashed {
		for cell := range s.frame.Size.Cells() {
			s.places[tile][s.frame.Cell(cell)].key = keys.Uint64() & hashMask
		}
	}
	for tile, cell := range origin.Board.Places() {
		s.root.tiles[s.frame.Cell(cell)] = uint8(tile)
		s.root.hash ^= s.places[tile][s.frame.Cell(cell)].key
	}
	s.root.blank, s.root.path, s.root.state = uint8(s.frame.Cell(origin.Board.Blank())), 1, fsm.Start
	return s, nil
}

// addPattern enters the panel's i-th lookup, whose distances are to end.
func (s *Side) addPattern(i int, l *pdb.Lookup, origin, end board.Board) error {
	f, view := frame.Of(end), i/pdb.Patterns
	entry, err := l.Find(f.Homes(origin), f.Cell(origin.Blank()))
	s.root.entries[i] = entry.Pack(i)
	s.sums[view] += int(entry.Distance)
	for tile, home := range end.Places() {
		for cell := 0; cell < f.Size.Cells() && l.Holds(f.Cell(home)); cell++ {
			p := &s.places[tile][s.frame.Cell(cell)]
			p.cells[view], p.lookups[view] = l.Cell[f.Cell(cell)], uint8(i)
		}
	}
	return err
}

// travellers returns the half of the tiles that have furthest to go. It is the same from either end.
// The store tells boards apart by these alone. On 24-puzzles that takes a fifth of the
// memory, and the searches lie so far apart that it gives no more false hits.
func travellers(a, b board.Board) []int {
	from, to, w := a.Places(), b.Places(), a.Size().Width()
	distance := func(tile int) int {
		dx, dy := from[tile]%w-to[tile]%w, from[tile]/w-to[tile]/w
		return max(dx, -dx) + max(dy, -dy)
	}
	tiles := make([]int, len(from)-1)
	for i := range tiles {
		tiles[i] = i + 1
	}
	slices.SortFunc(tiles, func(s, t int) int { return cmp.Or(distance(t)-distance(s), s-t) })
	return tiles[:len(from)/2]
}

// start returns the root under a bound that has the parity of a solution.
func (s *Side) start(bound int) node {
	root := s.root
	root.left = int16(bound)
	for v, sum := range s.sums[:pdb.Views] {
		root.counts[v] = int16((bound - sum) / 2)
	}
	return root
}
