// Package spec holds a puzzle as its author wrote it, with names and labels,
// checks it, and turns it into the engine's model.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/notation"
)

// Limits on a puzzle.
const (
	MaxMoves = 4096 // with their powers
	MaxGoals = 4096
	maxOrder = 999_999
)

// Spec is a puzzle.
type Spec struct {
	Name  string
	Sets  []Set
	Cells []model.Cell
	// CellNames may be nil. A cell with no name, or an empty one, is numbered from 1 within its set.
	CellNames []string
	// Width is the number of cells that are written in one row, or 0.
	Width int
	Moves []Move
	Goals []Text
	Start Text // with no pieces if there is none
	// Rotations are all that the declared ones make, the identity first. They are nil if there are none.
	Rotations []group.Perm

	stock
	moveIndex
	scheme   func() *scheme // nil, or giving nil, unless states may have other colours
	stickers *stickers      // nil unless the puzzle was defined by those
}

// Set is a group of cells whose pieces stay among them.
type Set struct {
	Name               string
	First, Size, Turns int
}

// Text is a state as it is written.
type Text struct {
	Line   int // 0 if not from a file
	Pieces []string
}

// At adds a line to an error, if there are both.
func At(line int, err error) error {
	if err == nil || line == 0 || errors.As(err, new(*notation.LineError)) {
		return err
	}
	return &notation.LineError{Line: line, Err: err}
}

// AddSet appends cells whose pieces have the given number of orientations.
func (s *Spec) AddSet(name string, size, turns int) error {
	points := 0
	for _, cell := range s.Cells {
		points += cell.Turns
	}
	switch {
	case size < 1 || turns < 1:
		return errors.New("there must be at least 1 cell and 1 orientation")
	case size > group.MaxPoints || turns > group.MaxPoints || points+size*turns > group.MaxPoints:
		return fmt.Errorf("%w: more than %d cells are not supported, counting each once for every orientation", notation.ErrLimit, group.MaxPoints)
	}
	s.Sets = append(s.Sets, Set{name, len(s.Cells), size, turns})
	for i := range size {
		s.Cells = append(s.Cells, model.Cell{First: points + i*turns, Turns: turns, Set: len(s.Sets) - 1})
	}
	return nil
}

// CheckSetName returns an error unless a name suits a new set.
func (s *Spec) CheckSetName(name string) error {
	if name == "" || strings.ContainsFunc(name, IsSeparator) || strings.ContainsAny(name, "()+:?.") || slices.ContainsFunc(s.Sets, func(set Set) bool { return set.Name == name }) {
		return fmt.Errorf("%.40q cannot name a set: names differ, are one word, and hold none of ( ) + : ? or a dot", name)
	}
	return nil
}

// CellName returns the name of a cell.
func (s *Spec) CellName(cell int) string {
	if s.CellNames != nil && s.CellNames[cell] != "" {
		return s.CellNames[cell]
	}
	return s.qualify(s.Cells[cell].Set, s.nameInSet(cell))
}

func (s *Spec) nameInSet(cell int) string {
	if s.CellNames != nil && s.CellNames[cell] != "" {
		return s.CellNames[cell]
	}
	return strconv.Itoa(cell - s.Sets[s.Cells[cell].Set].First + 1)
}

func (s *Spec) qualify(set int, name string) string {
	if len(s.Sets) > 1 {
		return s.Sets[set].Name + "." + name
	}
	return name
}

// Unmoved returns the row of sources of the move that moves nothing.
func (s *Spec) Unmoved() []int {
	from := make([]int, len(s.Cells))
	for i := range from {
		from[i] = i
	}
	return from
}

// FromCycles returns the move that takes the piece in each cell of a cycle to
// the next. twist, which may be nil, turns the piece that arrives in each cell.
func (s *Spec) FromCycles(cycles [][]int, twist []int) (group.Perm, error) {
	from, seen := s.Unmoved(), make([]bool, len(s.Cells))
	for _, cycle := range cycles {
		for i, cell := range cycle {
			if cell < 0 || cell >= len(from) {
				return nil, fmt.Errorf("there is no cell %d: they count from 0 to %d", cell, len(from)-1)
			} else if seen[cell] {
				return nil, fmt.Errorf("not a permutation: cell %s comes twice", s.CellName(cell))
			} else if s.Cells[cell].Set != s.Cells[cycle[0]].Set {
				return nil, fmt.Errorf("cells %s and %s are in different sets, and a piece stays in its own", s.CellName(cycle[0]), s.CellName(cell))
			}
			from[cell], seen[cell] = cycle[(i+len(cycle)-1)%len(cycle)], true
		}
	}
	if twist != nil && len(twist) != len(from) {
		return nil, fmt.Errorf("there are %d twists for %d cells", len(twist), len(from))
	}
	for cell, turn := range twist {
		if turns := s.Cells[cell].Turns; turn < 0 || turn >= turns {
			return nil, fmt.Errorf("the twist of cell %s must be from 0 to %d, as its piece has that many other orientations", s.CellName(cell), turns-1)
		}
	}
	return model.Lift(s.Cells, from, twist), nil
}

// Check finishes a spec. Without a goal, the goal is each cell holding its own name.
func (s *Spec) Check() error {
	s.Name = cmp.Or(s.Name, "Unnamed")
	if !slices.ContainsFunc(s.Moves, func(m Move) bool { return !m.ScrambleOnly }) {
		return errors.New("the puzzle has no moves")
	} else if len(s.Goals) > MaxGoals {
		return At(s.Goals[MaxGoals].Line, fmt.Errorf("%w: a puzzle may have %d goals", notation.ErrLimit, MaxGoals))
	}
	if s.Goals == nil {
		s.Goals = []Text{{}}
		for cell := range s.Cells {
			s.Goals[0].Pieces = append(s.Goals[0].Pieces, s.nameInSet(cell))
		}
	}
	if err := s.closeRotations(); err != nil {
		return err
	}
	if err := s.takeStock(); err != nil {
		return err
	}
	s.findScheme()
	return nil
}

// Format writes a state on one line, with a slash between rows or sets.
func (s *Spec) Format(pieces []string) string {
	var text strings.Builder
	text.Grow(4 * len(pieces)) // enough for most
	for i, piece := range pieces {
		switch {
		case i == 0:
		case s.Width > 0 && i%s.Width == 0, i < len(s.Cells) && s.Cells[i].Set != s.Cells[i-1].Set:
			text.WriteByte('/')
		default:
			text.WriteByte(' ')
		}
		text.WriteString(piece)
	}
	return text.String()
}
