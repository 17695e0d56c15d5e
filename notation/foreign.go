package notation

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/grid"
	"github.com/taquin/taquin/internal/format/slidysim"
	plain "github.com/taquin/taquin/internal/format/text"
)

// foreign reads what starts on the next line, if it is in another program's format, and reports whether it is.
// Those formats name themselves, so they need no grids to be found.
func (r *reader) foreign() bool {
	line := r.Ahead[0]
	if line.Text == "" || line.Text[0] == '{' {
		return false
	}
	if g, ok := r.options.foreignLine(line.Text); ok {
		r.Take()
		g.Line, g.GoalImplied = line.Number, true
		r.scanner.Add(g)
		return true
	}
	switch text := strings.TrimLeft(line.Text, " \t\ufeff"); {
	case text == "":
		return false
	case text[0] == '(' || text[0] == ';':
		return r.pddl()
	case opensSave(text):
		r.save()
	case text[0] > '9' && slidysim.IsLink(text):
		r.Take()
		entry, err := linkEntry(text)
		entry.Line = line.Number
		r.takeBoard(entry, "last", err)
	default:
		return r.emitted == 0 && r.devQuizHeader()
	}
	return true
}

// foreignLine returns the grid of a line that is a game ID or a board of the DevQuiz.
func (o Options) foreignLine(line string) (_ grid.Grid, ok bool) {
	if size, tiles, isID := cutGameID(line); isID {
		g := sizedGrid(size, tiles, o.Size)
		g.Goal = "last"
		return g, true
	} else if isDevQuiz(line) {
		return devQuizGrid(line, o.Size), true
	}
	return grid.Grid{Err: errSeed}, isGameSeed(line)
}

// sizedGrid returns the grid of a format that gives its size beside its tiles.
func sizedGrid(sizeText, tiles string, want board.Size) grid.Grid {
	size, err := board.ParseSize(sizeText)
	if err == nil && want.Cells() > 0 && size != want {
		err = fmt.Errorf("%w: the board is %v, not %v", board.ErrSize, size, want)
	}
	if err != nil {
		return grid.Grid{Err: err}
	}
	g := grid.Parse(tiles, grid.Options{Width: size.Width(), Height: size.Height()})
	g.Sized, g.Width, g.Height = true, size.Width(), size.Height()
	return g
}

// foreignText is like foreignLine for a whole text, which may also be a file or a link.
func (o Options) foreignText(text string) (g grid.Grid, ok bool) {
	if !strings.ContainsAny(text, "\r\n") {
		if g, ok = o.foreignLine(text); ok {
			return g, true
		}
	}
	start := strings.TrimSpace(text)
	if start == "" || start[0] <= '9' && start[0] != '(' || start[0] != ';' && !opensDefinition(start) && !opensSave(start) && !slidysim.IsLink(start) {
		return g, false
	}
	r := &reader{Lines: new(plain.Lines), options: Options{Size: o.Size, Variants: true}}
	r.Reset(start)
	r.yield = func(entry Entry, err error) bool {
		g = grid.Grid{Err: unlocated(err)}
		if err == nil {
			g = grid.Parse(entry.Board.String(), grid.Options{})
		}
		return false
	}
	r.scanner = grid.NewScanner(r.Lines, grid.Options{Live: true}, r.take)
	ok = r.Has(0) && r.foreign()
	return g, ok
}

// takeBoard takes an entry that has its board, with the text of its goal.
func (r *reader) takeBoard(entry Entry, goal string, err error) {
	g := grid.Grid{Err: err}
	if err == nil {
		g = sizedGrid(entry.Board.Size().String(), entry.Board.String(), r.options.Size)
		g.Goal, g.GoalImplied = goal, entry.Format == "" // only a planning problem states its goal
	}
	g.Line, g.Record.ID, g.Attached = entry.Line, entry.ID, &entry
	r.scanner.Add(g)
}
