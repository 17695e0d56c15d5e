package cli

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/format/symbols"
	"github.com/taquin/taquin/perm"
)

func (a *app) permCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perm",
		Short: "Number permutations, and take them apart",
		Long: `Number permutations in lexicographic order, from 0, and take them apart.

PERM and SYMBOLS are split at spaces or commas if they hold any, and otherwise
into characters. They may be a list as programs print it, such as [3, 0, 2, 1] or
(3, 0, 2, 1). Two or more (…) are cycles: (1,2)(3,4,5), or (1,2,3)() for one.
Symbols may repeat. If all are numbers, they are ordered as numbers.
A PERM or RANK of - is read from standard input.`,
		Example: `  taquin perm rank 246351 --explain
  taquin perm unrank 4231 --of 12345678`,
	}
	return group(cmd, a.permRankCommand(), a.permUnrankCommand(), a.permListCommand(), a.permCountCommand(), a.permInfoCommand())
}

// rankRecord is an arrangement and its rank.
type rankRecord struct {
	Permutation string `json:"permutation"`
	Rank        string `json:"rank"`
	Explanation string `json:"explanation,omitempty"`
}

// showRanked prints the record, or else its explanation and the answer alone.
func (a *app) showRanked(record rankRecord, answer string) error {
	return a.report(record, "%s%s\n", record.Explanation, answer)
}

func (a *app) permRankCommand() *cobra.Command {
	var flags permFlags
	cmd := &cobra.Command{
		Use:   "rank PERM",
		Short: "Give the rank of a permutation",
		Example: `  taquin perm rank BOOKKEEPER
  taquin perm rank "10 2 7" --even
  taquin perm rank DB --of ABCDE       # 2 of 5 symbols
  taquin perm rank BD --of ABCDE --combination
  taquin perm rank BOOKKEEPER --one-based --explain`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, word, err := a.readPerm(cmd.Context(), args, &flags)
			if err != nil {
				return err
			}
			list, err := flags.list(set, len(word))
			if err != nil {
				return err
			}
			rank, err := list.Rank(word)
			if err != nil {
				return err
			}
			if flags.combination {
				slices.Sort(word)
			}
			record := rankRecord{Permutation: set.Format(word), Rank: flags.written(rank)}
			if record.Explanation, err = flags.explanation(set, word, rank, false); err != nil {
				return err
			}
			return a.showRanked(record, record.Rank)
		},
	}
	flags.addSymbols(cmd)
	flags.addExplain(cmd)
	flags.addOneBased(cmd)
	return cmd
}

func (a *app) permUnrankCommand() *cobra.Command {
	var flags permFlags
	cmd := &cobra.Command{
		Use:   "unrank RANK --of SYMBOLS",
		Short: "Give the permutation that has a rank",
		Example: `  taquin perm unrank 4231 --of 12345678 --explain
  taquin perm unrank 13 --of ABCDE --take 2`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, list, err := flags.chosen(cmd)
			if err != nil {
				return err
			}
			rank, err := a.readRank(cmd.Context(), args[0], &flags, list.Count())
			if err != nil {
				return err
			}
			word, err := list.Unrank(rank)
			if err != nil {
				return err
			}
			record := rankRecord{Permutation: set.Format(word), Rank: flags.written(rank)}
			if record.Explanation, err = flags.explanation(set, word, rank, true); err != nil {
				return err
			}
			return a.showRanked(record, record.Permutation)
		},
	}
	flags.addChoice(cmd)
	flags.addExplain(cmd)
	flags.addOneBased(cmd)
	return cmd
}

func (a *app) permListCommand() *cobra.Command {
	var flags permFlags
	var from string
	var count uint64
	cmd := &cobra.Command{
		Use:     "list --of SYMBOLS",
		Short:   "List permutations in order",
		Example: `  taquin perm list --of ABCDE --from 100 --count 5`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, list, err := flags.chosen(cmd)
			if err != nil {
				return err
			}
			rank, err := a.readRank(cmd.Context(), cmp.Or(from, flags.written(new(big.Int))), &flags, list.Count())
			if err != nil {
				return err
			}
			words, err := list.From(rank)
			if err != nil {
				return err
			}
			limited, shown := cmd.Flags().Changed("count"), uint64(0)
			for word := range words {
				if err != nil || limited && shown == count || cmd.Context().Err() != nil {
					break
				}
				record := rankRecord{Permutation: set.Format(word)}
				if a.json {
					record.Rank = flags.written(rank)
					rank.Add(rank, big.NewInt(1))
				}
				err = a.showRanked(record, record.Permutation)
				shown++
			}
			return err
		},
	}
	flags.addChoice(cmd)
	cmd.Flags().StringVar(&from, "from", "", "the `RANK` to start at (default the first)")
	flags.addOneBased(cmd)
	cmd.Flags().Uint64Var(&count, "count", 0, "the most to list (default all)")
	return cmd
}

func (a *app) permCountCommand() *cobra.Command {
	var flags permFlags
	cmd := &cobra.Command{
		Use:     "count --of SYMBOLS",
		Short:   "Count permutations",
		Example: `  taquin perm count --of MISSISSIPPI --take 4`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, list, err := flags.chosen(cmd)
			if err != nil {
				return err
			}
			count := list.Count().String()
			return a.report(map[string]string{"states": count}, "%s\n", count)
		},
	}
	flags.addChoice(cmd)
	return cmd
}

func (a *app) permInfoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "info PERM",
		Short:   "Give the parity, inversions, digits, cycles and inverse of a permutation",
		Example: `  taquin perm info 246351`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, _, err := a.readPerm(cmd.Context(), args, &permFlags{})
			if err != nil {
				return err
			}
			info, err := describePerm(set)
			if err != nil {
				return err
			}
			cycles := "none"
			if len(info.Cycles) > 0 {
				cycles = "(" + strings.Join(info.Cycles, ")(") + ")"
			}
			return a.report(info, "parity      %s\ninversions  %d\ndigits      %s\ncycles      %s\ninverse     %s\n",
				info.Parity, info.Inversions, strings.Trim(fmt.Sprint(info.Digits), "[]"), cycles, info.Inverse)
		},
	}
}

type permInfo struct {
	Permutation string   `json:"permutation"`
	Parity      string   `json:"parity"`
	Inversions  int64    `json:"inversions"`
	Digits      []int    `json:"digits"`
	Cycles      []string `json:"cycles"`
	Inverse     string   `json:"inverse"`
}

func describePerm(set *symbols.Set) (permInfo, error) {
	sorted := slices.Sorted(slices.Values(set.Symbols))
	p := make([]int, len(sorted))
	for i, symbol := range set.Symbols {
		if i > 0 && sorted[i] == sorted[i-1] {
			return permInfo{}, fmt.Errorf("%v appears more than once, and info needs distinct symbols", sorted[i])
		}
		p[i], _ = slices.BinarySearch(sorted, symbol)
	}
	format := func(places []int) string {
		word := make([]symbols.Symbol, len(places))
		for i, place := range places {
			word[i] = sorted[place]
		}
		return set.Format(word)
	}
	// The symbols are distinct, so p is a permutation and none of these can fail.
	inversions, _ := perm.Inversions(p)
	digits, _ := perm.Digits(p)
	inverse, _ := perm.Inverse(p)
	cycles, _ := perm.Cycles(p)
	info := permInfo{format(p), [2]string{"even", "odd"}[inversions%2], inversions, digits, []string{}, format(inverse)}
	for _, cycle := range cycles {
		info.Cycles = append(info.Cycles, format(cycle))
	}
	return info, nil
}
