package verify

// This file has the words of an answer for a puzzle whose moves have any names.

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
)

const (
	mostBrackets = 32      // within each other
	fewestDrawn  = 3       // numbers that may show a state
	markedBytes  = 1 << 16 // of all the names with punctuation that prose is searched for; further ones are unknown moves there

	// Words without one of these among them are no English, but unknown moves.
	functionWords = "an the think believe step move i'd i'll i'm we you it its it's is are was be been has have will should to of in on at by for from with as " +
		"into that these those here there my our your all both only just solves solve solved solution sequence moves done ok " +
		"face layer slice clockwise"
	// These change the move that they follow in a way that is not read.
	modifiers = "prime inverse inverted reverse reversed undo repeat again backward backwards counterclockwise counter-clockwise anticlockwise " +
		"anti-clockwise ccw double half degrees"
)

var (
	// plainSpellings take the place of LaTeX, Markdown and print.
	plainSpellings = strings.NewReplacer(
		`^{\prime}`, "'", `^\prime`, "'", `\prime`, "'", "⁻¹", "^-1", "²", "^2", "³", "^3", "−", "-", `\times`, "×", `\_`, "_", `\n`, "\n",
		`\rightarrow`, ",", `\Rightarrow`, ",", `\to`, ",", `\cdot`, ",", `\circ`, " ∘ ", "->", ",", "=>", ",", "→", ",", "⇒", ",", "·", ",", ";", ",",
		"-move", " - move", "_moves", " _ moves", `\"`, `"`, "“", `"`, "”", `"`, "–", " — ", "—", " — ", "**", "", "`", "", "$", "", "{", "", "}", "", "\r", "", "\uFEFF", "",
	)
	decoration     = lazy.Regexp(`\\(?:begin|end)\{\w+\*?\}|\\(?:text[a-z]*|math[a-z]+|operatorname|boxed|q?quad|left|right)\b|\\[ ,;:!()\[\]{}]|[~&]|</?(?:code|pre|br|p)>`)
	fence          = lazy.Regexp("```(\\w+)\r?\n")
	bracketedCount = lazy.Regexp(`\(([x×] ?\d+|twice|\d+ times)\)`)

	tokenPattern = `\n\s*\n|\n|//.*|(?i:i\.e\.)|\[\s*"|[)\]](?:\^?-?\d+)?['’′]?|×|` +
		`[^\s\p{Z}()\[\],:"!?|.×]+(?:\.[^\s\p{Z}()\[\],:"!?|.×]+)*|[^\s\p{Z}]`
	plainName = lazy.Regexp(`^[^\s()\[\],:"!?|.]+$`)
	// likeMove matches "Q", "Rw'", "flip9" and "a_b", but not "2nd" or "3x3".
	likeMove = lazy.Regexp(`^-?(?:\pL|\p{Lu}\p{Lu}|\pL+[\d_^].*|\d+\p{Lu}.*|.*[^s]['’′]|\\.+)$`)
)

// lexicon knows how a puzzle's moves and states are written.
type lexicon struct {
	// isMoves reports whether a text is well written as one or more moves, be they legal or not.
	isMoves func(text string) bool
	// state returns a state in its usual form, or "" if the text is none.
	state   func(text string) string
	pattern *regexp.Regexp
}

