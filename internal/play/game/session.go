package game

import (
	"cmp"

	"github.com/taquin/taquin/board"
)

// Session is one game in progress: a chain of steps from the start, of which
// those after Now were undone. The page has its own copy of these rules, and
// testdata/scenarios.json holds both to the same behaviour.
//
// Each step keeps its position, so undo needs no inverse move. How far a move
// can change the distance is known only to [Reading.After] and [Reading.Before].
type Session struct{ Start, Now *Step }

// Step is a position of a session, with what is proven of its distance.
type Step struct {
	Position
	Reading Reading
	Made    int // the moves from the start to here

	move           board.Move // from previous to here
	previous, next *Step
}

// NewSession starts a game at a position, of which known may already tell something.
func NewSession(p Position, known Reading) *Session {
	start := &Step{Position: p, Reading: p.Estimate(known)}
	return &Session{start, start}
}

// Won reports whether the goal has been reached. A game that starts at its goal
// is free play, and cannot be won.
func (s *Session) Won() bool { return s.Now.AtGoal() && !s.Start.AtGoal() }

// Begun reports whether a move has been made, even if it is undone.
func (s *Session) Begun() bool { return s.Start.next != nil }

// Moves returns all the moves from the start, those that can be redone included.
func (s *Session) Moves() (moves []board.Move) {
	for step := s.Start.next; step != nil; step = step.next {
		moves = append(moves, step.move)
	}
	return moves
}

// Move makes moves until one is illegal or the game is won. A move empties the redo list.
func (s *Session) Move(moves ...board.Move) {
	for _, move := range moves {
		from := s.Now
		b, err := from.Board.Apply(move)
		if err != nil || s.Won() {
			return
		}
		s.Now = &Step{Position: Position{b, from.Goal}, Made: from.Made + 1, move: move, previous: from}
		from.next = s.Now
		s.Now.Learn(from.Reading.After(move))
		if from.previous != nil && from.previous.Board.Equal(b) {
			s.Now.Learn(from.previous.Reading)
		}
	}
}

// Undo takes back the last move, if there is one.
func (s *Session) Undo() { s.Now = cmp.Or(s.Now.previous, s.Now) }

// Redo makes the last undone move again, if there is one.
func (s *Session) Redo() { s.Now = cmp.Or(s.Now.next, s.Now) }

// Restart begins a new attempt at the same board, with nothing to redo.
func (s *Session) Restart() { s.Now, s.Start.next = s.Start, nil }

// SwitchPartition relabels every position. The moves and readings stay true.
func (s *Session) SwitchPartition() {
	for step := s.Start; step != nil; step = step.next {
		step.Position = step.SwitchPartition()
	}
}

// Learn adds a reading to a step, and passes what is new on to its neighbours.
// So a search still helps when play has moved on, or its step has been undone.
func (s *Step) Learn(r Reading) {
	if r = s.Estimate(s.Reading.Merge(r)); !r.narrowerThan(s.Reading) {
		return
	}
	s.Reading = r
	if s.previous != nil {
		s.previous.Learn(r.Before(s.move))
	}
	if s.next != nil {
		s.next.Learn(s.Reading.After(s.next.move))
	}
}
