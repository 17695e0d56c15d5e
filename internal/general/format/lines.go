// Package format reads puzzles and scrambles: taquin's own files, twsearch's,
// and the names of the built-in families.
package format

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
)

// Limits on input.
const (
	maxLine  = 64 << 10
	maxFile  = 8 << 20 // of a puzzle
	maxWords = 1 << 20 // in one scramble
)

// lines reads the lines that are not blank, as words without their comments.
type lines struct {
	*text.Lines
	limit int // on bytes, if above 0
	bytes int
	again bool

	text.Line // the current one
	words     []string
}

func newLines(r io.Reader, limit int) *lines {
	return &lines{Lines: text.NewLines(r, maxLine, 0), limit: limit}
}

// next moves to the next line, and reports whether there is one.
func (l *lines) next() bool {
	if l.again {
		l.again = false
		return true
	}
	for l.Has(0) {
		l.Line = l.Take()
		if l.bytes += len(l.Text) + 1; l.limit > 0 && l.bytes > l.limit {
			l.Err = spec.At(l.Number, fmt.Errorf("%w: a puzzle's file may have %d MiB", text.ErrLimit, l.limit>>20))
			return false
		} else if l.words = wordsOf(l.Text); len(l.words) > 0 {
			return true
		}
	}
	return false
}

// wordsOf returns the words of a line before any that starts with #.
func wordsOf(line string) []string {
	words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
	if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
		return words[:comment]
	}
	return words
}

// failure returns what ended the input early, if anything did.
func (l *lines) failure() error { return spec.At(l.Count+1, l.Err) }

// back makes next give the same line again.
func (l *lines) back() { l.again = true }

// rest returns the line from its i-th word on.
func (l *lines) rest(i int) string { return strings.Join(l.words[min(i, len(l.words)):], " ") }

// Read reads a puzzle in either format.
func Read(r io.Reader) (*spec.Spec, error) {
	l, s, read := newLines(r, maxFile), &spec.Spec{}, readNative
	if l.next() {
		if l.back(); l.words[0] == "Name" || l.words[0] == "Set" {
			read = readTWS
		}
	}
	err := read(l, s)
	if l.Err != nil {
		return nil, l.failure()
	} else if err == nil {
		err = s.Check()
	}
	if err != nil {
		return nil, spec.At(max(1, l.Number), err)
	}
	return s, nil
}
