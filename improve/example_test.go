package improve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/improve"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/solve"
)

func Example() {
	solver := solve.New(solve.Config{})
	defer solver.Close()

	b, _ := board.Parse("1 2 3/4 0 6/7 5 8")
	played, _ := notation.Tile.Parse("RLUL", b)
	result, err := improve.Solution(context.Background(), solver, b, board.Last(b.Size()), played, improve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n", result.Moves)
	for _, s := range result.Stretches {
		fmt.Printf("%v loses %d\n", played[s.From:s.To], s.Saved)
	}
	// Output:
	// [up left]
	// [right left] loses 2
}
