package stress

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// What a cell may hold besides a tile.
const (
	blank = 0
	wall  = -1
	open  = -2
)

// The letters for the way that a tile goes, and at the same index the opposite way, which is the blank's.
const (
	directions = "UDLR"
	opposites  = "DURL"
)

// A board is a start and its goal, row by row.
type board struct {
	width, height int
	cells, goal   []int
	goalName      string // empty if the goal must be written out
	variant       bool
	swapped       bool   // two tiles were exchanged, so solution does not hold
	solution      string // a letter for each tile's move; seldom the shortest
}

// A scope says which boards a command or route takes.
type scope struct {
	maxSide  int
	variants bool
	game     bool // no single rows or columns
	solvable bool
}

const mostVariantCells = 1024

func (c *trial) size(s scope) (width, height int) {
	low, high := 2, pick(c, 3, 3, 4, 4, 5, 7, 12)
	if c.large && c.oneIn(12) {
		high = pick(c, 17, 32, 50, 130, s.maxSide)
	}
	high = min(high, s.maxSide)
	width, height = c.between(low, high), c.between(low, high)
	switch {
	case c.oneIn(3):
		return high, high
	case !s.game && c.oneIn(16):
		return 1, height
	case !s.game && c.oneIn(16):
		return width, 1
	}
	return width, height
}

// board returns a board that a walk from its goal has made: from no step to very many.
func (c *trial) board(s scope) board {
	var b board
	b.variant = s.variants && c.oneIn(2)
	b.width, b.height = c.size(s)
	if b.variant && s.maxSide >= 7 && c.oneIn(3) {
		b.width, b.height = c.between(5, 7), c.between(5, 7) // either side of 25 cells, where the method changes
	}
	count := b.width * b.height
	b.variant = b.variant && count >= 4 && count <= mostVariantCells
	b.goalName = pick(c, "last", "last", "last", "first", "snail", "")
	b.goal = b.namedGoal(c)
	b.cells = slices.Clone(b.goal)
	if b.variant {
		b.vary(c)
	}
	b.walk(c, pick(c, 0, 1, 3, 6, 10, 30, 100, min(30*count, 50_000)))
	if !s.solvable && count >= 4 && c.oneIn(8) {
		i, j := c.IntN(count), c.IntN(count)
		b.swapped = i != j && b.cells[i] > 0 && b.cells[j] > 0
		if b.swapped {
			b.cells[i], b.cells[j] = b.cells[j], b.cells[i]
		}
	}
	return b
}

func (b *board) namedGoal(c *trial) []int {
	count := b.width * b.height
	goal := make([]int, count)
	switch b.goalName {
	case "last":
		for i := range goal {
			goal[i] = (i + 1) % count
		}
	case "first":
		for i := range goal {
			goal[i] = i
		}
	case "snail":
		x, y, dx, dy := 0, 0, 1, 0
		for tile := 1; tile < count; tile++ {
			goal[y*b.width+x] = tile
			if !b.holds(x+dx, y+dy) || goal[(y+dy)*b.width+x+dx] != blank {
				dx, dy = -dy, dx
			}
			x, y = x+dx, y+dy
		}
	default:
		goal = c.Perm(count)
	}
	return goal
}

// vary gives a solved board walls, identical tiles, open cells, or several of them. At least one tile stays as it is.
func (b *board) vary(c *trial) {
	count := len(b.cells)
	kinds := pick(c, "w", "i", "i", "o", "wi", "wo", "io", "wio")
	tiles := slices.DeleteFunc(c.Perm(count), func(cell int) bool { return b.cells[cell] == blank })
	some := func(kind string, share int) []int {
		if !strings.Contains(kinds, kind) {
			return nil
		}
		return tiles[1:min(len(tiles), 1+pick(c, 1, c.between(1, 1+count/share)))]
	}
	for _, cell := range some("w", 5) {
		b.cells[cell] = wall
		tiles = slices.DeleteFunc(slices.Clone(tiles), func(other int) bool { return other == cell })
	}
	for _, cell := range some("i", 1) {
		b.cells[cell] = b.cells[pick(c, tiles[0], pick(c, tiles...))]
	}
	labels := slices.Compact(slices.Sorted(slices.Values(b.cells)))
	labels = labels[slices.Index(labels, blank):]
	for _, cell := range tiles {
		b.cells[cell] = slices.Index(labels, b.cells[cell])
	}
	b.goal = slices.Clone(b.cells)
	if kinds != "w" || b.goalName == "snail" {
		b.goalName = ""
	}
	ignored := some("o", 1)
	for _, cell := range ignored {
		b.goal[cell] = open
	}
	// The reader takes a lone ? beside a 0 for the blank of a board whose tiles count from 0.
	if len(ignored) == 1 || (len(ignored) > 1 && c.oneIn(2)) {
		b.goal[slices.Index(b.goal, blank)] = open
	}
}

