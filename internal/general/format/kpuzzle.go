package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/internal/lazy"
)

// pattern is a state in cubing.js's form, by the names of its orbits.
type pattern map[string]json.RawMessage

// readKPuzzle reads cubing.js's JSON. Its derived moves are moves like the others, unless they turn the whole puzzle.
func readKPuzzle(s *spec.Spec, value []byte) error {
	var k struct {
		Name   string
		Orbits []struct {
			OrbitName                  string
			NumPieces, NumOrientations int
		}
		DefaultPattern      pattern
		Moves, DerivedMoves json.RawMessage
	}
	if err := json.Unmarshal(value, &k); k.DefaultPattern == nil || len(k.Orbits) == 0 {
		return errors.New(`a KPuzzle needs a list "orbits", "defaultPattern" and "moves"; the older form with "startStateData" or "startPieces" is not supported`)
	} else if err != nil {
		return err
	}
	err := checkFields(value, []string{"name"}, []string{"orbits"}, []string{"defaultpattern"}, []string{"moves"}, []string{"derivedmoves"})
	if err != nil {
		return err
	}
	s.Name = k.Name
	for _, orbit := range k.Orbits {
		if slices.ContainsFunc(s.Sets, func(set spec.Set) bool { return set.Name == orbit.OrbitName }) {
			return fmt.Errorf("two orbits are named %.40q", orbit.OrbitName)
		} else if err := s.AddSet(orbit.OrbitName, orbit.NumPieces, orbit.NumOrientations); err != nil {
			return err
		}
	}
	goal, err := k.DefaultPattern.pieces(s)
	if err != nil {
		return fmt.Errorf("defaultPattern: %w", err)
	}
	s.Goals = []spec.Text{{Pieces: goal}}
	moves, err := members(k.Moves)
	if err != nil {
		return err
	}
	derived, err := members(k.DerivedMoves)
	if err != nil && text.Unquote(string(k.DerivedMoves)) != "" {
		return fmt.Errorf("derivedMoves: %w", err)
	}
	derived = slices.DeleteFunc(derived, func(d member) bool { // a move that is given outright wins
		return slices.ContainsFunc(moves, func(m member) bool { return m.name == d.name })
	})
	for i, item := range slices.Concat(moves, derived) {
		m := spec.Move{Name: item.name, ScrambleOnly: rotation().MatchString(item.name)}
		if i < len(moves) {
			m.Perm, err = transformation(s, item.value)
		} else {
			err = json.Unmarshal(item.value, &m.Factors)
		}
		if err == nil {
			err = s.AddMove(m)
		}
		if err != nil {
			return fmt.Errorf("move %.40s: %w", m.Name, err)
		}
	}
	return s.ResolveAll()
}

// transformation reads a move, which leaves alone the orbits that it does not name.
func transformation(s *spec.Spec, value []byte) (group.Perm, error) {
	var orbits map[string]struct{ Permutation, OrientationDelta []int }
	if err := decodeKnown(value, &orbits); err != nil {
		return nil, err
	}
	from, twist, named := s.Unmoved(), make([]int, len(s.Cells)), len(orbits)
	for _, set := range s.Sets {
		orbit, ok := orbits[set.Name]
		if delete(orbits, set.Name); !ok {
			continue
		} else if !slices.Equal(slices.Sorted(slices.Values(orbit.Permutation)), run(0, 1, set.Size)) {
			return nil, fmt.Errorf("not a permutation: orbit %.40s must hold each of 0 to %d once", set.Name, set.Size-1)
		} else if len(orbit.OrientationDelta) != set.Size {
			return nil, fmt.Errorf("the orientationDelta of orbit %.40s must have %d entries", set.Name, set.Size)
		}
		for i, slot := range orbit.Permutation {
			from[set.First+i], twist[set.First+i] = set.First+slot, (orbit.OrientationDelta[i]%set.Turns+set.Turns)%set.Turns
		}
	}
	// Files that are cut down from a larger puzzle keep orbits that they no longer declare.
	// But where one of theirs is missing, the other name may be a slip.
	if len(orbits) > 0 && named-len(orbits) < len(s.Sets) {
		return nil, fmt.Errorf("there is no orbit %.40q", slices.Sorted(maps.Keys(orbits))[0])
	}
	return model.Lift(s.Cells, from, twist), nil
}

func (p pattern) pieces(s *spec.Spec) (pieces []string, err error) {
	for _, set := range s.Sets {
		var orbit struct{ Pieces, Orientation, OrientationMod []int }
		if err := decodeKnown(p[set.Name], &orbit); err != nil && p[set.Name] != nil {
			return nil, fmt.Errorf("orbit %.40s: %w", set.Name, err)
		}
		if len(orbit.Pieces) != set.Size || len(orbit.Orientation) != set.Size || orbit.OrientationMod != nil && len(orbit.OrientationMod) != set.Size {
			return nil, fmt.Errorf("orbit %.40s needs %d pieces, and as many orientations", set.Name, set.Size)
		}
		for i, label := range orbit.Pieces {
			piece := spec.Piece(strconv.Itoa(label), orbit.Orientation[i])
			if orbit.OrientationMod != nil && orbit.OrientationMod[i] == 1 {
				piece = strconv.Itoa(label) + ":" + spec.Any
			} else if orbit.OrientationMod != nil && orbit.OrientationMod[i]%set.Turns != 0 {
				return nil, fmt.Errorf("an orientationMod of %d is not supported: an orientation matters wholly (0) or not at all (1)", orbit.OrientationMod[i])
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces, nil
}

// isPattern reports whether an object is meant as a state in cubing.js's form, and not as a record.
func isPattern(s *spec.Spec, value string) bool {
	p, _ := decodePattern(value) // what is no JSON is no pattern, and is reported as a record
	return s.Sets[0].Name != "" && p[s.Sets[0].Name] != nil
}

// decodePattern also takes a whole KPattern object, which has its orbits in "patternData".
func decodePattern(value string) (p pattern, err error) {
	err = json.Unmarshal([]byte(value), &p)
	if data := p["patternData"]; data != nil {
		p = nil
		err = json.Unmarshal(data, &p)
	}
	return p, err
}

// patternStart matches an object whose first field holds another. Pieces in braces, as C writes them, do not.
var patternStart = lazy.Regexp(`^\x{FEFF}?\s*\{\s*"[^"]*"\s*:\s*\{`)

func readPattern(s *spec.Spec, written string) ([]string, error) {
	written = strings.TrimPrefix(written, "\ufeff")
	p, err := decodePattern(written)
	if err != nil {
		return nil, fmt.Errorf("the KPattern is not JSON: %w", err)
	}
	if s.Sets[0].Name == "" {
		return nil, errors.New("a KPattern names orbits, and this puzzle has no named ones")
	}
	if err := checkValue([]byte(written)); err != nil {
		return nil, err
	}
	return p.pieces(s)
}

// ParseState reads a state: its pieces, cycles, or a KPattern of cubing.js.
func ParseState(s *spec.Spec, written string) ([]string, error) {
	if !patternStart().MatchString(written) {
		return s.Parse(written)
	}
	return patternState(s, written)
}

func patternState(s *spec.Spec, written string) ([]string, error) {
	pieces, err := readPattern(s, written)
	if err == nil {
		_, err = s.Encode(pieces, s.Full)
	}
	return pieces, err
}

// CutGoal returns the pieces of a goal, which may be a KPattern too. It does not check them.
func CutGoal(s *spec.Spec, written string) ([]string, error) {
	if patternStart().MatchString(written) {
		return readPattern(s, written)
	}
	return s.CutGoal(written), nil
}
