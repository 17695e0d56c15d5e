package notation

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// span is the columns of text that a cell takes, from 0, without the end.
type span struct{ start, end int }

func spansOf(text string) (spans []span) {
	inside := false
	for column, c := range []rune(text) {
		_, isMark := markOf(c)
		if !isMark && !inside {
			spans = append(spans, span{start: column})
		}
		if inside = !isMark; inside {
			spans[len(spans)-1].end = column + 1
		}
	}
	return spans
}

// fillGap finds the blank of a grid in aligned columns: if no cell names it, it is the gap in the one short row.
func fillGap(rows []row) {
	byLength := func(a, b row) int { return len(a.tiles()) - len(b.tiles()) }
	width, short := len(slices.MaxFunc(rows, byLength).tiles()), -1
	if width == len(slices.MinFunc(rows, byLength).tiles()) {
		return
	}
	var columns []span
	padded := false
	for i, r := range rows {
		spans := spansOf(r.text)
		switch padded = padded || strings.HasPrefix(r.text, " ") || strings.Contains(strings.TrimSpace(r.text), "  "); {
		case slices.Contains(r.cells, 0) || strings.Contains(r.text, "\t") || len(spans) != len(r.tiles()):
			return
		case len(spans) == width-1 && short < 0:
			short = i
		case len(spans) != width:
			return
		case columns == nil:
			columns = spans
		default:
			for j, s := range spans {
				columns[j] = span{min(s.start, columns[j].start), max(s.end, columns[j].end)}
			}
		}
	}
	spans, gaps := spansOf(rows[short].text), []int{}
	for j, c := range columns {
		if j > 0 && c.start <= columns[j-1].end {
			return
		} else if len(spans) > 0 && spans[0].start < c.end && spans[0].end > c.start {
			spans = spans[1:]
		} else {
			gaps = append(gaps, j)
		}
	}
	// Where runs of spaces were lost, as on a web page, every gap seems to be at the end of its row.
	if len(gaps) == 1 && (gaps[0] < width-1 || padded || utf8.RuneCountInString(rows[short].text) > columns[width-1].start) {
		rows[short].cells = slices.Insert(slices.Clone(rows[short].tiles()), gaps[0], 0)
	}
}
