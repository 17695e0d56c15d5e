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

// Goal is a goal as a user gives it: a name, which suits boards of every size,
// or a board. The zero Goal stands for none given, and works as "last".
type Goal struct {
	name  string
	tiles string // the text of a board; a flat list takes its shape from its use
	blank string // as in [Options]
	// variantSize is set for a variant. It is only one row if the text is a flat list of no square.
	variantSize board.Size
}

var namedGoals = []struct {
	name string
	make func(board.Size) board.Board
}{{"last", board.Last}, {"first", board.First}, {"snail", board.Snail}}

// ParseGoal reads "last", "first", "snail" or a board, with the options' Blank and Variants.
func (o Options) ParseGoal(text string) (Goal, error) {
	g := o.uncheckedGoal(text)
	o.Size = board.Size{}
	if g.name != "" {
		return g, nil
	}
	_, err := o.parseField(text)
	if r := o.scan(text); errors.Is(err, board.ErrSize) && r.split() == nil && !strings.Contains(text, "\n") {
		if size, sizeErr := board.NewSize(len(r.tiles()), 1); sizeErr == nil {
			_, err = o.sized(size).fromLine(r)
		}
	}
	if n := wordsIn(err); o.Variants && n != nil && n.isVariantGoal() {
		g.variantSize = n.size
		_, _, err = numberWords(n.words)
	}
	if err != nil && !errors.Is(err, ErrLabels) { // a board may yet have the same labels
		return Goal{}, badGoal(text, err)
	}
	return g, nil
}

// uncheckedGoal leaves the faults of a board for [Goal.Board] to find.
func (o Options) uncheckedGoal(text string) Goal {
	for _, named := range namedGoals {
		if strings.EqualFold(strings.TrimSpace(text), named.name) {
			return Goal{name: named.name}
		}
	}
	return Goal{tiles: text, blank: o.Blank}
}

func badGoal(text string, err error) error {
	if !strings.ContainsAny(text, "0123456789/ ") {
		return fmt.Errorf("the goal %.20q is not last, first, snail or a board", text)
	}
	return fmt.Errorf("in the goal: %w", err)
}

// Board returns the goal for boards of a size.
// It fails with [board.ErrMismatch] if the goal is a board of another size.
func (g Goal) Board(size board.Size) (board.Board, error) {
	read, err := g.read(size)
	if err != nil {
		return board.Board{}, err
	}
	return read.board, nil
}

// Labelled returns a goal that stands without a board, with its labels. A goal that is a board needs no size.
func (g Goal) Labelled(size board.Size) (board.Board, Labels, error) {
	o := Options{Size: size, Blank: g.blank}
	if g.IsVariant() {
		goal, labels, err := o.ParseVariant(g.tiles)
		return goal, labels.withOpenTiles(goal), err
	}
	read, err := g.read(size)
	if size.Cells() == 0 && g.tiles != "" {
		read, err = o.parseField(g.tiles)
	}
	// Labels need not be a series here, but the blank must be beyond doubt.
	if errors.Is(err, ErrLabels) && (g.blank != "" || read.labels.Label(0) == ".") {
		err = nil
	}
	return read.board, read.labels, err
}

// withOpenTiles names the tiles of a goal's open cells by numbers that no other tile has for its label.
func (l Labels) withOpenTiles(goal board.Board) Labels {
	if len(l) < 2 {
		return l
	}
	tiles := slices.Max(goal.Filled().Tiles())
	for number := len(l); len(l) <= tiles; number++ {
		if name := strconv.Itoa(number); !slices.Contains(l, name) {
			l = append(l, name)
		}
	}
	return l
}

func (g Goal) read(size board.Size) (labelled, error) {
	if size.Cells() == 0 {
		return labelled{}, fmt.Errorf("%w: no cells", board.ErrSize)
	}
	if g.tiles == "" {
		for _, named := range namedGoals {
			if named.name == g.name {
				return labelled{board: named.make(size)}, nil
			}
		}
		return labelled{board: board.Last(size)}, nil
	}
	o := Options{Size: size, Blank: g.blank, Variants: g.IsVariant()}
	read, err := o.parseField(g.tiles)
	if err == nil {
		return read, nil
	} else if wordsIn(err) != nil {
		return read, fmt.Errorf("in the goal: %w", err)
	}
	if other, err := o.sized(board.Size{}).parseField(g.tiles); err == nil || g.IsVariant() {
		return labelled{}, fmt.Errorf("%w: %v and %v", board.ErrMismatch, size, cmp.Or(g.variantSize, other.board.Size()))
	}
	if errors.Is(err, ErrLabels) {
		return read, fmt.Errorf("in the goal: %w", err)
	}
	return read, badGoal(g.tiles, err)
}

// String returns the name or the board as it was given, and "" for the zero Goal.
func (g Goal) String() string { return g.name + g.tiles }

// GoalName returns "last", "first" or "snail" if the board is that goal, or else "".
func GoalName(goal board.Board) string {
	for _, named := range namedGoals {
		if goal.Size().Cells() > 0 && named.make(goal.Size()).Equal(goal) {
			return named.name
		}
	}
	return ""
}

// goalCache lets the boards of a batch share their goal.
type goalCache struct {
	goal Goal
	size board.Size
	read labelled
	err  error
}

func (c *goalCache) get(goal Goal, size board.Size) (labelled, error) {
	if goal != c.goal || size != c.size {
		c.goal, c.size = goal, size
		c.read, c.err = goal.read(size)
	}
	return c.read, c.err
}
