package format

// This file makes scrambles of the grids and records that package grid finds.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/spec"
)

// scramble makes an entry of a start and its titled goal, which may be nil.
func (r *ScrambleReader) scramble(start, titled *grid.Grid) (e Scramble, err error) {
	e, isRead := start.Attached.(Scramble)
	e.Line, e.Note = start.Line, start.Note
	if !isRead {
		if err := e.takeFields(start.Record); err != nil {
			return e, err
		}
	}
	s := r.Spec
	e.Goal, err = r.goal(start, titled)
	if e.Goal != nil && err == nil {
		s, err = s.WithGoal(e.Goal)
	}
	switch {
	case err != nil:
	case isRead && start.Err == nil && e.Goal != nil && e.Moves != nil:
		_, err = e.parseMoves(s, strings.Join(e.Moves, " ")) // they may now start from the goal
	case isRead && start.Err == nil && e.Goal != nil:
		_, err = s.Encode(e.Pieces, s.Full)
	case isRead:
		err = start.Err
	default:
		err = e.parseGrid(s, start)
	}
	return e, err
}

// goal returns the pieces of a start's own goal, or nil.
func (r *ScrambleReader) goal(start, titled *grid.Grid) ([]string, error) {
	switch {
	case titled == nil && start.Goal == "":
		return nil, nil
	case titled == nil:
		return CutGoal(r.Spec, start.Goal)
	case start.Goal != "":
		return nil, fmt.Errorf("there are two goals, %.40q and that on line %d: remove one", start.Goal, titled.Line)
	}
	if e, isRead := titled.Attached.(Scramble); isRead || titled.Err != nil && !isPattern(r.Spec, titled.Source) {
		return e.Pieces, spec.At(titled.Line, titled.Err)
	}
	return CutGoal(r.Spec, textOf(titled))
}

// textOf returns a grid as it was written, or else its labels.
func textOf(g *grid.Grid) string {
	if g.Source != "" && !slices.ContainsFunc(g.Cells(), isExponential) {
		return g.Source
	}
	var labels []string
	for _, c := range g.Cells() {
		labels = append(labels, c.Label())
	}
	return strings.Join(labels, " ")
}

// isExponential reports whether a cell is a number as numpy.savetxt writes it.
func isExponential(c grid.Cell) bool { return c.Value >= 0 && strings.Contains(c.Text, "+") }

// parseGrid reads a grid as a state, or else as moves.
func (e *Scramble) parseGrid(s *spec.Spec, g *grid.Grid) (err error) {
	switch {
	case errors.Is(g.Err, text.ErrNoField) && isPattern(s, g.Source):
		e.Pieces, err = patternState(s, g.Source)
		return err
	case g.Err != nil && (g.Source == "" || errors.Is(g.Err, text.ErrNoField)):
		return g.Err
	case g.Record.IsEmpty():
		return e.parseLine(s, textOf(g))
	}
	return e.parse(s, g.Source)
}

// takeFields reads what a record says beside its state and its goal.
func (e *Scramble) takeFields(fields text.Record) (err error) {
	name, _ := fields.Field("id")
	e.Name = strings.TrimSpace(name)
	if moves, ok := fields.Field("moves", "solution"); ok {
		e.Attempt = &moves
	}
	wrong, _ := fields.Field("wrong", "num_wildcards")
	if strings.TrimSpace(wrong) == "" {
		return nil
	}
	e.Wrong, err = strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(wrong), ".0"))
	if err != nil || e.Wrong < 0 {
		return fmt.Errorf("%.40q is not a number of wrong cells", wrong)
	}
	return nil
}

// ReadState is like [ParseState], but also takes what a file may hold of one state: a size line, a declaration, or pieces from 0.
func ReadState(s *spec.Spec, written string) ([]string, error) {
	pieces, fault := ParseState(s, written)
	if fault == nil {
		return pieces, nil
	}
	var found []Scramble
	for e, err := range (ScrambleReader{Spec: s}).Read(strings.NewReader(written)) {
		if err != nil || len(found) > 0 || e.Moves != nil || e.Goal != nil {
			return nil, fault
		}
		found = append(found, e)
	}
	if len(found) == 0 {
		return nil, fault
	}
	return found[0].Pieces, nil
}
