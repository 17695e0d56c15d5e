package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) permCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perm",
		Short: "Number permutations, and take them apart",
		Long: `Number permutations in lexicographic order, from 0, and take them apart.

PERM and SYMBOLS are split at spaces, commas or semicolons if they hold any, and
otherwise into characters. They may be a list as programs print it, such as
[3, 0, 2, 1]. Two or more (…) are cycles: (1,2)(3,4,5), or (1,2,3)() for one.
Symbols may repeat. If all are numbers, they are ordered as numbers.
A PERM or RANK of - is read from standard input.`,
		Example: `  taquin perm rank 246351 --explain
  taquin perm unrank 4231 --of 12345678`,
	}
	return group(cmd, a.permRankCommand(), a.permUnrankCommand(), a.permListCommand(), a.permCountCommand(), a.permInfoCommand())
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
			word, err := a.readPerm(cmd.Context(), args, &flags)
			if err != nil {
				return err
			}
			record, err := flags.Rank(word)
			if err != nil {
				return err
			}
			return a.report(record, "%s%s\n", record.Explanation, record.Rank)
		},
	}
	flags.addSymbols(a, cmd)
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
			rank, err := a.permArgument(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			record, err := flags.Unrank(rank)
			if err != nil {
				return adviseOf(err)
			}
			return a.report(record, "%s%s\n", record.Explanation, record.Permutation)
		},
	}
	flags.addChoice(a, cmd)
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
			rank, err := a.permArgument(cmd.Context(), from)
			if err != nil {
				return err
			}
			records, err := flags.List(rank, a.json)
			if err != nil {
				return adviseOf(err)
			}
			limited, shown := cmd.Flags().Changed("count"), uint64(0)
			for record := range records {
				if err != nil || limited && shown == count || cmd.Context().Err() != nil {
					break
				}
				err = a.report(record, "%s\n", record.Permutation)
				shown++
			}
			return err
		},
	}
	flags.addChoice(a, cmd)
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
		RunE: func(*cobra.Command, []string) error {
			record, err := flags.Count()
			if err != nil {
				return adviseOf(err)
			}
			return a.report(record, "%s\n", record.States)
		},
	}
	flags.addChoice(a, cmd)
	return cmd
}

func (a *app) permInfoCommand() *cobra.Command {
	var flags permFlags
	cmd := &cobra.Command{
		Use:     "info PERM",
		Short:   "Give the parity, inversions, digits, cycles and inverse of a permutation",
		Example: `  taquin perm info 246351`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			word, err := a.readPerm(cmd.Context(), args, &flags)
			if err != nil {
				return err
			}
			info, err := flags.Describe(word)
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
	flags.addOf(a, cmd)
	return cmd
}
