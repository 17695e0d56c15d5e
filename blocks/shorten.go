package blocks

// This file takes turns among the beams, each wider than its last, while the time and the memory allow.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/slide/rigid"
	"github.com/taquin/taquin/search"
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
	// The neighbourhood is that of the last mostRecent solutions, and may take 1/nearbyShare of the memory.
	mostRecent, nearbyShare = 4, 4
	// mostKept keeps the numbers of a beam's positions within 31 bits.
	mostKept = 1 << 30
)

// method is one way to a solution.
type method struct {
	approach
	// ranking is that of a beam.
	ranking
	// proves tells that its lower bounds are worth as much as solutions, when a proof seems near.
	proves bool
	// width and took are those of its last turn.
	width, depth int
	took         time.Duration
}

type approach int

const (
	byBeam approach = iota
	// byOneBlank is the passes for a board with one blank.
	byOneBlank
	// byNearby searches the positions near the best few solutions. Its width is how many it takes for each move of the best.
	byNearby
	// byRelevant searches with only the pieces that have been in the way.
	byRelevant
)

// shortener looks for ever shorter solutions and higher lower bounds.
type shortener struct {
	*beams
	resources *anytime.Resources
	methods   []*method
	leader    *method
	nearby    method

	// best is the shortest solution so far, or nil. It has not been replayed.
	best []Move
	// recent has the last few that were the best.
	recent [][]rigid.Move
	// relevant has the labels of the pieces that byRelevant keeps, beside those that the goal names.
	relevant []string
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
		add(method{approach: byOneBlank})
	}
	if k.isRoomy() && !namesMost {
		add(method{approach: byRelevant, proves: true})
	}
	if namesMost || k.start.pieces == Tiles {
		add(method{ranking: byEstimate, proves: true})
	}
	if namesMost {
		add(method{ranking: byNovelty})
	} else {
		add(method{ranking: byRoom})
		add(method{ranking: byRarest})
	}
	if !namesMost || slices.ContainsFunc(k.start.All(), func(p Piece) bool { return len(p.Cells) >= largePiece }) {
		add(method{ranking: byOutline})
	}
	return s
}

// offer takes a solution if it is the shortest so far, and reports that. Its neighbourhood is then searched afresh.
func (s *shortener) offer(moves []Move) bool {
	if moves == nil || s.best != nil && len(moves) >= len(s.best) {
		return false
	}
	s.best, s.recent = moves, append(s.recent[max(0, len(s.recent)+1-mostRecent):], s.jumps(moves))
	if !slices.Contains(s.methods, &s.nearby) {
		s.methods = append(s.methods, &s.nearby)
	}
	s.nearby.approach, s.nearby.width, s.nearby.took = byNearby, max(firstWidth, s.nearby.width/widening), s.nearby.took/widening
	return true
}

// searchNearby returns the shortest solution within a neighbourhood of the recent ones, or nil if that does not fit the memory.
func (s *shortener) searchNearby(ctx context.Context, width int) (r beamResult, err error) {
	pool := s.resources.Tables
	layout, start := rigid.New(s.spec(s.start))
	var jumps []rigid.Move
	jumps, r.nodes, err = rigid.Nearby(ctx, layout, start, s.recent, rigid.Limits{Pool: pool, Memory: pool.Memory() / nearbyShare, States: width * len(s.best)})
	if errors.Is(err, search.ErrMemory) {
		return r, nil
	}
	if err != nil {
		return r, err
	}
	p := problem{puzzle: s.puzzle}
	err = p.Replay(jumps)
	r.moves = p.replayed
	return r, err
}

// eliminate drops the moves that a solution can spare. Where there is room, a beam makes many.
func (s *shortener) eliminate(ctx context.Context, moves []Move) ([]Move, error) {
	layout, start := rigid.New(s.spec(s.start))
	p := problem{puzzle: s.puzzle}
	err := p.Replay(rigid.Eliminate(ctx, s.resources.Cores, layout, start, s.jumps(moves)))
	return p.replayed, err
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
	if s.leader == nil || m == s.leader || m == &s.nearby || m.proves && nearProof*(len(s.best)-s.bound) <= len(s.best) {
		return m.took
	}
	return outsider * m.took
}

// widen runs a method wider than before, or as wide as fits, unless that is hardly wider.
func (s *shortener) widen(ctx context.Context, m *method, left time.Duration) (ran bool, err error) {
	// Each position takes longer as more of them miss the cache, and a new solution needs time for its neighbourhood.
	const slowing = 1.5
	width := widening * m.width
	if m.took > 0 {
		width = int(min(float64(width), float64(m.width)*left.Seconds()/m.took.Seconds()/slowing))
	}
	o := beam{ranking: m.ranking, under: never}
	if s.longest > 0 {
		o.under = min(never, s.longest+1)
	}
	if s.best != nil {
		o.under, o.guide = min(o.under, len(s.best)), s.recent[len(s.recent)-1]
	}
	m.depth = min(m.depth, o.under)
	if m.approach != byNearby && m.approach != byRelevant { // which claim their memory as they go
		each := s.bytes(beam{width: 1, most: m.depth})
		width = min(width, mostKept/m.depth)
		if m.approach == byOneBlank {
			width, each = min(width, widestPass), passBytes
		}
		got, release := s.resources.Reserve(each * int64(width))
		defer release()
		width = int(got / each)
	}
	if width == 0 || m.took > 0 && 4*width < 5*m.width {
		return false, nil
	}
	began := time.Now()
	var r beamResult
	switch m.approach {
	case byBeam:
		o.width, o.most = width, width*m.depth
		r, err = s.run(ctx, s.resources.Cores, o)
		if r.moves != nil && s.isRoomy() {
			r.moves, err = s.eliminate(ctx, r.moves)
		}
	case byOneBlank:
		r.moves = s.viaOneBlank(ctx, width, func(nodes int64) { s.nodes += nodes })
	case byNearby:
		r, err = s.searchNearby(ctx, width)
	case byRelevant:
		r, err = s.searchRelevant(ctx, relevantStates*width)
		if errors.Is(err, search.ErrMemory) {
			return false, nil
		}
	}
	m.width, m.depth, m.took = width, m.depth+m.depth/8, max(time.Since(began), time.Microsecond)
	s.bound, s.nodes = max(s.bound, r.bound), s.nodes+int64(r.nodes)
	if s.offer(r.moves) && m.approach != byNearby {
		s.leader = m
	}
	return m.approach == byBeam || m.approach == byRelevant || r.moves != nil || err != nil, err
}
