package verify

// This file finds the unknown moves that look like plain words: the "jump" of "swap, jump, swap".

import (
	"fmt"
	"strings"
)

// sentence is what is known of the place that a reader of terms has reached.
type sentence struct {
	terms     []term
	scope     scope
	lastMove  string // of this sentence
	inList    bool
	explained bool // the rest of the sentence or item explains its moves
	remarks   int  // open brackets that follow a move
	anyMove   bool // in the text so far
	past      bool // a sentence or paragraph with moves has ended
}

// markUnknown garbles the words that stand where a move would, and those that change a move in a way that is not read.
func markUnknown(terms []term, scope scope) {
	s := sentence{terms: terms, scope: scope}
	for i := 0; i < len(terms); i++ {
		switch t := &terms[i]; t.kind {
		case direction:
			if s.isAside() && oneOf(s.at(i+1).text, "face layer slice") { // "R' (turn the R face back)"
				t.kind = link
			} else {
				s.lastMove, s.anyMove = t.text, true
			}
		case item:
			s.lastMove, s.inList, s.explained, s.remarks = "", true, false, 0
		case cue:
			s.explained = t.cue.has(explains) || s.explained && !t.cue.has(follows)
		case times:
			isKnown := s.isAside() && strings.Contains(s.lastMove, fmt.Sprint(t.number)) // "R2 (turn it twice)"
			if !isKnown && (s.lastMove != "" || scope == enclosed) {
				*t = term{kind: garbled, text: fmt.Sprint(t.number, " times"), number: 1}
			}
		case mark:
			s.mark(i)
		case other, link:
			i = s.words(i) - 1
		default:
		}
	}
}

func (s *sentence) at(i int) term {
	if i < 0 || i >= len(s.terms) {
		return term{kind: mark, text: "\n"}
	}
	return s.terms[i]
}

func (s *sentence) isAside() bool { return s.explained || s.remarks > 0 }

func (s *sentence) mark(i int) {
	switch text := s.at(i).text; text {
	case ",":
	case "(":
		if s.at(i-1).kind == direction {
			s.remarks++
		}
	case ")":
		s.remarks = max(0, s.remarks-1)
	case ":", "—":
		s.explained = s.explained || s.inList && s.lastMove != ""
	default:
		s.past = s.past || s.anyMove && text != "\n"
		if text[0] == '\n' {
			s.inList, s.remarks = false, 0
		}
		s.explained = s.inList && (s.explained || s.lastMove != "")
		s.lastMove = ""
	}
}

// words judges the plain words from start on, and returns where they end.
func (s *sentence) words(start int) (end int) {
	previous := s.at(start - 1)
	isEnglish := previous.kind == cue && !previous.cue.has(follows)
	for end = start; s.at(end).kind == other || s.at(end).kind == link; end++ {
		t := &s.terms[end]
		isEnglish = isEnglish || t.kind == link
		nearMove := s.lastMove != "" || s.at(end+1).kind == direction || s.at(end+2).kind == direction || s.scope == enclosed
		if nearMove && !s.isAside() && oneOf(strings.ToLower(t.text), modifiers) {
			t.kind, t.number = garbled, 1
		}
	}
	next := s.at(end)
	afterMove, beforeMove := previous.kind == direction, next.kind == direction
	isHeading := !afterMove && (next.text == ":" || next.kind == total || next.kind == drawing)
	isFarewell := next.text == "!" && s.lastMove == "" && s.anyMove
	amongMoves := afterMove && beforeMove
	if s.scope != unmarked {
		amongMoves = afterMove || beforeMove || !s.isAside() && (s.scope == enclosed || s.inList || !s.past || s.lastMove != "")
	}
	if amongMoves && !isEnglish && !isHeading && !isFarewell {
		s.terms[start].kind, s.terms[start].number = garbled, 1
	}
	return end
}
