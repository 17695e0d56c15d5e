package convert

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
	"github.com/taquin/taquin/notation"
)

func TestAnotherGoalKeepsEveryDistance(t *testing.T) {
	size := boardtest.Size(t, "3x2")
	first := board.First(size)
	before := boardtest.Distances(first)
	for _, goal := range []board.Board{board.Last(size), board.Snail(size), boardtest.Parse(t, "5 1 0/2 4 3")} {
		after := boardtest.Distances(goal)
		for b := range boardtest.All(size) {
			distance, solvable := before[boardtest.Key(b)]
			p := Puzzle{Board: b, Goal: first}
			if solvable {
				p.Moves, _ = construct.Solve(t.Context(), nil, b, first)
			}
			p, err := p.ToGoal(goal)
			end, _ := p.Board.Apply(p.Moves...)
			if d, ok := after[boardtest.Key(p.Board)]; err != nil || d != distance || ok != solvable || end.Equal(goal) != solvable {
				t.Fatalf("%v became %+v, %v", b, p, err)
			}
		}
	}
	if _, err := (Puzzle{Board: first, Goal: first}).ToGoal(boardtest.Parse(t, "1 0 2/3 4 5")); err == nil {
		t.Error("a corner was turned into an edge")
	}
}

func TestAntipodes(t *testing.T) {
	for _, row := range dataset.Rows(t, "antipodes15.tsv") {
		b, _ := notation.ParseBoard(row["board_blank_last"], board.Size{})
		p, err := Puzzle{Board: b, Goal: board.Last(b.Size())}.ToGoal(board.First(b.Size()))
		if want, _ := notation.ParseBoard(row["board_blank_first"], board.Size{}); err != nil || !p.Board.Equal(want) {
			t.Errorf("%v became %v, %v", b, p.Board, err)
		}
	}
}

func TestEachFormatIsReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, f := range Formats {
		for round := range 200 {
			size := boardtest.Size(t, map[bool]string{true: "3x3", false: "4x4"}[f.shape == "3x3" || round%2 == 0 && f.shape != "4x4"])
			var boards []board.Board
			text, count := "", 3+round%5
			if f.Header != nil {
				text = f.Header(count)
			}
			for i := range count {
				boards = append(boards, boardtest.Shuffled(t, rng, board.Snail(size)))
				more, err := f.Text(Puzzle{Number: i + 1, Board: boards[i], Goal: board.Snail(size), Style: notation.Tile})
				if text += more; err != nil {
					t.Fatal(err)
				}
			}
			if f.IsPlan {
				continue
			}
			for entry, err := range notation.Read(strings.NewReader(text), notation.Options{}) {
				if err != nil || !entry.Board.Equal(boards[0]) || f.HoldsGoal && !entry.Goal.Equal(board.Snail(size)) {
					t.Fatalf("%s: %v, %v in\n%s", f.Name, entry, err, text)
				}
				boards = boards[1:]
			}
			if len(boards) > 0 {
				t.Fatalf("%s: boards were lost in\n%s", f.Name, text)
			}
		}
	}
}
