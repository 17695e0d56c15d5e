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
	fields  []string
	yield   func(Scramble, error) bool
	stopped bool
}

// Read yields the entries of a file, and an error for each that is unreadable.
func (r ScrambleReader) Read(source io.Reader) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		if r.lines, r.fields, r.yield = newLines(source, maxFile), stateFields, yield; r.Field != "" {
			r.fields = []string{r.Field}
		}
		for first := true; !r.stopped && r.next(); {
			if !r.isFiller(r.Text) {
				r.entry(first)
				first = false
			}
		}
		if r.Err != nil && !r.stopped {
			yield(Scramble{}, r.failure())
		}
	}
}

// isFiller reports whether a line holds only a comment, a rule, a Markdown fence,
// Excel's note of the delimiter, or an option of ksolve that changes nothing.
func (r *ScrambleReader) isFiller(line string) bool {
	line = strings.Join(wordsOf(line), " ")
	return r.Spec.IsRule(line) && !r.isMoves(line) || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "sep=") || strings.HasPrefix(line, "// ") ||
		line == "Slack 0" || line == map[bool]string{true: "QTM", false: "HTM"}[r.Quarter]
}

// isMoves reports whether a line is one or more moves.
func (r *ScrambleReader) isMoves(line string) bool {
	moves, err := r.Spec.ParseSequence(line)
	count, tooMany := moves.Len()
	return err == nil && (count > 0 || tooMany != nil)
}

func (r *ScrambleReader) emit(e Scramble, err error) {
	r.stopped = r.stopped || !r.yield(e, spec.At(e.Line, err))
}

// entry reads what starts on the current line.
func (r *ScrambleReader) entry(first bool) {
	if r.table() {
		return
	}
	r.skipSizeLine()
	e, keyword := Scramble{Text: spec.Text{Line: r.Number}}, r.words[0]
	var err error
	switch {
	case slices.Contains(blockKeywords, keyword):
		err = r.block(&e)
	case keyword == "CPOS":
		if e.Pieces, err = readCompact(r.Spec, r.rest(1)); err == nil {
			_, err = r.Spec.Encode(e.Pieces, r.Spec.Full)
		}
	default:
		if r.rows(&e) {
			break
		} else if err = e.parseLine(r.Spec, r.rest(0)); err == nil {
			break
		} else if r.values() || first && r.titledTable() {
			return
		} else if keyword == "QTM" || keyword == "HTM" {
			err = fmt.Errorf("ksolve's option %s is not supported: the metric is chosen with the puzzle, for the whole file", keyword)
		} else if keyword == "Slack" || keyword == "MaxDepth" {
			err = fmt.Errorf("ksolve's option %s is not supported", keyword)
		}
	}
	if err == nil || r.Err == nil || r.Has(0) { // else the entry was cut short, which is reported next
		r.emit(e, err)
	}
}

// skipSizeLine moves on from a line such as "3" or "4x3" that gives the puzzle's size, if a row or a whole state follows.
func (r *ScrambleReader) skipSizeLine() {
	s, written := r.Spec, strings.Trim(r.rest(0), ",; ")
	if s.Width < 2 || len(written) > len("100 100") {
		return
	}
	width, height := strconv.Itoa(s.Width), strconv.Itoa(len(s.Cells)/s.Width)
	isSize := written == width && width == height || written == width+"x"+height || written == height+"x"+width
	if !isSize || r.isMoves(written) || !r.Has(0) {
		return
	}
	if count := len(s.Cut(r.Ahead[0].Text)); count == s.Width || count == len(s.Cells) {
		r.next()
	}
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
	e.Pieces, e.Moves = s.Permute(s.Origin, moves.Perm()), []string{written}
	if count <= mostNamed {
		e.Moves, err = moves.Names()
	}
	return count, err
}

// rows reads a state that has a line for each row. If they are of the right lengths
// but hold no state, it leaves them as one line, for the error.
func (r *ScrambleReader) rows(e *Scramble) bool {
	s, joined := r.Spec, r.rest(0)
	pieces := s.Cut(joined)
	if len(pieces) != s.Width || s.Width >= len(s.Cells) || r.isMoves(joined) && !s.HasLabels(pieces) {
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
	_, err := s.Encode(pieces, s.Full)
	if open, _ := text.Depth(joined); err != nil && (open > 0 || new(Scramble).parse(s, joined) == nil) {
		return false // a value over several lines, a cycle, or moves
	}
	for range taken {
		r.Take()
	}
	e.Pieces, r.words = pieces, pieces
	return err == nil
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
	if err = spec.At(r.Number, err); err != nil {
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
