package puzzle

// This file writes any moves in those that a solution may use.

import (
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/notation"
)

// maxSpelt is the most moves of the metric that a text may come to.
const maxSpelt = spec.MaxSequence

// spell reads moves into those of the metric, up to the first that a solution may not use.
func (p *Puzzle) spell(text string) (steps []int, illegal *notation.MoveError, err error) {
	sequence, err := p.spec.ParseSequence(text)
	if err != nil {
		return nil, nil, err
	}
	powers, err := sequence.Powers()
	if err != nil {
		return nil, nil, err
	}
	s := &speller{Puzzle: p, written: p.spec.Notation(), known: map[turn]*spelling{}}
	whole, spelt, err := s.spellEach(0, powers)
	if err == nil && spelt < len(powers) {
		illegal = &notation.MoveError{Index: spelt, Length: len(whole.steps), Reason: s.written.NameOf(powers[spelt]) + " is not a move that a solution may use"}
	}
	return whole.steps, illegal, err
}

// speller puts off all rotations until after the last move, where they change nothing: a goal counts in any.
// So on a 3×3×3 cube, "Rw U" is the steps "L F", and then the rotation x.
type speller struct {
	*Puzzle
	written *spec.Spec
	known   map[turn]*spelling // nil for what is illegal
	work    int                // the factors of sequences that have been spelt
}

// turn is a written move, after the rotation with the given number.
type turn struct {
	rotation int
	move     spec.Power
}

// spelling is steps, and the number of the rotation that follows them.
type spelling struct {
	steps    []int
	rotation int
}

// spellEach spells moves that follow a rotation, and tells how many come before the first that is illegal.
func (s *speller) spellEach(rotation int, moves []spec.Power) (whole spelling, spelt int, err error) {
	whole = spelling{make([]int, 0, len(moves)), rotation}
	for i, move := range moves {
		t := turn{whole.rotation, move}
		next, known := s.known[t]
		if !known {
			next, err = s.spellTurn(t)
			s.known[t] = next
		}
		if next == nil || err != nil {
			return whole, i, err
		}
		if len(whole.steps)+len(next.steps) > maxSpelt {
			return spelling{}, 0, errLongInMetric
		}
		whole = spelling{append(whole.steps, next.steps...), next.rotation}
	}
	return whole, len(moves), nil
}

func (s *speller) spellTurn(t turn) (*spelling, error) {
	rotations, move := s.written.Rotations, s.written.PermOf(t.move)
	if t.rotation > 0 {
		move = rotations[t.rotation].Then(move)
	}
	// The rotation so far is tried first. A restriction on the moves is not got round by holding the puzzle otherwise.
	unrestricted := s.choice.Using == nil && s.choice.Still == nil
	for i := range max(1, len(rotations)) {
		rotation, rest := (t.rotation+i)%max(1, len(rotations)), move
		if rotation > 0 {
			rest = move.Then(rotations[rotation].Inverse())
		}
		if len(rest.Support()) == 0 {
			return &spelling{rotation: rotation}, nil
		}
		if steps := s.onAxis(rest); steps != nil && (i == 0 || unrestricted) {
			return &spelling{steps, rotation}, nil
		}
	}
	factors, err := s.written.Factors(t.move)
	s.work += len(factors)
	if err != nil || s.work > maxSpelt {
		return nil, errLongInMetric
	}
	whole, spelt, err := s.spellEach(t.rotation, factors)
	if err != nil || factors == nil || spelt < len(factors) {
		return nil, err
	}
	whole.steps = s.reducer().Reduce(whole.steps)
	return &whole, nil
}

// onAxis returns the fewest steps of one move that make a permutation, or nil.
func (s *speller) onAxis(p group.Perm) []int {
	p = s.spec.Restrict(p)
	if p == nil || s.choice.OneWay && s.model.Number(p) < 0 {
		return nil
	}
	return s.reducer().Spell(s.model, p)
}
