package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/kind"
)

// blocksGame is the [positionGame] of blocks, cars and tiles with several blanks.
type blocksGame struct {
	task.Blocks
	rules *game.Blocks
	host  host[blocks.Board, blocks.Move]
}

const noBlocksPartition = "blocks and several blanks have no parity, so there are no partitions to switch between"

func (s *Service) newBlocksGame(b task.Blocks, m task.Manner) (positionGame, error) {
	t, err := b.Task(s.solvers.Blocks, m)
	if err != nil {
		return nil, blame(err)
	}
	rules := game.NewBlocks(s.solvers.Blocks, b.Board, b.Goal, t.Kind.Metric())
	return blocksGame{b, rules, hostIn[blocks.Board, blocks.Move](s.lanes, rules)}, nil
}

func (g blocksGame) position(dealt Dealt) position {
	return position{Dealt: dealt, Goal: g.Goal.String(), NoPartition: noBlocksPartition, Pieces: g.Board.Pieces(), Metric: g.rules.Metric()}
}

func (g blocksGame) open(ctx context.Context, claim *Claim) (position, error) {
	slider, err := g.slider(ctx, claim)
	estimate := game.Estimate(g.rules, g.Board, game.Reading[blocks.Move]{})
	return g.position(Dealt{g.Board.String(), slider, newReading(g.rules, g.Board, estimate)}), err
}

func (g blocksGame) slider(ctx context.Context, claim *Claim) (Slider, error) {
	if err := claim.add(layoutBytes); err != nil {
		return Slider{}, err
	}
	slider, err := g.host.slider(ctx)
	if errors.Is(err, kind.ErrImpossible) {
		err = fmt.Errorf("%w: no position that it can reach meets it", errUnreachable)
	}
	return slider, err
}

func (g blocksGame) deal(ctx context.Context, in Difficulty, claim *Claim) (position, error) {
	if _, err := g.slider(ctx, claim); err != nil {
		return position{}, err
	}
	_, dealt, err := g.host.deal(ctx, in)
	return g.position(dealt), err
}

func (blocksGame) pressGoal(context.Context, int) (position, error) {
	return position{}, errors.New("a press slides the goal's one blank, and a goal of blocks or several blanks has no such blank; send another goal")
}

func (blocksGame) switchPartition(context.Context) (position, error) {
	return position{}, errors.New(noBlocksPartition)
}

func (g blocksGame) gauge(ctx context.Context, in Known, send func(gaugeLine)) error {
	return g.host.gauge(ctx, g.Board, in, 0, send)
}

func (g blocksGame) review(ctx context.Context, moves string, claim *Claim) (review, error) {
	return g.host.review(ctx, g.Board, moves, maxPuzzleReviewed, claim)
}
