package puzzle

import (
	"io"
	"iter"
	"math/rand/v2"

	"github.com/taquin/taquin/internal/general/format"
)

// ParseState reads pieces that are separated by spaces, commas or slashes, and checks that they are the puzzle's.
func (p *Puzzle) ParseState(text string) (State, error) {
	pieces, err := p.spec.Parse(text)
	if err != nil {
		return nil, err
	}
	return pieces, nil
}

// FormatState writes a state on one line, with a slash between rows or sets.
func (p *Puzzle) FormatState(state State) string { return p.spec.Format(state) }

// Apply returns a state after the named moves. Every power may be named, whatever the metric.
func (p *Puzzle) Apply(state State, moves ...string) (State, error) {
	if _, err := p.spec.Encode(state, p.spec.Full); err != nil {
		return nil, err
	}
	product, err := p.spec.Product(moves)
	if err != nil {
		return nil, err
	}
	return p.spec.Permute(state, product), nil
}

// Solved reports whether a state is one of the goals.
func (p *Puzzle) Solved(state State) bool {
	colours, err := p.spec.Encode(state, p.spec.Solving)
	return err == nil && p.problem().Solved(colours)
}

// Random returns one of the states that the start reaches, each with the same chance.
func (p *Puzzle) Random(rng *rand.Rand) State {
	return p.spec.Permute(p.spec.Origin, p.model.Group().Random(rng))
}

// Walk returns random moves, of which none undoes or merges with the one before if that can be helped.
func (p *Puzzle) Walk(rng *rand.Rand, length int) []string {
	m := p.model
	var moves []int
	for tries := 0; len(moves) < length && len(m.Moves) > 0; tries++ {
		move := rng.IntN(len(m.Moves))
		if len(moves) > 0 && tries < 20*len(m.Moves) {
			if last := moves[len(moves)-1]; m.Undo[last] == move || m.Number(m.Moves[last].Then(m.Moves[move])) >= 0 {
				continue
			}
		}
		moves, tries = append(moves, move), 0
	}
	return p.named(moves)
}

// Scramble is a state in a file.
type Scramble struct {
	Name  string // empty if it has none
	Line  int
	State State
}

// ReadScrambles yields the states in a file, each as soon as it is read. It
// takes twsearch's entries, and lines that hold a state, moves to make from the
// start, or JSON with the fields "state" and "id". An entry that is unreadable
// gives a [notation.LineError], and reading goes on.
//
// [notation.LineError]: https://pkg.go.dev/github.com/taquin/taquin/notation#LineError
func (p *Puzzle) ReadScrambles(r io.Reader) iter.Seq2[Scramble, error] {
	return func(yield func(Scramble, error) bool) {
		for entry, err := range format.Scrambles(r, p.spec) {
			if err != nil {
				entry.Pieces = nil
			}
			if !yield(Scramble{entry.Name, entry.Line, append(State(nil), entry.Pieces...)}, err) {
				return
			}
		}
	}
}
