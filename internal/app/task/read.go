package task

// This file reads the positions of an input. Package notation reads those with one blank, and the rest are read here.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

const (
	// The first headBytes of an input, and at most headEntries in those, tell whether it has blocks.
	headBytes, headEntries = 64 << 10, 100
	// maxRecord is the longest line of an input that has blocks.
	maxRecord = 16 << 20
)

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
func (in Input) WantsBlocks() bool { return isRigid(in.Pieces) || in.severalBlanks(in.BlocksGoal) }

// Read yields the entries of an input in order. Errors are as for [notation.Read].
func Read(r io.Reader, in Input) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if in.WantsBlocks() {
			in.readMixed(r, yield)
			return
		}
		head, whole := peek(r)
		looks, count := map[int]bool{}, 0 // by line
		for w := range in.written(bytes.NewReader(head)) {
			if in.piecesOf(w) != "" {
				in.readMixed(whole, yield)
				return
			}
			looks[w.Line] = in.Pieces == "" && strings.ContainsFunc(w.board, unicode.IsLetter) && LooksLikeBlocks(w.board)
			if count++; count == headEntries {
				break
			}
		}
		for entry, err := range notation.Read(whole, in.Options) {
			if located, ok := errors.AsType[*notation.LineError](err); ok && looks[entry.Line] {
				err = &notation.LineError{Line: located.Line, Err: fmt.Errorf("%w; %w", located.Err, ErrLooksLikeBlocks)}
			}
			if !yield(boardEntry(entry, err)) {
				return
			}
		}
	}
}

func boardEntry(e notation.Entry, err error) (Entry, error) {
	entry := Entry{Given: Given{e.Line, e.ID, e.Moves, e.HasMoves, e.MoveStyle}}
	if err == nil {
		entry.Position = Board{Entry: e}
	}
	return entry, err
}

// peek returns what has come of an input by the end of its first line, and a reader of the whole input.
func peek(r io.Reader) (head []byte, whole io.Reader) {
	head = make([]byte, 0, headBytes)
	for len(head) < headBytes && !bytes.ContainsAny(head, "\r\n") {
		n, err := r.Read(head[len(head):headBytes])
		head = head[:len(head)+n]
		if err != nil {
			return head, text.Prepend(head, ended{err}, r)
		}
	}
	return head, text.Prepend(head, r, r)
}

// ended repeats the error that ended an input.
type ended struct{ err error }

func (e ended) Read([]byte) (int, error) { return 0, e.err }

// written is an entry as text.
type written struct {
	Given
	board, goal, metric string
	pieces              blocks.Pieces
	// own is the entry alone, as notation reads it.
	own string
	err error
}

// written cuts an input into entries: the rows of a table, JSON objects, and boards on one line or on several.
func (in Input) written(r io.Reader) iter.Seq[written] {
	return func(yield func(written) bool) {
		lines := text.NewLines(r, maxRecord)
		lines.MaxObject = maxRecord
		for lines.Has(0) {
			first := lines.Ahead[0]
			if isFiller(first.Text) {
				lines.Take()
				continue
			}
			header, isTable := text.ParseHeader(first.Text, in.boardFields()...)
			if !isTable {
				if !yield(in.take(lines)) {
					return
				}
				continue
			}
			lines.Take()
			for row, err := range lines.Rows(header, isFiller) {
				if !yield(in.fromRecord(row, err)) {
					return
				}
			}
		}
		if lines.Err != nil {
			yield(written{Given: Given{Line: lines.Count + 1}, err: lines.Err})
		}
	}
}

// comment has a word, which a row of cells has not.
var comment = lazy.Regexp(`^\s*#.*\pL\p{Ll}`)

func isFiller(line string) bool { return strings.TrimSpace(line) == "" || comment().MatchString(line) }

// isWhole reports whether a line is no row of a board.
func isWhole(line string) bool {
	return strings.ContainsAny(line, "/{[") || blocks.IsFogleman(line)
}

