package textbook_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/textbook"
)

// A* with a heuristic of your own, beside a standard one.
func Example() {
	b, _ := board.Parse("7 2 4/5 0 6/8 3 1")
	goal := board.Last(b.Size())
	home, width := goal.Places(), goal.Size().Width()

	// Each tile that is in the wrong row needs at least one move.
	wrongRow := func(b board.Board) (count int) {
		for cell, tile := range b.Tiles() {
			if tile != 0 && cell/width != home[tile]/width {
				count++
			}
		}
		return count
	}
	for _, h := range []textbook.Heuristic{wrongRow, textbook.LinearConflict(goal)} {
		result, err := textbook.Search(context.Background(), b, goal, textbook.Options{Algorithm: textbook.AStar, Heuristic: h})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("h = %d at the start: %d moves, %d nodes expanded\n", h(b), len(result.Moves), result.Expanded)
	}
	// Output:
	// h = 4 at the start: 20 moves, 5591 nodes expanded
	// h = 14 at the start: 20 moves, 74 nodes expanded
}

func ExampleSearch_trace() {
	b, _ := board.Parse("1 2 3/4 0 6/7 5 8")
	_, err := textbook.Search(context.Background(), b, board.Last(b.Size()), textbook.Options{
		Trace: func(n textbook.Node) { fmt.Println(n.Board, "g", n.G, "h", n.H, "f", n.F) },
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 2 3/4 0 6/7 5 8 g 0 h 2 f 2
	// 1 2 3/4 5 6/7 0 8 g 1 h 1 f 2
}
