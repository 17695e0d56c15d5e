package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

var (
	// opensLiteral matches the start of a JSON or Python value, which may have been given a name.
	opensLiteral = lazy.Regexp(`^\s*(\w+\s*=\s*)?((np\.|numpy\.|torch\.)?(array|tensor)\()?[\[{]`)
	// santaRow matches the header or a row of Santa 2023's puzzle_info.csv.
	santaRow   = lazy.Regexp(`^puzzle_type,allowed_moves$|^[\w/]+,"\{'`)
	wholeFloat = lazy.Regexp(`(\d)\.0*(\s*[,\]}])`)
	zero       = lazy.Regexp(`\b0\b`)
	tuples     = lazy.Regexp(`^[^\[{]*\[\s*\(`)
)

// tuplesAreCycles reports whether "[(1,2,3), …]" is GAP's. An array that counts from 0 holds a 0, and no cycle does.
func tuplesAreCycles(whole string) bool {
	return tuples().MatchString(whole) && !zero().MatchString(whole)
}

func readLiteral(l *lines, s *spec.Spec) error {
	value := l.all()
	if name := opensLiteral().FindStringSubmatch(value); name != nil {
		value = strings.Replace(value, name[1], "", 1)
	}
	if !strings.ContainsAny(value, `'\`) { // Python takes either quote
		value = strings.ReplaceAll(value, `"`, "'")
	}
	value = strings.TrimRight(text.FromPython(text.Unwrap(value)), "; \t\n")
	value = wholeFloat().ReplaceAllString(value, "$1$2")
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(value), new(json.RawMessage))); ok {
		l.Number = 1 + strings.Count(value[:min(len(value), int(syntax.Offset))], "\n")
		return fmt.Errorf("this is not a JSON or Python value: %w", syntax)
	}
	if err := checkValue([]byte(value)); err != nil {
		return err
	}
	if object, err := text.ParseObject(value); err == nil {
		if _, ok := object.Field("orbits"); ok {
			return readKPuzzle(s, []byte(value))
		}
	}
	return readArrays(s, value)
}

// readSanta reads one row of a table of puzzles.
func readSanta(l *lines, s *spec.Spec) error {
	var rows []string
	for i, row := range strings.Split(l.all(), "\n") {
		if strings.Contains(row, "{") {
			rows = append(rows, row)
		} else if strings.Trim(row, ", \t") != "" && !santaRow().MatchString(strings.TrimSpace(row)) {
			return spec.At(i+1, fmt.Errorf("%.40q is not a puzzle's name and its moves", row))
		}
	}
	if len(rows) != 1 {
		return fmt.Errorf("the table holds %d puzzles: give the row of one", len(rows))
	}
	name, moves, _ := strings.Cut(strings.TrimSpace(rows[0]), ",")
	s.Name = name
	return readArrays(s, text.FromPython(strings.Trim(moves, `"`)))
}

// The fields of an object that has its moves in one of them. Each list is the names of one field.
var (
	movesFields = []string{"generators", "moves", "actions", "allowed_moves"}
	titleFields = []string{"name", "puzzle_type"}
	namesFields = []string{"generator_names", "names", "move_names"}
	goalFields  = append([]string{"central_state"}, text.GoalFields...)
	startFields = append([]string{"state"}, text.StartFields...)
	sizeFields  = []string{"state_size", "n"}
)

// readArrays reads a list or a dict of arrays, or an object that has them in a field, as CayleyPy's graphs do.
func readArrays(s *spec.Spec, value string) error {
	object, _ := text.ParseObject(value) // what is no object has no fields
	moves, ok := object.Field(movesFields...)
	if !ok {
		return addArrays(s, value, nil)
	}
	// The arrays themselves tell their type, and every move can be undone.
	err := checkFields([]byte(value), movesFields, titleFields, namesFields, goalFields, startFields, sizeFields,
		[]string{"generator_type"}, []string{"generators_type"}, []string{"generators_inverse_closed"})
	if err != nil {
		return err
	}
	var names []string
	list, _ := object.Field(namesFields...)
	if err := json.Unmarshal([]byte(cmp.Or(list, "null")), &names); err != nil {
		return fmt.Errorf("the names of the moves must be a list of strings: %w", err)
	}
	s.Name, _ = object.Field(titleFields...)
	if err := addArrays(s, text.FromPython(moves), names); err != nil || s.Cells == nil {
		return err
	}
	if size, _ := object.Field(sizeFields...); size != "" && size != strconv.Itoa(len(s.Cells)) {
		return fmt.Errorf("the size is given as %.40s, but the moves have %d cells", size, len(s.Cells))
	}
	if goal, _ := object.Field(goalFields...); goal != "" {
		s.Goals = []spec.Text{{Pieces: s.CutGoal(goal)}}
	}
	if start, _ := object.Field(startFields...); start != "" {
		s.Start.Pieces = s.CutGoal(start)
	}
	return nil
}

// addArrays declares the moves in a list or a dict. names may be nil.
func addArrays(s *spec.Spec, value string, names []string) error {
	moves, err := members([]byte(value))
	if err != nil {
		return err
	} else if names != nil && len(names) != len(moves) {
		return fmt.Errorf("there are %d names for %d moves", len(names), len(moves))
	}
	for i, m := range moves {
		if names != nil {
			m.name = strings.Join(strings.Fields(names[i]), "_")
		}
		if err := addArray(s, m); err != nil {
			return fmt.Errorf("move %.40s: %w", m.name, err)
		}
	}
	if names == nil && strings.HasPrefix(strings.TrimSpace(value), "[") {
		addArrayNames(s)
	}
	return nil
}

// addArrayNames lets moves with no names be written as CayleyPy names them: by their arrays, such as 1,2,0.
func addArrayNames(s *spec.Spec) {
	for _, m := range s.Moves {
		cells := make([]string, len(m.Perm))
		for i, from := range m.Perm {
			cells[i] = s.CellName(int(from))
		}
		// A name that is taken, too long or one too many is only not read.
		_ = s.AddMove(spec.Move{Name: strings.Join(cells, ","), Perm: m.Perm, ScrambleOnly: true})
	}
}

// addArray declares the move that brings to each cell i the piece in cell array[i].
// The first array tells how many cells there are, and whether they count from 0 or 1.
func addArray(s *spec.Spec, m member) error {
	var from []int
	if json.Unmarshal(m.value, &from) != nil || len(from) == 0 || nullItem().Match(m.value) {
		return errors.New("only a flat array of cells is supported, not cycles or a matrix")
	}
	if s.Cells == nil {
		if err := s.AddSet("", len(from), 1); err != nil {
			return err
		}
		for _, cell := range run(min(1, max(0, slices.Min(from))), 1, len(from)) {
			s.CellNames = append(s.CellNames, strconv.Itoa(cell))
		}
	}
	first, _ := strconv.Atoi(s.CellNames[0])
	if !slices.Equal(slices.Sorted(slices.Values(from)), run(first, 1, len(s.Cells))) {
		return fmt.Errorf("not a permutation: the array must hold each of %d to %d once", first, first+len(s.Cells)-1)
	}
	for i := range from {
		from[i] -= first
	}
	return s.AddMove(spec.Move{Name: m.name, Perm: model.Lift(s.Cells, from, nil)})
}
