package scramble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/layers"
	"github.com/taquin/taquin/internal/slide/variants"
	"github.com/taquin/taquin/perm"
	"github.com/taquin/taquin/solve"
)

// These are part of the generator: a change gives a seed other boards.
const (
	// The boards at a distance are listed if the goal has at most listedBoards, or the distance is at most listedDistance.
	listedBoards, listedDistance = 400_000, 10
	// A walk begins again after walkFactor times the distance.
	walkFactor = 20
)

// mostRepeats is how many boards in a row, for each that has been dealt, may be old ones before the deal is given up.
const mostRepeats = 100

// randomVariant is [Random] for a goal with walls, identical tiles or open cells. The boards have the
// tiles of [board.Board.Filled]. If the goal has no open cell, each is as likely as any other.
func randomVariant(goal board.Board, options Options) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		d, err := newVariantDealer(goal, options)
		for dealt, repeats := 0, 0; err == nil && dealt < options.count(); {
			if b := d.random(); d.isNew(b) {
				if dealt, repeats = dealt+1, 0; !yield(b, nil) {
					return
				}
			} else if repeats++; repeats > mostRepeats*dealt {
				err = fmt.Errorf("%w: the goal seems to have only %d boards", ErrImpossible, dealt)
			}
		}
		if err != nil {
			yield(board.Board{}, err)
		}
	}
}

// variantAtDistance is [AtDistance] for such a goal. Boards that differ only in the tiles that the goal
// ignores count as one. Up to the distance 10, and for a goal of up to 400,000 boards, each board at a distance is
// as likely as any other. Otherwise a board is the first at that distance on a random walk.
func variantAtDistance(ctx context.Context, solver *solve.Solver, goal board.Board, span Range, options Options) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		d, err := newVariantDealer(goal, options)
		if err == nil && (span.Min < 0 || span.Max < span.Min) {
			err = fmt.Errorf("the distances %v are not a rising range from 0", span)
		}
		if err == nil {
			d.solver = solver
			err = d.deal(ctx, span, func(v Scramble) bool { return yield(v, nil) })
		}
		if err != nil {
			yield(Scramble{}, err)
		}
	}
}

// MaxVariantDistance returns the greatest distance of any board from a goal. It reports false, at once,
// if the goal has too many boards to find that out in a moment.
func MaxVariantDistance(ctx context.Context, goal board.Board) (distance int, known bool, err error) {
	d, err := newVariantDealer(goal, Options{})
	if err != nil || !d.small {
		return 0, false, err
	}
	distance, _, err = d.list(ctx, math.MaxInt, 0)
	return distance, err == nil, err
}

// variantDealer is one deal for a variant's goal.
type variantDealer struct {
	*stream
	goal    board.Board
	graph   cellgraph.Graph
	options Options
	solver  *solve.Solver
	small   bool // all boards can be listed
	seen    map[string]bool
	lists   map[int][][]int // the boards that are left at a distance
	tried   int64
}

func newVariantDealer(goal board.Board, options Options) (*variantDealer, error) {
	if err := options.check(goal); err != nil {
		return nil, err
	} else if err := options.fits(int64(options.count())*int64(4*goal.Size().Cells()+64), "keeping %d boards apart", options.count()); err != nil {
		return nil, err
	}
	d := &variantDealer{
		stream: newStream(options.Seed, forRandom, 0, 0), goal: goal, graph: cellgraph.New(goal.Size().Width(), goal.Tiles()),
		options: options, seen: map[string]bool{}, lists: map[int][][]int{},
	}
	d.small = d.graph.AtMost(goal.Tiles(), listedBoards)
	return d, nil
}

func (d *variantDealer) isNew(b board.Board) bool {
	key := b.String()
	defer func() { d.seen[key] = true }()
	return !d.seen[key]
}

