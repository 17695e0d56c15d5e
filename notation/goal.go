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

// Goal is a goal as a user gives it: a name, which suits boards of every size,
// or a board. The zero Goal stands for none given, and works as "last".
type Goal struct {
	name  string
	text  string
	grid  *grid.Grid // of the text; a flat list takes its shape from its use
	blank string     // as in [Options]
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
	if g.name != "" {
		return g, nil
	}
	r := Options{Blank: o.Blank}.read(g.grid)
	if errors.Is(r.err, board.ErrSize) && g.grid.Flat {
		if row, err := board.NewSize(len(g.grid.Cells()), 1); err == nil {
			r = Options{Size: row, Blank: o.Blank}.read(g.grid)
		}
	}
	if o.Variants && r.err != nil && r.isVariantGoal() {
		g.variantSize = r.size
		_, _, r.err = numberVariants(r)
	}
	if !r.hasBoard() { // a board may yet settle labels that are in doubt
		return Goal{}, badGoal(text, unlocated(r.err))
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
	return Goal{text: text, grid: Options{}.parse(text), blank: o.Blank}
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
	r := g.read(size)
	if r.err != nil {
		return board.Board{}, r.err
	}
	return r.board, nil
}

// Labelled returns a goal that stands without a board, with its labels. A goal that is a board needs no size.
func (g Goal) Labelled(size board.Size) (board.Board, Labels, error) {
	r := g.read(size)
	if g.IsVariant() || size.Cells() == 0 && g.grid != nil {
		r = Options{Size: size, Blank: g.blank}.read(g.grid)
	}
	if g.IsVariant() {
		goal, labels, err := r.variant()
		return goal, labels.withOpenTiles(goal), err
	}
	// Labels need not be a series here, but the blank must be beyond doubt.
	if errors.Is(r.err, ErrLabels) && (g.blank != "" || r.labels.Label(0) == ".") {
		r.err = nil
	}
	return r.board, r.labels, unlocated(r.err)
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

// read returns the goal for boards of a size.
func (g Goal) read(size board.Size) reading {
	if size.Cells() == 0 {
		return reading{err: fmt.Errorf("%w: no cells", board.ErrSize)}
	} else if g.grid == nil {
		for _, named := range namedGoals {
			if named.name == cmp.Or(g.name, "last") {
				return reading{size: size, board: named.make(size)}
			}
		}
	}
	r := Options{Size: size, Blank: g.blank}.read(g.grid)
	if r.err == nil {
		return r
	} else if r.cells != nil {
		r.err = fmt.Errorf("in the goal: %w", unlocated(r.err))
	} else if other := (Options{Blank: g.blank}).read(g.grid); other.hasBoard() || g.IsVariant() {
		r.err = fmt.Errorf("%w: %v and %v", board.ErrMismatch, size, cmp.Or(g.variantSize, other.size))
	} else {
		r.err = badGoal(g.text, unlocated(r.err))
	}
	return r
}

// String returns the name or the board as it was given, and "" for the zero Goal.
func (g Goal) String() string { return g.name + g.text }

func (g Goal) isGiven() bool { return g.name != "" || g.text != "" }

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
	read reading
}

func (c *goalCache) get(goal Goal, size board.Size) *reading {
	if goal != c.goal || size != c.size {
		c.goal, c.size, c.read = goal, size, goal.read(size)
	}
	return &c.read
}
