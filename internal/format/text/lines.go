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
	"time"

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
	pause   time.Duration
	buffer  []byte
	rest    string     // what has been read beyond the lines ahead
	reading chan chunk // a read that outlasted a pause
	ended   bool
	afterCR bool
}

type chunk struct {
	text string
	err  error
}

// NewLines reads lines of up to maxLine bytes. If pause is above 0,
// [Lines.HasSoon] gives up after so long a silence.
func NewLines(r io.Reader, maxLine int, pause time.Duration) *Lines {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return &Lines{MaxLine: maxLine, MaxObject: maxLine, source: decoded, pause: pause, buffer: make([]byte, 4096)}
}

// ReadAll returns a whole input of up to limit bytes. It reads in parts, so that
// one that is refused takes no more memory than the limit.
func ReadAll(r io.Reader, limit int) (string, error) {
	var parts []string
	l := NewLines(r, limit, 0)
	for length := 0; !l.ended; {
		l.accept(l.read())
		if parts, length = append(parts, l.rest), length+len(l.rest); length > limit {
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

// HasSoon is like Has, but gives up if the input pauses before that line.
func (l *Lines) HasSoon(i int) bool {
	for l.pause > 0 && !l.AtHand(i) && !l.ended {
		if l.reading == nil {
			reading := make(chan chunk, 1)
			l.reading = reading
			go func() { reading <- l.read() }()
		}
		select {
		case c := <-l.reading:
			l.reading = nil
			l.accept(c)
		case <-time.After(l.pause):
			return false
		}
	}
	return l.Has(i)
}

// AtHand reports whether the line Ahead[i], or the one before, has begun to come.
func (l *Lines) AtHand(i int) bool {
	l.skipLF()
	return len(l.Ahead) > i || l.rest != ""
}

// HasNow is like Has, but gives up at once if that line has not begun to come.
func (l *Lines) HasNow(i int) bool { return l.AtHand(i) && l.Has(i) }

// Take removes the first line ahead, which Has must have found.
func (l *Lines) Take() Line {
	first := l.Ahead[0]
	l.Ahead[0] = Line{}
	if len(l.Ahead) == 1 {
		l.Ahead = l.Ahead[:0]
	} else {
		l.Ahead = l.Ahead[1:]
	}
	return first
}

func (l *Lines) skipLF() {
	if l.afterCR && l.rest != "" {
		l.rest, l.afterCR = strings.TrimPrefix(l.rest, "\n"), false
	}
}

func (l *Lines) read() chunk {
	n, err := safeRead(l.source, l.buffer)
	if bytes.IndexByte(l.buffer[:n], 0) >= 0 {
		return chunk{err: errors.New("this is not text: it holds zero bytes (save it as UTF-8)")}
	}
	return chunk{string(l.buffer[:n]), err}
}

func (l *Lines) accept(c chunk) {
	l.rest, l.ended = c.text, c.err != nil
	if !errors.Is(c.err, io.EOF) {
		l.Err = c.err
	}
}

// next returns the next line. One that a failed read cut short is dropped.
func (l *Lines) next() (string, bool) {
	var parts []string
	for length := 0; ; {
		l.skipLF()
		end := lineEnd(l.rest)
		part := l.rest
		if l.rest = ""; end >= 0 {
			part, l.rest, l.afterCR = part[:end], part[end+1:], part[end] == '\r'
		}
		if end >= 0 && parts == nil {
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
		case l.reading != nil:
			l.accept(<-l.reading)
			l.reading = nil
		default:
			l.accept(l.read())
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
