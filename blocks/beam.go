package blocks

// This file searches puzzles that are too large to exhaust. A beam is a breadth-first search that keeps
// only the best few positions of each depth. What it drops gives a lower bound, so a wide one is a proof.

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/rigid"
)

const (
	// keptShare positions of a depth are gathered for each that is kept, at most. Then the worst are dropped.
	keptShare = 4
	// pollEvery positions take about a millisecond.
	pollEvery = 256
)

// candidate is a position of the next depth.
type candidate struct {
	rank          float32 // the lowest is the best
	index, parent int32
	bound         int32 // on a solution that comes this way
}

// beams runs the beams of one search.
type beams struct {
	puzzle
	*estimator
	groups  []group
	groupOf []int // by a piece's index
	root    placing
	mover
	// lead is the index of the goal's largest piece, and weights the share of each piece in novelty.
	lead    int
	weights []float32
	seen    []uint32
	// fronts is by the lead's first cell, and is filled as they are met. empty is the number of empty cells.
	fronts []front
	empty  float32
}

func (k puzzle) newBeams() *beams {
	b := &beams{puzzle: k, seen: make([]uint32, 1<<featureBits)}
	b.fronts, b.empty = make([]front, len(k.start.cells)), float32(max(1, len(find(k.start.cells, Empty))))
	b.groups, b.root = k.groups()
	b.estimator, b.mover = k.estimator(b.groups), k.mover(b.groups, b.root)
	area, largest := len(k.start.cells)-len(find(k.start.cells, Empty))-len(find(k.start.cells, Wall)), 0
	for i, g := range b.groups {
		for range g.end - g.first {
			b.groupOf, b.weights = append(b.groupOf, i), append(b.weights, float32(len(g.sample.Cells))/float32(area))
		}
		if g.named && len(g.sample.Cells) > largest {
			b.lead, largest = g.first, len(g.sample.Cells)
		}
	}
	return b
}

// beam is the order for one beam.
type beam struct {
	ranking
	width int
	// most is how many positions may be kept in all, and under the length that a solution must be below.
	most, under int
	// guide may be a solution. The beam then always keeps the farthest of its positions that it has
	// reached. So a beam that does better on only one stretch of it still gives a shorter solution.
	guide []rigid.Move
}

// bytes returns the memory of a beam.
func (b *beams) bytes(o beam) int64 {
	const parentBytes, candidateBytes = 4, 16
	each := int64(len(b.root) + slotBytes)
	return int64(o.most)*(each+parentBytes) + 2*keptShare*int64(o.width)*(each+candidateBytes)
}

// beamResult is what one beam has found.
type beamResult struct {
	// moves is a solution, if it is not nil.
	moves []Move
	// bound is proven: no solution is shorter. It is never if there is none.
	bound int
	nodes int
}

// sweep is a beam under way.
type sweep struct {
	*beams
	beam
	kept    *placings
	parents []int32
	// next has the placings of the candidates, and spare takes its place when it is thinned.
	next, spare *placings
	candidates  []candidate
	// dropped is the least bound of any position that was dropped.
	dropped int32
	// guided has the number of moves before each position of the guide, by its hash. ahead is the greatest that has been reached.
	guided map[uint64]int
	ahead  int
}

// run searches from a start that does not meet the goal. Its result holds even if ctx has ended.
//
// The first position of a shortest solution that is not kept at its depth must have been dropped there, or
// still be waiting. So no solution is shorter than the least bound among those.
func (b *beams) run(ctx context.Context, cores *budget.Cores, o beam) (r beamResult, err error) {
	pieces := len(b.root)
	s := &sweep{
		beams: b, beam: o, kept: newPlacings(pieces, o.most), parents: make([]int32, 0, o.most), dropped: int32(min(o.under, never)),
		next: newPlacings(pieces, keptShare*o.width), spare: newPlacings(pieces, keptShare*o.width),
	}
	clear(b.seen)
	s.guided = map[uint64]int{}
	for at, p := 0, b.root; at < len(o.guide); at++ {
		p = b.after(p, shift{uint8(slices.Index(p, uint8(o.guide[at].From()))), uint8(o.guide[at].To())})
		s.guided[xxh3.Hash(p)] = at + 1
	}
	s.keep(b.root, -1)
	waiting := b.of(b.root).moves
	for depth := int32(1); r.nodes < s.kept.len(); depth++ {
		r.bound = max(r.bound, int(min(s.dropped, waiting)))
		for end := s.kept.len(); r.nodes < end; r.nodes++ {
			if r.nodes%pollEvery == 0 {
				if err := cores.Poll(ctx); err != nil {
					return r, err
				}
			}
			if last := s.expand(int32(r.nodes), depth); last != nil {
				r.moves, r.bound = s.way(int32(r.nodes), last), max(r.bound, int(min(s.dropped, depth)))
				return r, nil
			}
		}
		s.thin(min(o.width, o.most-s.kept.len()))
		waiting = never
		for _, c := range s.candidates {
			s.keep(s.next.at(int(c.index)), c.parent)
			waiting = min(waiting, c.bound)
		}
		s.candidates = s.candidates[:0]
		s.next.clear()
	}
	r.bound = max(r.bound, int(s.dropped))
	return r, nil
}

