package task

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/puzzle"
)

// State is a state of a puzzle that is defined by its moves, as a user gave it.
type State struct {
	puzzle.Scramble
	ID any
	// Puzzle has the state's goal.
	Puzzle *puzzle.Puzzle
}

// Cells implements [Subject].
func (s State) Cells() int { return len(s.State) }

// Task returns the state's task. The solver must be one for its Puzzle.
func (s State) Task(solver *puzzle.Solver) *Of[puzzle.State, string] {
	k := solver.Kind(s.Wrong)
	return &Of[puzzle.State, string]{Kind: k, State: s.State, scramble: s.Moves, presenter: &statePresenter{s, worded[puzzle.State, string]{k}}}
}

type statePresenter struct {
	State
	worded[puzzle.State, string]
}

func (s *statePresenter) play(k kind.Kind[puzzle.State, string], from puzzle.State, a Attempt) (replay[puzzle.State, string], error) {
	return playWords(k, s, from, a)
}

func (s *statePresenter) head(start puzzle.State, r *puzzle.Result) record.StateHead {
	head := record.StateHead{ID: s.ID, PuzzleHead: record.NewPuzzleHead(s.Puzzle), State: s.Puzzle.FormatState(start)}
	if r.Decided {
		head.Solvable = &r.Solvable
	}
	return head
}

// reached returns the state in which a result's solution ends, or nil.
func (s *statePresenter) reached(start puzzle.State, r *puzzle.Result) *string {
	if !r.Found {
		return nil
	}
	end, _ := s.Puzzle.Apply(start, r.Moves...) // they have been replayed
	return new(s.Puzzle.FormatState(end))
}

func (s *statePresenter) solutionHead(start puzzle.State, r *puzzle.Result) any {
	head := &record.SolvedState{StateHead: s.head(start, r), Goal: s.reached(start, r), Explain: r.Savings}
	if r.Restricted != nil {
		head.Restricted = new(strings.Join(r.Restricted, " "))
	}
	return head
}

func (s *statePresenter) reportHead(start, end puzzle.State, r *puzzle.Result) any {
	return &record.JudgedState{StateHead: s.head(start, r), End: s.Puzzle.FormatState(end)}
}

func (s *statePresenter) caption(start puzzle.State, r *puzzle.Result) Caption {
	return Caption{Heading: func() string {
		heading := fmt.Sprintf("Puzzle  %s\nState   %s\n", record.NewPuzzleHead(s.Puzzle).Text(), s.Puzzle.FormatState(start))
		if goal := s.reached(start, r); goal != nil {
			heading += "Goal    " + *goal + "\n"
		}
		return heading + "\n"
	}}
}

func (s *statePresenter) draw(state puzzle.State) string { return s.Puzzle.FormatState(state) + "\n" }
