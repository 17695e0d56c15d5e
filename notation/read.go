package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	plain "github.com/taquin/taquin/internal/format/text"

	"github.com/taquin/taquin/board"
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

func (e *Entry) set(read labelled, err error) error {
	e.Board, e.Labels = read.board, read.labels
	return err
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
	Field string
	// Pause is for input that is typed or sent by a program that waits for the
	// answer. A complete square of tiles might be the top of a taller board,
	// which only the next line can tell. If Pause is above 0, so long a silence
	// also ends the board; a read may then still be under way when [Read] ends.
	Pause time.Duration
	// FromStart makes a saved game give its starting board with the moves that
	// were played, and not the board as it stands.
	FromStart bool
	// Variants allows walls, identical tiles and open cells. A tile may then repeat if the goal
	// is a board that has one of these too.
	Variants bool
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

var errNoBoard = errors.New("there is no board")

// Read yields the entries of an input in order, in memory that does not grow
// with their number. The text is UTF-8, or UTF-16 with a byte-order mark.
//
// Every error is a [*LineError], and comes with the entry's Line and ID. Reading
// goes on after it, unless r failed or a line or list was past the limits.
// An input without entries yields one error.
func Read(r io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		(&reader{options: options, yield: yield}).run(r)
	}
}

// ParseBoard reads a text that holds one board, in any form that [Read] takes.
// The size may be zero, as in [Options].
func ParseBoard(text string, size board.Size) (board.Board, error) {
	read, err := Options{Size: size}.parse(text)
	if err != nil {
		return board.Board{}, err
	}
	return read.board, nil
}

func (o Options) parse(text string) (read labelled, err error) {
	if len(text) > maxText {
		return read, fmt.Errorf("%w: a board's text may have %d MiB", ErrLimit, maxText>>20)
	} else if !strings.ContainsAny(text, "\r\n#{") {
		return o.oneLine(text)
	}
	r := &reader{options: Options{Size: o.Size, Blank: o.Blank, Variants: o.Variants}, alone: true}
	r.yield = func(entry Entry, fault error) bool {
		if fault == nil && r.emitted > 1 {
			read, err = labelled{}, errors.New("there are several boards, not one")
		} else {
			read, err = labelled{entry.Board, entry.Labels}, errors.Unwrap(fault)
		}
		return err == nil || r.emitted == 1 && errors.Is(err, ErrLabels)
	}
	r.run(strings.NewReader(text))
	return read, err
}

// reader is the state of one [Read].
type reader struct {
	*plain.Lines
	options    Options
	yield      func(Entry, error) bool
	alone      bool // the input is one board, so its title and goal mean nothing
	boards     int  // read so far, faulty ones too
	emitted    int
	stopped    bool
	metVariant bool
	pairing

	commentGoal Goal       // named by a comment, for the next board
	flatCells   int        // the cells of the last board, if it was a flat list
	list        listLayout // of the last line, if it was one of a list with ids or lengths
	goals       goalCache
}

// A format looks at the lines ahead. If they are its own, it takes at least one
// of them, emits what they hold, and reports true. To add a format, list it here.
type format func(*reader) bool

// fileFormats are tried once, at the start; entryFormats before each entry.
func fileFormats() []format {
	return []format{(*reader).devQuizHeader, (*reader).pddl, (*reader).save, (*reader).title, (*reader).table, (*reader).countedBoards}
}

func entryFormats() []format {
	return []format{
		(*reader).replayLink, (*reader).roleTitle, (*reader).devQuizLine, (*reader).variantRows, (*reader).runs, (*reader).hashCell, (*reader).filler, (*reader).pddl, (*reader).save, (*reader).gameID,
		(*reader).objectList, (*reader).brackets, (*reader).column, (*reader).heading, (*reader).korfLine, (*reader).grid,
	}
}

