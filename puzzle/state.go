package puzzle

import (
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/general/format"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
)

// ParseState reads pieces that are separated by spaces, commas or slashes, and checks that they are the puzzle's.
// Letters may stand for numbered pieces. It also reads cycles of cells, such as (1,2)(4,5), which it applies to the
// start, or else to the first goal. A single (…) is a cycle unless it has as many entries as there are cells.
// A puzzle with rotations, such as a cube, takes its stickers in any colours.
// For a puzzle with named sets it also reads a KPattern, the JSON of cubing.js.
func (p *Puzzle) ParseState(text string) (State, error) {
	pieces, err := format.ReadState(p.spec, text)
	if err != nil {
		return nil, err
	}
	return pieces, nil
}

// ParseGoal reads a goal for [Puzzle.WithGoal]. It is written like a state, but may hold [Any], and other labels than the puzzle's.
func (p *Puzzle) ParseGoal(text string) (State, error) {
	goal, err := format.CutGoal(p.spec, text)
	if err != nil {
		return nil, err
	}
	if _, err := p.spec.WithGoal(goal); err != nil {
		return nil, err
	}
	return goal, nil
}

// FormatState writes a state on one line, with a slash between rows or sets.
func (p *Puzzle) FormatState(state State) string { return p.spec.Format(state) }

// ParseMoves reads moves as cubers write them, and returns them one by one under their usual names.
// It takes any power (R3, U2', R^-1), repeats as in (R U)3, commutators [A, B] and conjugates [A: B].
// A declared name wins over a power of a shorter one.
func (p *Puzzle) ParseMoves(text string) ([]string, error) {
	moves, err := p.spec.ParseSequence(text)
	if err != nil {
		return nil, err
	}
	return moves.Names()
}

// CountMoves returns how many moves [Puzzle.ParseMoves] would, or its error, without writing them out.
// [Puzzle.Apply] and [Options] take the text itself, which saves memory.
func (p *Puzzle) CountMoves(text string) (int, error) {
	moves, err := p.spec.ParseSequence(text)
	if err != nil {
		return 0, err
	}
	return moves.Len()
}

// Apply returns a state after moves, which may be written as for [Puzzle.ParseMoves], whatever the metric.
func (p *Puzzle) Apply(state State, moves ...string) (State, error) {
	if _, err := p.spec.Encode(state, p.spec.Full); err != nil {
		return nil, err
	}
	if product := p.product(moves); product != nil {
		return p.spec.Permute(state, product), nil
	}
	sequence, err := p.sequence(moves)
	if err != nil {
		return nil, err
	}
	return p.spec.After(state, sequence)
}

// product returns what some of [Puzzle.Moves] make in turn, with no parsing. It is nil if one is written otherwise.
func (p *Puzzle) product(moves []string) group.Perm {
	product, next := group.Identity(p.model.Points), make(group.Perm, p.model.Points)
	for _, name := range moves {
		move, ok := p.numbers[name]
		if !ok {
			return nil
		}
		p.model.Moves[move].Into(next, product)
		product, next = next, product
	}
	return product
}

// sequence reads written moves in turn. A comment ends with its string.
func (p *Puzzle) sequence(moves []string) (spec.Sequence, error) {
	return p.spec.ParseSequence(strings.Join(moves, "\n"))
}

// Solved reports whether a state is one of the goals.
func (p *Puzzle) Solved(state State) bool {
	colours, err := p.spec.Encode(state, p.spec.Solving)
	return err == nil && p.problem().Solved(colours)
}

// Scramble is a state in a file.
type Scramble struct {
	Name  string // empty if it has none
	Line  int
	State State
	// Goal is nil unless the entry has its own. Solve it with [Puzzle.WithGoal].
	Goal State
	// Moves is nil unless the entry gave moves, which made State of the start, or else of the goal.
	// More than 10,000 moves are one string, as they were written.
	Moves []string
	// Wrong is the entry's field "wrong" or "num_wildcards", for [Options].
	Wrong int
	// Attempt is the entry's field "moves", for [Solver.Verify], or nil if it has none.
	Attempt *string
	// Note says what was assumed, if the input might be read otherwise. It is often empty.
	Note string
}

// ReadScrambles yields the states in a file. From a pipe, each comes as soon as it is read. It
// takes twsearch's and ksolve's entries, lines that hold a state or moves to make from the start,
// a start and its goal under titles, and tables and JSON with the fields "state", "goal" and "id". A field that is not empty names
// the one that holds the state. An entry that is unreadable gives a [notation.LineError], and reading goes on.
//
// [notation.LineError]: https://pkg.go.dev/github.com/taquin/taquin/notation#LineError
func (p *Puzzle) ReadScrambles(r io.Reader, field string) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		for e, err := range (format.ScrambleReader{Spec: p.spec, Quarter: p.metric == Quarter, Field: field}).Read(r) {
			s := Scramble{Name: e.Name, Line: e.Line, Note: e.Note}
			if err == nil {
				s.State, s.Goal, s.Moves, s.Wrong, s.Attempt = slices.Clone(e.Pieces), e.Goal, e.Moves, e.Wrong, e.Attempt
			}
			if !yield(s, err) {
				return
			}
		}
	}
}
