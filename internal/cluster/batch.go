package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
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
		budget.Go(func() error {
			for waiting.Err() == nil && s.unattended() < options.Time+quietFor {
				sleep(waiting, countEvery)
			}
			giveUp()
			return nil
		}, s.reportPanic)
	}
	var known checkpoint.State
	keeper, p := s.keeperOf(options), engine.Problem{Board: b, Goal: goal}
	if _, err := keeper.Folder().Load(p.Key()); err == nil { // this machine has a checkpoint
		known = s.exchange(keeper, job, p)
		s.note(fmt.Sprintf("resuming from a checkpoint: a board needs at least %d moves", known.Bound))
	}
	if !known.Finished() {
		a, err := s.ask(waiting, job, task{Board: b.String(), Goal: goal.String(), Time: options.Time})
		if err != nil && !errors.Is(err, context.Canceled) {
			return solve.Result{}, err
		}
		if err != nil || known.Bound > 0 || a.Whole.Elapsed >= keeper.Pace().SaveEvery {
			known = s.exchange(keeper, job, p)
		}
		if err == nil {
			return a.Whole.result(b, goal)
		}
	}
	// No search: only the result of what is known, with a first solution and the reason for stopping.
	options.Time, options.Known, options.LowerBound, options.Checkpoints = time.Nanosecond, proof.Convert[board.Move](known.Solution), known.Bound, nil
	return s.solveHere(ctx, b, goal, options)
}

// keeperOf returns the caller's checkpoints, or else a keeper that saves nothing on this machine.
func (s *Submitter) keeperOf(options solve.Options) *proof.Keeper {
	return cmp.Or(anytime.KeeperOf(options.Checkpoints), proof.NewKeeper("", s.note, nil))
}

// exchange gives this machine and the hub the further of their checkpoints of a
// problem, and returns it. So a long proof outlives the cancelling of its batch.
func (s *Submitter) exchange(keeper *proof.Keeper, job string, p engine.Problem) checkpoint.State {
	if s.nc.IsConnected() {
		keeper = keeper.With(hubStore{s.link, s.ctx, job}, nil)
	}
	saved := keeper.Open(p.Key(), time.Time{}, func(state checkpoint.State) error { return anytime.Check(p, state) })
	if saved.Resumed {
		saved.Save()
	}
	return saved.State
}