// take takes the lines of one entry that is no row of a table.
func (in Input) take(lines *text.Lines) (w written) {
	first := lines.Ahead[0]
	switch start := strings.TrimSpace(first.Text); start[0] {
	case '{':
		var record text.Record
		object, err := lines.TakeValue()
		if err == nil {
			record, err = text.ParseObject(object)
		}
		w = in.fromRecord(record, err)
		w.own = object
	case '[':
		w.board, w.err = lines.TakeValue()
		w.own = w.board
	default:
		rows := []string{lines.Take().Text}
		flat := in.Size.Cells() == len(cellsOf(start))
		for !flat && !isWhole(start) && len(rows) <= blocks.MaxCells && lines.Has(0) && !isFiller(lines.Ahead[0].Text) && !isWhole(lines.Ahead[0].Text) {
			rows = append(rows, lines.Take().Text)
		}
		w.board = strings.Join(rows, "\n")
		w.own = w.board
	}
	w.Line, w.goal = first.Number, cmp.Or(in.BlocksGoal, w.goal)
	return w
}

func (in Input) boardFields() []string {
	if in.Field != "" {
		return []string{in.Field}
	}
	return append([]string{"board"}, text.StartFields...)
}

func (in Input) fromRecord(r text.Record, err error) written {
	w := written{Given: Given{Line: r.Line, ID: r.ID}, err: err}
	if err != nil {
		return w
	}
	w.board, w.err = r.Need(in.boardFields()...)
	goal, _ := r.Field(text.GoalFields...)
	pieces, _ := r.Field("pieces")
	metric, _ := r.Field("metric")
	w.Moves, w.HasMoves = r.Field("moves")
	w.MoveStyle, _ = r.Field("move_style")
	w.goal, w.metric = cmp.Or(in.BlocksGoal, goal), strings.ToLower(strings.TrimSpace(metric))
	w.pieces, _ = ParsePieces(strings.ToLower(strings.TrimSpace(pieces)))                 // other programs have a field of this name too
	own, _ := json.Marshal(map[string]string{in.boardFields()[0]: w.board, "goal": goal}) // strings cannot fail
	w.own = string(own)
	return w
}

// piecesOf returns the pieces of an entry that is [Blocks], and "" for one that is left to notation.
func (in Input) piecesOf(w written) blocks.Pieces {
	pieces := cmp.Or(in.Pieces, w.pieces)
	switch {
	case isRigid(pieces):
		return pieces
	case pieces == "" && blocks.IsFogleman(w.board):
		return blocks.Cars
	case in.severalBlanks(w.goal):
		return blocks.Tiles
	case strings.Contains(w.goal, blocks.Open) && len(cellsOf(w.goal)) == len(cellsOf(w.board)) && in.severalBlanks(w.board):
		return blocks.Tiles
	}
	return ""
}

// readMixed reads an input that has blocks, and may have boards with one blank too.
func (in Input) readMixed(r io.Reader, yield func(Entry, error) bool) {
	empty := true
	for w := range in.written(r) {
		empty = false
		pieces := in.piecesOf(w)
		if pieces == "" && w.err == nil {
			if !in.readBoards(w, yield) {
				return
			}
			continue
		}
		position, err := in.blocks(w, pieces)
		if err != nil {
			position, err = nil, &notation.LineError{Line: w.Line, Err: err}
		}
		if !yield(Entry{w.Given, position}, err) {
			return
		}
	}
	if empty {
		yield(Entry{Given: Given{Line: 1}}, &notation.LineError{Line: 1, Err: errors.New("there is no board")})
	}
}

// readBoards has notation read an entry, and reports whether to go on.
func (in Input) readBoards(w written, yield func(Entry, error) bool) bool {
	for e, err := range notation.Read(strings.NewReader(w.own), in.Options) {
		e.Line += w.Line - 1
		e.ID, e.Moves, e.HasMoves, e.MoveStyle = w.ID, w.Moves, w.HasMoves, w.MoveStyle
		if located, ok := errors.AsType[*notation.LineError](err); ok {
			err = &notation.LineError{Line: located.Line + w.Line - 1, Err: located.Err}
		}
		if !yield(boardEntry(e, err)) {
			return false
		}
	}
	return true
}

