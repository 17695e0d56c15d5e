package symbols

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/lazy"
)

var (
	named  = lazy.Regexp(`^(?:\w+\s*:?=|Out\[\d+\]:)\s*([\w.]*[\[({])`)
	cycles = lazy.Regexp(`^(?:\([^()\[\]]*\)\s*){2,}$`)
	digits = lazy.Regexp(`^\s*\d+\s*$`)
	item   = lazy.Regexp(`'[^']+'|"[^"]+"|‘[^’]+’|“[^”]+”|[^\s,;]+`)
	quoted = lazy.Regexp(`^(?:'([^']+)'|"([^"]+)"|‘([^’]+)’|“([^”]+)”)$`)
)

func isWord(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// bare returns a text without what a program puts around a list: "p = array([1, 2]);" gives "[1, 2]".
func bare(written string) string {
	if at := named().FindStringSubmatchIndex(written); at != nil {
		written = written[at[2]:]
	}
	if list := strings.TrimRight(text.Unwrap(written), "; "); list != "" && strings.ContainsAny(list[:1], "[({") {
		return list
	}
	return written
}

// IsTuple reports whether a text is a single (…), which is read as a list though it might be a cycle.
func IsTuple(written string) bool {
	written = trim(written)
	return strings.HasPrefix(written, "(") && strings.Count(written, "(") == 1 && strings.ContainsFunc(written, isWord)
}

// listItems returns the items of a list in brackets or of quoted words, or nil for another text.
// With no letter or digit, as in "(())", brackets are themselves the symbols.
func listItems(written string) (items []string, err error) {
	if !strings.ContainsFunc(written, isWord) && !strings.ContainsFunc(written, isSeparator) || !strings.ContainsAny(written, `[({'"‘“`) {
		return nil, nil
	}
	inside, opened := bare(written), byte(0)
	for len(inside) > 1 && slices.Contains([]string{"[]", "()", "{}"}, inside[:1]+inside[len(inside)-1:]) {
		inside, opened = strings.TrimSpace(inside[1:len(inside)-1]), inside[0]
	}
	items = item().FindAllString(inside, MaxSymbols+1)
	allQuoted, stray := true, ""
	for i, word := range items {
		if match := quoted().FindStringSubmatch(word); match != nil {
			items[i] = strings.Join(match[1:], "")
			continue
		}
		allQuoted = false
		if strings.ContainsAny(word, "[](){}") && (opened != 0 || len(items) > 1) && strings.ContainsFunc(word, isWord) {
			stray = word
		} else if word == "..." && opened != 0 {
			return nil, errors.New(`the list was printed with "..." for its middle: print it whole`)
		}
	}
	switch {
	case stray != "":
		return nil, fmt.Errorf("the bracket in %.40q belongs to no list: write one flat list, or cycles such as (1,2)(3,4)", stray)
	case opened == 0 && !allQuoted, len(items) == 0, !allQuoted && strings.ContainsAny(inside, "[](){}"):
		return nil, nil
	case len(items) == 1 && opened != '[' && !strings.Contains(inside, ","):
		return characters(items[0]), nil // (123) or "ABC"
	}
	return items, nil
}

// Besides spaces and commas, a mark may part the symbols. Those that words may hold do so only between numbers.
const (
	marks       = ";|；，、"
	numberMarks = "/:-"
)

// markOf returns the mark that parts a text, as in "4;1;3" or "4-1-3", or "" if none does.
func markOf(written string) string {
	for _, mark := range strings.Split(marks+numberMarks, "") {
		inside := strings.TrimSuffix(written, mark)
		parts := strings.Contains(inside, mark)
		for part := range strings.SplitSeq(inside, mark) {
			if strings.Contains(marks, mark) {
				parts = parts && strings.ContainsFunc(part, isWord)
			} else {
				parts = parts && digits().MatchString(part)
			}
		}
		if parts {
			return mark
		}
	}
	return ""
}

// plainItems splits a text that has no brackets.
func plainItems(written string) []string {
	if mark := markOf(written); mark != "" {
		written = strings.ReplaceAll(written, mark, " ")
	}
	if strings.ContainsFunc(written, isSeparator) {
		return strings.FieldsFunc(written, isSeparator)
	}
	return characters(written)
}

// parseCycles returns the cycles of "(1,2)(3,4,5)" or "(12)(345)", or nil for another text.
func parseCycles(written string) (all [][]string) {
	if written = bare(written); !cycles().MatchString(written) || !strings.ContainsFunc(written, isWord) {
		return nil
	}
	insides := strings.Split(strings.TrimSuffix(strings.ReplaceAll(written, ";", ","), ")"), ")")
	for i, inside := range insides {
		insides[i] = strings.TrimSpace(strings.TrimSpace(inside)[1:])
	}
	compact := !strings.ContainsFunc(strings.Join(insides, ""), isSeparator)
	for _, inside := range insides {
		all = append(all, strings.FieldsFunc(inside, isSeparator))
		if compact {
			all[len(all)-1] = characters(inside)
		}
	}
	return all
}

// movedBy returns the symbols that cycles permute. If they are whole numbers,
// those between them and 1, or 0, belong too, as cycle notation leaves out what stays in place.
func movedBy(cycles [][]string) ([]string, error) {
	words, first, last := slices.Concat(cycles...), 1, 0
	for _, word := range words {
		n, _ := strconv.Atoi(word)
		if n < 0 || strconv.Itoa(n) != word {
			return words, nil
		}
		first, last = min(first, n), max(last, n)
	}
	if last-first >= MaxSymbols {
		return nil, errTooMany
	}
	words = nil
	for n := first; n <= last; n++ {
		words = append(words, strconv.Itoa(n))
	}
	return words, nil
}

// permuted returns the set in order, with each symbol of a cycle replaced by the next.
func (s *Set) permuted(cycles [][]string) ([]Symbol, error) {
	next := map[Symbol]Symbol{}
	for _, words := range cycles {
		cycle, err := s.find(words)
		if err != nil {
			return nil, err
		}
		for i, symbol := range cycle {
			if next[symbol] != "" {
				return nil, fmt.Errorf("%.40s comes twice in the cycles, which must be disjoint", symbol)
			}
			next[symbol] = cycle[(i+1)%len(cycle)]
		}
	}
	if len(s.byText) < len(s.Symbols) {
		return nil, errors.New("cycles need distinct symbols")
	}
	word := slices.Sorted(slices.Values(s.Symbols))
	for i, symbol := range word {
		word[i] = cmp.Or(next[symbol], symbol)
	}
	return word, nil
}
