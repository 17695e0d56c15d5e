package census

// This file looks for hard boards on sizes that are too large to count. A board's
// proven lower bound is also one on the diameter of its puzzle.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/solve"
)

// DefaultTime is how long [Hard] searches if [Options.Time] is 0.
const DefaultTime = 10 * time.Second

// These were tried on 9×2, 6×3, 5×4 and 7×3.
const (
	// parents is how many of the most promising boards are bred from.
	parents = 12
	// A mutant's search gets a share of the whole time, or minGlance if that is more.
	glances   = 3000
	minGlance = 2 * time.Millisecond
	// reach is the greatest distance between two cells that a mutation exchanges.
	reach = 2
	// Another round of breeding and proving begins while this part of the time is left.
	lastPart = 20
)

// HardBoard is a board that is far from its goal, with its best solution and its proven lower bound.
type HardBoard struct {
	Board board.Board
	solve.Result

	// promise ranks boards by their first, brief search: it is the sum of both bounds. The
	// solution's length alone would favour boards that only defeat a narrow beam.
	promise int
}

// hunt is one search for hard boards.
type hunt struct {
	solver  *solve.Solver
	goal    board.Board
	options counter
	random  *rand.Rand
	tried   map[string]bool
	mutants int
	parents []*HardBoard // the most promising first
	best    []*HardBoard // the highest lower bound first
}

// Hard looks for [Options.Hardest] boards that are far from an ordinary goal, at any size, and returns
// them with the highest lower bound first. It ends after [Options.Time], or with ctx. Harder boards may exist.
//
// It starts from the goal turned half round or mirrored, and keeps the exchanges of tiles that make a board look
// harder to a brief search. The other half of the time proves bounds for the best of those.
func Hard(ctx context.Context, solver *solve.Solver, goal board.Board, o Options) ([]HardBoard, error) {
	options, err := counter(o).complete(goal.Size())
	if err != nil {
		return nil, err
	}
	if !goal.IsOrdinary() {
		return nil, goal.Unsupported("a search for hard boards")
	}
	if size := goal.Size(); min(size.Width(), size.Height()) < 2 {
		return nil, fmt.Errorf("%w: no tiles can be exchanged on a single row or column", errors.ErrUnsupported)
	}
	h := &hunt{solver: solver, goal: goal, options: options, random: rand.New(rand.NewPCG(1, 1)), tried: map[string]bool{}}
	total := cmp.Or(o.Time, DefaultTime)
	end := time.Now().Add(total)
	for left := total; len(h.best) == 0 || left > total/lastPart && ctx.Err() == nil; left = time.Until(end) {
		if err := h.breed(ctx, end.Add(-left/2), max(total/glances, minGlance)); err != nil {
			return nil, err
		}
		if err := h.prove(ctx, end); err != nil {
			return nil, err
		}
	}
	var found []HardBoard
	for _, b := range h.best {
		found = append(found, *b)
	}
	return found, nil
}

// breed gives a brief search to one generation of mutants after another, and keeps the most promising.
func (h *hunt) breed(ctx context.Context, end time.Time, glance time.Duration) error {
	for len(h.parents) == 0 || time.Now().Before(end) && ctx.Err() == nil {
		var brood []*HardBoard
		for range h.options.Threads {
			b := h.mutant()
			if key := b.String(); !h.tried[key] {
				h.tried[key] = true
				brood = append(brood, &HardBoard{Board: b})
			}
		}
		if err := h.search(ctx, brood, glance); err != nil {
			return err
		}
		for _, b := range brood {
			b.promise = b.LowerBound + b.Length()
		}
		// Newer boards win ties, so that the search drifts across a plateau.
		h.parents = append(brood, h.parents...)
		slices.SortStableFunc(h.parents, func(a, b *HardBoard) int { return b.promise - a.promise })
		h.parents = h.parents[:min(len(h.parents), max(parents, h.options.Hardest))]
	}
	return nil
}

// ancestor returns the tiles of a parent. For the first mutants it is the goal turned half round, or in a mirror along its longer side.
func (h *hunt) ancestor() []int {
	if n := len(h.parents); n > 0 && h.mutants >= parents {
		return h.parents[h.random.IntN(1+h.random.IntN(n))].Board.Tiles()
	}
	size, tiles := h.goal.Size(), h.goal.Tiles()
	mirrored, tall := h.mutants%2 == 1, size.Height() > size.Width()
	if !mirrored || tall {
		slices.Reverse(tiles)
	}
	if mirrored {
		for row := range slices.Chunk(tiles, size.Width()) {
			slices.Reverse(row)
		}
	}
	return tiles
}

// mutant returns a solvable board that differs from an ancestor by a few exchanges of near cells.
func (h *hunt) mutant() board.Board {
	size, tiles := h.goal.Size(), h.ancestor()
	h.mutants++
	for {
		from := h.random.IntN(len(tiles))
		to := from
		for range 1 + h.random.IntN(reach) {
			if next, ok := size.Step(to, board.Move(h.random.IntN(4))); ok {
				to = next
			}
		}
		tiles[from], tiles[to] = tiles[to], tiles[from]
		b, err := board.New(size, tiles)
		if err == nil && board.Solvable(b, h.goal) {
			return b
		}
	}
}

// prove searches the parents further, by successive halving: each round has the same time, and half as many boards.
func (h *hunt) prove(ctx context.Context, end time.Time) error {
	field, wanted := slices.Clone(h.parents), max(h.options.Hardest, 1)
	defer func() { h.keep(h.parents, wanted) }()
	rounds := 1
	for n := len(field); n > wanted; n /= 2 {
		rounds++
	}
	for ; rounds > 0; rounds-- {
		roundEnd := time.Now().Add(time.Until(end) / time.Duration(rounds))
		for i := range field {
			share := time.Until(roundEnd) / time.Duration(len(field)-i)
			if share > 0 && ctx.Err() == nil {
				if err := h.search(ctx, field[i:i+1], share); err != nil {
					return err
				}
			}
		}
		slices.SortStableFunc(field, func(a, b *HardBoard) int { return b.LowerBound + b.Length() - a.LowerBound - a.Length() })
		field = field[:min(len(field), max(len(field)/2, wanted))]
	}
	return nil
}

// keep adds some boards to the best, of which so many stay.
func (h *hunt) keep(boards []*HardBoard, wanted int) {
	for _, b := range boards {
		if !slices.Contains(h.best, b) {
			h.best = append(h.best, b)
		}
	}
	slices.SortStableFunc(h.best, func(a, b *HardBoard) int { return cmp.Or(b.LowerBound-a.LowerBound, b.Length()-a.Length()) })
	h.best = h.best[:min(len(h.best), wanted)]
}

// search narrows the bounds of some boards, side by side.
func (h *hunt) search(ctx context.Context, boards []*HardBoard, limit time.Duration) error {
	var group budget.Group
	errs := make([]error, len(boards))
	for i, b := range boards {
		if b.Optimal {
			continue
		}
		group.Go(func() {
			options := solve.Options{Time: limit, Metric: h.options.Metric, Known: b.Moves, LowerBound: b.LowerBound}
			b.Result, errs[i] = h.solver.Solve(ctx, b.Board, h.goal, options)
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}
