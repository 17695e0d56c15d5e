package grid

import (
	"errors"
	"fmt"
	"slices"
)

// pairing is the third stage: it joins starts to their goals, by their titles or their order.
type pairing struct {
	yield    func(start, goal *Grid) bool
	placed   int    // grids so far, faulty ones too
	starts   []Grid // that wait for their goal
	untitled bool   // the one start has no title, and is a start only if a goal comes next
	answered *Grid  // the first grid, if it could not wait to see whether a goal comes next
	standing *Grid  // a goal that came before its starts
	paired   bool   // a goal has been used
	lastSize int    // the cells of the last grid
}

// Unread is the error for a start that its reader could make nothing of. The reader of another kind may yet read it.
type Unread struct {
	Start, Goal *Grid // valid until the scanner goes on
	Err         error
}

func (u *Unread) Error() string { return u.Err.Error() }

// Unwrap returns the cause.
func (u *Unread) Unwrap() error { return u.Err }

// send passes on a grid, or text that is none.
func (s *Scanner) send(g *Grid) {
	switch {
	case s.stopped:
	case s.yield == nil:
		s.found = append(s.found, *g)
		s.stopped = len(s.found) > 1
	case g.Stray || s.Pairs && g.Role == Untitled && !s.takesAPlace(g):
		s.stray(g)
	default:
		s.place(g)
	}
}

// takesAPlace reports whether a grid among pairs was surely meant as a start or a goal, though it may have a slip.
func (s *Scanner) takesAPlace(g *Grid) bool {
	cells, last := countCells(g.Rows), s.lastSize
	s.lastSize = cells
	if g.Source != "" || g.Attached != nil || cells > 2 && max(cells-last, last-cells) <= 1 {
		return true
	}
	if g.Flat {
		return SquareSide(cells) > 1 || cells == s.Width*s.Height || cells == g.Width*g.Height
	}
	return cells > 1 && g.Ragged() < 0
}

// place gives a grid its role. If it is final, it is held back only for a goal that must come.
func (s *Scanner) place(g *Grid) {
	const mostHeld = 1 << 16 // cells
	role := g.Role
	if s.untitled && role != Goal {
		s.release()
	}
	s.untitled = false
	s.placed++
	switch {
	case role != Untitled:
	case s.Pairs && len(s.starts) > 0:
		role = Goal
	case s.Pairs || s.paired || len(s.starts) > 0:
		role = Start
	case s.placed == 1 && g.Final:
		s.answered = new(*g)
	case s.placed == 1:
		role, s.untitled = Start, true
	}
	switch {
	case role == Goal:
		s.placeGoal(new(*g))
	case s.standing != nil:
		s.pass(g, s.standing)
		s.paired = true
	case role == Start:
		s.starts = append(s.starts, *g)
		if len(s.starts) > 1 && len(s.starts)*max(64, countCells(g.Rows), len(g.Source)) > mostHeld {
			s.release()
		}
	default:
		s.pass(g, nil)
	}
}

func (s *Scanner) placeGoal(goal *Grid) {
	switch {
	case len(s.starts) > 0:
		for i := range s.starts {
			s.pass(&s.starts[i], goal)
		}
		s.starts, s.paired = s.starts[:0], true
	case s.placed == 2 && s.answered != nil:
		s.refuse(goal, fmt.Errorf("the answer above for line %d is void, since this goal came after it; the next answer replaces it "+
			"(a start waits for its goal if it has a title such as Start)", s.answered.Line))
		s.pass(s.answered, goal)
		s.paired = true
	case s.placed == 1 || s.standing != nil && s.paired:
		s.standing, s.paired = goal, false
	case s.standing != nil:
		s.refuse(goal, fmt.Errorf("this goal follows that on line %d: remove one", s.standing.Line))
		s.stopped = true
	default:
		s.refuse(goal, errors.New("this goal has no start, and the answers above are not for it: put a title such as Start above each board that it is for"))
	}
}

// stray reports text that is no grid. Among pairs it may have been meant as one, so what follows cannot be paired.
func (s *Scanner) stray(g *Grid) {
	if s.untitled {
		s.release()
	}
	if g.Err == nil {
		g.Err = errors.New("this is not a board")
	}
	unsafe := (s.Pairs || len(s.starts) > 0 || s.standing != nil && !s.paired) && s.lines.Has(0)
	if unsafe {
		g.Err, g.Source = fmt.Errorf("%w; nothing after it is read, since the starts and goals might be paired wrongly", g.Err), ""
	}
	s.pass(g, nil)
	s.stopped = s.stopped || unsafe
}

// release passes on the starts for which no goal came. That is an error if the input is of pairs.
func (s *Scanner) release() {
	for start := range slices.Values(s.starts) {
		if start.Err == nil && (s.paired || s.Pairs || s.role == Goal) {
			s.refuse(&start, errors.New("no goal follows this start"))
		} else {
			s.pass(&start, nil)
		}
	}
	s.starts, s.untitled = nil, false
	if s.standing != nil && !s.paired {
		s.refuse(s.standing, errors.New("no start goes with this goal"))
		s.standing = nil
	}
}

func (s *Scanner) refuse(g *Grid, err error) {
	s.pass(&Grid{Line: g.Line, Record: g.Record, Err: err, Stray: true}, nil)
}

func (s *Scanner) pass(start, goal *Grid) {
	s.stopped = s.stopped || !s.yield(start, goal)
}
