package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

// parseSizeLine reads a line that holds only a size: "3", "3 3" or "4x3".
func (r *reader) parseSizeLine(text string) (size board.Size, ok bool, err error) {
	want := r.options.Size
	word := strings.Trim(text, " \t,;\"\u00a0\ufeff")
	if len(word) > 24 || word == "" || want.Width() == 1 {
		return size, false, nil
	}
	word = strings.Replace(word, "×", "x", 1)
	// No row holds a tile twice.
	if sides := strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune(" \t,;", c) }); len(sides) > 1 {
		side := sides[0]
		if sides[len(sides)-1] == side && len(side) < 4 && side != "0" && (len(sides) == 2 || len(sides) == 3 && sides[1] == "x") {
			word = side
		}
	}
	word = strings.TrimSuffix(word, ".0")
	width, height, two := strings.Cut(strings.ToLower(word), "x")
	if !isNumber(strings.TrimPrefix(width, "-")) || two && !isNumber(height) {
		return size, false, nil
	}
	if r.options.Goal.IsVariant() && len(word) >= 4 && len(word) == r.options.Goal.variantSize.Cells() && !two {
		return size, false, nil // identical tiles, one character a cell
	}
	// "1230" and "1x23" are boards; a long number may be one with a slip in it.
	if len(word) >= 4 && isDigits(word) {
		if _, err := r.options.oneLine(word); err == nil || len(word) > 5 && distinct(word) > len(word)/2 && !r.standsAboveRows(word) {
			return size, false, nil
		}
		if _, err := board.ParseSize(word); err != nil && len(word) == 4 && distinct(word) > 2 {
			return size, false, nil
		}
	}
	if r.topOfTwoColumns(text) {
		return size, false, nil
	}
	if size, err = board.ParseSize(word); err != nil {
		err = fmt.Errorf("%w: the size line says %s, and a side must be from 2 to %d", board.ErrSize, word, board.MaxSide)
	} else if turned, _ := board.NewSize(size.Height(), size.Width()); want == turned {
		size = want
	} else if want.Cells() > 0 && size != want {
		err = fmt.Errorf("%w: the size line says %v, not %v", board.ErrSize, size, want)
	}
	return size, true, err
}

// standsAboveRows reports whether a word is a size, such as 120x130, and the next line is a row of that size.
func (r *reader) standsAboveRows(word string) bool {
	size, err := board.ParseSize(word)
	if err != nil || !r.HasSoon(0) {
		return false
	}
	width := len(scanRow(uncomment(r.Ahead[0].Text)).tiles())
	return width == size.Width() || width == size.Height()
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func distinct(word string) int {
	return len(slices.Compact(slices.Sorted(slices.Values([]byte(word)))))
}

// topOfTwoColumns reports whether a lone number is a tile beside an empty cell,
// the blank. Below a size line, the blank has yet to come.
func (r *reader) topOfTwoColumns(text string) bool {
	padded := strings.HasPrefix(text, "  ") || strings.HasSuffix(text, "  ")
	if len(scanRow(text).cells) != 2 && !padded || !r.Has(0) {
		return false
	}
	below := scanRow(uncomment(r.Ahead[0].Text))
	if strings.Trim(text, " \t,;") == "2" {
		// The size 2 is likelier, unless a tile is too high for it.
		return len(below.cells) == 2 && slices.Max(below.cells) > 3
	}
	return len(below.cells) == 2 && (below.spaced == padded && len(text) == len(below.text) || !below.spaced && !padded)
}
