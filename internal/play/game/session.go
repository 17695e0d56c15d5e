package game

import (
	"cmp"

	"github.com/taquin/taquin/kind"
)

// Session is one game in progress: a chain of steps from the start, of which
// those after Now were undone. The page has its own copy of these rules, and
// testdata/scenarios.json holds both to the same behaviour.
//
// Each step keeps its state, so undo needs no inverse move. How far a move
// can change the distance is known only to [After] and [Before].
type Session[S any, M comparable] struct {
	Start, Now *Step[S, M]

	kind kind.Kind[S, M]
}

// Step is a state of a session, with what is proven of its distance.
type Step[S any, M comparable] struct {
	State   S
	Reading Reading[M]
	Made    int // the moves from the start to here

	move           M // from previous to here
	previous, next *Step[S, M]
}

// AtGoal reports whether the state is solved. The reading of any other has a bound above 0.
func (s *Step[S, M]) AtGoal() bool { return s.Reading.Lower == 0 }

// NewSession starts a game at a state, of which known may already tell something.
func NewSession[S any, M comparable](k kind.Kind[S, M], state S, known Reading[M]) *Session[S, M] {
	start := &Step[S, M]{State: state, Reading: Estimate(k, state, known)}
	return &Session[S, M]{start, start, k}
}

// Won reports whether a goal has been reached. A game that starts at a goal
// is free play, and cannot be won.
func (s *Session[S, M]) Won() bool { return s.Now.AtGoal() && !s.Start.AtGoal() }

// Begun reports whether a move has been made, even if it is undone.
func (s *Session[S, M]) Begun() bool { return s.Start.next != nil }

// Moves returns all the moves from the start, those that can be redone included.
func (s *Session[S, M]) Moves() (moves []M) {
	for step := s.Start.next; step != nil; step = step.next {
		moves = append(moves, step.move)
	}
	return moves
}

// Move makes moves until one is illegal or the game is won. A move empties the redo list.
func (s *Session[S, M]) Move(moves ...M) {
	for _, move := range moves {
		from := s.Now
		state, err := s.kind.Apply(from.State, move)
		if err != nil || s.Won() {
			return
		}
		s.Now = &Step[S, M]{State: state, Made: from.Made + 1, move: move, previous: from}
		from.next = s.Now
		s.Learn(s.Now, After(s.kind, move, from.Reading))
		// A move may undo the last one, or only exchange pieces that are alike.
		for _, earlier := range []*Step[S, M]{from, from.previous} {
			if earlier != nil && s.kind.Format(earlier.State) == s.kind.Format(state) {
				s.Learn(s.Now, earlier.Reading)
			}
		}
	}
}

// Undo takes back the last move, if there is one.
func (s *Session[S, M]) Undo() { s.Now = cmp.Or(s.Now.previous, s.Now) }

// Redo makes the last undone move again, if there is one.
func (s *Session[S, M]) Redo() { s.Now = cmp.Or(s.Now.next, s.Now) }

// Restart begins a new attempt at the same position, with nothing to redo.
func (s *Session[S, M]) Restart() { s.Now, s.Start.next = s.Start, nil }

// Relabel changes the kind and every state in a way that keeps the moves and readings true, as a switch of partition does.
func (s *Session[S, M]) Relabel(k kind.Kind[S, M], change func(S) S) {
	s.kind = k
	for step := s.Start; step != nil; step = step.next {
		step.State = change(step.State)
	}
}

// Learn adds a reading to a step, and passes what is new on to its neighbours.
// So a search still helps when play has moved on, or its step has been undone.
func (s *Session[S, M]) Learn(step *Step[S, M], r Reading[M]) {
	r = Estimate(s.kind, step.State, step.Reading.Merge(r))
	if !r.narrowerThan(step.Reading) {
		return
	}
	step.Reading = r
	if step.previous != nil {
		s.Learn(step.previous, Before(s.kind, step.move, r))
	}
	if step.next != nil {
		s.Learn(step.next, After(s.kind, step.next.move, step.Reading))
	}
}