func (b *board) holds(x, y int) bool { return x >= 0 && x < b.width && y >= 0 && y < b.height }

// slide moves a tile into the blank's cell. It returns the cell that the tile left, and whether there was such a tile.
func (b *board) slide(cells []int, hole int, move byte) (int, bool) {
	way := strings.IndexByte(directions, move)
	if way < 0 {
		return hole, false
	}
	x, y := hole%b.width+[]int{0, 0, 1, -1}[way], hole/b.width+[]int{1, -1, 0, 0}[way]
	from := y*b.width + x
	if !b.holds(x, y) || cells[from] == wall {
		return hole, false
	}
	cells[hole], cells[from] = cells[from], blank
	return from, true
}

func (b *board) walk(c *trial, steps int) {
	hole := slices.Index(b.cells, blank)
	var back []byte
	for tries := 0; len(back) < steps && tries < 10*steps; tries++ {
		way := c.IntN(len(directions))
		if len(back) > 0 && directions[way] == back[len(back)-1] && !c.oneIn(8) {
			continue
		}
		next, legal := b.slide(b.cells, hole, directions[way])
		if legal {
			hole = next
			back = append(back, opposites[way])
		}
	}
	slices.Reverse(back)
	b.solution = string(back)
}

// replay checks that moves lead to the goal.
func (b board) replay(moves string) error {
	cells := slices.Clone(b.cells)
	hole := slices.Index(cells, blank)
	for i := range len(moves) {
		next, legal := b.slide(cells, hole, moves[i])
		if !legal {
			return fmt.Errorf("move %d is illegal", i+1)
		}
		hole = next
	}
	if !slices.EqualFunc(cells, b.goal, func(got, wanted int) bool { return got == wanted || wanted == open }) {
		return errors.New("the moves do not reach the goal")
	}
	return nil
}

// checkSolution checks a record that has the fields of solve, or of a reading.
func (b board) checkSolution(r record) error {
	length, solved := r.number("length")
	if solved {
		moves := r.text("moves")
		if r["move_style"] == "blank" {
			moves = reverseLetters(moves)
		}
		counted := []byte(moves)
		if r["metric"] == "multi" {
			counted = slices.Compact(counted)
		}
		if len(counted) != length {
			return fmt.Errorf("%d moves have the length %d", len(counted), length)
		}
		errs := []error{b.replay(moves)}
		for _, other := range r.list("solutions") {
			errs = append(errs, b.replay(fmt.Sprint(other)))
		}
		err := errors.Join(errs...)
		if err != nil {
			return err
		}
	}
	if b.swapped {
		return b.checkVerdict(r)
	}
	return checkBounds(r, len(b.solution))
}

// checkVerdict checks the field solvable. Only a variant may still be solvable after a swap.
func (b board) checkVerdict(r record) error {
	if b.swapped && b.variant {
		return nil
	}
	return want("solvable", !b.swapped)(r)
}

// checkDeal checks that the moves of a dealt board, if it has any, lead to this board's goal.
func (b board) checkDeal(r record) error {
	length, known := r.number("length")
	if !known {
		return nil
	}
	b.cells = nil
	for word := range strings.FieldsSeq(strings.ReplaceAll(r.text("board"), "/", " ")) {
		tile, err := strconv.Atoi(word)
		if err != nil {
			tile = wall
		}
		b.cells = append(b.cells, tile)
	}
	if len(b.cells) != len(b.goal) || !slices.Contains(b.cells, blank) {
		return errors.New("the dealt board does not suit the goal")
	}
	return errors.Join(b.replay(r.text("moves")), checkBounds(r, length))
}

// reverseLetters turns the tiles' moves into the blank's, and back.
func reverseLetters(moves string) string {
	return strings.NewReplacer("U", "D", "D", "U", "L", "R", "R", "L").Replace(moves)
}
