package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

// puzzleScrambleRun is one run of puzzle scramble.
type puzzleScrambleRun struct {
	*app
	count, walk, distance int
	seed                  uint64
	limit                 time.Duration
	puzzle                *puzzle.Puzzle
	solver                *puzzle.Solver
	rng                   *rand.Rand
}

func (a *app) puzzleScrambleCommand() *cobra.Command {
	const longestWalk = 1_000_000
	var flags puzzleFlags
	r := &puzzleScrambleRun{app: a, seed: rand.Uint64N(1e15)}
	cmd := &cobra.Command{
		Use:   "scramble PUZZLE",
		Short: "Deal random states that a puzzle's start, or else its goal, can reach",
		Long: `Deal random states that a puzzle's start, or else its goal, can reach.

Each is as likely as any other, unless --walk asks for a number of random moves.
With --distance the states differ, and each one's shortest solution has exactly
that length and is given. 'taquin puzzle solve' reads the output, plain or JSON.`,
		Example: `  taquin puzzle scramble loopover:5x5 --count 10 --seed 7
  taquin puzzle scramble cube222 --walk 8 --json
  taquin puzzle scramble magic-square --distance 5`,
		RunE: a.withSolver(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle, solver *puzzle.Solver) error {
			if r.count < 1 || r.walk < 0 || r.walk > longestWalk {
				return fmt.Errorf("--count must be 1 or more, and --walk from 0 to %d", longestWalk)
			}
			r.puzzle, r.solver, r.rng = p, solver, rand.New(rand.NewPCG(r.seed, 0))
			if cmd.Flags().Changed("distance") {
				return r.run(cmd.Context(), r.atDistance)
			} else if cmd.Flags().Changed("walk") {
				return r.run(cmd.Context(), r.walked)
			}
			return r.run(cmd.Context(), r.random)
		}),
	}
	flags.add(cmd, 0, fixMoves)
	cmd.Flags().IntVar(&r.count, "count", 1, "the number of states")
	cmd.Flags().IntVar(&r.walk, "walk", 0, "make this many random moves instead")
	addFlag(cmd, "distance", "N", &r.distance, parseCount, "the length of a shortest solution")
	addFlag(cmd, "seed", "SEED", &r.seed, record.ParseSeed, "a number, or any text such as a date, that chooses the states (default random)")
	addTimeFlag(cmd, &r.limit, "stop the whole deal after this long (default, with --distance, when 2m pass without a state)")
	cmd.MarkFlagsMutuallyExclusive("walk", "distance")
	completeWith(cmd, "count")
	completeWith(cmd, "walk")
	return cmd
}

// run prints the states that a dealer gives to show, which tells whether it wants more.
func (r *puzzleScrambleRun) run(interruptible context.Context, dealer func(ctx context.Context, show func(puzzle.State, record.PuzzleScramble) bool) error) error {
	ctx, stop := context.WithCancel(interruptible)
	defer stop()
	limit := cmp.Or(r.limit, scramblePatience)
	timer := time.AfterFunc(limit, stop)
	defer timer.Stop()
	if r.limit == 0 && r.distance == 0 { // only a distance can be out of reach
		timer.Stop()
	}
	var showErr error
	dealt := 0
	err := dealer(ctx, func(state puzzle.State, row record.PuzzleScramble) bool {
		row.PuzzleHead, row.State, row.Seed = record.NewPuzzleHead(r.puzzle), r.puzzle.FormatState(state), strconv.FormatUint(r.seed, 10)
		line := row.State
		if row.Walk != "" {
			line += "  # " + row.Walk
		} else if row.Moves != nil {
			line += "  # solved in " + moveCount(*row.Length) + ": " + *row.Moves
		}
		if dealt++; r.limit == 0 && r.distance > 0 {
			timer.Reset(limit)
		}
		showErr = r.report(row, "%s\n", line)
		return dealt < r.count && showErr == nil && ctx.Err() == nil
	})
	if err = cmp.Or(err, showErr); err == nil && dealt < r.count {
		err = ctx.Err()
	}
	if errors.Is(err, context.Canceled) && interruptible.Err() == nil {
		return limitError{fmt.Errorf("stopped after %v with %d of %d states; --time allows longer", limit, dealt, r.count)}
	}
	return err
}

func (r *puzzleScrambleRun) random(ctx context.Context, show func(puzzle.State, record.PuzzleScramble) bool) error {
	for {
		if state, err := r.solver.Random(ctx, r.rng); err != nil || !show(state, record.PuzzleScramble{}) {
			return err
		}
	}
}

func (r *puzzleScrambleRun) walked(ctx context.Context, show func(puzzle.State, record.PuzzleScramble) bool) error {
	type walk struct {
		end   puzzle.State
		moves []string
	}
	for start, _ := r.puzzle.Start(); ; {
		w, err := until(ctx, func() (w walk, err error) {
			w.moves = r.puzzle.Walk(r.rng, r.walk)
			w.end, err = r.puzzle.Apply(start, w.moves...)
			return w, err
		})
		if err != nil || !show(w.end, record.PuzzleScramble{Walk: strings.Join(w.moves, " ")}) {
			return err
		}
	}
}

func (r *puzzleScrambleRun) atDistance(ctx context.Context, show func(puzzle.State, record.PuzzleScramble) bool) error {
	for deal, err := range r.solver.AtDistance(ctx, r.rng, r.distance) {
		if err != nil || !show(deal.State, record.PuzzleScramble{Length: &r.distance, Moves: new(strings.Join(deal.Moves, " "))}) {
			return err
		}
	}
	return nil
}
