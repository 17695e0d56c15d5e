package notation_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

func ExampleRead() {
	file := "id,board,goal\na,123406758,\nb,123406358,\nc,1 2/0 3,first\n"
	for entry, err := range notation.Read(strings.NewReader(file), notation.Options{}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(entry.ID, entry.Board, notation.GoalName(entry.Goal))
	}
	// Output:
	// a 1 2 3/4 0 6/7 5 8 last
	// line 3: bad tiles: tile 3 appears twice and 7 is missing
	// c 1 2/0 3 first
}

func ExampleStyle_Parse() {
	b, err := notation.ParseBoard("[[1, 2, 3], [0, 5, 6], [4, 7, 8]]", board.Size{})
	if err != nil {
		log.Fatal(err)
	}
	moves, err := notation.Tile.Parse("UL2", b)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(notation.Blank.Format(b, moves))
	fmt.Println(notation.Numbers.Format(b, moves))
	// Output:
	// DRR <nil>
	// 4 7 8 <nil>
}

func ExampleStyle_Write() {
	b, err := board.Parse("1 2 3/0 5 6/4 7 8")
	if err != nil {
		log.Fatal(err)
	}
	if err := notation.Numbers.Write(os.Stdout, b, []board.Move{board.Up, board.Left, board.Left}); err != nil {
		log.Fatal(err)
	}
	// Output: 4 7 8
}
