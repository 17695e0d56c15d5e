package format

import (
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
)

// cyclesOf returns the cycles that take the piece in each cell to the cell that image gives.
func cyclesOf(cells int, image func(cell int) int) (cycles [][]int) {
	seen := make([]bool, cells)
	for cell := range cells {
		var cycle []int
		for ; !seen[cell]; cell = image(cell) {
			cycle, seen[cell] = append(cycle, cell), true
		}
		if len(cycle) > 1 {
			cycles = append(cycles, cycle)
		}
	}
	return cycles
}

// wreath has two rings of n that cross twice: a quarter of the way round one, and one cell further round the other.
func wreath(f *file, size string) bool {
	n, _ := strconv.Atoi(size)
	if n < 4 || n > group.MaxPoints || 2*n-2 > group.MaxPoints {
		return false
	}
	near := (n + 3) / 4
	right := append(append(append([]int{0}, run(n, 1, n-near-2)...), near), run(2*n-near-2, 1, near)...)
	f.line("cells", 2*n-2)
	f.move("L", run(0, 1, n))
	f.move("R", right)
	f.line("goal C", strings.Repeat("A ", near-1)+"C", strings.Repeat("A ", n-near-1)+strings.Repeat("B ", n-2))
	return true
}

// globe has r+1 rows of 2c cells. A row turns, and a flip turns half of the globe upside down.
func globe(f *file, parameters string) bool {
	first, second, _ := strings.Cut(parameters, ",")
	r, _ := strconv.Atoi(first)
	c, _ := strconv.Atoi(second)
	if min(r, c) < 1 || max(r, c) > group.MaxPoints || (r+1)*2*c > group.MaxPoints {
		return false
	}
	rows, width := r+1, 2*c
	f.line("cells", strconv.Itoa(width)+"x"+strconv.Itoa(rows))
	for row := range rows {
		f.move("R"+letters(row), run(row*width, 1, width))
	}
	for from := range width {
		f.move("F"+letters(from), cyclesOf(rows*width, func(cell int) int {
			row, offset := cell/width, (cell%width-from+width)%width
			if offset >= c || 2*row == r { // a middle row stays
				return cell
			}
			return (r-row)*width + (from+c-1-offset)%width
		})...)
	}
	return true
}
