package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/task"
)

func (a *app) puzzleSolveCommand() *cobra.Command {
	r := &stateSource{app: a}
	var lists listFlags
	var hub accessFlags
	cmd := &cobra.Command{
		Use:   "solve PUZZLE [SCRAMBLES]",
		Short: "Find the shortest solution of a state, or of each state in a file",
		Long: `Find the shortest solution of a state, or of each state in a file.

SCRAMBLES is a file, or - for standard input: twsearch's or ksolve's scrambles, a
state or some moves on each line, or a table or JSON with the fields state, goal
and id. Without it or a flag that gives a state, the puzzle's start is solved; if
it has none, standard input is read. With --goal and no input, the way from the
puzzle's own goal is sought.

Each state is searched for 10 s or until its solution is proven shortest, and
the result says how far from proven it is. Ctrl-C prints the best so far.`,
		Example: `  taquin puzzle solve magic-square
  taquin puzzle solve loopover:3x3 --state "2 1 3/5 4 6/7 8 9" --fix 9 --explain
  taquin puzzle solve cube222 --scramble "R U2 F' R"
  taquin puzzle solve cube222 --scramble "R2 U2 F2" --using R2,U2,F2 --all
  taquin puzzle solve loopover:4x4 --goal "2 3 1 4/5 6 7 8/9 10 11 12/13 14 15 16"
  taquin puzzle solve loopover4x4.tws loopover4x4.scr --quarter --optimal`,
		RunE: r.with(r.input, func(cmd *cobra.Command, v verbs) error {
			lists.all = lists.all || cmd.Flags().Changed("limit")
			if err := lists.check(a); err != nil {
				return err
			}
			if err := r.submit(cmd, &v, &hub); err != nil {
				return err
			}
			return v.solve(cmd.Context(), &lists, task.Question{Fix: r.flags.fix, Explain: r.flags.explain})
		}),
	}
	r.flags.add(cmd, 1, "first solve with the pieces of these labels kept in place, as a bound for the full search")
	r.flags.addReductions(cmd)
	r.addFlags(cmd)
	r.addLimits(cmd)
	hub.add(cmd, clusterUsage)
	lists.add(cmd, "the most solutions that --all lists")
	return cmd
}

func (a *app) puzzleVerifyCommand() *cobra.Command {
	r := &stateSource{app: a}
	var extract bool
	cmd := &cobra.Command{
		Use:   "verify PUZZLE MOVES | FILE",
		Short: "Replay moves, and compare them with the shortest solution",
		Long: `Replay moves, and report the first illegal one or the excess over the shortest solution.

MOVES is text such as "R U2 R'", made from --state, from --scramble, or else from
the puzzle's start. After either flag it may also be a file, or - for standard input.
A FILE of attempts is a table or JSON with the fields state and moves, as 'taquin
puzzle solve --json' writes, and ends with a summary.

With --extract the moves may be prose, such as a language model's reply.`,
		Example: `  taquin puzzle verify cube222 "U' R'" --scramble "R U"
  taquin puzzle verify pancake:4 "F2 F4" --state "3 4 2 1"
  taquin puzzle scramble cube222 --distance 5 --count 3 --json | taquin puzzle verify cube222`,
		RunE: r.with(r.attempts, func(cmd *cobra.Command, v verbs) error { return v.verify(cmd.Context(), extract, task.Question{}) }),
	}
	r.flags.add(cmd, math.MaxInt32-1, "")
	r.addFlags(cmd)
	r.addLimits(cmd)
	addExtractFlag(cmd, &extract)
	return cmd
}

func (a *app) puzzleImproveCommand() *cobra.Command {
	r := &stateSource{app: a}
	var local bool
	cmd := &cobra.Command{
		Use:   "improve PUZZLE MOVES | FILE",
		Short: "Shorten a solution, and show where its moves were lost",
		Long: `Shorten a solution, and show where its moves were lost.

Stretches of the solution are solved again, and each shorter way is listed. Then
the whole state is, unless --local keeps your plan. The arguments are those of
'taquin puzzle verify'.`,
		Example: `  taquin puzzle improve cube222 "U' F F' R R2" --scramble "R U"
  taquin puzzle improve pancake:4 "F3 F2 F2 F3 F2 F4" --state "3 4 2 1" --local`,
		RunE: r.with(r.attempts, func(cmd *cobra.Command, v verbs) error { return v.improve(cmd.Context(), local) }),
	}
	r.flags.add(cmd, math.MaxInt32-1, "")
	r.addFlags(cmd)
	addTimeFlag(cmd, &r.limits.time, "time for each solution")
	addLocalFlag(cmd, &local)
	return cmd
}
