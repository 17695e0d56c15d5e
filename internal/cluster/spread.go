package cluster

// This file has what only ordinary boards get, in the single-tile metric: one
// proof that is spread over the workers, and checkpoints that outlive a batch.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/solve"
)

// slidingEntry is a sliding board of the input.
type slidingEntry struct {
	*remote[board.Board, board.Move]
	goal board.Board
}

func (e slidingEntry) search(ctx context.Context, b board.Board, options solve.Options) (r solve.Result, err error) {
	switch {
	case !board.Solvable(b, e.goal):
		return e.here(ctx, b, options)
	case b.Size().Cells() > MaxCells:
		e.submitter.noteOnce(fmt.Sprintf("boards of over %d cells are searched on this machine", MaxCells))
		return e.here(ctx, b, options)
	case !e.goal.IsOrdinary() || e.Metric() != solve.SingleTile:
		r, err = e.sendWhole(ctx, b, options)
	case e.submitter.batch.await(ctx) == "":
		return e.spread(ctx, b, options)
	default:
		r, err = e.sendKept(ctx, b, options)
	}
	if err == nil && !r.Solvable {
		return solve.Result{}, wrongAnswer(errors.New("the board is solvable"))
	}
	return r, err
}

// sendKept has one worker solve a board of a large batch, and keeps its checkpoint on this machine too.
func (e slidingEntry) sendKept(ctx context.Context, b board.Board, options solve.Options) (solve.Result, error) {
	s := e.submitter
	job, keeper, p := s.batch.name(), s.keeperOf(options), engine.Problem{Board: b, Goal: e.goal}
	var known checkpoint.State
	if _, err := keeper.Folder().Load(p.Key()); err == nil { // this machine has a checkpoint
		known = s.exchange(keeper, job, p)
		s.note(fmt.Sprintf("resuming from a checkpoint: a board needs at least %d moves", known.Bound))
	}
	if !known.Finished() {
		found, err := e.ask(ctx, job, b, options)
		if err != nil && !errors.Is(err, context.Canceled) {
			return solve.Result{}, err
		}
		if err != nil || known.Bound > 0 || found.Elapsed >= keeper.Pace().SaveEvery {
			known = s.exchange(keeper, job, p)
		}
		if err == nil {
			return found, nil
		}
	}
	options.Known, options.LowerBound = proof.Convert[board.Move](known.Solution), known.Bound
	return e.glance(ctx, b, options)
}

// spread leads a board's search from here, and sends out the units of its long iterations.
func (e slidingEntry) spread(ctx context.Context, b board.Board, options solve.Options) (solve.Result, error) {
	s := e.submitter
	name := e.jobOf(b)
	job := &spreadJob{hubStore: hubStore{s.link, ctx, name}, Depot: depot{s.link, name}, board: b, goal: e.goal, submitter: s}
	options.Checkpoints = anytime.CheckpointsOf(s.keeperOf(options).With(job, job))
	defer func() {
		if job.used {
			s.remove(ctx, job.job)
		}
	}()
	return e.here(ctx, b, options)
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

// spreadJob is one board whose units go to the workers.
type spreadJob struct {
	hubStore
	proof.Depot
	board, goal board.Board
	submitter   *Submitter
	used        bool
}

// Load begins the job. What an earlier submitter left in the queue is in the checkpoint too.
func (j *spreadJob) Load(key checkpoint.Key) (checkpoint.State, error) {
	j.used = true
	_ = j.withdraw(j.ctx, j.job) // at worst some units are searched twice
	_ = j.forget(j.ctx, answerPrefix+j.job+".>")
	_ = j.forget(j.ctx, blobPrefix+j.job+".>")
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

func (j *spreadJob) Threads() int { return int(j.submitter.threads.Load()) }

// Room is a quarter of a bucket that has a limit, and otherwise what one part can index.
func (j *spreadJob) Room() int64 {
	part := int64(j.partBytes())
	room := part / hashBytes * part
	if limit := j.submitter.bucketBytes.Load(); limit > 0 {
		room = min(room, limit/4)
	}
	return room
}

func (j *spreadJob) Work(ctx context.Context, s proof.Subject, units []proof.Path) (proof.Outcome, error) {
	t := task{problem: problem{Kind: slidingKind, Puzzle: j.goal.String()}, State: j.board.String(), Pruning: s.Pruning, Bound: s.Bound, Forecast: s.Forecast, Route: s.Route}
	for _, path := range units {
		t.Units = append(t.Units, proof.Convert[byte](path))
	}
	a, err := j.ask(ctx, j.job, t)
	if err != nil {
		return proof.Outcome{}, err
	}
	return a.Units.outcome(j.board, j.goal, t)
}
