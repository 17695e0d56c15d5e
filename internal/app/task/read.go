package task

// This file makes positions of the grids in an input. Package notation makes those with one blank.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// maxRecord is the longest line of an input that has only blocks, and maxBlocksText the longest board or goal of them.
const maxRecord, maxBlocksText = 16 << 20, 64 << 10

var (
	// ErrLooksLikeBlocks marks a board that was not read, and that the pieces "blocks" or "cars" would read.
	ErrLooksLikeBlocks = errors.New("it looks like sliding blocks")
	// ErrOneBlankOnly is the error of a verb that takes no [Blocks].
	ErrOneBlankOnly = errors.New("this takes only tiles with one blank, not blocks, cars or several blanks")
)

// Input says what is known of an input.
type Input struct {
	notation.Options
	// Pieces, if set, overrides those of the records.
	Pieces blocks.Pieces
	// BlocksGoal is the text of Options.Goal. It may be one that only blocks can read.
	BlocksGoal string
}

// Entry is one position of an input, with what the input says about it.
type Entry struct {
	Given
	Position
}

// ParsePieces reads the name of a family of pieces.
func ParsePieces(name string) (pieces blocks.Pieces, err error) {
	err = pieces.UnmarshalText([]byte(name))
	return pieces, err
}

func isRigid(pieces blocks.Pieces) bool { return pieces == blocks.Blocks || pieces == blocks.Cars }

// WantsBlocks reports whether every entry must be [Blocks].
func (in Input) WantsBlocks() bool {
	hidesBlanks := in.Pieces == blocks.Tiles && strings.Contains(in.BlocksGoal, blocks.Open)
	if isRigid(in.Pieces) || in.BlocksGoal == "" || !hidesBlanks && in.blanks(in.parse(in.BlocksGoal)) < 2 {
		return isRigid(in.Pieces)
	}
	_, err := notation.Options{Blank: in.Blank, Variants: true}.ParseGoal(in.BlocksGoal) // "102 300 …" may be other numbers
	return err != nil
}

// Read yields the entries of an input in order. Errors are as for [notation.Read].
func Read(r io.Reader, in Input) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if in.WantsBlocks() {
			in.readBlocks(r, yield)
			return
		}
		for e, err := range notation.Read(r, in.Options) {
			entry := Entry{Given: Given{e.Line, e.ID, e.Moves, e.HasMoves, e.MoveStyle}}
			if err == nil {
				entry.Position = Board{Entry: e}
			} else {
				entry, err = in.reread(entry, err)
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// reread reads as blocks what is no board with one blank, if the input says that it is blocks. Otherwise the error stands.
func (in Input) reread(entry Entry, err error) (Entry, error) {
	unread, ok := errors.AsType[*grid.Unread](err)
	if !ok || unread.Start.Stray || errors.Is(err, text.ErrNoField) {
		return entry, err
	}
	start, goal := in.freed(unread.Start), in.goalOf(unread.Start, unread.Goal)
	named, _ := ParsePieces(unread.Start.Pieces())
	severalBlanks := in.blanks(start) > 1 && (in.blanks(goal) > 1 || slices.Contains(in.labels(goal), blocks.Open))
	if isRigid(named) || blocks.IsFogleman(start.Source) && in.Pieces == "" || severalBlanks {
		return in.entry(unread.Start, unread.Goal)
	}
	hasLetters := slices.ContainsFunc(start.Cells(), grid.Cell.IsLetter) // a number that stands twice is rather a slip
	if in.Pieces == "" && (hasLetters || in.blanks(start) > 1) && in.looksLikeBlocks(start) {
		err = fmt.Errorf("%w; %w", unread.Err, ErrLooksLikeBlocks)
		return entry, &notation.LineError{Line: entry.Line, Err: err}
	}
	return entry, err
}

// readBlocks reads an input that has only blocks.
func (in Input) readBlocks(r io.Reader, yield func(Entry, error) bool) {
	lines, live := text.NewLines(r, maxRecord), text.MayWait(r)
	count, more := 0, true
	take := func(start, goal *grid.Grid) bool {
		count++
		more = more && yield(in.entry(start, goal))
		return more
	}
	size := cmp.Or(in.Size, in.goalSize())
	grid.NewScanner(lines, grid.Options{
		Free: true, Width: size.Width(), Height: size.Height(), Pairs: in.Pairs, Field: in.Field, Live: live, Typed: live && in.Typed,
	}, take).Run(nil)
	if lines.Err != nil {
		take(&grid.Grid{Line: lines.Count + 1, Err: lines.Err}, nil)
	} else if count == 0 {
		take(&grid.Grid{Line: 1, Err: grid.ErrEmpty}, nil)
	}
}

// goalSize returns the size of the given goal, if it shows one.
func (in Input) goalSize() (size board.Size) {
	if goal := in.parse(in.BlocksGoal); len(goal.Rows) > 1 {
		size, _ = shape(goal, size) // its fault is reported with each board
	}
	return size
}

// parse returns the grid of a text that holds one board or goal of blocks.
func (in Input) parse(written string) *grid.Grid {
	if len(written) > maxBlocksText {
		return &grid.Grid{Err: fmt.Errorf("%w: the text is too long for a board of up to %d cells", board.ErrSize, blocks.MaxCells)}
	}
	options := grid.Options{Free: true, Width: in.Size.Width(), Height: in.Size.Height()}
	g := grid.Parse(written, options)
	if g.Rows == nil && g.Err == nil { // the text is an object, or a list of one string
		g = grid.Parse(g.Source, options)
	}
	return &g
}

// freed returns a grid with the rows that its field has as blocks.
func (in Input) freed(g *grid.Grid) *grid.Grid {
	if g.Source == "" || g.Stray || errors.Is(g.Err, text.ErrNoField) {
		return g
	}
	return in.parse(g.Source)
}

// goalOf returns the goal of a start, which may have a titled one. It is nil if there is none.
func (in Input) goalOf(start, titled *grid.Grid) *grid.Grid {
	switch {
	case in.BlocksGoal != "":
		return in.parse(in.BlocksGoal)
	case titled != nil && start.Goal != "":
		return &grid.Grid{Err: fmt.Errorf("there are two goals, %.40q and that on line %d: remove one", start.Goal, titled.Line)}
	case titled != nil:
		return in.freed(titled)
	case start.Goal != "":
		return in.parse(start.Goal)
	}
	return nil
}

// entry makes [Blocks] of a start and its titled goal, which may be nil.
func (in Input) entry(start, titled *grid.Grid) (Entry, error) {
	entry := Entry{Given: Given{Line: start.Line, ID: start.Record.ID}}
	entry.Moves, entry.HasMoves = start.Record.Field("moves")
	entry.MoveStyle, _ = start.Record.Field("move_style")
	named, _ := ParsePieces(start.Pieces())
	b, err := in.blocks(in.freed(start), in.goalOf(start, titled), cmp.Or(in.Pieces, named))
	if err != nil {
		return entry, &notation.LineError{Line: start.Line, Err: err}
	}
	if in.BlocksGoal != "" && (titled != nil || start.Goal != "") {
		without := in
		without.BlocksGoal = ""
		own, err := in.blocks(in.freed(start), without.goalOf(start, titled), b.Board.Pieces())
		b.GoalOverridden = err != nil || own.Goal.String() != b.Goal.String()
	}
	metric, _ := start.Record.Field("metric")
	b.ID, b.metric = entry.ID, search.Metric(strings.ToLower(strings.TrimSpace(metric)))
	entry.Position = b
	return entry, nil
}
