package solve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
)

func Example() {
	b, err := board.Parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	if err != nil {
		log.Fatal(err)
	}
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()

	result, err := solver.Solve(context.Background(), b, board.Last(b.Size()), solve.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(result.Moves), "moves, proven shortest:", result.Optimal)
	// Output: 52 moves, proven shortest: true
}

// One move changes the distance by exactly 1, so a game that knows the distance
// before a move has little left to prove after it.
func ExampleOptions() {
	before, _ := board.Parse("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
	goal := board.Last(before.Size())
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()
	known, _ := solver.Solve(context.Background(), before, goal, solve.Options{})

	after, _ := before.Apply(known.Moves[0])
	result, _ := solver.Solve(context.Background(), after, goal, solve.Options{
		Known:      known.Moves[1:],
		LowerBound: known.LowerBound - 1,
	})
	fmt.Println(len(result.Moves), "moves left,", result.Nodes, "boards searched")
	// Output: 51 moves left, 0 boards searched
}

// Tiles with one number are interchangeable, = is a wall, and any tile may end on a ?.
func ExampleSolver_Solve_walls() {
	b, _ := board.Parse("4 1 3/7 2 6/0 5 =")
	goal, _ := board.Parse("1 2 3/? ? ?/? ? =")
	solver := solve.New(solve.Config{NoCache: true})
	defer solver.Close()

	result, err := solver.Solve(context.Background(), b, goal, solve.Options{})
	fmt.Printf("%v %v %v\n", result.Moves, result.Optimal, err)
	// Output: [down down left up] true <nil>
}
