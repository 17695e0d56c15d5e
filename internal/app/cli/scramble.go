package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/scramble"
	"github.com/taquin/taquin/solve"
)

// scramblePatience is how long a deal without --time may go without a board.
const scramblePatience = 2 * time.Minute

// scrambleRun is one run of the scramble command.
type scrambleRun struct {
	*app
	flags   boardFlags
	span    *scramble.Range // nil for any distance
	options scramble.Options
	limit   time.Duration
	goal    board.Board
	labels  notation.Labels
	dealt   atomic.Int64
	each    int
}

func (a *app) scrambleCommand() *cobra.Command {
	r := &scrambleRun{app: a, options: scramble.Options{Seed: rand.Uint64N(1e15)}}
	cmd := &cobra.Command{
		Use:   "scramble --size WxH",
		Short: "Deal solvable boards, at random or at a proven distance",
		Long: `Deal distinct solvable boards, each as likely as any other.

With --distance, each board's shortest solution has exactly that length, and is
given. From a range, a distance is picked evenly and then a board at it; the
range is cut short where it is out of reach, which on 4x4 is past 70.
With --each, every distance of the range gets that many boards, nearest first.
A seed gives the same boards in the same order on any machine.

A pipe or file gets TSV, which solve and verify read.`,
		Example: `  taquin scramble --size 4x4
  taquin scramble --size 4x4 --distance 40 --count 1000 --seed 7 > boards.tsv
  taquin scramble --size 4x4 --distance 1-60 --each 100 --seed 7 > training.tsv
  taquin scramble --size 3x3 --goal snail --distance 10-20 --count 5 --json
  taquin scramble --goal "1 1 1/2 = 2/3 3 3/4 4 0" --distance 20`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if r.goal, r.labels, err = r.flags.goalPosition(); err != nil {
				return err
			}
			if r.options.Each = cmd.Flags().Changed("each"); r.options.Each && r.span == nil {
				return errors.New("--each needs a --distance, such as 1-30")
			} else if r.options.Each {
				r.options.Count = r.each
			}
			if r.options.Count < 1 {
				return errors.New("--count and --each must be 1 or more")
			}
			return r.run(cmd.Context())
		},
	}
	r.flags.addAll(cmd)
	r.flags.allowVariants()
	flags := cmd.Flags()
	addFlag(cmd, "distance", "N[-M]", &r.span, record.ParseRange, "the length of a shortest solution, such as 40, or a range, such as 20-30")
	flags.IntVar(&r.options.Count, "count", 1, "the number of boards")
	flags.IntVar(&r.each, "each", 0, "deal `N` boards at each distance of the range, or all that it has")
	cmd.MarkFlagsMutuallyExclusive("count", "each")
	addFlag(cmd, "seed", "SEED", &r.options.Seed, record.ParseSeed, "a number, or any text such as a date, that chooses the boards (default random)")
	flags.StringVar((*string)(&r.options.Generator), "generator", string(scramble.V1), "the generator that the seed is for")
	addTimeFlag(cmd, &r.limit, "stop the whole deal after this long (default when 2m pass without a board)")
	completeWith(cmd, "generator", string(scramble.V1))
	completeWith(cmd, "count")
	completeWith(cmd, "each")
	return cmd
}

func (r *scrambleRun) run(interruptible context.Context) error {
	ctx, stop := context.WithCancel(interruptible)
	defer stop()
	timer := time.AfterFunc(cmp.Or(r.limit, scramblePatience), stop)
	defer timer.Stop()
	bar := r.startProgress()
	defer bar.stop()
	r.options.Threads, r.options.Memory = r.threads, r.memory
	wanted := float64(r.options.Count)
	if r.options.Each {
		wanted *= float64(r.span.Max-r.span.Min) + 1
	}
	r.options.Progress = func(tried int64) {
		dealt := r.dealt.Load()
		bar.update(fmt.Sprintf("%s dealt, %s tried", humanize.Comma(dealt), humanize.Comma(tried)), float64(dealt)/wanted, 0)
	}
	solver := solve.New(r.solverConfig())
	defer solver.Close()
	for s, err := range record.Deal(ctx, solver, r.goal, r.span, r.options) {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			r.aboveBar(func() { err = r.show(s) })
		}
		switch {
		case errors.Is(err, context.Canceled) && interruptible.Err() == nil:
			return limitError{fmt.Errorf("stopped after %v with %d of %.0f boards; --time allows longer",
				cmp.Or(r.limit, scramblePatience), r.dealt.Load(), wanted)}
		case errors.Is(err, scramble.ErrMemory):
			return limitError{fmt.Errorf("%w; --memory sets the cap", err)}
		case err != nil:
			return err
		}
		if r.dealt.Add(1); r.limit == 0 {
			timer.Reset(scramblePatience)
		}
	}
	if dealt := r.dealt.Load(); float64(dealt) < wanted {
		r.notef("note: %s, not %.0f: some distances have fewer than %d, or are out of reach", counted(int(dealt), "board"), wanted, r.each)
	}
	return nil
}

func (r *scrambleRun) show(s scramble.Scramble) error {
	row, err := record.NewScramble(s, r.goal, r.flags.style(), r.options)
	switch {
	case err != nil:
		return err
	case r.json:
		return r.printJSON(row)
	case r.out.terminal:
		r.showToPerson(s, row)
	default:
		return r.showAsTSV(row)
	}
	return nil
}

func (r *scrambleRun) showAsTSV(row record.Scramble) error {
	names, values := []string{"board", "goal"}, []string{row.Board, goalText(r.goal)}
	if row.Length != nil {
		names = append(names, "length", "moves", "move_style")
		values = append(values, fmt.Sprint(*row.Length), row.Moves, string(row.MoveStyle))
	}
	names, values = append(names, "seed", "generator"), append(values, row.Seed, string(row.Generator))
	if r.dealt.Load() == 0 {
		return text.WriteRows(r.out, '\t', names, values)
	}
	return text.WriteRows(r.out, '\t', values)
}

func (r *scrambleRun) showToPerson(s scramble.Scramble, row record.Scramble) {
	if r.dealt.Load() == 0 {
		if r.options.Count == 1 && !r.options.Each {
			r.printPair(r.labels, s.Board, r.goal)
		}
		r.printf("Goal %s, seed %s, generator %s", labelledGoal(r.labels, r.goal), row.Seed, row.Generator)
		if row.Length != nil {
			r.printf(", moves as %s", record.StyleText(row.MoveStyle))
		}
		r.printf("\n")
	}
	if row.Board = printable(r.labels.Format(s.Board)); row.Length == nil {
		r.printf("%s\n", row.Board)
	} else {
		r.printf("%s   %s   %s\n", row.Board, moveCount(*row.Length), row.Moves)
	}
}
