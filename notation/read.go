package notation

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
	plain "github.com/taquin/taquin/internal/format/text"
)

// Entry is one board of an input, with what the input says about it.
type Entry struct {
	// Line is where the entry starts, from 1.
	Line  int
	Board board.Board
	// Labels is what the input calls the tiles, which in Board and Goal are numbers: 1, 2, … on an ordinary
	// board. Those of a variant keep the input's numbers, if it has no other labels.
	Labels Labels
	// Goal has the board's size. It comes from the [Options], or else from the
	// input, or else it is [board.Last] and DefaultGoal is set.
	Goal        board.Board
	DefaultGoal bool
	// GoalOverridden is set if the input states another goal than the [Options]. The user should be told.
	GoalOverridden bool
	// Note says what was assumed, if the input might be read otherwise. It is often empty.
	Note string
	// ID is the field "id": nil if there is none, a string from a table, or a
	// JSON value with its numbers as [encoding/json.Number].
	ID any
	// Moves is the field "moves", for [Style.Parse], if HasMoves is set.
	Moves    string
	HasMoves bool
	// MoveStyle is the field "move_style", for [ParseStyle].
	MoveStyle string
	// Format is "pddl" or "pddl-korf" for a planning problem, whose plan must be in
	// the same encoding. Other formats may come to be named here; now they are "".
	Format string
	// Objects holds a planning problem's names for its cells, row by row, and then for its tiles from 1.
	Objects []string

	listedLabels string // the field "labels": a JSON list
}

// Options says what is known of an input. The zero Options suits most.
type Options struct {
	// Size, if set, is the size of every board. A flat list needs it unless
	// its count of tiles is a square.
	Size board.Size
	// Goal, if set, overrides the goals in the input.
	Goal Goal
	// Blank, if set, is what stands for the blank in the boards that have it.
	// The other labels, which may then count from 0, are numbered in their order.
	Blank string
	// Pairs makes every second board the goal of the one before.
	Pairs bool
	// Field, if set, names the column or JSON field that holds the board, in place of "board".
	// "meta.tiles" is a field within a field.
	Field string
	// FromStart makes a saved game give its starting board with the moves that
	// were played, and not the board as it stands.
	FromStart bool
	// Variants allows walls, identical tiles and open cells. A tile may then repeat if the goal
	// is a board that has one of these too.
	Variants bool
	// Typed is for a terminal: rows are yielded at the empty line below them. Otherwise
	// those of the first board wait for the next line, which may bring their goal.
	Typed bool
}

// LineError reports an entry that cannot be read.
type LineError struct {
	Line int // from 1
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *LineError) Unwrap() error { return e.Err }

// ErrLimit is the kind of error for input that is past the package's limits.
var ErrLimit = plain.ErrLimit

// Read yields the entries of an input in order, in memory that does not grow
// with their number. The text is UTF-8, or UTF-16 with a byte-order mark.
//
// Every error is a [*LineError], and comes with the entry's Line and ID. Reading
// goes on after it, unless r failed or a line or list was past the limits.
// An input without entries yields one error.
//
// The entries never depend on when the text arrives. Unless r is a regular file or has a method Len, its writer may wait
// for an answer. A board that is whole on one line or in brackets, or that has the given size, is then yielded without a look at what follows.
// If what follows turns out to be its goal, or more of its rows, an error says that the entry is void.
func Read(r io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		lines := plain.NewLines(r, maxText)
		lines.MaxObject = maxMovesText
		(&reader{Lines: lines, options: options, yield: yield}).run(plain.MayWait(r))
	}
}

// ParseBoard reads a text that holds one board, in any form that [Read] takes.
// The size may be zero, as in [Options].
func ParseBoard(text string, size board.Size) (board.Board, error) {
	o := Options{Size: size}
	r := o.read(o.parse(text))
	if r.err != nil {
		return board.Board{}, unlocated(r.err)
	}
	return r.board, nil
}

// parse returns the grid of a text that holds one board.
func (o Options) parse(text string) *grid.Grid {
	if len(text) > maxText {
		return &grid.Grid{Err: fmt.Errorf("%w: a board's text may have %d MiB", ErrLimit, maxText>>20)}
	}
	if g, ok := o.foreignText(text); ok {
		return &g
	}
	g := grid.Parse(text, grid.Options{Width: o.Size.Width(), Height: o.Size.Height()})
	return &g
}

// reader is the state of one [Read].
type reader struct {
	*plain.Lines
	scanner *grid.Scanner
	options Options
	yield   func(Entry, error) bool
	emitted int
	stopped bool

	// The boards of a batch often share their goal.
	goals    goalCache
	lastGoal Goal
	titled   titledGoal
}

func (r *reader) run(live bool) {
	o := r.options
	r.scanner = grid.NewScanner(r.Lines, grid.Options{
		Width: o.Size.Width(), Height: o.Size.Height(), Repeats: o.Goal.IsVariant(), RepeatsHeight: o.Goal.variantSize.Height(),
		Pairs: o.Pairs, Field: o.Field, Live: live, Typed: live && o.Typed,
	}, r.take)
	r.scanner.Run(r.foreign)
	if r.Err != nil {
		r.take(&grid.Grid{Line: r.Count + 1, Err: r.Err}, nil)
	} else if r.emitted == 0 {
		r.take(&grid.Grid{Line: max(1, r.Count), Err: grid.ErrEmpty}, nil)
	}
}

// take yields the entry of a start and its goal, or its error. It reports whether to go on.
func (r *reader) take(start, end *grid.Grid) bool {
	var entry Entry
	err := r.fill(&entry, start, end)
	if err != nil {
		entry = Entry{Line: entry.Line, ID: entry.ID}
		located := locate(entry.Line, err)
		err = &LineError{Line: located.Line, Err: &grid.Unread{Start: start, Goal: end, Err: located.Err}}
	}
	r.emitted++
	r.stopped = r.stopped || !r.yield(entry, err)
	return !r.stopped
}

// locate puts an error at a line, unless it has its own.
func locate(line int, err error) *LineError {
	if located, ok := errors.AsType[*LineError](err); ok {
		return located
	}
	return &LineError{Line: line, Err: err}
}

func unlocated(err error) error {
	if located, ok := errors.AsType[*LineError](err); ok {
		return located.Err
	}
	return err
}
