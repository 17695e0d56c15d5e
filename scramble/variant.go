package scramble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
	"github.com/taquin/taquin/internal/deal"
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

// variant draws the boards of a goal with walls, identical tiles or open cells.
type variant struct {
	*deal.Stream
	goal  board.Board
	graph cellgraph.Graph
}

func newVariant(goal board.Board) variant {
	return variant{goal: goal, graph: cellgraph.New(goal.Size().Width(), goal.Tiles())}
}

// isSmall reports whether all boards can be listed.
func (d variant) isSmall() bool { return d.graph.AtMost(d.goal.Tiles(), listedBoards) }

func (d variant) randomDeck(seed uint64) deck {
	d.Stream = deal.NewStream(seed, deal.ForRandom, 0, 0)
	return deck{
		Key: key, Patience: func(dealt int) int { return mostRepeats * dealt },
		Draw: func(context.Context, int) (dealt, error) { return dealt{State: d.random()}, nil },
	}
}

// shuffle rearranges the contents of some cells, and returns the parity of that.
func (d variant) shuffle(cells, among []int) (odd int) {
	order, before := make([]int, len(among)), slices.Clone(cells)
	for i := range order {
		j := d.Below(i + 1)
		order[i], order[j] = order[j], i
	}
	for i, from := range order {
		cells[among[i]] = before[among[from]]
	}
	odd, _ = perm.Parity(order) // it is a permutation
	return odd
}

// solved returns any of the boards that meet the goal.
func (d variant) solved() (cells []int) {
	cells = d.goal.Filled().Tiles()
	d.shuffle(cells, openCells(d.goal.Tiles()))
	return cells
}

// random rearranges each block of a solved board as moves can, and takes the blank to any cell that it can reach.
func (d variant) random() board.Board {
	cells := d.solved()
	blank := slices.Index(cells, board.Blank)
	reach := []int{blank}
	for _, b := range d.graph.Blocks(blank) {
		reach = append(reach, b.Cells...)
		if b.Kind == cellgraph.Cycle {
			lap := append(slices.Clone(b.Cells[1:]), b.Cells[0])
			for range d.Below(len(b.Cells)) {
				cellgraph.Slide(cells, b.Cells[0], lap[:len(lap)-1])
			}
		} else if b.Kind == cellgraph.Alternating && d.shuffle(cells, b.Cells) == 1 {
			cellgraph.Slide(cells, b.Cells[0], b.Cells[1:2])
		}
	}
	slices.Sort(reach)
	cellgraph.Slide(cells, blank, d.graph.PathTo(nil, blank, reach[d.Below(len(reach))]))
	return boardOf(d.goal.Size(), cells)
}

func (d variant) decks(ctx context.Context, run *dealing, span Range) (_ decks, err error) {
	small, most := d.isSmall(), deal.Farthest
	if small {
		most, _, err = d.list(ctx, span.Max, 0, run.Memory)
	}
	switch {
	case err != nil:
		return decks{}, err
	case span.Min > most && small:
		return decks{}, fmt.Errorf("%w: no board is more than %d moves from this goal", ErrImpossible, most)
	case span.Min > most:
		return decks{}, fmt.Errorf("a distance may be %d at most", most)
	}
	return decks{Span: Range{Min: span.Min, Max: min(span.Max, most)}, Deck: func(Range) deck {
		d.Stream = deal.NewStream(run.Seed, deal.ForRandom, 0, 0)
		lists := map[int][][]int{}
		return deck{
			Pick: d.Below, Key: d.maskedKey, Patience: func(int) int { return math.MaxInt },
			Draw: func(ctx context.Context, distance int) (s dealt, err error) {
				if small || distance <= listedDistance {
					return d.pick(ctx, run, lists, distance)
				}
				for err == nil && len(s.Moves) != distance {
					s, err = d.walk(ctx, run, distance)
				}
				return s, err
			},
		}
	}}, nil
}

// pick takes a board from lists, which holds those that are left at each distance. It returns [ErrImpossible] if there is none.
func (d variant) pick(ctx context.Context, run *dealing, lists map[int][][]int, distance int) (s dealt, err error) {
	list, listed := lists[distance]
	if !listed {
		var reached int
		reached, list, err = d.list(ctx, distance, math.MaxInt, run.Memory)
		if err == nil && reached < distance {
			list = nil
		}
		slices.SortFunc(list, slices.Compare)
	}
	if err != nil || len(list) == 0 {
		return s, cmp.Or(err, ErrImpossible)
	}
	pick := d.Below(len(list))
	cells := list[pick]
	list[pick], lists[distance] = list[len(list)-1], list[:len(list)-1]
	ignored := openCells(cells)
	cells = variants.Number(cells, d.goal).Tiles()
	d.shuffle(cells, ignored)
	s.State = boardOf(d.goal.Size(), cells)
	s.Moves, err = run.Prove(ctx, s.State, solve.Options{LowerBound: distance})
	return s, err
}

func openCells(cells []int) (open []int) {
	for cell, tile := range cells {
		if tile == board.Open {
			open = append(open, cell)
		}
	}
	return open
}

// maskedKey tells boards apart, but not by the tiles that the goal ignores.
func (d variant) maskedKey(b board.Board) []byte {
	cells, named := b.Tiles(), d.goal.Tiles()
	for cell, tile := range cells {
		if tile > 0 && !slices.Contains(named, tile) {
			cells[cell] = board.Open
		}
	}
	return key(boardOf(b.Size(), cells))
}

// list searches breadth first up to a distance. It returns the last that has boards, and so many of those.
func (d variant) list(ctx context.Context, distance, keep int, memory int64) (reached int, boards [][]int, err error) {
	search, cellsOf := variants.Layers(d.goal, false)
	search.Depth, search.Keep, search.Memory, search.Report = distance, keep, memory/2, func(float64) {}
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
func (d variant) walk(ctx context.Context, run *dealing, distance int) (v dealt, err error) {
	cells := d.solved()
	blank, before := slices.Index(cells, board.Blank), -1
	for made := 0; len(v.Moves) < distance && made < walkFactor*distance && len(d.graph.Neighbours[blank]) > 0 && err == nil; {
		known := solve.Options{Known: v.Moves, LowerBound: 2*len(v.Moves) - distance}
		for range distance - len(v.Moves) {
			ways := d.graph.Neighbours[blank]
			next := ways[d.Below(len(ways))]
			for next == before && len(ways) > 1 {
				next = ways[d.Below(len(ways))]
			}
			cellgraph.Slide(cells, blank, []int{next})
			known.Known = slices.Concat([]board.Move{d.goal.Size().Toward(next, blank)}, known.Known)
			blank, before, made = next, blank, made+1
		}
		v.State = boardOf(d.goal.Size(), cells)
		v.Moves, err = run.Prove(ctx, v.State, known)
	}
	return v, cmp.Or(err, ctx.Err())
}
