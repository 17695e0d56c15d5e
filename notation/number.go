package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

func cellOf(label string) grid.Cell { return grid.Cell{Text: label, Value: grid.ValueOf(label)} }

// labelOf returns a cell's label, with a number in its plain form.
func labelOf(c grid.Cell) string {
	if c.Value >= 0 {
		return strconv.Itoa(int(c.Value))
	}
	return c.Text
}

// compareFolded puts the usual blanks first, then numbers, letters and words. Case means nothing.
func compareFolded(a, b grid.Cell) int {
	rank := func(c grid.Cell) int32 {
		switch {
		case c.Value >= grid.Blank:
			return 0
		case c.IsLetter():
			return -c.Value | ' '
		}
		return 'z' + 1
	}
	if order := cmp.Compare(rank(a), rank(b)); order != 0 || a.IsLetter() {
		return order
	} else if a.Value >= grid.Blank {
		return cmp.Compare(a.Value, b.Value)
	}
	return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
}

// compareCells is like compareFolded, but t and T are two labels.
func compareCells(a, b grid.Cell) int {
	if order := compareFolded(a, b); order != 0 || a.Value >= grid.Blank {
		return order
	}
	return strings.Compare(a.Text, b.Text)
}

// A series gives the label of each tile from 1.
type series func(tile int) grid.Cell

func decimal(tile int) grid.Cell { return grid.Cell{Value: int32(tile)} }

func alphabetic(tile int) grid.Cell {
	if tile > 26 {
		return grid.Cell{Value: grid.Word}
	}
	return grid.Cell{Text: string(rune('a' + tile - 1)), Value: -int32('a' + tile - 1)}
}

func hexadecimal(tile int) grid.Cell {
	if tile > 9 {
		return alphabetic(tile - 9)
	}
	return decimal(tile)
}

// isSeries reports whether sorted cells are 1 2 …, A B …, or 1 … 9 A B ….
func isSeries(cells []grid.Cell) bool {
	return slices.ContainsFunc([]series{decimal, alphabetic, hexadecimal}, func(s series) bool {
		for i, c := range cells {
			if compareFolded(c, s(i+1)) != 0 {
				return false
			}
		}
		return true
	})
}

func countsFromZero(cells []grid.Cell) bool { return cells[0].Value == 0 && isSeries(cells[1:]) }

func isX(c grid.Cell) bool { return c.Value == -'x' || c.Value == -'X' }

// nameBlank gives the Value [grid.Blank] to the cells with a label. A 0 is then a tile.
// If none has the label, an x that stands among no other letters is the blank.
func (r *reading) nameBlank(label string) {
	is := isX
	if label != "" {
		exact := slices.ContainsFunc(r.cells, func(c grid.Cell) bool { return c.Text == label })
		value := grid.ValueOf(label)
		named := func(c grid.Cell) bool {
			return c.Text == label || value >= 0 && c.Value == value || !exact && strings.EqualFold(c.Text, label)
		}
		if at := slices.IndexFunc(r.cells, named); at >= 0 {
			is, r.blank = named, labelOf(r.cells[at])
		}
	}
	otherLetter := func(c grid.Cell) bool { return c.IsLetter() && !isX(c) }
	if r.blank == "" && (!slices.ContainsFunc(r.cells, isX) || slices.ContainsFunc(r.cells, otherLetter)) {
		return
	}
	r.cells = slices.Clone(r.cells)
	for i, c := range r.cells {
		if is(c) {
			r.cells[i].Value = grid.Blank
		}
	}
}

// isBlank reports whether a cell is known to be the blank.
func (r *reading) isBlank(c grid.Cell) bool {
	return c.Value == grid.Blank || c.Value == 0 && r.blank == ""
}

// number makes an ordinary board of the cells. Tiles are labels: once the blank is known, they are numbered in their order.
// Unless it was named, the blank is the cell without which the others are a series.
func (r *reading) number() {
	var few [36]int
	numbers := few[:0]
	for _, c := range r.cells {
		if c.Value >= grid.Blank {
			numbers = append(numbers, max(0, int(c.Value)))
		}
	}
	if len(numbers) == len(r.cells) {
		r.board, r.err = board.NewOrdinary(r.size, numbers)
		if r.err == nil && (r.blank == "" || cellOf(r.blank).IsBlank() || isX(cellOf(r.blank))) {
			return
		}
	}
	if r.has(grid.Wall) {
		r.err = fmt.Errorf("%w: an ordinary board has no wall, which is what = stands for", board.ErrTiles)
		return
	}
	sorted := slices.SortedFunc(slices.Values(r.cells), compareCells)
	distinct := len(slices.CompactFunc(slices.Clone(sorted), func(a, b grid.Cell) bool { return compareCells(a, b) == 0 }))
	if distinct < len(sorted) || r.isBlank(sorted[0]) && r.isBlank(sorted[1]) || len(sorted) < 4 && r.blank == "" {
		r.err = tilesError(r.cells, r.err) // "1/2/2026" is no board
		return
	}
	// The odd one out is the first or the last, or the highest number before letters.
	blanks := []int{0, len(sorted) - 1, max(0, slices.IndexFunc(sorted, grid.Cell.IsLetter)-1)}
	named, whole := r.blank != "", false
	if named {
		all := slices.Clone(sorted)
		all[0] = cellOf(r.blank)
		slices.SortFunc(all, compareCells)
		blanks, whole = blanks[:1], isSeries(all) || countsFromZero(all)
	}
	for _, sure := range []bool{true, false} {
		for _, at := range blanks {
			blank, tiles := sorted[at], slices.Delete(slices.Clone(sorted), at, at+1)
			if sure && (whole || isSeries(tiles) || (named || blank.Text == "-1") && countsFromZero(tiles)) {
				r.numberAs(blank, tiles)
				return
			}
			plain := tiles[len(tiles)-1].Value >= 0 || tiles[len(tiles)-1].IsLetter()
			if !sure && plain && blank.Value != grid.Open && (named || countsFromZero(tiles) || blank.IsBlank() && tiles[0].IsLetter()) {
				cause := tilesError(r.cells, r.err)
				r.numberAs(blank, tiles)
				r.err = doubt{cause}
				return
			}
		}
	}
	r.err = tilesError(r.cells, r.err)
}

