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
	"github.com/taquin/taquin/notation"
)

// Scramble is a state in a file.
type Scramble struct {
	Name string
	spec.Text
}

var blockKeywords = []string{"Scramble", "ScrambleState", "StartState", "ScrambleAlg"}

// Scrambles yields the entries of a file, and an error for each that is unreadable.
func Scrambles(r io.Reader, s *spec.Spec) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		l := newLines(r, 0)
		emit := func(entry Scramble, err error) bool {
			if err == nil {
				_, err = s.Encode(entry.Pieces, s.Full)
			}
			return yield(entry, spec.At(entry.Line, err))
		}
		for l.next() {
			if s.IsRule(l.rest(0)) {
				continue
			} else if header, ok := text.ParseHeader(l.Text, "state"); ok && l.words[0][0] != '{' {
				for row, err := range l.Rows(header, func(line string) bool { return s.IsRule(strings.Join(wordsOf(line), " ")) }) {
					if !emit(fromRecord(row, s), err) {
						return
					}
				}
				break
			}
			entry, block := Scramble{Text: spec.Text{Line: l.Number}}, slices.Contains(blockKeywords, l.words[0])
			err := entry.read(l, s)
			if l.Err != nil && !l.Has(0) && err != nil {
				break
			} else if err != nil && block {
				skipBlock(l, entry.Line)
			}
			if !emit(entry, err) {
				return
			}
		}
		if l.Err != nil {
			yield(Scramble{}, l.failure())
		}
	}
}

// fromRecord returns the state in a table's row or an object.
func fromRecord(fields text.Record, s *spec.Spec) Scramble {
	state, _ := fields.Field("state")
	name, _ := fields.Field("id")
	return Scramble{strings.TrimSpace(name), spec.Text{Line: fields.Line, Pieces: s.Cut(state)}}
}

// skipBlock passes over the rest of a faulty entry that began at the given line.
func skipBlock(l *lines, start int) {
	for more := len(l.words) > 0; more && l.words[0] != "End"; more = l.next() {
		if l.Number > start && slices.Contains(blockKeywords, l.words[0]) {
			l.back()
			return
		}
	}
}

// read reads an entry. Its errors get the line at which it stopped.
func (e *Scramble) read(l *lines, s *spec.Spec) (err error) {
	defer func() { err = spec.At(l.Number, err) }()
	switch keyword := l.words[0]; {
	case slices.Contains(blockKeywords, keyword):
		if len(l.words) != 2 {
			return fmt.Errorf("write: %s NAME", keyword)
		} else if e.Name = l.words[1]; keyword == "ScrambleAlg" {
			return e.readAlg(l, s)
		}
		e.Pieces, err = readPosition(l, s, keyword == "Scramble")
	case keyword == "CPOS":
		e.Pieces, err = readCompact(s, l.rest(1))
	case keyword[0] == '{':
		object, err := text.ParseObject(l.Text)
		if _, ok := object.Field("state"); err != nil || !ok {
			return errors.New(`a line of JSON needs a field such as "state": "2 1 3"`)
		}
		object.Line = e.Line
		*e = fromRecord(object, s)
	default:
		e.readPlain(l, s)
	}
	return err
}

// readPlain reads a state on one line or a row to a line, or else a line of moves.
func (e *Scramble) readPlain(l *lines, s *spec.Spec) {
	e.Pieces = s.Cut(l.rest(0))
	if _, err := s.Encode(e.Pieces, s.Full); err == nil {
		return
	} else if p, err := s.Product(l.words); err == nil {
		e.Pieces = s.Permute(s.Origin, p)
		return
	}
	for isRow := len(e.Pieces) == s.Width; isRow && len(e.Pieces) < len(s.Cells) && l.next(); {
		if s.IsRule(l.rest(0)) {
			continue
		}
		if row := s.Cut(l.rest(0)); len(row) == s.Width {
			e.Pieces = append(e.Pieces, row...)
		} else {
			isRow = false
			l.back()
		}
	}
}

func (e *Scramble) readAlg(l *lines, s *spec.Spec) error {
	e.Pieces = s.Origin
	for words := 0; l.next(); {
		if l.words[0] == "End" {
			return nil
		} else if words += len(l.words); words > maxWords {
			return fmt.Errorf("%w: a scramble may have %d moves", notation.ErrLimit, maxWords)
		}
		p, err := s.Product(l.words)
		if err != nil {
			return err
		}
		e.Pieces = s.Permute(e.Pieces, p)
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
