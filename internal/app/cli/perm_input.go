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

func (f *permFlags) addSymbols(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&parsedFlag[*symbols.Set]{value: &f.Of, parse: symbols.Parse, kind: "SYMBOLS"}, "of", "the symbols to arrange, in any order")
	flags.Var(&parsedFlag[*symbols.Set]{value: &f.Of, parse: readSymbolFile, kind: "FILE"}, "of-file", "read the symbols from a file")
	flags.BoolVar(&f.Even, "even", false, "number the even permutations alone")
	flags.BoolVar(&f.Combination, "combination", false, "number choices of some of the symbols, in which order does not matter")
	cmd.MarkFlagsMutuallyExclusive("of", "of-file")
	cmd.MarkFlagsMutuallyExclusive("even", "combination")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
}

// addChoice adds the flags of a command that has no PERM to take its symbols from.
func (f *permFlags) addChoice(cmd *cobra.Command) {
	f.addSymbols(cmd)
	addFlag(cmd, "take", "K", &f.Take, func(text string) (*int, error) {
		take, err := strconv.Atoi(text)
		return &take, err
	}, "take only so many of the symbols (default all)")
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

func readSymbolFile(path string) (*symbols.Set, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	written, err := text.ReadAll(file, symbols.MaxBytes)
	if err != nil {
		return nil, err
	}
	return symbols.Parse(written)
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
	if symbols.IsTuple(text) {
		a.hint("tuple", "a single (…) is read as a list; for one cycle, write () after it")
	}
	return flags.Pick(text)
}