func (in Input) blocks(w written, pieces blocks.Pieces) (_ Position, err error) {
	switch {
	case w.err != nil:
		return nil, w.err
	case in.Pairs:
		return nil, errors.New("blocks are not read in pairs: give the goal apart, or in a field")
	case pieces == blocks.Tiles && cmp.Or(in.Pieces, w.pieces) == "" && LooksLikeBlocks(w.board):
		return nil, fmt.Errorf("the board is not read as loose tiles: %w", ErrLooksLikeBlocks)
	}
	b := Blocks{ID: w.ID, metric: search.Metric(w.metric)}
	b.Board, err = blocks.Parse(in.rows(w.board), pieces)
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(b.Board.Cells(), "#"):
		return nil, errors.New(`"#" would be a piece that slides: write a wall as "="`)
	case in.Size.Cells() > 0 && in.Size != b.Board.Size():
		return nil, fmt.Errorf("%w: the board is %v, not %v", board.ErrSize, b.Board.Size(), in.Size)
	}
	b.Goal, err = blocks.ParseGoal(b.Board, in.rows(w.goal))
	if strings.TrimSpace(w.goal) == "" {
		b.noGoal, err = err, nil
	}
	return b, err
}

// rows writes a JSON list, a flat list of the given size, and a blank of the user's as blocks reads them.
func (in Input) rows(written string) string {
	written = strings.TrimSpace(written)
	if strings.HasPrefix(written, "[") {
		written = strings.Trim(listMarks.Replace(rowEnd().ReplaceAllString(written, "/")), "/ ")
	}
	if in.Size.Cells() == 0 && in.Blank == "" || blocks.IsFogleman(written) {
		return written
	}
	var rows []string
	for row := range strings.FieldsFuncSeq(written, endsRow) {
		cells := cellsOf(row)
		for i, cell := range cells {
			if cell == in.Blank {
				cells[i] = blocks.Empty
			}
		}
		width := max(1, len(cells))
		if len(cells) == in.Size.Cells() {
			width = in.Size.Width()
		}
		for part := range slices.Chunk(cells, width) {
			rows = append(rows, strings.Join(part, " "))
		}
	}
	return strings.Join(rows, "/")
}

var (
	// rowEnd parts the lists of a list.
	rowEnd    = lazy.Regexp(`\]\s*,\s*\[`)
	listMarks = strings.NewReplacer("[", "", "]", "", `"`, "", "'", "", "\n", " ", "\r", " ", "null", blocks.Empty)
)

func endsRow(r rune) bool { return r == '/' || r == '\n' || r == '\r' }

// cellsOf returns the cells of a board or a goal, whatever its shape, or none if it is too large for blocks.
func cellsOf(written string) []string {
	if len(written) > headBytes {
		return nil
	}
	parts := func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }
	written = listMarks.Replace(strings.Join(strings.FieldsFunc(strings.TrimSpace(written), endsRow), "/"))
	if !strings.ContainsFunc(written, parts) {
		return strings.Split(strings.ReplaceAll(written, "/", ""), "")
	}
	return strings.FieldsFunc(written, func(r rune) bool { return parts(r) || r == '/' })
}

// severalBlanks reports whether a board or a goal has a blank twice, and notation has no other reading of it.
func (in Input) severalBlanks(written string) bool {
	counts := map[string]int{}
	for _, cell := range cellsOf(written) {
		counts[cell]++
	}
	if max(counts[blocks.Empty], counts["_"], counts["0"], counts[in.Blank]) < 2 {
		return false
	}
	_, err := notation.Options{Blank: in.Blank, Variants: true}.ParseGoal(written)
	return err != nil
}

// SpellsBlocks reports whether a text is a board that could only be [Blocks].
func SpellsBlocks(written string) bool {
	return Input{}.severalBlanks(written) || LooksLikeBlocks(written)
}

// LooksLikeBlocks reports whether a board has an empty cell and a label in several cells, and the cells of each label are joined.
func LooksLikeBlocks(written string) bool {
	if !strings.ContainsAny(written, "/\n[") {
		return false
	}
	written = Input{}.rows(written)
	tiles, err := blocks.Parse(written, blocks.Tiles)
	if err != nil || !slices.Contains(tiles.Cells(), blocks.Empty) {
		return false
	}
	b, err := blocks.New(tiles.Size(), tiles.Cells(), blocks.Blocks)
	return err == nil && len(b.All()) < len(tiles.All())
}
