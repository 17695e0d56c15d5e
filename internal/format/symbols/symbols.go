// Package symbols reads and writes permutations as people type them: 246351,
// BOOKKEEPER or "10 2 7".
package symbols

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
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
	Symbols   []Symbol // in the order given
	separator string
	byText    map[string]Symbol
}

// Longer numbers are compared as text, since reading one takes quadratic time.
var number = regexp.MustCompile(`^[+-]?[0-9]{1,100}(\.[0-9]{1,100})?$`)

// Parse splits a text at spaces or commas if it holds any, and otherwise into
// characters. Symbols that are all numbers are ordered as numbers.
func Parse(text string) (*Set, error) {
	words, separator, err := split(text)
	if err != nil {
		return nil, err
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(words)))
	if !slices.ContainsFunc(kinds, func(word string) bool { return !number.MatchString(word) }) {
		sortNumbers(kinds)
	}
	s := &Set{separator: separator, byText: make(map[string]Symbol, len(kinds))}
	for place, word := range kinds {
		s.byText[word] = Symbol(fmt.Sprintf("%0*d%s", placeWidth, place, word))
	}
	s.Symbols, err = s.find(words)
	return s, err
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

func split(text string) (words []string, separator string, err error) {
	if len(text) > MaxBytes {
		return nil, "", fmt.Errorf("the symbols take more than %d MiB", MaxBytes>>20)
	}
	text = trim(text)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }) {
		return nil, "", errors.New("the symbols are not printable UTF-8 text")
	}
	if strings.ContainsFunc(text, isSeparator) {
		separator = " "
		if strings.Contains(text, ", ") {
			separator = ", "
		} else if strings.Contains(text, ",") {
			separator = ","
		}
		for word := range strings.FieldsFuncSeq(text, isSeparator) {
			if words = append(words, word); len(words) > MaxSymbols {
				break
			}
		}
	} else {
		for characters := uniseg.NewGraphemes(text); len(words) <= MaxSymbols && characters.Next(); {
			words = append(words, characters.Str())
		}
	}
	switch {
	case len(words) == 0:
		return nil, "", errors.New("there are no symbols")
	case len(words) > MaxSymbols:
		return nil, "", fmt.Errorf("there are more than %d symbols", MaxSymbols)
	}
	return words, separator, nil
}

// Pick reads a text whose symbols come from the set.
func (s *Set) Pick(text string) ([]Symbol, error) {
	if symbol, ok := s.byText[trim(text)]; ok { // 10 of "10 2 7" is not 1 and 0
		return []Symbol{symbol}, nil
	}
	words, _, err := split(text)
	if err != nil {
		return nil, err
	}
	return s.find(words)
}

func (s *Set) find(words []string) ([]Symbol, error) {
	found := make([]Symbol, len(words))
	for i, word := range words {
		if found[i] = s.byText[word]; found[i] == "" {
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
