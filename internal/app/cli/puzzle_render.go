package cli

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/puzzle"
)

// puzzleRenderRun is one run of puzzle render.
type puzzleRenderRun struct {
	*app
	pictureFlags
	flags  puzzleFlags
	given  stateFlags
	limits searchFlags
	width  int
}

func (a *app) puzzleRenderCommand() *cobra.Command {
	r := &puzzleRenderRun{app: a}
	cmd := &cobra.Command{
		Use:   "render PUZZLE [MOVES]",
		Short: "Draw a state of a puzzle on a grid, or play some moves in an SVG or GIF",
		Long: `Draw a state of a puzzle on a grid, or play some moves in an SVG or GIF.

The state is --state, that of --scramble, or else the puzzle's start or its goal.
The formats and --strip are as for 'taquin render'. A puzzle whose definition has
no rows is drawn in one, or in rows of --width.`,
		Example: `  taquin puzzle render magic-square --solve -o magic.gif
  taquin puzzle render loopover:4x4 "[Ra, Cb]" --strip -o commutator.png
  taquin puzzle render twiddle:3x3 --scramble "A D'" -o twiddle.svg`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.chooseOutput(a, cmd, args, len(args) > 1); err != nil {
				return err
			} else if r.width < 0 {
				return errors.New("--width must be 1 or more")
			}
			p, err := a.openPuzzle(cmd.Context(), args[0], &r.flags)
			if err != nil {
				return err
			} else if err := r.given.open(cmd, p); err != nil {
				return err
			}
			return r.run(cmd.Context(), args)
		},
	}
	r.flags.add(cmd, math.MaxInt32-1, "")
	r.given.add(cmd)
	r.addPicture(cmd)
	r.limits.addLimits(cmd)
	cmd.Flags().Lookup("time").Usage = stateTimeUsage
	cmd.Flags().IntVar(&r.width, "width", 0, "the cells in a row (default as the puzzle has them)")
	completeWith(cmd, "width")
	return cmd
}

func (r *puzzleRenderRun) run(ctx context.Context, args []string) (err error) {
	var moves []string
	if r.Searches(len(args) > 1) {
		if moves, err = r.solution(ctx); moves == nil {
			return err
		}
	} else if len(args) > 1 {
		written, err := r.puzzleMoves(ctx, r.given.puzzle, args)
		if err != nil {
			return err
		} else if moves, err = r.given.puzzle.ParseMoves(written); err != nil {
			return err
		}
	}
	return r.writePicture(ctx, r.path, func() ([]byte, error) { return r.State(r.given.puzzle, r.given.start.State, moves, r.width) })
}

// solution returns nil, and says why, if there is none.
func (r *puzzleRenderRun) solution(ctx context.Context) ([]string, error) {
	solver, err := r.puzzleSolver(r.given.puzzle, &r.flags)
	if err != nil {
		return nil, err
	}
	defer solver.Close()
	found, err := solver.Solve(ctx, r.given.start.State, puzzle.Options{Time: r.limits.time, Optimal: r.limits.optimal, Scramble: r.given.start.Moves})
	switch {
	case err != nil || ctx.Err() != nil:
		return nil, err
	case found.Decided && !found.Solvable:
		r.notef("the state is unsolvable: %s", found.Reason)
		r.exitWith(statusNo)
	case !found.Found:
		r.notef("no solution was found; %s", foundProofText(&task.Found{Outcome: record.NewOutcome(&found)}))
		r.exitWith(statusLimit)
	case r.limits.optimal && !found.Optimal:
		r.exitWith(statusLimit)
	}
	return found.Moves, nil
}
