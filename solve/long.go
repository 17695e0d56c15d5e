package solve

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/ida"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

func init() { proof.OpenTree = openTree }

// hooks returns what the command line gives a search for a long proof, or nil.
func (s *search) hooks() *proof.Hooks { return proof.From(s.clock.Untimed()) }

// resume opens the long proof, and takes over what its checkpoint knows.
func (s *search) resume(pruning checkpoint.Pruning) (*proof.Proof, error) {
	long := s.hooks().Open(s.board, s.goal, pruning, time.Now().Add(-s.clock.Elapsed()))
	if s.best.Found && long.Bound > len(s.best.Moves) {
		return nil, fmt.Errorf("the checkpoint's bound %d is above a solution of %d moves", long.Bound, len(s.best.Moves))
	}
	if len(long.Solution) > 0 {
		if err := s.offer(long.Solution); err != nil {
			return nil, fmt.Errorf("the checkpoint: %w", err)
		}
	}
	s.raise(long.Bound)
	long.Announce()
	return long, nil
}

// iterateLong runs what is left of a long proof's iteration, and returns a solution or nil.
func (s *search) iterateLong(ctx context.Context, long *proof.Proof, tree proof.Tree, forecast float64) ([]board.Move, error) {
	s.mu.Lock() // a beam may be reporting
	s.begin(Proving)
	s.mu.Unlock()
	return long.Iterate(ctx, proof.Iteration{
		Tree: tree, Forecast: forecast, Cores: s.cores,
		Count: func(nodes int64) { s.nodes.Add(nodes) },
		Report: func(done float64, left time.Duration) {
			if s.options.Progress != nil {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.options.Progress(Progress{Best: s.result(), Stage: Proving, Done: done, Left: left})
			}
		},
	})
}

// keep saves a proof on tables once it has grown long, and at that point takes up its checkpoint.
// A checkpoint counts nodes as the first plan would, since other tables may take it up.
func (t *tabled) keep() (err error) {
	scale := gain(max(0, t.tier))
	if t.long == nil {
		if t.forecast.next() < proof.Pace.Long || t.hooks() == nil {
			return nil
		}
		if t.long, err = t.resume(checkpoint.Automaton); err != nil {
			return err
		}
		if t.width = max(t.width, t.long.Width); t.long.Bound > t.bound {
			t.bound, t.forecast = t.long.Bound, forecast{t.long.Last / scale, t.long.Before / scale}
		}
	}
	t.long.Last, t.long.Before, t.long.Width = t.forecast.last*scale, t.forecast.before*scale, t.width
	t.long.Advance(t.bound, t.best.Moves)
	return nil
}

func (t *tabled) remoteThreads() int {
	if t.long == nil || t.hooks().Remote == nil {
		return 0
	}
	return t.hooks().Remote.Threads()
}

// iterateBesideBeam runs the beam here while the workers run the iteration, since
// they would all stand idle if it came first. Whichever settles the bound ends the other.
func (t *tabled) iterateBesideBeam(width int) error {
	ctx, cancel := context.WithCancel(t.clock.Context())
	defer cancel()
	// A beam that takes longer than the iteration is wasted.
	width = min(width, t.widthFor(t.forecast.next()/2*float64(t.cores.Available())/float64(max(1, t.remoteThreads()))))
	var beside sync.WaitGroup
	var beamErr error
	if width >= 2*t.width {
		t.width = width
		beside.Go(func() {
			if beamErr = t.searchBeam(ctx, width, time.Time{}, func(nodes int64, _ float64) { t.nodes.Add(nodes) }); t.settled() {
				cancel()
			}
		})
	}
	moves, nodes, err := t.searchBound(ctx)
	cancel()
	if beside.Wait(); beamErr != nil && !errors.Is(beamErr, context.Canceled) || t.settled() {
		return beamErr
	}
	return t.conclude(moves, nodes, err)
}

func (t *tabled) tree(bound int) ida.Tree {
	return ida.Tree{Engine: t.engine, Frame: t.frame, Root: t.root, Bound: bound}
}

// pushShort runs the iterations that are not worth keeping. Without tables one
// can be far larger than the last, so they are found by trying.
func (p *nearProof) pushShort(ctx context.Context) error { return p.push(ctx, int64(proof.Pace.Long)) }

// pushLong is push with no end, for a proof that is saved and may be spread.
func (p *nearProof) pushLong(ctx context.Context) error {
	if err := p.pushShort(ctx); err != nil || p.over() {
		return err
	}
	long, err := p.resume(checkpoint.NoUndo)
	if err != nil {
		return err
	}
	sizes := forecast{max(long.Last, proof.Pace.Long/4), long.Before}
	for {
		long.Last, long.Before = sizes.last, sizes.before
		if long.Advance(p.best.LowerBound, p.best.Moves); p.over() || err != nil {
			return err
		}
		var moves []board.Move
		if moves, err = p.iterateLong(ctx, long, tableless.Tree{Of: p.near, Bound: long.Bound}, sizes.next()); moves != nil {
			err = p.offer(moves)
		} else if err == nil {
			sizes.record(long.Spent)
			p.raise(long.Bound + 2)
		}
	}
}

// openTree is [proof.OpenTree]. It chooses tables as a search of the whole iteration would.
func openTree(ctx context.Context, solver any, subject proof.Subject) (proof.Tree, func(), error) {
	b, goal, size := subject.Board, subject.Goal, subject.Goal.Size()
	switch {
	case b.Size() != size || min(size.Width(), size.Height()) < 2 || !board.Solvable(b, goal):
		return nil, nil, errors.New("the board has no tree to search")
	case subject.Bound < 0 || (subject.Bound^board.Manhattan(b, goal))&1 != 0:
		return nil, nil, fmt.Errorf("no solution can have %d moves", subject.Bound)
	case subject.Pruning == checkpoint.NoUndo:
		return tableless.Tree{Of: tableless.New(b, goal), Bound: subject.Bound}, func() {}, nil
	case subject.Pruning != checkpoint.Automaton || size.Cells() <= completeCells || size.Cells() > pdb.MaxCells:
		return nil, nil, fmt.Errorf("the pruning %q is not known for %v", subject.Pruning, size)
	}
	s := solver.(*Solver).newSearch(ctx, b, goal, Options{Optimal: true})
	defer s.clock.Stop()
	t := s.newTabled()
	t.forecast = forecast{last: subject.Forecast / 5, before: subject.Forecast / 25}
	err := errors.Join(t.grow(), ctx.Err())
	if err == nil && t.set == nil {
		err = fmt.Errorf("%w for %v", pdb.ErrMemory, size)
	} else if err == nil && subject.Bound > t.root.Estimate() && int(t.root.Within(subject.Bound).Left) != subject.Bound {
		err = fmt.Errorf("the bound %d is too large to search", subject.Bound)
	}
	if err != nil {
		t.set.Release()
		return nil, nil, err
	}
	return t.tree(subject.Bound), t.set.Release, nil
}
