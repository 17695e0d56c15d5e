package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
	"github.com/taquin/taquin/solve"
)

const (
	// A task ends its job if it fails on its third delivery or a later one, or
	// if it has been delivered this often with no word, as when it kills its workers.
	failingDeliveries = 3
	maxDeliveries     = 20

	pullWait = 5 * time.Second
)

// Worker does the tasks of a hub.
type Worker struct {
	Access  Access
	Solver  *solve.Solver
	Threads int
	// Note is given sentences for a person.
	Note func(string)
}

// Run works until ctx ends, and then hands its tasks back and returns the cause.
// It waits for a hub that is away.
func (w Worker) Run(ctx context.Context) error {
	l, err := connect(ctx, w.Access, "worker", w.Note)
	if errors.Is(err, errUnreachable) {
		w.Note(fmt.Sprintf("%v; waiting for it", err))
	}
	for errors.Is(err, errUnreachable) {
		if sleep(ctx, 2*retryWait); ctx.Err() != nil {
			return ctx.Err()
		}
		l, err = connect(ctx, w.Access, "worker", w.Note)
	}
	if err != nil {
		return err
	}
	defer l.close()
	if _, err := l.nc.QueueSubscribe(rollSubject, consumerName, func(m *nats.Msg) { _ = m.Respond(nil) }); err != nil {
		return err
	}
	_ = l.nc.FlushTimeout(requestWait) // so that whoever reads the note finds this worker
	w.Note(fmt.Sprintf("working for %s; threads: %d", l.address, w.Threads))
	bound, cancel := l.bind(ctx)
	defer cancel()
	var threads sync.WaitGroup
	for range w.Threads {
		threads.Go(func() {
			for bound.Err() == nil {
				if msg := l.pull(bound); msg != nil {
					(&shift{link: l, solver: w.Solver, msg: msg}).run(bound)
				}
			}
		})
	}
	threads.Wait()
	if l.nc.IsConnected() {
		_ = l.nc.FlushTimeout(time.Second) // or else the tasks come back after the acknowledgement wait
	}
	return context.Cause(bound)
}

// pull returns the next task, or nil if none comes soon.
func (l *link) pull(ctx context.Context) jetstream.Msg {
	back := l.nextReconnection()
	if !l.nc.IsConnected() {
		sleep(ctx, retryWait)
		return nil
	}
	pulling, cancel := context.WithTimeout(ctx, pullWait)
	defer cancel()
	batch, err := l.queue.Fetch(1, jetstream.FetchContext(pulling))
	if err == nil {
		select {
		case msg := <-batch.Messages():
			if msg != nil {
				return msg
			}
		case <-back: // a restarted hub has forgotten the request
			cancel()
			return <-batch.Messages()
		}
		err = batch.Error()
	}
	if err != nil {
		l.recover(ctx, err)
	}
	return nil
}

// shift is one delivery of one task.
type shift struct {
	*link
	solver *solve.Solver
	msg    jetstream.Msg
	meta   *jetstream.MsgMetadata
	name   string
}

// run answers the task, or hands it back. A reply to the server that is lost
// only has the task delivered again, so their errors do not matter.
func (s *shift) run(parent context.Context) {
	var err error
	if s.meta, err = s.msg.Metadata(); err != nil {
		return
	}
	s.name = strings.TrimPrefix(s.msg.Subject(), taskPrefix)
	ctx, stop := context.WithCancel(parent)
	defer stop()
	go s.hold(ctx, stop)

	if s.meta.NumDelivered > 1 && s.answered(ctx) {
		_ = s.msg.Ack()
		return
	}
	a, err := s.do(ctx)
	switch {
	case ctx.Err() != nil:
		if parent.Err() != nil {
			_ = s.msg.Nak()
		}
		return
	case errors.Is(err, errProtocol) || errors.Is(err, pdb.ErrMemory):
		// This worker is at fault, and would use up the deliveries of task after task.
		s.lose(err)
		<-parent.Done()
		_ = s.msg.Nak()
		return
	case err != nil:
		s.note(fmt.Sprintf("warning: a task failed on delivery %d: %v", s.meta.NumDelivered, err))
		if s.meta.NumDelivered < failingDeliveries {
			_ = s.msg.NakWithDelay(retryWait)
			return
		}
		a = answer{Error: err.Error()}
	}
	s.deliver(parent, ctx, a)
}