// shuffle rearranges the contents of some cells, and returns the parity of that.
func (d *variantDealer) shuffle(cells, among []int) (odd int) {
	order, before := make([]int, len(among)), slices.Clone(cells)
	for i := range order {
		j := d.below(i + 1)
		order[i], order[j] = order[j], i
	}
	for i, from := range order {
		cells[among[i]] = before[among[from]]
	}
	odd, _ = perm.Parity(order) // it is a permutation
	return odd
}

// solved returns any of the boards that meet the goal.
func (d *variantDealer) solved() (cells []int) {
	var open []int
	for cell, tile := range d.goal.Tiles() {
		if tile == board.Open {
			open = append(open, cell)
		}
	}
	cells = d.goal.Filled().Tiles()
	d.shuffle(cells, open)
	return cells
}

// random rearranges each block of a solved board as moves can, and takes the blank to any cell that it can reach.
func (d *variantDealer) random() board.Board {
	cells := d.solved()
	blank := slices.Index(cells, board.Blank)
	reach := []int{blank}
	for _, b := range d.graph.Blocks(blank) {
		if reach = append(reach, b.Cells...); b.Kind == cellgraph.Cycle {
			lap := append(slices.Clone(b.Cells[1:]), b.Cells[0])
			for range d.below(len(b.Cells)) {
				cellgraph.Slide(cells, b.Cells[0], lap[:len(lap)-1])
			}
		} else if b.Kind == cellgraph.Alternating && d.shuffle(cells, b.Cells) == 1 {
			cellgraph.Slide(cells, b.Cells[0], b.Cells[1:2])
		}
	}
	slices.Sort(reach)
	cellgraph.Slide(cells, blank, d.graph.PathTo(nil, blank, reach[d.below(len(reach))]))
	b, _ := board.New(d.goal.Size(), cells) // they are a board's cells in another order
	return b
}

func (d *variantDealer) deal(ctx context.Context, span Range, yield func(Scramble) bool) error {
	const farthest = 10_000 // no proof gets so far
	most := farthest
	if d.small {
		var err error
		if most, _, err = d.list(ctx, span.Max, 0); err != nil {
			return err
		}
	}
	if span.Min > most && d.small {
		return fmt.Errorf("%w: no board is more than %d moves from this goal", ErrImpossible, most)
	} else if span.Min > most {
		return fmt.Errorf("a distance may be %d at most", most)
	}
	if d.options.Each {
		return d.dealEach(ctx, Range{span.Min, min(span.Max, most)}, yield)
	}
	var distances []int // that have boards left
	for distance := span.Min; distance <= min(span.Max, most); distance++ {
		distances = append(distances, distance)
	}
	for dealt := 0; dealt < d.options.count(); {
		if len(distances) == 0 {
			return fmt.Errorf("%w: only %d boards are %v moves from this goal", ErrImpossible, dealt, span)
		}
		at := d.below(len(distances))
		v, err := d.at(ctx, distances[at])
		if errors.Is(err, ErrImpossible) {
			distances = slices.Delete(distances, at, at+1)
		} else if err != nil {
			return err
		} else if dealt++; !yield(v) {
			break
		}
	}
	return nil
}

// dealEach deals every distance as if it were the only one.
func (d *variantDealer) dealEach(ctx context.Context, span Range, yield func(Scramble) bool) error {
	for distance := span.Min; distance <= span.Max; distance++ {
		d.stream, d.seen, d.lists = newStream(d.options.Seed, forRandom, 0, 0), map[string]bool{}, map[int][][]int{}
		for range d.options.count() {
			d.below(1) // as deal chooses among its distances
			if v, err := d.at(ctx, distance); errors.Is(err, ErrImpossible) {
				break
			} else if err != nil || !yield(v) {
				return err
			}
		}
	}
	return nil
}

