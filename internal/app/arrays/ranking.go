package arrays

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/perm"
)

// mostDistinct is the most symbols that differ, and whose arrangements 63 bits can number: 21! is more.
const mostDistinct = 20

// Ranking numbers the arrangements of some numbers as [perm.All] does, but in 63 bits, and without allocating.
type Ranking struct {
	// Count is the number of arrangements.
	Count int64

	length  int
	symbols []int16 // each once, in rising order
	copies  [mostDistinct]uint64
	// places has the place of each number among the symbols, from the least of those on, or mostDistinct.
	places []uint8
}

// NewRanking returns that of some numbers, which may repeat.
func NewRanking(of []int16) (*Ranking, error) {
	if len(of) == 0 {
		return nil, errors.New("there are no numbers to arrange")
	}
	r := &Ranking{Count: 1, length: len(of), symbols: slices.Compact(slices.Sorted(slices.Values(of)))}
	tooMany := fmt.Errorf("these %d numbers have too many arrangements for ranks of 63 bits", len(of))
	if len(r.symbols) > mostDistinct {
		return nil, tooMany
	}
	r.places = slices.Repeat([]uint8{mostDistinct}, 1+int(slices.Max(of))-int(r.symbols[0]))
	for place, symbol := range r.symbols {
		r.places[int(symbol)-int(r.symbols[0])] = uint8(place)
	}
	for i, symbol := range of {
		place := r.place(symbol)
		r.copies[place]++
		high, low := bits.Mul64(uint64(r.Count), uint64(i+1))
		if high >= r.copies[place] {
			return nil, tooMany
		}
		count, _ := bits.Div64(high, low, r.copies[place])
		if count > math.MaxInt64 {
			return nil, tooMany
		}
		r.Count = int64(count)
	}
	return r, nil
}

func (r *Ranking) place(symbol int16) uint8 {
	if at := int(symbol) - int(r.symbols[0]); at >= 0 && at < len(r.places) {
		return r.places[at]
	}
	return mostDistinct
}

// share returns count × part / whole, where that is a whole number and part is at most whole.
func share(count, part uint64, whole int) uint64 {
	high, low := bits.Mul64(count, part)
	quotient, _ := bits.Div64(high, low, uint64(whole))
	return quotient
}

// rank reports false if the cells are no arrangement of the numbers.
func (r *Ranking) rank(cells []int16) (int64, bool) {
	if len(r.symbols) == r.length {
		var places [mostDistinct]uint8
		for i, symbol := range cells {
			places[i] = r.place(symbol)
		}
		rank, err := perm.Rank(places[:r.length])
		return int64(rank), err == nil
	}
	// Of the arrangements that go on from a prefix, each symbol begins a share that goes by its copies.
	left, count, rank := r.copies, uint64(r.Count), uint64(0)
	for i, symbol := range cells {
		place := r.place(symbol)
		if place == mostDistinct || left[place] == 0 {
			return 0, false
		}
		var lower uint64
		for _, copies := range left[:place] {
			lower += copies
		}
		rank += share(count, lower, r.length-i)
		count = share(count, left[place], r.length-i)
		left[place]--
	}
	return int64(rank), true
}

// unrank fills the cells with the arrangement that has a rank, which must be in range.
func (r *Ranking) unrank(cells []int16, rank int64) {
	if len(r.symbols) == r.length {
		_ = perm.Unrank(cells, uint64(rank)) // it is in range
		for i, place := range cells {
			cells[i] = r.symbols[place]
		}
		return
	}
	left, count, rest := r.copies, uint64(r.Count), uint64(rank)
	for i := range cells {
		for place, symbol := range r.symbols {
			begun := share(count, left[place], r.length-i)
			if rest < begun {
				cells[i], count = symbol, begun
				left[place]--
				break
			}
			rest -= begun
		}
	}
}

// Rank returns the rank of each row.
func (r *Ranking) Rank(rows []int16) ([]int64, error) {
	if len(rows)%r.length != 0 {
		return nil, fmt.Errorf("a row has %d numbers, which does not divide %d", r.length, len(rows))
	}
	ranks := make([]int64, len(rows)/r.length)
	for i := range ranks {
		cells := row(rows, i, r.length)
		rank, ok := r.rank(cells)
		if !ok {
			first := make([]int16, r.length)
			r.unrank(first, 0)
			return nil, &RowError{i, fmt.Errorf("%v is no arrangement of %v", cells, first)}
		}
		ranks[i] = rank
	}
	return ranks, nil
}

// Unrank returns the row of each rank.
func (r *Ranking) Unrank(ranks []int64) ([]int16, error) {
	return unrankAll(ranks, r.Count, r.length, r.unrank)
}
