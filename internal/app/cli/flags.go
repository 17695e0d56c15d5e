package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin/blocks"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/notation"
)

const (
	maxThreads  = 4096
	maxGoalFile = 16 << 20
)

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

// addFlag adds a [parsedFlag], for whose value the shell offers the choices.
func addFlag[T any](cmd *cobra.Command, name, kind string, value *T, parse func(string) (T, error), usage string, choices ...string) {
	if cmd.Flags().Var(&parsedFlag[T]{value: value, parse: parse, kind: kind}, name, usage); kind != "FILE" {
		completeWith(cmd, name, choices...)
	}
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
	flags.Var(&parsedFlag[int64]{value: &a.cacheSize, parse: parseMemory, kind: "BYTES"}, "cache-size",
		"cap on the stored tables (default $TAQUIN_CACHE_SIZE, or else 4GiB or more: see 'tables list')")
	completeWith(root, "cache-size", "512MiB", "2GiB", "8GiB", "32GiB")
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
	goal         notation.Goal
	size         board.Size
	moves        notation.Style
	blank, field string
	pairs        bool
	scramble     *string
	pieces       blocks.Pieces
	// goalText is --goal as it was given, or the text of its file. Blocks read it beside each board.
	goalText string
	// takesBlocks tells that the command has --pieces.
	takesBlocks bool
	// fromStart is no flag: commands that judge moves set it, to get a saved game with its moves.
	fromStart bool
	// readsMoves tells that --moves is the style of the input.
	readsMoves bool
	// ordinaryOnly is no flag either. It names what cannot take walls, identical tiles or a partial goal: at first, the command.
	ordinaryOnly string
}

func (f *boardFlags) addSize(cmd *cobra.Command) {
	addFlag(cmd, "size", "WxH", &f.size, board.ParseSize, "the board's width and height, such as 4x3", "2x2", "3x2", "3x3", "4x3", "4x4", "5x5")
}

func addField(cmd *cobra.Command, field *string, what string) {
	cmd.Flags().StringVar(field, "field", "", "the `NAME` of the column or JSON field that holds the "+what)
	completeWith(cmd, "field")
}

// addBoard adds --size, --goal and --blank.
func (f *boardFlags) addBoard(cmd *cobra.Command) {
	f.addSize(cmd)
	f.ordinaryOnly = "this command" // it has no parent yet, so no full name
	var goal string
	addFlag(cmd, "goal", "GOAL", &goal, func(text string) (string, error) { return text, nil },
		"last (1 2 … 0, the default), first (0 1 2 …), snail, a board, or a file that holds one", "last\t1 2 … 0", "first\t0 1 2 …", "snail\ta clockwise spiral")
	cmd.Flags().StringVar(&f.blank, "blank", "", "the `TOKEN` that stands for the blank, where the input does not show it")
	completeWith(cmd, "blank")
	// The goal is read last, since --blank may follow it.
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if f.ordinaryOnly != "" {
			f.ordinaryOnly = "the command " + strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")
		}
		f.blank = strings.TrimSpace(f.blank)
		if !cmd.Flags().Changed("goal") {
			return nil
		}
		f.goalText = textOrFile(goal)
		f.goal, err = f.parseGoal(goal)
		if err != nil && !f.wantsBlocks() {
			return fmt.Errorf("invalid argument %.200q for \"--goal\" flag: %w", goal, err)
		}
		return nil
	}
}

// addBatch adds the flags of a command that reads files of boards, after addBoard or addAll.
func (f *boardFlags) addBatch(cmd *cobra.Command) {
	addField(cmd, &f.field, "board")
	f.addScramble(cmd)
	cmd.Flags().BoolVar(&f.pairs, "pairs", false, "the boards of the input alternate between a start and its goal")
	cmd.MarkFlagsMutuallyExclusive("pairs", "goal")
}

