package notation

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// pending is an entry as it was read, with the goal that the input gives it.
type pending struct {
	entry Entry
	reading
	goal Goal
	grid grid.Grid
}

// pairing joins starts to their goals.
type pairing struct {
	boards   int       // read so far, faulty ones too
	starts   []pending // that wait for their goal
	untitled bool      // the one start has no title, and is a start only if a goal comes next
	standing *pending  // a goal that came before its starts
	paired   bool      // a goal has been used
}

// place takes a board that has been read. If it is final, it is held back only for a goal that must come.
func (r *reader) place(next *pending, role grid.Role, final bool) {
	const mostHeld = 1 << 16 // cells
	if r.untitled && role != grid.Goal {
		r.release()
	}
	r.untitled = false
	r.boards++
	switch {
	case role != grid.Untitled:
	case r.options.Pairs && len(r.starts) > 0:
		role = grid.Goal
	case r.options.Pairs || r.paired || len(r.starts) > 0:
		role = grid.Start
	case r.boards == 1 && !final:
		role, r.untitled = grid.Start, true
	}
	switch {
	case role == grid.Goal && len(r.starts) > 0:
		goal := r.options.goalOf(next)
		for i := range r.starts {
			r.finishToward(&r.starts[i], next, goal)
		}
		r.starts, r.paired = r.starts[:0], true
	case role == grid.Goal && (r.boards == 1 || r.standing != nil && r.paired):
		r.standing, r.paired = new(*next), false
		r.standing.goal = r.options.goalOf(next)
	case role == grid.Goal && r.standing != nil:
		r.fail(next.entry, fmt.Errorf("this goal follows that on line %d: remove one", r.standing.entry.Line))
		r.stopped = true
	case role == grid.Goal:
		r.fail(next.entry, errors.New("this goal has no start: put a title such as Start above each board that it is for"))
	case r.standing != nil:
		r.finishToward(next, r.standing, r.standing.goal)
		r.paired = true
	case role == grid.Start:
		r.starts = append(r.starts, *next)
		if len(r.starts) > 1 && len(r.starts)*max(64, len(next.cells)) > mostHeld {
			r.release()
		}
	default:
		r.finish(next)
	}
}

// stray reports text that is no board. Among pairs it may have been meant as one, so what follows cannot be paired.
func (r *reader) stray(g *grid.Grid) {
	if r.untitled {
		r.release()
	}
	err := g.Err
	if r.Has(0) && (r.options.Pairs || len(r.starts) > 0 || r.standing != nil && !r.paired) {
		err = fmt.Errorf("%w; nothing after it is read, since the starts and goals might be paired wrongly", err)
		defer func() { r.stopped = true }()
	}
	r.fail(Entry{Line: g.Line}, err)
}

// goalOf returns an entry as a goal.
func (o Options) goalOf(p *pending) Goal {
	g := Goal{text: "the board on line " + strconv.Itoa(p.entry.Line), blank: o.Blank, grid: new(p.grid)}
	if o.Variants && p.isVariantGoal() {
		g.variantSize = p.size
	}
	return g
}

// finishToward yields a start with the goal that another entry gives, or with that entry's error.
func (r *reader) finishToward(start, end *pending, goal Goal) {
	if !end.hasBoard() && !goal.IsVariant() {
		r.fail(start.entry, locate(end.entry.Line, end.err))
		return
	}
	if own := start.goal; own.String() != "" && start.size == end.size && !r.sameGoal(start, own, goal) {
		r.fail(start.entry, fmt.Errorf("there are two goals, %.40s and that on line %d: remove one", own, end.entry.Line))
		return
	}
	start.goal, start.grid.GoalImplied = goal, false
	if start.size != end.size && start.cells != nil {
		start.err, start.cells = fmt.Errorf("%w: %v and %v", board.ErrMismatch, start.size, end.size), nil
	}
	r.finish(start)
}

// release yields the starts for which no goal came. They get the usual one, unless the input is of pairs.
func (r *reader) release() {
	for i := range r.starts {
		start := &r.starts[i]
		if start.err == nil && (r.paired || r.options.Pairs || r.scanner.Role() == grid.Goal) {
			r.fail(start.entry, errors.New("no goal follows this start"))
		} else {
			r.finish(start)
		}
	}
	r.starts, r.untitled = nil, false
	if r.standing != nil && !r.paired {
		r.fail(r.standing.entry, errors.New("no start goes with this goal"))
		r.standing = nil
	}
}

// finish yields an entry with its goal, or its error.
func (r *reader) finish(p *pending) {
	entry, goal := p.entry, cmp.Or(r.options.Goal, p.goal)
	var err error
	entry.Board, entry.Goal, entry.Labels, err = r.settle(&p.reading, goal)
	if err != nil {
		r.fail(entry, err)
		return
	}
	entry.DefaultGoal = goal.String() == ""
	entry.GoalOverridden = p.goal.String() != "" && !p.grid.GoalImplied && goal != p.goal && !r.sameGoal(p, goal, p.goal)
	entry.takeListedLabels()
	r.send(entry, nil)
}

func (r *reader) sameGoal(p *pending, a, b Goal) bool {
	_, first, _, errFirst := r.settle(&p.reading, a)
	_, second, _, errSecond := r.settle(&p.reading, b)
	return errFirst == nil && errSecond == nil && first.Equal(second)
}

// settle returns a board and its goal in numbers. Together they may settle labels that are in doubt, or be a variant.
func (r *reader) settle(start *reading, goal Goal) (b, target board.Board, labels Labels, err error) {
	if start.err != nil && start.cells == nil {
		return b, target, nil, start.err
	}
	goal.blank = cmp.Or(goal.blank, r.options.Blank)
	end := r.goals.get(goal, start.size)
	special := start.err != nil && (start.has(grid.Wall) || start.has(grid.Open))
	switch {
	case r.options.Variants && goal.grid == nil && special:
		return start.variantToward(end.board)
	case r.options.Variants && end.cells != nil && (special || end.err != nil && end.isVariantGoal()):
		return start.variantWith(*end)
	case r.options.Variants && end.cells == nil && end.err != nil && (special || goal.IsVariant()):
		err = end.err
	case goal.grid == nil || !start.hasBoard() || !end.hasBoard() || start.counts() && end.counts():
		err = cmp.Or(start.err, end.err)
	case !start.agrees(end):
		err = cmp.Or(start.err, end.err, fmt.Errorf("%w: the board and its goal have different labels", board.ErrTiles))
	}
	return start.board, end.board, start.labels, err
}

// ownGoal returns the goal that comes with a grid. The boards of a batch often share its text.
func (r *reader) ownGoal(text string) Goal {
	if text == "" {
		return Goal{}
	} else if !strings.EqualFold(text, r.lastGoal.name) && text != r.lastGoal.text {
		r.lastGoal = r.options.uncheckedGoal(text)
	}
	return r.lastGoal
}
