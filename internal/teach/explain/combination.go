package explain

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"
)

// Combination shows how a choice of some of the distinct symbols gets its rank. It serves for unranking too.
func Combination[S cmp.Ordered](symbols, chosen []S) (string, error) {
	if err := checkLength(symbols); err != nil {
		return "", err
	}
	var p page
	p.line("Go through the symbols in order. Passing one over skips the combinations that take it.")
	p.line("With n symbols after it and k more to take, those are C(n,k) = n! ÷ (k!·(n−k)!).")
	table := tabwriter.NewWriter(&p, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\nsymbol\ttaken\tskipped\t\n")
	rank, wanted, terms := new(big.Int), len(chosen), []string{}
	for i, symbol := range slices.Sorted(slices.Values(symbols)) {
		if wanted == 0 {
			break
		} else if slices.Contains(chosen, symbol) {
			wanted--
			fmt.Fprintf(table, "%v\tyes\t0\t\n", symbol)
			continue
		}
		after := len(symbols) - 1 - i
		skipped := new(big.Int).Binomial(int64(after), int64(wanted-1))
		fmt.Fprintf(table, "%v\tno\tC(%d,%d) = %v\t\n", symbol, after, wanted-1, skipped)
		rank, terms = rank.Add(rank, skipped), append(terms, skipped.String())
	}
	_ = table.Flush() // a page takes every write
	p.line("")
	p.line("%s = %v", cmp.Or(strings.Join(terms, " + "), "0"), rank)
	return p.String(), nil
}
