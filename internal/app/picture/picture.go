// Package picture draws what the render commands and routes ask for, of a sliding board or of any other puzzle.
package picture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/render"
)

// Formats lists the kinds of file, the default first.
var Formats = []string{"svg", "png", "gif"}

// Order says what to draw. Half of its Memory is also the cap on the file.
type Order struct {
	render.Options
	Format       string
	Solve, Strip bool
}

// Settle fills in the defaults, and returns an error if the order contradicts itself.
func (o *Order) Settle(hasMoves bool) error {
	o.Format = cmp.Or(o.Format, Formats[0])
	o.Strip = o.Strip || o.Columns != 0
	switch {
	case o.Still() && (hasMoves || o.Solve):
		return errors.New("a PNG is still: moves need an SVG, a GIF or a strip")
	case o.Strip && o.Format == "gif":
		return errors.New("a strip is an SVG or a PNG")
	case o.Solve && hasMoves:
		return errors.New("either give moves or ask to solve, not both")
	}
	return nil
}

// Still reports whether the picture has no use for moves.
func (o *Order) Still() bool { return o.Format == "png" && !o.Strip }

// Searches reports whether the moves must come from a search.
func (o *Order) Searches(hasMoves bool) bool {
	return o.Solve || !hasMoves && (o.Format == "gif" || o.Strip)
}

// Board returns the file that shows an entry's board, and some legal moves.
func (o Order) Board(entry notation.Entry, moves []board.Move) ([]byte, error) {
	o.Goal, o.Label = entry.Goal, entry.Labels.Label
	b, file := entry.Board, o.newFile()
	switch {
	case o.Still():
		return file.done(render.PNG(file, b, o.Options))
	case o.Format == "png":
		return file.done(render.StripPNG(file, b, moves, o.Options))
	case o.Strip:
		return file.done(render.StripSVG(file, b, moves, o.Options))
	case o.Format == "gif":
		return file.done(render.GIF(file, b, moves, o.Options))
	}
	return file.done(render.AnimatedSVG(file, b, moves, o.Options))
}

// State is Board for a state of another puzzle, in rows of a width. 0 stands for the puzzle's own.
func (o Order) State(p *puzzle.Puzzle, state puzzle.State, moves []string, width int) ([]byte, error) {
	grid, err := play(p, state, moves)
	if err != nil {
		return nil, err
	}
	grid.Width = cmp.Or(width, p.Width(), len(state))
	file := o.newFile()
	switch {
	case o.Still():
		return file.done(grid.PNG(file, o.Options))
	case o.Format == "png":
		return file.done(grid.StripPNG(file, o.Options))
	case o.Strip:
		return file.done(grid.StripSVG(file, o.Options))
	case o.Format == "gif":
		return file.done(grid.GIF(file, o.Options))
	}
	return file.done(grid.SVG(file, o.Options))
}

// play makes the moves. The grid's goal is the one at which they end, or else the first.
func play(p *puzzle.Puzzle, state puzzle.State, moves []string) (render.Grid, error) {
	const mostPieces = 1 << 20 // in all the states together
	grid := render.Grid{Pieces: state}
	if len(moves) > mostPieces/len(state) {
		return grid, fmt.Errorf("%w: a picture of %d cells may have %d moves", render.ErrLimit, len(state), mostPieces/len(state))
	}
	for _, move := range moves {
		effect, err := p.Effect(move)
		if err == nil {
			state, err = p.Apply(state, move)
		}
		if err != nil {
			return grid, err
		}
		grid.Moves = append(grid.Moves, render.GridMove{Name: move, From: effect.From, Pieces: state})
	}
	goals := p.Goals()
	grid.Goal = goals[max(0, slices.IndexFunc(goals, state.Matches))]
	return grid, nil
}

// file holds a picture in memory, up to a size.
type file struct {
	data []byte
	room int64
}

// newFile leaves room for a slice that grows, and is then there twice.
func (o Order) newFile() *file { return &file{room: o.Memory / 2} }

func (f *file) Write(p []byte) (int, error) {
	if int64(len(f.data)+len(p)) > f.room {
		return 0, fmt.Errorf("%w: the picture's file is over %s", render.ErrMemory, humanize.IBytes(uint64(f.room)))
	}
	f.data = append(f.data, p...)
	return len(p), nil
}

func (f *file) done(err error) ([]byte, error) { return f.data, err }
