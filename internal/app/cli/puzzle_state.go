package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/puzzle"
)

// stateFlags holds the flags that give a puzzle command its state and its goal.
type stateFlags struct {
	state, scramble, goal string

	// The rest is set by open.
	defined, puzzle *puzzle.Puzzle  // as it is defined, and with --goal
	start           puzzle.Scramble // the state of the flags, or else the puzzle's start or goal
	given           bool            // by the flags
}

func (f *stateFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.state, "state", "", "the `STATE` to begin with: each cell's piece in turn, cycles such as (1,2)(4,5), or a KPattern, which may be a .json file")
	cmd.Flags().StringVar(&f.scramble, "scramble", "", "begin with the state that these `MOVES` make of the start, or else of the puzzle's own goal")
	cmd.Flags().StringVar(&f.goal, "goal", "", "a `STATE` to reach in place of the puzzle's goals; ? accepts any piece")
	cmd.MarkFlagsMutuallyExclusive("state", "scramble")
	for _, name := range []string{"state", "scramble", "goal"} {
		completeWith(cmd, name)
	}
}

// open reads the flags as states of a puzzle.
func (f *stateFlags) open(cmd *cobra.Command, p *puzzle.Puzzle) (err error) {
	if f.defined, f.puzzle = p, p; cmd.Flags().Changed("goal") {
		goal, err := p.ParseGoal(f.goal)
		if err == nil {
			f.puzzle, err = p.WithGoal(goal)
		}
		if err != nil {
			return fmt.Errorf("--goal: %w", err)
		}
	}
	// A goal with other labels takes the place of the puzzle's start too.
	f.start.State, _ = p.Start()
	if _, err := f.puzzle.Apply(f.start.State); err != nil {
		f.defined = f.puzzle
		f.start.State, _ = f.puzzle.Start()
	}
	switch byState, byMoves := cmd.Flags().Changed("state"), cmd.Flags().Changed("scramble"); {
	case byState:
		if f.state, err = stateText(f.state); err != nil {
			return fmt.Errorf("--state: %w", err)
		}
		f.start.State, err = f.defined.ParseState(f.state)
		if err == nil {
			_, err = f.puzzle.Apply(f.start.State)
		}
		if err != nil { // it may have the goal's labels
			f.start.State, err = f.puzzle.ParseState(f.state)
		}
		f.given = true
	case byMoves:
		if _, err = p.CountMoves(f.scramble); err == nil {
			f.start.Moves = []string{f.scramble}
			f.start, err = f.fromStart(f.start)
		}
		f.given = true
	}
	return err
}

// stateText returns the text of --state, or that of the JSON file that it names.
func stateText(arg string) (string, error) {
	if !strings.EqualFold(filepath.Ext(arg), ".json") {
		return arg, nil
	}
	file, err := os.Open(arg)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return text.ReadAll(file, maxGoalFile)
}

// fromStart makes an entry's moves, if it is given by them, from the puzzle's own start, whatever --goal says.
func (f *stateFlags) fromStart(s puzzle.Scramble) (_ puzzle.Scramble, err error) {
	if s.Moves != nil && s.Goal == nil {
		start, _ := f.defined.Start()
		s.State, err = f.defined.Apply(start, s.Moves...)
	}
	return s, err
}