// at returns a new board at a distance, or [ErrImpossible] if there is none.
func (d *variantDealer) at(ctx context.Context, distance int) (v Scramble, err error) {
	if !d.small && distance > listedDistance {
		for found := false; err == nil && !found; found = err == nil && len(v.Moves) == distance && d.isNew(d.masked(v.Board)) {
			v, err = d.walk(ctx, distance)
		}
		return v, err
	}
	list, listed := d.lists[distance]
	if !listed {
		var reached int
		if reached, list, err = d.list(ctx, distance, math.MaxInt); err != nil {
			return v, err
		} else if slices.SortFunc(list, slices.Compare); reached < distance {
			list = nil
		}
	}
	if d.lists[distance] = list; len(list) == 0 {
		return v, ErrImpossible
	}
	pick := d.below(len(list))
	cells := list[pick]
	list[pick], d.lists[distance] = list[len(list)-1], list[:len(list)-1]
	var ignored []int
	for cell, tile := range cells {
		if tile == board.Open {
			ignored = append(ignored, cell)
		}
	}
	cells = variants.Number(cells, d.goal).Tiles()
	d.shuffle(cells, ignored)
	v.Board, _ = board.New(d.goal.Size(), cells) // they are a board's cells in another order
	v.Moves, err = d.shortest(ctx, v.Board, solve.Options{LowerBound: distance})
	return v, err
}

// masked returns a board with open cells for the tiles that the goal ignores.
func (d *variantDealer) masked(b board.Board) board.Board {
	cells, named := b.Tiles(), d.goal.Tiles()
	for cell, tile := range cells {
		if tile > 0 && !slices.Contains(named, tile) {
			cells[cell] = board.Open
		}
	}
	b, _ = board.New(b.Size(), cells) // the blank stays
	return b
}

// list searches breadth first up to a distance. It returns the last that has boards, and so many of those.
func (d *variantDealer) list(ctx context.Context, distance, keep int) (reached int, boards [][]int, err error) {
	search, cellsOf := variants.Layers(d.goal, false)
	search.Depth, search.Keep, search.Memory, search.Report = distance, keep, budget.Memory(d.options.Memory)/2, func(float64) {}
	if keep > 0 {
		search.Memory /= 16 // a board that is kept takes 8 bytes a cell
	}
	found, err := search.Run(ctx)
	if errors.Is(err, layers.ErrFull) {
		return 0, nil, fmt.Errorf("%w: the boards near the goal do not fit", ErrMemory)
	}
	for _, state := range found.Last {
		boards = append(boards, cellsOf(state))
	}
	return len(found.Depths) - 1, boards, err
}

// walk moves at random from a solved board, until it is at a distance or has gone on too long. A move adds
// at most one to the distance, so only after as many moves as are lacking need that be measured again.
func (d *variantDealer) walk(ctx context.Context, distance int) (v Scramble, err error) {
	cells := d.solved()
	blank, before := slices.Index(cells, board.Blank), -1
	for made := 0; len(v.Moves) < distance && made < walkFactor*distance && len(d.graph.Neighbours[blank]) > 0 && err == nil; {
		known := solve.Options{Known: v.Moves, LowerBound: 2*len(v.Moves) - distance}
		for range distance - len(v.Moves) {
			ways := d.graph.Neighbours[blank]
			next := ways[d.below(len(ways))]
			for next == before && len(ways) > 1 {
				next = ways[d.below(len(ways))]
			}
			cellgraph.Slide(cells, blank, []int{next})
			known.Known = slices.Concat([]board.Move{d.goal.Size().Toward(next, blank)}, known.Known)
			blank, before, made = next, blank, made+1
		}
		v.Board, _ = board.New(d.goal.Size(), cells) // they are a board's cells in another order
		v.Moves, err = d.shortest(ctx, v.Board, known)
	}
	return v, cmp.Or(err, ctx.Err())
}

func (d *variantDealer) shortest(ctx context.Context, b board.Board, options solve.Options) ([]board.Move, error) {
	if d.tried++; d.options.Progress != nil {
		d.options.Progress(d.tried)
	}
	options.Optimal = true
	result, err := d.solver.Solve(ctx, b, d.goal, options)
	if err == nil && !result.Optimal {
		err = whyUnproven(ctx, result)
	}
	return result.Moves, err
}
