package verify

// This file has the words of an answer for a sliding board.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/notation"
)

var (
	token       = lazy.Regexp(`\b[UDLR][UDLR\d]*['’′]\B|\\[A-Za-z]+|[-=]+>|i\.e\.|\*\*+|[\pL\pN]+(?:['’]\pL+)?|\n\s*\n|\n| -+ |[^\s"'“”‘’$` + "`]")
	letterRun   = lazy.Regexp(`^(?:\d*[UDLR](?:x\d+)?)+\d*$|^(?i:[udlr]\d*)+$`)
	runPart     = lazy.Regexp(`x?\d+|.`)
	nearlyRun   = lazy.Regexp(`^(?:[B-HJ-Z]\d*|[UDLR\d]{2,}\pL[UDLR\d]*|[UDLR]\pL[UDLR\d]+|[UDLR][B-HJ-Z]|[UDLR\d]+['’′])$`)
	namedNumber = lazy.Regexp(`(?i)^(?:(tile|step|move)|t)(\d+)$`)
	joinedWay   = lazy.Regexp(`(?i)^(\d+|move|slide)(up|down|left|right)$`)
)

// slideScanner sorts the tokens of an answer for a sliding board.
type slideScanner struct {
	scanner
	labels     map[string]bool
	arrowLinks bool // "→" leads from one move to the next, and is none itself
}

func slideWords(text string, labels notation.Labels) wordList {
	s := slideScanner{labels: map[string]bool{}}
	for _, label := range labels[min(1, len(labels)):] {
		s.labels[label] = true
	}
	var tokens []string
	for _, t := range token().FindAllString(doubleQuotes(text), -1) {
		if parts := namedNumber().FindStringSubmatch(t); parts != nil && !s.labels[t] {
			tokens = append(tokens, cmp.Or(parts[1], "tile"), parts[2])
		} else if parts := joinedWay().FindStringSubmatch(t); parts != nil {
			tokens = append(tokens, parts[1], parts[2])
		} else if !strings.HasPrefix(t, "**") {
			tokens = append(tokens, t)
		}
	}
	s.scanner = newScanner(tokens)
	hasArrows := false
	for i, lower := range s.lower {
		isDirection, isWord := vocabulary()[lower].kind == direction, lower[0] >= 'a' && lower[0] <= 'z'
		hasArrows = hasArrows || isDirection && !isWord && !isRightArrow(lower)
		s.arrowLinks = s.arrowLinks || isDirection && isWord || letterRun().MatchString(tokens[i])
	}
	s.arrowLinks = s.arrowLinks || !hasArrows && strings.ContainsAny(text, "0123456789")
	s.scan(s.lineEnd, s.itemMark, s.legend, s.cell, s.region, s.count, s.single)
	for i, w := range s.words {
		// A stray letter in a sentence is no move.
		if w.kind == garbled && len(w.text) == 1 && (s.words.at(i-1).kind == other || s.words.at(i+1).kind == other) {
			s.words[i] = word{kind: link}
		}
	}
	return findDrawings(s.words)
}

func isRightArrow(text string) bool { return text == "→" || text == `\rightarrow` }

// legend passes over "U = up", and over a sentence that starts "U means".
func (s *slideScanner) legend(i int) int {
	if !s.is(i, "u d l r") {
		return 0
	}
	if s.is(i+1, "=") && vocabulary()[s.at(i+2)].kind == direction {
		return 3
	}
	length := 0
	for s.is(i+1, "means") && s.at(i + length)[0] != '\n' && !s.is(i+length, ". ) ;") {
		length++
	}
	return length
}

// cell reads "(2, 1)", "row 2, column 1" or "position 7".
func (s *slideScanner) cell(i int) int {
	first, ok := digits(s.at(i + 1))
	if !ok {
		return 0
	}
	p, length := place{row: unstated, column: unstated, index: unstated}, 2
	second, isPair := digits(s.at(i + 3))
	switch {
	case isPair && s.is(i, "( [") && s.is(i+2, ",") && s.is(i+4, ") ]"):
		introduced := s.is(i-1, "from to at into position cell") || s.is(i-2, "from to")
		isTileList := i == s.lineStart && s.at(i + 5)[0] == '\n' && len(s.words) == 0 // as in "Answer: (5, 8)"
		if !introduced && (s.is(i, "[") || isTileList) {
			return 0
		}
		p.row, p.column, p.isPair, length = first, second, true, 5
	case s.is(i, "row"):
		p.row = first
		next := i + 2
		if s.is(next, ",") {
			next++
		}
		if column, ok := digits(s.at(next + 1)); ok && s.is(next, "column col") {
			p.column, length = column, next+2-i
		}
	case s.is(i, "column col"):
		p.column = first
	case s.is(i, "position index cell square"):
		p.index = first
	default:
		return 0
	}
	s.add(word{kind: cell, place: p})
	return length
}