func lexiconOf[S any, M comparable](k kind.Kind[S, M], state S) lexicon {
	var marked []string // the names that punctuation would split
	room := markedBytes
	for move := range k.Moves(state) {
		if name := k.FormatMoves(state, move); !plainName().MatchString(name) && len(name) <= room {
			room -= len(name)
			marked = append(marked, regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD"))+`[\d'^]*|`)
		}
	}
	slices.SortFunc(marked, func(a, b string) int { return len(b) - len(a) })
	if spelt, ok := k.(kind.Speller); ok {
		marked = slices.Insert(marked, 0, spelt.MovePattern()+"|")
	}
	known := map[string]bool{}
	return lexicon{
		pattern: regexp.MustCompile(strings.Join(marked, "") + tokenPattern),
		isMoves: func(text string) bool {
			if _, asked := known[text]; !asked {
				steps, err := k.ParseMoves(state, text)
				known[text] = errors.As(err, new(*notation.MoveError)) || err == nil && (len(steps) > 0 || strings.ContainsFunc(text, unicode.IsLetter))
			}
			return known[text]
		},
		state: func(text string) string {
			shown, err := k.Parse(text)
			if err != nil {
				return ""
			}
			return k.Format(shown)
		},
	}
}

// split returns the tokens of a text, and leaves out its decoration and its comments.
func (l lexicon) split(text string) []string {
	text = fence().ReplaceAllStringFunc(text, func(opening string) string {
		if l.isMoves(strings.Trim(opening, "`\r\n")) {
			return opening
		}
		return "\n"
	})
	text = plainSpellings.Replace(decoration().ReplaceAllString(strings.ReplaceAll(text, `\\`, "\n"), " "))
	text = bracketedCount().ReplaceAllString(doubleQuotes(text), " $1")
	return slices.DeleteFunc(l.pattern.FindAllString(text, -1), func(t string) bool {
		return strings.HasPrefix(t, "//") || strings.Trim(t, `"#>`) == "" && !l.isMoves(t)
	})
}

// nameScanner sorts the tokens of an answer whose moves have names.
type nameScanner struct {
	lexicon
	scanner
	brackets []bracket // those that are open
	drawnTo  int       // the numbers before this token show no state
}

type bracket struct {
	at     int // in words
	isList bool
}

func (l lexicon) read(text string, scope scope) wordList {
	s := nameScanner{lexicon: l, scanner: newScanner(l.split(text))}
	s.scan(s.lineEnd, s.name, s.itemMark, s.shownState, s.count, s.single)
	markUnknown(s.words, scope)
	return s.words
}

// name reads a move, unless it is a number. That may be part of a phrase, and is left to single.
func (s *nameScanner) name(i int) int {
	_, isNumber := digits(s.at(i))
	if isNumber || s.move(i) == "" {
		return 0
	}
	return s.single(i)
}

// single reads a token that is part of no phrase.
func (s *nameScanner) single(i int) int {
	text, lower, move := s.tokens[i], s.at(i), s.move(i)
	switch known := vocabulary()[lower]; {
	case move != "":
		s.add(word{kind: direction, name: move})
	case lower[0] == '(' || lower[0] == '[':
		s.brackets = append(s.brackets, bracket{len(s.words), strings.HasSuffix(lower, `"`)})
		s.add(word{kind: mark, text: "("})
	case lower[0] == ')' || lower[0] == ']':
		s.closeBracket(text)
	case oneOf(lower, ", : . ! ? —"):
		s.add(word{kind: mark, text: lower})
	case oneOf(lower, "- | ="):
		s.add(word{kind: mark, text: "—"})
	case lower == "and" || strings.Trim(lower, "*-|+_") == "":
	case known.kind == cue, known.kind == times:
		s.add(known)
	case !s.words.followsMove(len(s.words)) && (oneOf(lower, "apply do perform execute use play make move") ||
		oneOf(lower, "turn rotate flip") && i+1 < len(s.lower) && s.tokens[i+1] != s.at(i+1)):
		s.add(word{kind: verb})
	case oneOf(lower, "a i "+functionWords):
		s.add(word{text: text})
	case likeMove().MatchString(text), text == strings.ToUpper(text) && unicode.IsLetter(rune(text[0])) && s.isMoves(text[:1]):
		s.add(word{kind: garbled, text: text})
	default:
		s.add(word{text: text})
	}
	return 1
}

// move returns the move that a token names, or "" if it is none, or is English here: "I think", "a short way".
func (s *nameScanner) move(i int) string {
	text, lower := s.tokens[i], s.at(i)
	if oneOf(lower, "a i "+functionWords) && !s.words.followsMove(len(s.words)) && i+1 < len(s.lower) {
		next := s.tokens[i+1]
		goesOn := unicode.IsLetter(rune(next[0])) && !s.isMoves(next) && !likeMove().MatchString(next) && vocabulary()[next].kind != times
		endsMove := vocabulary()[s.at(i+1)].cue.has(follows|explains|retracts) || s.is(i+1, "and to on is solves "+modifiers)
		if goesOn && !endsMove {
			return ""
		}
	}
	spellings := []string{text, strings.Trim(text, "*"), strings.Replace(text, "_", "", 1)}
	if len(text) > 2 && text[1:] == lower[1:] { // "Swap" starts a sentence
		spellings = append(spellings, lower)
	}
	if at := slices.IndexFunc(spellings, s.isMoves); at >= 0 {
		return spellings[at]
	}
	return ""
}

// shownState reads numbers that are a state of the puzzle, and no moves.
func (s *nameScanner) shownState(i int) int {
	if i < s.drawnTo {
		return 0
	}
	var numbers []string
	for at := i; s.at(at) == "," && at > i || strings.Trim(s.at(at), "0123456789/") == ""; at++ {
		if s.at(at) != "," {
			numbers, s.drawnTo = append(numbers, s.at(at)), at+1
		}
	}
	text := strings.Join(numbers, " ")
	if len(numbers) < fewestDrawn || s.isMoves(text) {
		return 0
	}
	text = s.state(text)
	if text == "" {
		return 0
	}
	s.add(word{kind: drawing, tiles: []string{text}})
	return s.drawnTo - i
}

// closeBracket makes one word of brackets that hold only moves, such as "(R U)3" or "[R, U]". Those of a list are dropped.
func (s *nameScanner) closeBracket(closing string) {
	if len(s.brackets) == 0 {
		s.brackets = append(s.brackets, bracket{at: -1})
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	isPure, parts := open.at >= 0 && len(s.brackets) < mostBrackets, 1
	var inside []string
	for at := open.at + 1; isPure && at < len(s.words); at++ {
		t := s.words[at]
		isPure = t.kind == direction || t.kind == mark && oneOf(t.text, ", : \n")
		if t.kind == mark && t.text != "\n" {
			parts++
		}
		inside = append(inside, cmp.Or(t.name, t.text))
	}
	hasPower := len(closing) > 1
	switch isSquare := closing[0] == ']'; {
	case !isPure || len(inside) == 0:
		s.add(word{kind: mark, text: ")"})
		if hasPower {
			s.add(word{kind: garbled, text: closing})
		}
	case isSquare && (open.isList || parts != 2) && !hasPower:
		s.words = slices.Delete(s.words, open.at, open.at+1)
	case isSquare && !open.isList && parts == 2:
		s.words = append(s.words[:open.at], word{kind: direction, name: "[" + strings.Join(inside, " ") + closing})
	default:
		s.words = append(s.words[:open.at], word{kind: direction, name: "(" + strings.Join(inside, " ") + ")" + closing[1:]})
	}
}
