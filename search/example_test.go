package search_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

// A proof that takes hours survives a restart if the program gives the same folder each time.
// This one is over before anything is saved.
func ExampleNewCheckpoints() {
	dir, err := os.MkdirTemp("", "proofs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	checkpoints := search.NewCheckpoints(dir, func(note string) { log.Print(note) }, nil)

	solver := solve.New(search.Config{Threads: 2, Memory: 1 << 30})
	defer solver.Close()
	b, _ := board.Parse("8 6 7/2 5 4/3 0 1")
	result, err := solver.Solve(context.Background(), b, board.Last(b.Size()), solve.Options{Optimal: true, Checkpoints: checkpoints})
	fmt.Println(result.Length(), result.Optimal, err)

	// The result is safe now, so its checkpoint can go.
	fmt.Println(checkpoints.RemoveFinished())
	// Output:
	// 31 true <nil>
	// <nil>
}
