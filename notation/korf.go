package notation

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// listLayout says where the board is on the lines of a list such as Korf's, which
// may have an id before the tiles, and a length or node counts after them.
type listLayout struct {
	size   board.Size
	offset int // 1 if there is an id
}

// listLine is the numbers of a line.
type listLine struct {
	numbers []int
	id      string // the first, as it is written
	marked  bool   // it is written "7:", "7." or "7)"
}

func scanListLine(text string) (l listLine) {
	const longest = 1 << 16
	if len(text) > longest || strings.ContainsAny(text, "/[") {
		return l
	}
	words := strings.FieldsFunc(uncomment(text), func(c rune) bool { mark, ok := markOf(c); return ok && mark != slash })
	for i, word := range words {
		if i == 0 {
			l.id = strings.TrimRight(word, ":.)")
			l.marked, word = l.id != word && !strings.HasSuffix(words[len(words)-1], "."), l.id
		}
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || !isNumber(word[:1]) {
			return listLine{}
		}
		if value != math.Trunc(value) {
			value = math.MaxInt32 // a time, which is no tile
		}
		l.numbers = append(l.numbers, int(min(value, math.MaxInt32)))
	}
	return l
}

func (l listLine) board(layout listLayout) (board.Board, error) {
	return board.NewOrdinary(layout.size, l.numbers[min(layout.offset, len(l.numbers)):min(layout.offset+layout.size.Cells(), len(l.numbers))])
}

func (l listLine) fits(layout listLayout) bool {
	_, err := l.board(layout)
	return err == nil && len(l.numbers) > layout.size.Cells()
}

// layouts returns the ways in which a line can be a board with a few more numbers.
func (l listLine) layouts(size board.Size) (found []listLayout) {
	count := len(l.numbers)
	if size.Cells() == 0 {
		side := int(math.Sqrt(float64(count)))
		size, _ = board.NewSize(side, side)
	}
	if size.Cells() < 6 || count > size.Cells()+min(8, size.Cells()/2) {
		return nil
	}
	for _, layout := range []listLayout{{size, 1}, {size, 0}} {
		if l.fits(layout) && (layout.offset == 1 || !l.marked) {
			found = append(found, layout)
		}
	}
	return found
}

// korfLine reads a line of such a list. The first fixes the layout for the rest.
func (r *reader) korfLine() bool {
	if r.flatCells > 0 {
		return false
	}
	l := scanListLine(r.Ahead[0].Text)
	if cells := r.list.size.Cells(); cells == 0 || len(l.numbers) < cells || len(l.layouts(r.options.Size)) > 0 && !l.fits(r.list) {
		layouts := r.confirm(l, l.layouts(r.options.Size))
		if r.list = (listLayout{}); len(layouts) == 0 {
			return false
		} else if len(layouts) > 1 {
			r.fail(Entry{Line: r.Take().Number}, errors.New(`the first number may be an id or a tile: write an id as "7:"`))
			return true
		}
		r.list = layouts[0]
	}
	entry := Entry{Line: r.Take().Number}
	if r.list.offset == 1 {
		entry.ID = strings.Clone(l.id)
	}
	var err error
	entry.Board, err = l.board(r.list)
	r.emit(entry, Goal{}, err)
	return true
}

// confirm returns the layouts that the following lines bear out. A line on its
// own may rather be a row of a large board, or a board with a slip in it.
func (r *reader) confirm(first listLine, layouts []listLayout) []listLayout {
	const mostLines = 8
	if len(layouts) == 0 || first.marked {
		return layouts
	}
	agreed := false
	for i := 1; i <= mostLines && (!agreed || len(layouts) > 1) && r.HasSoon(i); i++ {
		next := scanListLine(r.Ahead[i].Text)
		fitting := slices.DeleteFunc(slices.Clone(layouts), func(layout listLayout) bool { return !next.fits(layout) })
		if len(fitting) > 0 {
			layouts, agreed = fitting, true
		} else if !agreed && len(next.numbers) == len(first.numbers) && !slices.Contains(next.numbers, 0) {
			return nil
		}
	}
	count, size := len(first.numbers), layouts[0].size
	justID := count == size.Cells()+1 && layouts[0].offset == 1
	switch {
	case isPermutation(first.numbers) && (!agreed || !justID):
		return nil // a flat list that lacks its size
	case agreed:
		return layouts
	case justID && first.numbers[0] == size.Width():
		return nil // a Princeton file on one line
	case slices.Max(first.numbers) > count, justID && size.Cells() >= 16:
		return layouts
	}
	return nil
}

func isPermutation(numbers []int) bool {
	return slices.Max(numbers) == len(numbers)-1 && len(slices.Compact(slices.Sorted(slices.Values(numbers)))) == len(numbers)
}
