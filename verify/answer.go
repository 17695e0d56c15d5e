package verify

// This file groups steps into the answers that a text gives, and picks the one that counts.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/notation"
)

// answer is a sequence of moves, with all that is said about it.
type answer struct {
	steps     []step
	length    int // with repeats counted
	tellings  []telling
	asides    []aside
	explained int  // the length when the last telling began
	telling   bool // the last step went into a telling
	supposed  bool // it is only considered: "I could go up"
}

// telling is some of an answer's moves, told again: "UL, which slides 5 and then 8".
type telling struct {
	steps  []step
	length int
	end    int  // the answer's length so far. The telling is of the moves just before.
	loose  bool // it may instead be of the first moves
	whole  bool // it is offered in place of all the moves
	wanted int  // the moves that it is expected to have
}

// aside is a total or a drawing, after so many of an answer's moves.
type aside struct {
	step
	at int
}

// answersIn sorts steps into the answers that a text gives, one after another.
func answersIn(steps []step, scope scope) (answers []*answer, err error) {
	var early []aside // totals that come before their moves
	denied, room := false, int64(maxAnswerMoves)
	for _, s := range steps {
		room -= int64(s.times) * int64(max(1, len(s.name))) // a name is written out each time, so its bytes count
		if room < 0 {
			return nil, fmt.Errorf("%w: an answer in prose may have %d moves", notation.ErrLimit, maxAnswerMoves)
		}
		if s.name != "" && scope != unmarked && !s.has(otherWords) { // such moves go on after an empty line
			s.ties &^= newParagraph
		}
		denied = s.has(denies) || denied && !s.has(newSentence|newItem|otherWords|retracts|explains)
		var a *answer
		if len(answers) > 0 {
			a = answers[len(answers)-1]
		}
		switch {
		case denied:
		case !s.isMove():
			if s.total != nil && (a == nil || s.has(retracts) && scope == unmarked) {
				early = append(early, aside{step: s})
			} else if a != nil && !s.has(retracts|supposes) {
				a.asides = append(a.asides, aside{s, a.length})
			}
		case a == nil && s.has(explains) && !s.hasDirection && s.tile == "": // where the blank starts
		case a == nil || !a.take(s, scope):
			a = &answer{supposed: s.has(supposes)}
			if scope != unmarked || !s.has(newParagraph|retracts) {
				a.asides = early
			}
			early = nil
			a.add(s)
			answers = append(answers, a)
		}
	}
	return answers, nil
}

// take adds a step to the answer, as a further move or in a telling, unless it starts another answer.
func (a *answer) take(s step, scope scope) bool {
	var open *telling
	if a.telling {
		open = &a.tellings[len(a.tellings)-1]
	}
	adjoins := !s.has(otherWords | newParagraph | explains | retracts | supposes)
	last, untold := a.steps[len(a.steps)-1], a.length-a.explained
	// Within an item, "Up. Tile 5 rises." is one move, and "Slide 5. Slide 8." is two.
	isNextCommand := s.has(commands) && s.has(newSentence) && (s.name != "" || s.tile != "" && last.tile != "")
	describesItem := s.has(inItem) && !s.has(follows) && s.has(explains|otherWords|newSentence) && !isNextCommand
	// After a single move, "so next go left" goes on. After several, "this first slides 5" tells them again.
	goesOn := s.has(follows) && untold <= 1
	switch {
	case s.has(retracts) && scope == unmarked, s.has(firstItem) && scope == unmarked:
		return false
	case s.has(retracts) && (scope == enclosed || !s.has(newParagraph)):
		a.tell(s, telling{whole: true, wanted: maxAnswerMoves})
	case s.has(firstItem):
		a.tell(s, telling{loose: true, wanted: a.length})
	case open != nil && open.length < open.wanted && !s.has(explains) && (adjoins || s.has(follows|newItem)) &&
		open.steps[0].has(inRemark) == s.has(inRemark) && (open.loose || !s.has(newItem)):
		open.steps, open.length = append(open.steps, s), open.length+s.times
	case s.has(newItem) && (last.has(inItem) || scope != unmarked):
		a.add(s)
	case s.has(newItem):
		return false
	case s.has(inRemark), describesItem:
		a.tell(s, telling{wanted: max(1, untold)})
	case s.has(explains) && (scope != unmarked || !s.has(newParagraph) && !a.supposed) && !goesOn:
		a.tell(s, telling{loose: true, wanted: max(1, untold)})
	case scope == enclosed, adjoins, s.has(follows) && !s.has(supposes),
		!s.has(newParagraph|supposes) && (scope == labelled || s.has(commands) && !a.supposed):
		a.add(s)
	case scope == labelled:
		a.tell(s, telling{loose: true, wanted: a.length})
	default:
		return false
	}
	return true
}

