package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/large/construct"
	"github.com/taquin/taquin/internal/slide/large/staged"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// maxMoves is the length of the longest solution that is attempted.
	maxMoves = 1 << 30
	// moveBytes is the memory for each move: the best solution, and the next.
	moveBytes = 2
	// stagedBytes is more working memory than a search in stages can put to use.
	stagedBytes = 384 << 20
	// hopefulBound is the estimate above which a proof without tables gets no real time.
	hopefulBound = 120
	// glanceNodes settles any board that is a few moves from its goal.
	glanceNodes = 20_000
)

// withoutTables proves what is near its goal, and otherwise spends the time on a short solution.
func (s *search) withoutTables() error {
	proof := s.newNearProof()
	if err := proof.push(s.clock.Context(), glanceNodes); err != nil || s.settled() {
		return err
	}
	if err := s.firstSolution(); err != nil || !s.best.Found {
		return err
	}
	span := min(s.clock.Left(), DefaultTime)
	if _, timed := s.clock.Context().Deadline(); timed && s.options.Optimal && proof.bound <= hopefulBound {
		span = max(span, s.clock.Left()/4) // the rest is for the proof that was asked for
	} else if timed {
		span = s.clock.Left()
	}
	end := time.Now().Add(span)
	if proof.bound <= hopefulBound {
		// A short solution ends the proof early, and shows whether it is within reach.
		for _, share := range []time.Duration{span / 50, span / 4} {
			if err := proof.pushFor(share); err != nil {
				return err
			}
			if err := s.improveInStages(time.Now().Add(span / 50)); err != nil {
				return err
			}
			if len(s.best.Moves) > s.best.LowerBound+12 {
				break
			}
		}
	}
	if err := s.improveInStages(end); err != nil {
		return err
	}
	if s.hooks() != nil {
		return proof.pushLong(s.clock.Context())
	}
	return proof.push(s.clock.Context(), math.MaxInt64)
}

// firstSolution constructs a solution if there is none yet, or says why it cannot fit.
// The time limit does not cut it short.
func (s *search) firstSolution() error {
	if s.best.Found {
		return nil
	}
	ctx := s.clock.Untimed()
	if s.board.Size().Cells() <= pdb.MaxCells {
		ctx = context.WithoutCancel(ctx) // it takes microseconds
	} else if estimate, limit := construct.Estimate(s.board, s.goal), min(maxMoves, s.memory/moveBytes); estimate > limit {
		s.best.Stopped = StoppedMemory
		s.best.Advice = fmt.Sprintf("a solution needs up to %s moves, and the limit is %s (%d bytes a move within %s of memory, and never over %s)",
			humanize.Comma(estimate), humanize.Comma(limit), moveBytes, humanize.IBytes(uint64(s.memory)), humanize.Comma(maxMoves))
		return nil
	}
	moves, err := construct.Solve(ctx, s.board, s.goal)
	if err != nil {
		return err
	}
	return s.offer(moves)
}

// improveInStages looks for shorter solutions until the deadline.
func (s *search) improveInStages(deadline time.Time) (err error) {
	if s.over() {
		return nil
	}
	memory, release := s.reserve(stagedBytes)
	defer release()
	s.begin(Improving)
	options := staged.Options{
		Deadline: deadline, Threads: s.cores.Available(), Memory: max(1, memory),
		Best: len(s.best.Moves), LowerBound: s.best.LowerBound,
	}
	before := s.nodes.Load()
	defer s.tick(deadline)()
	nodes := staged.Improve(s.clock.Context(), s.board, s.goal, options, func(moves []board.Move, nodes int64) {
		s.nodes.Store(before + nodes)
		err = errors.Join(err, s.offer(moves))
	})
	s.nodes.Store(before + nodes)
	return err
}

// nearProof is IDA* without tables, run a little at a time.
type nearProof struct {
	*search
	near  *tableless.Search
	bound int // the next to try
}

func (s *search) newNearProof() *nearProof {
	p := &nearProof{search: s, near: tableless.New(s.board, s.goal)}
	s.raise(p.near.Bound())
	p.bound = s.best.LowerBound
	return p
}

// push runs iterations until the search is settled, ctx ends or the nodes are spent.
func (p *nearProof) push(ctx context.Context, nodes int64) error {
	for nodes > 0 && !p.settled() && ctx.Err() == nil {
		threads := 1
		if nodes > glanceNodes {
			threads = p.cores.Available()
		}
		p.begin(Proving)
		stop := p.tick(time.Time{})
		moves, found, complete, spent := p.near.Iterate(ctx, p.bound, threads, nodes)
		stop()
		p.work(spent, 0)
		if nodes -= spent; found {
			return p.offer(moves)
		} else if !complete {
			break
		}
		p.bound += 2
		p.raise(p.bound)
	}
	return nil
}

func (p *nearProof) pushFor(d time.Duration) error {
	ctx, cancel := context.WithTimeout(p.clock.Context(), d)
	defer cancel()
	if p.hooks() != nil {
		return p.pushShort(ctx)
	}
	return p.push(ctx, math.MaxInt64)
}