func (s *sweep) keep(p placing, parent int32) {
	hash := xxh3.Hash(p)
	s.kept.put(s.kept.find(p, hash), p, hash)
	s.parents = append(s.parents, parent)
}

// expand makes candidates of a position's new neighbours. It returns one that meets the goal, or nil.
func (s *sweep) expand(parent, depth int32) (solved placing) {
	var buffer [MaxCells]uint8
	from := s.kept.at(int(parent))
	child := buffer[:len(from)]
	for _, m := range s.shifts(from) {
		s.shifted(child, from, m)
		estimate := s.of(child)
		bound := depth + estimate.moves
		if int(bound) >= s.under || bound >= never {
			continue
		}
		if estimate.moves == 0 && s.board(child).Meets(s.goal) {
			return slices.Clone(child)
		}
		if s.next.isFull() {
			s.thin(s.width)
		}
		hash := xxh3.Hash(child)
		slot := s.next.find(child, hash)
		if *slot != 0 || *s.kept.find(child, hash) != 0 {
			continue
		}
		rank := s.rank(child, estimate)
		if at := s.guided[hash]; at > s.ahead {
			rank, s.ahead = float32(-never-at), at
		}
		s.candidates = append(s.candidates, candidate{rank, int32(s.next.len()), parent, bound})
		s.next.put(slot, child, hash)
	}
	return nil
}

// thin drops all but the best so many candidates.
func (s *sweep) thin(width int) {
	if len(s.candidates) <= width {
		return
	}
	slices.SortFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	for _, c := range s.candidates[width:] {
		s.dropped = min(s.dropped, c.bound)
	}
	s.candidates = s.candidates[:width]
	s.spare.clear()
	for i := range s.candidates {
		p := s.next.at(int(s.candidates[i].index))
		hash := xxh3.Hash(p)
		s.spare.put(s.spare.find(p, hash), p, hash)
		s.candidates[i].index = int32(i)
	}
	s.next, s.spare = s.spare, s.next
}

// board returns the position of a placing. Interchangeable pieces have the label of one of them.
func (b *beams) board(p placing) Board {
	position := b.start
	position.cells = b.start.Cells()
	for at, cell := range position.cells {
		if cell != Wall {
			position.cells[at] = Empty
		}
	}
	for i, first := range p {
		sample := b.groups[b.groupOf[i]].sample
		position.paint(b.start.placed(sample, int(first)), sample.Label)
	}
	return position
}

// way returns the moves from the start to a kept position, and on to a last one.
func (s *sweep) way(index int32, last placing) []Move {
	way := []placing{last}
	for ; index >= 0; index = s.parents[index] {
		way = append(way, s.kept.at(int(index)))
	}
	slices.Reverse(way)
	return s.along(way)
}

// along returns the moves through some placings, which all differ. Where one move does for several, it takes that.
func (b *beams) along(way []placing) (moves []Move) {
	position := b.start
	for at := 0; at+1 < len(way); {
		from := way[at]
		move, _ := b.between(position, from, way[at+1])
		for at++; at+1 < len(way); at++ {
			further, ok := b.between(position, from, way[at+1])
			if !ok {
				break
			}
			move = further
		}
		position, _ = position.Apply(move) // the search replays the whole solution
		moves = append(moves, move)
	}
	return moves
}

// between returns the move that takes a position from one placing to another, if there is one.
func (b *beams) between(position Board, from, to placing) (Move, bool) {
	after := slices.Clone(from)
	for _, m := range b.shifts(from) {
		b.shifted(after, from, m)
		if !bytes.Equal(after, to) {
			continue
		}
		first := int(from[m.piece])
		piece := Piece{position.cells[first], position.appendPiece(nil, first)}
		for _, move := range position.drags(piece, b.metric) {
			if move.end(position.size) == int(m.to) {
				return move, true
			}
		}
	}
	return Move{}, false
}
