package board_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestParseErrors(t *testing.T) {
	for _, c := range []struct {
		text  string
		kind  error
		cause string
	}{
		{strings.Repeat("1 ", 600) + "/" + strings.Repeat("1 ", 599) + "0", board.ErrTiles, "tile 1 appears 1199 times and 2 is missing"},
		{"0 0/0 1", board.ErrTiles, "more than one blank"},
		{"1 2/3 4", board.ErrTiles, "the blank is missing"},
		{"1 2/-3 0", board.ErrTiles, `"-3" in row 2`},
		{"1 2/a 0", board.ErrTiles, `"a" in row 2`},
		{"1 2 3/4 0", board.ErrSize, "row 2 has 2 cells"},
		{"1 2 0", board.ErrSize, "end a single row with /"},
		{"0/", board.ErrSize, "1x1"},
		{"/", board.ErrSize, "each side"},
		{strings.Repeat("1 ", 1001) + "/", board.ErrSize, "longer than 1000"},
		{strings.Repeat("1/", 1001), board.ErrSize, "longer than 1000"},
	} {
		if _, err := board.Parse(c.text); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.30q: %v, want %q", c.text, err, c.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"1 2 3/4 0 6/7 5 8", "1 0/", "1/0/2", "1 1/"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := board.Parse(text); err == nil && !boardtest.Parse(t, b.String()).Equal(b) {
			t.Errorf("%q does not survive being written", text)
		}
	})
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]string{"4x3": "4x3", " 2 X 5 ": "2x5", "1×2": "1x2", "1000": "1000x1000"} {
		if got := boardtest.Size(t, text).String(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", "x", "1", "0x5", "-2x-2", "1001x2", "2x2x2", "3.5"} {
		if _, err := board.ParseSize(text); !errors.Is(err, board.ErrSize) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestBoardsDoNotChange(t *testing.T) {
	size, tiles := boardtest.Size(t, "2x2"), []int{2, 3, 0, 1}
	b := boardtest.New(t, size, tiles)
	tiles[0], b.Tiles()[1], b.Places()[1] = 9, 9, 9
	if _, err := b.Apply(board.Down); err != nil || b.String() != "2 3/0 1" || !slices.Equal(b.Places(), []int{2, 3, 0, 1}) {
		t.Errorf("the board became %v (%v)", b, err)
	}
	if _, err := board.New(size, []int{0, 1}); !errors.Is(err, board.ErrTiles) {
		t.Errorf("too few tiles: %v", err)
	}
	if _, err := board.New(board.Size{}, nil); !errors.Is(err, board.ErrSize) {
		t.Errorf("no size: %v", err)
	}
}

func TestSnail(t *testing.T) {
	for _, want := range []string{
		"1 2 0/", "1/2/0", "1 2/0 3", "1 2/0 3/5 4", "1 2 3 4/10 11 0 5/9 8 7 6",
		"1 2 3/10 11 4/9 0 5/8 7 6", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
	} {
		if got := board.Snail(boardtest.Parse(t, want).Size()); got.String() != want {
			t.Errorf("%v, want %s", got, want)
		}
	}
}

func TestRandomWalks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"1x4", "4x1", "2x5", "5x3", "6x6"} {
		goal := board.Snail(boardtest.Size(t, name))
		b := goal
		for range 300 {
			m := board.Move(random.IntN(5)) // the fifth is no move at all
			next, err := b.Apply(m)
			var illegal *board.IllegalMoveError
			if errors.As(err, &illegal) {
				if illegal.Move != m || !next.Equal(b) {
					t.Fatalf("%v on %v: %v, %v", m, b, next, err)
				}
				continue
			}
			back, _ := next.Apply(m.Reverse())
			change := board.Manhattan(next, goal) - board.Manhattan(b, goal)
			if !back.Equal(b) || change*change != 1 || next.Tile(next.Blank()) != 0 || !board.Solvable(next, goal) {
				t.Fatalf("%v on %v gives %v", m, b, next)
			}
			b = next
		}
	}
}
