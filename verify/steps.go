package verify

// This file gathers words into steps.

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/board"
)

// mover is what a direction or a cell is said of.
type mover int

const (
	unnamed mover = iota // the convention decides
	theTile
	theBlank
)

// moment is when the mover is on a cell.
type moment int

const (
	eitherMoment moment = iota
	before
	after
)

// A place's row or column is a number as written, or one of these.
const (
	unstated = -1 - iota
	firstLine
	innerLine
	lastLine
)

// place is a cell that an answer names for a move.
type place struct {
	row, column, index int
	isPair             bool // such as "(2, 1)", which may have the column first
	of                 mover
	when               moment
}

// ties are what stands between a step and the one before it.
type ties uint16

const (
	follows      ties = 1 << iota // "then"
	explains                      // "which", a colon or a bracket: the same moves are told again
	retracts                      // "no", "or"
	supposes                      // "could", in this sentence
	denies                        // "not", in this clause
	commands                      // a verb such as "slide"
	otherWords                    // any that say nothing about moves
	newSentence                   // or a new line
	newParagraph                  // an empty line
	newItem                       // of a list
	firstItem                     // the one numbered 1
	inItem
	inRemark // between round brackets
)

func (t ties) has(any ties) bool { return t&any != 0 }

// step is all that an answer says in one place: of one move and its repeats, or else a total or a drawing.
type step struct {
	ties
	mover        mover
	direction    board.Move
	hasDirection bool
	inRun        bool        // its move is the last of a run such as "UL", so a count after it may be of them all
	side         *board.Move // the way that the tile must go, given where it is said to be: "below the blank"
	tile         string
	name         string // of a move that has one, in place of a direction
	times        int    // 0 until it is settled
	places       []place
	garbled      string // a word that looks like a move, but is none

	total   *int
	drawing []string
}

func (s *step) isMove() bool {
	return s.hasDirection || s.tile != "" || s.places != nil || s.side != nil || s.garbled != ""
}

// auxiliaries may stand between a tile and its verb.
const auxiliaries = "is should must will can could needs has be"

// parser gathers words into steps.
type parser struct {
	wordList
	namesTiles bool // a number after a direction is a tile, and no count
	steps      []step
	current    step
	pending    ties  // since the last word of a step
	subject    mover // the last one named in the current step
	parted     bool  // by a comma or the like from the current step
	lasting    ties  // inItem and inRemark
	inObject   bool  // between braces, where the order of the fields means nothing
}

func stepsOf(words wordList, namesTiles bool) []step {
	p := parser{wordList: words, namesTiles: namesTiles}
	for i := 0; i < len(words); i++ {
		switch w := words[i]; w.kind {
		case link:
			p.link(i)
		case verb:
			p.pending |= commands
		case cue:
			if w.cue != supposes || p.current.hasDirection { // "8 can go up" is one step
				p.end()
			}
			p.pending |= w.cue
		case mark:
			p.mark(i)
		case item:
			if p.current.isMove() { // else a heading such as "Moves of the blank:" holds for the item
				p.end()
			}
			p.pending, p.lasting = p.pending&^(explains|denies|supposes)|newItem, inItem
			if w.number == 1 {
				p.pending |= firstItem
			}
		case direction:
			p.resume(i)
			p.direction(w)
		case tile:
			i = p.tiles(i)
		case blank:
			p.blank(i)
		case times:
			p.times(i)
		case cell:
			p.cell(i)
		case garbled:
			p.garbled(w.text)
		case total, drawing:
			p.end()
			s := step{ties: p.pending | p.lasting, drawing: w.tiles}
			if w.kind == total {
				s.total = &w.number
			}
			p.steps, p.pending = append(p.steps, s), p.pending&^explains
		case other:
			p.other(i)
		}
	}
	p.end()
	return p.steps
}

// linked reports whether one of some words is among the linking words and marks just before a word.
func (p *parser) linked(i int, words string) bool {
	const farthest = 4
	for j := i - 1; j >= i-farthest && (p.at(j).kind == link || oneOf(p.at(j).text, ": →")); j-- {
		if oneOf(p.at(j).text, words) {
			return true
		}
	}
	return false
}

// end finishes the current step.
func (p *parser) end() {
	if p.current.isMove() {
		p.current.times = max(1, p.current.times)
		p.steps = append(p.steps, p.current)
	} else {
		p.pending |= p.current.ties &^ (inItem | inRemark)
	}
	p.current, p.subject, p.parted = step{}, unnamed, false
}

// extend returns the current step, or else a new one.
func (p *parser) extend(same bool) *step {
	if !same {
		p.end()
	}
	if !p.current.isMove() {
		p.current.ties |= p.pending | p.lasting
	}
	p.pending, p.parted = 0, false
	return &p.current
}

