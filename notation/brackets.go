package notation

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/taquin/taquin/internal/format/text"
)

var (
	errDeep     = fmt.Errorf("%w: brackets may nest %d deep", ErrLimit, maxDepth)
	errUnclosed = errors.New("a bracket or a quote is not closed")
)

// wrappers matches what NumPy and PyTorch print around a list or a number.
var wrappers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:np\.|numpy\.)?(?:array|matrix|tensor)\(((?s).*?\])[^\]]*\)\s*$` +
		`|np\.(?:u?int|float)\d+\(([\d.]+)\)`)
})

// unwrap turns "array([1, 2], dtype=int8)" into "[1, 2]".
func unwrap(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	return wrappers().ReplaceAllString(text, "$1$2")
}

// naming matches the start of "start = [" in a program, and of "Out[3]: [" in a notebook.
var naming = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[A-Za-z_]\w*\s*=|Out\[\d+\]:)\s*([a-z.]*[\[({])`)
})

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

// nesting follows brackets through a text, outside its double quotes.
type nesting struct {
	depth, deepest  int
	quoted, escaped bool
}

func (n *nesting) step(c byte) {
	switch {
	case n.escaped:
		n.escaped = false
	case n.quoted:
		n.quoted, n.escaped = c != '"', c == '\\'
	case c == '"':
		n.quoted = true
	case c == '[' || c == '(' || c == '{':
		n.depth++
		n.deepest = max(n.deepest, n.depth)
	case c == ']' || c == ')' || c == '}':
		n.depth--
	}
}

func (n *nesting) scan(text string) {
	for i := range len(text) {
		n.step(text[i])
	}
}

func depthOf(text string) int {
	var n nesting
	n.scan(text)
	return n.deepest
}

// opensValue reports whether a line starts an object or a list, other than a
// flat list of numbers on one line: that may be a board or only a row.
func opensValue(text string) bool {
	text = strings.TrimLeft(text, " \t\ufeff")
	if text == "" || !strings.ContainsRune("[({amnt", rune(text[0])) {
		return false
	}
	if text[0] == '{' && (strings.Contains(text, ":") || !strings.Contains(text, "}")) {
		return true
	}
	if name, _, ok := strings.Cut(text, "(["); text[0] >= 'a' && text[0] != '{' && (!ok || strings.Contains(name, " ")) {
		return false
	}
	var n nesting
	n.scan(unwrap(text))
	return n.depth != 0 || n.deepest > 1 || isList(text)
}

// brackets reads an object, a board in brackets, or a list of either.
func (r *reader) brackets() bool {
	if r.Ahead[0].Text = unnamed(r.Ahead[0].Text); !opensValue(r.Ahead[0].Text) {
		return false
	}
	entry := Entry{Line: r.Ahead[0].Number}
	text, err := r.takeValue()
	if err != nil {
		r.emit(entry, Goal{}, err)
		r.stopped = r.stopped || errors.Is(err, ErrLimit)
		return true
	}
	text = strings.TrimRight(strings.TrimLeft(text, " \t\ufeff"), " \t,;")
	if text[0] != '{' {
		text = unwrap(text)
	}
	if !isList(text) && !r.isListOfOne(text) {
		r.value(entry, text)
		return true
	}
	counted := 0
	for offset, item := range items(text) {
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
	return inner.err == nil && (isWholeList(inner.tiles()) || r.options.Size.Cells() == len(inner.tiles()))
}

// value emits an object or a board.
func (r *reader) value(entry Entry, value string) {
	switch {
	case value[0] == '{' && strings.Contains(value, ":"):
		object, err := text.ParseObject(value)
		object.Line = entry.Line
		r.record(object, err)
	default:
		var err error
		entry.Board, err = parseField(text.Unquote([]byte(value)), r.options.Size)
		r.emit(entry, Goal{}, err)
	}
}

// takeValue takes lines until their brackets are closed.
func (r *reader) takeValue() (string, error) {
	var n nesting
	var text strings.Builder
	for last := r.Take().Text; ; last = r.Take().Text {
		if !strings.Contains(last, `"`) {
			last = uncomment(last)
		}
		n.scan(last)
		switch {
		case n.deepest > maxDepth:
			return "", errDeep
		case n.depth < 0:
			return "", errors.New("a bracket is closed that was not opened")
		case n.depth == 0 && text.Len() == 0:
			return last, nil
		case text.Len()+len(last) > maxText:
			return "", fmt.Errorf("%w: a list may have %d MiB; write one board a line", ErrLimit, maxText>>20)
		}
		text.WriteString(last)
		if n.depth == 0 {
			return text.String(), nil
		}
		if n.quoted || !r.Has(0) || startsAfresh(last, r.Ahead[0].Text, n.depth) {
			return "", errUnclosed
		}
		text.WriteByte('\n')
	}
}

// startsAfresh reports whether next is a new entry after a line that was cut
// short, so that one broken line does not swallow the rest of a batch.
func startsAfresh(last, next string, depth int) bool {
	last = strings.TrimSpace(last)
	if next == "" || last == "" {
		return false
	}
	var n nesting
	n.scan(next)
	end := last[len(last)-1]
	switch next[0] {
	case '{':
		return n.depth == 0 && last[0] == '{' && len(last) > 1 && strings.Count(last, "{") > strings.Count(last, "}")
	case '[':
		return n.depth == 0 && end != '[' && end != ',' && (end != ']' || n.deepest > depth)
	}
	return strings.Contains(next, "/") && !strings.Contains(next, `"`)
}

// items yields the offset and text of each item of a list that is in brackets
// or quotes. It ends at the first of another kind, which it yields with the rest.
func items(list string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var n nesting
		start := -1
		for i := 1; i < len(list)-1; i++ {
			if start < 0 {
				if strings.IndexByte(" \t\n,", list[i]) >= 0 {
					continue
				}
				start = i
			}
			n.step(list[i])
			if n.depth == 0 && !n.quoted && strings.IndexByte(`])}"`, list[i]) >= 0 {
				if !yield(start, list[start:i+1]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(start, list[start:len(list)-1])
		}
	}
}

// isList reports whether a value in brackets holds boards, and not the rows or
// tiles of one. Rows do not repeat each other's tiles.
func isList(text string) bool {
	if !strings.ContainsAny(text[1:], `[({"`) || text[0] == '{' && strings.Contains(text, ":") {
		return false
	}
	var first []int
	for _, item := range items(text) {
		if first == nil && (item[0] == '{' && strings.Contains(item, ":") || depthOf(unwrap(item)) > 1) {
			return true
		}
		r := scanRow(unwrap(item))
		if first == nil {
			if item[0] == '"' && r.split() != nil {
				return true
			}
			if first = r.tiles(); len(first) < 4 {
				return false
			}
			continue
		}
		g := grid{}
		g.add(row{cells: first})
		return 2*g.known(r.tiles()) > min(len(first), len(r.tiles())) && g.seen[0] && (len(first) > 4 || g.complete())
	}
	return false
}
