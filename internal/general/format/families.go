package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
)

// ErrUnknown means that no family has a name.
var ErrUnknown = errors.New("no built-in puzzle has that name")

// Family is a built-in puzzle with its parameters.
type Family struct {
	Usage, Example, Summary string
	// write writes the puzzle's file, or returns false if the parameters make no sense.
	write func(f *file, parameters string) bool
}

// Families lists the built-in puzzles.
var Families = []Family{
	{"magic-square", "magic-square", "shift the rows and columns of 1 2 3/4 5 6/7 8 9 into any magic square", magicSquare},
	{"loopover:WxH", "loopover:4x4", "rows shift right and columns down, and wrap around", loopover},
	{"pancake:N", "pancake:10", "Fk reverses the first k of N pancakes", pancake},
	{"topspin:N,K", "topspin:12,4", "each move reverses K neighbours in a ring of N", topspin},
	{"lrx:N", "lrx:10", "L shifts all N pieces left, and X swaps the first two; usually in the quarter metric", lrx},
	{"twiddle:WxH", "twiddle:3x3", "each move turns a 2x2 block clockwise", twiddle},
	{"cube222", "cube222", "the 2x2x2 cube, with one corner held still", cube222},
	{"cube:N", "cube:3", "the NxNxN cube, as stickers in six colours; 2R is the layer behind R", cube},
	{"pyraminx", "pyraminx", "a tetrahedron, as stickers; U, L, R and B turn a corner, and u, l, r and b its tip", pyraminx},
	{"skewb", "skewb", "a cube that turns about its corners, as stickers", skewb},
	{"megaminx", "megaminx", "a dodecahedron whose twelve faces turn, as stickers", megaminx},
	{"wreath:N", "wreath:12", "two rings of N beads in three colours, which cross twice", wreath},
	{"globe:R,C", "globe:3,4", "R+1 rows of 2C cells turn, and any half of the globe flips over", globe},
}

// Builtin returns a member of a family, such as pancake:10.
func Builtin(name string) (*spec.Spec, error) {
	wanted, parameters, given := strings.Cut(strings.ToLower(name), ":")
	for _, family := range Families {
		if prefix, _, takes := strings.Cut(family.Usage, ":"); prefix == wanted {
			f := &file{}
			f.line("puzzle", version)
			f.line("name", strings.ToLower(name))
			if given != takes || !family.write(f, parameters) {
				return nil, fmt.Errorf("%.40q: write %s, such as %s, for 2 to %d cells", name, family.Usage, family.Example, group.MaxPoints)
			}
			return Read(strings.NewReader(f.String()))
		}
	}
	return nil, ErrUnknown
}

// file is a puzzle's text in taquin's own format.
type file struct{ strings.Builder }

func (f *file) line(words ...any) { fmt.Fprintln(f, words...) }

// move writes a move whose cells count from 0.
func (f *file) move(name string, cycles ...[]int) { f.cycles("move", name, cycles) }

func (f *file) cycles(keyword, name string, cycles [][]int) {
	f.WriteString(keyword + " " + name + " ")
	for _, cycle := range cycles {
		f.WriteString("(")
		for _, cell := range cycle {
			f.WriteString(" " + strconv.Itoa(cell+1))
		}
		f.WriteString(")")
	}
	f.line()
}

func (f *file) count(text string) (n int, ok bool) {
	n, _ = strconv.Atoi(text)
	f.line("cells", n)
	return n, 2 <= n && n <= group.MaxPoints
}

func (f *file) grid(text string) (width, height int, ok bool) {
	width, height, ok = parseSize(text)
	f.line("cells", text)
	return width, height, ok && 2 <= width*height && width*height <= group.MaxPoints
}

// letters returns a, b, … z, aa, ab, ….
func letters(i int) string {
	if i < 26 {
		return string(rune('a' + i))
	}
	return letters(i/26-1) + letters(i%26)
}

func run(first, step, count int) (cells []int) {
	for i := range count {
		cells = append(cells, first+i*step)
	}
	return cells
}

// reversal returns the swaps that reverse count cells of a ring of n.
func reversal(first, count, n int) (swaps [][]int) {
	for i := range count / 2 {
		swaps = append(swaps, []int{(first + i) % n, (first + count - 1 - i) % n})
	}
	return swaps
}

func loopover(f *file, size string) bool {
	width, height, ok := f.grid(size)
	for row := 0; ok && width > 1 && row < height; row++ {
		f.move("R"+letters(row), run(row*width, 1, width))
	}
	for column := 0; ok && height > 1 && column < width; column++ {
		f.move("C"+letters(column), run(column, width, height))
	}
	return ok
}

func magicSquare(f *file, _ string) bool {
	loopover(f, "3x3")
	f.line("start 123/456/789")
	for square := range strings.FieldsSeq("276/951/438 294/753/618 438/951/276 492/357/816 618/753/294 672/159/834 816/357/492 834/159/672") {
		f.line("goal", square)
	}
	return true
}

func pancake(f *file, count string) bool {
	n, ok := f.count(count)
	for k := 2; ok && k <= n; k++ {
		f.move("F"+strconv.Itoa(k), reversal(0, k, n)...)
	}
	return ok
}

func topspin(f *file, parameters string) bool {
	count, length, _ := strings.Cut(parameters, ",")
	n, ok := f.count(count)
	k, _ := strconv.Atoi(length)
	ok = ok && 2 <= k && k <= n
	for first := 0; ok && first < n; first++ {
		f.move("T"+letters(first), reversal(first, k, n)...)
	}
	return ok
}

func lrx(f *file, count string) bool {
	n, ok := f.count(count)
	if ok {
		f.move("L", run(n-1, -1, n))
		f.move("X", []int{0, 1})
	}
	return ok
}

func twiddle(f *file, size string) bool {
	width, height, ok := f.grid(size)
	ok = ok && width > 1 && height > 1
	for block := 0; ok && block < (width-1)*(height-1); block++ {
		corner := block/(width-1)*width + block%(width-1)
		f.move(strings.ToUpper(letters(block)), []int{corner, corner + 1, corner + width + 1, corner + width})
	}
	return ok
}
