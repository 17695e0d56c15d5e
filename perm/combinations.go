package perm

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"
)

// A combination is ranked as a word with a mark for each symbol. The marks of those
// that are taken sort first, so these words are in the same order as their combinations.
const taken, passed = 0, 1

// Combinations returns the list of the ways to choose k of the symbols. Each is listed in
// sorted order, and [List.Rank] takes it in any. Symbols that repeat give [errors.ErrUnsupported].
func Combinations[S cmp.Ordered](symbols []S, k int) (*List[S], error) {
	l := newList(symbols, k)
	if k < 0 || k > l.n {
		return nil, badLength(l.n, k)
	} else if len(l.kinds) < l.n {
		return nil, fmt.Errorf("%w: combinations of symbols that repeat", errors.ErrUnsupported)
	}
	l.marks = All(l.marksOf(nil))
	l.count = l.marks.count
	return l, nil
}

// marksOf returns the marks of a combination, given as kinds. Nil stands for the first.
func (l *List[S]) marksOf(word []int) []int {
	marks := make([]int, l.n)
	for kind := range marks {
		if word != nil || kind >= l.k {
			marks[kind] = passed
		}
	}
	for _, kind := range word {
		marks[kind] = taken
	}
	return marks
}

func (l *List[S]) marked(marks []int) []S {
	symbols := make([]S, 0, l.k)
	for kind, mark := range marks {
		if mark == taken {
			symbols = append(symbols, l.kinds[kind])
		}
	}
	return symbols
}

func (l *List[S]) combinationsFrom(rank *big.Int) (iter.Seq[[]S], error) {
	words, err := l.marks.From(rank)
	if err != nil {
		return nil, err
	}
	return func(yield func([]S) bool) {
		words(func(marks []int) bool { return yield(l.marked(marks)) })
	}, nil
}
