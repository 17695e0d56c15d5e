// Package index numbers the states that moves can reach, with no gaps, whatever
// the group and whichever pieces are alike.
//
// The index has one level for each subgroup in a chain: the stabilisers of ever finer
// abstractions of the root. A level's digit numbers the abstract state, which is a coset.
// The inverse of that coset's representative takes the abstract state back to the root's,
// and the next level numbers what is left. So a move is a table for each level, from a digit
// to a new digit and a carry: the Schreier generator that acts on the next level.
// Digits are found by applying the carries, so only reachable ones exist.
//
// The last level is a block of some hundreds of states. A move takes a block to
// a block, and permutes its states by one of a few rows.
package index

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/resource/budget"
)

// ErrTooBig means that a space's own tables would pass their limit.
var ErrTooBig = errors.New("the index does not fit the memory")

// Link is what a move does to a block.
type Link struct {
	Block uint32
	// Row is where in Rows the new places of the block's states start.
	Row uint32
}

// Place is a state's number, in two parts.
type Place struct{ Block, Inner uint32 }

// Space numbers the states of a plan.
type Space struct {
	// Blocks times Block is the number of states.
	Blocks, Block int
	Moves         int
	// Rows holds permutations of a block, end to end.
	Rows []uint16
	// Bytes is the memory that the space takes.
	Bytes int64

	root   []group.Point
	levels []*level // the last is the block
}

// level is one digit of a state's number.
type level struct {
	abstraction model.Recolouring
	relevant    []bool        // the points that this level or a later one reads
	states      dictionary    // the abstract states, by digit
	undo        []group.Point // for each digit, the permutation from its abstract state to the root's
	carries     int
	next        []transition // by digit, then carry
}

type transition struct{ digit, carry uint32 }

// linkBytes is the 8 bytes of a transition, plus the spare capacity of a growing slice.
const linkBytes = 12

// mostForeseenLinks bounds the room that a level gets at once. Growing takes half the time of a small index, but the forecast may be far too high.
const mostForeseenLinks = 1 << 19

func digitBytes(points int) int { return 6*points + 16 }

// Build makes the space in at most limit bytes.
func (p Plan) Build(ctx context.Context, cores *budget.Cores, limit int64) (*Space, error) {
	_, extra := p.Widening(p.Off)
	b := builder{ctx: ctx, cores: cores, limit: limit, Space: &Space{Blocks: 1, Moves: len(p.Moves), root: p.Root}}
	spanned := p.Spanned(p.Off)
	if err := spanned.Prepare(b.limited); err != nil {
		return nil, err
	}
	b.allows = spanned.Contains
	for _, move := range p.Moves {
		if p.Backward {
			move = move.Inverse()
		}
		b.carries = append(b.carries, move)
	}
	b.carries = append(b.carries, extra...)
	steps, _ := p.levels()
	relevant := slices.Repeat([]bool{true}, p.Points)
	for i, s := range steps {
		l := &level{abstraction: s.abstraction, relevant: relevant, carries: len(b.carries)}
		if links := s.radix * float64(l.carries); links <= mostForeseenLinks {
			l.next = make([]transition, 0, int(links))
		}
		relevant = ambiguous(p.Root, l.abstraction)
		if err := b.fill(l, relevant, i == len(steps)-1); err != nil {
			return nil, err
		}
		b.levels = append(b.levels, l)
		if b.Block = l.states.count; i < len(steps)-1 {
			if float64(b.Blocks)*float64(b.Block) > math.MaxInt32 {
				return nil, ErrTooBig
			}
			b.Blocks *= b.Block
		}
	}
	b.makeRows()
	return b.Space, nil
}

// ambiguous marks the root's points whose colour an abstraction merges with another.
func ambiguous(root []group.Point, abstraction model.Recolouring) []bool {
	marks := make([]bool, len(root))
	for point, colour := range root {
		marks[point] = slices.ContainsFunc(root, func(other group.Point) bool { return other != colour && abstraction[other] == abstraction[colour] })
	}
	return marks
}

// makeRows turns the last level's table into rows.
func (s *Space) makeRows() {
	last := s.levels[len(s.levels)-1]
	s.Rows = make([]uint16, len(last.next))
	for digit := range s.Block {
		for carry, t := range last.next[digit*last.carries:][:last.carries] {
			s.Rows[carry*s.Block+digit] = uint16(t.digit)
		}
	}
	last.next = nil
}

// States returns the number of states.
func (s *Space) States() int64 { return int64(s.Blocks) * int64(s.Block) }

// Links writes what each move does to a block.
func (s *Space) Links(block uint32, links []Link) {
	links = links[:s.Moves]
	for move := range links {
		links[move] = Link{Row: uint32(move)} // Row holds the carry until the end
	}
	weight := uint32(s.Blocks)
	for _, l := range s.levels[:len(s.levels)-1] {
		weight /= uint32(l.states.count)
		next := l.next[int(block/weight)*l.carries:][:l.carries]
		block %= weight
		for move, link := range links {
			t := next[link.Row]
			links[move] = Link{link.Block + t.digit*weight, t.carry}
		}
	}
	for move := range links {
		links[move].Row *= uint32(s.Block)
	}
}

// Follow returns the place that a link of its block leads to.
func (s *Space) Follow(from Place, link Link) Place {
	return Place{link.Block, uint32(s.Rows[link.Row+from.Inner])}
}

// Locate returns a state's place, if it is in the space.
func (s *Space) Locate(state []group.Point) (place Place, ok bool) {
	n := len(state)
	buffer := make([]group.Point, 3*n)
	abstract, buffers := buffer[:n], [2][]group.Point{buffer[n : 2*n], buffer[2*n:]}
	for i, l := range s.levels {
		group.Perm(state).Into(abstract, l.abstraction)
		digit := l.states.find(abstract)
		if digit < 0 {
			break
		} else if i == len(s.levels)-1 {
			return Place{place.Block, uint32(digit)}, true
		}
		place.Block = place.Block*uint32(l.states.count) + uint32(digit)
		l.undoOf(digit).Into(buffers[i&1], state)
		state = buffers[i&1]
	}
	return Place{}, false
}

func (l *level) undoOf(digit int) group.Perm { return l.undo[digit*l.states.width:][:l.states.width] }

// undoBlock returns the permutation that takes a block's states to the first block's.
func (s *Space) undoBlock(block uint32) group.Perm {
	undo, weight := group.Identity(len(s.root)), uint32(s.Blocks)
	for _, l := range s.levels[:len(s.levels)-1] {
		weight /= uint32(l.states.count)
		undo, block = undo.Then(l.undoOf(int(block/weight))), block%weight
	}
	return undo
}

// State returns the state at a place.
func (s *Space) State(place Place) []group.Point {
	return s.undoBlock(place.Block).Inverse().Apply(s.levels[len(s.levels)-1].states.at(int(place.Inner)))
}
