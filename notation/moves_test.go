package notation

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

func TestParseMoves(t *testing.T) {
	b := boardtest.Parse(t, sample)
	for _, c := range []struct {
		text        string
		style       Style
		want, fault string
	}{
		{"UL", Tile, "UL", ""}, {"d r", Blank, "UL", ""}, {"[5, 8]", Numbers, "UL", ""}, {"", Numbers, "", ""},
		{"['Down', 'Right']", Blank, "UL", ""}, {"↑←R2", Tile, "ULRR", ""}, {"upleft", Tile, "UL", ""},
		{"LR3", Tile, "LRR", "move 4 is illegal: no tile can slide right"},
		{"UU", Blank, "D", "move 2 is illegal: the blank cannot move up"},
		{"5 1", Numbers, "U", "tile 1 is not next"}, {"9", Numbers, "", "no tile 9"}, {"0", Numbers, "", "no tile 0"},
		{"UX", Tile, "", "character 2"}, {"U 2", Tile, "", "character 3"}, {"U0", Tile, "", "0 times"},
		{"R999999999999", Tile, "", "too large"}, {strings.Repeat("R999", 140_000), Tile, "", "too large"},
		{"U", Numbers, "", "not a tile's number"}, {"U", "other", "", "move style"},
	} {
		moves, err := c.style.Parse(c.text, b)
		got, _ := Tile.Format(b, moves)
		if got != c.want || (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%.20q as %s: %q, %v", c.text, c.style, got, err)
		}
	}
}

func TestLongWalksComeBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	size, _ := board.NewSize(7, 4)
	b := board.Snail(size)
	var walk []board.Move
	for blank := b.Blank(); len(walk) < 70_000; {
		m := board.Move(rng.IntN(4))
		if cell, ok := size.Step(blank, m); ok {
			blank, walk = cell, append(walk, m)
		}
	}
	for _, style := range []Style{Tile, Blank, Numbers} {
		text, err := style.Format(b, walk)
		again, parseErr := style.Parse(text, b)
		if err := errors.Join(err, parseErr); err != nil || !slices.Equal(again, walk) {
			t.Errorf("%s: %v", style, err)
		}
	}
}

func TestRealSolves(t *testing.T) {
	rows := dataset.Rows(t, "other/slidy/solves.tsv")
	all, err := entries(content(t, dataset.Path(t, "other/slidy/solves.tsv")), Options{})
	if err != nil || len(all) != len(rows) {
		t.Fatal(len(all), err)
	}
	for i, entry := range all {
		moves, err := Tile.Parse(entry.Moves, entry.Board)
		end, _ := entry.Board.Apply(moves...)
		if err != nil || !end.Equal(entry.Goal) || strconv.Itoa(len(moves)) != rows[i]["single_tile_moves"] {
			t.Errorf("line %d: %d moves, %v", entry.Line, len(moves), err)
		}
	}
}

func FuzzParseMoves(f *testing.F) {
	f.Add("UL2, right")
	f.Add("5 8")
	b := boardtest.Parse(f, sample)
	f.Fuzz(func(t *testing.T, text string) {
		for _, style := range []Style{Tile, Blank, Numbers} {
			moves, _ := style.Parse(text, b)
			if _, err := b.Apply(moves...); err != nil {
				t.Fatal(err)
			}
		}
	})
}
