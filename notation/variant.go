package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
)

// The words for the cells that hold no tile.
const blankWord, wallWord, openWord = "0", "=", "?"

// words is a board as the words of its cells. Letters are in the case of the input.
type words struct {
	size  board.Size
	cells []string
}

// notOrdinary is the error for cells that fill a size and make no ordinary board. With a goal they may yet be a variant.
type notOrdinary struct {
	error
	words
	// slip is set if some words are surely mistakes, unless a goal has them too.
	slip bool
}

func (n *notOrdinary) Unwrap() error { return n.error }

func wordsIn(err error) *notOrdinary {
	found, _ := errors.AsType[*notOrdinary](err)
	return found
}

// label makes a board of cells, or else an error that keeps their words.
func (o Options) label(size board.Size, cells []int, s spelling) (read labelled, err error) {
	if slices.Contains(s.words, wallWord) && o.Blank != wallWord {
		err = fmt.Errorf("%w: an ordinary board has no wall, which is what = stands for", board.ErrTiles)
	} else if read, err = o.ordinary(size, cells, s); err == nil || errors.Is(err, ErrLabels) {
		return read, err
	}
	if len(cells) != size.Cells() || len(cells) > board.MaxVariantCells && len(s.words) == 0 {
		return read, err
	}
	n := &notOrdinary{error: err, words: words{size: size}, slip: s.letters > 0 && s.letters <= 3 && 2*s.letters <= len(cells)-len(s.words)}
	for _, cell := range cells {
		word := s.of(cell)
		if cell == wordCell && len(s.words) > 0 {
			word, s.words = s.words[0], s.words[1:]
			n.slip = n.slip || word != wallWord && !strings.EqualFold(word, o.Blank)
		}
		n.cells = append(n.cells, word)
	}
	n.nameBlank(o.Blank)
	return read, n
}

// nameBlank makes a word the blank's, if it is there. A 0 beside it is then a tile.
func (w words) nameBlank(blank string) {
	isBlank := func(word string) bool { return strings.EqualFold(word, blank) }
	if !slices.ContainsFunc(w.cells, isBlank) {
		return
	}
	for i, word := range w.cells {
		if isBlank(word) {
			w.cells[i] = blankWord
		} else if word == blankWord {
			w.cells[i] = zeroTile
		}
	}
}

// zeroTile is the word for a tile that is called 0.
const zeroTile = "０"

// wordsOf returns the words of a board that was read with the given error, if it has any.
func wordsOf(read labelled, err error) (w words, ok bool) {
	if n := wordsIn(err); n != nil {
		return words{n.size, slices.Clone(n.cells)}, true
	} else if err != nil && !errors.Is(err, ErrLabels) {
		return w, false
	}
	w.size = read.board.Size()
	for _, tile := range read.board.Tiles() {
		w.cells = append(w.cells, read.labels.Label(tile))
	}
	w.nameBlank(read.labels.Label(0))
	return w, true
}

// String returns a text that is read as the same words.
func (w words) String() string {
	var text strings.Builder
	for row := range slices.Chunk(w.cells, w.size.Width()) {
		text.WriteString(strings.Join(row, " ") + "/")
	}
	return text.String()
}

func (w words) has(word string) bool { return slices.Contains(w.cells, word) }

// isVariantGoal reports whether a goal has walls, open cells or a repeated tile.
func (w words) isVariantGoal() bool {
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(w.cells)), func(word string) bool { return word == blankWord })
	return w.has(wallWord) || w.has(openWord) || len(tiles) > len(slices.Compact(tiles))
}

// numberWords makes boards of words. Numbers stay as they are, unless there are other labels: then all are numbered in their order.
func numberWords(all ...words) (boards []board.Board, labels Labels, err error) {
	order := func(a, b string) int {
		if isNumber(a) && isNumber(b) {
			return cmp.Or(len(a)-len(b), strings.Compare(a, b))
		}
		rank := func(word string) string {
			if word == zeroTile {
				return blankWord
			} else if isNumber(word) {
				return "1"
			}
			return "2" + strings.ToLower(word)
		}
		return strings.Compare(rank(a), rank(b))
	}
	special := map[string]int{blankWord: board.Blank, wallWord: board.Wall, openWord: board.Open}
	var names []string
	for _, w := range all {
		names = append(names, w.cells...)
	}
	names = slices.DeleteFunc(names, func(word string) bool { _, is := special[word]; return is })
	slices.SortStableFunc(names, order)
	names = slices.CompactFunc(names, strings.EqualFold)
	if slices.ContainsFunc(names, func(word string) bool { return !isNumber(word) }) {
		labels = Labels{""}
		for _, name := range names {
			labels = append(labels, strings.Replace(name, zeroTile, blankWord, 1))
		}
	}
	for i, w := range all {
		cells := make([]int, len(w.cells))
		for cell, word := range w.cells {
			var isSpecial bool
			if cells[cell], isSpecial = special[word]; !isSpecial && labels == nil {
				cells[cell], _ = strconv.Atoi(word) // the scanner has read it as a number
			} else if !isSpecial {
				at, _ := slices.BinarySearchFunc(names, word, order)
				cells[cell] = at + 1
			}
		}
		b, err := board.New(w.size, cells)
		if err != nil && i > 0 {
			return nil, nil, fmt.Errorf("in the goal: %w", err)
		} else if err != nil {
			return nil, nil, err
		}
		boards = append(boards, b)
	}
	return boards, labels, nil
}