// other passes over a word, such as "gently" in "slide 8 gently up". A direction later in the clause is still the tile's.
func (p *parser) other(i int) {
	if p.current.hasDirection || !p.current.has(commands) && !oneOf(p.at(i).text, auxiliaries) {
		p.end()
	}
	p.pending |= otherWords
}

func (p *parser) link(i int) {
	text := p.at(i).text
	if oneOf(text, "tile tiles piece") && !p.current.isMove() && p.current.mover == unnamed && p.at(i+1).kind != tile {
		p.current.mover = theTile
	}
	if oneOf(text, "above below") && !p.current.hasDirection && (p.current.tile != "" || p.current.mover != unnamed) {
		p.extend(true).side = new(map[string]board.Move{"above": board.Down, "below": board.Up}[text])
	}
	p.parted = p.parted || text == "and"
}

func (p *parser) mark(i int) {
	afterStep := p.current.isMove() && !p.parted
	switch text := p.at(i).text; text {
	case ",", "→":
		p.parted = !p.inObject
		p.pending &^= denies
	case ":", "—", "–":
		if afterStep && !p.inObject && (text == ":" || p.lasting.has(inItem)) {
			p.pending |= explains
		}
		p.parted = p.parted || p.current.hasDirection && !p.inObject
	case "(":
		if afterStep {
			p.pending, p.lasting = p.pending|explains, p.lasting|inRemark
		}
		p.parted = p.current.hasDirection
	case ")":
		if p.lasting.has(inRemark) {
			if !p.current.isMove() && p.current.mover == theBlank {
				p.nameMover(theBlank)
				p.current = step{}
			}
			p.pending &^= explains | otherWords | denies | supposes | retracts
		}
		if p.at(i+1).kind != direction || p.current.hasDirection {
			p.end()
		}
		p.lasting &^= inRemark
	case "{":
		p.inObject = p.at(i+2).text == ":"
	case "}":
		if p.inObject {
			p.end()
		}
		p.inObject = false
	default:
		if p.inObject || text == "\n" && p.at(i-1).text == ":" && !p.current.isMove() {
			return
		}
		p.end()
		p.pending = p.pending&^(supposes|denies|commands) | newSentence
		if text[0] == '\n' {
			p.lasting = 0
		}
		if text == "\n\n" {
			p.pending |= newParagraph
		}
	}
}

// resume goes back to a tile that has no direction yet, for the "it" of "Take 8. Slide it up."
func (p *parser) resume(i int) {
	last := len(p.steps) - 1
	if last >= 0 && !p.current.isMove() && p.linked(i, "it") && p.steps[last].tile != "" && !p.steps[last].hasDirection && p.steps[last].mover == theTile {
		p.current, p.steps = p.steps[last], p.steps[:last]
		p.current.times = 0
	}
}

// nameMover says what the last directions were of, as in "UL (moves of the blank)".
func (p *parser) nameMover(m mover) {
	for i := len(p.steps) - 1; i >= 0 && p.steps[i].hasDirection && p.steps[i].mover == unnamed; i-- {
		p.steps[i].mover = m
		if p.steps[i].has(otherWords | retracts | newSentence) {
			break
		}
	}
}

func (p *parser) direction(w word) {
	s := p.extend(!p.current.hasDirection && p.current.garbled == "")
	s.direction, s.hasDirection, s.inRun = w.move, true, w.inRun
	s.name = w.name
}

// tiles reads the tile at i, with those that are listed after it, and returns the place of the last.
func (p *parser) tiles(i int) int {
	s, text := &p.current, p.at(i).text
	count, isNumber := digits(text)
	switch named := p.linked(i, "tile piece with"); {
	case s.tile != "":
	case isNumber && s.hasDirection && !p.parted && !named && !p.namesTiles && p.at(i-1).kind == direction,
		isNumber && s.mover == theBlank && p.at(i-1).kind == blank && p.at(i+1).kind == direction,
		isNumber && s.hasDirection && p.at(i-1).text == "by":
		p.repeat(i, count)
		return i
	case s.hasDirection && !p.parted && (p.inObject || p.at(i+1).kind != direction) && !p.pending.has(explains),
		s.hasDirection && (p.linked(i, "with") || p.at(i-1).text == ":" && p.at(i+1).kind == mark),
		!s.hasDirection && (s.mover == theBlank && (!p.parted || p.at(i-1).text == "and") || s.isMove() && !p.parted):
		if !s.hasDirection && p.at(i+1).kind == direction {
			s.mover = theTile
		}
		p.extend(true).tile, p.subject = text, theTile
		return i
	}
	group, last := []string{text}, i
	for next := i + 1; next <= last+3; next++ {
		if w := p.at(next); w.kind == tile && (next > last+1 || p.at(next+1).kind != direction) {
			group, last = append(group, w.text), next
		} else if !oneOf(w.text, ", and tile") {
			break
		}
	}
	p.end()
	if !p.slides(i, last) {
		p.pending |= otherWords
		return last
	}
	way := last + 1
	for p.at(way).kind == link {
		way++
	}
	for k, text := range group {
		s = p.extend(false)
		s.tile, s.mover, p.subject = text, theTile, theTile
		if k < len(group)-1 && p.at(way).kind == direction { // "7 and 8 left"
			p.direction(p.at(way))
		}
	}
	return last
}

