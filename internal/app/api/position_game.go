package api

// The game's routes for sliding puzzles. They read a request, and leave the answer to the game of its kind.

import (
	"context"
	"errors"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// positionGame is the game of a [task.Position]: a [slidingGame] or a [blocksGame].
type positionGame interface {
	open(ctx context.Context, claim *Claim) (position, error)
	slider(ctx context.Context, claim *Claim) (Slider, error)
	deal(ctx context.Context, in Difficulty, claim *Claim) (position, error)
	pressGoal(ctx context.Context, cell int) (position, error)
	switchPartition(ctx context.Context) (position, error)
	gauge(ctx context.Context, in Known, send func(gaugeLine)) error
	review(ctx context.Context, moves string, claim *Claim) (review, error)
}

// position is all that the page needs to begin a game.
type position struct {
	Dealt
	Goal        string          `json:"goal"`
	GoalName    string          `json:"goal_name" doc:"last, first, snail or empty."`
	Partition   *string         `json:"partition" doc:"blue or green; null if there are not two partitions."`
	NoPartition string          `json:"no_partition,omitempty" doc:"Why there are not two partitions."`
	Labels      notation.Labels `json:"labels,omitempty" doc:"What the request called each tile, by its number, if it had labels of its own."`

	Pieces blocks.Pieces `json:"pieces,omitempty" enum:"tiles,blocks,cars" doc:"With metric, only for blocks, cars and several blanks."`
	Metric search.Metric `json:"metric,omitempty"`
}

// errUnreachable is a position that cannot be won.
var errUnreachable = errors.New("the board cannot reach the goal")

// Begun is a game at one position.
type Begun struct {
	Puzzle
	Counted
}

// Planned is a game that has no position yet.
type Planned struct {
	Laid
	Counted
}

func (s *Service) gameOf(ctx context.Context, in Begun) (positionGame, error) {
	p, err := in.position(ctx)
	if err != nil {
		return nil, err
	}
	if b, ok := p.(task.Blocks); ok {
		return s.newBlocksGame(b, in.manner())
	}
	return s.newSlidingGame(p.(task.Board).Entry, in.manner())
}

func (s *Service) gameFor(ctx context.Context, in Planned) (positionGame, error) {
	if in.Board != "" {
		return s.gameOf(ctx, Begun{Puzzle{Board: in.Board, Target: in.Target}, in.Counted})
	}
	goal, labels, err := in.goal()
	if err != nil {
		return nil, err
	}
	return s.newSlidingGame(notation.Entry{Goal: goal, Labels: labels}, in.manner())
}

func (s *Service) open(ctx context.Context, in *Begun, claim *Claim) (position, error) {
	g, err := s.gameOf(ctx, *in)
	if err != nil {
		return position{}, err
	}
	return g.open(ctx, claim)
}

func (s *Service) slider(ctx context.Context, in *Planned, claim *Claim) (Slider, error) {
	g, err := s.gameFor(ctx, *in)
	if err != nil {
		return Slider{}, err
	}
	return g.slider(ctx, claim)
}

type dealRequest struct {
	Planned
	Difficulty
}

func (s *Service) deal(ctx context.Context, in *dealRequest, claim *Claim) (position, error) {
	g, err := s.gameFor(ctx, in.Planned)
	if err != nil {
		return position{}, err
	}
	return g.deal(ctx, in.Difficulty, claim)
}

type goalRequest struct {
	Begun
	Cell int `json:"cell" doc:"Counted row by row from 0."`
}

func (s *Service) pressGoal(ctx context.Context, in *goalRequest) (position, error) {
	g, err := s.gameOf(ctx, in.Begun)
	if err != nil {
		return position{}, err
	}
	return g.pressGoal(ctx, in.Cell)
}

func (s *Service) switchPartition(ctx context.Context, in *Begun) (position, error) {
	g, err := s.gameOf(ctx, *in)
	if err != nil {
		return position{}, err
	}
	return g.switchPartition(ctx)
}

type gaugeRequest struct {
	Begun
	Known
}

func (s *Service) gauge(ctx context.Context, in *gaugeRequest, send func(gaugeLine)) error {
	g, err := s.gameOf(ctx, in.Begun)
	if err != nil {
		return err
	}
	return g.gauge(ctx, in.Known, send)
}

type reviewRequest struct {
	Begun
	Moves string `json:"moves" maxLength:"100000" doc:"The moves that won the game; U slides a tile up, and A:U the block A."`
}

func (s *Service) review(ctx context.Context, in *reviewRequest, claim *Claim) (review, error) {
	g, err := s.gameOf(ctx, in.Begun)
	if err != nil {
		return review{}, err
	}
	return g.review(ctx, in.Moves, claim)
}
