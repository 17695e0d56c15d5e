package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
)

// header reports whether a line is that of a table of scrambles. "Start" alone is rather a title.
func (r *ScrambleReader) header(line string) (text.Header, bool) {
	h, ok := text.ParseHeader(line, r.fields...)
	return h, ok && !strings.HasPrefix(strings.TrimSpace(line), "[") && (len(h.Names) > 1 || h.Names[0] != "scramble")
}

// table reads the rest of the input as a table, if the current line is a header.
func (r *ScrambleReader) table() bool {
	header, ok := r.header(r.Text)
	if !ok {
		return false
	} else if err := header.Unique(slices.Concat(r.fields, text.GoalFields, []string{"id"})...); err != nil {
		r.emit(Scramble{Text: spec.Text{Line: r.Number}}, err)
		r.stopped = true
		return true
	}
	for row, err := range r.Rows(header, r.isFiller) {
		if r.record(row, err); r.stopped {
			break
		}
	}
	return true
}

// titledTable reads a table whose title is the current line. No line of a title is an entry.
func (r *ScrambleReader) titledTable() bool {
	for i := 0; i < text.MaxTitleLines-1 && r.Has(i); i++ {
		if _, ok := r.header(r.Ahead[i].Text); ok {
			for range i + 1 {
				r.Line = r.Take()
			}
			return r.table()
		} else if new(Scramble).parse(r.Spec, r.Ahead[i].Text) == nil {
			break
		}
	}
	return false
}

// record emits a table's row or an object, or else the error of reading it.
func (r *ScrambleReader) record(fields text.Record, err error) {
	name, _ := fields.Field("id")
	e, s := Scramble{Name: strings.TrimSpace(name), Text: spec.Text{Line: fields.Line}}, r.Spec
	state, missing := fields.Need(r.fields...)
	if goal, _ := fields.Field(text.GoalFields...); err == nil && strings.TrimSpace(goal) != "" {
		if e.Goal, err = CutGoal(s, goal); err == nil {
			s, err = s.WithGoal(e.Goal)
		}
	}
	if moves, ok := fields.Field("moves", "solution"); ok {
		e.Attempt = &moves
	}
	if wrong, _ := fields.Field("wrong", "num_wildcards"); err == nil && strings.TrimSpace(wrong) != "" {
		if e.Wrong, err = strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(wrong), ".0")); err != nil || e.Wrong < 0 {
			err = fmt.Errorf("%.40q is not a number of wrong cells", wrong)
		}
	}
	if err == nil {
		if err = missing; err == nil {
			err = e.parse(s, state)
		}
	}
	r.emit(e, err)
}

// values reads a JSON or Python value that starts on the current line, if one does:
// an object, a state over several lines, or a list of objects or states.
func (r *ScrambleReader) values() bool {
	start, value := r.Number, strings.TrimSpace(r.Text)
	open, deepest := text.Depth(value)
	switch {
	case !strings.ContainsAny(value[:1], "[{") || value[0] == '[' && open == 0 && deepest == 1 && !strings.ContainsAny(value, `"`):
		return false
	case value == "[" && r.Has(0) && strings.HasPrefix(strings.TrimSpace(r.Ahead[0].Text), "{"):
		// A list whose objects start their own lines is streamed, so it may have any length.
		for !r.stopped && r.next() {
			if r.rest(0) == "]" {
				return true
			} else if !r.values() {
				r.emit(Scramble{Text: spec.Text{Line: r.Number}}, errors.New("an object must follow in the list"))
			}
		}
		r.emit(Scramble{Text: spec.Text{Line: start}}, text.ErrUnclosed)
		return true
	}
	r.back()
	value, err := r.TakeValue()
	if value = strings.Trim(value, " \t,;"); err != nil {
		r.emit(Scramble{Text: spec.Text{Line: start}}, err)
		r.stopped = r.stopped || errors.Is(err, text.ErrLimit)
	} else if !r.isList(value) {
		r.value(start, value)
	} else {
		counted := 0
		for offset, item := range text.Items(value) {
			start, counted = start+strings.Count(value[counted:offset], "\n"), offset
			if r.value(start, item); r.stopped {
				break
			}
		}
	}
	return true
}

// isList reports whether a value holds entries, and not the pieces or rows of one.
func (r *ScrambleReader) isList(value string) bool {
	if value[0] == '[' && new(Scramble).parseLine(r.Spec, value) != nil {
		for _, item := range text.Items(value) {
			item = text.Unquote([]byte(item))
			return strings.HasPrefix(item, "{") || len(r.Spec.Cut(item)) == len(r.Spec.Cells) || new(Scramble).parse(r.Spec, item) == nil
		}
	}
	return false
}

// value emits an object or a state.
func (r *ScrambleReader) value(line int, value string) {
	e := Scramble{Text: spec.Text{Line: line}}
	if value[0] != '{' {
		err := e.parse(r.Spec, text.Unquote([]byte(value)))
		r.emit(e, err)
	} else if isPattern(r.Spec, value) {
		pieces, err := patternState(r.Spec, value)
		e.Pieces = pieces
		r.emit(e, err)
	} else {
		object, err := text.ParseObject(value)
		object.Line = line
		r.record(object, err)
	}
}