func (r *reader) run(source io.Reader) {
	r.Lines = plain.NewLines(source, maxText, r.options.Pause)
	r.MaxObject = maxMovesText
	r.try(fileFormats())
	r.entries()
	r.release()
	if r.Err != nil {
		r.fail(Entry{Line: r.Count + 1}, r.Err)
	} else if r.emitted == 0 {
		r.fail(Entry{Line: max(1, r.Count)}, errNoBoard)
	}
}

func (r *reader) entries() {
	for formats := entryFormats(); !r.stopped && r.Has(0); {
		r.try(formats)
	}
}

func (r *reader) try(formats []format) {
	for _, read := range formats {
		if read(r) {
			return
		}
	}
}

// filler takes a line that holds only space, a comment or part of a box.
func (r *reader) filler() bool {
	if !isFiller(r.Ahead[0].Text) {
		return false
	}
	r.noteComment(r.Take().Text)
	return true
}

// noteComment looks for the comment of the 42 school's generator.
func (r *reader) noteComment(text string) {
	if _, comment, ok := strings.Cut(text, "#"); ok {
		comment = strings.ToLower(strings.Join(strings.Fields(strings.Trim(comment, "#.,;\" \t")), " "))
		if comment == "this puzzle is solvable" || comment == "this puzzle is unsolvable" {
			r.commentGoal = Goal{name: "snail"}
		}
	}
}

// finish yields an entry with its goal, or its error.
func (r *reader) finish(p pending) {
	entry, goal, err := p.entry, cmp.Or(r.options.Goal, p.goal), p.err
	goal.blank = cmp.Or(goal.blank, r.options.Blank)
	if r.options.Variants && (err != nil || goal.tiles != "") && r.finishVariant(entry, goal, err) {
		return
	} else if err == nil || errors.Is(err, ErrLabels) {
		start := labelled{entry.Board, entry.Labels}
		end, goalErr := r.goals.get(goal, entry.Board.Size())
		switch entry.Goal, entry.DefaultGoal = end.board, goal.String() == ""; {
		case goal.tiles == "" || goalErr != nil && !errors.Is(goalErr, ErrLabels) || start.counts() && end.counts():
			err = cmp.Or(err, goalErr)
		case start.agrees(end):
			err = nil
		default:
			err = cmp.Or(err, goalErr, fmt.Errorf("%w: the board and its goal have different labels", board.ErrTiles))
		}
	}
	if err != nil {
		r.fail(entry, err)
		return
	}
	r.send(entry, nil)
}

// finishVariant is finish for a variant. It reports false for any other entry.
func (r *reader) finishVariant(entry Entry, goal Goal, err error) bool {
	if err == nil {
		if _, goalErr := r.goals.get(goal, entry.Board.Size()); goalErr == nil {
			return false
		}
	}
	is, err := entry.setVariant(err, goal, &r.goals)
	if is && err != nil {
		r.fail(entry, err)
	} else if is {
		entry.DefaultGoal, r.metVariant = goal.String() == "", true
		r.send(entry, nil)
	}
	return is
}

// locate puts an error at the entry's line, unless either has none or the error has its own.
func locate(entry Entry, err error) error {
	if located, ok := errors.AsType[*LineError](err); ok {
		return located
	} else if err == nil || entry.Line == 0 {
		return err
	}
	return &LineError{Line: entry.Line, Err: err}
}

func (r *reader) fail(entry Entry, err error) {
	r.send(Entry{Line: entry.Line, ID: entry.ID}, locate(entry, err))
}

func (r *reader) send(entry Entry, err error) {
	if err == nil {
		entry.takeListedLabels()
	}
	r.emitted++
	r.stopped = r.stopped || !r.yield(entry, err)
}

// parseField reads a board that is a field. That can hold rows, but no records.
// A value in brackets must not go to parse, which would hand it back here.
func (o Options) parseField(text string) (labelled, error) {
	if strings.ContainsAny(text, ":[({") || !strings.ContainsAny(text, "\r\n") {
		return o.oneLine(text)
	}
	return o.parse(text)
}
