package blocks_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/search"
)

func Example() {
	b, err := blocks.Parse("AAB./..B./.CC.", blocks.Cars)
	if err != nil {
		log.Fatal(err)
	}
	goal, err := blocks.NewGoal(b, nil) // A must reach the right edge
	if err != nil {
		log.Fatal(err)
	}
	solver := blocks.NewSolver(search.Config{NoCache: true})
	r, err := solver.Solve(context.Background(), b, goal, blocks.Options{Repeatable: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Kind(b, goal, r.Metric).FormatMoves(b, r.Moves), r.Optimal, solver.Close())
	// Output: C:L B:D A:RR true <nil>
}
