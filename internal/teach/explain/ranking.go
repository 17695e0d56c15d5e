package explain

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/taquin/taquin/perm"
)

// MaxSymbols is the most symbols whose ranking is explained.
const MaxSymbols = 40

// step is one place of an arrangement.
type step struct {
	symbol, unused string
	smaller        int      // unused symbols that are smaller
	weight         *big.Int // arrangements for each of those, if none repeats
	left, skipped  *big.Int // the rank of what remains, and this place's share of it
}

func steps[S cmp.Ordered](symbols, arrangement []S) (all []step, repeats bool, err error) {
	if len(symbols) > MaxSymbols {
		return nil, false, fmt.Errorf("steps are shown for up to %d symbols, not %d", MaxSymbols, len(symbols))
	}
	unused := slices.Sorted(slices.Values(symbols))
	repeats = len(slices.Compact(slices.Clone(unused))) < len(unused)
	for i, symbol := range arrangement {
		list, err := perm.Partial(unused, len(arrangement)-i)
		if err != nil {
			return nil, false, err
		}
		left, err := list.Rank(arrangement[i:])
		if err != nil {
			return nil, false, err
		}
		if i > 0 {
			all[i-1].skipped.Sub(all[i-1].skipped, left)
		}
		weight, smaller, text := list.Count(), slices.Index(unused, symbol), fmt.Sprint(unused)
		weight.Quo(weight, big.NewInt(int64(len(unused))))
		all = append(all, step{fmt.Sprint(symbol), text[1 : len(text)-1], smaller, weight, left, new(big.Int).Set(left)})
		unused = slices.Delete(unused, smaller, smaller+1)
	}
	if len(all) == 0 {
		return nil, false, fmt.Errorf("%w: it has no symbols", perm.ErrInvalid)
	}
	return all, repeats, nil
}

// Rank shows as a table how an arrangement of some or all of the symbols gets its
// rank. With even, the arrangement is an even one and is ranked among those alone.
func Rank[S cmp.Ordered](symbols, arrangement []S, even bool) (string, error) {
	all, repeats, err := steps(symbols, arrangement)
	if err != nil {
		return "", err
	}
	var p page
	p.line("Each place skips the arrangements that have a smaller symbol there.")
	if repeats {
		p.steps(all, "unused\tsymbol\tskipped", func(s step) []any { return []any{s.unused, s.symbol, s.skipped} })
	} else {
		p.line("The digit counts the smaller unused symbols; the weight is the ways to go on.")
		p.steps(all, "unused\tsymbol\tdigit\tweight\tskipped", func(s step) []any {
			return []any{s.unused, s.symbol, s.smaller, s.weight, s.skipped}
		})
	}
	var terms []string
	digits := 0
	for _, s := range all {
		terms, digits = append(terms, s.skipped.String()), digits+s.smaller
	}
	rank := all[0].left
	p.line("%s = %v", strings.Join(terms, " + "), rank)
	if even {
		p.line("The digits add up to %d, so the permutation is even. Of ranks 2r and 2r+1", digits)
		p.line("just one is even, so its rank among those is %v ÷ 2, rounded down: %v", rank, new(big.Int).Rsh(rank, 1))
	}
	return p.String(), nil
}

// Unrank shows the opposite of [Rank]: how the arrangement follows from its rank.
func Unrank[S cmp.Ordered](symbols, arrangement []S, even bool) (string, error) {
	all, repeats, err := steps(symbols, arrangement)
	if err != nil {
		return "", err
	}
	var p page
	if rank := all[0].left; even {
		p.line("Even permutation r is whichever of ranks 2r and 2r+1 has digits with an even sum.")
		p.line("For r = %v that is %v.", new(big.Int).Rsh(rank, 1), rank)
	}
	if repeats {
		p.line("Each place skips the arrangements of as many smaller symbols as the rest allows.")
		p.steps(all, "rest\tskipped\tunused\tsymbol", func(s step) []any { return []any{s.left, s.skipped, s.unused, s.symbol} })
	} else {
		p.line("Divide by the weight, the ways to go on, and carry the rest to the next place.")
		p.line("The digit picks an unused symbol, counting from 0.")
		p.steps(all, "rest\tweight\tdigit\tunused\tsymbol", func(s step) []any {
			return []any{s.left, s.weight, s.smaller, s.unused, s.symbol}
		})
	}
	return p.String(), nil
}

func (p *page) steps(all []step, header string, row func(step) []any) {
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\n%s\t\n", header)
	for _, s := range all {
		cells := row(s)
		fmt.Fprintf(table, strings.Repeat("%v\t", len(cells))+"\n", cells...)
	}
	_ = table.Flush() // a page takes every write
	p.line("")
}
