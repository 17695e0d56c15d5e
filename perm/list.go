package perm

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// List is arrangements of some symbols in lexicographic order. Equal symbols are
// not told apart, so no arrangement is listed twice. The order in which the
// symbols are given does not matter.
//
// Make one with [All], [Partial], [Even] or [Combinations]. It stores the symbols alone, never
// changes, and is safe for concurrent use.
type List[S cmp.Ordered] struct {
	kinds  []S   // the distinct symbols, sorted
	counts []int // of each kind
	n, k   int   // an arrangement has k of the n symbols
	even   bool
	marks  *List[int] // of a list of combinations
	count  *big.Int
}

// All returns the list of the arrangements of all the symbols.
func All[S cmp.Ordered](symbols []S) *List[S] {
	l := newList(symbols, len(symbols))
	l.count = falling(l.n, l.n)
	l.count.Quo(l.count, factorials(l.counts))
	return l
}

// Partial returns the list of the arrangements of k of the symbols. If some
// repeat and k is not all of them, there may be at most 64 symbols: more give
// [errors.ErrUnsupported].
func Partial[S cmp.Ordered](symbols []S, k int) (*List[S], error) {
	switch n := len(symbols); {
	case k < 0 || k > n:
		return nil, badLength(n, k)
	case k == n:
		return All(symbols), nil
	}
	l := newList(symbols, k)
	switch {
	case !l.spelled():
		l.count = falling(l.n, k)
	case l.n <= maxSpelled:
		l.count = countWords(l.counts, k)
	default:
		return nil, fmt.Errorf("%w: taking some of %d symbols that repeat (the limit is %d)", errors.ErrUnsupported, l.n, maxSpelled)
	}
	return l, nil
}

// Even returns the list of the arrangements that are an even number of swaps
// from sorted order. The symbols must be distinct, or there is no parity.
func Even[S cmp.Ordered](symbols []S) (*List[S], error) {
	l := All(symbols)
	for kind, count := range l.counts {
		if count > 1 {
			return nil, fmt.Errorf("%w, so there is no parity", repeated(l.kinds[kind]))
		}
	}
	if l.even = l.n > 1; l.even {
		l.count.Rsh(l.count, 1)
	}
	return l, nil
}

func newList[S cmp.Ordered](symbols []S, k int) *List[S] {
	l := &List[S]{n: len(symbols), k: k}
	for i, s := range slices.Sorted(slices.Values(symbols)) {
		if i == 0 || cmp.Less(l.kinds[len(l.kinds)-1], s) {
			l.kinds, l.counts = append(l.kinds, s), append(l.counts, 0)
		}
		l.counts[len(l.counts)-1]++
	}
	return l
}

// spelled reports whether the arrangements use only some of symbols that repeat.
func (l *List[S]) spelled() bool { return l.k < l.n && len(l.kinds) < l.n }

func (l *List[S]) pool() *pool {
	return newPool(len(l.kinds), func(kind int) int { return l.counts[kind] })
}

// Count returns the number of arrangements.
func (l *List[S]) Count() *big.Int {
	if l.count == nil {
		return big.NewInt(1) // the zero List has the empty arrangement
	}
	return new(big.Int).Set(l.count)
}

// Rank returns the place of an arrangement in the list, from 0.
func (l *List[S]) Rank(arrangement []S) (*big.Int, error) {
	word, err := l.kindsOf(arrangement)
	switch {
	case err != nil:
		return nil, err
	case l.marks != nil:
		return l.marks.Rank(l.marksOf(word))
	case l.k == 0 || l.spelled():
		return rankWord(l.counts, word), nil
	case l.even && odd(word):
		return nil, ErrOdd
	}
	span := encode(l.pool(), word, l.n)
	if l.even {
		return span.start.Rsh(span.start, 1), nil
	}
	return span.start.Quo(span.start, span.width), nil
}

// Unrank returns the arrangement at a place in the list.
func (l *List[S]) Unrank(rank *big.Int) ([]S, error) {
	if l.marks != nil {
		marks, err := l.marks.Unrank(rank)
		if err != nil {
			return nil, err
		}
		return l.marked(marks), nil
	}
	word, err := l.unrank(rank)
	if err != nil {
		return nil, err
	}
	return l.symbolsOf(word), nil
}

func (l *List[S]) unrank(rank *big.Int) ([]int, error) {
	if count := l.Count(); rank == nil || rank.Sign() < 0 || rank.Cmp(count) >= 0 {
		return nil, badRank(rank, count.Sub(count, big.NewInt(1)))
	}
	word := make([]int, l.k)
	switch {
	case l.k == 0 || l.spelled():
		unrankWord(l.counts, word, rank)
	case l.even:
		if decode(l.pool(), word, l.n, new(big.Int).Lsh(rank, 1)); odd(word) {
			slices.Reverse(word[l.n-2:])
		}
	default:
		decode(l.pool(), word, l.n, new(big.Int).Mul(rank, factorials(l.counts)))
	}
	return word, nil
}

// odd is for a word that is known to be a permutation.
func odd(word []int) bool {
	parity, _ := Parity(word)
	return parity == 1
}

func (l *List[S]) kindsOf(arrangement []S) ([]int, error) {
	if len(arrangement) != l.k {
		return nil, fmt.Errorf("%w: it has %d symbols, not %d", ErrInvalid, len(arrangement), l.k)
	}
	word, used := make([]int, l.k), make([]int, len(l.kinds))
	for i, s := range arrangement {
		kind, found := slices.BinarySearch(l.kinds, s)
		if !found {
			return nil, fmt.Errorf("%w: %v is not one of the symbols", ErrInvalid, s)
		}
		if used[kind]++; used[kind] > l.counts[kind] {
			return nil, fmt.Errorf("%w: %v appears more often than among the symbols", ErrInvalid, s)
		}
		word[i] = kind
	}
	return word, nil
}

func (l *List[S]) symbolsOf(word []int) []S {
	symbols := make([]S, len(word))
	for i, kind := range word {
		symbols[i] = l.kinds[kind]
	}
	return symbols
}
