package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// MaxSequence is the most moves in a sequence, once its brackets are written out.
const MaxSequence = 1 << 20

var (
	// ErrLongSequence reports a sequence of more than MaxSequence moves.
	ErrLongSequence = fmt.Errorf("%w: a sequence may have %d moves", text.ErrLimit, MaxSequence)
	// ErrAmongMoves is the kind of error for a fault after some moves were read, so that the text is surely meant as moves.
	ErrAmongMoves = errors.New("among moves")
)

type amongMoves struct{ error }

func (e amongMoves) Is(target error) bool { return target == ErrAmongMoves }
func (e amongMoves) Unwrap() error        { return e.error }

// term is a move, or else a sequence of terms, done a number of times. A negative number undoes it.
type term struct {
	move  *Move
	parts []*term // a part may stand twice, as in a commutator
	times int
	// length counts the moves when it is written out, up to just past MaxSequence.
	length int
	oneWay bool       // it holds a move that has no inverse
	perm   group.Perm // once it is worked out
}

func sequence(times int, parts ...*term) *term {
	t := &term{parts: parts, times: times}
	for _, part := range parts {
		t.length, t.oneWay = min(t.length+part.length, MaxSequence+1), t.oneWay || part.oneWay
	}
	t.length = int(min(int64(t.length)*int64(max(times, -times)), MaxSequence+1))
	return t
}

// sequenceParser reads moves as cubers write them.
type sequenceParser struct {
	*Spec
	rest          string
	words         map[string]*term // that have been read
	moves         int
	longestMarked int // the length of the longest name that holds a mark
}

// primes turns what word processors make of a prime back into one.
var primes = strings.NewReplacer("’", "'", "′", "'", "‘", "'", "´", "'", "`", "'", "ʼ", "'")

// marks end a move's name, unless they are part of it. GAP multiplies with a star, and Santa 2023 with a dot.
const marks = "()[],:*.\""

func (s *Spec) parseSequence(written string) (*term, error) {
	p := &sequenceParser{Spec: s, rest: written, words: map[string]*term{}}
	for i := range s.Moves {
		if name := s.Moves[i].Name; strings.ContainsAny(name, marks) {
			p.longestMarked = max(p.longestMarked, len(name))
		}
	}
	t, err := p.sequence(0, "")
	if err != nil && p.moves > 0 {
		err = amongMoves{err}
	}
	return t, err
}

// sequence reads terms up to the end, or up to one of the closing marks.
func (p *sequenceParser) sequence(depth int, closing string) (*term, error) {
	if depth > text.MaxDepth {
		return nil, text.ErrDeep
	}
	var parts []*term
	for {
		if p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace); p.rest == "" {
			if closing != "" {
				return nil, errors.New("a bracket is not closed")
			}
			return sequence(1, parts...), nil
		}
		t, err := p.move()
		switch c := p.rest[:min(1, len(p.rest))]; {
		case t != nil || err != nil:
		case strings.Contains(closing, c):
			return sequence(1, parts...), nil
		case strings.HasPrefix(p.rest, "//"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case c == "(" || c == "[":
			t, err = p.brackets(depth + 1)
		case strings.Contains(",*.\"", c):
			p.rest = p.rest[1:]
		default:
			err = fmt.Errorf("there is no move %.40q", c+word(p.rest[1:], marks))
		}
		if err != nil {
			return nil, err
		} else if t != nil {
			parts = append(parts, t)
		}
	}
}

// brackets reads (A), the commutator [A, B] or the conjugate [A: B], and the power that follows.
func (p *sequenceParser) brackets(depth int) (*term, error) {
	inside := func(closing string) (*term, byte, error) {
		p.rest = p.rest[1:]
		t, err := p.sequence(depth, closing)
		if err != nil {
			return nil, 0, err
		}
		return t, p.rest[0], nil
	}
	a, mark, err := inside(map[byte]string{'(': ")", '[': ",:]"}[p.rest[0]])
	if err != nil {
		return nil, err
	}
	parts := []*term{a}
	if mark == ',' || mark == ':' {
		b, end, err := inside(",:]")
		if err != nil {
			return nil, err
		} else if end != ']' {
			return nil, errors.New("a commutator [A, B] or a conjugate [A: B] has two parts")
		}
		if parts = append(parts, b, sequence(-1, a)); mark == ',' {
			parts = append(parts, sequence(-1, b))
		}
	}
	times, rest := power(p.rest[1:])
	p.rest = rest
	if t := sequence(times, parts...); !slices.ContainsFunc(append(parts, t), func(t *term) bool { return t.times < 0 && t.oneWay }) {
		return t, nil
	}
	return nil, errors.New("a one-way move cannot be undone")
}

// word returns the start of a text, up to a space or one of the marks.
func word(text, marks string) string {
	if end := strings.IndexFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(marks, c) }); end >= 0 {
		return text[:end]
	}
	return text
}

// move reads a move, or returns nil. Where a name holds a mark, a whole word is tried first.
func (p *sequenceParser) move() (t *term, err error) {
	const longestPower = 16
	name := ""
	if p.longestMarked > 0 {
		name = word(p.rest[:min(len(p.rest), p.longestMarked+longestPower)], "")
		t, err = p.lookUp(name)
	}
	if t == nil && err == nil {
		if name = word(p.rest, marks); p.words[name] == nil && name != "" {
			p.words[name], err = p.named(name)
		}
		t = p.words[name]
	}
	if t != nil {
		p.rest, p.moves = p.rest[len(name):], p.moves+1
	}
	return t, err
}

