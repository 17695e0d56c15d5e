package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
)

var (
	// opensLiteral matches the start of a JSON or Python value, which may have been given a name.
	opensLiteral = regexp.MustCompile(`^\s*(\w+\s*=\s*)?((np\.|numpy\.|torch\.)?(array|tensor)\()?[\[{]`)
	// santaRow matches the header or a row of Santa 2023's puzzle_info.csv.
	santaRow   = regexp.MustCompile(`^puzzle_type,allowed_moves$|^[\w/]+,"\{'`)
	wholeFloat = regexp.MustCompile(`(\d)\.0*(\s*[,\]}])`)
	zero       = regexp.MustCompile(`\b0\b`)
	tuples     = regexp.MustCompile(`^[^\[{]*\[\s*\(`)
)

// tuplesAreCycles reports whether "[(1,2,3), …]" is GAP's. An array that counts from 0 holds a 0, and no cycle does.
func tuplesAreCycles(whole string) bool { return tuples.MatchString(whole) && !zero.MatchString(whole) }

// member is an item of a JSON list or object.
type member struct {
	name  string
	value json.RawMessage
}

// members returns the items of a list or an object in their order. Those of a list are named a, b, ….
func members(value []byte) (items []member, err error) {
	decoder := json.NewDecoder(strings.NewReader(string(value)))
	open, err := decoder.Token()
	if err != nil || open != json.Delim('[') && open != json.Delim('{') {
		return nil, errors.New("the moves must be a list or an object")
	}
	for decoder.More() && len(items) <= spec.MaxMoves {
		item := member{name: letters(len(items))}
		if open == json.Delim('{') {
			key, _ := decoder.Token() // a fault comes again from Decode
			item.name, _ = key.(string)
		}
		if err := decoder.Decode(&item.value); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func readLiteral(l *lines, s *spec.Spec) error {
	value := l.all()
	if name := opensLiteral.FindStringSubmatch(value); name != nil {
		value = strings.Replace(value, name[1], "", 1)
	}
	if !strings.ContainsAny(value, `'\`) { // Python takes either quote
		value = strings.ReplaceAll(value, `"`, "'")
	}
	value = strings.TrimRight(text.FromPython(text.Unwrap(value)), "; \t\n")
	value = wholeFloat.ReplaceAllString(value, "$1$2")
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(value), new(json.RawMessage))); ok {
		l.Number = 1 + strings.Count(value[:min(len(value), int(syntax.Offset))], "\n")
		return fmt.Errorf("this is not a JSON or Python value: %w", syntax)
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
	rows := slices.DeleteFunc(strings.Split(l.all(), "\n"), func(row string) bool { return !strings.Contains(row, "{") })
	if len(rows) != 1 {
		return fmt.Errorf("the table holds %d puzzles: give the row of one", len(rows))
	}
	name, moves, _ := strings.Cut(strings.TrimSpace(rows[0]), ",")
	s.Name = name
	return readArrays(s, text.FromPython(strings.Trim(moves, `"`)))
}

// readArrays reads a list or a dict of arrays, or an object that has them in a field, as CayleyPy's graphs do.
func readArrays(s *spec.Spec, value string) error {
	var names []string
	goal := ""
	if object, err := text.ParseObject(value); err == nil {
		if moves, ok := object.Field("generators", "moves", "actions", "allowed_moves"); ok {
			name, _ := object.Field("name", "puzzle_type")
			list, _ := object.Field("generator_names", "names", "move_names")
			if err := json.Unmarshal([]byte(cmp.Or(list, "null")), &names); err != nil {
				return fmt.Errorf("the names of the moves must be a list of strings: %w", err)
			}
			goal, _ = object.Field(append([]string{"central_state"}, text.GoalFields...)...)
			s.Name, value = name, text.FromPython(moves)
		}
	}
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
	if goal != "" && s.Cells != nil {
		s.Goals = []spec.Text{{Pieces: s.CutGoal(goal)}}
	}
	return nil
}

// addArray declares the move that brings to each cell i the piece in cell array[i].
// The first array tells how many cells there are, and whether they count from 0 or 1.
func addArray(s *spec.Spec, m member) error {
	var from []int
	if json.Unmarshal(m.value, &from) != nil || len(from) == 0 {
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
