package board

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/perm"
)

// Partition is one of the two halves into which the boards of a size fall.
// Moves lead from any board to every other in its half, and never out of it.
type Partition uint8

// The partitions.
const (
	// NoPartition is that of a single row or column, where tiles cannot pass
	// each other, so that the boards do not fall into two halves, and of many variants: see [Partitions].
	NoPartition Partition = iota
	// Blue holds the goal 1 2 … 0.
	Blue
	// Green is the other half.
	Green
)

// String returns "none", "blue" or "green".
func (p Partition) String() string {
	if p > Green {
		return fmt.Sprintf("Partition(%d)", uint8(p))
	}
	return [...]string{"none", "blue", "green"}[p]
}

// Partition returns the half that the board is in.
func (b Board) Partition() Partition {
	if b.variant {
		verdict, _ := Check(b, b) // a goal with open cells has none
		return verdict.BoardPartition
	}
	if b.size.line() {
		return NoPartition
	}
	// A move is one swap and one step of the blank, so the sum of the two keeps
	// its parity. In 1 2 … 0, which is one cycle of every cell, the sum is last.
	last := b.size.Cells() - 1
	swaps, _ := perm.Parity(b.tiles) // an ordinary board is a permutation
	if (swaps+b.size.Between(b.blank, last))%2 == last%2 {
		return Blue
	}
	return Green
}

// line reports whether the size is a single row or column.
func (s Size) line() bool { return s.width <= 1 || s.height <= 1 }

// Solvable reports whether moves can turn b into goal, in time proportional to
// the number of cells. It is false for boards that do not [Fit].
func Solvable(b, goal Board) bool {
	switch {
	case Fit(b, goal) != nil:
		return false
	case goal.variant:
		_, obstacle := b.graph().Reach(b.Tiles(), goal.Tiles(), nil)
		return obstacle == nil
	case b.size.line():
		return slices.Equal(b.order(), goal.order())
	}
	return b.Partition() == goal.Partition()
}

// order returns the tiles row by row, without the blank.
func (b Board) order() []int {
	return slices.Delete(b.Tiles(), b.blank, b.blank+1)
}

// Verdict says whether a board can reach a goal, and why.
type Verdict struct {
	Solvable bool
	// Reason is a sentence for a person. Its wording may change.
	Reason         string
	BoardPartition Partition
	GoalPartition  Partition
	// Swap is two tiles, the smaller first, whose exchange makes an unsolvable
	// board solvable. It is zero when the board is solvable, and when no one
	// swap is enough, as happens in a single row or column, and between walls.
	Swap [2]int
}

// Check is [Solvable] with the reasons. Its errors are those of [Fit].
// The verdict has partitions only if there are two: see [Partitions].
func Check(b, goal Board) (Verdict, error) {
	switch err := Fit(b, goal); {
	case err != nil:
		return Verdict{}, err
	case goal.variant:
		return checkVariantReach(b, goal), nil
	case b.size.line():
		return checkLine(b, goal), nil
	}
	v := Verdict{BoardPartition: b.Partition(), GoalPartition: goal.Partition()}
	v.Solvable = v.BoardPartition == v.GoalPartition
	if v.Solvable {
		v.Reason = sameParity(v.BoardPartition)
		return v, nil
	}
	v.Swap = likeliestSwap(b, goal)
	v.Reason = fmt.Sprintf("The board and the goal differ in parity, which no move changes: the board is in the %v partition and the goal is in the %v one%s.",
		v.BoardPartition, v.GoalPartition, advice(v.Swap))
	return v, nil
}

// likeliestSwap picks the two tiles to exchange. Any two would change the
// partition, so it prefers a swap that takes both to their goal cells, then one.
func likeliestSwap(b, goal Board) [2]int {
	var swap [2]int
	places := b.Places()
	for cell := range b.tiles {
		has, wants := b.Tile(cell), goal.Tile(cell)
		if has == wants || has == 0 || wants == 0 {
			continue
		}
		swap = pair(has, wants)
		if goal.Tile(places[wants]) == has {
			break
		}
	}
	if swap[0] == 0 {
		return pair(len(b.tiles)-2, len(b.tiles)-1)
	}
	return swap
}

func checkLine(b, goal Board) Verdict {
	shape := "row"
	if b.size.width == 1 {
		shape = "column"
	}
	has, wants := b.order(), goal.order()
	var wrong []int
	for i := range has {
		if has[i] != wants[i] {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) == 0 {
		return Verdict{Solvable: true, Reason: fmt.Sprintf("The tiles of this single %s are already in the goal's order.", shape)}
	}
	var v Verdict
	early, late := has[wrong[0]], wants[wrong[0]]
	if len(wrong) == 2 {
		v.Swap = pair(early, late)
	}
	v.Reason = fmt.Sprintf("Tiles cannot pass each other in a single %s, and %d comes before %d on the board but after it in the goal%s.",
		shape, early, late, advice(v.Swap))
	return v
}

func pair(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

func advice(swap [2]int) string {
	if swap[0] == 0 {
		return ""
	}
	return fmt.Sprintf("; swapping tiles %d and %d would make it solvable", swap[0], swap[1])
}

// sameParity is the reason why a board can reach a goal in its own partition.
func sameParity(p Partition) string {
	const both = "The board and the goal have the same parity: they are both in the "
	return [...]string{Blue: both + "blue partition.", Green: both + "green partition."}[p]
}
