package puzzle

// This file gives a search its first bounds: the caller's, and those of easier searches.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/general/engine"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/spec"
	"github.com/taquin/taquin/search"
)

// An easier search gets at most 1/firstTimePart of the time, and one with pieces kept in place 1/restrictedMemoryPart of the memory.
const firstTimePart, restrictedMemoryPart = 3, 8

// prepare offers a job what the options know. It returns the solution that keeps the pieces of Fix in place, or nil.
func (s *Solver) prepare(job *engine.Job, state State, colours []group.Point, options *Options) (restricted []int, err error) {
	if options.Known != nil {
		moves, err := s.puzzle.spellAll(options.Known)
		if err == nil {
			err = job.Offer(moves)
		}
		if err != nil {
			return nil, fmt.Errorf("the known solution: %w", err)
		}
	}
	if err := s.offerUndone(job, options.Scramble); err != nil {
		return nil, fmt.Errorf("the scramble: %w", err)
	}
	if err := job.Raise(options.LowerBound); err != nil {
		return nil, err
	}
	if len(options.Fix) > 0 {
		if restricted, err = s.restrict(job, state, colours, options.Fix); err == nil && restricted != nil {
			err = job.Offer(restricted)
		}
	}
	if err == nil && job.Problem.Wrong > 0 && job.Small() { // only an exact goal has tables, and those may solve it at once
		var exact []int
		if exact, err = solveFirst(job, s.engine, colours); err == nil && exact != nil {
			err = job.Offer(exact)
		}
	}
	return restricted, err
}

var (
	errNotInMetric  = errors.New("a move is not one that a solution may use")
	errLongInMetric = fmt.Errorf("%w, as the metric counts them", spec.ErrLongSequence)
)

// offerUndone offers the moves that undo a scramble, if the metric has them and they solve the state.
func (s *Solver) offerUndone(job *engine.Job, scramble []string) error {
	moves, err := s.puzzle.spellAll(scramble)
	if errors.Is(err, errNotInMetric) || errors.Is(err, errLongInMetric) {
		return nil
	} else if err != nil || len(moves) == 0 {
		return err
	}
	undone := job.Reducer().Undo(moves, maxSpelt)
	if s.puzzle.spec.Notation().Rotations != nil && job.Replay(undone) != nil { // the scramble may end with the puzzle held otherwise
		moves, _ = s.puzzle.spellAll([]string{"(", strings.Join(scramble, "\n"), ")'"}) // if that fails, so does the replay
		undone = job.Reducer().Reduce(moves)
	}
	if undone != nil && job.Replay(undone) == nil {
		_ = job.Offer(undone) // there is no lower bound yet
	}
	return nil
}

// spellAll returns written moves in those of the metric, of which each may take several.
func (p *Puzzle) spellAll(written []string) ([]int, error) {
	steps, illegal, err := p.spell(strings.Join(written, "\n"))
	if illegal != nil {
		return nil, errNotInMetric
	}
	return steps, err
}

// solveFirst solves a job's state on another engine, in a part of its time.
func solveFirst(job *engine.Job, e *engine.Engine, colours []group.Point) ([]int, error) {
	first := e.Start(job.Context(), colours, search.Options[int]{Time: max(1, min(job.Clock.Left()/firstTimePart, DefaultTime))})
	defer first.Stop()
	best, err := first.Solve()
	job.Work(best.Nodes, 0)
	return best.Moves, err
}

// restrict solves a job's state with some pieces kept in place. It returns moves of the whole puzzle, or nil.
func (s *Solver) restrict(job *engine.Job, state State, colours []group.Point, labels []string) ([]int, error) {
	cells, err := s.puzzle.spec.Holding(state, labels)
	if err != nil {
		return nil, err
	}
	if s.restricted == nil || !slices.Equal(s.restricted.puzzle.choice.Still[len(s.puzzle.choice.Still):], cells) {
		p, err := s.puzzle.Fix(state, labels...)
		if err != nil {
			return nil, err
		} else if s.restricted != nil {
			s.restricted.releaseEngines()
		}
		s.restricted = newSolver(p, s.off, s.resources, s.memory/restrictedMemoryPart)
	}
	moves, err := solveFirst(job, s.restricted.engineFor(job.Problem.Wrong), colours)
	for i, move := range moves {
		moves[i] = s.puzzle.model.Number(s.restricted.puzzle.model.Moves[move])
	}
	return moves, err
}
