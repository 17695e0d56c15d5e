package notation

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

func TestTilesRunTogetherAreReadRightOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, written := range []string{"3x3", "4x2", "4x4", "6x5"} {
		size, _ := board.ParseSize(written)
		read := 0
		for range 200 {
			var walk []board.Move
			for blank := size.Cells() - 1; len(walk) < 9; {
				m := board.Move(rng.IntN(4))
				if cell, ok := size.Step(blank, m); ok {
					blank, walk = cell, append(walk, m)
				}
			}
			spaced, _ := Numbers.Format(board.Last(size), walk)
			got, err := Numbers.Parse(strings.ReplaceAll(spaced, " ", "")+"\r\n", board.Last(size))
			if err == nil && slices.Equal(got, walk) {
				read++
			} else if err == nil || size.Cells() <= 10 || !strings.Contains(err.Error(), "may be the tiles") {
				t.Fatalf("%s on %s: %v, %v", spaced, written, got, err)
			}
		}
		if read == 0 {
			t.Errorf("no run was read on %s", written)
		}
	}
	b := boardtest.Parse(t, "0 1 2 3/11 4 5 6/7 8 9 10/12 13 14 15")
	for run, cause := range map[string]string{
		"1111": "may be the tiles", strings.Repeat("1", 99) + "9": "too many", "999": "no legal moves", "99": "no tile 99",
	} {
		if _, err := Numbers.Parse(run, b); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v, want %q", run, err, cause)
		}
	}
}

func TestRealReplayLinks(t *testing.T) {
	for name, length := range map[string]int{"replay-4x4.txt": 26, "replay-10x10.txt": 1569} {
		file, err := os.Open(dataset.Path(t, "other/slidy/"+name))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		for entry, err := range Read(file, Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			moves, err := Tile.Parse(entry.Moves, entry.Board)
			if err != nil || len(moves) != length || board.Replay(entry.Board, entry.Goal, moves) != nil {
				t.Errorf("%s: %d moves, %v", name, len(moves), err)
			}
		}
	}
}