// addAll adds those, and --moves.
func (f *boardFlags) addAll(cmd *cobra.Command) {
	f.addBoard(cmd)
	addFlag(cmd, "moves", "STYLE", &f.moves, notation.ParseStyle, "tile (U slides a tile up), blank (U moves the blank up) or numbers (the tiles that slide)",
		"tile\tU slides a tile up", "blank\tU moves the blank up", "numbers\tthe tiles that slide")
}

// allowVariants lets the command take walls, identical tiles and partial goals. It comes after addBoard or addAll.
func (f *boardFlags) allowVariants() { f.ordinaryOnly = "" }

// refusal returns an error if the command, or its style of moves, cannot take a board and its goal.
func (f *boardFlags) refusal(b, goal board.Board) error {
	if f.ordinaryOnly != "" {
		return goal.Unsupported(f.ordinaryOnly)
	} else if f.moves == notation.Numbers && !f.readsMoves {
		return f.moves.Write(io.Discard, b, nil)
	}
	return nil
}

// goalPosition is goalBoard for a command that takes variants. It returns the goal's labels too.
func (f *boardFlags) goalPosition() (board.Board, notation.Labels, error) {
	goal, labels, err := f.goal.Labelled(f.size)
	switch {
	case f.wantsBlocks():
		return goal, nil, errors.New("blocks and several blanks need a board")
	case err != nil && f.goal.IsVariant():
		return goal, nil, fmt.Errorf("in the goal: %w", err)
	case errors.Is(err, board.ErrSize) && f.size.Cells() == 0:
		return goal, nil, errors.New("give a size, such as --size 3x3")
	case err != nil:
		return goal, nil, err
	}
	return goal, labels, f.refusal(goal, goal)
}

// goalBoard returns the goal of a command that takes no board: --size or --goal gives the size.
func (f *boardFlags) goalBoard() (board.Board, error) {
	goal, _, err := f.goalPosition()
	return goal, err
}

// oneBoard reads a text that holds one board.
func (f *boardFlags) oneBoard(text string) (notation.Entry, error) {
	only, err := f.oneEntry(text, notation.Goal{})
	if err != nil {
		return only, err
	}
	return only, only.Goal.Unsupported(cmp.Or(f.ordinaryOnly, "this"))
}

// oneEntry is oneBoard for a board that may be a variant, with its goal.
func (f *boardFlags) oneEntry(text string, goal notation.Goal) (only notation.Entry, err error) {
	for entry, err := range notation.Read(strings.NewReader(text), notation.Options{Size: f.size, Goal: goal, Blank: f.blank, Variants: true}) {
		if err != nil {
			return notation.Entry{}, errors.Unwrap(err)
		} else if only.Line > 0 {
			return notation.Entry{}, errors.New("there are several boards, not one")
		}
		only = entry
	}
	return only, nil
}

// style returns the convention for writing moves.
func (f *boardFlags) style() notation.Style { return cmp.Or(f.moves, notation.Tile) }

// parseGoal also takes a file, since a large board does not fit a command line.
func (f *boardFlags) parseGoal(arg string) (notation.Goal, error) {
	options := notation.Options{Blank: f.blank, Variants: true}
	goal, err := options.ParseGoal(arg)
	if err == nil {
		return goal, nil
	}
	file, openErr := os.Open(arg)
	if openErr != nil {
		return goal, err
	}
	defer file.Close()
	written, err := text.ReadAll(file, maxGoalFile)
	if err != nil {
		return goal, err
	}
	entry, err := f.oneBoard(written)
	if err == nil {
		return options.ParseGoal(entry.Labels.Format(entry.Board))
	} else if v, labels, errAsVariant := options.ParseVariant(written); errAsVariant == nil {
		return options.ParseGoal(labels.Format(v))
	} else if goal, errAsGoal := options.ParseGoal(written); errAsGoal == nil { // it has a goal's title, or labels of its own
		return goal, nil
	}
	return goal, err
}

// addTimeFlag adds --time, which stays 0 unless it is given.
func addTimeFlag(cmd *cobra.Command, limit *time.Duration, usage string) {
	addFlag(cmd, "time", "DURATION", limit, parseTime, usage, "100ms", "2s", "10s", "1m", "1h")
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
