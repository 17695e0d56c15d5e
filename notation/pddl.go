package notation

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/internal/format/pddl"
)

// pddl reads a planning problem, with the comments above it.
func (r *reader) pddl() bool {
	const mostComments = 200
	start := 0
	for ; ; start++ {
		if start > mostComments || start == 0 && !r.has(0) || !r.hasSoon(start) {
			return false
		}
		text := strings.TrimLeft(r.ahead[start].text, " \t\ufeff")
		if opensDefinition(text) {
			break
		} else if text != "" && text[0] != ';' {
			return false
		}
	}
	for range start {
		r.take()
	}
	entry, parser := Entry{Line: r.ahead[0].number}, pddl.NewParser()
	var fault error
	for length := 0; ; {
		next := r.take()
		if length += len(next.text) + 1; length > maxText {
			r.fail(entry, fmt.Errorf("%w: a PDDL problem may have %d MiB", ErrLimit, maxText>>20))
			r.stopped = true
			return true
		}
		if err := parser.Line(next.text); err != nil && fault == nil {
			fault = &LineError{Line: next.number, Err: err}
		}
		if parser.Done() || !r.has(0) || opensDefinition(r.ahead[0].text) {
			break
		}
	}
	problem, err := parser.Problem()
	if problem.Name != "" {
		entry.ID = problem.Name
	}
	if fault != nil {
		err = fault
	}
	entry.Board, entry.Format = problem.Board, string(problem.Encoding)
	r.emit(entry, Goal{tiles: problem.Goal.String()}, err)
	return true
}

func opensDefinition(text string) bool {
	const keyword = "define"
	text, ok := strings.CutPrefix(strings.TrimLeft(text, " \t\ufeff"), "(")
	text = strings.TrimLeft(text, " \t")
	return ok && len(text) >= len(keyword) && strings.EqualFold(text[:len(keyword)], keyword)
}
