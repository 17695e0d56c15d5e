package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/notation"
)

// Limits on an answer in prose.
const (
	maxProse       = 1 << 20 // bytes, after the reasoning is dropped
	maxAnswerMoves = 1 << 22
	mostRepeats    = 999 // of one move, as in plain moves
)

// Extract returns the moves of the final answer in a text of prose, as [Play] reads them, or "" if there are none to write.
// They lack whatever else the answer says, such as the 8 of "slide 8 up", so score an answer with [PlayAnswer].
//
// The result is directions if every move has one, and else the tiles. With the style [notation.Numbers], it is always the tiles.
func Extract(prose string, style notation.Style) string {
	found, _ := findAnswer(prose, style, nil)
	return found.written(style)
}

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

// fault says why a telling is not of an answer's moves, or is "". isFrom reports whether it is true of those from a place on.
func (t telling) fault(moves int, isFrom func(start int) bool) string {
	switch {
	case t.whole && (t.length != moves || !isFrom(0)):
		return "the answer offers other moves as well"
	case !t.whole && !isFrom(t.end-t.length) && (!t.loose || !isFrom(0)):
		return fmt.Sprintf("what is said after move %d is not true of the moves", t.end)
	}
	return ""
}

// aside is a total or a drawing, after so many of an answer's moves.
type aside struct {
	step
	at int
}

// scope is how clearly a text is marked as the answer.
type scope int

const (
	unmarked scope = iota
	labelled       // it follows "Answer:", and may go on to other things
	enclosed       // by tags or a box
)

var (
	answerTag   = regexp.MustCompile(`(?is)<answer>(.*?)(?:</answer>|$)|\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)`)
	answerLabel = regexp.MustCompile(`(?i)\banswer["'*_ ]*(?::|=|\bis\b:?|\r?\n)`)
)

// markedAnswer returns the part of a text that is marked as its answer, or else all of it.
func markedAnswer(text string) (string, scope, error) {
	if end := strings.LastIndex(text, "</think>"); end >= 0 {
		text = text[end+len("</think>"):]
	}
	scope := unmarked
	if tags := answerTag.FindAllStringSubmatch(text, -1); tags != nil {
		last := tags[len(tags)-1]
		text, scope = last[1]+last[2], enclosed
	} else if labels := answerLabel.FindAllStringIndex(text, -1); labels != nil {
		text, scope = text[labels[len(labels)-1][1]:], labelled
	}
	if len(text) > maxProse {
		return "", scope, fmt.Errorf("%w: an answer in prose may have %d MiB", notation.ErrLimit, maxProse>>20)
	}
	return text, scope, nil
}

// checkLength limits the moves with their repeats. A move counts as many times as its weight, which for a name is its bytes.
func checkLength(steps []step, weight func(step) int) error {
	var length int64
	for _, s := range steps {
		length += int64(s.times) * int64(weight(s))
	}
	if length > maxAnswerMoves {
		return fmt.Errorf("%w: an answer in prose may have %d moves", notation.ErrLimit, maxAnswerMoves)
	}
	return nil
}

// findAnswer returns the final answer for a sliding board.
func findAnswer(prose string, style notation.Style, labels notation.Labels) (*answer, error) {
	text, scope, err := markedAnswer(prose)
	if err != nil {
		return new(answer), err
	}
	words := wordsOf(text, labels)
	steps := stepsOf(words, style == notation.Numbers)
	if err := checkLength(steps, func(step) int { return 1 }); err != nil {
		return new(answer), err
	}
	answers := group(steps, scope)
	// Numbers among other words are often no moves.
	if scope == unmarked && style != notation.Numbers && slices.ContainsFunc(words, func(w word) bool { return w.kind == other }) ||
		slices.ContainsFunc(answers, (*answer).isExplicit) && scope == labelled && answers[0].length == 1 {
		answers = slices.DeleteFunc(answers, func(a *answer) bool { return !a.isExplicit() })
	}
	if scope == unmarked && style == notation.Numbers {
		answers = slices.DeleteFunc(answers, func(a *answer) bool { return !a.namesTiles() })
	}
	return final(answers, scope), nil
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

// group sorts steps into the answers that a text gives, one after another.
func group(steps []step, scope scope) (answers []*answer) {
	var early []aside // totals that come before their moves
	denied := false
	for _, s := range steps {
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
	return answers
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
	isNextCommand := s.has(commands) && s.has(newSentence) && s.tile != "" && last.tile != ""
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

// falseTotal describes a count of the moves that is not their length, if there is one. A count between moves, or in an item, may be of only some.
func (a *answer) falseTotal(length int) string {
	for _, said := range a.asides {
		if said.total == nil {
			continue
		}
		ofItem := said.has(inItem) && *said.total == a.steps[len(a.steps)-1].times
		ofAll := said.at == 0 || said.at == a.length && !ofItem
		if ofAll && *said.total != length {
			return fmt.Sprintf("the answer counts its moves as %d, not %d", *said.total, length)
		}
	}
	return ""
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
