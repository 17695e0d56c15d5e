package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/app/tui"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
	"github.com/taquin/taquin/solve"
)

func (a *app) playCommand() *cobra.Command {
	var flags boardFlags
	var options tui.Options
	var manner task.Manner
	cmd := &cobra.Command{
		Use:   "play [BOARD]",
		Short: "Play in the terminal, with a needle that knows how far the goal is",
		Long: `Play in the terminal, with a needle that knows how far the goal is.

Slide tiles with the arrow keys or the mouse; ? lists the keys. Boards go from
2x2 to 10x10, and may have walls, identical tiles, open cells in the goal and
labels of your own. The terminal must be at least 80x24. NO_COLOR is honoured.

--pieces blocks or --pieces cars plays graded levels, up to Klotski; < and > go
through them. With --size it makes a new layout, and with a board it plays that.

With no board and none of --size, --goal, --distance and --seed, the last game
that was played is resumed. An unsolvable board can be played, and is marked.`,
		Example: `  taquin play
  taquin play --size 4x4 --distance 30
  taquin play "8 6 7/2 5 4/3 0 1"
  taquin play --goal "R R R/W = W/B B 0"
  taquin play --pieces cars`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Resume = len(args) == 0 && !slices.ContainsFunc([]string{"size", "goal", "scramble", "distance", "seed", "metric"}, cmd.Flags().Changed)
			if flags.scramble == nil && (flags.wantsBlocks() || len(args) > 0 && a.hasBlocks(cmd.Context(), args[0], &flags)) {
				return a.playBlocks(cmd.Context(), args, &flags, manner, options.Settings)
			}
			if manner.Metric != "" && manner.Metric != search.SingleTile {
				return errors.New("boards with one blank are played in the metric single")
			}
			start, err := a.startOf(cmd.Context(), args, &flags)
			if err != nil {
				return err
			}
			options.Board, options.Goal, options.Labels, options.NamedGoal = start.Board, start.Goal, start.Labels, flags.goal
			return a.play(&options.Settings, "game.json", func(config solve.Config) error {
				solver := solve.New(config)
				defer solver.Close()
				return tui.Run(cmd.Context(), game.New(solver, config), options, a.stdin, os.Stdout)
			})
		},
	}
	flags.addBoard(cmd)
	flags.addScramble(cmd)
	flags.addPieces(cmd)
	addMetricFlag(cmd, &manner.Metric)
	addPlayFlags(cmd, &options.Settings)
	return cmd
}

func addPlayFlags(cmd *cobra.Command, settings *tui.Settings) {
	settings.Seed = rand.Uint64()
	addFlag(cmd, "distance", "N", &settings.Steps, parseSteps, "where the slider starts: a number of steps, or shuffled (default half way)", "shuffled")
	addFlag(cmd, "seed", "SEED", &settings.Seed, record.ParseSeed, seedUsage)
}

// play completes a game's settings, with the name of the file that saves it, and runs it.
func (a *app) play(settings *tui.Settings, save string, run func(solve.Config) error) error {
	if !a.out.terminal || !isTerminal(a.stdin) {
		return errors.New("play needs a terminal; for a browser, try taquin serve")
	}
	// A warning would spoil the screen, so the first waits until the end.
	var warning atomic.Pointer[error]
	config := a.solverConfig()
	config.Warn = func(err error) { warning.CompareAndSwap(nil, &err) }
	settings.Warn, settings.NoColor = config.Warn, os.Getenv("NO_COLOR") != ""
	if dir, err := os.UserConfigDir(); err == nil {
		settings.SavePath = filepath.Join(dir, "taquin", save)
	} else {
		settings.Warn(fmt.Errorf("the game is not saved: %w", err))
	}
	err := run(config)
	if first := warning.Load(); first != nil {
		a.warn(*first)
	}
	return err
}

// startOf returns the first position, which has no board if one is to be dealt.
func (a *app) startOf(ctx context.Context, args []string, flags *boardFlags) (start notation.Entry, err error) {
	if flags.scramble != nil {
		j := a.scrambled(ctx, args, flags)
		if j.err != nil {
			return start, j.err
		}
		start = j.entry()
		return start, tui.Check(start.Board, start.Goal, start.Labels)
	}
	if len(args) > 0 {
		if start, err = flags.oneEntry(args[0], flags.goal); err != nil {
			return start, err
		}
		return start, tui.Check(start.Board, start.Goal, start.Labels)
	}
	// Read beside itself, an ordinary goal may have any labels.
	start, err = flags.oneEntry(flags.goal.String(), flags.goal)
	if err != nil || !start.Goal.IsOrdinary() || start.Line == 0 {
		start.Goal, start.Labels, err = flags.goalPosition()
	}
	if err != nil && flags.size.Cells() == 0 {
		size, _ := board.NewSize(3, 3)
		start.Goal, err = flags.goal.Board(size)
	}
	if err != nil {
		return start, err
	}
	return notation.Entry{Goal: start.Goal, Labels: start.Labels}, tui.Check(start.Goal.Filled(), start.Goal, start.Labels)
}

func parseSteps(text string) (int, error) {
	if text == "shuffled" {
		return game.Shuffled, nil
	}
	steps, err := strconv.Atoi(text)
	if err != nil || steps < 1 {
		return 0, errors.New("write a number of steps, from 1, or shuffled")
	}
	return steps, nil
}
