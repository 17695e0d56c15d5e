package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/solve"
)

// Submitter hands boards to the workers of a hub. It is safe for concurrent use.
type Submitter struct {
	*link
	solver   *solve.Solver
	local    chan struct{} // a token for each board that is searched from here
	counting budget.Group
	threads  atomic.Int64
	seen     atomic.Pointer[time.Time] // when there last was a worker
	batch    batch
}

// Connect returns a submitter. solver does what is too short to be worth sending, on so many threads.
func Connect(ctx context.Context, access Access, solver *solve.Solver, threads int, note func(string)) (*Submitter, error) {
	l, err := connect(ctx, access, "solve", note)
	if err != nil {
		return nil, err
	}
	s := &Submitter{link: l, solver: solver, local: make(chan struct{}, threads)}
	s.batch.decided, s.batch.freed = make(chan struct{}), make(chan struct{}, 1)
	s.seen.Store(new(time.Now()))
	told := s.count()
	if told == noWorkers {
		note(s.explain(told))
	} else {
		told = noWait
	}
	s.counting.Go(func() { s.watch(told) })
	return s, nil
}

// Close ends the batch, if there was one, and the connection.
func (s *Submitter) Close() {
	if job := s.batch.name(); job != "" {
		s.remove(s.ctx, job)
	}
	s.close()
	s.counting.Wait()
}

// Solve is [solve.Solver.Solve] until the proof, for a board that [Submitter.Admit] has let in.
func (s *Submitter) Solve(ctx context.Context, b, goal board.Board, options solve.Options) (solve.Result, error) {
	defer s.batch.leave()
	if b.Size() != goal.Size() || !board.Solvable(b, goal) || b.Equal(goal) || b.Size().Cells() > MaxCells {
		return s.solveHere(ctx, b, goal, options)
	}
	if job := s.batch.await(ctx); job != "" {
		return s.sendWhole(ctx, job, b, goal, options)
	}
	return s.spread(ctx, b, goal, options)
}

func (s *Submitter) solveHere(ctx context.Context, b, goal board.Board, options solve.Options) (solve.Result, error) {
	s.local <- struct{}{}
	defer func() { <-s.local }()
	return s.solver.Solve(ctx, b, goal, options)
}

// spread leads a board's search from here, and sends out the units of its long iterations.
func (s *Submitter) spread(ctx context.Context, b, goal board.Board, options solve.Options) (solve.Result, error) {
	job := &spreadJob{hubStore: hubStore{s.link, ctx, digest([]byte(b.String() + "\n" + goal.String()))}, board: b, goal: goal, threads: &s.threads}
	options.Checkpoints = anytime.CheckpointsOf(s.keeperOf(options).With(job, job))
	defer func() {
		if job.used {
			s.remove(ctx, job.job)
		}
	}()
	return s.solveHere(ctx, b, goal, options)
}

// spreadJob is one board whose units go to the workers.
type spreadJob struct {
	hubStore
	board, goal board.Board
	threads     *atomic.Int64
	used        bool
}

// Load begins the job. What an earlier submitter left in the queue is in the checkpoint too.
func (j *spreadJob) Load(key checkpoint.Key) (checkpoint.State, error) {
	j.used = true
	_ = j.withdraw(j.ctx, j.job) // at worst some units are searched twice
	return j.hubStore.Load(key)
}

// Save also drops the answers so far, so that a job's storage does not grow.
// One that had not arrived is asked for again.
func (j *spreadJob) Save(key checkpoint.Key, state checkpoint.State) error {
	if j.nc.IsConnected() {
		_ = j.forget(j.ctx, answerPrefix+j.job+".>") // or else next time
	}
	return j.hubStore.Save(key, state)
}

func (j *spreadJob) Threads() int { return int(j.threads.Load()) }

func (j *spreadJob) Work(ctx context.Context, s proof.Subject, units []proof.Path) (proof.Outcome, error) {
	t := task{Board: j.board.String(), Goal: j.goal.String(), Pruning: s.Pruning, Bound: s.Bound, Forecast: s.Forecast}
	for _, path := range units {
		t.Units = append(t.Units, proof.Convert[byte](path))
	}
	a, err := j.ask(ctx, j.job, t)
	if err != nil {
		return proof.Outcome{}, err
	}
	return a.Units.outcome(j.board, j.goal, t)
}