// ParseVariant reads a text that holds one board or goal, which may have walls, identical tiles and open cells.
// It takes the forms of [ParseBoard], with the options' Size and Blank.
func (o Options) ParseVariant(text string) (board.Board, Labels, error) {
	o.Variants = true
	read, err := o.parseField(text)
	w, ok := wordsOf(read, err)
	if !ok {
		return board.Board{}, nil, err
	}
	boards, labels, err := numberWords(w)
	if err != nil {
		return board.Board{}, nil, err
	}
	return boards[0], labels, nil
}

// IsVariant reports whether the goal is a board with walls, open cells or a repeated tile.
// Such a goal comes only from [Options.ParseGoal] with Variants set.
func (g Goal) IsVariant() bool { return g.variantSize.Cells() > 0 }

// setVariant makes an entry a variant if it is one, given the errors of reading its start and its goal
// as ordinary boards. If it is none, or if those errors say best what is wrong, it reports false.
func (e *Entry) setVariant(startErr error, goal Goal, goals *goalCache) (is bool, err error) {
	start, ok := wordsOf(labelled{e.Board, e.Labels}, startErr)
	if !ok {
		return false, nil
	}
	read, goalErr := goals.get(goal, start.size)
	var boards []board.Board
	if goal.tiles == "" {
		if !start.has(wallWord) && !start.has(openWord) {
			return false, nil
		} else if boards, e.Labels, err = numberWords(start); err != nil {
			return true, err
		}
		e.Board = boards[0]
		e.Goal, err = namedGoal(boards[0], read.board, e.Labels == nil)
		if n := wordsIn(startErr); err == nil && n != nil && n.slip {
			err = fmt.Errorf("%w: the labels are not a series, so they need a goal with the same", board.ErrTiles)
		}
		return true, e.Labels.inError(err)
	}
	end, ok := wordsOf(read, goalErr)
	if !ok {
		return start.has(wallWord) || goal.IsVariant(), goalErr
	} else if !end.isVariantGoal() && !start.has(wallWord) && !start.has(openWord) {
		return false, nil
	} else if len(e.Labels) > 0 && e.Labels[0] != "" {
		end.nameBlank(e.Labels[0])
	}
	if boards, e.Labels, err = numberWords(start, end); err != nil {
		return true, err
	}
	e.Board, e.Goal = boards[0], boards[1]
	return true, e.Labels.inError(board.Fit(boards[0], boards[1]))
}

// namedGoal returns the goal of a board with walls that follows an ordinary one. No tile may repeat.
// Numbers must count from 1, or else each be that of its cell in the ordinary goal.
func namedGoal(b board.Board, like board.Board, numbers bool) (board.Board, error) {
	goal, err := b.Sorted(like)
	if err != nil {
		return goal, err
	}
	tiles := slices.DeleteFunc(slices.Sorted(slices.Values(b.Tiles())), func(tile int) bool { return tile <= 0 })
	for i := 1; i < len(tiles); i++ {
		if tiles[i] == tiles[i-1] {
			return goal, fmt.Errorf("%w: tile %d appears more than once, and identical tiles need a goal that shows them", board.ErrTiles, tiles[i])
		}
	}
	byCell := slices.EqualFunc(goal.Tiles(), like.Tiles(), func(tile, usual int) bool { return tile <= 0 || tile == usual })
	for i, tile := range tiles {
		if numbers && !byCell && tile != i+1 {
			return goal, fmt.Errorf("%w: tile %d is missing; between walls, number the tiles from 1 or by their goal cells, or give a goal", board.ErrTiles, i+1)
		}
	}
	return goal, nil
}

// inError renames the tiles in an error about them.
func (l Labels) inError(err error) error {
	if l == nil || !errors.Is(err, board.ErrTiles) {
		return err
	}
	return fmt.Errorf("%w%s", board.ErrTiles, l.Rename(strings.TrimPrefix(err.Error(), board.ErrTiles.Error())))
}
