package multitile

import (
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

// MaxReducedCells is the size up to which [Reduce] is worth its time.
const MaxReducedCells = 40 * 40

// ReduceBytes returns the memory that [Reduce] needs for each node of its width.
func ReduceBytes(size board.Size) int64 {
	side := int64(max(size.Width(), size.Height()))
	return 4*int64(size.Cells()) + 16*stageDepth(side) + 64*side + 128
}

// Reduced is a board whose outer rows and columns have been solved.
type Reduced struct {
	Moves []board.Move
	// Rest and Goal are the part that is left, of a tabled shape. Its moves are the whole board's too.
	Rest, Goal board.Board
}

// Reduce solves one outer line after another, each by a beam of the given width.
// It returns nothing and false if ctx ends, or if a beam loses its way.
func Reduce(ctx context.Context, cores *budget.Cores, b, goal board.Board, width int, report Report) (p Reduced, ok bool) {
	p = Reduced{Rest: b, Goal: goal}
	var s stage
	for p.Goal.Size().Cells() > MaxCells {
		side, line := nextLine(p.Goal)
		// A beam that keeps improving the other tiles may never finish the line.
		// Each that stalls hands over to one that minds the line more.
		for try, owed := 0, int32(math.MaxInt32); owed > 0; {
			if try == len(styles) || ctx.Err() != nil {
				return Reduced{}, false
			}
			s.aim(p.Rest, p.Goal, side, line, styles[try])
			moves, left := s.run(ctx, cores, max(width, styles[try].width), report)
			p.Rest, _ = p.Rest.Apply(moves...) // the beam makes only legal moves
			if p.Moves = append(p.Moves, moves...); left >= owed || s.pull == 0 {
				try++
			}
			owed = left
		}
		p.Rest, p.Goal = without(p.Rest, p.Goal, side, line)
	}
	return p, true
}

// nextLine returns the shortest outer line that is farthest from the goal's blank.
func nextLine(goal board.Board) (side, line int) {
	size := goal.Size()
	count, blank := size.Height(), goal.Blank()/size.Width()
	if size.Width() > size.Height() {
		side, count, blank = columns, size.Width(), goal.Blank()%size.Width()
	}
	if 2*blank < count {
		line = count - 1
	}
	return side, line
}

// without cuts a solved line off a board and its goal, and numbers the tiles afresh.
func without(b, goal board.Board, side, line int) (rest, restGoal board.Board) {
	g := graph{size: goal.Size()}
	names, kept := make([]int, g.size.Cells()), []int{}
	for cell := range names {
		if g.line(side, cell) != line {
			kept = append(kept, cell)
		}
	}
	for i, cell := range slices.DeleteFunc(slices.Clone(kept), func(cell int) bool { return cell == goal.Blank() }) {
		names[goal.Tile(cell)] = i + 1
	}
	// The line holds its own tiles, so both parts are valid boards.
	size, _ := board.NewSize(g.size.Width()-side, g.size.Height()-(1-side))
	crop := func(whole board.Board) board.Board {
		tiles := make([]int, len(kept))
		for i, cell := range kept {
			tiles[i] = names[whole.Tile(cell)]
		}
		part, _ := board.New(size, tiles)
		return part
	}
	return crop(b), crop(goal)
}
