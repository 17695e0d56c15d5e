package verify

// This file sorts the tokens of a text into words, as far as that is alike for all puzzles.

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/lazy"
)

// wordKind is what a word does in an answer.
type wordKind int

const (
	other     wordKind = iota // a word that says nothing about moves
	link                      // "the" or "to", which may stand inside a move
	verb                      // "slide"
	cue                       // "then" or "which": it ties the next move to those before
	mark                      // punctuation, an arrow or a line's end
	item                      // the start of a list's item
	direction                 // "up", "U" or "↑", or a move with a name
	tile                      // a number or a label
	blank                     // "blank" or "0"
	times                     // "twice" or "x2"
	total                     // "2 moves"
	cell                      // "(2, 1)" or "top left"
	drawing                   // a whole board
	garbled                   // it looks like a move, but is none
)

type word struct {
	kind   wordKind
	text   string     // in small letters, unless it is a tile
	move   board.Move // of a direction, as if a tile went that way
	inRun  bool       // a move that is one of several with nothing between, as in "UL"
	name   string     // of a move that has one, or of moves in brackets
	number int        // of times, total and item
	cue    ties
	place  place
	tiles  []string // of a drawing, with "0" for the blank
}

// vocabulary holds the words whose meaning does not depend on their neighbours.
var vocabulary = sync.OnceValue(func() map[string]word {
	words := map[string]word{}
	add := func(w word, texts string) {
		for text := range strings.FieldsSeq(texts) {
			words[text] = w
		}
	}
	add(word{kind: link}, "a an and at by cell direction from i in into it its number numbered of on onto piece position "+
		"square step steps the tile tiles to toward towards we with you above below")
	add(word{kind: verb}, "go goes going move moved moves moving push pushes pushing pull shift shifts shifting slide slides sliding "+
		"swap swaps swapped swapping switch exchange bring nudge press pick take select")
	add(word{kind: mark}, ", ; : . ! ? ( ) { } — –")
	add(word{kind: blank}, "blank empty gap hole space zero")
	add(word{kind: cue, cue: follows}, "then next after afterward afterwards finally lastly last first second third followed also plus later subsequently")
	add(word{kind: cue, cue: explains}, "this which so i.e. meaning means because since where check checking verify verification explanation equivalently")
	add(word{kind: cue, cue: retracts}, "or no wait actually instead rather alternatively fails wrong oops")
	add(word{kind: cue, cue: supposes}, "if could can would might may try tried trying i'd suppose")
	add(word{kind: cue, cue: denies}, "not never cannot can't don't doesn't won't")
	add(word{kind: direction, move: board.Up}, `up upward upwards north ↑ ⬆ ⇧ \uparrow`)
	add(word{kind: direction, move: board.Down}, `down downward downwards south ↓ ⬇ ⇩ \downarrow`)
	add(word{kind: direction, move: board.Left}, `left leftward leftwards west ← ⬅ ⇦ \leftarrow`)
	add(word{kind: direction, move: board.Right}, `right rightward rightwards east → ➡ ⇨ \rightarrow`)
	add(word{kind: times, number: 1}, "once")
	add(word{kind: times, number: 2}, "twice")
	add(word{kind: times, number: 3}, "thrice")
	add(word{kind: garbled}, "diagonal diagonally undo repeat reverse northeast northwest southeast southwest ↖ ↗ ↘ ↙")
	return words
})

// wordList is the words of a text.
type wordList []word

// at returns a word. Before and after the text are line ends.
func (l wordList) at(i int) word {
	if i < 0 || i >= len(l) {
		return word{kind: mark, text: "\n"}
	}
	return l[i]
}

// followsMove reports whether a word comes just after a move, or after its count.
func (l wordList) followsMove(i int) bool {
	return l.at(i-1).kind == direction || l.at(i-1).kind == times && l.at(i-2).kind == direction
}

var (
	singleQuotes = lazy.Regexp(`(^|[\s\[(,:={*"\x60])['‘]([^\s'‘’]+['’]?(?: [^\s'‘’]+['’]?)*)['’]\B`)
	multiplier   = lazy.Regexp(`^x\d+$|^\d+x$`)
	numerals     = strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
)

// doubleQuotes respells single quotes, so that they are not taken for primes.
func doubleQuotes(text string) string { return singleQuotes().ReplaceAllString(text, `$1"$2"`) }

// scanner sorts tokens into words.
type scanner struct {
	tokens, lower []string
	words         wordList
	ordinal       int // of the last numbered item
	lineStart     int // the line's first token that is no decoration
}

func newScanner(tokens []string) scanner {
	s := scanner{tokens: tokens}
	for _, t := range tokens {
		s.lower = append(s.lower, strings.ReplaceAll(strings.ToLower(strings.Trim(t, " ")), "’", "'"))
	}
	return s
}

// phrase reads some tokens from a place on, and returns how many, or else 0.
type phrase func(i int) int

