package pddl

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

// compareNames orders names with their numbers by value, so that t9 comes before t10.
func compareNames(a, b string) int {
	const digits = "0123456789"
	x, y := a, b
	for x != "" && y != "" {
		m, n := len(x)-len(strings.TrimLeft(x, digits)), len(y)-len(strings.TrimLeft(y, digits))
		if m == 0 || n == 0 {
			m, n = 1, 1
		}
		u, v := strings.TrimLeft(x[:m-1], "0")+x[m-1:m], strings.TrimLeft(y[:n-1], "0")+y[n-1:n]
		if order := cmp.Or(len(u)-len(v), cmp.Compare(u, v)); order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
	return cmp.Or(len(x)-len(y), cmp.Compare(a, b))
}

// gridOfAxes returns the cells row by row, from the facts "inc" and "dec". They are nil unless both axes are chains.
func (p *Parser) gridOfAxes() (cells []string, width int) {
	xs, ys := map[string]bool{}, map[string]bool{}
	for _, facts := range []map[string]string{p.init, p.goal} {
		for cell := range facts {
			x, y, _ := strings.Cut(cell, " ")
			xs[x], ys[y] = true, true
		}
	}
	if len(xs)*len(ys) > len(p.init)+len(p.goal)+board.MaxSide {
		return nil, 0
	}
	columns := p.chain(xs)
	for _, y := range p.chain(ys) {
		for _, x := range columns {
			cells = append(cells, x+" "+y)
		}
	}
	return cells, len(columns)
}

// chain orders the positions of an axis, or returns nil if any is joined to others than the next and the last.
func (p *Parser) chain(positions map[string]bool) (order []string) {
	linked := func(fact, from string) []string {
		return slices.DeleteFunc(slices.Clone(p.links[fact][from]), func(to string) bool { return !positions[to] })
	}
	var next []string
	for position := range positions {
		if len(linked("dec", position)) == 0 {
			next = append(next, position)
		}
	}
	for len(next) == 1 && len(order) < len(positions) && slices.Equal(linked("dec", next[0]), order[max(0, len(order)-1):]) {
		order, next = append(order, next[0]), linked("inc", next[0])
	}
	if len(order) < len(positions) || len(next) > 0 {
		return nil
	}
	return order
}

// gridOfNeighbours returns the cells row by row, or nil unless the facts "neighbor" make a whole grid.
// They do not say which way up it is, so the corner with the first name is put at the top
// left, and of its neighbours that with the first name to its right.
func (p *Parser) gridOfNeighbours() (cells []string, width int) {
	links := p.links["neighbor"]
	if len(links) == 0 {
		return nil, 0
	}
	byDegree := slices.SortedFunc(maps.Keys(links), func(a, b string) int { return cmp.Or(len(links[a])-len(links[b]), compareNames(a, b)) })
	corner := byDegree[0]
	fromCorner, right := distances(links, corner), slices.MinFunc(links[corner], compareNames)
	fromRight, fromBelow := distances(links, right), distances(links, slices.MaxFunc(links[corner], compareNames))
	// The top row holds the cells that are nearer to the right neighbour than to the lower one.
	end := corner
	for _, cell := range byDegree {
		if (len(links[corner]) == 1 || fromRight[cell] < fromBelow[cell]) && fromCorner[cell] > fromCorner[end] {
			end = cell
		}
	}
	width, fromEnd := fromCorner[end]+1, distances(links, end)
	size, err := board.NewSize(width, len(links)/width)
	if err != nil || size.Cells() != len(links) {
		return nil, 0
	}
	cells = make([]string, len(links))
	for cell := range links {
		column := (fromCorner[cell] - fromEnd[cell] + width - 1) / 2
		if i := (fromCorner[cell]-column)*width + column; i >= 0 && i < len(cells) {
			cells[i] = cell
		}
	}
	for i, cell := range cells {
		var want []string
		for m := range board.Move(4) {
			if other, ok := size.Step(i, m); ok {
				want = append(want, cells[other])
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(links[cell])), slices.Sorted(slices.Values(want))) {
			return nil, 0
		}
	}
	if size.Height() == 1 && right == "p_2_1" {
		return cells, 1 // the usual names tell a column from a row
	}
	return cells, width
}

func distances(links map[string][]string, from string) map[string]int {
	distance := map[string]int{from: 0}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if _, seen := distance[next]; !seen {
				distance[next], queue = distance[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distance
}
