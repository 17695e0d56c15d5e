package api

// The game's routes for sliding boards.

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
)

// slidingGame is the game that a request spells out.
type slidingGame struct {
	rules  game.Sliding
	board  board.Board
	labels notation.Labels
}

// errUnreachable is a position that cannot be won.
var errUnreachable = errors.New("the board cannot reach the goal")

// gameOf reads a game. With errUnreachable it is returned all the same.
func (s *Service) gameOf(ctx context.Context, in Puzzle) (g slidingGame, err error) {
	entry, err := in.entry(ctx)
	if err != nil {
		return g, err
	}
	g.board, g.labels = entry.Board, entry.Labels
	if g.rules, err = s.engine.Sliding(entry.Goal); err != nil {
		return g, err
	}
	verdict, err := board.Check(entry.Board, entry.Goal)
	if err == nil && !verdict.Solvable {
		err = fmt.Errorf("%w: %s", errUnreachable, verdict.Reason)
	}
	return g, err
}

// gameFor reads a game that has no board yet.
func (s *Service) gameFor(in Target) (g slidingGame, err error) {
	goal, labels, err := in.goal()
	if err != nil {
		return g, err
	}
	rules, err := s.engine.Sliding(goal)
	return slidingGame{rules: rules, labels: labels}, err
}

// in returns what runs the game's searches in some lanes.
func (g slidingGame) in(lanes *Lanes) host[board.Board, board.Move] {
	return func(ctx context.Context, brief time.Duration, do searching[board.Board, board.Move]) error {
		return lanes.run(ctx, brief, func(ctx context.Context) error { return do(ctx, g.rules) })
	}
}

// sliderOf needs a lane only for a variant, since no other slider takes a search.
func (s *Service) sliderOf(ctx context.Context, g slidingGame) (Slider, error) {
	if g.rules.Goal.IsOrdinary() {
		return g.in(nil).slider(ctx)
	}
	return g.in(s.lanes).slider(ctx)
}

// position is all that the page needs to begin a game.
type position struct {
	Dealt
	Goal        string          `json:"goal"`
	GoalName    string          `json:"goal_name" doc:"last, first, snail or empty."`
	Partition   *string         `json:"partition" doc:"blue or green; null if there are not two partitions."`
	NoPartition string          `json:"no_partition,omitempty" doc:"Why there are not two partitions."`
	Labels      notation.Labels `json:"labels,omitempty" doc:"What the request called each tile, by its number, if it had labels of its own."`
}

func (g slidingGame) position(dealt Dealt) (position, error) {
	goal := g.rules.Goal
	out := position{Dealt: dealt, Goal: goal.String(), GoalName: notation.GoalName(goal), Labels: g.labels}
	verdict, err := board.Check(g.board, goal)
	if verdict.GoalPartition != board.NoPartition {
		out.Partition = new(verdict.GoalPartition.String())
	} else if err == nil {
		_, out.NoPartition = board.Partitions(g.board, goal)
	}
	return out, err
}

// positionOf describes a game that no search has gauged.
func (s *Service) positionOf(ctx context.Context, g slidingGame) (position, error) {
	slider, err := s.sliderOf(ctx, g)
	if err != nil {
		return position{}, err
	}
	estimate := game.Estimate(g.rules, g.board, game.Reading[board.Move]{})
	return g.position(Dealt{g.board.String(), slider, newReading(g.rules, g.board, estimate)})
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
	g, err := s.gameOf(ctx, *in)
	if err != nil {
		return position{}, err
	}
	s.expectEarly(g.rules.Goal)
	return s.positionOf(ctx, g)
}

func (s *Service) slider(ctx context.Context, in *Target) (Slider, error) {
	g, err := s.gameFor(*in)
	if err != nil {
		return Slider{}, err
	}
	s.expectEarly(g.rules.Goal)
	return s.sliderOf(ctx, g)
}

type dealRequest struct {
	Target
	Difficulty
}

func (s *Service) deal(ctx context.Context, in *dealRequest, claim *Claim) (position, error) {
	g, err := s.gameFor(in.Target)
	if err == nil && !g.rules.Goal.IsOrdinary() {
		err = claim.add(listBytes)
	}
	if err != nil {
		return position{}, err
	}
	defer s.expectEarly(g.rules.Goal)
	b, dealt, err := g.in(s.lanes).deal(ctx, in.Difficulty)
	if err != nil {
		return position{}, err
	}
	g.board = b
	return g.position(dealt)
}

type goalRequest struct {
	Puzzle
	Cell int `json:"cell" doc:"Counted row by row from 0."`
}

func (s *Service) pressGoal(ctx context.Context, in *goalRequest) (position, error) {
	g, err := s.gameOf(ctx, in.Puzzle)
	if err == nil {
		g.rules, _, err = g.rules.PressGoal(g.board, in.Cell, rand.Uint64(), game.Reading[board.Move]{})
	}
	if err != nil {
		return position{}, err
	}
	return s.positionOf(ctx, g)
}

func (s *Service) switchPartition(ctx context.Context, in *Puzzle) (position, error) {
	g, err := s.gameOf(ctx, *in)
	if err != nil {
		return position{}, err
	}
	rules, exchange, err := g.rules.SwitchPartition(g.board)
	if err != nil {
		return position{}, err
	}
	return s.positionOf(ctx, slidingGame{rules, exchange(g.board), g.labels})
}

type gaugeRequest struct {
	Puzzle
	Known
}

func (s *Service) gauge(ctx context.Context, in *gaugeRequest, send func(gaugeLine)) error {
	g, err := s.gameOf(ctx, in.Puzzle)
	// Parity tells a client whether an ordinary board can be solved. For a variant it has to ask.
	if errors.Is(err, errUnreachable) && !g.rules.Goal.IsOrdinary() {
		send(gaugeLine{Done: true, Unsolvable: true})
		return nil
	}
	if err != nil {
		return err
	}
	defer s.expect(g.rules.Goal)
	return g.in(s.lanes).gauge(ctx, g.board, in.Known, 0, send)
}

type reviewRequest struct {
	Puzzle
	Moves string `json:"moves" maxLength:"100000" doc:"The moves that won the game; U slides a tile up."`
}

func (s *Service) review(ctx context.Context, in *reviewRequest, claim *Claim) (review, error) {
	g, err := s.gameOf(ctx, in.Puzzle)
	if err != nil {
		return review{}, err
	}
	return g.in(s.lanes).review(ctx, g.board, in.Moves, maxReviewed, claim)
}
