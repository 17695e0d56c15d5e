package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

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
	Factors []string

	OneWay       bool
	ScrambleOnly bool

	order int
	open  bool // its factors are being worked out
}

// AddMove declares a move.
func (s *Spec) AddMove(m Move) error {
	switch {
	case m.Name == "" || strings.ContainsFunc(m.Name, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }):
		return fmt.Errorf("%.40q cannot name a move: a name is one word", m.Name)
	case slices.ContainsFunc(s.Moves, func(other Move) bool { return other.Name == m.Name }):
		return fmt.Errorf("there is already a move %.40s", m.Name)
	case len(s.Moves) == MaxMoves:
		return fmt.Errorf("%w: a puzzle may have %d moves", notation.ErrLimit, MaxMoves)
	}
	s.Moves = append(s.Moves, m)
	if m.Perm == nil {
		return nil
	}
	return s.Resolve(len(s.Moves) - 1)
}

// Resolve works out a move's permutation and order, once all moves that it names are declared.
func (s *Spec) Resolve(i int) error {
	m := &s.Moves[i]
	if m.order > 0 {
		return nil
	} else if m.open {
		return At(m.Line, fmt.Errorf("%.40s is defined by way of itself", m.Name))
	}
	if m.Perm == nil {
		m.open = true
		product, err := s.Product(m.Factors)
		if err != nil {
			return At(m.Line, err)
		}
		m.Perm = product
	}
	if m.order = m.Perm.Order(); m.order > maxOrder {
		return At(m.Line, fmt.Errorf("%w: the order of move %.40s must be under a million", notation.ErrLimit, m.Name))
	}
	return nil
}

// suffix returns what follows a move's name in that of its k-th power.
func suffix(k, order int) string {
	mark := ""
	if 2*k > order {
		k, mark = order-k, "'"
	}
	if k == 1 {
		return mark
	}
	return strconv.Itoa(k) + mark
}

// Power is a move that is made so many times, from 1 to below its order.
type Power struct {
	move  *Move
	times int
}

// Powers reads names, each of one move or of one of its powers.
func (s *Spec) Powers(names []string) (powers []Power, err error) {
	for _, name := range names {
		t, err := s.lookUp(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		} else if t == nil {
			return nil, fmt.Errorf("there is no move %.40q", name)
		}
		powers = append(powers, Power{t.move, (t.times%t.move.order + t.move.order) % t.move.order})
	}
	return powers, nil
}

// Model returns the moves that a solution may use, and their names: in the quarter metric
// each generator and its inverse, and else all its powers. The generators are the puzzle's
// moves, unless using is set. Those that shift one of the still cells are left out.
func (s *Spec) Model(quarter bool, using []Power, still []int) (*model.Model, []string, error) {
	var perms []group.Perm
	var names []string
	seen := map[string]bool{}
	for i, all := 0, using == nil; all && i < len(s.Moves); i++ {
		if !s.Moves[i].ScrambleOnly {
			using = append(using, Power{&s.Moves[i], 1})
		}
	}
	for _, generator := range using {
		m := generator.move
		order := m.Perm.Power(generator.times).Order()
		for n := 1; n < order && (n == 1 || !m.OneWay); n++ {
			if quarter && n > 1 {
				n = order - 1
			}
			k := int(int64(n) * int64(generator.times) % int64(m.order))
			p := m.Perm.Power(k)
			if seen[group.Key(p)] || slices.ContainsFunc(still, func(c int) bool { return int(p[s.Cells[c].First]) != s.Cells[c].First }) {
				continue
			} else if len(perms) == MaxMoves {
				return nil, nil, At(m.Line, fmt.Errorf("%w: with their powers there are over %d moves; the quarter metric has fewer", notation.ErrLimit, MaxMoves))
			}
			seen[group.Key(p)], perms, names = true, append(perms, p), append(names, s.powerName(m, k))
		}
	}
	return model.New(s.Cells, perms), names, nil
}

// Permute returns a state after a permutation. The state must have passed Encode.
func (s *Spec) Permute(pieces []string, p group.Perm) []string {
	moved := make([]string, len(pieces))
	for i, cell := range s.Cells {
		set := s.Sets[cell.Set]
		point := int(p[cell.First]) - s.Cells[set.First].First
		moved[i] = pieces[set.First+point/set.Turns]
		if label, turn, _ := split(moved[i], set.Turns); turn != anyTurn && label != Any {
			moved[i] = Piece(label, (turn+set.Turns-point%set.Turns)%set.Turns)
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
