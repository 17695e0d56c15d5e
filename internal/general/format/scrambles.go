package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
)

// Scramble is a state in a file.
type Scramble struct {
	Name string
	spec.Text
	Goal    []string // nil for the puzzle's own
	Moves   []string // that make the state of the origin, if it was given so; above mostNamed, as one text
	Wrong   int      // cells that may differ from the goal
	Attempt *string  // someone's moves to solve it
	Note    string   // what was assumed, if the text might be read otherwise
}

// mostNamed is the most moves of an entry that are listed one by one, at 16 bytes each.
const mostNamed = 10_000

var (
	blockKeywords = []string{"Scramble", "ScrambleState", "StartState", "ScrambleAlg", "RandomScramble", "MoveLimits"}
	stateFields   = slices.Concat([]string{"state", "board"}, text.StartFields, []string{"scramble"})
)

// ScrambleReader reads a file of scrambles.
type ScrambleReader struct {
	Spec    *spec.Spec
	Quarter bool   // the metric, which a ksolve file may name
	Field   string // that holds the state, if it is not one of the usual

	*lines
	scanner *grid.Scanner
}

// Read yields the entries of a file, and an error for each that is unreadable. Package grid finds the titles,
// tables, lists and goals. It leaves the first look at each line to [ScrambleReader.own], since a label may hold any character.
func (r ScrambleReader) Read(source io.Reader) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		more, width := true, cmp.Or(r.Spec.Width, len(r.Spec.Cells))
		if len(r.Spec.Cells)%width != 0 {
			width = len(r.Spec.Cells)
		}
		r.lines = newLines(source, maxFile)
		r.scanner = grid.NewScanner(r.Lines, grid.Options{
			Free: true, Known: r.isKnown, Width: width, Height: len(r.Spec.Cells) / width, Field: r.Field, Fields: stateFields, Live: text.MayWait(source),
		}, func(start, goal *grid.Grid) bool {
			e, err := r.scramble(start, goal)
			more = yield(e, spec.At(e.Line, err))
			return more
		})
		r.scanner.Run(r.own)
		if r.Err != nil && more {
			yield(Scramble{}, r.failure())
		}
	}
}

// isKnown reports whether a word is a label or a move.
func (r *ScrambleReader) isKnown(word string) bool {
	return r.Spec.HasLabels([]string{word}) || r.isMoves(word)
}

// isMoves reports whether a line is one or more moves.
func (r *ScrambleReader) isMoves(line string) bool {
	moves, err := r.Spec.ParseSequence(line)
	count, tooMany := moves.Len()
	return err == nil && (count > 0 || tooMany != nil)
}

// own reads what starts on the next line, if that is an entry of twsearch or ksolve, a whole state or moves. It reports whether it is.
func (r *ScrambleReader) own() bool {
	if r.isObject(r.Ahead[0].Text) {
		return false
	}
	r.Line = r.Take()
	r.words = wordsOf(r.Text)
	e, line := Scramble{Text: spec.Text{Line: r.Number}}, r.rest(0)
	keyword, _, _ := strings.Cut(line, " ")
	var err error
	switch {
	case line == "Slack 0" || keyword == "//" || line == "QTM" && r.Quarter || line == "HTM" && !r.Quarter:
		return true // it changes nothing
	case slices.Contains(blockKeywords, keyword) && !r.isHeader():
		err = r.block(&e)
	case keyword == "CPOS":
		e.Pieces, err = readCompact(r.Spec, r.rest(1))
		if err == nil {
			_, err = r.Spec.Encode(e.Pieces, r.Spec.Full)
		}
	case line != "" && (r.faces(&e) || r.rows(&e) || e.parseLine(r.Spec, line) == nil):
	case keyword == "QTM" || keyword == "HTM":
		err = fmt.Errorf("ksolve's option %s is not supported: the metric is chosen with the puzzle, for the whole file", keyword)
	case keyword == "Slack" || keyword == "MaxDepth":
		err = fmt.Errorf("ksolve's option %s is not supported", keyword)
	default:
		r.back()
		return false
	}
	if err == nil || r.Err == nil || r.Has(0) { // else the entry was cut short, which is reported next
		r.scanner.Add(grid.Grid{Line: e.Line, Attached: e, Err: err})
	}
	return true
}

