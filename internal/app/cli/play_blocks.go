package cli

import (
	"context"
	"errors"
	"os"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/app/tui"
	"github.com/taquin/taquin/kind"
	"github.com/taquin/taquin/solve"
)

// hasBlocks reports whether an argument's first entry is of blocks, or is refused for looking like them.
func (a *app) hasBlocks(ctx context.Context, arg string, flags *boardFlags) bool {
	if arg == "-" { // the terminal
		return false
	}
	for j := range a.jobs(ctx, []string{arg}, flags) {
		_, isBlocks := j.subject.(task.Blocks)
		return isBlocks || errors.Is(j.err, task.ErrLooksLikeBlocks)
	}
	return false
}

// playBlocks plays the board that the arguments or the goal give, a new layout of the flags' size, or else the ready levels.
func (a *app) playBlocks(ctx context.Context, args []string, flags *boardFlags, m task.Manner, settings tui.Settings) error {
	options := tui.BlocksOptions{Settings: settings, Pieces: flags.pieces}
	var deal task.BlocksDeal
	var err error
	if len(args) > 0 || flags.goalText != "" || flags.size.Cells() > 0 {
		deal, err = a.blocksDeal(ctx, args, flags, m, false)
		options.Board, options.Pieces, options.Metric = deal.Set, deal.Pieces, deal.Metric
		if err == nil {
			options.Goal, err = deal.LevelGoal()
		}
		if err == nil {
			err = tui.CheckBlocks(deal.Size, options.Board.Cells())
		}
	} else if m.Metric != "" {
		options.Metric, err = task.Blocks{}.MetricIn(m)
	}
	if err != nil {
		return err
	}
	save := "blocks.json"
	if options.Pieces == blocks.Cars {
		save = "cars.json"
	}
	return a.play(&options.Settings, save, func(config solve.Config) error {
		solver := blocks.NewSolver(config)
		defer solver.Close()
		if deal.Size.Cells() > 0 && deal.Set.Size().Cells() == 0 {
			a.notef("Making a layout…")
			options.Board, err = newLayout(ctx, solver.Levels(deal.LevelSpec), settings)
			options.Steps = 0
		}
		if err != nil {
			return err
		}
		return tui.RunBlocks(ctx, solver, options, a.stdin, os.Stdout)
	})
}

// newLayout returns a level at the distance of the settings, if they have one.
func newLayout(ctx context.Context, dealer kind.Dealer[blocks.Board, blocks.Move], settings tui.Settings) (blocks.Board, error) {
	options := kind.DealOptions{Seed: settings.Seed, AnySolution: true}
	if settings.Steps <= 0 {
		for b, err := range dealer.Random(ctx, options) {
			return b, err
		}
	}
	for dealt, err := range dealer.AtDistance(ctx, kind.Exactly(settings.Steps), options) {
		return dealt.State, err
	}
	return blocks.Board{}, ctx.Err()
}
