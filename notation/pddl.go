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
		if start > mostComments || !r.Has(start) {
			return false
		}
		text := strings.TrimLeft(r.Ahead[start].Text, " \t\ufeff")
		if opensDefinition(text) {
			break
		} else if text != "" && text[0] != ';' {
			return false
		}
	}
	entry, parser := Entry{Line: r.Ahead[start].Number}, pddl.NewParser()
	for range start {
		r.Take()
	}
	var fault error
	for length := 0; ; {
		next := r.Take()
		if list, ok := strings.CutPrefix(strings.TrimSpace(next.Text), pddl.LabelsComment); ok {
			entry.listedLabels = list
		}
		length += len(next.Text) + 1
		if length > maxText {
			r.Abort(fmt.Errorf("%w: a PDDL problem may have %d MiB", ErrLimit, maxText>>20))
			return true
		}
		if err := parser.Line(next.Text); err != nil && fault == nil {
			fault = &LineError{Line: next.Number, Err: err}
		}
		if parser.Done() || !r.Has(0) || opensDefinition(r.Ahead[0].Text) {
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
	entry.Board, entry.Format, entry.Objects = problem.Board, string(problem.Encoding), problem.Objects
	r.takeBoard(entry, problem.Goal.String(), err)
	return true
}

func opensDefinition(text string) bool {
	const keyword = "define"
	text, ok := strings.CutPrefix(strings.TrimLeft(text, " \t\ufeff"), "(")
	text = strings.TrimLeft(text, " \t")
	return ok && len(text) >= len(keyword) && strings.EqualFold(text[:len(keyword)], keyword)
}
