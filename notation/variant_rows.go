package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	plain "github.com/taquin/taquin/internal/format/text"
)

// variantRows reads a variant that has a line for each row. Its rows may repeat each other's tiles, so unlike
// an ordinary board it ends only at its known height, or at a line that is empty or of another length.
func (r *reader) variantRows() bool {
	first := r.Ahead[0].Text
	// Repeated tiles are taken only where a goal may allow them. Elsewhere they show where the next board starts.
	mayRepeat := r.options.Goal.IsVariant() || r.alone || r.options.Pairs || r.role != noRole || r.standing != nil || r.paired
	if !r.options.Variants || !mayRepeat && r.boards > 0 && !r.metVariant && !strings.Contains(first, wallWord) ||
		len(first) > 8*board.MaxVariantCells || strings.ContainsAny(first, "/:{") || opensValue(first) || isFiller(first) && !isWallRow(first) {
		return false
	}
	size := cmp.Or(r.options.Size, r.options.Goal.variantSize)
	if len(r.starts) > 0 && r.options.Pairs {
		size = cmp.Or(size, r.starts[0].size())
	}
	rows, lines := r.blockAhead(size.Height(), mayRepeat)
	if len(rows) < 2 {
		return false
	}
	var g grid
	g.size, g.blank = r.options.Size, r.options.Blank
	for _, next := range rows {
		g.add(next)
	}
	_, err := g.board()
	n := wordsIn(err)
	if n == nil {
		return false
	}
	blanks := len(n.cells) - len(slices.DeleteFunc(slices.Clone(n.cells), func(word string) bool { return word == blankWord }))
	titleFollows := func() bool {
		for i := lines; i < lines+plain.MaxTitleLines && r.HasNow(i); i++ {
			if role, _ := cutTitle(r.Ahead[i].Text, true); !isFiller(r.Ahead[i].Text) {
				return role == goalRole
			}
		}
		return false
	}
	switch {
	case blanks > 1 || blanks == 0 && !n.has(openWord) && !n.has(wallWord) || !n.isVariantGoal():
		return false
	case !n.has(wallWord) && !mayRepeat && !titleFollows():
		return false
	}
	r.takeBoard(lines, labelled{}, err)
	return true
}

// isWallRow reports whether a line is several walls, and so no rule.
func isWallRow(line string) bool {
	cells := scanRow(line)
	return len(cells.words) > 1 && len(cells.words) == len(cells.cells) && strings.Trim(strings.Join(cells.words, ""), wallWord) == "" && len(cells.words[0]) == 1
}

// blockAhead returns the rows of one length that come next, up to a height if that is above 0, and the lines that hold them.
// If they have the blank more than once, it keeps a square of them.
func (r *reader) blockAhead(height int, wait bool) (rows []row, lines int) {
	var ends []int
	blanks, cells, runs := 0, 0, false
	for i := 0; (height == 0 || len(rows) < height) && cells <= board.MaxVariantCells && blanks < 2 && i < 2*board.MaxVariantCells; i++ {
		mustCome := wait && len(rows) > 0 && height > 0
		if arrived := mustCome && r.Has(i) || wait && r.HasSoon(i) || r.HasNow(i); !arrived {
			break
		}
		text := uncomment(r.Ahead[i].Text)
		word := strings.Trim(text, " \t,;\"")
		if role, _ := cutTitle(text, true); role != noRole || word == "" || len(text) > 8*board.MaxVariantCells || strings.Contains(text, "/") {
			break
		}
		if i == 0 && strings.Contains(word, "x") && r.HasSoon(1) {
			// Above rows of one character a cell, 3x3 would be a row itself.
			size, err := board.ParseSize(word)
			width := len(scanRow(uncomment(r.Ahead[1].Text)).cells)
			if err == nil && width > 1 && (width == size.Width() || width == size.Height()) {
				height = cmp.Or(height, size.Cells()/width)
				continue
			}
		}
		length := utf8.RuneCountInString(word)
		if len(rows) == 0 {
			runs = length > 1 && len(scanRow(word).cells) == 1
		}
		if runs && len(rows) > 1 && length == len(rows[0].cells)-1 && blanks == 0 && isCapitals(word) {
			word += blankWord
		}
		if runs && (!isFiller(word) || strings.Trim(word, wallWord) == "") {
			text = strings.Join(strings.Split(word, ""), " ")
		}
		if isFiller(text) && !isWallRow(text) {
			continue // a rule of a box
		}
		next := r.options.scan(plain.Unwrap(text))
		if next.line = r.Ahead[i].Number; i == 0 && len(next.tiles()) == 1 && next.numbers == 1 {
			height = cmp.Or(height, next.tiles()[0]) // a size line
			continue
		} else if len(rows) > 0 && len(next.tiles()) != len(rows[0].tiles()) && (len(next.cells) != len(rows[0].cells) || next.spaced) {
			break
		}
		rows, ends, cells = append(rows, next), append(ends, i+1), cells+len(next.cells)
		if slices.Contains(next.cells, 0) {
			blanks++
		}
	}
	if len(rows) == 0 {
		return nil, 0
	} else if side := len(rows[0].tiles()); height == 0 && side < len(rows) && (blanks > 1 || r.options.Pairs && len(rows) == 2*side) {
		rows = rows[:max(1, side)]
	}
	return rows, ends[len(rows)-1]
}

func isCapitals(text string) bool { return strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/") == "" }

// withLastBlank adds the blank to rows of capitals whose last is one short, as in "RATE/YOUR/MIND/PAL".
func withLastBlank(text string) string {
	rows := strings.Split(strings.TrimSpace(text), "/")
	if last := len(rows) - 1; last > 0 && last < maxRunCells && len(rows[last]) > 0 && len(rows[last]) == len(rows[0])-1 && isCapitals(strings.TrimSpace(text)) {
		return strings.TrimSpace(text) + blankWord
	}
	return text
}