func (r *reading) has(value int32) bool {
	return slices.ContainsFunc(r.cells, func(c grid.Cell) bool { return c.Value == value })
}

// numberAs makes the board whose tiles have the given labels in order.
func (r *reading) numberAs(blank grid.Cell, tiles []grid.Cell) {
	r.labels = Labels{cmp.Or(r.blank, labelOf(blank))}
	if usual := cellOf(r.labels[0]); (usual.IsBlank() || isX(usual)) && tiles[0].Value != 0 {
		r.labels[0] = ""
	}
	if tiles[0].Value != 1 || int(tiles[len(tiles)-1].Value) != len(tiles) {
		for _, tile := range tiles {
			r.labels = append(r.labels, labelOf(tile))
		}
	} else if r.labels[0] == "" {
		r.labels = nil
	}
	numbers := make([]int, len(r.cells))
	for i, c := range r.cells {
		if at, isTile := slices.BinarySearchFunc(tiles, c, compareCells); isTile {
			numbers[i] = at + 1
		}
	}
	r.board, r.err = board.NewOrdinary(r.size, numbers)
}

// doubt is an error of kind [ErrLabels], in the words of its cause.
type doubt struct{ error }

func (d doubt) Unwrap() []error { return []error{d.error, ErrLabels} }

// hasBoard reports whether the reading has an ordinary board, though its labels may be in doubt.
func (r *reading) hasBoard() bool { return r.err == nil || errors.Is(r.err, ErrLabels) }

// tiles returns the labels of the board's tiles, in order.
func (r *reading) tiles() (cells []grid.Cell) {
	for tile := 1; tile < r.size.Cells(); tile++ {
		cells = append(cells, cellOf(r.labels.Label(tile)))
	}
	return cells
}

// counts reports whether the labels are a series that stands for 1, 2, ….
func (r *reading) counts() bool { return len(r.labels) < 2 || isSeries(r.tiles()) }

// agrees reports whether two boards of one size have the same labels on their tiles.
func (r *reading) agrees(other *reading) bool {
	return slices.CompareFunc(r.tiles(), other.tiles(), compareFolded) == 0
}

// seriesOf returns that which the cells seem meant to follow.
func seriesOf(cells []grid.Cell) (_ series, hasLetters bool) {
	letters := 0
	for _, c := range cells {
		if c.IsLetter() {
			letters++
		}
	}
	switch {
	case 2*letters > len(cells):
		return alphabetic, true
	case letters > 3:
		return hexadecimal, true
	}
	return decimal, false
}

// strayLabel returns the error for the first cell that is of no series, if there is one.
func strayLabel(cells []grid.Cell) error {
	_, hasLetters := seriesOf(cells)
	for _, c := range cells {
		if c.Value == grid.Word || c.Value == grid.Open || c.IsLetter() && !hasLetters && !isX(c) {
			return notTile(c.Text)
		}
	}
	return nil
}

// tilesError says why cells make no board. The error for plain numbers is given, if they are that.
func tilesError(cells []grid.Cell, numeric error) error {
	if _, hasLetters := seriesOf(cells); !hasLetters {
		return cmp.Or(strayLabel(cells), numeric, fmt.Errorf("%w: the labels are not a series", board.ErrTiles))
	}
	cause, seen := "the labels do not run from "+inCaseOf(cells, "a")+", so they need a goal with the same", map[string]bool{}
	for _, c := range cells {
		if seen[c.Text] {
			cause = fmt.Sprintf("tile %.20s appears twice", c.Text)
			break
		}
		seen[c.Text] = true
	}
	return fmt.Errorf("%w: %s%s", board.ErrTiles, cause, missing(cells, len(cells)))
}

func inCaseOf(cells []grid.Cell, label string) string {
	if slices.ContainsFunc(cells, func(c grid.Cell) bool { return c.IsLetter() && c.Text[0] < 'a' }) {
		return strings.ToUpper(label)
	}
	return label
}

// missing names, after a comma, what cells lack to be a board of so many, unless that is nothing or much.
func missing(cells []grid.Cell, count int) string {
	const most = 3
	has, lacks := map[string]bool{}, []string{}
	for _, c := range cells {
		has[strings.ToLower(labelOf(c))] = true
	}
	tileAt, hasLetters := seriesOf(cells)
	for tile := 1; tile < count && len(lacks) <= most; tile++ {
		if label := labelOf(tileAt(tile)); !has[label] {
			lacks = append(lacks, "tile "+inCaseOf(cells, label))
		}
	}
	if !slices.ContainsFunc(cells, grid.Cell.IsBlank) && (hasLetters || !has["x"]) && len(has) <= count-1-len(lacks) {
		lacks = append(lacks, "the blank")
	}
	switch {
	case len(lacks) == 0 || len(lacks) > most:
		return ""
	case len(lacks) > 1:
		return ", and " + strings.Join(lacks, " and ") + " are missing"
	case lacks[0] == "the blank":
		return ", and the blank is missing (write it as 0)"
	}
	return ", and " + lacks[0] + " is missing"
}
