package spec

// This file reads and writes the name of one move or of one of its powers.

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	mostDigits = 7 // of a power
	// longestPower is the most bytes of a power: a caret, a sign, the digits and a prime.
	longestPower = 2 + mostDigits + utf8.UTFMax
	// timesBits holds any number up to maxOrder, and leaves room for any of MaxMoves.
	timesBits = 20
)

// Power is a declared move that is made so many times, from 0 to below its order.
type Power uint32

func (p Power) move() int  { return int(p >> timesBits) }
func (p Power) times() int { return int(p & (1<<timesBits - 1)) }

// power returns a move that is made any number of times. A negative number undoes it.
func (s *Spec) power(move, times int) Power {
	order := s.Moves[move].order
	return Power(move)<<timesBits | Power((times%order+order)%order)
}

// Lacks reports whether a power is of no move of the puzzle's, or is not below its order.
func (s *Spec) Lacks(p Power) bool {
	return p.move() >= len(s.Moves) || p.times() >= s.Moves[p.move()].order
}

func (s *Spec) inverse(p Power) Power { return s.power(p.move(), -p.times()) }

// lookUp reads a name, which may end in a power. Of two readings, that with the longer
// declared name holds: f12 is the move f12 if there is one, and only otherwise f1 twice.
func (s *Spec) lookUp(name string) (p Power, found bool, err error) {
	for end := len(name); end > 0 && end >= len(name)-longestPower; end-- {
		times, rest := readPower(name[end:])
		if rest != "" {
			continue
		}
		i, declared := s.numbers[name[:end]]
		if !declared {
			continue
		}
		m, written := &s.Moves[i], name[end:]
		afterDigit := written != "" && isDigit(name[end-1]) && isDigit(written[0])
		if m.open && written != "" || m.OneWay && afterDigit {
			continue
		} else if m.OneWay && written != "" {
			return 0, false, nil
		} else if err := s.Resolve(i); err != nil {
			return 0, false, err
		}
		// With moves F2 to F10, F23 is rather a slip than three times F2.
		p = s.power(i, times)
		if !afterDigit || p.times() > 0 && suffix(p.times(), m.order) == written {
			return p, true, nil
		}
	}
	return s.lookUpMarked(name)
}

// lookUpMarked reads "f12^", which stored solutions have for a move f12 that looks like a power of f1.
func (s *Spec) lookUpMarked(marked string) (p Power, found bool, err error) {
	name, hasCaret := strings.CutSuffix(marked, "^")
	i, declared := s.numbers[name]
	for end := len(name) - 1; hasCaret && declared && end > 0 && end >= len(name)-longestPower; end-- {
		_, rest := readPower(name[end:])
		if _, collides := s.numbers[name[:end]]; collides && rest == "" {
			if err := s.Resolve(i); err != nil {
				return 0, false, err
			}
			return s.power(i, 1), true, nil
		}
	}
	return 0, false, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// primes are the prime, and what word processors make of it.
const primes = "'’′‘´`ʼ"

// readPower reads what may follow a move or a bracket: 2, ', 2', ^' or ^-2. It is 1 if there is none.
func readPower(text string) (times int, rest string) {
	times, rest = 1, strings.TrimPrefix(text, "^")
	start := len(rest)
	if after, negative := strings.CutPrefix(text, "^-"); negative {
		times, rest = -1, after
	}
	digits := 0
	for digits < len(rest) && digits <= mostDigits && isDigit(rest[digits]) {
		digits++
	}
	if digits > 0 && digits <= mostDigits && rest[0] != '0' {
		n, _ := strconv.Atoi(rest[:digits]) // they are a few digits
		times, rest = times*n, rest[digits:]
	} else if times < 0 {
		return 1, text
	}
	if c, width := utf8.DecodeRuneInString(rest); width > 0 && strings.ContainsRune(primes, c) {
		times, rest = -times, rest[width:]
	}
	if len(rest) == start { // a caret alone is no power
		return 1, text
	}
	return times, rest
}

// suffix returns what follows a move's name in that of its k-th power.
func suffix(k, order int) string {
	mark := ""
	if 2*k > order {
		k, mark = order-k, "'"
	}
	if k == 1 {
		return mark
	}
	return strconv.Itoa(k) + mark
}

// NameOf returns a name that reads back as the power. Where the usual one means another move, a caret or brackets set the power apart.
func (s *Spec) NameOf(p Power) string {
	m := &s.Moves[p.move()]
	if p.times() == 1 {
		return m.Name
	}
	written := suffix(p.times(), m.order)
	for _, name := range []string{m.Name + written, m.Name + "^" + written, "(" + m.Name + ")" + written} {
		meant, err := s.parse(name)
		if err == nil && meant.length == 1 && (meant.steps[0] == p || slices.Equal(meant.Perm(), s.PermOf(p))) {
			return name
		}
	}
	return m.Name + strings.Repeat(" "+m.Name, p.times()-1) // every other spelling is taken
}
