package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/notation"
)

// Move is a declared move. Unless it is one-way, it brings its powers.
type Move struct {
	Name string
	Line int
	// Perm is nil for a product of Factors, until that is worked out.
	Perm    group.Perm
	Factors string

	OneWay bool
	// ScrambleOnly is set if it is read but not searched. A Rotation is, and turns the whole puzzle.
	ScrambleOnly, Rotation bool

	order int
	open  bool // its factors are being worked out
}

// longestMarked is the most bytes of a name that holds a mark. Each such length is tried at every word of a sequence.
const longestMarked = 100

// moveIndex finds moves and cells by their names.
type moveIndex struct {
	numbers       map[string]int
	cells         map[string]int // from the first move on, when the cells are final
	markedLengths []int          // of the names that hold a mark, in rising order
	longNames     bool           // the name of some move that is searched is not one letter
	resolving     int            // the moves that are open
}

// AddMove declares a move.
func (s *Spec) AddMove(m Move) error {
	marked := strings.ContainsAny(m.Name, marks)
	switch {
	case m.Name == "" || strings.ContainsFunc(m.Name, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }):
		return fmt.Errorf("%.40q cannot name a move: a name is one word", m.Name)
	case s.HasMove(m.Name):
		return fmt.Errorf("there is already a move %.40s", m.Name)
	case len(s.Moves) == MaxMoves:
		return fmt.Errorf("%w: a puzzle may have %d moves", notation.ErrLimit, MaxMoves)
	case marked && len(m.Name) > longestMarked:
		return fmt.Errorf("%w: a move's name that holds any of %s may have %d bytes", notation.ErrLimit, marks, longestMarked)
	}
	if s.numbers == nil {
		s.numbers, s.cells = map[string]int{}, s.cellNumbers()
	}
	if at, known := slices.BinarySearch(s.markedLengths, len(m.Name)); marked && !known {
		s.markedLengths = slices.Insert(s.markedLengths, at, len(m.Name))
	}
	s.longNames = s.longNames || !m.ScrambleOnly && (len(m.Name) > 1 || !unicode.IsLetter(rune(m.Name[0])))
	s.numbers[m.Name] = len(s.Moves)
	s.Moves = append(s.Moves, m)
	if m.Perm == nil {
		return nil
	}
	return s.Resolve(len(s.Moves) - 1)
}

// HasMove reports whether a move is declared with just that name.
func (s *Spec) HasMove(name string) bool {
	_, declared := s.numbers[name]
	return declared
}

func (s *Spec) cellNumbers() map[string]int {
	if s.cells != nil {
		return s.cells
	}
	cells := make(map[string]int, len(s.Cells))
	for cell := range s.Cells {
		cells[s.CellName(cell)] = cell
	}
	return cells
}

// Resolve works out a move's permutation and order, once all moves that it names are declared.
func (s *Spec) Resolve(i int) error {
	m := &s.Moves[i]
	switch {
	case m.order > 0:
		return nil
	case m.open:
		return At(m.Line, fmt.Errorf("%.40s is defined by way of itself", m.Name))
	case s.resolving > text.MaxDepth:
		return At(m.Line, fmt.Errorf("%w: over %d moves in a row are each defined by a later one", notation.ErrLimit, text.MaxDepth))
	}
	if m.Perm == nil {
		m.open, s.resolving = true, s.resolving+1
		factors, err := s.ParseSequence(m.Factors)
		if err != nil {
			return At(m.Line, err)
		}
		m.Perm, m.OneWay, m.open, s.resolving = factors.Perm(), factors.oneWay, false, s.resolving-1
	}
	if m.order = m.Perm.Order(); m.order > maxOrder {
		return At(m.Line, fmt.Errorf("%w: the order of move %.40s must be under a million", notation.ErrLimit, m.Name))
	}
	return nil
}

// ResolveAll works out the moves that are defined by others.
func (s *Spec) ResolveAll() error {
	for i := range s.Moves {
		if err := s.Resolve(i); err != nil {
			return err
		}
	}
	return nil
}

// Powers reads a list of moves that a solution could use, or of their powers.
func (s *Spec) Powers(list string) ([]Power, error) {
	q, err := s.parse(list)
	if err != nil {
		return nil, err
	}
	return q.Powers()
}

