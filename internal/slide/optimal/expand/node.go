// Package expand is the inner loop of the searches on pattern databases: it
// turns a batch of nodes into those of their children that a bound allows.
package expand

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Node is a board on the way to the goal, with a budget of moves. It holds no pointers.
type Node struct {
	Entries [pdb.Views][pdb.Patterns]pdb.Entry
	// views has, for each view, two bits a cell for the pattern of the tile
	// there, and in the top byte the slack.
	views [pdb.Views]uint64
	// Path gains two bits a move, until one of its top two bits is set.
	Path  uint64
	state fsm.State
	// Left is the number of moves that the bound still allows.
	Left  uint16
	Blank uint8
	// Note is the caller's. A child inherits it.
	Note uint8
}

const slackShift = 56

// Slack returns how many more moves may raise a view's estimate. Each costs two moves.
func (n *Node) Slack(view int) int { return int(int64(n.views[view]) >> slackShift) }

// Estimate returns the greater of the views' sums. No solution is shorter.
func (n *Node) Estimate() int { return int(n.Left) - 2*min(n.Slack(0), n.Slack(1)) }

// Solved reports whether the node is the goal.
func (n *Node) Solved() bool { return int(n.Left) == 2*n.Slack(0) }

// Within returns the node with a new budget, which has the estimate's parity
// and is not below it. A budget too large for the slack's byte is cut.
func (n Node) Within(bound int) Node {
	extra := min((bound-int(n.Left))/2, math.MaxInt8-max(n.Slack(0), n.Slack(1)))
	n.Left = uint16(int(n.Left) + 2*extra)
	for v := range n.views {
		n.views[v] += uint64(extra) << slackShift
	}
	return n
}

// Relax adds two moves to the budget of a node that has a view with no slack.
func (n *Node) Relax() {
	n.Left += 2
	for v := range n.views {
		n.views[v] += 1 << slackShift
	}
}

// Restarted returns the node as the root of a search: with no moves behind it.
func (n Node) Restarted() Node {
	n.Path, n.state = 1, fsm.Start
	return n
}

// Engine is what the expansion of one case's nodes looks up. It never changes.
type Engine struct {
	set     *pdb.Set
	machine fsm.Machine
	rules   *Rules
}

// NewEngine returns the engine that uses the tables of set and prunes by machine.
func NewEngine(set *pdb.Set, machine fsm.Machine) Engine {
	return Engine{set, machine, RulesOf(set.Size)}
}

// IsZero reports whether e is no engine.
func (e Engine) IsZero() bool { return e.set == nil }

// Root returns the node of a board, given each cell's home. Its budget is its estimate.
func (e Engine) Root(homes []int) (Node, error) {
	var n Node
	for cell, home := range homes {
		if home == e.set.Blank {
			n.Blank = uint8(cell)
		}
	}
	var sums [pdb.Views]int
	for v := range sums {
		for p := range pdb.Patterns {
			lookup := &e.set.Lookups[v][p]
			entry, err := lookup.Find(homes, int(n.Blank))
			if err != nil {
				return Node{}, err
			}
			n.Entries[v][p], sums[v] = entry, sums[v]+int(entry.Distance)
			for cell, home := range homes {
				if lookup.Holds(home) {
					n.views[v] |= uint64(p) << (2 * cell)
				}
			}
		}
	}
	n.Left = uint16(max(sums[0], sums[1]))
	for v, sum := range sums {
		n.views[v] |= uint64((int(n.Left)-sum)/2) << slackShift
	}
	return n.Restarted(), nil
}

// Child is the plain twin of [Batch.Expand], for one move. It reports false if
// the move is illegal, redundant or beyond the bound.
func (e Engine) Child(n Node, m board.Move) (Node, bool) {
	from, legal := e.set.Size.Step(int(n.Blank), m)
	if !legal || !n.state.Allows(m) {
		return Node{}, false
	}
	for v := range n.views {
		p := n.views[v] >> (2 * from) & 3
		entry, word := e.set.Lookups[v][p].Probe(n.Entries[v][p], uint8(from), n.Blank)
		n.views[v] -= uint64(entry.Settle(*word)) << slackShift
		n.views[v] ^= p<<(2*from) ^ p<<(2*n.Blank)
		n.Entries[v][p] = entry
	}
	if n.Path>>62 == 0 {
		n.Path = n.Path<<2 | uint64(m)
	}
	n.state, n.Left, n.Blank = e.machine.Next(n.state, m), n.Left-1, uint8(from)
	return n, n.Slack(0) >= 0 && n.Slack(1) >= 0
}

// AppendPath appends the last count moves of a path.
func AppendPath(moves []board.Move, path uint64, count int) []board.Move {
	for i := count - 1; i >= 0; i-- {
		moves = append(moves, board.Move(path>>(2*i)&3))
	}
	return moves
}

// Hash returns a hash of the node's board, which its first view determines.
func (n *Node) Hash() uint64 {
	words := (*[pdb.Patterns]uint64)(unsafe.Pointer(&n.Entries[0]))
	hi1, lo1 := bits.Mul64(words[0]^0x9e3779b97f4a7c15, words[1]^0xd6e8feb86659fd93)
	hi2, lo2 := bits.Mul64(words[2]^0xa0761d6478bd642f, words[3]^0xe7037ed1a0b428db)
	return (hi1 ^ lo1 ^ hi2 ^ lo2) * 0x9e3779b97f4a7c15
}

// Home returns the cell on which the tile on a node's cell belongs.
func (e Engine) Home(n *Node, cell uint8) uint8 {
	p := n.views[0] >> (2 * cell & 63) & 3
	return e.set.Lookups[0][p].Home(n.Entries[0][p], cell)
}

// Size returns the shape of the engine's boards.
func (e Engine) Size() board.Size { return e.set.Size }
