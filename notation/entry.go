package notation

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
)

// titledGoal is a goal that a title or [Options.Pairs] gives.
type titledGoal struct {
	reading
	from *grid.Grid
	goal Goal
}

// fill makes an entry of a start and the grid of its goal, which may be nil. In error the entry has its Line and ID.
func (r *reader) fill(entry *Entry, g, end *grid.Grid) (err error) {
	if known, ok := g.Attached.(*Entry); ok {
		*entry = *known
	} else if !g.Record.IsEmpty() {
		entry.Moves, entry.HasMoves = g.Record.Field("moves")
		entry.MoveStyle, _ = g.Record.Field("move_style")
		entry.listedLabels, _ = g.Record.Field("labels")
	}
	entry.Line, entry.ID, entry.Note = g.Line, g.Record.ID, g.Note
	if pieces := g.Pieces(); pieces == "blocks" || pieces == "cars" {
		return fmt.Errorf("this is a board of %s, not of tiles", pieces)
	}
	start, own, implied := r.options.readAny(g), r.ownGoal(g.Goal), g.GoalImplied
	if end != nil {
		t := r.titledGoal(end)
		switch {
		case !t.hasBoard() && !t.goal.IsVariant():
			return locate(end.Line, t.err)
		case start.cells != nil && start.size != t.size:
			return fmt.Errorf("%w: %v and %v", board.ErrMismatch, start.size, t.size)
		case start.cells != nil && own.isGiven() && !implied && !r.sameGoal(&start, own, t.goal):
			return fmt.Errorf("there are two goals, %.40s and that on line %d: remove one", own, end.Line)
		}
		own, implied = t.goal, false
	}
	goal := own
	if r.options.Goal.isGiven() {
		goal = r.options.Goal
		entry.GoalOverridden = own.isGiven() && !implied && goal != own && !r.sameGoal(&start, goal, own)
	}
	entry.Board, entry.Goal, entry.Labels, err = r.settle(&start, goal)
	if err != nil {
		return err
	}
	entry.DefaultGoal = !goal.isGiven()
	entry.takeListedLabels()
	return nil
}

// readAny is like read for a grid that may be in another program's format.
func (o Options) readAny(g *grid.Grid) reading {
	if g.Attached != nil {
		return Options{}.read(g)
	}
	r := o.read(g)
	if r.err != nil && g.Source != "" && !g.Stray {
		if other, ok := o.foreignText(g.Source); ok {
			*g = grid.Grid{Line: g.Line, Record: g.Record, Goal: g.Goal, Rows: other.Rows, Flat: other.Flat, Sized: other.Sized, Width: other.Width, Height: other.Height, Err: other.Err}
			return o.read(g)
		}
	}
	return r
}

func (r *reader) titledGoal(end *grid.Grid) *titledGoal {
	t := &r.titled
	if t.from != end {
		t.from, t.reading = end, r.options.readAny(end)
		t.goal = Goal{text: "the board on line " + strconv.Itoa(end.Line), blank: r.options.Blank, grid: end}
		if r.options.Variants && t.isVariantGoal() {
			t.goal.variantSize = t.size
		}
	}
	return t
}

func (r *reader) sameGoal(start *reading, a, b Goal) bool {
	_, first, _, errFirst := r.settle(start, a)
	_, second, _, errSecond := r.settle(start, b)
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

// ownGoal returns the goal that comes with a grid.
func (r *reader) ownGoal(text string) Goal {
	if text == "" {
		return Goal{}
	}
	if !strings.EqualFold(text, r.lastGoal.name) && text != r.lastGoal.text {
		r.lastGoal = r.options.uncheckedGoal(text)
	}
	return r.lastGoal
}
