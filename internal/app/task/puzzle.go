package task

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/verify"
)

// State is a state of a puzzle that is defined by its moves, as a user gave it.
type State struct {
	puzzle.Scramble
	ID any
	// Puzzle has the state's goal.
	Puzzle *puzzle.Puzzle
}

// Task returns the state's task. The solver must be one for its Puzzle.
func (s State) Task(solver *puzzle.Solver) *Of[puzzle.State, string] {
	return &Of[puzzle.State, string]{Kind: solver.Kind(s.Wrong), State: s.State, scramble: s.Moves, presenter: &s}
}

func (s *State) play(k kind.Kind[puzzle.State, string], from puzzle.State, a Attempt) (r replay[puzzle.State, string], err error) {
	r = replay[puzzle.State, string]{presenter: s, extracted: a.Moves}
	r.steps, err = k.ParseMoves(from, a.Moves)
	if a.Extract && err != nil && !errors.As(err, new(*notation.MoveError)) {
		err = extract(k, from, a.Moves, &r)
	}
	if err != nil && !errors.As(err, &r.illegal) {
		return r, err
	}
	if r.illegal == nil {
		r.written = new(len(r.steps))
	}
	r.end, err = k.Apply(from, r.steps...)
	return r, err
}

// extract reads the final answer in prose, up to its first fault.
func extract(k kind.Kind[puzzle.State, string], from puzzle.State, prose string, r *replay[puzzle.State, string]) (err error) {
	r.extracted, err = verify.ExtractSteps(k, from, prose)
	fault, faulty := errors.AsType[*notation.MoveError](err)
	if err != nil && !faulty {
		return err
	}
	r.steps, err = k.ParseMoves(from, r.extracted)
	if err != nil || !faulty {
		return err
	}
	if fault.Index < fault.Length {
		return fault
	}
	r.untrue = fault.Reason
	return nil
}

func (*State) write(w io.Writer, _ puzzle.State, steps []string) error {
	_, err := io.WriteString(w, strings.Join(steps, " "))
	return err
}

func (s *State) writeSolution(w io.Writer, from puzzle.State, steps []string) error {
	return s.write(w, from, steps)
}

func (*State) reason(_ puzzle.State, sentence string) string { return sentence }

func (s *State) head(start puzzle.State, r *puzzle.Result) record.StateHead {
	head := record.StateHead{ID: s.ID, PuzzleHead: record.NewPuzzleHead(s.Puzzle), State: s.Puzzle.FormatState(start)}
	if r.Decided {
		head.Solvable = &r.Solvable
	}
	return head
}

// reached returns the state in which a result's solution ends, or nil.
func (s *State) reached(start puzzle.State, r *puzzle.Result) *string {
	if !r.Found {
		return nil
	}
	end, _ := s.Puzzle.Apply(start, r.Moves...) // they have been replayed
	return new(s.Puzzle.FormatState(end))
}

func (s *State) solutionHead(start puzzle.State, r *puzzle.Result) any {
	head := &record.SolvedState{StateHead: s.head(start, r), Goal: s.reached(start, r), Explain: r.Savings}
	if r.Restricted != nil {
		head.Restricted = new(strings.Join(r.Restricted, " "))
	}
	return head
}

func (s *State) reportHead(start, end puzzle.State, r *puzzle.Result) any {
	return &record.JudgedState{StateHead: s.head(start, r), End: s.Puzzle.FormatState(end)}
}

func (s *State) caption(start puzzle.State, r *puzzle.Result) Caption {
	return Caption{Heading: func() string {
		heading := fmt.Sprintf("Puzzle  %s\nState   %s\n", record.NewPuzzleHead(s.Puzzle).Text(), s.Puzzle.FormatState(start))
		if goal := s.reached(start, r); goal != nil {
			heading += "Goal    " + *goal + "\n"
		}
		return heading + "\n"
	}}
}

func (s *State) draw(state puzzle.State) string { return s.Puzzle.FormatState(state) + "\n" }

func (*State) describe(puzzle.State, []string) string { return "" }
