package verify

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/notation"
)

// Extract returns the final answer in a text of prose, as moves that [Play] reads, or "" if there is none.
// It never looks at the board, so it cannot pick a better answer than the writer's last.
//
// The answer is in the last <answer>…</answer> or \boxed{…}, or else after the last "answer:" or "answer is",
// or else it is the last run of two or more moves, or else the last move. docs/researchers.md has the whole rule.
//
// The result is directions if the answer has any. With the style [notation.Numbers], it is always the tiles.
func Extract(prose string, style notation.Style) string {
	if end := strings.LastIndex(prose, "</think>"); end >= 0 {
		prose = prose[end+len("</think>"):]
	}
	answer, marked := markedAnswer(prose)
	words := wordsOf(reduceLists(answer))
	runs := runsOf(words)
	directed := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.directions() == "" })
	onlyMoves := !slices.ContainsFunc(words, func(w word) bool { return w.kind == other })
	switch {
	case len(runs) == 0:
		return ""
	case marked && runs[0].tiles() != "" && (style == notation.Numbers || runs[0].directions() == "" && (len(runs[0]) > 1 || len(directed) == 0)):
		return runs[0].tiles()
	case len(directed) == 0 && (onlyMoves || style == notation.Numbers):
		return lastOf(runs, run.tiles)
	case style == notation.Numbers:
		return lastOf(directed, run.tiles)
	case marked && len(directed) > 0:
		return directed[0].directions()
	}
	return lastOf(directed, run.directions)
}

var (
	answerTag   = regexp.MustCompile(`(?is)<answer>(.*?)(?:</answer>|$)|\\boxed\{((?:[^{}]|\{[^{}]*\})*)`)
	answerLabel = regexp.MustCompile(`(?i)\banswer["'*_ ]*(?::|=|\bis\b|\r?\n)`)
	listItem    = regexp.MustCompile(`(?i)^[\s*#]*(?:(?:step|move) *\d+[.):]|\d+[.)][\s*]|[-•*] )`)
	// A token is a LaTeX command, a repeat count, a word, a remark in brackets, an arrow or a break.
	token   = regexp.MustCompile(`\\[A-Za-z]+|[x×*] ?\d+\b|[\pL\pN]+(?:['’]\pL+)?|[()↑←→↓]|\n\s*\n|\n`)
	letters = regexp.MustCompile(`^(?:[UDLR](?:[1-9]\d{0,2})?)+$|^[udlr]+$`)
	tileAnd = regexp.MustCompile(`^(\d+)([UDLR])$`)
)

// markedAnswer returns the part of a text that is marked as its answer, or else all of it.
func markedAnswer(text string) (answer string, marked bool) {
	if tags := answerTag.FindAllStringSubmatch(text, -1); tags != nil {
		last := tags[len(tags)-1]
		return last[1] + last[2], true
	} else if labels := answerLabel.FindAllStringIndex(text, -1); labels != nil {
		return text[labels[len(labels)-1][1]:], true
	}
	return text, false
}

