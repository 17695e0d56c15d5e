// Package picture draws what the render commands and routes ask for, of a sliding board or of any other puzzle.
package picture

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/render"
)

// Formats lists the kinds of file, the default first.
var Formats = []string{"svg", "png", "gif"}

// hasPixels leaves PNG and GIF out of the WebAssembly build, whose download has no room for their font and encoders.
const hasPixels = runtime.GOOS != "js"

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
	case !hasPixels && o.Format != "svg":
		return errors.New("this build draws only SVG; the command line and its server draw PNG and GIF too")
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
	return o.draw(sliding{entry.Board, moves})
}

// State is Board for a state of another puzzle, in rows of a width. 0 stands for the puzzle's own.
func (o Order) State(p *puzzle.Puzzle, state puzzle.State, moves []string, width int) ([]byte, error) {
	grid, err := play(p, state, moves)
	if err != nil {
		return nil, err
	}
	grid.Width = cmp.Or(width, p.Width(), len(state))
	return o.draw(grid)
}

// Blocks is Board for blocks, whose goal may be the zero Goal. Each move has a name.
func (o Order) Blocks(b blocks.Board, goal blocks.Goal, moves []blocks.Move, names []string) ([]byte, error) {
	drawn := render.Blocks{Size: b.Size(), Goal: goal.Cells()}
	for cell, label := range b.Cells() {
		if label == blocks.Wall {
			drawn.Walls = append(drawn.Walls, cell)
		}
	}
	for cell, label := range drawn.Goal {
		if label == blocks.Wall || label == blocks.Empty || label == blocks.Open {
			drawn.Goal[cell] = ""
		}
	}
	for _, piece := range b.All() {
		drawn.Pieces = append(drawn.Pieces, render.Block(piece))
	}
	for i, m := range moves {
		drawn.Moves = append(drawn.Moves, render.BlockMove{Name: names[i], Cell: m.Cell, Path: m.Path})
	}
	return o.draw(drawn)
}

// subject is what can be drawn. A [render.Grid] is one.
type subject interface {
	SVG(io.Writer, render.Options) error
	StripSVG(io.Writer, render.Options) error
	PNG(io.Writer, render.Options) error
	StripPNG(io.Writer, render.Options) error
	GIF(io.Writer, render.Options) error
}

type sliding struct {
	b     board.Board
	moves []board.Move
}

func (s sliding) SVG(w io.Writer, o render.Options) error {
	return render.AnimatedSVG(w, s.b, s.moves, o)
}
func (s sliding) StripSVG(w io.Writer, o render.Options) error {
	return render.StripSVG(w, s.b, s.moves, o)
}
func (s sliding) PNG(w io.Writer, o render.Options) error { return render.PNG(w, s.b, o) }
func (s sliding) StripPNG(w io.Writer, o render.Options) error {
	return render.StripPNG(w, s.b, s.moves, o)
}
func (s sliding) GIF(w io.Writer, o render.Options) error { return render.GIF(w, s.b, s.moves, o) }

func (o Order) draw(s subject) ([]byte, error) {
	write := s.SVG
	if o.Strip {
		write = s.StripSVG
	}
	if hasPixels {
		switch {
		case o.Still():
			write = s.PNG
		case o.Format == "png":
			write = s.StripPNG
		case o.Format == "gif":
			write = s.GIF
		}
	}
	f := &file{room: o.Memory / 2} // a slice that grows is there twice
	err := write(f, o.Options)
	return f.data, err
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

func (f *file) Write(p []byte) (int, error) {
	if int64(len(f.data)+len(p)) > f.room {
		return 0, fmt.Errorf("%w: the picture's file is over %s", render.ErrMemory, humanize.IBytes(uint64(f.room)))
	}
	f.data = append(f.data, p...)
	return len(p), nil
}
