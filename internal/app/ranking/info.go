package ranking

import (
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/format/symbols"
	"github.com/taquin/taquin/perm"
)

// PermInfo is the structure of a permutation.
type PermInfo struct {
	Permutation string   `json:"permutation"`
	Parity      string   `json:"parity" enum:"even,odd"`
	Inversions  int64    `json:"inversions"`
	Digits      []int    `json:"digits" nullable:"false"`
	Cycles      []string `json:"cycles" nullable:"false"`
	Inverse     string   `json:"inverse"`
	Notes       []string `json:"notes,omitempty" doc:"What was assumed of the symbols, and the field that changes it."`
}

// Describe takes apart an arrangement of all the symbols, which must be distinct.
func (q Question) Describe(word []symbols.Symbol) (PermInfo, error) {
	set := q.Of
	sorted := slices.Sorted(slices.Values(word))
	if !slices.Equal(sorted, slices.Sorted(slices.Values(set.Symbols))) {
		return PermInfo{}, fmt.Errorf("info needs each of the %d symbols once", len(set.Symbols))
	}
	p := make([]int, len(sorted))
	for i, symbol := range word {
		if i > 0 && sorted[i] == sorted[i-1] {
			return PermInfo{}, fmt.Errorf("%v appears more than once, and info needs distinct symbols", sorted[i])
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
	info := PermInfo{format(p), [2]string{"even", "odd"}[inversions%2], inversions, digits, []string{}, format(inverse), nil}
	for _, cycle := range cycles {
		info.Cycles = append(info.Cycles, format(cycle))
	}
	return info, nil
}