// reduceLists cuts each item of a list down to its first moves, so that the items join into one run.
func reduceLists(text string) string {
	var lines []string
	lastItem := -1
	for line := range strings.Lines(text) {
		if mark := listItem.FindString(line); mark != "" {
			if lastItem >= 0 && strings.TrimSpace(strings.Join(lines[lastItem+1:], "")) == "" {
				lines = lines[:lastItem+1]
			}
			line, lastItem = line[len(mark):], len(lines)
			runs := runsOf(wordsOf(line))
			if i := slices.IndexFunc(runs, func(r run) bool { return r.directions() != "" }); i >= 0 {
				line = runs[i].String() + "\n"
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}

type kind int

const (
	other     kind = iota // ends a run
	paragraph             // so does an empty line
	direction             // its text is letters, perhaps with counts
	number
	repeat  // a number that is surely a count
	newline // parts a number from the direction before it
)

type word struct {
	kind kind
	text string
}

var (
	directions = map[string]string{
		"up": "U", "down": "D", "left": "L", "right": "R", "upward": "U", "downward": "D", "upwards": "U", "downwards": "D",
		"↑": "U", "↓": "D", "←": "L", "→": "R", `\uparrow`: "U", `\downarrow`: "D", `\leftarrow`: "L", `\rightarrow`: "R",
	}
	counts = map[string]string{"twice": "2", "thrice": "3"}
	// linking words may stand between the moves of a run.
	linking = strings.Fields("and blank cell empty finally first move next slide space step steps the then tile times to")
)

// wordsOf sorts the words of a text into kinds, and leaves out punctuation and linking words.
func wordsOf(text string) (words []word) {
	tokens := token.FindAllString(text, -1)
	// Beside other directions, an arrow to the right only leads from one move to the next.
	arrowLinks := slices.ContainsFunc(tokens, func(t string) bool {
		return unicode.IsLetter(rune(t[0])) && t[0] < unicode.MaxASCII && (directions[strings.ToLower(t)] != "" || letters.MatchString(t))
	}) || !strings.ContainsAny(text, "↑↓←") && !strings.Contains(text, "parrow") && !strings.Contains(text, "narrow") && strings.ContainsAny(text, "0123456789")
	inRemark := false
	for _, t := range tokens {
		lower := strings.ToLower(t)
		switch {
		case t[0] == '\n' && len(t) > 1:
			words, inRemark = append(words, word{paragraph, ""}), false
		case t == "\n":
			words, inRemark = append(words, word{newline, ""}), false
		case t == "(" || t == ")":
			inRemark = t == "(" && len(words) > 0 && words[len(words)-1].kind >= direction && words[len(words)-1].kind != newline
		case inRemark || arrowLinks && (t == "→" || t == `\rightarrow`) || slices.Contains(linking, lower):
		case directions[lower] != "":
			words = append(words, word{direction, directions[lower]})
		case t[0] == '\\':
		case letters.MatchString(t) && lower != "dull" && lower != "url":
			words = append(words, word{direction, strings.ToUpper(t)})
		case counts[lower] != "":
			words = append(words, word{repeat, counts[lower]})
		case isCount(t):
			words = append(words, word{number, t})
		case isCount(strings.TrimLeft(t, "x×* ")):
			words = append(words, word{repeat, strings.TrimLeft(t, "x×* ")})
		case tileAnd.MatchString(t) && isCount(t[:len(t)-1]):
			words = append(words, word{number, t[:len(t)-1]}, word{direction, t[len(t)-1:]})
		default:
			words = append(words, word{other, t})
		}
	}
	return words
}

// isCount reports whether a word is a number that could be a tile, or a count.
func isCount(text string) bool {
	_, err := strconv.ParseUint(text, 10, 24)
	return err == nil
}

// run is directions and numbers with no other word between them.
type run []word

func runsOf(words []word) (runs []run) {
	var r run
	for _, w := range append(words, word{}) {
		if w.kind >= direction && (w.kind != newline || r != nil) {
			r = append(r, w)
		} else if r != nil {
			runs, r = append(runs, r), nil
		}
	}
	return runs
}

// String returns a text that is read as the same run.
func (r run) String() string {
	var text strings.Builder
	for _, w := range r {
		text.WriteString(map[kind]string{repeat: "x"}[w.kind] + w.text + " ")
	}
	return text.String()
}

// directions returns the run's moves as letters. A number after a single direction repeats
// it, unless the line began with a number: then the numbers name the tiles.
func (r run) directions() string {
	const mostRepeats = 999
	var moves strings.Builder
	namesTiles := false
	for i, w := range r {
		first := i == 0 || r[i-1].kind == newline
		if first {
			namesTiles = w.kind == number
		}
		if w.kind == direction {
			moves.WriteString(w.text)
		} else if counted := w.kind == repeat || w.kind == number && !namesTiles; counted && !first && r[i-1].kind == direction && len(r[i-1].text) == 1 {
			if times, _ := strconv.Atoi(w.text); times > 1 && times <= mostRepeats {
				moves.WriteString(strconv.Itoa(times))
			}
		}
	}
	return moves.String()
}

// tiles returns the run's numbers.
func (r run) tiles() string {
	var tiles []string
	for _, w := range r {
		if w.kind == number {
			tiles = append(tiles, w.text)
		}
	}
	return strings.Join(tiles, " ")
}

// lastOf writes the last run that has two moves or more, or else the last of all. A lone "right" or "8" is often no move.
func lastOf(runs []run, write func(run) string) (moves string) {
	for _, r := range slices.Backward(runs) {
		if written := write(r); len(written) > 1 && !isCount(written) {
			return written
		} else if moves == "" {
			moves = written
		}
	}
	return moves
}
