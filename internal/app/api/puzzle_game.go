package api

// The game's routes for permutation puzzles. They answer as those for sliding boards do, so that the page has one game.

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/puzzle"
)

// Played is a puzzle in a game, where a step is a move or its inverse.
type Played struct {
	Source
	Switched bool `json:"switched,omitempty" doc:"The game is in the other partition."`
}

func (in Played) open(ctx context.Context, lanes *Lanes) (*puzzle.Puzzle, engineKey, error) {
	key := engineKey{Source: in.Source, quarter: true, switched: in.Switched}
	if len(in.Definition) > maxPlayedBytes {
		return nil, key, in.fault(fmt.Errorf("a game may have a definition of up to %d KiB", maxPlayedBytes>>10))
	}
	p, err := in.read(ctx, lanes, puzzle.Quarter)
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
	p, _, err := Played{Source: *in}.open(ctx, s.lanes)
	if err != nil {
		return out, err
	}
	start, _ := p.Start()
	out = rules{Name: p.Name(), Width: p.Width(), Start: p.FormatState(start)}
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

type puzzleReading = game.ReadingOf[string]

func newPuzzleReading(r puzzleReading) Reading {
	reading := Reading{LowerBound: r.Lower, Moves: strings.Join(r.Solution, " ")}
	if r.Found {
		reading.Length = new(len(r.Solution))
	}
	return reading
}

func (s *Puzzles) puzzleSlider(ctx context.Context, in *Played) (out Slider, err error) {
	p, key, err := in.open(ctx, s.lanes)
	if err != nil {
		return out, err
	}
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) error {
		slider, err := e.Slider(ctx)
		out = newSlider(slider)
		return err
	})
	return out, err
}

type puzzleDealRequest struct {
	Played
	Distance int `json:"distance,omitempty" minimum:"1" doc:"Cut down to max_distance. Without it, the state is fully shuffled."`
}

type puzzleDeal struct {
	Board string `json:"board" doc:"The state."`
	Slider
	Reading
}

func (s *Puzzles) puzzleDeal(ctx context.Context, in *puzzleDealRequest) (out puzzleDeal, err error) {
	p, key, err := in.open(ctx, s.lanes)
	if err != nil {
		return out, err
	}
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) error {
		slider, err := e.Slider(ctx)
		if err != nil {
			return err
		}
		steps := game.Shuffled
		if in.Distance > 0 {
			steps = min(in.Distance, slider.Max)
		}
		dealt, reading, err := e.Deal(ctx, steps, rand.Uint64())
		out = puzzleDeal{p.FormatState(dealt.State), newSlider(slider), newPuzzleReading(reading)}
		return err
	})
	return out, err
}

// PlayedState is a state in a game.
type PlayedState struct {
	Played
	Board string `json:"board" doc:"The state."`
}

func (in PlayedState) openAt(ctx context.Context, lanes *Lanes) (p *puzzle.Puzzle, key engineKey, state puzzle.State, err error) {
	if p, key, err = in.open(ctx, lanes); err != nil {
		return nil, key, nil, err
	} else if state, err = p.ParseState(in.Board); err != nil {
		err = &FieldError{"board", err}
	}
	return p, key, state, err
}

type puzzleGaugeRequest struct {
	PlayedState
	Known
}

func (s *Puzzles) puzzleGauge(ctx context.Context, in *puzzleGaugeRequest, send func(gaugeLine)) error {
	p, key, state, err := in.openAt(ctx, s.lanes)
	if err != nil {
		return err
	}
	known := puzzleReading{Lower: in.LowerBound, Found: in.Solution != "", Solution: strings.Fields(in.Solution)}
	var unsolvable atomic.Bool
	line := func(r puzzleReading) gaugeLine {
		return gaugeLine{Reading: newPuzzleReading(r), Unsolvable: unsolvable.Load()}
	}
	return streamGauge(ctx, line, send, func(report func(puzzleReading)) (reading puzzleReading, err error) {
		err = s.withEngine(ctx, briefGauge, key, p, func(ctx context.Context, e *keptEngine) (err error) {
			reading, err = e.Gauge(ctx, game.Arrangement{Puzzle: p, State: state}, known, report)
			return err
		})
		if errors.Is(err, game.ErrUnsolvable) {
			unsolvable.Store(true)
			return reading, nil
		}
		return reading, err
	})
}

type puzzleReviewRequest struct {
	PlayedState
	Moves string `json:"moves" doc:"The moves that won the game, with spaces between."`
}

type puzzleReview struct {
	Distances []distance `json:"distances" nullable:"false" doc:"At the start, and after each move."`
}

func (s *Puzzles) puzzleReview(ctx context.Context, in *puzzleReviewRequest) (out puzzleReview, err error) {
	p, key, state, err := in.openAt(ctx, s.lanes)
	if err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	err = s.withEngine(ctx, briefSearch, key, p, func(ctx context.Context, e *keptEngine) error {
		k := e.Solver.Kind(0)
		moves, err := k.ParseMoves(state, in.Moves)
		if err != nil {
			return &FieldError{"moves", err}
		}
		if len(moves) > 5000 {
			return errors.New("a review takes at most 5000 moves")
		}
		course, err := game.Review(ctx, k, state, moves)
		for _, d := range course.Distances {
			out.Distances = append(out.Distances, distance{d.Lower, d.Upper, d.Next})
		}
		return err
	})
	return out, err
}
