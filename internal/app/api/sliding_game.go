package api

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// slidingGame is the [positionGame] of tiles with one blank. It has no board if one is to be dealt.
type slidingGame struct {
	service *Service
	rules   game.Sliding
	board   board.Board
	labels  notation.Labels
}

func (s *Service) newSlidingGame(entry notation.Entry, m task.Manner) (positionGame, error) {
	if m.Metric != "" && m.Metric != search.SingleTile {
		return nil, &FieldError{"metric", errors.New("with one blank, the game counts single tiles")}
	}
	rules, err := s.engine.Sliding(entry.Goal)
	return slidingGame{s, rules, entry.Board, entry.Labels}, err
}

// check returns an errUnreachable unless the game can be won.
func (g slidingGame) check() error {
	verdict, err := board.Check(g.board, g.rules.Goal)
	if err == nil && !verdict.Solvable {
		err = fmt.Errorf("%w: %s", errUnreachable, verdict.Reason)
	}
	return err
}

func (g slidingGame) host() host[board.Board, board.Move] {
	return hostIn[board.Board, board.Move](g.service.lanes, g.rules)
}

// ownSlider needs a lane only for a variant, since no other slider takes a search.
func (g slidingGame) ownSlider(ctx context.Context) (Slider, error) {
	if g.rules.Goal.IsOrdinary() {
		return hostIn[board.Board, board.Move](nil, g.rules).slider(ctx)
	}
	return g.host().slider(ctx)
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

// ungauged describes a game that no search has gauged.
func (g slidingGame) ungauged(ctx context.Context) (position, error) {
	slider, err := g.ownSlider(ctx)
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

func (g slidingGame) open(ctx context.Context, _ *Claim) (position, error) {
	if err := g.check(); err != nil {
		return position{}, err
	}
	g.service.expectEarly(g.rules.Goal)
	return g.ungauged(ctx)
}

func (g slidingGame) slider(ctx context.Context, _ *Claim) (Slider, error) {
	g.service.expectEarly(g.rules.Goal)
	return g.ownSlider(ctx)
}

func (g slidingGame) deal(ctx context.Context, in Difficulty, claim *Claim) (position, error) {
	if !g.rules.Goal.IsOrdinary() {
		if err := claim.add(listBytes); err != nil {
			return position{}, err
		}
	}
	defer g.service.expectEarly(g.rules.Goal)
	b, dealt, err := g.host().deal(ctx, in)
	if err != nil {
		return position{}, err
	}
	g.board = b
	return g.position(dealt)
}

func (g slidingGame) pressGoal(ctx context.Context, cell int) (position, error) {
	err := g.check()
	if err == nil {
		g.rules, _, err = g.rules.PressGoal(g.board, cell, rand.Uint64(), game.Reading[board.Move]{})
	}
	if err != nil {
		return position{}, err
	}
	return g.ungauged(ctx)
}

func (g slidingGame) switchPartition(ctx context.Context) (position, error) {
	if err := g.check(); err != nil {
		return position{}, err
	}
	rules, exchange, err := g.rules.SwitchPartition(g.board)
	if err != nil {
		return position{}, err
	}
	g.rules, g.board = rules, exchange(g.board)
	return g.ungauged(ctx)
}

func (g slidingGame) gauge(ctx context.Context, in Known, send func(gaugeLine)) error {
	err := g.check()
	// Parity tells a client whether an ordinary board can be solved. For a variant it has to ask.
	if errors.Is(err, errUnreachable) && !g.rules.Goal.IsOrdinary() {
		send(gaugeLine{Done: true, Unsolvable: true})
		return nil
	}
	if err != nil {
		return err
	}
	defer g.service.expect(g.rules.Goal)
	return g.host().gauge(ctx, g.board, in, 0, send)
}

func (g slidingGame) review(ctx context.Context, moves string, claim *Claim) (review, error) {
	if err := g.check(); err != nil {
		return review{}, err
	}
	return g.host().review(ctx, g.board, moves, maxReviewed, claim)
}
