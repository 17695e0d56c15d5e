package api

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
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
		reading.Moves, _ = notation.Tile.Format(b, r.Solution) // the solution has been replayed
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
	Board       string          `json:"board"`
	Goal        string          `json:"goal"`
	GoalName    string          `json:"goal_name" doc:"last, first, snail or empty."`
	Partition   *string         `json:"partition" doc:"blue or green; null if there are not two partitions."`
	NoPartition string          `json:"no_partition,omitempty" doc:"Why there are not two partitions."`
	Labels      notation.Labels `json:"labels,omitempty" doc:"What the request called each tile, by its number, if a board with walls, identical tiles or open cells had letters."`
	Slider
	Reading
}

func (s *Service) newPosition(ctx context.Context, p game.Sliding, r game.Reading) (position, error) {
	b, goal := p.Boards()
	out := position{Board: b.String(), Goal: goal.String(), Reading: newReading(b, p.Estimate(r))}
	verdict, err := board.Check(b, goal)
	if err != nil {
		return out, err
	} else if verdict.GoalPartition != board.NoPartition {
		out.Partition = new(verdict.GoalPartition.String())
	}
	switch p := p.(type) {
	case game.Position:
		out.GoalName = notation.GoalName(p.Goal)
	case game.Variant:
		_, out.NoPartition = board.Partitions(p.Board, p.Goal)
	}
	out.Slider, err = s.sliderFor(ctx, goal)
	return out, err
}

// sliderFor has to search if the goal is a variant.
func (s *Service) sliderFor(ctx context.Context, goal board.Board) (Slider, error) {
	if err := game.CheckSize(goal.Size()); err != nil {
		return Slider{}, err
	} else if goal.IsOrdinary() {
		return newSlider(game.SliderFor(goal)), nil
	}
	var slider game.Slider
	err := s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		slider, err = s.engine.VariantSlider(ctx, goal)
		return err
	})
	return newSlider(slider), err
}

func (p Puzzle) position(ctx context.Context) (game.Sliding, error) {
	b, goal, err := p.positions(ctx)
	if err != nil {
		return nil, err
	}
	position := game.NewSliding(b, goal)
	return position, position.Check()
}

// expect has the best tables made ready, in the background, once somebody plays
// the usual 15-puzzle. Those of other games grow as their searches ask for them.
func (s *Service) expect(goal board.Board) {
	if goal.IsOrdinary() && goal.Size().Width() == 4 && goal.Size().Height() == 4 && goal.Blank() == 15 {
		s.prepare.Do(func() {
			budget.Go(func() error { return s.Prepare(goal) }, func(err error) {
				// Searches do without the tables, so only a bug is worth telling.
				if errors.As(err, new(*budget.Panic)) && s.config.Warn != nil {
					s.config.Warn(err)
				}
			})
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

func (s *Service) open(ctx context.Context, in *Puzzle) (position, error) {
	entry, err := in.entry(ctx)
	if err != nil {
		return position{}, err
	}
	b, goal := entry.Board, entry.Goal
	p := game.NewSliding(b, goal)
	if err := p.Check(); err != nil {
		return position{}, err
	}
	s.expectEarly(goal)
	opened, err := s.newPosition(ctx, p, game.Reading{})
	opened.Labels = entry.Labels
	return opened, err
}

func (s *Service) slider(ctx context.Context, in *Target) (Slider, error) {
	goal, _, err := in.goal()
	if err != nil {
		return Slider{}, err
	}
	s.expectEarly(goal)
	return s.sliderFor(ctx, goal)
}

type dealRequest struct {
	Target
	Distance int `json:"distance,omitempty" minimum:"1" doc:"Cut down to max_distance. Without it, the board is fully shuffled."`
}

func (s *Service) deal(ctx context.Context, in *dealRequest, claim *Claim) (dealt position, err error) {
	goal, labels, err := in.goal()
	if err != nil {
		return dealt, err
	}
	slider, err := s.sliderFor(ctx, goal)
	if err != nil {
		return dealt, err
	}
	if !goal.IsOrdinary() {
		if err := claim.add(listBytes); err != nil {
			return dealt, err
		}
	}
	defer s.expectEarly(goal)
	steps := game.Shuffled
	if in.Distance > 0 {
		steps = min(in.Distance, slider.MaxDistance)
	}
	var p game.Sliding
	var reading game.Reading
	if err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		if !goal.IsOrdinary() {
			p, reading, err = s.engine.DealVariant(ctx, goal, steps, rand.Uint64())
		} else {
			p, reading, err = s.engine.Deal(ctx, goal, steps, rand.Uint64())
		}
		if err == nil && !slider.ShuffledStop { // the slider must be set to this board's distance
			reading, err = s.engine.Gauge(ctx, p, reading, nil)
		}
		return err
	}); err != nil {
		return dealt, err
	}
	dealt, err = s.newPosition(ctx, p, reading)
	dealt.Labels = labels
	return dealt, err
}

type goalRequest struct {
	Puzzle
	Cell int `json:"cell" doc:"Counted row by row from 0."`
}

func (s *Service) pressGoal(ctx context.Context, in *goalRequest) (position, error) {
	p, err := in.position(ctx)
	if err != nil {
		return position{}, err
	}
	var reading game.Reading
	switch before := p.(type) {
	case game.Position:
		p, reading, err = before.PressGoal(in.Cell, rand.Uint64(), reading)
	case game.Variant:
		p, err = before.PressGoal(in.Cell, rand.Uint64())
	}
	if err != nil {
		return position{}, err
	}
	return s.newPosition(ctx, p, reading)
}

func (s *Service) switchPartition(ctx context.Context, in *Puzzle) (position, error) {
	p, err := in.position(ctx)
	if err != nil {
		return position{}, err
	}
	switch before := p.(type) {
	case game.Position:
		p = before.SwitchPartition()
	case game.Variant:
		if p, err = before.SwitchPartition(); err != nil {
			return position{}, err
		}
	}
	return s.newPosition(ctx, p, game.Reading{})
}

type reviewRequest struct {
	Puzzle
	Moves string `json:"moves" maxLength:"100000" doc:"The moves that won the game; U slides a tile up."`
}

type review struct {
	Distances []distance `json:"distances" nullable:"false" doc:"At the start, and after each move."`
	Wasted    []waste    `json:"wasted" nullable:"false" doc:"The moves that are proven to lead no nearer to the goal."`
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

func (s *Service) review(ctx context.Context, in *reviewRequest, claim *Claim) (out review, err error) {
	start, err := in.position(ctx)
	if err != nil {
		return out, err
	}
	b, goal := start.Boards()
	moves, err := notation.Tile.Parse(in.Moves, b)
	if err != nil {
		return out, &FieldError{"moves", err}
	}
	if err := claim.add(reviewedBytes * int64(len(moves))); err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	if len(moves) > 100_000 {
		return out, errors.New("a review takes at most 100000 moves")
	}
	var judged game.Course[board.Move]
	err = s.lanes.run(ctx, briefSearch, func(ctx context.Context) (err error) {
		judged, err = game.Review(ctx, s.solver.Kind(goal, ""), b, moves)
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
		out.Wasted = append(out.Wasted, waste{w + 1, letter(judged.Distances[w].Next)})
	}
	return out, err
}

func letter(m board.Move) string { return strings.ToUpper(m.String()[:1]) }
