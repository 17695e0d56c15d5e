// Package format reads puzzles and scrambles: taquin's own files, twsearch's,
// and the names of the built-in families.
package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/notation"
)

// Limits on input.
const (
	maxLine  = 64 << 10
	maxFile  = 8 << 20 // of a puzzle
	maxWords = 1 << 20 // in one scramble
)

// lines reads the lines that are not blank, without their comments.
type lines struct {
	scanner *bufio.Scanner
	afterCR bool
	again   bool
	bytes   int
	limit   int // on bytes, if above 0
	err     error

	number int
	text   string
	words  []string
}

func newLines(r io.Reader, limit int) *lines {
	l := &lines{scanner: bufio.NewScanner(transform.NewReader(r, textunicode.BOMOverride(transform.Nop))), limit: limit}
	l.scanner.Buffer(nil, maxLine)
	l.scanner.Split(l.cut)
	return l
}

// cut ends a line at LF, CRLF or CR, without waiting for what follows a CR.
func (l *lines) cut(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		data, advance = data[1:], 1
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		l.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	} else if atEOF && len(data) > 0 {
		return advance + len(data), data, nil
	}
	return 0, nil, nil
}

// next moves to the next line, and reports whether there is one.
func (l *lines) next() bool {
	if l.again {
		l.again = false
		return true
	}
	for l.err == nil && l.scanner.Scan() {
		l.number++
		l.text = l.scanner.Text()
		if l.bytes += len(l.text) + 1; l.limit > 0 && l.bytes > l.limit {
			l.err = l.errorf("%w: a puzzle's file may have %d MiB", notation.ErrLimit, l.limit>>20)
			return false
		} else if strings.ContainsRune(l.text, 0) {
			l.err = l.errorf("this is not text: it holds zero bytes (save it as UTF-8)")
			return false
		}
		l.words = strings.FieldsFunc(l.text, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
		if comment := slices.IndexFunc(l.words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
			l.words = l.words[:comment]
		}
		if len(l.words) > 0 {
			return true
		}
	}
	if err := l.scanner.Err(); l.err == nil && errors.Is(err, bufio.ErrTooLong) {
		l.err = spec.At(l.number+1, fmt.Errorf("%w: a line may have %d KiB", notation.ErrLimit, maxLine>>10))
	} else if l.err == nil {
		l.err = spec.At(l.number+1, err)
	}
	return false
}

// back makes next give the same line again.
func (l *lines) back() { l.again = true }

// rest returns the line from its i-th word on.
func (l *lines) rest(i int) string { return strings.Join(l.words[min(i, len(l.words)):], " ") }

func (l *lines) errorf(format string, args ...any) error {
	return spec.At(max(1, l.number), fmt.Errorf(format, args...))
}

// Read reads a puzzle in either format.
func Read(r io.Reader) (*spec.Spec, error) {
	l, s, read := newLines(r, maxFile), &spec.Spec{}, readNative
	if l.next() {
		if l.back(); l.words[0] == "Name" || l.words[0] == "Set" {
			read = readTWS
		}
	}
	err := read(l, s)
	if l.err != nil {
		return nil, l.err
	} else if err == nil {
		err = s.Check()
	}
	if err != nil {
		return nil, spec.At(max(1, l.number), err)
	}
	return s, nil
}