// Choice says which moves a solution may use.
type Choice struct {
	// Each generator brings all its powers; with Quarter only its inverse, and with OneWay nothing.
	Quarter, OneWay bool
	// Using lists the generators. If it is nil, they are the puzzle's moves.
	Using []Power
	// Still lists cells that no move may shift.
	Still []int
}

// Model returns the moves that a solution may use, and their names.
func (s *Spec) Model(c Choice) (*model.Model, []string, error) {
	using := c.Using
	var perms []group.Perm
	var names []string
	withPowers := map[string]bool{} // has each move so far, and tells whether its powers came too
	for i, all := 0, using == nil; all && i < len(s.Moves); i++ {
		if !s.Moves[i].ScrambleOnly {
			using = append(using, s.power(i, 1))
		}
	}
	for _, generator := range using {
		m, first := &s.Moves[generator.move()], s.PermOf(generator)
		order, step := first.Order(), s.period(first, c.Still)
		oneWay := c.OneWay || m.OneWay
		everyPower := !c.Quarter && !oneWay
		if step > 1 && !everyPower || withPowers[group.Key(first.Power(step))] {
			continue
		}
		for n := step; n < order && (n == 1 || !oneWay); n += step {
			if c.Quarter && n > 1 {
				n = order - 1
			}
			power := s.power(generator.move(), int(int64(n)*int64(generator.times())%int64(m.order)))
			p := s.PermOf(power)
			key := group.Key(p)
			_, seen := withPowers[key]
			withPowers[key] = withPowers[key] || everyPower
			if seen {
				continue
			} else if len(perms) == MaxMoves {
				return nil, nil, At(m.Line, fmt.Errorf("%w: with their powers there are over %d moves; the quarter metric has fewer", notation.ErrLimit, MaxMoves))
			}
			perms, names = append(perms, p), append(names, s.NameOf(power))
		}
	}
	return model.New(s.Cells, perms), names, nil
}

// period returns the least power of a move that leaves some cells as they were.
func (s *Spec) period(move group.Perm, cells []int) int {
	if len(cells) == 0 {
		return 1
	}
	through := group.Identity(len(move)) // the move's cycles through those cells
	for _, cell := range cells {
		for point := group.Point(s.Cells[cell].First); through[point] != move[point]; point = move[point] {
			through[point] = move[point]
		}
	}
	return through.Order()
}

// Permute returns a state after a permutation. The state must have passed Encode.
func (s *Spec) Permute(pieces []string, p group.Perm) []string {
	moved := make([]string, len(pieces))
	for i, cell := range s.Cells {
		set := s.Sets[cell.Set]
		point := int(p[cell.First]) - s.Cells[set.First].First
		moved[i] = pieces[set.First+point/set.Turns]
		twist := set.Turns - point%set.Turns
		if twist == set.Turns && !strings.Contains(moved[i], ":") {
			continue
		}
		if piece, usual := s.usual[cell.Set][moved[i]]; usual {
			moved[i] = s.sorts[piece.at].written[(piece.turn+twist)%set.Turns]
		} else if label, turn, _ := split(moved[i], set.Turns); turn != anyTurn && label != Any {
			moved[i] = Piece(label, (turn+twist)%set.Turns)
		}
	}
	return moved
}

// Holding returns the cells in which a state has the given labels.
func (s *Spec) Holding(pieces, labels []string) (cells []int, err error) {
	for _, wanted := range labels {
		before := len(cells)
		for i, piece := range pieces {
			if label, _, _ := strings.Cut(piece, ":"); s.qualify(s.Cells[i].Set, label) == wanted {
				cells = append(cells, i)
			}
		}
		if len(cells) == before {
			first, _, _ := strings.Cut(pieces[0], ":")
			err = errors.Join(err, fmt.Errorf("there is no piece %.40q to keep in place; name one such as %s", wanted, s.qualify(0, first)))
		}
	}
	return cells, err
}

// noMove returns the error for a word that names no move.
func (s *Spec) noMove(word string) error {
	for _, m := range s.Moves {
		power, found := strings.CutPrefix(strings.TrimPrefix(word, "-"), m.Name)
		if found && m.OneWay && strings.Trim(power, "^-'’0123456789") == "" {
			return fmt.Errorf("there is no move %.40q: %.40s is one-way, so it has no inverse or powers", word, m.Name)
		}
	}
	return fmt.Errorf("there is no move %.40q", word)
}
