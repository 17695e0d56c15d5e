package blocks

// This file takes turns among the beams, each wider than its last, while the time and the memory allow.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/search/anytime"
)

const (
	// Each turn of a method is widening times as wide as its last. The turns before the last then add a third to its work.
	firstWidth, widening = 32, 4
	// A method that has not given the best solution gets a turn when that would take 1/outsider of the time of the best one's.
	outsider = 4
	// A proof seems near once the bound is within 1/nearProof of the best length.
	nearProof = 5
	// A beam may go firstDepth moves deep for each cell, and an eighth deeper after each turn.
	firstDepth = 8
	// widestPass bounds the passes for one blank, whose memory is some passBytes for each unit of width.
	widestPass, passBytes = 1 << 14, 1 << 10
	// mostKept keeps the numbers of a beam's positions within 31 bits.
	mostKept = 1 << 30
)

// method is one way to a solution: a ranking, or else the passes for one blank.
type method struct {
	ranking
	oneBlank bool
	// proves tells that its lower bounds are worth as much as solutions, when a proof seems near.
	proves bool
	// width and took are those of its last turn.
	width, depth int
	took         time.Duration
}

// shortener looks for ever shorter solutions and higher lower bounds.
type shortener struct {
	*beams
	resources *anytime.Resources
	methods   []*method
	leader    *method

	// best is the shortest solution so far, or nil. It has not been replayed.
	best []Move
	// bound is proven, and is never if there is no solution.
	bound int
	nodes int64
	// longest, if above 0, is the most moves of a solution that is of interest.
	longest int
}

// newShortener returns that of a puzzle whose start does not meet the goal.
func (k puzzle) newShortener() *shortener {
	s := &shortener{beams: k.newBeams(), resources: k.solver.resources}
	s.bound = int(min(s.of(s.root).moves, never))
	unnamed := k.goal.unnamed(k.start)
	namesMost := 2*len(unnamed) <= len(s.root)
	add := func(m method) {
		m.width, m.depth = firstWidth/widening, firstDepth*len(k.start.cells)
		s.methods = append(s.methods, &m)
	}
	if k.start.pieces == Tiles {
		add(method{oneBlank: true})
	}
	if namesMost || k.start.pieces == Tiles {
		add(method{ranking: byEstimate, proves: true})
	}
	add(method{ranking: byNovelty})
	if !namesMost {
		add(method{ranking: byRoom})
	}
	if slices.ContainsFunc(k.start.All(), func(p Piece) bool { return len(p.Cells) >= largePiece }) {
		add(method{ranking: byOutline})
	}
	return s
}

// turn runs one method once more, for at most about the time that is left. It reports false once no method can get wider.
func (s *shortener) turn(ctx context.Context, left time.Duration) (ran bool, err error) {
	for len(s.methods) > 0 {
		m := slices.MinFunc(s.methods, func(a, b *method) int { return cmp.Compare(s.price(a), s.price(b)) })
		if ran, err = s.widen(ctx, m, left); ran {
			return true, err
		}
		s.methods = slices.DeleteFunc(s.methods, func(other *method) bool { return other == m })
	}
	return false, nil
}

// price orders the methods for their next turns.
func (s *shortener) price(m *method) time.Duration {
	if s.leader == nil || m == s.leader || m.proves && nearProof*(len(s.best)-s.bound) <= len(s.best) {
		return m.took
	}
	return outsider * m.took
}

// widen runs a method wider than before, or as wide as fits, unless that is hardly wider.
func (s *shortener) widen(ctx context.Context, m *method, left time.Duration) (ran bool, err error) {
	const slowing = 1.2 // of each position, as more of them miss the cache
	width := widening * m.width
	if m.took > 0 {
		width = int(min(float64(width), float64(m.width)*left.Seconds()/m.took.Seconds()/slowing))
	}
	o := beam{ranking: m.ranking, under: never}
	if s.longest > 0 {
		o.under = min(never, s.longest+1)
	}
	if s.best != nil {
		o.under = min(o.under, len(s.best))
	}
	m.depth = min(m.depth, o.under)
	each := s.bytes(beam{width: 1, most: m.depth})
	width = min(width, mostKept/m.depth)
	if m.oneBlank {
		width, each = min(width, widestPass), passBytes
	}
	got, release := s.resources.Reserve(each * int64(width))
	defer release()
	width = int(got / each)
	if width == 0 || m.took > 0 && 4*width < 5*m.width {
		return false, nil
	}
	began := time.Now()
	var r beamResult
	if m.oneBlank {
		r.moves = s.viaOneBlank(ctx, width, func(nodes int64) { s.nodes += nodes })
		if r.moves == nil {
			return false, nil
		}
	} else {
		o.width, o.most = width, width*m.depth
		r, err = s.run(ctx, s.resources.Cores, o)
	}
	m.width, m.depth, m.took = width, m.depth+m.depth/8, max(time.Since(began), time.Microsecond)
	s.bound, s.nodes = max(s.bound, r.bound), s.nodes+int64(r.nodes)
	if r.moves != nil && (s.best == nil || len(r.moves) < len(s.best)) {
		s.best, s.leader = r.moves, m
	}
	return true, err
}