// add appends a move. A bare direction is said of the same thing as the one before: "the blank goes down, then right".
func (a *answer) add(s step) {
	if n := len(a.steps); n > 0 && s.mover == unnamed && a.steps[n-1].hasDirection {
		s.mover = a.steps[n-1].mover
	}
	a.steps, a.length, a.telling = append(a.steps, s), a.length+s.times, false
}

func (a *answer) tell(s step, t telling) {
	t.steps, t.length, t.end = []step{s}, s.times, a.length
	a.tellings, a.explained, a.telling = append(a.tellings, t), a.length, true
}

// final picks the answer that counts. It never looks at the state, so it cannot pick a better one than the writer's last.
func final(answers []*answer, scope scope) *answer {
	if len(answers) == 0 {
		return new(answer)
	}
	if scope != unmarked {
		return answers[0]
	}
	// A lone "right", "8" or "A" is often no move.
	for _, a := range slices.Backward(answers) {
		if a.length > 1 || a.length == 1 && a.steps[0].has(commands) && a.steps[0].has(retracts) {
			return a
		}
	}
	return answers[len(answers)-1]
}

// isExplicit reports whether an answer has a direction, or a verb that makes its tiles or cells moves.
func (a *answer) isExplicit() bool {
	return slices.ContainsFunc(a.steps, func(s step) bool { return s.hasDirection || s.has(commands) && s.garbled == "" })
}

func (a *answer) namesTiles() bool {
	names := func(s step) bool { return s.tile != "" }
	return slices.ContainsFunc(a.steps, names) || slices.ContainsFunc(a.tellings, func(t telling) bool { return slices.ContainsFunc(t.steps, names) })
}

// convention returns the style, if that is one of directions, or else the one that the answer's first direction has.
func (a *answer) convention(style notation.Style) notation.Style {
	if style == notation.Tile || style == notation.Blank {
		return style
	}
	if len(a.steps) > 0 && a.steps[0].mover == theBlank {
		return notation.Blank
	}
	return notation.Tile
}

// written returns the moves as [Play] reads them, or "" if that takes the board.
func (a *answer) written(style notation.Style) string {
	var directions strings.Builder
	var tiles []string
	allDirections, allTiles := style != notation.Numbers, style == "" || style == notation.Numbers
	own := moverOf(a.convention(style))
	for _, s := range a.steps {
		_, isNumber := digits(s.tile)
		allDirections = allDirections && s.hasDirection && s.garbled == ""
		allTiles = allTiles && isNumber && s.times == 1 && s.garbled == ""
		if cmp.Or(s.mover, own) != own {
			s.direction = s.direction.Reverse()
		}
		directions.WriteByte(letters[s.direction])
		if s.times > 1 {
			directions.WriteString(strconv.Itoa(s.times))
		}
		tiles = append(tiles, s.tile)
	}
	switch {
	case allDirections:
		return directions.String()
	case allTiles:
		return strings.Join(tiles, " ")
	}
	return ""
}

func moverOf(style notation.Style) mover {
	if style == notation.Blank {
		return theBlank
	}
	return theTile
}
