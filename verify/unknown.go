package verify

// This file finds the unknown moves with names that look like plain words: the "jump" of "swap, jump, swap".

import (
	"fmt"
	"strings"
)

// sentence is what is known of the place that a reader of words has reached.
type sentence struct {
	wordList
	scope     scope
	lastMove  string // of this sentence
	inList    bool
	explained bool // the rest of the sentence or item explains its moves
	remarks   int  // open brackets that follow a move
	anyMove   bool // in the text so far
	past      bool // a sentence or paragraph with moves has ended
}

// markUnknown garbles the words that stand where a move would, and those that change a move in a way that is not read.
func markUnknown(words wordList, scope scope) {
	s := sentence{wordList: words, scope: scope}
	for i := 0; i < len(words); i++ {
		switch t := &words[i]; t.kind {
		case direction:
			if s.isAside() && oneOf(s.at(i+1).text, "face layer slice") { // "R' (turn the R face back)"
				*t = word{}
			} else {
				s.lastMove, s.anyMove = t.name, true
				t.inRun = s.followsMove(i) && t.name[0] != '('
			}
		case item:
			s.lastMove, s.inList, s.explained, s.remarks = "", true, false, 0
		case cue:
			s.explained = t.cue.has(explains) || s.explained && !t.cue.has(follows)
		case times:
			if s.at(i-1).kind == direction { // the parser repeats that move
				break
			}
			isKnown := s.isAside() && strings.Contains(s.lastMove, fmt.Sprint(t.number)) // "R2 (turn it twice)"
			*t = word{text: fmt.Sprint(t.number, " times")}
			if !isKnown && (s.lastMove != "" || scope == enclosed) {
				t.kind = garbled
			}
		case mark:
			s.mark(i)
		case other:
			i = s.plainWords(i) - 1
		default:
		}
	}
}

func (s *sentence) isAside() bool { return s.explained || s.remarks > 0 }

func (s *sentence) mark(i int) {
	switch text := s.at(i).text; text {
	case ",":
	case "(":
		if s.followsMove(i) {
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

// plainWords judges the plain words from start on, and returns where they end.
func (s *sentence) plainWords(start int) (end int) {
	previous := s.at(start - 1)
	isEnglish := previous.kind == cue && !previous.cue.has(follows)
	for end = start; s.at(end).kind == other; end++ {
		t := &s.wordList[end]
		isEnglish = isEnglish || oneOf(strings.ToLower(t.text), functionWords)
		nearMove := s.lastMove != "" || s.at(end+1).kind == direction || s.at(end+2).kind == direction || s.scope == enclosed
		if nearMove && !s.isAside() && oneOf(strings.ToLower(t.text), modifiers) {
			t.kind = garbled
		}
	}
	next := s.at(end)
	afterMove, beforeMove := s.followsMove(start), next.kind == direction
	isHeading := !afterMove && (next.text == ":" || next.kind == total || next.kind == drawing)
	isFarewell := next.text == "!" && s.lastMove == "" && s.anyMove
	amongMoves := afterMove && beforeMove
	if s.scope != unmarked {
		amongMoves = afterMove || beforeMove || !s.isAside() && (s.scope == enclosed || s.inList || !s.past || s.lastMove != "")
	}
	if amongMoves && !isEnglish && !isHeading && !isFarewell {
		s.wordList[start].kind = garbled
	}
	return end
}
