// Package table holds distances to the goals: for whole states, or for some of
// the pieces with the others blurred, which is a pattern database.
package table

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/sweep"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// Version rises whenever package index numbers states differently, or entries change their meaning.
	Version = 2
	// keepFrom is the number of states from which a table is worth a file.
	keepFrom = 1 << 24
	// pollBlocks is how many blocks are linked between looks at the clock.
	pollBlocks = 1024
	// usualDistance is room enough for most ways down a table.
	usualDistance = 16
	// Far is the greatest distance in a wide table, and stands for all beyond it.
	Far = 254
)

// ErrNoGoal means that no goal lies in a table's space.
var ErrNoGoal = errors.New("no goal can be reached")

// Pattern describes a table.
type Pattern struct {
	problem *model.Problem
	plan    index.Plan
	keep    []int
	blur    model.Recolouring
	// Whole is set if the pattern tells all pieces apart.
	Whole bool
	index.Estimate
}

// NewPattern returns the pattern of the kept kinds, for the states that moves connect with root.
func NewPattern(p *model.Problem, keep []int, root []group.Point, off model.Reductions) Pattern {
	blur, palette := p.Palette.Blur(keep)
	plan := index.Plan{Model: p.Model, Palette: palette, Root: blur.Apply(root), Off: off}
	return Pattern{problem: p, plan: plan, keep: slices.Sorted(slices.Values(keep)), blur: blur, Whole: len(keep) == len(p.Palette), Estimate: plan.Estimate()}
}

// Name identifies the table's contents.
func (p Pattern) Name() string { return nameOf(p.description()) }

// Key names the table in a cache. Puzzles that share a table's contents may still blur their own pieces differently.
func (p Pattern) Key() string { return fmt.Sprint(p.Name(), p.blur) }

// searched reports whether the table guides a search, and is not just read off.
func (p Pattern) searched() bool { return !p.Whole || !p.plan.Reversible() }

// Bytes estimates the memory that the table takes while it is built.
func (p Pattern) Bytes() float64 {
	blocks, entry := p.States/p.Block, 0.25
	if !p.plan.Reversible() {
		entry = 1
	}
	perBlock := sweep.Bytes(p.Block)
	if p.searched() {
		perBlock = max(perBlock, float64(8*len(p.plan.Moves)))
	}
	return p.States*entry + blocks*perBlock + p.Digits*p.plan.DigitBytes()
}

// Cost estimates the nanoseconds that one thread takes to make the index, and to fill the table.
func (p Pattern) Cost() (index, fill float64) {
	moves := float64(len(p.plan.Moves))
	index = (3*p.Digits + min(p.States/p.Block, 100)*p.Block/4) * moves * float64(60+4*p.plan.Points)
	return index, p.States*(4+0.6*moves) + p.States/p.Block*moves*150
}

// Table gives each state of a space its distance.
//
// Where every move can be undone, neighbours differ by at most 1, and an entry
// is 2 bits: 1 plus the distance modulo 3. With one-way moves the table is wide:
// an entry is a byte, 1 plus the distance. An entry of 0 cannot reach a goal.
type Table struct {
	*index.Space
	Entries []byte
	Wide    bool
	// AllLinks holds the links of every block, unless the table solves by itself.
	AllLinks []index.Link
	// Folding is set if the table is folded. It then locates the states.
	Folding *Folding

	blur model.Recolouring
}

