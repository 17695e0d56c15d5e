package game

import "cmp"

// Playable is a position of type P, with moves of type M: a [Position] or an [Arrangement].
type Playable[P any, M comparable] interface {
	Inverter[M]
	// Play returns the position after a move, if that is legal.
	Play(move M) (P, bool)
	AtGoal() bool
	// Same reports whether another position of the same game is this one.
	Same(other P) bool
	// Estimate adds to a reading what is known without a search.
	Estimate(known ReadingOf[M]) ReadingOf[M]
}

// Session is one game in progress: a chain of steps from the start, of which
// those after Now were undone. The page has its own copy of these rules, and
// testdata/scenarios.json holds both to the same behaviour.
//
// Each step keeps its position, so undo needs no inverse move. How far a move
// can change the distance is known only to [After] and [Before].
type Session[P Playable[P, M], M comparable] struct{ Start, Now *Step[P, M] }

// Step is a position of a session, with what is proven of its distance.
type Step[P Playable[P, M], M comparable] struct {
	Position P
	Reading  ReadingOf[M]
	Made     int // the moves from the start to here

	move           M // from previous to here
	previous, next *Step[P, M]
}

// NewSession starts a game at a position, of which known may already tell something.
func NewSession[P Playable[P, M], M comparable](p P, known ReadingOf[M]) *Session[P, M] {
	start := &Step[P, M]{Position: p, Reading: p.Estimate(known)}
	return &Session[P, M]{start, start}
}

// Won reports whether a goal has been reached. A game that starts at a goal
// is free play, and cannot be won.
func (s *Session[P, M]) Won() bool { return s.Now.Position.AtGoal() && !s.Start.Position.AtGoal() }

// Begun reports whether a move has been made, even if it is undone.
func (s *Session[P, M]) Begun() bool { return s.Start.next != nil }

// Moves returns all the moves from the start, those that can be redone included.
func (s *Session[P, M]) Moves() (moves []M) {
	for step := s.Start.next; step != nil; step = step.next {
		moves = append(moves, step.move)
	}
	return moves
}

// Move makes moves until one is illegal or the game is won. A move empties the redo list.
func (s *Session[P, M]) Move(moves ...M) {
	for _, move := range moves {
		from := s.Now
		p, legal := from.Position.Play(move)
		if !legal || s.Won() {
			return
		}
		s.Now = &Step[P, M]{Position: p, Made: from.Made + 1, move: move, previous: from}
		from.next = s.Now
		s.Now.Learn(After(p, move, from.Reading))
		// A move may undo the last one, or only exchange pieces that are alike.
		for _, earlier := range []*Step[P, M]{from, from.previous} {
			if earlier != nil && earlier.Position.Same(p) {
				s.Now.Learn(earlier.Reading)
			}
		}
	}
}

// Undo takes back the last move, if there is one.
func (s *Session[P, M]) Undo() { s.Now = cmp.Or(s.Now.previous, s.Now) }

// Redo makes the last undone move again, if there is one.
func (s *Session[P, M]) Redo() { s.Now = cmp.Or(s.Now.next, s.Now) }

// Restart begins a new attempt at the same position, with nothing to redo.
func (s *Session[P, M]) Restart() { s.Now, s.Start.next = s.Start, nil }

// Relabel changes every position in a way that keeps the moves and readings true, as a switch of partition does.
func (s *Session[P, M]) Relabel(change func(P) P) {
	for step := s.Start; step != nil; step = step.next {
		step.Position = change(step.Position)
	}
}

// Learn adds a reading to a step, and passes what is new on to its neighbours.
// So a search still helps when play has moved on, or its step has been undone.
func (s *Step[P, M]) Learn(r ReadingOf[M]) {
	if r = s.Position.Estimate(s.Reading.Merge(r)); !r.narrowerThan(s.Reading) {
		return
	}
	s.Reading = r
	if s.previous != nil {
		s.previous.Learn(Before(s.Position, s.move, r))
	}
	if s.next != nil {
		s.next.Learn(After(s.Position, s.next.move, s.Reading))
	}
}