// scan reads each token with the first phrase that takes it. The last phrase must take any.
func (s *scanner) scan(phrases ...phrase) {
	for i := 0; i < len(s.tokens); {
		if s.at(i - 1)[0] == '\n' || i == s.lineStart+1 && s.is(i-1, "# * | > - step move") {
			s.lineStart = i
		}
		length := 0
		for next := 0; length == 0; next++ {
			length = phrases[next](i)
		}
		i += length
	}
}

// at returns a token in small letters. Before and after the text are line ends.
func (s *scanner) at(i int) string {
	if i < 0 || i >= len(s.lower) {
		return "\n"
	}
	return s.lower[i]
}

// is reports whether a token is one of some words.
func (s *scanner) is(i int, words string) bool { return oneOf(s.at(i), words) }

func oneOf(text, words string) bool {
	return strings.Contains(words, text) && slices.Contains(strings.Split(words, " "), text)
}

// number reads a token in digits or in letters. One that is too large is read as 1<<24 − 1.
func (s *scanner) number(i int) (int, bool) {
	if place := slices.Index(numerals, s.at(i)); place >= 0 {
		return place + 1, true
	}
	return digits(s.at(i))
}

func digits(text string) (int, bool) {
	n, _ := strconv.ParseUint(text, 10, 24)
	return int(n), text != "" && strings.Trim(text, "0123456789") == ""
}

func (s *scanner) add(w word) { s.words = append(s.words, w) }

func (s *scanner) last() word { return s.words.at(len(s.words) - 1) }

// lineEnd reads the end of a line or of a paragraph.
func (s *scanner) lineEnd(i int) int {
	if s.at(i)[0] != '\n' {
		return 0
	}
	s.add(word{kind: mark, text: "\n\n"[:min(2, len(s.at(i)))]})
	return 1
}

// itemMark reads a bullet, or the number of an item: "2.", "Step 2:" or "| 2 |".
func (s *scanner) itemMark(i int) int {
	startsLine := i == s.lineStart
	if startsLine && s.is(i, "- • *") && !s.is(i+1, "- + |") && s.at(i + 1)[0] != '\n' {
		s.add(word{kind: item})
		return 1
	}
	n, ok := digits(s.at(i))
	isNext := n == 1 || n == s.ordinal+1
	switch {
	case !ok:
		return 0
	case s.is(i-1, "step") || s.is(i-2, "step") && s.is(i-1, ": #"):
	case isNext && s.is(i-1, "move") && s.is(i+1, ": )"):
	case s.is(i+1, ". )") && s.at(i + 2)[0] != '\n' && i+2 < len(s.tokens) && (startsLine && !s.is(i-1, "move") ||
		n == 1 && s.is(i-1, ":") || n > 1 && isNext && s.last().kind != verb && !s.is(i-1, "( tile with")):
	case startsLine && isNext && s.is(i+1, ": |") && s.lineHasLetters(i):
	default:
		return 0
	}
	s.ordinal = n
	s.add(word{kind: item, number: n})
	if s.is(i+1, ". ) :") {
		return 2
	}
	return 1
}

func (s *scanner) lineHasLetters(i int) bool {
	for ; s.at(i)[0] != '\n'; i++ {
		if strings.ContainsFunc(s.at(i), unicode.IsLetter) {
			return true
		}
	}
	return false
}

// count reads how often a move is made, or how many moves there are.
func (s *scanner) count(i int) int {
	afterMove := s.last().kind == direction || s.last().text == ")"
	if n, ok := digits(s.at(i + 1)); ok && afterMove && s.is(i, "x × * ^") {
		s.add(word{kind: times, number: n})
		return 2
	}
	if multiplier().MatchString(s.at(i)) {
		n, _ := digits(strings.Trim(s.at(i), "x"))
		s.add(word{kind: times, number: n})
		return 1
	}
	n, ok := s.number(i)
	if !ok {
		return 0
	}
	unit := i + 1
	if s.is(unit, "- more total legal") {
		unit++
	}
	after := unit + 1
	for after < unit+3 && s.is(after, "to the into from") {
		after++
	}
	goesOn := vocabulary()[s.at(after)].kind == direction || after > unit+1 && (vocabulary()[s.at(after)].kind == blank || s.is(after, "( row position"))
	isDistance := s.is(unit, "step steps space spaces cell cells square squares place places position positions")
	switch {
	case s.is(unit, "time times ×"), isDistance && (goesOn || s.last().kind == direction && !s.last().inRun):
		s.add(word{kind: times, number: n})
	case s.is(unit, "move moves step steps slides turns flips") && !goesOn && !s.is(i-1, "tile") && (!s.is(unit, "move step") || n == 1 || unit > i+1):
		if s.is(i-1, "than least most within under first last next") {
			s.add(word{})
		} else {
			s.add(word{kind: total, number: n})
		}
	case s.is(i-1, ": = is") && (s.is(i-2, "total length count") || s.is(i-2, "moves steps") && s.is(i-3, "total of _")):
		s.add(word{kind: total, number: n})
		return 1
	default:
		return 0
	}
	return unit + 1 - i
}
