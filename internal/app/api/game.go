package api

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/anyboard"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
)

// Reading is what is proven of a board's distance.
type Reading struct {
	LowerBound int    `json:"lower_bound"`
	Length     *int   `json:"length" doc:"Of the shortest solution known, or null. It is the distance if it equals lower_bound."`
	Moves      string `json:"moves" doc:"That solution. On a sliding board U slides a tile up."`
}

func newReading(b board.Board, r game.Reading) Reading {
	reading := Reading{LowerBound: r.Lower}
	if r.Found {
		reading.Length = new(len(r.Solution))
		reading.Moves, _ = notation.FormatMoves(b, r.Solution, notation.Tile) // the solution has been replayed
	}
	return reading
}

// Slider is the range of the difficulty slider.
type Slider struct {
	MaxDistance  int  `json:"max_distance" doc:"The slider's last distance for this goal."`
	ShuffledStop bool `json:"shuffled_stop" doc:"Whether boards lie farther still, so that the slider has a fully shuffled stop."`
}

func newSlider(s game.Slider) Slider { return Slider{s.Max, s.Shuffled} }

// position is all that the page needs to begin a game.
type position struct {
	Board     string `json:"board"`
	Goal      string `json:"goal"`
	GoalName  string `json:"goal_name" doc:"last, first, snail or empty."`
	Partition string `json:"partition" enum:"blue,green"`
	Slider
	Reading
}

func newPosition(p game.Position, r game.Reading) position {
	return position{
		Board: p.Board.String(), Goal: p.Goal.String(), GoalName: notation.GoalName(p.Goal), Partition: p.Goal.Partition().String(),
		Slider: newSlider(game.SliderFor(p.Goal)), Reading: newReading(p.Board, p.Estimate(r)),
	}
}

func (p Puzzle) position() (position game.Position, err error) {
	if position.Board, position.Goal, err = p.parse("the game"); err != nil {
		return position, err
	}
	return position, position.Check()
}

// expect has the best tables made ready, in the background, once somebody plays
// the usual 15-puzzle. Those of other games grow as their searches ask for them.
func (s *Service) expect(goal board.Board) {
	if size := goal.Size(); size.Width() == 4 && size.Height() == 4 && goal.Blank() == 15 {
		s.prepare.Do(func() {
			go func() { _ = s.Prepare(goal) }() // searches do without them
		})
	}
}

// expectEarly is expect before a game's first gauge. On one thread the build would
// double the wait for that gauge's proof, so it starts only afterwards.
func (s *Service) expectEarly(goal board.Board) {
	if s.config.Threads != 1 {
		s.expect(goal)
	}
}

func (s *Service) open(_ context.Context, in *Puzzle) (position, error) {
	p, err := in.position()
	if err != nil {
		return position{}, err
	}
	s.expectEarly(p.Goal)
	return newPosition(p, game.Reading{}), nil
}

func (s *Service) slider(_ context.Context, in *Target) (Slider, error) {
	target, err := in.goal()
	if err = cmp.Or(err, anyboard.Refusal("the game", target)); err != nil {
		return Slider{}, err
	}
	goal := target.(board.Board)
	if err := game.CheckSize(goal.Size()); err != nil {
		return Slider{}, err
	}
	s.expectEarly(goal)
	return newSlider(game.SliderFor(goal)), nil
}

type dealRequest struct {
	Target
	Distance int `json:"distance,omitempty" minimum:"1" doc:"Cut down to max_distance. Without it, the board is fully shuffled."`
}

func (s *Service) deal(ctx context.Context, in *dealRequest) (dealt position, err error) {
	target, err := in.goal()
	if err = cmp.Or(err, anyboard.Refusal("the game", target)); err != nil {
		return dealt, err
	}
	goal := target.(board.Board)
	if err := game.CheckSize(goal.Size()); err != nil {
		return dealt, err
	}
	defer s.expectEarly(goal)
	slider, steps := game.SliderFor(goal), game.Shuffled
	if in.Distance > 0 {
		steps = min(in.Distance, slider.Max)
	}
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) error {
		p, reading, err := s.engine.Deal(ctx, goal, steps, rand.Uint64())
		if err == nil && !slider.Shuffled { // the slider must be set to this board's distance
			reading, err = s.engine.Gauge(ctx, p, reading, nil)
		}
		if err == nil {
			dealt = newPosition(p, reading)
		}
		return err
	})
	return dealt, err
}

type goalRequest struct {
	Puzzle
	Cell int `json:"cell" doc:"Counted row by row from 0."`
}

func (s *Service) pressGoal(_ context.Context, in *goalRequest) (position, error) {
	p, err := in.position()
	if err != nil {
		return position{}, err
	}
	p, reading, err := p.PressGoal(in.Cell, rand.Uint64(), game.Reading{})
	if err != nil {
		return position{}, err
	}
	return newPosition(p, reading), nil
}

func (s *Service) switchPartition(_ context.Context, in *Puzzle) (position, error) {
	p, err := in.position()
	if err != nil {
		return position{}, err
	}
	return newPosition(p.SwitchPartition(), game.Reading{}), nil
}

type reviewRequest struct {
	Puzzle
	Moves string `json:"moves" maxLength:"100000" doc:"The moves that won the game; U slides a tile up."`
}

type review struct {
	Distances []distance `json:"distances" nullable:"false" doc:"At the start, and after each move."`
	Wasted    []waste    `json:"wasted" nullable:"false" doc:"The moves that are proven to lead away from the goal."`
}

type distance struct {
	LowerBound int    `json:"lower_bound"`
	Length     int    `json:"length"`
	Move       string `json:"move" doc:"The first move of a solution of that length; empty at the goal."`
}

type waste struct {
	Step   int    `json:"step" doc:"Counted from 1."`
	Better string `json:"better" enum:"U,D,L,R"`
}

func (s *Service) review(ctx context.Context, in *reviewRequest) (out review, err error) {
	start, err := in.position()
	if err != nil {
		return out, err
	}
	moves, err := notation.ParseMoves(in.Moves, start.Board, notation.Tile)
	if err != nil {
		return out, &FieldError{"moves", err}
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	var judged game.Review
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		judged, err = s.engine.Review(ctx, start, moves)
		return err
	})
	for _, bounds := range judged.Distances {
		d := distance{LowerBound: bounds.Lower, Length: bounds.Upper}
		if d.Length > 0 {
			d.Move = letter(bounds.Next)
		}
		out.Distances = append(out.Distances, d)
	}
	out.Wasted = []waste{}
	for _, w := range judged.Wasted {
		out.Wasted = append(out.Wasted, waste{w.Step, letter(w.Better)})
	}
	return out, err
}

func letter(m board.Move) string { return strings.ToUpper(m.String()[:1]) }
