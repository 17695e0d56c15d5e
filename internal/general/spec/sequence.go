package spec

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/general/group"
)

// MaxSequence is the most moves in a sequence, once its brackets are written out.
const MaxSequence = 1 << 20

// ErrLongSequence reports a sequence of more than MaxSequence moves.
var ErrLongSequence = fmt.Errorf("%w: a sequence may have %d moves", text.ErrLimit, MaxSequence)

// The steps of a sequence that are no moves. No move is made so many times.
// Each part of a bracket begins with openPart, and the bracket's power follows the step that closes it.
const (
	openPart Power = maxOrder + 1 + iota
	closeRepeat
	closeConjugate
	closeCommutator
)

// Sequence is moves as they were written, with their brackets. It takes four bytes for each move in the text.
type Sequence struct {
	spec  *Spec
	steps []Power
	// length counts the moves when it is written out, up to just past MaxSequence.
	length int
	oneWay bool // it holds a move that has no inverse
}

// Len returns the number of moves once the brackets are written out, or [ErrLongSequence].
func (q Sequence) Len() (int, error) {
	if q.length > MaxSequence {
		return 0, ErrLongSequence
	}
	return q.length, nil
}

// PermOf returns the permutation that a power makes. It must not be changed.
func (s *Spec) PermOf(p Power) group.Perm {
	if p.times() == 1 {
		return s.Moves[p.move()].Perm
	}
	return s.Moves[p.move()].Perm.Power(p.times())
}

// Perm returns the permutation of [Spec.Notation] that the moves make in turn. It does not write brackets out.
func (q Sequence) Perm() group.Perm {
	const mostKept = 256 // powers, of up to 2 KiB each
	kept, spare := map[Power]group.Perm{}, group.Identity(q.spec.points())
	parts := []group.Perm{slices.Clone(spare)}
	for i := 0; i < len(q.steps); i++ {
		var factor group.Perm
		switch step, last := q.steps[i], len(parts)-1; step {
		case openPart:
			parts = append(parts, group.Identity(len(spare)))
			continue
		case closeRepeat:
			i++
			factor, parts = parts[last].Power(int(int32(q.steps[i]))), parts[:last]
		case closeConjugate, closeCommutator:
			a, b := parts[last-1], parts[last]
			factor = a.Then(b).Then(a.Inverse())
			if step == closeCommutator {
				factor = factor.Then(b.Inverse())
			}
			i++
			factor, parts = factor.Power(int(int32(q.steps[i]))), parts[:last-1]
		default:
			if factor = kept[step]; factor == nil {
				factor = q.spec.PermOf(step)
			}
			if len(kept) < mostKept {
				kept[step] = factor
			}
		}
		product := &parts[len(parts)-1]
		factor.Into(spare, *product)
		*product, spare = spare, *product
	}
	return parts[0]
}

// Powers writes the brackets out, or returns [ErrLongSequence].
func (q Sequence) Powers() ([]Power, error) {
	length, err := q.Len()
	if err != nil {
		return nil, err
	}
	moves := make([]Power, 0, length)
	var starts []int // of the open parts
	for i := 0; i < len(q.steps); i++ {
		switch step, last := q.steps[i], len(starts)-1; step {
		case openPart:
			starts = append(starts, len(moves))
		case closeRepeat:
			i++
			moves, starts = q.repeat(moves, starts[last], int(int32(q.steps[i]))), starts[:last]
		case closeConjugate, closeCommutator:
			a, b, end := starts[last-1], starts[last], len(moves)
			moves = q.repeat(append(moves, moves[a:b]...), end, -1)
			if step == closeCommutator {
				moves = q.repeat(append(moves, moves[b:end]...), len(moves), -1)
			}
			i++
			moves, starts = q.repeat(moves, a, int(int32(q.steps[i]))), starts[:last-1]
		default:
			moves = append(moves, step)
		}
	}
	return moves, nil
}

// repeat raises the moves from start on to a power.
func (q Sequence) repeat(moves []Power, start, times int) []Power {
	part := moves[start:]
	if times < 0 {
		slices.Reverse(part)
		for i, move := range part {
			part[i] = q.spec.inverse(move)
		}
	}
	for left := max(times, -times); left > 1 && len(part) > 0; left-- {
		moves = append(moves, part...)
	}
	return moves
}

// Names returns the moves one by one, under the names that taquin writes.
func (q Sequence) Names() ([]string, error) {
	moves, err := q.Powers()
	if err != nil {
		return nil, err
	}
	names, known := make([]string, len(moves)), map[Power]string{}
	for i, move := range moves {
		if known[move] == "" {
			known[move] = q.spec.NameOf(move)
		}
		names[i] = known[move]
	}
	return names, nil
}

// Factors returns the moves that define a power of a sequence, or nil for that of any other move.
func (s *Spec) Factors(p Power) ([]Power, error) {
	m := &s.Moves[p.move()]
	if m.Factors == "" || !m.ScrambleOnly {
		return nil, nil
	}
	times := p.times()
	if 2*times > m.order && !m.OneWay {
		times -= m.order
	}
	q, err := s.ParseSequence(m.Factors)
	if err != nil {
		return nil, err
	}
	q.steps = slices.Concat([]Power{openPart}, q.steps, []Power{closeRepeat, Power(int32(times))})
	q.length = part{}.then(part{length: q.length}, times).length
	return q.Powers()
}
