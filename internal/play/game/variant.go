package game

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cellgraph"
)

// Sliding is a [Position] or a [Variant].
type Sliding interface {
	Inverter[board.Move]
	Boards() (b, goal board.Board)
	// Check returns an error unless the position can be played and won.
	Check() error
	// Estimate adds to a reading what is known without a search.
	Estimate(known Reading) Reading
}

// NewSliding returns the position of a board and a goal, which are of one kind.
func NewSliding(b, goal board.Board) Sliding {
	if !goal.IsOrdinary() {
		return Variant{b, goal}
	}
	return Position{b, goal}
}

func checkSliding(b, goal board.Board) error {
	if err := CheckSize(b.Size()); err != nil {
		return err
	}
	verdict, err := board.Check(b, goal)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRules, err)
	} else if !verdict.Solvable {
		return fmt.Errorf("%w: the board cannot reach the goal: %s", ErrRules, verdict.Reason)
	}
	return nil
}

// Variant is a board with its goal, where they have walls, identical tiles or open cells.
type Variant struct{ Board, Goal board.Board }

// Boards returns the board and the goal.
func (v Variant) Boards() (b, goal board.Board) { return v.Board, v.Goal }

// Check returns an error unless the position can be played and won. The other methods need that.
func (v Variant) Check() error { return checkSliding(v.Board, v.Goal) }

// Inverse returns the slide that undoes one.
func (Variant) Inverse(move board.Move) (board.Move, bool) { return move.Reverse(), true }

// Estimate adds to a reading a lower bound that takes no notice of walls: the Manhattan distance of each tile
// that is the only one of its kind, and one move for each other cell that is wrong.
func (v Variant) Estimate(known Reading) Reading {
	if v.Board.Meets(v.Goal) {
		return Reading{Found: true, Solution: []board.Move{}}
	}
	const several = -1
	places, width := map[int]int{}, v.Board.Size().Width()
	for cell, tile := range v.Board.Tiles() {
		if _, seen := places[tile]; seen {
			cell = several
		}
		places[tile] = cell
	}
	steps := func(a, b int) int {
		return max(a/width-b/width, b/width-a/width) + max(a%width-b%width, b%width-a%width)
	}
	bound := 0
	for cell, tile := range v.Goal.Tiles() {
		if tile > 0 && places[tile] != several {
			bound += steps(cell, places[tile])
		} else if tile > 0 && v.Board.Tile(cell) != tile {
			bound++
		}
	}
	if known.Lower = max(1, bound, known.Lower); v.Goal.Blank() >= 0 {
		blankSteps := steps(v.Board.Blank(), v.Goal.Blank()) // they have the parity of the distance
		known.Lower = max(blankSteps, known.Lower+(known.Lower^blankSteps)&1)
	}
	return known
}

// PressGoal changes the goal to another that the board can reach. Pressing a cell slides the goal's
// blank there, and pressing the blank takes it on a long walk that the seed picks.
func (v Variant) PressGoal(cell int, seed uint64) (Variant, error) {
	cells, blank := v.Goal.Tiles(), v.Goal.Blank()
	if cell < 0 || cell >= len(cells) {
		return v, fmt.Errorf("%w: a %v goal has no cell %d", ErrRules, v.Goal.Size(), cell)
	} else if blank < 0 {
		return v, fmt.Errorf("%w: this goal has no blank, so its tiles cannot slide", ErrRules)
	}
	graph := cellgraph.New(v.Goal.Size().Width(), cells)
	path, ok := graph.Path(nil, blank, func(at int) bool { return at == cell })
	if !ok {
		return v, fmt.Errorf("%w: walls keep the goal's blank from that cell", ErrRules)
	}
	if random := rand.New(rand.NewPCG(seed, 0)); cell == blank && len(graph.Neighbours[blank]) > 0 {
		// A tile moves on about one step in as many as there are cells, and needs as many moves to get anywhere.
		for range len(cells)*len(cells) + random.IntN(2) {
			ways := graph.Neighbours[cell]
			cell = ways[random.IntN(len(ways))]
			path = append(path, cell)
		}
	}
	cellgraph.Slide(cells, blank, path)
	goal, err := board.New(v.Goal.Size(), cells)
	return Variant{v.Board, goal}, err
}

// SwitchPartition moves board and goal to the other half of all arrangements, by exchanging
// the two lowest labels. Its error says why, if there are not two halves.
func (v Variant) SwitchPartition() (Variant, error) {
	if two, reason := board.Partitions(v.Board, v.Goal); !two {
		return v, fmt.Errorf("%w: %s", ErrRules, reason)
	}
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(v.Board.Tiles())), func(tile int) bool { return tile <= 0 })
	exchange := func(b board.Board) board.Board {
		cells := b.Tiles()
		for cell, tile := range cells {
			if i := slices.Index(tiles[:2], tile); i >= 0 {
				cells[cell] = tiles[1-i]
			}
		}
		b, _ = board.New(b.Size(), cells) // only labels have changed
		return b
	}
	return Variant{exchange(v.Board), exchange(v.Goal)}, nil
}
