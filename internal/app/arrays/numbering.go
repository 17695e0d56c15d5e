package arrays

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/taquin/taquin/perm"
)

// numbering gives each state of a space its place in the table. That is the rank of its
// arrangement, and where pieces can be turned, their orientations follow as further digits.
type numbering struct {
	// Count is the number of places.
	Count int64

	arrangements *Ranking
	// orientations is as in [Description], and turnings is their product.
	orientations []int
	turnings     int64
}

func newNumbering(start []int16, orientations []int) (n *numbering, err error) {
	n = &numbering{orientations: orientations, turnings: 1}
	n.arrangements, err = NewRanking(n.pieces(nil, start))
	if err != nil {
		return nil, err
	}
	n.Count = n.arrangements.Count
	for _, count := range orientations {
		if n.Count > math.MaxInt64/int64(count) {
			return nil, errors.New("the pieces have too many arrangements and orientations for ranks of 63 bits")
		}
		n.Count, n.turnings = n.Count*int64(count), n.turnings*int64(count)
	}
	return n, nil
}

// pieces returns a state's cells without their orientations. It may use the buffer.
func (n *numbering) pieces(buffer, cells []int16) []int16 {
	if n.orientations == nil {
		return cells
	}
	for i := range n.orientations {
		buffer = append(buffer, cells[2*i])
	}
	return buffer
}

// rank takes a state that has been checked. It reports false if that has other pieces than the start.
func (n *numbering) rank(cells []int16) (int64, bool) {
	var buffer [mostDistinct]int16
	rank, ok := n.arrangements.rank(n.pieces(buffer[:0], cells))
	for i, count := range n.orientations {
		rank = rank*int64(count) + int64(cells[2*i+1])
	}
	return rank, ok
}

// unrank fills the cells with the state that has a rank, which must be in range.
func (n *numbering) unrank(cells []int16, rank int64) {
	n.arrangements.unrank(cells[:n.arrangements.length], rank/n.turnings)
	for i, count := range slices.Backward(n.orientations) {
		cells[2*i], cells[2*i+1] = cells[i], int16(rank%int64(count))
		rank /= int64(count)
	}
}

// advance turns the state before a rank into the state that has it.
func (n *numbering) advance(cells []int16, rank int64) {
	if n.orientations == nil {
		perm.Next(cells)
		return
	}
	for i, count := range slices.Backward(n.orientations) {
		cells[2*i+1]++
		if int(cells[2*i+1]) < count {
			return
		}
		cells[2*i+1] = 0
	}
	n.unrank(cells, rank%n.Count)
}

// Rank returns the place of each state in the [Space.Table].
func (s *Space) Rank(states []int16) ([]int64, error) {
	count, err := s.count(states)
	if err != nil || s.numbering == nil {
		return nil, cmp.Or(err, s.noTable)
	}
	ranks := make([]int64, count)
	for i := range ranks {
		rank, ok := s.numbering.rank(row(states, i, len(s.Start)))
		if !ok {
			return nil, &RowError{i, errors.New("the state has other pieces than the start")}
		}
		ranks[i] = rank
	}
	return ranks, nil
}

// Unrank returns the state at each place of the table.
func (s *Space) Unrank(ranks []int64) ([]int16, error) {
	if s.numbering == nil {
		return nil, s.noTable
	}
	return unrankAll(ranks, s.numbering.Count, len(s.Start), s.numbering.unrank)
}

func unrankAll(ranks []int64, count int64, width int, unrank func([]int16, int64)) ([]int16, error) {
	rows := make([]int16, len(ranks)*width)
	for i, rank := range ranks {
		if rank < 0 || rank >= count {
			return nil, &RowError{i, fmt.Errorf("the ranks are from 0 to %d, and not %d", count-1, rank)}
		}
		unrank(row(rows, i, width), rank)
	}
	return rows, nil
}
