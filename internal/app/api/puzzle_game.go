package api

// The game's routes for permutation puzzles. They read a request, and leave the answer to a [host].

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/puzzle"
)

// Played is a puzzle in a game, where a step is a move or its inverse.
type Played struct {
	Source
	Switched bool `json:"switched,omitempty" doc:"The game is in the other partition."`
	Upright  bool `json:"upright,omitempty" doc:"A goal counts only as it is written, not with the whole puzzle rotated."`
}

func (in Played) open(ctx context.Context, s *Puzzles) (*puzzle.Puzzle, engineKey, error) {
	key := engineKey{Measured: Measured{Source: in.Source, Quarter: true, Upright: in.Upright}, switched: in.Switched}
	if len(in.Definition) > maxPlayedBytes {
		return nil, key, in.fault(fmt.Errorf("a game may have a definition of up to %d KiB", maxPlayedBytes>>10))
	}
	p, _, err := key.open(ctx, s)
	if err == nil {
		err = in.within(p, "a game", maxPlayedCells, maxPlayedMoves)
	}
	switch {
	case err != nil:
		return nil, key, err
	case len(p.Goals()) > maxPlayedGoals:
		err = in.fault(fmt.Errorf("a game may have up to %d goals, not %d", maxPlayedGoals, len(p.Goals())))
	case len(p.Moves()) == 0:
		err = in.fault(errors.New("no move changes anything"))
	case strings.Contains(strings.Join(p.Moves(), " "), ","): // the game's links have commas for spaces
		err = in.fault(errors.New("in a game, a move's name may not have a comma"))
	case in.Switched:
		start, _ := p.Start()
		p, _, err = p.SwitchPartition(start)
	}
	return p, key, err
}

// rules is all that the page needs to make moves and to tell a win.
type rules struct {
	Name         string       `json:"name"`
	Width        int          `json:"width" doc:"The cells in a row. With 0, a slash in a state ends a set of cells."`
	Orientations []int        `json:"orientations" nullable:"false" doc:"Of each cell."`
	Start        string       `json:"start" doc:"The puzzle's start, or else its first goal."`
	Goals        []string     `json:"goals" nullable:"false"`
	Rotated      bool         `json:"rotated,omitempty" doc:"The goals include each way to hold the puzzle."`
	Moves        []listedMove `json:"moves" nullable:"false"`
	Exchange     []int        `json:"exchange" doc:"The cells of the start whose labels a switch of partition exchanges; null if parity does not split the arrangements."`
}

type listedMove struct {
	Name    string  `json:"name"`
	From    []int   `json:"from" nullable:"false" doc:"Cell i gets the piece in cell from[i], counted from 0."`
	Twists  []int   `json:"twists" nullable:"false" doc:"How far the piece that arrives in each cell is turned."`
	Inverse *string `json:"inverse" doc:"null for a one-way move."`
}

func (s *Puzzles) puzzleRules(ctx context.Context, in *Source) (out rules, err error) {
	p, _, err := Played{Source: *in}.open(ctx, s)
	if err != nil {
		return out, err
	}
	start, _ := p.Start()
	out = rules{Name: p.Name(), Width: p.Width(), Start: p.FormatState(start), Rotated: len(p.Goals()) > len(p.Upright().Goals())}
	for _, cell := range p.Cells() {
		out.Orientations = append(out.Orientations, cell.Orientations)
	}
	for _, goal := range p.Goals() {
		out.Goals = append(out.Goals, p.FormatState(goal))
	}
	for _, name := range p.Moves() {
		effect, err := p.Effect(name)
		if err != nil {
			return out, in.fault(err)
		}
		move := listedMove{Name: name, From: effect.From, Twists: effect.Twists}
		if inverse, ok := p.Inverse(name); ok {
			move.Inverse = &inverse
		}
		out.Moves = append(out.Moves, move)
	}
	if p.Partition(start) == board.NoPartition {
		return out, nil
	}
	_, switched, err := p.SwitchPartition(start)
	for cell := range switched {
		if switched[cell] != start[cell] {
			out.Exchange = append(out.Exchange, cell)
		}
	}
	return out, err
}

// host returns what runs the searches of the game, with the puzzle.
func (s *Puzzles) host(ctx context.Context, in Played) (host[puzzle.State, string], *puzzle.Puzzle, error) {
	p, key, err := in.open(ctx, s)
	return func(ctx context.Context, brief time.Duration, do searching[puzzle.State, string]) error {
		return s.withEngine(ctx, brief, key, p, func(ctx context.Context, e *keptEngine) error { return do(ctx, e.game) })
	}, p, err
}

func (s *Puzzles) puzzleSlider(ctx context.Context, in *Played) (Slider, error) {
	h, _, err := s.host(ctx, *in)
	if err != nil {
		return Slider{}, err
	}
	return h.slider(ctx)
}

type puzzleDealRequest struct {
	Played
	Difficulty
}

// The OpenAPI document knows these answers by their own names.
type (
	puzzleDeal   Dealt
	puzzleReview review
)

func (s *Puzzles) puzzleDeal(ctx context.Context, in *puzzleDealRequest) (puzzleDeal, error) {
	h, _, err := s.host(ctx, in.Played)
	if err != nil {
		return puzzleDeal{}, err
	}
	_, dealt, err := h.deal(ctx, in.Difficulty)
	return puzzleDeal(dealt), err
}

// PlayedState is a state in a game.
type PlayedState struct {
	Played
	Board string `json:"board" doc:"The state."`
}

func (s *Puzzles) hostAt(ctx context.Context, in PlayedState) (host[puzzle.State, string], puzzle.State, error) {
	h, p, err := s.host(ctx, in.Played)
	if err != nil {
		return nil, nil, err
	}
	state, err := p.ParseState(in.Board)
	if err != nil {
		return nil, nil, &FieldError{"board", err}
	}
	return h, state, nil
}

type puzzleGaugeRequest struct {
	PlayedState
	Known
}

func (s *Puzzles) puzzleGauge(ctx context.Context, in *puzzleGaugeRequest, send func(gaugeLine)) error {
	h, state, err := s.hostAt(ctx, in.PlayedState)
	if err != nil {
		return err
	}
	return h.gauge(ctx, state, in.Known, puzzleGaugeTime, send)
}

type puzzleReviewRequest struct {
	PlayedState
	Moves string `json:"moves" doc:"The moves that won the game, with spaces between."`
}

func (s *Puzzles) puzzleReview(ctx context.Context, in *puzzleReviewRequest, claim *Claim) (puzzleReview, error) {
	h, state, err := s.hostAt(ctx, in.PlayedState)
	if err != nil {
		return puzzleReview{}, err
	}
	judged, err := h.review(ctx, state, in.Moves, maxPuzzleReviewed, claim)
	return puzzleReview(judged), err
}
