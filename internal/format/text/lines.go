// Package text reads files as people save them: in UTF-8 or UTF-16, with any
// line ending, as lines, as TSV or CSV tables, or as JSON objects. The readers
// of boards and of puzzle states give the text its meaning.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrLimit is the kind of error for input that is past a limit.
var ErrLimit = errors.New("too large")

// Line is a line without its ending.
type Line struct {
	Number int // from 1
	Text   string
}

// Lines cuts an input at LF, CRLF or CR, and lets its reader look ahead.
type Lines struct {
	Ahead []Line // read and not yet taken
	Count int    // lines read
	Err   error  // what ended the input, unless it was its end
	// MaxLine is the most bytes in a line, and MaxObject in one that starts with "{".
	MaxLine, MaxObject int

	source  io.Reader
	buffer  []byte
	rest    string // what has been read beyond the lines ahead
	ended   bool
	afterCR bool
}

// NewLines reads lines of up to maxLine bytes.
func NewLines(r io.Reader, maxLine int) *Lines {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return &Lines{MaxLine: maxLine, MaxObject: maxLine, source: decoded, buffer: make([]byte, 4096)}
}

// Reset makes the lines those of a text.
func (l *Lines) Reset(text string) {
	*l = Lines{Ahead: l.Ahead[:0], MaxLine: len(text), MaxObject: len(text), rest: text, ended: true}
}

// ReadAll returns a whole input of up to limit bytes. It reads in parts, so that
// one that is refused takes no more memory than the limit.
func ReadAll(r io.Reader, limit int) (string, error) {
	var parts []string
	l := NewLines(r, limit)
	for length := 0; !l.ended; {
		l.read()
		parts, length = append(parts, l.rest), length+len(l.rest)
		if length > limit {
			return "", tooLong("the text", limit)
		}
	}
	return strings.Join(parts, ""), l.Err
}

func tooLong(what string, limit int) error {
	if limit < 1<<20 {
		return fmt.Errorf("%w: %s may have %d KiB", ErrLimit, what, limit>>10)
	}
	return fmt.Errorf("%w: %s may have %d MiB", ErrLimit, what, limit>>20)
}

// Has reports whether there is a line Ahead[i], and waits for it if need be.
func (l *Lines) Has(i int) bool {
	for len(l.Ahead) <= i {
		text, ok := l.next()
		if !ok {
			return false
		}
		l.Count++
		l.Ahead = append(l.Ahead, Line{l.Count, text})
	}
	return true
}

// Take removes the first line ahead, which Has must have found.
func (l *Lines) Take() Line {
	first := l.Ahead[0]
	const fewest = 8 // below which a copy is cheaper than the new memory that a moving slice needs
	l.Ahead[0] = Line{}
	if len(l.Ahead) < fewest {
		l.Ahead = append(l.Ahead[:0], l.Ahead[1:]...)
	} else {
		l.Ahead = l.Ahead[1:]
	}
	return first
}

// Abort ends the input with an error.
func (l *Lines) Abort(err error) { l.Ahead, l.rest, l.ended, l.Err = nil, "", true, err }

func (l *Lines) skipLF() {
	if l.afterCR && l.rest != "" {
		l.rest, l.afterCR = strings.TrimPrefix(l.rest, "\n"), false
	}
}

func (l *Lines) read() {
	n, err := safeRead(l.source, l.buffer)
	if bytes.IndexByte(l.buffer[:n], 0) >= 0 {
		n, err = 0, errors.New("this is not text: it holds zero bytes (save it as UTF-8)")
	}
	l.rest, l.ended = string(l.buffer[:n]), err != nil
	if !errors.Is(err, io.EOF) {
		l.Err = err
	}
}

// next returns the next line. One that a failed read cut short is dropped.
func (l *Lines) next() (string, bool) {
	var parts []string
	for length := 0; ; {
		l.skipLF()
		end := lineEnd(l.rest)
		part := l.rest
		l.rest = ""
		if end >= 0 {
			part, l.rest, l.afterCR = part[:end], part[end+1:], part[end] == '\r'
		}
		if parts == nil && (end >= 0 || l.source == nil && part != "") {
			return part, true
		} else if part != "" {
			parts, length = append(parts, part), length+len(part)
		}
		limit := l.MaxLine
		if parts != nil && parts[0][0] == '{' {
			limit = l.MaxObject
		}
		if length > limit {
			l.rest, l.ended, l.Err = "", true, tooLong("a line", limit)
			return "", false
		}
		switch {
		case end >= 0:
			return strings.Join(parts, ""), true
		case l.ended && (l.Err != nil || length == 0):
			return "", false
		case l.ended:
			return strings.Join(parts, ""), true
		default:
			l.read()
		}
	}
}

// lineEnd returns the place of the first CR or LF, or -1.
func lineEnd(text string) int {
	before, _, found := strings.Cut(text, "\n")
	if cr := strings.IndexByte(before, '\r'); cr >= 0 || !found {
		return cr
	}
	return len(before)
}
