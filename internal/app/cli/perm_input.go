package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/format/symbols"
	"github.com/taquin/taquin/internal/format/text"
	"github.com/taquin/taquin/internal/teach/explain"
	"github.com/taquin/taquin/perm"
)

// maxRankDigits is past the digits of the factorial of [symbols.MaxSymbols].
const maxRankDigits = 1_250_000

// permFlags says which arrangements a perm command is about.
type permFlags struct {
	of                                   *symbols.Set
	take                                 int
	even, combination, oneBased, explain bool
}

func (f *permFlags) addSymbols(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&parsedFlag[*symbols.Set]{value: &f.of, parse: symbols.Parse, kind: "SYMBOLS"}, "of", "the symbols to arrange, in any order")
	flags.Var(&parsedFlag[*symbols.Set]{value: &f.of, parse: readSymbolFile, kind: "FILE"}, "of-file", "read the symbols from a file")
	flags.BoolVar(&f.even, "even", false, "number the even permutations alone")
	flags.BoolVar(&f.combination, "combination", false, "number choices of some of the symbols, in which order does not matter")
	cmd.MarkFlagsMutuallyExclusive("of", "of-file")
	cmd.MarkFlagsMutuallyExclusive("even", "combination")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
}

// addChoice adds the flags of a command that has no PERM to take its symbols from.
func (f *permFlags) addChoice(cmd *cobra.Command) {
	f.addSymbols(cmd)
	cmd.Flags().IntVar(&f.take, "take", 0, "take only `K` of the symbols (default all)")
}

func (f *permFlags) addOneBased(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.oneBased, "one-based", false, "count ranks from 1, not from 0")
}

// written returns a rank from 0 as the user counts.
func (f *permFlags) written(rank *big.Int) string {
	if f.oneBased {
		rank = new(big.Int).Add(rank, big.NewInt(1))
	}
	return rank.String()
}

// explanation returns the steps of ranking or unranking, if they were asked for.
func (f *permFlags) explanation(set *symbols.Set, word []symbols.Symbol, rank *big.Int, unranking bool) (text string, err error) {
	switch {
	case !f.explain:
		return "", nil
	case f.combination:
		text, err = explain.Combination(set.Symbols, word)
	case unranking:
		text, err = explain.Unrank(set.Symbols, word, f.even)
	default:
		text, err = explain.Rank(set.Symbols, word, f.even)
	}
	if f.oneBased && unranking {
		text = fmt.Sprintf("Counting from 1, rank %s has %v before it.\n%s", f.written(rank), rank, text)
	} else if f.oneBased {
		text += fmt.Sprintf("Counting from 1, the rank is %v + 1 = %s.\n", rank, f.written(rank))
	}
	return strings.TrimRight(text, "\n") + "\n\n", err
}

func (f *permFlags) addExplain(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.explain, "explain", false, "show the steps as a table")
}

// chosen returns what the flags of [permFlags.addChoice] describe.
func (f *permFlags) chosen(cmd *cobra.Command) (*symbols.Set, *perm.List[symbols.Symbol], error) {
	if f.of == nil {
		return nil, nil, errors.New("name the symbols with --of, such as --of ABCD")
	}
	take := len(f.of.Symbols)
	if cmd.Flags().Changed("take") {
		take = f.take
	}
	list, err := f.list(f.of, take)
	return f.of, list, err
}

func (f *permFlags) list(set *symbols.Set, take int) (*perm.List[symbols.Symbol], error) {
	if f.combination && f.of == nil {
		return nil, errors.New("name the symbols to choose from with --of, such as --of ABCDE")
	} else if f.combination {
		return perm.Combinations(set.Symbols, take)
	} else if !f.even {
		return perm.Partial(set.Symbols, take)
	}
	if take != len(set.Symbols) {
		return nil, fmt.Errorf("--even needs all %d symbols, not %d", len(set.Symbols), take)
	}
	return perm.Even(set.Symbols)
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

// readPerm returns PERM, which the shell may have split, and the set it is from.
func (a *app) readPerm(ctx context.Context, args []string, flags *permFlags) (*symbols.Set, []symbols.Symbol, error) {
	text, err := a.permArgument(ctx, strings.Join(args, " "))
	if err != nil {
		return nil, nil, err
	}
	if symbols.IsTuple(text) {
		a.hint("tuple", "a single (…) is read as a list; for one cycle, write () after it")
	}
	if flags.of != nil {
		word, err := flags.of.Pick(text)
		return flags.of, word, err
	}
	set, err := symbols.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	return set, set.Symbols, nil
}

// readRank returns a rank from 0, in a list of so many.
func (a *app) readRank(ctx context.Context, arg string, flags *permFlags, count *big.Int) (*big.Int, error) {
	text, err := a.permArgument(ctx, arg)
	if err != nil {
		return nil, err
	}
	if text = strings.TrimSpace(text); len(text) > maxRankDigits {
		return nil, fmt.Errorf("the rank has more than %d digits", maxRankDigits)
	}
	rank, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return nil, fmt.Errorf("the rank %.40q is not a whole number", text)
	} else if !flags.oneBased {
		return rank, nil
	} else if rank.Sign() <= 0 || rank.Cmp(count) > 0 {
		return nil, fmt.Errorf("rank %.40s is %w: ranks run from 1 to the count, %.40s", text, perm.ErrRange, count.String())
	}
	return rank.Sub(rank, big.NewInt(1)), nil
}
