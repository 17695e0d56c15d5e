package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/solve"
)

const (
	// LargeBatch is the number of boards from which each goes to a worker whole.
	LargeBatch = 16
	// MaxBoards is the most boards that are under way at once.
	MaxBoards = 4096
	// inputPause is how long a board waits to learn whether a large batch follows it.
	inputPause = time.Second
)

// batch is the input so far. Its first boards name its job, so that the same input finds it again.
type batch struct {
	mu      sync.Mutex
	count   int
	head    []byte
	job     string // empty unless the batch is large
	decided chan struct{}
	decide  sync.Once

	busy  atomic.Int64
	freed chan struct{}
}

// Admit waits until the workers have room for the input's next board, which
// must then be given to Solve. It reports false if ctx ends first. Holding the
// rest back keeps the queue in the input's order, and leaves room in it for other jobs.
func (s *Submitter) Admit(ctx context.Context, b, goal board.Board) bool {
	for s.batch.busy.Load() >= min(MaxBoards, max(LargeBatch, 2*s.threads.Load())) && ctx.Err() == nil {
		select {
		case <-s.batch.freed:
		case <-time.After(countEvery):
		case <-ctx.Done():
		}
	}
	s.batch.enter(b, goal)
	return ctx.Err() == nil
}

// EndInput tells that no more boards follow.
func (s *Submitter) EndInput() { s.batch.settle() }

func (b *batch) enter(start, goal board.Board) {
	b.busy.Add(1)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.count++; b.count == 1 {
		time.AfterFunc(inputPause, b.settle)
	}
	if b.count <= LargeBatch && start.Size().Cells() <= MaxCells {
		b.head = fmt.Appendf(b.head, "%v\n%v\n", start, goal)
	}
	if b.count == LargeBatch {
		b.job = digest(b.head)
		b.settle()
	}
}

func (b *batch) leave() {
	b.busy.Add(-1)
	select {
	case b.freed <- struct{}{}:
	default:
	}
}

func (b *batch) settle() { b.decide.Do(func() { close(b.decided) }) }

// await returns the job's name, once it is known whether the batch is large.
func (b *batch) await(ctx context.Context) string {
	select {
	case <-b.decided:
	case <-ctx.Done():
	}
	return b.name()
}

func (b *batch) name() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.job
}

// sendWhole has one worker solve a board. The time limit runs from when it
// starts, but a board also waits no longer than that for there to be a worker.
func (s *Submitter) sendWhole(ctx context.Context, job string, b, goal board.Board, options solve.Options) (solve.Result, error) {
	waiting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	if options.Time > 0 {
		go func() {
			for waiting.Err() == nil && s.unattended() < options.Time+quietFor {
				sleep(waiting, countEvery)
			}
			giveUp()
		}()
	}
	var known checkpoint.State
	if savedHere(ctx, b, goal) {
		known = s.exchange(ctx, job, b, goal)
		s.note(fmt.Sprintf("resuming from a checkpoint: a board needs at least %d moves", known.Bound))
	}
	if !known.Finished() {
		a, err := s.ask(waiting, job, task{Board: b.String(), Goal: goal.String(), Time: options.Time})
		if err != nil && !errors.Is(err, context.Canceled) {
			return solve.Result{}, err
		}
		if err != nil || known.Bound > 0 || a.Whole.Elapsed >= proof.Pace.SaveEvery {
			known = s.exchange(ctx, job, b, goal)
		}
		if err == nil {
			return a.Whole.result(b, goal)
		}
	}
	// No search: only the result of what is known, with a first solution and the reason for stopping.
	options.Time, options.Known, options.LowerBound = time.Nanosecond, known.Solution, known.Bound
	return s.solveHere(proof.With(ctx, nil), b, goal, options)
}

// pruningOf returns the pruning that a worker with room for tables uses.
func pruningOf(b board.Board) checkpoint.Pruning {
	if b.Size().Cells() > pdb.MaxCells {
		return checkpoint.NoUndo
	}
	return checkpoint.Automaton
}

func localStores(ctx context.Context) []checkpoint.Store {
	if hooks := proof.From(ctx); hooks != nil {
		return slices.Clip(hooks.Stores)
	}
	return nil
}

func savedHere(ctx context.Context, b, goal board.Board) bool {
	return slices.ContainsFunc(localStores(ctx), func(store checkpoint.Store) bool {
		_, err := store.Load(checkpoint.NewKey(b, goal, pruningOf(b)))
		return err == nil
	})
}

// exchange gives this machine and the hub the further of their checkpoints of a
// board, and returns it. So a long proof outlives the cancelling of its batch.
func (s *Submitter) exchange(ctx context.Context, job string, b, goal board.Board) checkpoint.State {
	stores := localStores(ctx)
	if s.nc.IsConnected() {
		stores = append(stores, shelf{s.link, s.ctx, job})
	}
	p := (&proof.Hooks{Stores: stores, Note: s.note}).Open(b, goal, pruningOf(b), time.Time{})
	if p.Resumed {
		p.Advance(p.Bound, p.Solution)
	}
	return p.State
}