// named returns what a word stands for, or nil. Where every name is one character, a word may be several moves.
func (s *Spec) named(run string) (*term, error) {
	if t, err := s.lookUp(run); t != nil || err != nil {
		return t, err
	} else if name, undone := strings.CutPrefix(run, "-"); undone && !strings.HasPrefix(name, "-") {
		if t, err = s.lookUp(name); t != nil && !t.oneWay {
			return sequence(-1, t), nil
		}
		return nil, err
	}
	if slices.ContainsFunc(s.Moves, func(m Move) bool { return len(m.Name) > 1 || !unicode.IsLetter(rune(m.Name[0])) }) {
		return nil, nil
	}
	var parts []*term
	for run != "" {
		_, rest := power(run[1:])
		t, err := s.lookUp(run[:len(run)-len(rest)])
		if t == nil {
			return nil, err
		}
		parts, run = append(parts, t), rest
	}
	return sequence(1, parts...), nil
}

// lookUp returns the power of a move that a name stands for, or nil. The names that taquin
// writes come before other spellings, and of two readings that of the earlier move holds.
func (s *Spec) lookUp(name string) (other *term, err error) {
	for i := range s.Moves {
		m := &s.Moves[i]
		written, ok := strings.CutPrefix(name, m.Name)
		times, rest := power(written)
		if !ok || rest != "" || written != "" && (m.OneWay || m.open && m.order == 0) {
			continue
		} else if err := s.Resolve(i); err != nil {
			return nil, err
		}
		t, k := &term{move: m, times: times, length: 1, oneWay: m.OneWay}, (times%m.order+m.order)%m.order
		if written == "" || k > 0 && suffix(k, m.order) == strings.TrimPrefix(written, "^") {
			return t, nil
		}
		// With moves F2 to F10, F23 is rather a slip than three times F2.
		if other == nil && (!isDigit(m.Name[len(m.Name)-1]) || !isDigit(written[0])) {
			other = t
		}
	}
	return other, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// power reads what may follow a move or a bracket: 2, ', 2' or ^-2. It is 1 if there is none.
func power(text string) (times int, rest string) {
	const mostDigits = 7
	times, rest = 1, strings.TrimPrefix(text, "^")
	if after, negative := strings.CutPrefix(text, "^-"); negative {
		times, rest = -1, after
	}
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	if n, err := strconv.Atoi(rest[:digits]); err == nil && digits <= mostDigits && rest[0] != '0' {
		times, rest = times*n, rest[digits:]
	} else if times < 0 {
		return 1, text
	}
	if _, width := utf8.DecodeRuneInString(rest); primes.Replace(rest[:width]) == "'" {
		times, rest = -times, rest[width:]
	}
	return times, rest
}

// Product returns the permutation that written moves make in turn.
func (s *Spec) Product(written []string) (group.Perm, error) {
	t, err := s.parseSequence(strings.Join(written, " "))
	if err != nil {
		return nil, err
	}
	return s.permOf(t), nil
}

func (s *Spec) permOf(t *term) group.Perm {
	if t.perm != nil {
		return t.perm
	} else if t.move != nil {
		t.perm = t.move.Perm.Power(t.times)
		return t.perm
	}
	product := model.Lift(s.Cells, s.Unmoved(), nil)
	for _, part := range t.parts {
		product = product.Then(s.permOf(part))
	}
	t.perm = product.Power(t.times)
	return t.perm
}

// ParseMoves returns written moves one by one, under the names that taquin writes.
func (s *Spec) ParseMoves(written string) ([]string, error) {
	t, err := s.parseSequence(written)
	if err != nil {
		return nil, err
	} else if t.length > MaxSequence {
		return nil, ErrLongSequence
	}
	return s.appendNames(make([]string, 0, t.length), t, 1), nil
}

// appendNames writes a term out, or with a sign of −1 its inverse.
func (s *Spec) appendNames(names []string, t *term, sign int) []string {
	times := sign * t.times
	if m := t.move; m != nil {
		if k := (times%m.order + m.order) % m.order; k > 0 {
			names = append(names, s.powerName(m, k))
		}
		return names
	} else if t.length == 0 {
		return names
	}
	start, parts := len(names), slices.All(t.parts)
	if sign = 1; times < 0 {
		sign, parts = -1, slices.Backward(t.parts)
	}
	for _, part := range parts {
		names = s.appendNames(names, part, sign)
	}
	return append(names, slices.Repeat(names[start:], sign*times-1)...)
}

// powerName returns the name of a move's k-th power. Where the usual name means
// an earlier move, a caret sets the power apart.
func (s *Spec) powerName(m *Move, k int) string {
	if m.OneWay {
		return m.Name
	}
	name := m.Name + suffix(k, m.order)
	if meant, _ := s.lookUp(name); meant != nil && meant.move != m && !slices.Equal(s.permOf(meant), m.Perm.Power(k)) {
		return m.Name + "^" + suffix(k, m.order)
	}
	return name
}
