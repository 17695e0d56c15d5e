package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/app/ranking"
	"github.com/taquin/taquin/internal/format/symbols"
	"github.com/taquin/taquin/internal/format/text"
)

// permFlags says which arrangements a perm command is about.
type permFlags struct{ ranking.Question }

// addOf adds the flags that give the symbols. They are read last, since --characters may follow them.
func (f *permFlags) addOf(a *app, cmd *cobra.Command) {
	var of string
	flags := cmd.Flags()
	flags.StringVar(&of, "of", "", "the `SYMBOLS` to arrange, in any order")
	addFlag(cmd, "of-file", "FILE", &of, readSymbolFile, "read the symbols from a file")
	flags.BoolVar(&f.KeepOrder, "keep-order", false, "order the symbols as --of has them, and do not sort them")
	flags.BoolVar(&f.Characters, "characters", false, "each character is a symbol, spaces too")
	completeWith(cmd, "of")
	cmd.MarkFlagsMutuallyExclusive("of", "of-file")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !flags.Changed("of") && !flags.Changed("of-file") {
			return nil
		}
		if err := f.ReadOf(of, cmd.Name() != "count"); err != nil {
			return fmt.Errorf("--of: %w", err)
		}
		a.notePerm(f)
		return nil
	}
}

// notePerm says, once each, what was assumed of the symbols.
func (a *app) notePerm(f *permFlags) {
	for _, note := range f.Notes() {
		a.noteOnce(note.Option, fmt.Sprintf("note: %s; --%s %s", note.Assumed, note.Option, note.Effect))
	}
}

func (f *permFlags) addSymbols(a *app, cmd *cobra.Command) {
	f.addOf(a, cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.Even, "even", false, "number the even permutations alone")
	flags.BoolVar(&f.Combination, "combination", false, "number choices of some of the symbols, in which order does not matter")
	cmd.MarkFlagsMutuallyExclusive("even", "combination")
}

// addChoice adds the flags of a command that has no PERM to take its symbols from.
func (f *permFlags) addChoice(a *app, cmd *cobra.Command) {
	f.addSymbols(a, cmd)
	addFlag(cmd, "take", "K", &f.Take, func(text string) (*int, error) {
		take, err := strconv.Atoi(text)
		return &take, err
	}, "take only K of the symbols (default all)")
}

func (f *permFlags) addOneBased(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.OneBased, "one-based", false, "count ranks from 1, not from 0")
}

func (f *permFlags) addExplain(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Explain, "explain", false, "show the steps as a table")
}

// adviseOf names the flag that gives the symbols, if they are missing.
func adviseOf(err error) error {
	if errors.Is(err, ranking.ErrNoSymbols) {
		return fmt.Errorf("%w with --of, such as --of ABCD", err)
	}
	return err
}

func readSymbolFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return text.ReadAll(file, symbols.MaxBytes)
}

// permArgument returns an argument, or standard input for "-".
func (a *app) permArgument(ctx context.Context, arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	source, release := interruptible(ctx, a.stdin)
	defer release()
	return text.ReadAll(source, symbols.MaxBytes)
}

// readPerm returns PERM, which the shell may have split.
func (a *app) readPerm(ctx context.Context, args []string, flags *permFlags) ([]symbols.Symbol, error) {
	text, err := a.permArgument(ctx, strings.Join(args, " "))
	if err != nil {
		return nil, err
	}
	if !flags.Characters && symbols.IsTuple(text) {
		a.hint("tuple", "a single (…) is read as a list; for one cycle, write () after it")
	}
	word, err := flags.Pick(text)
	a.notePerm(flags)
	return word, adviseOf(err)
}
