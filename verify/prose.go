package verify

// An answer in prose is read in five stages. Only the second and the last depend on the kind of puzzle.
//
//  1. markedAnswer finds the part of the text that is marked as the answer.
//  2. A scanner sorts it into words (words.go), with the phrases of a sliding board (slides.go) or of moves with names (names.go).
//  3. A parser gathers the words into steps: all that is said of one move in one place (steps.go).
//  4. The steps are grouped into answers, and one of those counts (answer.go).
//  5. A referee makes its moves, and checks all that is said of them (referee.go).

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/lazy"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Limits on an answer in prose.
const (
	maxProse       = 1 << 20 // bytes, after the reasoning is dropped
	maxAnswerMoves = 1 << 22
	mostRepeats    = 999 // of one move, as in plain moves
)

// AnswerOptions says how to read an answer in prose. The zero value suits most.
type AnswerOptions struct {
	// Style is the convention for a direction that does not say what moves. If it is empty, it is chosen as by [Play].
	Style notation.Style
	// Labels is what the answer calls the tiles.
	Labels notation.Labels
	// Metric is how the answer counts, if it says how many moves it has.
	Metric search.Metric
}

// PlayAnswer finds the final answer in prose, such as a language model's reply, and replays it.
// It also returns the moves that it found, in the replay's style.
//
// The answer solves the board only if all that it says of its moves is true: each tile, direction,
// cell and count, and each board that it draws. docs/researchers.md has the rules.
func PlayAnswer(b, goal board.Board, prose string, options AnswerOptions) (best Replay, moves string, err error) {
	if _, err := Play(b, goal, "", options.Style); err != nil {
		return Replay{}, "", err
	}
	a, err := findAnswer(prose, options.Style, options.Labels)
	if err != nil {
		return Replay{}, "", err
	}
	if options.Style == notation.Numbers && !a.namesTiles() {
		a = new(answer)
	}
	for i, how := range a.readings(options.Style) {
		r := boardReferee{AnswerOptions: options, reading: how, size: b.Size(), tiles: b.Tiles(), blank: b.Blank()}
		replay, err := r.replay(a, b, goal)
		if err != nil {
			return Replay{}, "", err
		}
		if i == 0 || replay.Solves || len(replay.Moves) > len(best.Moves) {
			best = replay
		}
		if best.Solves {
			break
		}
	}
	onlyTiles := len(a.steps) > 0 && !slices.ContainsFunc(a.steps, func(s step) bool { return s.tile == "" }) &&
		slices.ContainsFunc(a.steps, func(s step) bool { return !s.hasDirection })
	if options.Style == notation.Numbers || options.Style == "" && onlyTiles {
		best.Style = notation.Numbers
	}
	moves = a.written(best.Style)
	if moves == "" {
		moves, _ = best.Style.Format(b, best.Moves) // identical tiles have no list of numbers
	}
	return best, moves, nil
}

// Extract returns the moves of the final answer in a text of prose, as [Play] reads them, or "" if there are none to write.
// They lack whatever else the answer says, such as the 8 of "slide 8 up", so score an answer with [PlayAnswer].
//
// The result is directions if every move has one, and else the tiles. With the style [notation.Numbers], it is always the tiles.
func Extract(prose string, style notation.Style) string {
	found, _ := findAnswer(prose, style, nil)
	return found.written(style)
}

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
	if lexicon.isMoves(text) && !numberedLine().MatchString(text) {
		return strings.TrimSpace(text), nil
	}
	answers, err := answersIn(stepsOf(lexicon.read(text, scope), false), scope)
	if err != nil {
		return "", err
	}
	if scope == unmarked {
		answers = slices.DeleteFunc(answers, func(a *answer) bool { return !a.isExplicit() })
	}
	r := nameReferee[S, M]{Kind: k, state: state, among: map[string]bool{}}
	return r.replay(final(answers, scope))
}

// findAnswer returns the final answer for a sliding board.
func findAnswer(prose string, style notation.Style, labels notation.Labels) (*answer, error) {
	text, scope, err := markedAnswer(prose)
	if err != nil {
		return new(answer), err
	}
	words := slideWords(text, labels)
	answers, err := answersIn(stepsOf(words, style == notation.Numbers), scope)
	if err != nil {
		return new(answer), err
	}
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

// scope is how clearly a text is marked as the answer.
type scope int

const (
	unmarked scope = iota
	labelled       // it follows "Answer:", and may go on to other things
	enclosed       // by tags or a box
)

var (
	numberedLine = lazy.Regexp(`(?m)^\s*(?:1\.|\*) `)
	answerTag    = lazy.Regexp(`(?is)<answer>(.*?)(?:</answer>|$)|\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)`)
	answerLabel  = lazy.Regexp(`(?i)\banswer["'*_ ]*(?::|=|\bis\b:?|\r?\n)`)
)

// markedAnswer returns the part of a text that is marked as its answer, or else all of it.
func markedAnswer(text string) (string, scope, error) {
	if end := strings.LastIndex(text, "</think>"); end >= 0 {
		text = text[end+len("</think>"):]
	}
	scope := unmarked
	if tags := answerTag().FindAllStringSubmatch(text, -1); tags != nil {
		last := tags[len(tags)-1]
		text, scope = last[1]+last[2], enclosed
	} else if labels := answerLabel().FindAllStringIndex(text, -1); labels != nil {
		text, scope = text[labels[len(labels)-1][1]:], labelled
	}
	if len(text) > maxProse {
		return "", scope, fmt.Errorf("%w: an answer in prose may have %d MiB", notation.ErrLimit, maxProse>>20)
	}
	return text, scope, nil
}
