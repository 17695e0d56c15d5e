package verify

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// part is what a word does in an answer.
type wordKind int

const (
	other     wordKind = iota // a word that says nothing about moves
	link                      // "the" or "to", which may stand inside a move
	verb                      // "slide"
	cue                       // "then" or "which": it ties the next move to those before
	mark                      // punctuation, an arrow or a line's end
	item                      // the start of a list's item
	direction                 // "up", "U" or "↑"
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
	inRun  bool       // a direction that is one letter of several, as in "UL"
	number int        // of times and total
	cue    ties
	place  place
	tiles  []string // of a drawing, with "0" for the blank
}

// vocabulary holds the words whose meaning does not depend on their neighbours.
var vocabulary = func() map[string]word {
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
}()

var (
	token       = regexp.MustCompile(`\\[A-Za-z]+|[-=]+>|i\.e\.|\*\*+|[\pL\pN]+(?:['’]\pL+)?|\n\s*\n|\n| -+ |[^\s"'“”‘’$` + "`]")
	letterRun   = regexp.MustCompile(`^(?:\d*[UDLR](?:x\d+)?)+\d*$|^(?i:[udlr]\d*)+$`)
	runPart     = regexp.MustCompile(`x?\d+|.`)
	nearlyRun   = regexp.MustCompile(`^(?:[B-HJ-Z]\d*|[UDLR\d]{2,}\pL[UDLR\d]*|[UDLR]\pL[UDLR\d]+|[UDLR][B-HJ-Z])$`)
	multiplier  = regexp.MustCompile(`^x\d+$|^\d+x$`)
	namedNumber = regexp.MustCompile(`(?i)^(?:(tile|step|move)|t)(\d+)$`)
	joinedWay   = regexp.MustCompile(`(?i)^(\d+|move|slide)(up|down|left|right)$`)
	numerals    = strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
)

// scanner sorts the tokens of a text into words.
type scanner struct {
	tokens, lower []string
	labels        map[string]bool
	arrowLinks    bool // "→" leads from one move to the next, and is none itself
	words         []word
	ordinal       int // of the last numbered item
	lineStart     int // the line's first token that is no decoration
}

func wordsOf(text string, labels notation.Labels) []word {
	s := scanner{labels: map[string]bool{}}
	for _, label := range labels[min(1, len(labels)):] {
		s.labels[label] = true
	}
	for _, t := range token.FindAllString(text, -1) {
		if parts := namedNumber.FindStringSubmatch(t); parts != nil && !s.labels[t] {
			s.tokens = append(s.tokens, cmp.Or(parts[1], "tile"), parts[2])
		} else if parts := joinedWay.FindStringSubmatch(t); parts != nil {
			s.tokens = append(s.tokens, parts[1], parts[2])
		} else if !strings.HasPrefix(t, "**") {
			s.tokens = append(s.tokens, t)
		}
	}
	hasArrows := false
	for _, t := range s.tokens {
		lower := strings.ReplaceAll(strings.ToLower(strings.Trim(t, " ")), "’", "'")
		s.lower = append(s.lower, lower)
		isDirection, isWord := vocabulary[lower].kind == direction, lower[0] >= 'a' && lower[0] <= 'z'
		hasArrows = hasArrows || isDirection && !isWord && !isRightArrow(lower)
		s.arrowLinks = s.arrowLinks || isDirection && isWord || letterRun.MatchString(t)
	}
	s.arrowLinks = s.arrowLinks || !hasArrows && strings.ContainsAny(text, "0123456789")
	for i := 0; i < len(s.tokens); {
		i += s.scan(i)
	}
	return findDrawings(s.words)
}

func isRightArrow(text string) bool { return text == "→" || text == `\rightarrow` }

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
	if !strings.Contains(words, text) {
		return false
	}
	return slices.Contains(strings.Split(words, " "), text)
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

func (s *scanner) last() word {
	if len(s.words) == 0 {
		return word{kind: mark, text: "\n"}
	}
	return s.words[len(s.words)-1]
}

