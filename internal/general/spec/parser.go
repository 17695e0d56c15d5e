package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/internal/format/text"
)

// ErrAmongMoves is the kind of error for a fault after some moves were read, so that the text is surely meant as moves.
var ErrAmongMoves = errors.New("among moves")

type amongMoves struct{ error }

func (e amongMoves) Is(target error) bool { return target == ErrAmongMoves }
func (e amongMoves) Unwrap() error        { return e.error }

// marks end a move's name, unless they are part of it. GAP multiplies with a star, and Santa 2023 with a dot.
const marks = "()[],:*.\""

// sequenceParser reads moves as cubers write them.
type sequenceParser struct {
	*Spec
	rest            string
	steps           []Power
	moves, brackets int // in the text so far
}

// part is what is known of some moves without writing them out.
type part struct {
	length int  // up to just past MaxSequence
	oneWay bool // it holds a move that has no inverse
}

func (a part) then(b part, times int) part {
	length := int64(a.length) + int64(b.length)*int64(max(times, -times))
	return part{int(min(length, MaxSequence+1)), a.oneWay || b.oneWay}
}

// ParseSequence reads moves of [Spec.Notation]. In a text that is too long to take in at a glance, an error tells its place.
func (s *Spec) ParseSequence(written string) (Sequence, error) { return s.Notation().parse(written) }

func (s *Spec) parse(written string) (Sequence, error) {
	const glance = 40 // bytes
	p := &sequenceParser{Spec: s, rest: written}
	whole, err := p.sequence(0, "")
	if err == nil {
		return Sequence{s, p.steps, whole.length, whole.oneWay}, nil
	}
	if len(written) > glance {
		err = fmt.Errorf("%w, at character %d", err, 1+utf8.RuneCountInString(written[:len(written)-len(p.rest)]))
	}
	if p.moves > 0 {
		err = amongMoves{err}
	}
	return Sequence{}, err
}

