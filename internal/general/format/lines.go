// Package format reads puzzles and scrambles: taquin's own files, those of twsearch, ksolve,
// GAP and cubing.js, lists of permutation arrays, and the names of the built-in families.
package format

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

// Limits on input, in bytes.
const (
	maxLine = 64 << 10 // in taquin's and twsearch's formats for a puzzle
	maxFile = 8 << 20  // of a puzzle, and of a line of scrambles
)

// lines reads the lines that are not blank, as words without their comments.
type lines struct {
	*text.Lines
	text.Line // the current one
	words     []string
}

func newLines(r io.Reader, limit int) *lines { return &lines{Lines: text.NewLines(r, limit)} }

// next moves to the next line, and reports whether there is one.
func (l *lines) next() bool {
	for l.Has(0) {
		l.Line = l.Take()
		if l.words = wordsOf(l.Text); len(l.words) > 0 {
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
func (l *lines) back() { l.Ahead = slices.Insert(l.Ahead, 0, l.Line) }

// rest returns the line from its i-th word on.
func (l *lines) rest(i int) string { return strings.Join(l.words[min(i, len(l.words)):], " ") }

// decoration matches a Markdown fence, and a line that is a comment as in JavaScript.
var decoration = lazy.Regexp("(?m)^[ \t]*(```|//)[^\r\n]*")

// Read reads a puzzle, and works out its format from the first line that is no comment.
func Read(r io.Reader) (*spec.Spec, error) {
	whole, err := text.ReadAll(r, maxFile)
	if err != nil {
		return nil, spec.At(1, err)
	}
	whole = decoration().ReplaceAllString(whole, "")
	s, l := &spec.Spec{}, newLines(strings.NewReader(whole), maxFile)
	read := readNative
	if l.next() {
		read = readerFor(l.words, whole)
	}
	l = newLines(strings.NewReader(whole), maxLine)
	if err = read(l, s); l.Err != nil {
		return nil, l.failure()
	} else if err == nil {
		err = s.Check()
	}
	if err != nil {
		return nil, spec.At(max(1, l.Number), err)
	}
	return s, nil
}

func readerFor(words []string, whole string) func(*lines, *spec.Spec) error {
	first := strings.Join(words, " ")
	assigns := len(words) > 1 && (words[1] == ":=" || words[1] == "=") && !strings.Contains(whole, "cells")
	switch {
	case words[0] == "Name" || words[0] == "Set":
		return readTWS
	case slices.Contains(nativeKeywords, strings.TrimSuffix(strings.ToLower(words[0]), ":")) && !assigns:
		return readNative
	case santaRow().MatchString(first):
		return readSanta
	case opensLiteral().MatchString(first) && !tuplesAreCycles(whole):
		return readLiteral
	case strings.Contains(whole, ":=") || strings.Contains(first, "Group(") || strings.ContainsAny(first[:1], "(["):
		return readGAP
	}
	return readNative
}

// all takes the rest of the input, without its comments, for formats in which lines mean nothing.
func (l *lines) all() string {
	var whole strings.Builder
	l.MaxLine, l.MaxObject = maxFile, maxFile
	for l.Has(0) {
		line := l.Take().Text
		if code, _, _ := strings.Cut(line, "#"); strings.Count(code, `"`)%2 == 0 && strings.Count(code, "'")%2 == 0 {
			line = code
		}
		whole.WriteString(line + "\n")
	}
	return whole.String()
}