// isObject reports whether a line begins a JSON object, and not with a label that looks like that.
func (r *ScrambleReader) isObject(line string) bool {
	key, _, ok := strings.Cut(line, `":`)
	return ok && strings.HasPrefix(key, `{"`) && !r.Spec.HasLabels([]string{key + `"`})
}

// isHeader reports whether the current line names the columns of a table.
func (r *ScrambleReader) isHeader() bool {
	header, ok := text.ParseHeader(r.Text, stateFields...)
	return ok && len(header.Names) > 1
}

// fromZero returns the pieces 0 to n-1 as 1 to n, if only those are a state. Otherwise it returns nil.
func fromZero(s *spec.Spec, pieces []string) []string {
	if !slices.Contains(pieces, "0") || s.HasLabels([]string{"0"}) {
		return nil
	}
	shifted := make([]string, len(pieces))
	for i, piece := range pieces {
		number, err := strconv.Atoi(piece)
		if err != nil {
			return nil
		}
		shifted[i] = strconv.Itoa(number + 1)
	}
	if _, err := s.Encode(shifted, s.Full); err != nil {
		return nil
	}
	return shifted
}

// parse reads a state, or else moves.
func (e *Scramble) parse(s *spec.Spec, written string) (err error) {
	if e.Pieces, err = ParseState(s, written); err == nil {
		return nil
	} else if shifted := fromZero(s, e.Pieces); shifted != nil && !strings.HasPrefix(strings.TrimSpace(written), "(") {
		e.Pieces = shifted
		return nil
	}
	if drawn := s.Notation(); drawn.Rotations != nil && len(written) == len(drawn.Cells) && !strings.ContainsFunc(written, notLetter) {
		// These are stickers with a slip in them, though their letters may name moves too.
		return err
	}
	count, movesErr := e.parseMoves(s, written)
	if errors.Is(movesErr, spec.ErrAmongMoves) || errors.Is(movesErr, text.ErrLimit) {
		return movesErr
	} else if movesErr != nil || count == 0 {
		return err
	}
	return nil
}

// parseLine is like parse for what is no record's field. There, a list of strings that is no state holds several entries.
func (e *Scramble) parseLine(s *spec.Spec, written string) (err error) {
	if spec.IsQuotedList(written) {
		e.Pieces, err = s.Parse(written)
		return err
	}
	return e.parse(s, written)
}

// parseMoves makes moves from the origin, and returns their number.
func (e *Scramble) parseMoves(s *spec.Spec, written string) (count int, err error) {
	moves, err := s.ParseSequence(written)
	if err == nil {
		count, err = moves.Len()
	}
	if err != nil {
		return 0, err
	}
	e.Moves = []string{written}
	e.Pieces, err = s.After(s.Origin, moves)
	if err == nil && count <= mostNamed {
		e.Moves, err = moves.Names()
	}
	return count, err
}

// faces reads stickers in other colours that have a word of letters on a line for each row. Their letters may name moves too, so this comes first.
func (r *ScrambleReader) faces(e *Scramble) bool {
	drawn, joined := r.Spec.Notation(), r.rest(0)
	if drawn.Rotations == nil || drawn.Width != len(joined) || strings.ContainsFunc(joined, notLetter) {
		return false
	}
	taken := 0
	for ; taken < len(drawn.Cells)/drawn.Width-1 && r.Has(taken); taken++ {
		joined += "/" + strings.Join(wordsOf(r.Ahead[taken].Text), " ")
	}
	pieces, _ := r.Spec.ReadStickers(joined) // lines that are no stickers are read otherwise
	if _, err := r.Spec.Encode(pieces, r.Spec.Full); err != nil {
		return false
	}
	for range taken {
		r.Take()
	}
	e.Pieces = pieces
	return true
}

func notLetter(c rune) bool { return !unicode.IsLetter(c) }

