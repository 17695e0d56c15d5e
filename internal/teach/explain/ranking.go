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
	left, skipped  *big.Int // the rank of what remains, and this place's share of it
	ways           string   // the weight: the arrangements for each of those, if none repeats
	starts         []string // for each smaller symbol, the count of arrangements that go on with it
}

func checkLength[S any](symbols []S) error {
	if len(symbols) > MaxSymbols {
		return fmt.Errorf("steps are shown for up to %d symbols, not %d", MaxSymbols, len(symbols))
	}
	return nil
}

// factorials derives the count of the arrangements of k of some sorted symbols, such as "4!/(2!·2!) = 6".
// If only some of symbols that repeat are taken, there is no such formula, and it gives the count alone.
func factorials[S cmp.Ordered](symbols []S, k int) string {
	list, _ := perm.Partial(symbols, k) // they are a part of symbols that had a list
	var divisors []string
	for from, to := 0, 1; from < len(symbols); to++ {
		if to == len(symbols) || symbols[to] != symbols[from] {
			if to-from > 1 {
				divisors = append(divisors, fmt.Sprintf("%d!", to-from))
			}
			from = to
		}
	}
	if k < len(symbols) && divisors != nil {
		return list.Count().String()
	} else if k < len(symbols) {
		divisors = []string{fmt.Sprintf("%d!", len(symbols)-k)}
	}
	below := strings.Join(divisors, "·")
	if len(divisors) > 1 {
		below = "(" + below + ")"
	}
	return fmt.Sprintf("%s = %v", strings.TrimSuffix(fmt.Sprintf("%d!/%s", len(symbols), below), "/"), list.Count())
}

// starts derives, for each kind of symbol before a place of the unused ones, the ways to fill k more places after it.
func starts[S cmp.Ordered](unused []S, before, k int) (lines []string) {
	for i, symbol := range unused[:before] {
		if i == 0 || symbol != unused[i-1] {
			lines = append(lines, fmt.Sprintf("%v: %s", symbol, factorials(slices.Delete(slices.Clone(unused), i, i+1), k)))
		}
	}
	return lines
}

func steps[S cmp.Ordered](symbols, arrangement []S) (all []step, repeats bool, err error) {
	if err := checkLength(symbols); err != nil {
		return nil, false, err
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
		smaller, text := slices.Index(unused, symbol), fmt.Sprint(unused)
		s, later := step{symbol: fmt.Sprint(symbol), unused: text[1 : len(text)-1], smaller: smaller, left: left, skipped: new(big.Int).Set(left)}, len(arrangement)-i-1
		if repeats {
			s.starts = starts(unused, smaller, later)
		}
		unused = slices.Delete(unused, smaller, smaller+1)
		s.ways = factorials(unused, later)
		all = append(all, s)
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
		p.repeats(len(arrangement) == len(symbols))
		p.steps(all, "unused\tsymbol\tskipped", func(s step) []any { return []any{s.unused, s.symbol, s.skipped} })
	} else {
		p.line("The digit counts the smaller unused symbols; the weight is the ways to go on.")
		p.steps(all, "unused\tsymbol\tdigit\tweight\tskipped", func(s step) []any {
			return []any{s.unused, s.symbol, s.smaller, s.ways, s.skipped}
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
		p.repeats(len(arrangement) == len(symbols))
		p.steps(all, "rest\tskipped\tunused\tsymbol", func(s step) []any { return []any{s.left, s.skipped, s.unused, s.symbol} })
	} else {
		p.line("Divide by the weight, the ways to go on, and carry the rest to the next place.")
		p.line("The digit picks an unused symbol, counting from 0.")
		p.steps(all, "rest\tweight\tdigit\tunused\tsymbol", func(s step) []any {
			return []any{s.left, s.ways, s.smaller, s.unused, s.symbol}
		})
	}
	return p.String(), nil
}

// repeats says where the counts beside a table come from, for arrangements of all the symbols or of only some.
func (p *page) repeats(whole bool) {
	p.line("Beside it stands each such symbol, with the ways to go on after it.")
	if whole {
		p.line("n symbols have n! orders; divide by k! for each that appears k times, as its copies look alike.")
	}
}

func (p *page) steps(all []step, header string, row func(step) []any) {
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\n%s\t\n", header)
	for _, s := range all {
		cells := row(s)
		fmt.Fprintf(table, strings.Repeat("%v\t", len(cells)), cells...)
		if s.starts != nil {
			fmt.Fprintf(table, "   %s", strings.Join(s.starts, ";  "))
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a page takes every write
	p.line("")
}
