package perm_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"github.com/taquin/taquin/perm"
)

func TestCombinationsAreTheSortedSubsets(t *testing.T) {
	for n := range 8 {
		symbols := []byte("gfedcba")[:n]
		for k := range n + 1 {
			var want [][]byte
			for set := range uint(1) << n {
				if bits.OnesCount(set) == k {
					subset := slices.DeleteFunc(slices.Clone(symbols), func(s byte) bool { return set>>('g'-s)&1 == 0 })
					want = append(want, slices.Sorted(slices.Values(subset)))
				}
			}
			slices.SortFunc(want, slices.Compare)
			list, _ := perm.Combinations(symbols, k)
			if all, err := list.From(new(big.Int)); err != nil || list.Count().Int64() != int64(len(want)) || !slices.EqualFunc(slices.Collect(all), want, slices.Equal) {
				t.Fatalf("%d of %d: %v", k, n, err)
			}
			for i, subset := range want {
				got, _ := list.Unrank(big.NewInt(int64(i)))
				same := slices.Equal(got, subset)
				slices.Reverse(subset)
				if rank, err := list.Rank(subset); err != nil || rank.Int64() != int64(i) || !same {
					t.Fatalf("%s: rank %v, %v; %s has rank %d", subset, rank, err, got, i)
				}
			}
			if _, err := list.Unrank(list.Count()); !errors.Is(err, perm.ErrRange) {
				t.Error(err)
			}
		}
	}
	if _, err := perm.Combinations([]byte("aab"), 2); !errors.Is(err, errors.ErrUnsupported) {
		t.Error(err)
	}
}

func ExampleCombinations() {
	pairs, _ := perm.Combinations([]string{"A", "B", "C", "D", "E"}, 2)
	rank, _ := pairs.Rank([]string{"D", "B"})
	last, _ := pairs.Unrank(big.NewInt(9))
	fmt.Println(pairs.Count(), rank, last)
	// Output: 10 5 [D E]
}
