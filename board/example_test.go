package board_test

import (
	"fmt"

	"github.com/taquin/taquin/board"
)

func Example() {
	b, _ := board.Parse("1 2 3/4 0 6/7 5 8")
	goal := board.Last(b.Size())
	fmt.Println(board.Solvable(b, goal), board.Manhattan(b, goal))
	end, _ := b.Apply(board.Up, board.Left)
	fmt.Println(end.Equal(goal))
	// Output:
	// true 2
	// true
}

func ExampleNew() {
	size, _ := board.NewSize(3, 2)
	fmt.Println(board.New(size, []int{4, 1, 2, 0, 5, 3}))
	_, err := board.NewOrdinary(size, []int{4, 1, 2, 0, 2, 3})
	fmt.Println(err)
	// Output:
	// 4 1 2/0 5 3 <nil>
	// bad tiles: tile 2 appears twice and 5 is missing
}

func ExampleSnail() {
	size, _ := board.ParseSize("3x3")
	for _, goal := range []board.Board{board.Last(size), board.First(size), board.Snail(size)} {
		fmt.Println(goal, goal.Partition())
	}
	// Output:
	// 1 2 3/4 5 6/7 8 0 blue
	// 0 1 2/3 4 5/6 7 8 blue
	// 1 2 3/8 0 4/7 6 5 green
}

func ExampleBoard_Apply() {
	b, _ := board.Parse("1 2/3 0")
	fmt.Println(b.Apply(board.Down, board.Down))
	// Output: 1 0/3 2 move 2 is illegal: no tile can slide down
}

func ExampleSize_Step() {
	b, _ := board.Parse("1 2/3 0")
	for m := range board.Down + 1 {
		if cell, ok := b.Size().Step(b.Blank(), m); ok {
			fmt.Println(b.Tile(cell), "can slide", m)
		}
	}
	// Output:
	// 3 can slide right
	// 2 can slide down
}

func ExampleCheck() {
	b, _ := board.Parse("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")
	verdict, _ := board.Check(b, board.Last(b.Size()))
	fmt.Println(verdict.Solvable, verdict.BoardPartition, verdict.GoalPartition, verdict.Swap)
	// Output: false green blue [14 15]
}