// region reads "top left", "centre" or "right column".
func (s *slideScanner) region(i int) int {
	const middles = "middle center centre"
	p, next := place{row: unstated, column: unstated, index: unstated}, i+1
	switch {
	case s.is(i, "left right") && s.is(i+1, "column side edge corner"):
		next = i
	case s.is(i, "top upper"):
		p.row = firstLine
	case s.is(i, "bottom lower"):
		p.row = lastLine
	case s.is(i, middles) && s.is(i+1, "column"):
		p.column = innerLine
	case s.is(i, middles):
		p.row = innerLine
		if !s.is(i+1, "row of") {
			p.column = innerLine
		}
	default:
		return 0
	}
	if s.at(next) == "-" && s.is(next+1, "left right "+middles) {
		next++
	}
	if s.is(next, "left right "+middles) {
		p.column = cmp.Or(map[string]int{"left": firstLine, "right": lastLine}[s.at(next)], innerLine)
		next++
	}
	if s.is(next, "row column side edge corner") {
		next++
	}
	s.add(word{kind: cell, place: p})
	return next - i
}

// single reads a token that is part of no phrase.
func (s *slideScanner) single(i int) int {
	text, lower := s.tokens[i], s.at(i)
	w, known := vocabulary()[lower]
	w.text = lower
	n, isNumber := s.number(i)
	isSubject := s.is(i-1, "tile") || vocabulary()[s.at(i+1)].kind == direction && !isRightArrow(s.at(i+1))
	isCapital := len(text) == 1 && unicode.IsUpper(rune(text[0]))
	switch {
	case s.labels[text] && (!oneOf(text, "U D L R I a") || isSubject), isCapital && isSubject && !oneOf(text, "U D L R I"):
		w = word{kind: tile, text: text}
	case strings.HasSuffix(lower, ">") && len(lower) > 1, isRightArrow(lower) && s.arrowLinks, oneOf(lower, `\to ⇒`):
		w = word{kind: mark, text: "→"}
	case text[0] == ' ' && lower[0] == '-':
		w = word{kind: mark, text: "—"}
	case lower == "_" && (i == 0 || !strings.ContainsFunc(s.at(i-1), unicode.IsLetter)), isNumber && n == 0:
		w = word{kind: blank, text: "0"}
	case lower == "one" && !isSubject && s.last().kind != direction:
	case isNumber:
		w = word{kind: tile, text: strconv.Itoa(n)}
	case w.kind == direction && s.isIdiom(i):
		w.kind = other
	case lower == "that" && s.is(i-1, "after"), lower == "this" && s.is(i-1, "after"), lower == "now":
		w.kind = link
	case lower == "that" && s.is(i+1, "is"):
		w.kind, w.cue = cue, explains
	case lower == "[" && s.last().kind == direction && s.is(i+2, "]"):
		w = word{kind: link, text: "tile"}
	case oneOf(lower, "again back") && s.last().kind != direction && (vocabulary()[s.at(i+1)].kind == mark || s.at(i + 1)[0] == '\n'):
		w.kind = garbled
	case known:
	case letterRun().MatchString(text) && !oneOf(lower, "dull url dud"):
		s.addRun(text)
		return 1
	case nearlyRun().MatchString(text), isMisspelt(lower):
		w = word{kind: garbled, text: text}
	case !strings.ContainsFunc(lower[:1], isAlphanumeric) && !strings.ContainsFunc(lower, unicode.IsLetter), lower[0] == '\\':
		return 1
	}
	s.add(w)
	return 1
}

