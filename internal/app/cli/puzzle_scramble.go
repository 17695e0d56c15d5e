package cli

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/record"
	"github.com/taquin/taquin/puzzle"
)

func (a *app) puzzleScrambleCommand() *cobra.Command {
	const longestWalk = 1_000_000
	var flags puzzleFlags
	var count, length int
	seed := rand.Uint64N(1e15)
	cmd := &cobra.Command{
		Use:   "scramble PUZZLE",
		Short: "Deal random states that a puzzle's start, or else its goal, can reach",
		Long: `Deal random states that a puzzle's start, or else its goal, can reach.

Each is as likely as any other, unless --walk asks for a number of random moves.
'taquin puzzle solve' reads the output, plain or JSON.`,
		Example: "  taquin puzzle scramble loopover:5x5 --count 10 --seed 7\n  taquin puzzle scramble cube222 --walk 8 --json",
		RunE: a.withFixed(&flags, func(cmd *cobra.Command, p *puzzle.Puzzle) (err error) {
			if count < 1 || length < 0 || length > longestWalk {
				return fmt.Errorf("--count must be 1 or more, and --walk from 0 to %d", longestWalk)
			}
			rng := rand.New(rand.NewPCG(seed, 0))
			for ; count > 0 && err == nil && cmd.Context().Err() == nil; count-- {
				state, _ := p.Start()
				var moves []string
				if !cmd.Flags().Changed("walk") {
					state = p.Random(rng)
				} else {
					moves = p.Walk(rng, length)
					if state, err = p.Apply(state, moves...); err != nil {
						return err
					}
				}
				row := struct {
					puzzleHead
					State string `json:"state"`
					Walk  string `json:"walk,omitempty"`
					Seed  string `json:"seed"`
				}{headOf(p), p.FormatState(state), strings.Join(moves, " "), strconv.FormatUint(seed, 10)}
				line := row.State
				if row.Walk != "" {
					line += "  # " + row.Walk
				}
				err = a.report(row, "%s\n", line)
			}
			return err
		}),
	}
	flags.add(cmd, 0, fixMoves)
	cmd.Flags().IntVar(&count, "count", 1, "the number of states")
	cmd.Flags().IntVar(&length, "walk", 0, "make this many random moves instead")
	addFlag(cmd, "seed", "SEED", &seed, record.ParseSeed, "a number, or any text such as a date, that chooses the states (default random)")
	completeWith(cmd, "count")
	completeWith(cmd, "walk")
	return cmd
}
