package perm

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
)

// Next turns p into the arrangement that follows it, in place. Symbols may
// repeat. After the last arrangement it sorts p and returns false.
func Next[S cmp.Ordered](p []S) bool {
	_, more := advance(p)
	return more
}

// advance is [Next], and counts the swaps that it makes.
func advance[S cmp.Ordered](p []S) (swaps int, more bool) {
	tail := max(len(p)-1, 0) // the start of the longest tail that never rises
	for tail > 0 && !cmp.Less(p[tail-1], p[tail]) {
		tail--
	}
	slices.Reverse(p[tail:])
	if tail == 0 {
		return len(p) / 2, false
	}
	above := tail
	for !cmp.Less(p[tail-1], p[above]) {
		above++
	}
	p[tail-1], p[above] = p[above], p[tail-1]
	return (len(p)-tail)/2 + 1, true
}

// From returns the arrangements from the given rank to the end of the list.
// Each is a new slice; [Next] steps without allocating.
func (l *List[S]) From(rank *big.Int) (iter.Seq[[]S], error) {
	if l.marks != nil {
		return l.combinationsFrom(rank)
	}
	first, err := l.unrank(rank)
	if err != nil {
		return nil, err
	}
	// The unused symbols follow in sorted order.
	left := slices.Clone(l.counts)
	for _, kind := range first {
		left[kind]--
	}
	for kind, count := range left {
		for range count {
			first = append(first, kind)
		}
	}
	return func(yield func([]S) bool) {
		for word := slices.Clone(first); yield(l.symbolsOf(word[:l.k])); {
			if !l.step(word) {
				return
			}
		}
	}, nil
}

func (l *List[S]) step(word []int) bool {
	slices.Reverse(word[l.k:]) // skip every other order of the unused symbols
	for total := 0; ; {
		swaps, more := advance(word)
		if total += swaps; !more || !l.even || total%2 == 0 {
			return more
		}
	}
}