// phrases each read some tokens from a place on, and return how many, or else 0.
var phrases = []func(*scanner, int) int{(*scanner).itemMark, (*scanner).legend, (*scanner).cell, (*scanner).region, (*scanner).count}

// scan reads what starts at a token, and returns how many tokens that has.
func (s *scanner) scan(i int) int {
	s.findLineStart(i)
	for _, phrase := range phrases {
		if length := phrase(s, i); length > 0 {
			return length
		}
	}
	s.single(i)
	return 1
}

// findLineStart notes a token that is the first of its line, or follows only decoration.
func (s *scanner) findLineStart(i int) {
	if s.at(i - 1)[0] == '\n' || i == s.lineStart+1 && s.is(i-1, "# * | > - step move") {
		s.lineStart = i
	}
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

// legend passes over "U = up", and over a sentence that starts "U means".
func (s *scanner) legend(i int) int {
	if !s.is(i, "u d l r") {
		return 0
	}
	if s.is(i+1, "=") && vocabulary[s.at(i+2)].kind == direction {
		return 3
	}
	length := 0
	for s.is(i+1, "means") && s.at(i + length)[0] != '\n' && !s.is(i+length, ". ) ;") {
		length++
	}
	return length
}

// cell reads "(2, 1)", "row 2, column 1" or "position 7".
func (s *scanner) cell(i int) int {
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
	case s.is(i, "column col"):
		p.column = first
	case s.is(i, "position index cell square"):
		p.index = first
	default:
		return 0
	}
	if p.row != unstated && !p.isPair {
		next := i + 2
		if s.is(next, ",") {
			next++
		}
		if column, ok := digits(s.at(next + 1)); ok && s.is(next, "column col") {
			p.column, length = column, next+2-i
		}
	}
	s.add(word{kind: cell, place: p})
	return length
}

// region reads "top left", "centre" or "right column".
func (s *scanner) region(i int) int {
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

// count reads how often a move is made, or how many moves there are.
func (s *scanner) count(i int) int {
	afterMove := s.last().kind == direction || s.last().text == ")"
	if n, ok := digits(s.at(i + 1)); ok && afterMove && s.is(i, "x × * ^") {
		s.add(word{kind: times, number: n})
		return 2
	}
	if multiplier.MatchString(s.at(i)) {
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
	goesOn := vocabulary[s.at(after)].kind == direction || after > unit+1 && (vocabulary[s.at(after)].kind == blank || s.is(after, "( row position"))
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

// single reads a token that is part of no phrase.
func (s *scanner) single(i int) {
	text, lower := s.tokens[i], s.at(i)
	w, known := vocabulary[lower]
	w.text = lower
	n, isNumber := s.number(i)
	isSubject := s.is(i-1, "tile") || vocabulary[s.at(i+1)].kind == direction && !isRightArrow(s.at(i+1))
	isCapital := len(text) == 1 && unicode.IsUpper(rune(text[0]))
	switch {
	case s.labels[text] && (!oneOf(text, "U D L R I a") || isSubject), isCapital && isSubject && !oneOf(text, "U D L R I"):
		w = word{kind: tile, text: text}
	case lower[0] == '\n':
		w = word{kind: mark, text: "\n\n"[:min(2, len(lower))]}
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
	case oneOf(lower, "again back") && s.last().kind != direction && (vocabulary[s.at(i+1)].kind == mark || s.at(i + 1)[0] == '\n'):
		w.kind = garbled
	case known:
	case letterRun.MatchString(text) && !oneOf(lower, "dull url dud"):
		s.addRun(text)
		return
	case nearlyRun.MatchString(text):
		w = word{kind: garbled, text: text}
	case !strings.ContainsFunc(lower[:1], isAlphanumeric) && !strings.ContainsFunc(lower, unicode.IsLetter), lower[0] == '\\':
		return
	}
	s.add(w)
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isIdiom reports whether a direction is used as in "nothing is left", "the right order" or "right of 4".
func (s *scanner) isIdiom(i int) bool {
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
func (s *scanner) addRun(text string) {
	parts := runPart.FindAllString(text, -1)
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
