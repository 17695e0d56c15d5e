// Package perm numbers permutations in lexicographic order and takes them apart.
//
// There are two ways in. The functions work on slices that hold each of
// 0 … n−1 once. Of these, [Rank], [Unrank] and their Even and Partial forms are
// for inner loops: they use 64-bit ranks and allocate nothing unless they fail.
//
// A [List] is every arrangement of some symbols of any ordered type, which may
// repeat. Its ranks are big integers, so there may be any number of symbols.
// [Combinations] makes a List of the ways to choose some of them, whatever the order.
//
// Ranks count from 0. Both ways give the same rank to the same permutation.
package perm

import (
	"errors"
	"fmt"
	"math/bits"
)

// Integer is any type that can hold the elements of a permutation.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// The kinds of error that this package returns, for use with [errors.Is].
var (
	// ErrInvalid means that the input is not an arrangement of the symbols.
	ErrInvalid = errors.New("not a permutation")
	// ErrOdd means that an odd permutation was given where only even ones have a rank.
	ErrOdd = errors.New("the permutation is odd")
	// ErrRange means that no permutation has the given rank, digits or length.
	ErrRange = errors.New("out of range")
	// ErrOverflow means that there are too many permutations to number in 64
	// bits, or too many symbols for the element type.
	ErrOverflow = errors.New("overflow")
)

// Check returns an error unless p holds each of 0 … len(p)−1 once.
func Check[T Integer](p []T) error {
	seen := make([]bool, len(p))
	for _, v := range p {
		if uint64(v) >= uint64(len(p)) {
			return outside(v, len(p))
		}
		if seen[v] {
			return repeated(v)
		}
		seen[v] = true
	}
	return nil
}

func outside[T Integer](v T, n int) error {
	return fmt.Errorf("%w: %d is outside 0 to %d", ErrInvalid, v, n-1)
}

func repeated(v any) error { return fmt.Errorf("%w: %v appears more than once", ErrInvalid, v) }

// Parity returns 0 if p is an even number of swaps from 0 1 2 …, and 1 if it
// is an odd number. It takes O(n) time.
func Parity[T Integer](p []T) (int, error) {
	if len(p) <= 64 {
		inversions, seen := 0, uint64(0)
		for _, v := range p {
			inversions += bits.OnesCount64(seen >> uint64(v))
			seen |= 1 << uint64(v)
		}
		if seen == 1<<len(p)-1 {
			return inversions & 1, nil
		}
	}
	if err := Check(p); err != nil {
		return 0, err
	}
	// A cycle of k elements is k−1 swaps.
	swaps, seen := 0, make([]bool, len(p))
	for start := range p {
		if seen[start] {
			continue
		}
		for i := int(p[start]); i != start; i = int(p[i]) {
			seen[i] = true
			swaps++
		}
	}
	return swaps & 1, nil
}

// Cycles returns the cycles i, p[i], p[p[i]], … of two or more elements.
// Each starts at its least element, and they come in that order.
func Cycles[T Integer](p []T) ([][]T, error) {
	if err := Check(p); err != nil {
		return nil, err
	}
	var cycles [][]T
	seen := make([]bool, len(p))
	for start := range p {
		var cycle []T
		for i := T(start); !seen[i] && p[i] != i; i = p[i] {
			seen[i], cycle = true, append(cycle, i)
		}
		if cycle != nil {
			cycles = append(cycles, cycle)
		}
	}
	return cycles, nil
}

// Inverse returns the permutation q with q[p[i]] = i.
func Inverse[T Integer](p []T) ([]T, error) {
	if err := Check(p); err != nil {
		return nil, err
	}
	q := make([]T, len(p))
	for i, v := range p {
		q[v] = T(i)
	}
	return q, nil
}

// Compose returns the permutation r with r[i] = p[q[i]]: as functions, q and then p.
func Compose[T Integer](p, q []T) ([]T, error) {
	if len(p) != len(q) {
		return nil, fmt.Errorf("%w: cannot compose %d elements with %d", ErrInvalid, len(p), len(q))
	}
	if err := errors.Join(Check(p), Check(q)); err != nil {
		return nil, err
	}
	r := make([]T, len(p))
	for i, v := range q {
		r[i] = p[v]
	}
	return r, nil
}
