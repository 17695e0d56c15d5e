package puzzle

import (
	"context"
	"iter"
	"strings"

	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/search"
)

// Kind returns the solver's puzzle as a kind, in which a state is solved once at most
// so many cells differ from a goal. A step is one of [Puzzle.Moves].
func (s *Solver) Kind(wrong int) kind.Kind[State, string] { return permuting{s.puzzle, s, wrong} }

type permuting struct {
	*Puzzle
	solver *Solver
	wrong  int
}

func (k permuting) Parse(text string) (State, error) { return k.ParseState(text) }

func (k permuting) Format(state State) string { return k.FormatState(state) }

// ParseMoves spells each written move in those of the metric, so that R2 is two steps in [Quarter].
// A rotation takes no step: the moves after it are spelt for the puzzle as it was held before.
// The index of an illegal move counts the written ones, and its Length the steps before it.
func (k permuting) ParseMoves(_ State, text string) ([]string, error) {
	steps, illegal, err := k.spell(text)
	if err != nil {
		return nil, err
	}
	if illegal != nil {
		return k.named(steps), illegal
	}
	return k.named(steps), nil
}

func (permuting) FormatMoves(_ State, steps []string) string { return strings.Join(steps, " ") }

func (k permuting) Check(state State) error {
	_, err := k.spec.Encode(state, k.spec.Solving)
	return err
}

func (k permuting) Moves(state State) iter.Seq2[[]string, State] {
	return func(yield func([]string, State) bool) {
		for i, move := range k.model.Moves {
			if !yield([]string{k.names[i]}, k.spec.Permute(state, move)) {
				return
			}
		}
	}
}

func (k permuting) Solved(state State) bool {
	colours, err := k.spec.Encode(state, k.spec.Solving)
	problem := k.problem()
	problem.Wrong = k.wrong
	return err == nil && problem.Solved(colours)
}

func (k permuting) Bound(state State, atLeast int) int {
	if atLeast < 1 && !k.Solved(state) {
		return 1
	}
	return atLeast
}

func (k permuting) Limits() kind.Limits {
	return kind.Limits{Time: DefaultTime, Memory: k.solver.memory}
}

func (k permuting) Search(ctx context.Context, state State, options search.Options[string]) (Result, error) {
	options.Wrong = k.wrong
	return k.solver.search(ctx, state, options)
}
