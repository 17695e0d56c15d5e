package format

import (
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
)

// goal writes a goal in which each of the labels fills so many cells in turn.
func (f *file) goal(labels []string, each int) {
	f.WriteString("goal")
	for _, label := range labels {
		f.WriteString(strings.Repeat(" "+label, each))
	}
	f.line()
}

// turn writes the move that takes the piece in each cell to the cell that image gives.
func (f *file) turn(name string, cells int, image func(cell int) int) {
	var cycles [][]int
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
	f.move(name, cycles...)
}

type vector [3]int

func (v vector) dot(w vector) int { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// clockwise returns v after a quarter turn about an axis, as seen from its tip.
func (v vector) clockwise(axis vector) (turned vector) {
	for i := range v {
		j, k := (i+1)%3, (i+2)%3
		turned[i] = axis[i]*v.dot(axis) + v[j]*axis[k] - v[k]*axis[j]
	}
	return turned
}

// cubeFaces gives each face's outward direction, and those in which its rows and its columns are read on the usual net.
var cubeFaces = []struct {
	name             string
	out, right, down vector
}{
	{"U", vector{0, 1, 0}, vector{1, 0, 0}, vector{0, 0, 1}}, {"R", vector{1, 0, 0}, vector{0, 0, -1}, vector{0, -1, 0}},
	{"F", vector{0, 0, 1}, vector{1, 0, 0}, vector{0, -1, 0}}, {"D", vector{0, -1, 0}, vector{1, 0, 0}, vector{0, 0, -1}},
	{"L", vector{-1, 0, 0}, vector{0, 0, 1}, vector{0, -1, 0}}, {"B", vector{0, 0, -1}, vector{-1, 0, 0}, vector{0, -1, 0}},
}

func cube(f *file, side string) bool {
	n, _ := strconv.Atoi(side)
	if n < 2 || n > group.MaxPoints || 6*n*n > group.MaxPoints {
		return false
	}
	// A sticker is its centre, in half cells from the cube's.
	var stickers []vector
	var colours []string
	numbers := map[vector]int{}
	for _, face := range cubeFaces {
		for cell := range n * n {
			var v vector
			for i := range v {
				v[i] = n*face.out[i] + (2*(cell%n)+1-n)*face.right[i] + (2*(cell/n)+1-n)*face.down[i]
			}
			numbers[v], stickers = len(stickers), append(stickers, v)
		}
		colours = append(colours, face.name)
	}
	f.line("cells", strconv.Itoa(n*n)+"x6")
	for layer := range n / 2 {
		for _, face := range cubeFaces {
			f.turn(strings.TrimPrefix(strconv.Itoa(layer+1)+face.name, "1"), len(stickers), func(cell int) int {
				if v := stickers[cell]; min(v.dot(face.out), n-1) == n-1-2*layer {
					return numbers[v.clockwise(face.out)]
				}
				return cell
			})
		}
	}
	f.goal(colours, n*n)
	return true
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
		f.turn("F"+letters(from), rows*width, func(cell int) int {
			row, offset := cell/width, (cell%width-from+width)%width
			if offset >= c || 2*row == r { // a middle row stays
				return cell
			}
			return (r-row)*width + (from+c-1-offset)%width
		})
	}
	return true
}
