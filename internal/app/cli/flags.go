package cli

import (
	"errors"
	"math"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

const maxThreads = 4096

// parsedFlag is a flag whose text is checked and converted as it is set.
type parsedFlag[T any] struct {
	value      *T
	parse      func(string) (T, error)
	kind, text string
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return f.kind }
func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.value, err = f.parse(text)
	return err
}

// completeWith makes the shell offer the choices as a flag's value.
func completeWith(cmd *cobra.Command, flag string, choices ...string) {
	// It fails only for a flag that is missing or has its choices already.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print one JSON object per result per line")
	flags.IntVar(&a.threads, "threads", 0, "the most cores to use (default all)")
	flags.Var(&parsedFlag[int64]{value: &a.memory, parse: parseMemory, kind: "BYTES"}, "memory",
		"cap on tables and working memory, such as 4GiB (default a quarter of the machine's)")
	completeWith(root, "threads")
	completeWith(root, "memory", "256MiB", "1GiB", "2GiB", "4GiB", "8GiB")
}

func parseMemory(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return 0, errors.New("write an amount such as 512MiB or 4GiB")
	}
	return int64(bytes), nil
}

// boardFlags holds the flags of commands that take boards. A command adds those
// that it uses. A flag that is not given keeps its zero value.
type boardFlags struct {
	goal  notation.Goal
	size  board.Size
	moves notation.Style
	// fromStart is no flag: commands that judge moves set it, to get a saved game with its moves.
	fromStart bool
}

func (f *boardFlags) addGoal(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedFlag[notation.Goal]{value: &f.goal, parse: parseGoal, kind: "GOAL"}, "goal",
		"last (1 2 … 0, the default), first (0 1 2 …), snail, a board, or a file that holds one")
	completeWith(cmd, "goal", "last\t1 2 … 0", "first\t0 1 2 …", "snail\ta clockwise spiral")
}

func (f *boardFlags) addSize(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedFlag[board.Size]{value: &f.size, parse: board.ParseSize, kind: "WxH"}, "size",
		"the board's width and height, such as 4x3")
	completeWith(cmd, "size", "2x2", "3x2", "3x3", "4x3", "4x4", "5x5")
}

func (f *boardFlags) addMoves(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedFlag[notation.Style]{value: &f.moves, parse: notation.ParseStyle, kind: "STYLE"}, "moves",
		"tile (U slides a tile up), blank (U moves the blank up) or numbers (the tiles that slide)")
	completeWith(cmd, "moves", "tile\tU slides a tile up", "blank\tU moves the blank up", "numbers\tthe tiles that slide")
}

// goalBoard returns the goal of a command that takes no board: --size or --goal gives the size.
func (f *boardFlags) goalBoard() (board.Board, error) {
	if f.size.Cells() > 0 {
		return f.goal.Board(f.size)
	}
	goal, err := notation.ParseBoard(f.goal.String(), board.Size{})
	if err != nil {
		return goal, errors.New("give a size, such as --size 3x3")
	}
	return goal, nil
}

// style returns the convention for writing moves.
func (f *boardFlags) style() notation.Style {
	if f.moves == "" {
		return notation.Tile
	}
	return f.moves
}

// parseGoal also takes a file, since a large board does not fit a command line.
func parseGoal(text string) (notation.Goal, error) {
	goal, err := notation.ParseGoal(text)
	if err == nil {
		return goal, nil
	}
	file, openErr := os.Open(text)
	if openErr != nil {
		return goal, err
	}
	defer file.Close()
	for entry, err := range notation.Read(file, notation.Options{}) {
		if err != nil {
			return goal, err
		}
		if goal != (notation.Goal{}) {
			return goal, errors.New("the file holds several boards, not one")
		}
		if goal, err = notation.ParseGoal(entry.Board.String()); err != nil {
			return goal, err
		}
	}
	return goal, nil
}

// addTimeFlag adds --time, which stays 0 unless it is given.
func addTimeFlag(cmd *cobra.Command, limit *time.Duration, usage string) {
	cmd.Flags().Var(&parsedFlag[time.Duration]{value: limit, parse: parseTime, kind: "DURATION"}, "time", usage)
	completeWith(cmd, "time", "100ms", "2s", "10s", "1m", "1h")
}

// parseTime reads a duration; a bare number is seconds.
func parseTime(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil {
		limit, err = time.ParseDuration(text + "s")
	}
	if err != nil || limit <= 0 {
		return 0, errors.New("write a time above 0, such as 100ms, 2s or 1h")
	}
	return limit, nil
}
