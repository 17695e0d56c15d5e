package notation

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/lazy"
)

var namedTile, tileNumber = lazy.Regexp(`\btile \d+`), lazy.Regexp(`\b\d+\b`)

// Rename turns "tile 5" into "tile E" throughout a sentence, if E is that tile's label.
func (l Labels) Rename(sentence string) string {
	return namedTile().ReplaceAllStringFunc(sentence, l.Tiles)
}

// Tiles puts labels for the numbers of a text in which every number is a tile, such as moves in the style [Numbers].
func (l Labels) Tiles(text string) string {
	if len(l) < 2 {
		return text
	}
	return tileNumber().ReplaceAllStringFunc(text, func(number string) string {
		tile, _ := strconv.Atoi(number)
		return l.Label(tile)
	})
}

// Reason puts labels for the tiles in the reason that [board.Check] gives for a board.
func (l Labels) Reason(b board.Board, reason string) string {
	if b.IsOrdinary() {
		return l.Tiles(reason)
	}
	return l.Rename(reason) // its other numbers are rows, columns and counts
}

// takeListedLabels names the tiles of a board of numbers by the list that came with it.
// Data sets use the field "labels" for other things, so a list that does not fit the tiles is ignored.
func (e *Entry) takeListedLabels() {
	var labels Labels
	if e.listedLabels == "" || e.Labels != nil || json.Unmarshal([]byte(e.listedLabels), &labels) != nil || !labels.fit(e.Board) {
		return
	}
	e.Labels = labels
	if slices.ContainsFunc(labels[1:], grid.IsNumber) && !strings.ContainsFunc(e.Moves, isDirection) {
		e.Moves = labels.Tiles(e.Moves) // or the tiles' numbers would pass for labels
	}
}

func isDirection(c rune) bool {
	_, is := direction(c)
	return is
}

// fit reports whether the labels give each tile of a board a word of its own, or name only its blank.
func (l Labels) fit(b board.Board) bool {
	highest := slices.Max(b.Tiles())
	if len(l) == 1 {
		number, err := strconv.Atoi(l[0])
		return err == nil && (number < 0 || number > highest) || err != nil && utf8.RuneCountInString(l[0]) == 1 && isLabel(l[0])
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(l))))
	return len(l) == highest+1 && distinct == len(l) && (l[0] == "" || isLabel(l[0])) && !slices.ContainsFunc(l[1:], func(word string) bool { return !isLabel(word) })
}

func isLabel(word string) bool {
	parts := func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) || c == '/' || c == ',' }
	return word != "" && word != wallWord && word != openWord && !strings.ContainsFunc(word, parts)
}
