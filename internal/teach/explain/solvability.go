// Package explain works an answer out step by step, for a person who wants to
// learn the method. It returns plain text, to be shown in a fixed-width font.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/perm"
)

// maxDrawn is the most cells for which boards and sums are written out in full.
const maxDrawn = 100

// page is text under construction.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// Solvability shows why a board can or cannot reach a goal by two methods:
// comparing their parities, and renaming the tiles. Its errors are [board.Check]'s.
func Solvability(b, goal board.Board) (string, error) {
	if err := goal.Unsupported("the explanation by inversions"); err != nil {
		return "", err
	}
	verdict, err := board.Check(b, goal)
	if err != nil {
		return "", err
	}
	var p page
	if verdict.BoardPartition == board.NoPartition {
		p.singleLine(b, goal, verdict)
		return p.String(), nil
	}
	p.rule(b.Size())
	p.line("\nMethod 1: compare the parities")
	from, to := p.parity("The board", b), p.parity("The goal", goal)
	p.line("\n  The board is %v and the goal is %v: %s.", from, to, outcome(from == to))

	p.line("\nMethod 2: rename the tiles so that the goal is 1 2 … 0")
	renamed, err := p.renaming(b, goal)
	if err != nil {
		return "", err
	}
	from = p.parity("The renamed board", renamed)
	p.line("\n  The renamed board is %v and 1 2 … 0 is blue: %s.", from, outcome(from == board.Blue))
	return p.String(), nil
}

func outcome(solvable bool) string {
	if solvable {
		return "solvable"
	}
	return "unsolvable"
}

// order returns the tiles row by row, without the blank.
func order(b board.Board) []int { return slices.Delete(b.Tiles(), b.Blank(), b.Blank()+1) }

func (p *page) singleLine(b, goal board.Board, verdict board.Verdict) {
	p.line("In a single row or column tiles cannot pass each other, so parity plays no part:")
	p.line("the tiles must already be in the goal's order, wherever the blank is.")
	p.table("board", order(b), "goal", order(goal))
	if verdict.Solvable {
		p.line("The orders are the same: solvable.")
	} else {
		p.line("The orders differ: unsolvable.")
	}
}

func (p *page) rule(size board.Size) {
	p.line("Read the tiles row by row, skipping the blank. An inversion is a pair in which")
	p.line("the greater tile comes first. A move along a row leaves the order alone.")
	p.line("A move up or down takes a tile past %s, which changes the inversions", plural(size.Width()-1, "other"))
	if size.Width()%2 == 1 {
		p.line("by an even number. So on this odd width their parity never changes,")
		p.line("and the blank's row does not count.")
	} else {
		p.line("by an odd number, and the blank's row by one. So on this even width")
		p.line("the parity of the inversions plus the rows below the blank never changes.")
	}
	p.line("Boards on which it is even are blue, like 1 2 … 0, and the others are green.")
}

// tally is the working that leads to a board's partition.
type tally struct {
	smaller    []int // for each tile in order, the smaller ones after it
	inversions int64
	below      int // the rows below the blank, where they count
	partition  board.Partition
}

func count(b board.Board) tally {
	tiles, size := order(b), b.Size()
	for i := range tiles {
		tiles[i]--
	}
	t := tally{partition: board.Blue}
	t.smaller, _ = perm.Digits(tiles) // a board's tiles are a permutation
	for _, n := range t.smaller {
		t.inversions += int64(n)
	}
	if size.Width()%2 == 0 {
		_, t.below = toCorner(b)
	}
	if (t.inversions+int64(t.below))%2 == 1 {
		t.partition = board.Green
	}
	return t
}

// toCorner returns how far the blank is from the last cell.
func toCorner(b board.Board) (right, down int) {
	size := b.Size()
	return size.Width() - 1 - b.Blank()%size.Width(), size.Height() - 1 - b.Blank()/size.Width()
}

// cornered returns the board after moving its blank right and then down to the last cell.
func cornered(b board.Board) board.Board {
	b, _ = b.Apply(frame.Route(b, b.Size().Cells()-1)...) // they stay on the board
	return b
}

// rename returns b under the names that turn a goal, whose blank is last, into 1 2 … 0.
func rename(b, goal board.Board) (board.Board, error) {
	places, tiles := goal.Places(), b.Tiles()
	for cell, tile := range tiles {
		tiles[cell] = (places[tile] + 1) % len(tiles)
	}
	return board.New(b.Size(), tiles)
}

// parity shows a board's tally, and returns its partition.
func (p *page) parity(name string, b board.Board) board.Partition {
	t := count(b)
	p.line("\n  %s:", name)
	p.grid(b)
	p.table("tile", order(b), "smaller ones after it", t.smaller)
	sum, kind := plural(t.inversions, "inversion"), "even"
	if b.Size().Width()%2 == 0 {
		sum += fmt.Sprintf(" + %s below the blank = %d", plural(t.below, "row"), t.inversions+int64(t.below))
	}
	if t.partition == board.Green {
		kind = "odd"
	}
	p.line("    %s: %s, so %v.", sum, kind, t.partition)
	return t.partition
}

// renaming shows the new names of the tiles, and returns b under them.
func (p *page) renaming(b, goal board.Board) (board.Board, error) {
	if right, down := toCorner(goal); right+down > 0 {
		goal = cornered(goal)
		p.line("\n  The blank cannot be renamed, so first move the goal's blank to the last cell")
		p.line("  (%d right, %d down). Moves can be undone, so the same boards reach this goal.", right, down)
		p.grid(goal)
	}
	if standard := board.Last(b.Size()); goal.Equal(standard) {
		p.line("\n  The goal is 1 2 … 0, so each tile keeps its name.")
	} else {
		p.line("\n  Name each tile after its place in the goal.")
		p.table("tile", order(goal), "new name", order(standard))
	}
	return rename(b, goal)
}

func (p *page) grid(b board.Board) {
	if b.Size().Cells() <= maxDrawn {
		for row := range strings.Lines(notation.Labels(nil).Grid(b)) {
			p.WriteString("      " + row)
		}
	}
}

// table writes two named rows of numbers, one above the other, folded to fit a terminal.
func (p *page) table(upperName string, upper []int, lowerName string, lower []int) {
	const columns = 16
	if len(upper) >= maxDrawn {
		return
	}
	for from := 0; from < len(upper); from += columns {
		row := func(name string, numbers []int) {
			cells := fmt.Sprintf("%2d", numbers[from:min(from+columns, len(numbers))])
			p.line("    %-*s  %s", max(len(upperName), len(lowerName)), name, strings.Trim(cells, "[]"))
		}
		row(upperName, upper)
		row(lowerName, lower)
	}
}

func plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
