package grid

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// tally is the set of the labels of some rows.
type tally struct {
	small   [4]uint64 // the numbers below 256
	large   []uint64  // the rest, up to maxCells
	letters [2]uint32 // capitals, and small ones
	words   map[string]bool
	// The counts of cells: all, numbers, 0 and its like, walls and open cells, and labels that were there already.
	cells, numbers, blanks, special, repeats int
	highest                                  int32
	hasDot, hasOpen                          bool
}

func tallyOf(cells []Cell) (t tally) {
	t.add(cells)
	return t
}

func (t *tally) add(cells []Cell) {
	for _, c := range cells {
		if t.has(c) {
			t.repeats++
		}
		switch value := c.Value; {
		case value >= 0 && value <= maxCells:
			t.addNumber(value)
		case c.IsLetter():
			t.letters[-value>>5&1] |= 1 << (-value & 31)
		case value == Blank:
			t.hasDot = true
			t.blanks++
		case value == Wall || value == Open:
			t.hasOpen = t.hasOpen || value == Open
			t.special++
		case t.words == nil:
			t.words = map[string]bool{c.Text: true}
		default:
			t.words[c.Text] = true
		}
	}
	t.cells += len(cells)
}

func (t *tally) addNumber(value int32) {
	t.numbers++
	t.highest = max(t.highest, value)
	if value == 0 {
		t.blanks++
	}
	word := int(value >> 6)
	if word < len(t.small) {
		t.small[word] |= 1 << (value & 63)
		return
	} else if word >= len(t.large) {
		t.large = append(t.large, make([]uint64, word+1-len(t.large))...)
	}
	t.large[word] |= 1 << (value & 63)
}

func (t *tally) numberBits(word int) uint64 {
	if word < len(t.small) {
		return t.small[word]
	} else if word < len(t.large) {
		return t.large[word]
	}
	return 0
}

// has reports whether a label is in the set. Walls and open cells never are.
func (t *tally) has(c Cell) bool {
	switch value := c.Value; {
	case value >= 0 && value <= maxCells:
		return t.numberBits(int(value>>6))>>(value&63)&1 != 0
	case c.IsLetter():
		return t.letters[-value>>5&1]>>(-value&31)&1 != 0
	case value == Blank:
		return t.hasDot
	}
	return t.words[c.Text]
}

// known counts the cells whose labels are in the set.
func (t *tally) known(cells []Cell) (count int) {
	for _, c := range cells {
		if t.has(c) {
			count++
		}
	}
	return count
}

func (t *tally) anyLetters() uint32 { return t.letters[0] | t.letters[1] }

// hasBlank reports whether a label is one of those that usually stand for the blank.
func (t *tally) hasBlank() bool {
	return t.blanks > 0 || t.anyLetters() == 1<<('x'&31) || t.words["-1"]
}

// fills reports whether the labels are those of a grid of so many cells: all but one are 1 2 …, A B …, 1 … 9 A B … or 0 1 ….
func (t *tally) fills(cells int) bool {
	if t.repeats > 0 || cells < 4 {
		return false
	}
	numbers := -1
	for word, ones := 0, 64; ones == 64; word++ {
		set := t.numberBits(word)
		if word == 0 {
			set |= 1
		}
		ones = bits.TrailingZeros64(^set)
		numbers += ones
	}
	letters, tiles := bits.TrailingZeros32(^(t.anyLetters() >> 1)), cells-1
	fromZero := t.small[0]&1 != 0 && t.cells == cells && numbers == tiles-1 && (t.hasDot || t.words["-1"])
	return numbers >= tiles || letters >= tiles || numbers >= 9 && 9+letters >= tiles || fromZero
}

// isWhole reports whether cells are all the labels of a grid.
func isWhole(cells []Cell) bool {
	t := tallyOf(cells)
	return t.fills(len(cells))
}

// fillGap puts the blank into the one short row, where the other rows show which cell it lacks.
// It does nothing, and reports false, if they do not, or if the grid has a blank.
func fillGap(rows []Row) bool {
	full, short := 0, 0
	for i, row := range rows {
		if len(row.Cells) > len(rows[full].Cells) {
			full = i
		} else if len(row.Cells) < len(rows[short].Cells) {
			short = i
		}
	}
	hasBlank := func(row Row) bool { return slices.ContainsFunc(row.Cells, Cell.IsBlank) }
	if len(rows) < 2 || countCells(rows) != len(rows)*len(rows[full].Cells)-1 || slices.ContainsFunc(rows, hasBlank) {
		return false
	}
	gap := fieldGap(rows[full], rows[short])
	if rows[full].spaced {
		gap = columnGap(rows, full, short)
	}
	if gap >= 0 {
		rows[short].Cells = withBlank(rows[short].Cells, gap)
	}
	return gap >= 0
}

func withBlank(cells []Cell, at int) []Cell {
	return slices.Insert(slices.Clip(cells), at, Cell{Text: ".", Value: Blank})
}

// fieldGap returns the place of the empty field in a row with delimiters, or -1.
func fieldGap(full, short Row) int {
	gap := 0
	for gap < len(short.Cells) && short.Cells[gap].field == full.Cells[gap].field {
		gap++
	}
	aligned := slices.EqualFunc(short.Cells[gap:], full.Cells[gap+1:], func(a, b Cell) bool { return a.field == b.field })
	if !aligned || short.fields < full.Cells[gap].field && gap == len(short.Cells) {
		return -1
	}
	return gap
}

// columnGap returns the place of the gap in a row of aligned columns, or -1.
func columnGap(rows []Row, full, short int) int {
	end := func(c Cell) uint16 { return c.column + narrow(utf8.RuneCountInString(c.Text)) }
	gap, rest, lastEnd, padded := -1, rows[short].Cells, -1, false
	for j, c := range rows[full].Cells {
		from, to := c.column, end(c)
		for i, row := range rows {
			padded = padded || row.padded
			if i != short {
				from, to = min(from, row.Cells[j].column), max(to, end(row.Cells[j]))
			}
		}
		switch {
		case int(from) <= lastEnd:
			return -1
		case len(rest) > 0 && rest[0].column < to && end(rest[0]) > from:
			rest = rest[1:]
		case gap >= 0:
			return -1
		case len(rest) == 0 && !padded && rows[short].columns <= from:
			return -1 // where runs of spaces were lost, as on a web page, every gap seems to end its row
		default:
			gap = j
		}
		lastEnd = int(to)
	}
	return gap
}

// fillField puts the blank into a flat list that has none, if just one of its fields is empty.
func fillField(row *Row, cells int) {
	count := len(row.Cells)
	if row.spaced || int(row.fields) != count || count == 0 || slices.ContainsFunc(row.Cells, Cell.IsBlank) {
		return
	} else if count == cells || cells == 0 && SquareSide(count) > 0 {
		return // the delimiter is one too many
	}
	gap := 0
	for gap < count && int(row.Cells[gap].field) == gap {
		gap++
	}
	row.Cells = withBlank(row.Cells, gap)
}
