package puzzle_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

func Example() {
	p, err := puzzle.New(puzzle.Definition{
		Cells: 5,
		Moves: []puzzle.Move{
			{Name: "L", Cycles: [][]int{{0, 1, 2}}},
			{Name: "R", Cycles: [][]int{{2, 3, 4}}, OneWay: true},
		},
		Goals: []puzzle.State{{"red", "red", puzzle.Any, "blue", "blue"}},
	}, puzzle.Powers)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := puzzle.NewSolver(p, solve.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()
	result, err := solver.Solve(context.Background(), puzzle.State{"blue", "red", "green", "blue", "red"}, puzzle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Moves), result.Optimal)
	// Output: 3 true
}

func ExampleSolver_Info() {
	p, err := puzzle.Builtin("magic-square", puzzle.Powers)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := puzzle.NewSolver(p, solve.Config{NoCache: true})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()
	info, _ := solver.Info(context.Background())
	fmt.Println(info.States, "of", info.Arrangements, "states;", info.ReachableGoals, "of", info.Goals, "goals")
	// Output: 181440 of 362880 states; 4 of 8 goals
}

func ExampleSolver_CensusWith() {
	p, err := puzzle.Read(strings.NewReader("cells 4\nmove F2 (1 2)\nmove F3 (1 3)\nmove F4 (1 4)(2 3)"), puzzle.Powers)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := puzzle.NewSolver(p, solve.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()
	census, err := solver.CensusWith(context.Background(), puzzle.CensusOptions{})
	fmt.Println(census.Depths, err)
	// Output: [1 3 6 11 3] <nil>
}
