package census_test

import (
	"context"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/census"
)

func Example() {
	size, _ := board.NewSize(3, 3)
	result, err := census.Count(context.Background(), board.Last(size), census.Options{Hardest: 10})
	fmt.Println(len(result.Depths)-1, "moves:", result.Hardest, err)
	// Output: 31 moves: [6 4 7/8 5 0/3 2 1 8 6 7/2 5 4/3 0 1] <nil>
}
