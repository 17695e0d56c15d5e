// Package symbols reads and writes permutations as people type them: 246351,
// BOOKKEEPER, "10 2 7", [3, 0, 2, 1] or (1,2)(3,4,5).
package symbols

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/taquin/taquin/internal/lazy"
)

// The limits on a text.
const (
	MaxBytes   = 4 << 20
	MaxSymbols = 250_000
)

// Symbol is a symbol's text behind a fixed-width place in its set's order. So
// symbols compare as they should, and print as they were typed.
type Symbol string

const placeWidth = 6

func (s Symbol) String() string { return string(s[placeWidth:]) }

// Set is symbols, which may repeat, and the way in which they were written.
type Set struct {
	Symbols []Symbol // in the order given
	// ByWords is set if the text may be a phrase, of which each word became a symbol.
	ByWords bool
	// Sorted is set if the symbols first appear in another order than the set's.
	Sorted bool

	options   Options
	separator string
	byText    map[string]Symbol
}

// Options says how a text is read.
type Options struct {
	// Characters makes each character a symbol, spaces too.
	Characters bool
	// KeepOrder orders the symbols as they first appear.
	KeepOrder bool
}

// Longer numbers are compared as text, since reading one takes quadratic time.
var number = lazy.Regexp(`^[+-]?[0-9]{1,100}(\.[0-9]{0,100})?$`)

var errTooMany = fmt.Errorf("there are more than %d symbols", MaxSymbols)

// Parse reads a list in brackets or two or more cycles. It splits any other text at its separators
// if it holds any, and otherwise into characters. Symbols that are all numbers are ordered as numbers.
func (o Options) Parse(text string) (*Set, error) {
	words, cycles, err := o.split(text)
	if cycles != nil {
		words, err = movedBy(cycles)
	}
	if err != nil {
		return nil, err
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(words)))
	if !slices.ContainsFunc(kinds, func(word string) bool { return !number().MatchString(word) }) {
		sortNumbers(kinds)
	}
	s := &Set{options: o, byText: make(map[string]Symbol, len(kinds))}
	if own := firstAppearances(words); o.KeepOrder {
		kinds = own
	} else {
		s.Sorted = !slices.Equal(kinds, own)
	}
	if !o.Characters {
		s.separator = separatorOf(text, words)
		s.ByWords = isPhrase(text, words)
	}
	for place, word := range kinds {
		s.byText[word] = Symbol(fmt.Sprintf("%0*d%s", placeWidth, place, word))
	}
	s.Symbols, err = s.find(words)
	if cycles != nil {
		s.Symbols, err = s.permuted(cycles)
	}
	return s, err
}

func firstAppearances(words []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		old := seen[word]
		seen[word] = true
		return old
	})
}

// isPhrase reports whether a text is no list, has spaces, and has a word of several letters.
func isPhrase(text string, words []string) bool {
	text = trim(text)
	items, _ := listItems(text)
	return items == nil && strings.Contains(text, " ") && slices.ContainsFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsLetter) && uniseg.GraphemeClusterCount(word) > 1
	})
}

// sortNumbers compares exactly only where floating point, which is far quicker, sees a tie.
func sortNumbers(words []string) {
	rough := func(word string) float64 {
		value, _ := strconv.ParseFloat(word, 64)
		return value
	}
	exact := func(word string) *big.Rat {
		value, _ := new(big.Rat).SetString(word)
		return value
	}
	slices.SortFunc(words, func(a, b string) int {
		if order := cmp.Compare(rough(a), rough(b)); order != 0 {
			return order
		}
		return cmp.Or(exact(a).Cmp(exact(b)), cmp.Compare(a, b))
	})
}

func isSeparator(c rune) bool { return c == ',' || unicode.IsSpace(c) }

// trim also drops the byte order mark with which Windows starts a file.
func trim(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")) }

// split returns the words of a text, and its cycles if it is written so.
func (o Options) split(text string) (words []string, cycles [][]string, err error) {
	if len(text) > MaxBytes {
		return nil, nil, fmt.Errorf("the symbols take more than %d MiB", MaxBytes>>20)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }) {
		return nil, nil, errors.New("the symbols are not printable UTF-8 text")
	}
	if o.Characters {
		words = characters(strings.TrimRight(strings.TrimPrefix(text, "\ufeff"), "\r\n"))
	} else if cycles = parseCycles(trim(text)); cycles != nil {
		words = slices.Concat(cycles...)
	} else if words, err = listItems(trim(text)); err != nil {
		return nil, nil, err
	} else if words == nil {
		words = plainItems(trim(text))
	}
	switch {
	case len(words) == 0:
		return nil, nil, errors.New("there are no symbols")
	case len(words) > MaxSymbols:
		return nil, nil, errTooMany
	}
	return words, cycles, nil
}

// characters stops just past the limit. It avoids uniseg.Graphemes, which links the tables of words, lines and sentences too.
func characters(text string) (words []string) {
	for state := -1; len(words) <= MaxSymbols && text != ""; {
		var word string
		word, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		words = append(words, word)
	}
	return words
}

// separatorOf returns what a text has between its words, for results to be written alike.
func separatorOf(text string, words []string) string {
	text = bare(trim(text))
	for _, separator := range []string{", ", ","} {
		if strings.Contains(text, separator) {
			return separator
		}
	}
	if mark := markOf(text); mark != "" && !slices.Contains(words, mark) && !strings.HasPrefix(text, "[") {
		return mark
	}
	if strings.ContainsFunc(text, isSeparator) || slices.ContainsFunc(words, func(word string) bool { return uniseg.GraphemeClusterCount(word) > 1 }) {
		return " "
	}
	return ""
}

// Pick reads a text whose symbols come from the set. Cycles permute the whole set.
func (s *Set) Pick(text string) ([]Symbol, error) {
	if symbol, ok := s.byText[trim(text)]; ok && !s.options.Characters { // 10 of "10 2 7" is not 1 and 0
		return []Symbol{symbol}, nil
	}
	words, cycles, err := s.options.split(text)
	if err != nil {
		return nil, err
	} else if cycles != nil {
		return s.permuted(cycles)
	}
	return s.find(words)
}

func (s *Set) find(words []string) ([]Symbol, error) {
	found := make([]Symbol, len(words))
	for i, word := range words {
		found[i] = s.byText[word]
		if found[i] == "" {
			return nil, fmt.Errorf("%.40q is not one of the symbols", word)
		}
	}
	return found, nil
}

// Format writes symbols the way the set's were written.
func (s *Set) Format(symbols []Symbol) string {
	words := make([]string, len(symbols))
	for i, symbol := range symbols {
		words[i] = symbol.String()
	}
	return strings.Join(words, s.separator)
}