// Recipes makes the pattern's index within so much memory, and returns the plan by which
// the cache reads or builds the rest. Its key is the pattern's, and its value a *[Table].
func (p Pattern) Recipes(ctx context.Context, cores *budget.Cores, memory int64) (tablecache.Plan, error) {
	space, err := p.plan.Build(ctx, cores, memory)
	if err != nil {
		return tablecache.Plan{}, err
	}
	p.States, p.Block, p.Digits = float64(space.States()), float64(space.Block), 0
	if p.Bytes()+float64(space.Bytes) > float64(memory) {
		return tablecache.Plan{}, index.ErrTooBig
	}
	t, name, links := p.table(space), p.Name(), 0
	entries, stored := t.entryBytes(), space.States() >= keepFrom
	var trailer []byte
	if stored {
		trailer = trailerOf(p.description())
	}
	if p.searched() {
		links = 8 * space.Blocks * space.Moves
	}
	_, work := p.Cost()
	return tablecache.Plan{Key: p.Key(), Extra: space.Bytes, Tables: []tablecache.Recipe{{
		Spec: tablefile.Spec{Name: name, Version: Version, Size: entries + len(trailer)}, Stored: stored,
		Scratch: max(0, int64(p.Bytes())-int64(entries+links)), Work: time.Duration(work), // the links are made after the sweep
		Fill: func(ctx context.Context, cores *budget.Cores, bytes []byte, report func(float64)) error {
			t.Entries = bytes[:entries]
			copy(bytes[entries:], trailer)
			return t.fill(ctx, cores, p.problem, report)
		},
	}, {
		Spec: tablefile.Spec{Name: name + " links", Size: links},
		Fill: func(ctx context.Context, cores *budget.Cores, bytes []byte, _ func(float64)) (err error) {
			all := tablefile.View[index.Link](bytes)
			for block := 0; block*space.Moves < len(all) && err == nil; block++ {
				if space.Links(uint32(block), all[block*space.Moves:]); block%pollBlocks == 0 {
					err = cores.Poll(ctx)
				}
			}
			return err
		},
	}}, Assemble: func(tables [][]byte) any {
		t.Entries, t.AllLinks = tables[0][:entries], tablefile.View[index.Link](tables[1])
		return t
	}}, nil
}

// table returns the pattern's table, still without its entries.
func (p Pattern) table(space *index.Space) *Table {
	return &Table{Space: space, Wide: !p.plan.Reversible(), blur: p.blur}
}

func (t *Table) entryBytes() int {
	if t.Wide {
		return int(t.States())
	}
	return int((t.States() + 3) / 4)
}

func (t *Table) fill(ctx context.Context, cores *budget.Cores, p *model.Problem, report func(done float64)) error {
	s := sweep.Sweep{Space: t.Space, Cores: cores, Visit: t.record}
	s.Seeds = sweep.Goals(t.Space, p, t.blur, func() error { return cores.Poll(ctx) })
	s.Report = func(found int64) { report(float64(found) / float64(t.States())) }
	depths, err := s.Run(ctx)
	if err == nil && len(depths) == 0 {
		return ErrNoGoal
	}
	return err
}

func (t *Table) record(depth, block int, states []uint64) {
	entries, code := t.Entries, byte(1+depth%3)
	for w, word := range states {
		for first := block*t.Block + w*64; word != 0; word &= word - 1 {
			if i := uint(first + bits.TrailingZeros64(word)); t.Wide {
				entries[i] = byte(1 + min(depth, Far))
			} else {
				entries[i/4] |= code << (i % 4 * 2)
			}
		}
	}
}

// Size returns the memory that the table holds.
func (t *Table) Size() int64 { return t.Bytes + int64(len(t.Entries)+8*len(t.AllLinks)) }

// Locate returns the place of a state that is not yet blurred.
func (t *Table) Locate(state []group.Point) (index.Place, bool) {
	return t.Space.Locate(t.blur.Apply(state))
}

// Links writes what each move does to a block.
func (t *Table) Links(block uint32, links []index.Link) {
	if len(t.AllLinks) > 0 {
		copy(links, t.AllLinks[int(block)*t.Moves:][:t.Moves])
	} else {
		t.Space.Links(block, links)
	}
}

func (t *Table) entry(place index.Place) int {
	i := uint(place.Block)*uint(t.Block) + uint(place.Inner)
	if t.Wide {
		return int(t.Entries[i])
	}
	return int(t.Entries[i/4] >> (i % 4 * 2) & 3)
}

// Distance returns a place's distance, or −1 if it reaches no goal.
func (t *Table) Distance(place index.Place) int {
	if entry := t.entry(place); t.Wide || entry == 0 {
		return entry - 1
	}
	return len(t.Descend(place))
}

// AtLeast returns the least distance that a place's entry allows, given a lower bound, or −1 if it reaches no goal. The table must not be wide.
func (t *Table) AtLeast(place index.Place, bound int) int {
	entry := t.entry(place)
	if entry == 0 {
		return -1
	}
	return bound + (entry+2-bound%3)%3
}

// Descend returns the first shortest way from a place to a goal, in a table that is not wide.
// In a folded table only its length means something.
func (t *Table) Descend(place index.Place) []int {
	moves, links := make([]int, 0, usualDistance), make([]index.Link, t.Moves)
	for more := true; more; {
		nearer := 1 + (t.entry(place)+1)%3
		t.Links(place.Block, links)
		more = false
		for move, link := range links {
			if next := t.Follow(place, link); t.entry(next) == nearer {
				place, moves, more = next, append(moves, move), true
				break
			}
		}
	}
	return moves
}
