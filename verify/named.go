package verify

// This file reads an answer in prose for a puzzle whose moves have any names. It gathers the terms of
// terms.go into steps, whose tile is the text of a move. The answer is then found as for a sliding board.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// ExtractSteps returns the final answer in a text of prose as text for k.ParseMoves, or "" if there is none.
//
// If the answer has an unknown move or says something false, the moves before that come with a [*notation.MoveError].
// Something false stands after the last move, so its Index is the Length.
// The state serves to check the states that the answer shows, and never to pick the answer. docs/researchers.md has the rules.
func ExtractSteps[S any, M comparable](k kind.Kind[S, M], state S, prose string) (moves string, err error) {
	if err := k.Check(state); err != nil {
		return "", err
	}
	text, scope, err := markedAnswer(prose)
	if err != nil {
		return "", err
	}
	lexicon := lexiconOf(k, state)
	if lexicon.isMoves(text) && !numberedLine.MatchString(text) {
		return strings.TrimSpace(text), nil
	}
	steps := namedSteps(lexicon.terms(text, scope), scope)
	if err := checkLength(steps, func(s step) int { return len(s.tile) }); err != nil {
		return "", err
	}
	answers := group(steps, scope)
	if scope == unmarked {
		answers = slices.DeleteFunc(answers, func(a *answer) bool { return !slices.ContainsFunc(a.steps, step.isNamed) })
	}
	a := final(answers, scope)
	written := repeated(a.steps)
	if known := slices.Index(written, ""); known >= 0 {
		unknown := a.steps[slices.IndexFunc(a.steps, func(s step) bool { return !s.isNamed() })]
		reason := fmt.Sprintf("%.60q cannot be read as a move", unknown.garbled)
		return strings.Join(written[:known], " "), &notation.MoveError{Index: known, Length: len(written), Reason: reason}
	}
	moves = strings.Join(written, " ")
	all, err := k.ParseMoves(state, moves)
	if err != nil {
		return moves, nil //nolint:nilerr // the caller meets this error when it reads the moves
	}
	err = errors.Join(checkTellings(a, written), checkAsides(k, state, a, written, search.Length(k.Metric(), all)))
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return moves, &notation.MoveError{Index: len(written), Length: len(written), Reason: reason}
	}
	return moves, nil
}

func (s step) isNamed() bool { return s.tile != "" }

// repeated returns the text of each move, which is empty for one that is garbled.
func repeated(steps []step) (written []string) {
	for _, s := range steps {
		written = append(written, slices.Repeat([]string{s.tile}, s.times)...)
	}
	return written
}

// checkTellings fails if moves that are told again are not the answer's. A loose telling may also name any one of them.
func checkTellings(a *answer, written []string) error {
	among := map[string]bool{}
	for _, move := range written {
		among[move] = true
	}
	for _, t := range a.tellings {
		told := repeated(t.steps)
		isFrom := func(start int) bool {
			return start >= 0 && start+len(told) <= len(written) && slices.Equal(told, written[start:start+len(told)])
		}
		if t.loose && len(told) == 1 && among[told[0]] {
			continue
		}
		if fault := t.fault(len(written), isFrom); fault != "" {
			return errors.New(fault)
		}
	}
	return nil
}

// checkAsides fails if the answer shows a wrong state, or counts its moves neither as they are written nor as the metric does.
func checkAsides[S any, M comparable](k kind.Kind[S, M], state S, a *answer, written []string, length int) error {
	if fault := a.falseTotal(length); fault != "" && a.falseTotal(len(written)) != "" {
		return errors.New(fault)
	}
	made := 0
	for _, said := range a.asides {
		if said.drawing == nil {
			continue
		}
		steps, err := k.ParseMoves(state, strings.Join(written[made:said.at], " "))
		if err == nil {
			state, err = k.Apply(state, steps...)
		}
		if err != nil {
			return err
		}
		made = said.at
		if said.drawing[0] != k.Format(state) {
			return fmt.Errorf("the state is not as shown after move %d", made)
		}
	}
	return nil
}

// namedSteps makes a step of each move, with what ties it to the one before.
func namedSteps(terms []term, scope scope) (steps []step) {
	var pending, lasting ties
	for i, t := range terms {
		switch t.kind {
		case direction, garbled, total, drawing:
			s := step{ties: pending | lasting, times: t.number}
			switch t.kind {
			case direction:
				s.tile = t.text
			case garbled:
				s.garbled = t.text
			case total:
				s.total, s.times = &t.number, 0
			default:
				s.drawing = []string{t.text}
			}
			if scope != unmarked && !s.has(otherWords) { // moves go on after an empty line
				s.ties &^= newParagraph
			}
			steps, pending = append(steps, s), pending&^explains
			if s.isMove() {
				pending = 0
			}
		case item:
			pending, lasting = pending&^(explains|denies|supposes)|newItem, inItem
			if t.number == 1 {
				pending |= firstItem
			}
		case cue:
			pending |= t.cue
		case verb:
			pending |= commands
		case mark:
			afterMove := i > 0 && terms[i-1].kind == direction
			switch t.text {
			case ",":
				pending &^= denies
			case ":", "—":
				if afterMove && (t.text == ":" || lasting.has(inItem)) {
					pending |= explains
				}
			case "(":
				if afterMove {
					pending, lasting = pending|explains, lasting|inRemark
				}
			case ")":
				if lasting.has(inRemark) {
					pending, lasting = 0, lasting&^inRemark
				}
			case "\n\n":
				pending |= newParagraph
				fallthrough
			case "\n":
				lasting = 0
				fallthrough
			default:
				pending = pending&^(supposes|denies|commands) | newSentence
			}
		default:
			pending |= otherWords
		}
	}
	return steps
}