// isMisspelt reports whether a word is a direction but for one slip: a letter that is added, lost or wrong, or two that are swapped.
func isMisspelt(text string) bool {
	const english = "let lift lest loft deft heft cleft own town dawn gown sown drown light night sight tight fight bright rights"
	for _, way := range []string{"down", "left", "right"} {
		rest := text // what is left of both, without the letters that they begin and end with
		for rest != "" && way != "" && rest[0] == way[0] {
			rest, way = rest[1:], way[1:]
		}
		for rest != "" && way != "" && rest[len(rest)-1] == way[len(way)-1] {
			rest, way = rest[:len(rest)-1], way[:len(way)-1]
		}
		if len(rest) < 2 && len(way) < 2 || len(way) == 2 && rest == way[1:]+way[:1] {
			return !oneOf(text, english)
		}
	}
	return oneOf(text, "pu upp uup") // most words of two letters are one slip from "up"
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isIdiom reports whether a direction is used as in "nothing is left", "the right order" or "right of 4".
func (s *slideScanner) isIdiom(i int) bool {
	switch {
	case s.is(i, "up"):
		return s.is(i-1, "end ends ended set sets sum sums give gave come came line lines lined free frees open opens add adds")
	case s.is(i, "left right"):
		return s.is(i+1, "of now away ?") || s.is(i-1, "the its") && !s.is(i-2, "to toward towards") ||
			s.is(i-1, "am i'm that's it's you're all nothing none be looks seems") || s.is(i-1, "is are") && !s.is(i-2, "move moves solution step")
	}
	return false
}

// addRun adds the words of "R2UL3" or "5U8L".
func (s *slideScanner) addRun(text string) {
	parts := runPart().FindAllString(text, -1)
	_, namesTiles := digits(parts[0])
	for _, part := range parts {
		n, isNumber := digits(strings.TrimPrefix(part, "x"))
		switch {
		case !isNumber:
			s.add(word{kind: direction, move: board.Move(strings.Index(letters, strings.ToUpper(part))), inRun: len(parts) > 1})
		case namesTiles && part[0] != 'x':
			s.add(word{kind: tile, text: strconv.Itoa(n)})
		default:
			s.add(word{kind: times, number: n, inRun: true})
		}
	}
}

// letters has the letter of each [board.Move].
const letters = "ULRD"

// findDrawings makes one word of each stretch of tiles that shows a board.
func findDrawings(words []word) (found []word) {
	isCell := func(w word) bool { return w.kind == tile || w.text == "0" }
	for len(words) > 0 {
		var cells, breaks []int // places in words, and in cells
		end := 0
		for ; end < len(words) && (isCell(words[end]) || end > 0 && oneOf(words[end].text, ", \n .")); end++ {
			if isCell(words[end]) {
				cells = append(cells, end)
			} else if words[end].text == "\n" && !slices.Contains(breaks[max(0, len(breaks)-1):], len(cells)) {
				breaks = append(breaks, len(cells))
			}
		}
		// A tile that is alone on the first or last line belongs to a move.
		if len(breaks) > 0 && breaks[len(breaks)-1] == len(cells)-1 {
			cells = cells[:len(cells)-1]
		}
		hasRows := len(breaks) > 1 && breaks[1]-breaks[0] > 1
		if len(breaks) > 0 && breaks[0] == 1 && len(cells) > 0 {
			cells = cells[1:]
		}
		var tiles []string
		blanks := 0
		for _, at := range cells {
			tiles = append(tiles, words[at].text)
			if words[at].kind == blank {
				blanks++
			}
		}
		end = max(end, 1)
		if len(tiles) >= 4 && (blanks == 1 || blanks == 0 && hasRows && countsFromOne(tiles)) {
			found = append(append(found, words[:cells[0]]...), word{kind: drawing, tiles: tiles})
			end = cells[len(cells)-1] + 1
		} else {
			found = append(found, words[:end]...)
		}
		words = words[end:]
	}
	return found
}

// countsFromOne reports whether the tiles are 1 to n in some order, as in a board whose blank is left empty.
func countsFromOne(tiles []string) bool {
	seen := map[int]bool{}
	for _, text := range tiles {
		n, _ := digits(text)
		if n < 1 || n > len(tiles) || seen[n] {
			return false
		}
		seen[n] = true
	}
	return true
}