// sequence reads up to the end, or up to one of the closing marks.
func (p *sequenceParser) sequence(depth int, closing string) (whole part, err error) {
	if depth > text.MaxDepth {
		return whole, text.ErrDeep
	}
	for {
		p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
		switch {
		case p.moves > MaxSequence || p.brackets > MaxSequence:
			return whole, ErrLongSequence
		case p.rest == "" && closing != "":
			return whole, errors.New("a bracket is not closed")
		case p.rest == "":
			return whole, nil
		}
		next, found, err := p.word()
		switch c := p.rest[:min(1, len(p.rest))]; {
		case found || err != nil:
		case strings.Contains(closing, c):
			return whole, nil
		case strings.HasPrefix(p.rest, "//"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case c == "(" || c == "[":
			next, err = p.bracket(depth + 1)
		case strings.Contains(",*.\"", c):
			p.rest = p.rest[1:]
		default:
			err = p.noMove(c + firstWord(p.rest[1:]))
		}
		if err != nil {
			return whole, err
		}
		whole = whole.then(next, 1)
	}
}

// IsQuotedList reports whether a text begins as a JSON list of strings does. Such a list is no commutator.
func IsQuotedList(text string) bool {
	inside, isList := strings.CutPrefix(text, "[")
	return isList && strings.HasPrefix(strings.TrimLeftFunc(inside, unicode.IsSpace), `"`)
}

// bracket reads (A), the list ["A", "B"], the commutator [A, B] or the conjugate [A: B], and the power that follows.
func (p *sequenceParser) bracket(depth int) (part, error) {
	inside := func(closing string) (part, error) {
		p.rest, p.steps = p.rest[1:], append(p.steps, openPart)
		return p.sequence(depth, closing)
	}
	closing := ",:]"
	if p.rest[0] == '(' {
		closing = ")"
	} else if IsQuotedList(p.rest) {
		closing = "]"
	}
	p.brackets++
	whole, err := inside(closing)
	if err != nil {
		return whole, err
	}
	step, undoesOneWay := closeRepeat, false
	if mark := p.rest[0]; mark == ',' || mark == ':' {
		a := whole
		b, err := inside(closing)
		if err != nil {
			return whole, err
		} else if p.rest[0] != ']' {
			return whole, errors.New("a commutator [A, B] or a conjugate [A: B] has two parts")
		}
		step, whole, undoesOneWay = closeConjugate, b.then(a, 2), a.oneWay
		if mark == ',' {
			step, whole, undoesOneWay = closeCommutator, whole.then(b, 1), whole.oneWay
		}
	}
	times, rest := readPower(p.rest[1:])
	if undoesOneWay || times < 0 && whole.oneWay {
		return whole, errors.New("a one-way move cannot be undone")
	}
	p.rest, p.steps = rest, append(p.steps, step, Power(int32(times)))
	return part{}.then(whole, times), nil
}

func endsWord(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(marks, c) }

// firstWord returns the start of a text, up to a space or one of the marks.
func firstWord(text string) string {
	if end := strings.IndexFunc(text, endsWord); end >= 0 {
		return text[:end]
	}
	return text
}

// word reads a move, if one comes next. Where every name is one letter, a word may be several moves.
func (p *sequenceParser) word() (moves part, found bool, err error) {
	for _, length := range slices.Backward(p.markedLengths) {
		for _, sign := range []int{0, 1} { // a minus may come first
			end := sign + length
			if end > len(p.rest) || sign == 1 && p.rest[0] != '-' {
				continue
			} else if _, declared := p.numbers[asName(p.rest[sign:end])]; !declared || firstWord(p.rest[sign:end]) == p.rest[sign:end] {
				continue
			}
			if moves, found, err = p.move(end + len(firstWord(p.rest[end:]))); found || err != nil {
				return moves, found, err
			}
		}
	}
	run := firstWord(p.rest)
	if moves, found, err = p.move(len(run)); found || err != nil || p.longNames {
		return moves, found, err
	}
	if !strings.ContainsFunc(run, p.marksMoves) { // such as the colours "rrybb"
		return part{}, false, nil
	}
	before := *p
	for run != "" && p.moves <= MaxSequence {
		letters := 1
		if len(run) > 1 && p.HasMove(run[:2]) && !p.HasMove(run[1:2]) { // such as Rw
			letters = 2
		}
		_, rest := readPower(run[letters:])
		next, found, err := p.move(len(run) - len(rest))
		if !found {
			*p = before
			return part{}, false, err
		}
		moves, run = moves.then(next, 1), rest
	}
	return moves, p.moves > before.moves, nil
}

// marksMoves reports whether a character of a word shows that to be moves: it is a move that is searched, or no letter.
func (p *sequenceParser) marksMoves(c rune) bool {
	i, declared := p.numbers[string(c)]
	return !unicode.IsLetter(c) || declared && (!p.Moves[i].ScrambleOnly || p.Rotations == nil)
}

// asName returns the name that stands for one with spaces, such as CayleyPy's "(0 1 2)".
func asName(written string) string { return strings.ReplaceAll(written, " ", "_") }

// move takes the next so many bytes, if they name a move or a power of one.
func (p *sequenceParser) move(length int) (move part, found bool, err error) {
	written := asName(p.rest[:length])
	power, found, err := p.lookUp(written)
	if name, undone := strings.CutPrefix(written, "-"); undone && !found && err == nil {
		power, found, err = p.lookUp(name)
		found = found && !p.Moves[power.move()].OneWay
		if found {
			power = p.inverse(power)
		}
	}
	if !found {
		return move, false, err
	}
	p.rest, p.moves = p.rest[length:], p.moves+1
	if power.times() > 0 {
		p.steps, move.length = append(p.steps, power), 1
	}
	move.oneWay = p.Moves[power.move()].OneWay
	return move, true, nil
}