// slides reports whether the tiles from first to last are said to move, and are not only spoken of.
func (p *parser) slides(first, last int) bool {
	previous, next := first-1, last+1
	for p.at(previous).kind == link {
		previous--
	}
	for p.at(next).kind == link || oneOf(p.at(next).text, auxiliaries) {
		next++
	}
	switch following := p.at(next).kind; {
	case p.at(previous).kind == verb || following == direction || following == verb:
		return true
	case following == other || p.at(last+1).kind == other || p.at(next).cue.has(supposes|denies):
		return p.lasting.has(inRemark) && p.at(previous).text == "(" || last > first && len(p.steps) == 0
	}
	return p.at(previous).kind != other || last > first
}

func (p *parser) blank(i int) {
	isObject := p.current.isMove() && (!p.parted && !p.current.hasDirection || p.linked(i, "to into with toward towards onto") || p.at(i-1).kind == blank)
	if isObject || p.current.tile != "" && !p.current.hasDirection && p.at(i-1).text == "and" {
		p.subject, p.parted = theBlank, false
		return
	}
	if p.current.isMove() {
		p.end()
	}
	p.extend(true).mover, p.subject = theBlank, theBlank
}

func (p *parser) times(i int) {
	w := p.at(i)
	switch {
	case p.current.hasDirection && (w.inRun || !p.current.inRun) && (!p.parted || p.at(i+1).kind != direction):
		p.repeat(i, w.number)
	case !p.at(i-1).inRun && (p.at(i+1).kind == direction || p.at(i+1).text == "to"):
		p.extend(!p.current.hasDirection)
		p.repeat(i, w.number)
	default:
		p.garbled("a count that follows no single move")
	}
}

func (p *parser) repeat(i, count int) {
	if count < 1 || count > mostRepeats || p.current.times > 0 {
		p.current.garbled = "a count that is not from 1 to 999, or is given twice"
		return
	}
	p.current.times = count
	p.parted = p.current.hasDirection && p.at(i+1).kind == tile
	p.pending &^= explains
}

// garbled adds a step for what stands where a move would, but is none.
func (p *parser) garbled(text string) {
	p.extend(false).garbled = text
	p.end()
}

func (p *parser) cell(i int) {
	at, s := p.at(i).place, &p.current
	isRegion := !at.isPair && at.index < 0 && at.row < 0 && at.column < 0
	switch {
	case p.linked(i, "at in on") && !p.linked(i, "now") && (!s.hasDirection || p.subject == theBlank && s.mover != theBlank):
		at.of, at.when = p.subject, before
		if !s.isMove() && !s.has(commands) && !p.pending.has(commands) { // "the blank is at …" tells of the last move
			at.when = eitherMoment
			p.pending |= explains
		}
	case p.linked(i, "at in on"):
		at.of = p.subject
	case p.linked(i, "from"):
		at.of, at.when = s.mover, before
	case p.linked(i, "to into onto →"):
		at.of, at.when = s.mover, after
	case p.at(i+1).text == "→":
		at.of, at.when = s.mover, before
	case p.at(i+1).text == "tile" && p.at(i+2).kind == direction: // "the top left tile down"
		at.of, at.when, s.mover = theTile, before, cmp.Or(s.mover, theTile)
	}
	isTaken := slices.ContainsFunc(s.places, func(old place) bool { return old.of == at.of && old.when == at.when })
	isOpen := s.isMove() || s.mover != unnamed
	if !isOpen && (isRegion || p.pending.has(otherWords) && !p.pending.has(commands)) || s.isMove() && p.pending.has(otherWords) && isRegion {
		p.pending = p.pending&^explains | otherWords
		return
	}
	if isTaken && at.when != eitherMoment || p.parted && p.at(i-1).text == "," && s.places != nil {
		p.end()
	}
	if !s.isMove() && at.when == eitherMoment && !p.pending.has(explains) && !oneOf(p.at(i+1).text, "with and") { // a cell alone names the tile that slides
		at.of, at.when = cmp.Or(s.mover, theTile), before
	}
	s = p.extend(true)
	s.places = append(s.places, at)
}
