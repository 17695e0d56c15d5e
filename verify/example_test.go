package verify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
	"github.com/taquin/taquin/verify"
)

func Example() {
	solver := solve.New(solve.Config{})
	defer solver.Close()

	b, _ := board.Parse("1 2 3/0 4 6/7 5 8")
	const reply = "I would slide 4 left, then 5 up. That should do it."
	replay, moves, err := verify.PlayAnswer(b, board.Last(b.Size()), reply, verify.AnswerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	judged, err := verify.Judge(context.Background(), solver, replay, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(moves, "solves:", replay.Solves)
	fmt.Println("from distance", judged.Best.Length(), "to", judged.Remaining.Length())
	// Output:
	// LU solves: false
	// from distance 3 to 1
}
