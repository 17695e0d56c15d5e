package api

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"time"

	"github.com/taquin/taquin/internal/app/picture"
	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/render"
)

const (
	maxDrawn = 1000 // moves
	// A picture's pixels may take pictureMemory, and its file half as much. With the file's copies in JSON that makes pictureClaim.
	pictureMemory, pictureClaim = 16 << 20, 48 << 20
)

// Look says what kind of picture to draw.
type Look struct {
	Format   string  `json:"format,omitempty" enum:"svg,png,gif" doc:"svg by default. An SVG or GIF plays the moves. The npm package draws only SVG."`
	Solve    bool    `json:"solve,omitempty" doc:"Find a solution, and play it. A GIF or a strip without moves does so anyway."`
	Strip    bool    `json:"strip,omitempty" doc:"Draw a still picture after each move, side by side."`
	Columns  int     `json:"columns,omitempty" minimum:"1" doc:"The pictures in a row of a strip; by default 6."`
	TileSize int     `json:"tile_size,omitempty" minimum:"2" maximum:"512" doc:"The side of a cell in pixels; by default up to 80."`
	Step     float64 `json:"step,omitempty" minimum:"0.02" maximum:"10" doc:"The seconds of a move; by default up to 0.3."`
}

func (l Look) order(hasMoves bool, memory int64) (picture.Order, error) {
	options := render.Options{Columns: l.Columns, TileSize: l.TileSize, Step: seconds(l.Step).Round(time.Millisecond), Memory: memory}
	order := picture.Order{Options: options, Format: l.Format, Solve: l.Solve, Strip: l.Strip}
	err := order.Settle(hasMoves)
	return order, err
}

type drawing struct {
	Format string `json:"format" enum:"svg,png,gif"`
	Text   string `json:"text,omitempty" doc:"The file of an SVG."`
	Base64 string `json:"base64,omitempty" doc:"The file of a PNG or GIF."`
}

// draw counts as a search, since a long animation takes as long.
func (l *Lanes) draw(ctx context.Context, claim *Claim, format string, draw func() ([]byte, error)) (drawing, error) {
	out := drawing{Format: format}
	if err := claim.add(pictureClaim); err != nil {
		return out, err
	}
	err := l.run(ctx, briefSearch, func(context.Context) error {
		file, err := draw()
		if errors.Is(err, render.ErrMemory) {
			return errors.New("in a request there is " + err.Error()) // the cap is fixed, so a retry cannot help
		}
		if format == "svg" {
			out.Text = string(file)
		} else {
			out.Base64 = base64.StdEncoding.EncodeToString(file)
		}
		return err
	})
	return out, err
}

type renderRequest struct {
	Moved
	Look
}

func (s *Service) render(ctx context.Context, in *renderRequest, claim *Claim) (out drawing, err error) {
	order, err := in.order(in.Moves != "", s.lanes.memory(pictureMemory, s.config))
	if err != nil {
		return out, err
	}
	position, attempt, err := s.attempt(ctx, in.Moved, order.Searches(in.Moves != ""), s.lanes.most(maxDrawn))
	if err != nil {
		return out, err
	}
	draw, moves, err := position.Drawing(s.solvers, in.manner(), attempt)
	if err := checkGiven(err, moves, s.lanes.most(maxDrawn)); err != nil {
		return out, err
	}
	return s.lanes.draw(ctx, claim, order.Format, func() ([]byte, error) { return draw(order) })
}

type puzzleRenderRequest struct {
	PosedState
	Effort
	Look
	Moves string `json:"moves,omitempty" maxLength:"100000" doc:"The moves to play."`
	Width int    `json:"width,omitempty" minimum:"1" doc:"The cells in a row; by default as the puzzle has them."`
}

func (s *Puzzles) puzzleRender(ctx context.Context, in *puzzleRenderRequest, claim *Claim) (out drawing, err error) {
	order, err := in.order(in.Moves != "", s.lanes.memory(pictureMemory, s.engines.config))
	if err != nil {
		return out, err
	}
	if in.State == "" && in.Scramble == "" {
		in.Scramble = " " // no moves, so that a puzzle without a start is drawn at its goal
	}
	if order.Searches(in.Moves != "") {
		if _, err := s.answer(ctx, in.PosedState, "", in.Effort, claim, finding(&in.Moves, s.lanes.most(maxDrawn))); err != nil {
			return out, err
		}
	}
	state, _, err := in.read(ctx, s, claim)
	if err != nil {
		return out, err
	}
	moves, err := drawnMoves(state.Puzzle, in.Moves, s.lanes.most(maxDrawn))
	if err != nil {
		return out, &FieldError{"moves", err}
	}
	return s.lanes.draw(ctx, claim, order.Format, func() ([]byte, error) { return order.State(state.Puzzle, state.State, moves, in.Width) })
}

// drawnMoves counts the moves before it lists them, since a short text may stand for millions.
func drawnMoves(p *puzzle.Puzzle, text string, most int) ([]string, error) {
	count, err := p.CountMoves(text)
	if err = cmp.Or(err, checkMoves(count, most)); err != nil {
		return nil, err
	}
	return p.ParseMoves(text)
}