// hold tells the server that the task is in progress, until ctx ends. It calls
// stop if the task leaves the queue: its job has ended, or another worker has done it.
func (s *shift) hold(ctx context.Context, stop func()) {
	every := min(time.Second, s.ackWait/5)
	for sleep(ctx, every); ctx.Err() == nil; sleep(ctx, every) {
		if s.nc.IsConnected() {
			_ = s.msg.InProgress()
			if s.withdrawn(ctx, every) {
				stop()
			}
		}
	}
}

// withdrawn reports whether the task is known to have left the queue.
func (s *shift) withdrawn(ctx context.Context, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	queued, err := s.tasks.GetMsg(ctx, s.meta.Sequence.Stream)
	return errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && queued.Subject != s.msg.Subject()
}

func (s *shift) answered(ctx context.Context) bool {
	_, err := s.bucket.Get(ctx, answerPrefix+s.name)
	return err == nil
}

func (s *shift) do(ctx context.Context) (a answer, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the search broke down: %v", fault)
		}
	}()
	t, subject, err := readTask(s.msg.Data())
	if err != nil {
		return a, err
	} else if s.meta.NumDelivered > maxDeliveries {
		return a, fmt.Errorf("it was delivered %d times, and no worker finished it", maxDeliveries)
	} else if len(t.Units) == 0 {
		return s.solveWhole(ctx, subject, t.Time)
	}
	tree, release, err := proof.OpenTree(ctx, s.solver, subject)
	if err != nil {
		return a, err
	}
	defer release()
	out, err := proof.Work(ctx, tree, t.Units, nil)
	return answer{Units: &out}, err
}

// solveWhole keeps its checkpoints on the hub, for whichever worker comes next.
func (s *shift) solveWhole(ctx context.Context, subject proof.Subject, limit time.Duration) (answer, error) {
	job, _, _ := strings.Cut(s.name, ".")
	ctx = proof.With(ctx, &proof.Hooks{Stores: []checkpoint.Store{heldShelf{shelf{s.link, ctx, job}, s}}, Note: s.note})
	r, err := s.solver.Solve(ctx, subject.Board, subject.Goal, solve.Options{Optimal: true, Time: limit})
	return answer{Whole: &wholeOutcome{r.Moves, r.LowerBound, r.Stopped, r.Nodes, r.Elapsed}}, err
}

// heldShelf saves only while the task is in the queue, so as to leave nothing behind a job that has ended.
type heldShelf struct {
	shelf
	shift *shift
}

func (h heldShelf) Save(key checkpoint.Key, state checkpoint.State) error {
	if !h.nc.IsConnected() || h.shift.withdrawn(h.ctx, requestWait) {
		return nil
	}
	return h.shelf.Save(key, state)
}

// deliver stores the answer unless there is one, and then acknowledges the task.
func (s *shift) deliver(parent, ctx context.Context, a answer) {
	for ctx.Err() == nil {
		data, err := json.Marshal(a)
		if err == nil && !s.nc.IsConnected() {
			err = nats.ErrDisconnected
		} else if err == nil {
			_, err = s.bucket.Create(parent, answerPrefix+s.name, data)
		}
		switch {
		case err == nil && s.withdrawn(parent, requestWait):
			_ = s.forget(parent, answerPrefix+s.name) // the job's own clearing up may have come first
			return
		case err == nil || errors.Is(err, jetstream.ErrKeyExists):
			_ = s.msg.Ack()
			return
		case errors.Is(err, nats.ErrMaxPayload):
			a = answer{Error: "its answer is over the hub's max_payload"}
		}
		s.recover(ctx, err)
	}
	if parent.Err() != nil {
		_ = s.msg.Nak()
	}
}
