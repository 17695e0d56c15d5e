package text

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/taquin/taquin/internal/lazy"
)

// Limits on a value in brackets.
const (
	MaxDepth = 32
	maxValue = 16 << 20 // bytes
)

// Faults of a value in brackets.
var (
	ErrDeep     = fmt.Errorf("%w: brackets may nest %d deep", ErrLimit, MaxDepth)
	ErrUnclosed = errors.New("a bracket or a quote is not closed")
)

var (
	scalar = lazy.Regexp(`np\.(?:u?int|float)\d+\(([\d.-]+)\)|np\.str_\(('[^']*')\)`)
	call   = lazy.Regexp(`^\s*[A-Za-z_][\w.]*\(((?s).*?)(?:,\s*\w+=[^\]]*)?\)[\s.;]*$`)
)

// Unwrap drops the names that programs print around a list or a number:
// "array([1, 2], dtype=int8)" gives "[1, 2]", and Prolog's "s(1,2)" gives "(1,2)".
func Unwrap(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	text = scalar().ReplaceAllString(text, "$1$2")
	match := call().FindStringSubmatch(text)
	if match == nil || !strings.ContainsAny(match[1], ",[") {
		return text
	}
	list := "(" + match[1] + ")"
	for _, item := range Items(list) {
		if item == strings.TrimSpace(match[1]) && strings.ContainsAny(item[:1], "[(") {
			return item
		}
		break
	}
	return list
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

// Depth returns how many brackets are open at the end of a text, and the most that ever are.
func Depth(text string) (open, deepest int) {
	var n nesting
	n.scan(text)
	return n.depth, n.deepest
}

// TakeValue takes lines until their brackets are closed, and drops their comments.
func (l *Lines) TakeValue() (string, error) {
	var n nesting
	var text strings.Builder
	for last := l.Take().Text; ; last = l.Take().Text {
		// A # that stands before the end of a row is a cell.
		if code, comment, found := strings.Cut(last, "#"); found && !strings.Contains(last, `"`) {
			if open, _ := Depth(comment); open >= 0 {
				last = code
			}
		}
		last = withoutCodeComment(last)
		n.scan(last)
		switch {
		case n.deepest > MaxDepth:
			return "", ErrDeep
		case n.depth < 0:
			return "", errors.New("a bracket is closed that was not opened")
		case n.depth == 0 && text.Len() == 0:
			return last, nil
		case text.Len()+len(last) > maxValue:
			return "", fmt.Errorf("%w: a list may have %d MiB; write one entry a line", ErrLimit, maxValue>>20)
		}
		text.WriteString(last)
		if n.depth == 0 {
			return text.String(), nil
		}
		if n.quoted || !l.Has(0) || startsAfresh(last, l.Ahead[0].Text, n.depth) {
			return "", ErrUnclosed
		}
		text.WriteByte('\n')
	}
}

// withoutCodeComment drops a comment as C writes them from a line that has no quote before it.
func withoutCodeComment(line string) string {
	at := strings.IndexByte(line, '/')
	if at < 0 || strings.ContainsAny(line[:at], `"'`) {
		return line
	} else if strings.HasPrefix(line[at:], "//") {
		return line[:at]
	} else if _, after, closed := strings.Cut(line[at:], "*/"); closed && line[at+1] == '*' {
		return line[:at] + after
	}
	return line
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
		isObject := strings.ContainsAny(last, `:"'`) || strings.Contains(next, ":") // else these are rows, as C writes them
		return isObject && n.depth == 0 && last[0] == '{' && len(last) > 1 && strings.Count(last, "{") > strings.Count(last, "}")
	case '[':
		return n.depth == 0 && end != '[' && end != ',' && (end != ']' || n.deepest > depth)
	}
	return strings.Contains(next, "/") && !strings.ContainsAny(next, `"'`) && !strings.Contains(next, "//") && !strings.Contains(next, "/*")
}

// Items yields the offset and text of each item of a list that is in brackets
// or quotes. It ends at the first of another kind, which it yields with the rest.
func Items(list string) iter.Seq2[int, string] {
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
