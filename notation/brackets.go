package notation

import (
	"errors"
	"strings"

	plain "github.com/taquin/taquin/internal/format/text"
)

// naming matches the start of "start = [" in a program, and of "Out[3]: [" in a notebook.
var naming = lazy(`^\s*(?:[A-Za-z_]\w*\s*=|Out\[\d+\]:)\s*([a-z.]*[\[({])`)

// call matches the start of "array([" or of a Prolog term.
var call = lazy(`^[A-Za-z_][\w.]*\([\[(]`)

// unnamed returns a line without the name that is given to its list, unless it is the name of a goal.
func unnamed(text string) string {
	start := text[:min(len(text), 80)]
	if !strings.ContainsAny(start, "=:") {
		return text
	}
	if at := naming().FindStringSubmatchIndex(start); at != nil && !namesGoal(start[:at[2]]) {
		return text[at[2]:]
	}
	return text
}

func depthOf(text string) int {
	_, deepest := plain.Depth(text)
	return deepest
}

// opensValue reports whether a line starts an object or a list, other than a
// flat list of numbers on one line: that may be a board or only a row.
func opensValue(text string) bool {
	text = strings.TrimLeft(text, " \t\ufeff")
	if text == "" || !strings.ContainsRune("[({", rune(text[0])) && (text[0] < 'A' || !call().MatchString(text)) {
		return false
	}
	if text[0] == '{' && (strings.Contains(text, ":") || !strings.Contains(text, "}")) {
		return true
	}
	open, deepest := plain.Depth(plain.Unwrap(text))
	return open != 0 || deepest > 1 || isList(text)
}

// brackets reads an object, a board in brackets, or a list of either.
func (r *reader) brackets() bool {
	if r.Ahead[0].Text = unnamed(r.Ahead[0].Text); !opensValue(r.Ahead[0].Text) {
		return false
	}
	entry := Entry{Line: r.Ahead[0].Number}
	text, err := r.TakeValue()
	if err != nil {
		r.emit(entry, Goal{}, err)
		r.stopped = r.stopped || errors.Is(err, ErrLimit)
		return true
	}
	text = strings.TrimRight(strings.TrimLeft(text, " \t\ufeff"), " \t,;")
	if text[0] != '{' {
		text = plain.Unwrap(text)
	}
	if !isList(text) && !r.isListOfOne(text) {
		r.value(entry, text)
		return true
	}
	counted := 0
	for offset, item := range plain.Items(text) {
		entry.Line += strings.Count(text[counted:offset], "\n")
		counted = offset
		if r.value(entry, item); r.stopped {
			break
		}
	}
	return true
}

// isListOfOne reports whether "[[…]]" is a batch of one flat list, as NumPy
// prints it, and not a board of one row, which is far less likely.
func (r *reader) isListOfOne(text string) bool {
	if strings.Count(text, "[") != 2 || depthOf(text) != 2 {
		return false
	}
	inner := scanRow(text)
	_, err := r.options.fromList(inner.tiles(), inner.spelling)
	return err == nil && len(inner.tiles()) > 4 || r.options.Size.Cells() == len(inner.tiles())
}

// value emits an object or a board.
func (r *reader) value(entry Entry, value string) {
	switch {
	case value[0] == '{' && strings.Contains(value, ":"):
		object, err := plain.ParseObject(value)
		object.Line = entry.Line
		r.record(object, err)
	default:
		err := entry.set(r.options.parseField(plain.Unquote([]byte(value))))
		r.emit(entry, Goal{}, err)
	}
}

// isList reports whether a value in brackets holds boards, and not the rows or
// tiles of one. Rows do not repeat each other's tiles.
func isList(text string) bool {
	if !strings.ContainsAny(text[1:], `[({"`) || text[0] == '{' && strings.Contains(text, ":") {
		return false
	}
	var top row
	var first []int
	for _, item := range plain.Items(text) {
		if first == nil && (item[0] == '{' && strings.Contains(item, ":") || depthOf(plain.Unwrap(item)) > 1) {
			return true
		}
		r := scanRow(plain.Unwrap(item))
		if first == nil {
			if item[0] == '"' && r.split() != nil {
				return true
			}
			if top, first = r, r.tiles(); len(first) < 4 {
				return false
			}
			continue
		}
		g := grid{}
		g.add(top)
		return 2*g.known(r.tiles()) > min(len(first), len(r.tiles())) && (g.seen[0] && len(first) > 4 || g.complete() || g.isBoard())
	}
	return false
}
