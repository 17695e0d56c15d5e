package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/teach/textbook"
)

// estimates is the JSON record of a board's heuristic values. Nil stands for one that was not worked out.
type estimates struct {
	ID             any    `json:"id,omitempty"`
	Board          string `json:"board"`
	Goal           string `json:"goal"`
	Misplaced      *int   `json:"misplaced"`
	Manhattan      *int   `json:"manhattan"`
	LinearConflict *int   `json:"linear_conflict"`
	Walking        *int   `json:"walking"`
	PDB            *int   `json:"pdb"`
}

// values returns the fields in the order of [textbook.Heuristics].
func (e *estimates) values() []**int {
	return []**int{&e.Misplaced, &e.Manhattan, &e.LinearConflict, &e.Walking, &e.PDB}
}

func (a *app) estimateCommand() *cobra.Command {
	var flags boardFlags
	var chosen []textbook.Heuristic
	cmd := &cobra.Command{
		Use:   "estimate [INPUT]...",
		Short: "Give the value of each standard heuristic, without a search",
		Long: `Give the value of each standard heuristic, without a search.

Each is a lower bound on the length of a solution. One that does not suit the
board's size is left out, and is null in JSON. The pattern databases of a 5x5
board take some seconds to build, once; --heuristic can leave them out.`,
		Example: `  taquin estimate "7 2 4/5 0 6/8 3 1"
  taquin estimate boards.tsv --heuristic manhattan,linear-conflict --json`,
	}
	flags.addBoard(cmd)
	flags.addBatch(cmd)
	addChoice(cmd, "heuristic", &chosen, listOf(&chosen, textbook.ParseHeuristic), textbook.Heuristics, "only these, a list from: ")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lab := a.newLab(budget.Memory(a.memory))
		defer lab.Close()
		return answerEach(cmd.Context(), a, a.jobs(cmd.Context(), args, &flags), answerer[*estimates]{
			oneAtATime: true,
			work: func(ctx context.Context, j job, _ func() int) (*estimates, error) {
				return a.estimate(ctx, lab, j, chosen)
			},
			show: a.showEstimates,
		})
	}
	return cmd
}

func (a *app) estimate(ctx context.Context, lab *textbook.Lab, j job, chosen []textbook.Heuristic) (*estimates, error) {
	e := &estimates{ID: j.ID, Board: j.Board.String(), Goal: j.Goal.String()}
	for i, name := range textbook.Heuristics {
		if name.Check(j.Goal.Size()) != nil || chosen != nil && !slices.Contains(chosen, name) {
			continue
		}
		var noEntry error // as for some unsolvable boards
		estimate, release, err := lab.Estimator(ctx, name, j.Goal, func(err error) { noEntry = err })
		switch {
		case errors.Is(err, textbook.ErrMemory):
			a.exitWith(statusLimit)
			a.hint("memory", "the pattern databases do not fit: allow more --memory")
		case err != nil && ctx.Err() == nil:
			return nil, err
		case err == nil:
			if value := estimate(j.Board.Tiles()); noEntry == nil {
				*e.values()[i] = &value
			}
			release()
		}
	}
	return e, nil
}

func (a *app) showEstimates(j job, e *estimates) error {
	if j.first {
		defer a.hintGoal(j)
	}
	if a.json {
		return a.printJSON(e)
	}
	var parts []string
	for i, value := range e.values() {
		if *value != nil {
			parts = append(parts, string(textbook.Heuristics[i])+"\t"+strconv.Itoa(**value))
		}
	}
	if j.batch {
		a.printf("%s: goal %s; %s\n", j.label(), labelledGoal(j.Labels, j.Goal), strings.ReplaceAll(strings.Join(parts, ", "), "\t", " "))
		return nil
	}
	a.printPair(j.Labels, j.Board, j.Goal)
	table := a.columns(2)
	fmt.Fprintln(table, strings.Join(parts, "\n"))
	return table.Flush()
}