// rows reads a state that has a line for each row. It takes no line unless they hold a state.
func (r *ScrambleReader) rows(e *Scramble) bool {
	s := r.Spec
	if s.Width == 0 || s.Width >= len(s.Cells) {
		return false
	}
	joined := r.rest(0)
	pieces := s.Cut(joined)
	if len(pieces) != s.Width || r.isMoves(joined) && !s.HasLabels(pieces) {
		return false
	}
	taken := 0
	for ; len(pieces) < len(s.Cells) && taken < 3*len(s.Cells) && r.Has(taken); taken++ {
		line := strings.Join(wordsOf(r.Ahead[taken].Text), " ")
		if row := s.Cut(line); len(row) == s.Width && !s.IsRule(line) {
			pieces = append(pieces, row...)
		} else if !s.IsRule(line) {
			break
		}
	}
	if shifted := fromZero(s, pieces); shifted != nil {
		pieces = shifted
	}
	if _, err := s.Encode(pieces, s.Full); err != nil {
		return false
	}
	for range taken {
		r.Take()
	}
	e.Pieces = pieces
	return true
}

// block reads an entry of twsearch or ksolve, up to its End.
func (r *ScrambleReader) block(e *Scramble) (err error) {
	switch keyword := r.words[0]; {
	case keyword == "RandomScramble" || keyword == "MoveLimits":
		err = fmt.Errorf("ksolve's %s is not supported", keyword)
	case len(r.words) < 2:
		err = fmt.Errorf("write: %s NAME", keyword)
	case keyword == "ScrambleAlg":
		e.Name = r.rest(1)
		err = r.algorithm(e)
	default:
		e.Name = r.rest(1)
		e.Pieces, err = readPosition(r.lines, r.Spec, keyword == "Scramble")
	}
	if err != nil {
		err = spec.At(r.Number, err)
		skipBlock(r.lines, e.Line)
		return err
	}
	_, err = r.Spec.Encode(e.Pieces, r.Spec.Full)
	return err
}

// skipBlock passes over the rest of a block that began at the given line.
func skipBlock(l *lines, start int) {
	for more := len(l.words) > 0; more && l.words[0] != "End"; more = l.next() {
		if l.Number > start && slices.Contains(blockKeywords, l.words[0]) {
			l.back()
			return
		}
	}
}

func (r *ScrambleReader) algorithm(e *Scramble) error {
	var written strings.Builder
	for r.next() {
		line := r.rest(0)
		if line == "End" {
			_, err := e.parseMoves(r.Spec, written.String())
			return err
		} else if _, err := r.Spec.ParseSequence(line); err != nil {
			return err
		} else if written.Len()+len(line) > maxFile {
			return spec.ErrLongSequence
		}
		written.WriteString(line + "\n")
	}
	return errors.New("the file ends before End")
}

// readCompact reads twsearch's base 62, in which pieces are numbered by the order of their labels.
func readCompact(s *spec.Spec, text string) (pieces []string, err error) {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for i, set := range s.Sets {
		labels := s.Labels(i)
		slices.SortStableFunc(labels, func(a, b string) int {
			x, _ := strconv.Atoi(a)
			y, _ := strconv.Atoi(b)
			return cmp.Or(x, 256) - cmp.Or(y, 256)
		})
		width := 1 + min(1, (set.Size*set.Turns-1)/len(digits))
		for range set.Size {
			value := 0
			for range width {
				if text == "" || strings.IndexByte(digits, text[0]) < 0 {
					return nil, errors.New("the CPOS is too short, or holds something other than digits and letters")
				}
				value, text = value*len(digits)+strings.IndexByte(digits, text[0]), text[1:]
			}
			if value/set.Turns >= len(labels) {
				return nil, errors.New("wrong pieces: the CPOS has one that the puzzle has not")
			}
			pieces = append(pieces, spec.Piece(labels[value/set.Turns], value%set.Turns))
		}
	}
	if text != "" {
		return nil, errors.New("the CPOS is too long")
	}
	return pieces, nil
}
