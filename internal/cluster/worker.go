package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
)

const (
	pullWait = 5 * time.Second
	// maxWaitCauses bounds what a waiting worker says, since a message may differ in a port's number alone.
	maxWaitCauses = 3
)

// Worker does the tasks of a hub.
type Worker struct {
	Access  Access
	Engine  Engine
	Threads int
	// Pace is the grain of the proofs of whole states, or zero for the default.
	Pace Pace
	// Note is given sentences for a person.
	Note func(string)
}

// Run works until ctx ends, and then hands its tasks back and returns the cause.
// It waits for a hub that is away.
func (w Worker) Run(ctx context.Context) error {
	l, err := connect(ctx, w.Access, "worker", w.Note)
	for told := map[string]bool{}; errors.Is(err, errUnreachable) && ctx.Err() == nil; {
		if text := err.Error(); !told[text] && len(told) < maxWaitCauses {
			told[text] = true
			w.Note(text + "; waiting for it")
		}
		sleep(ctx, 2*retryWait)
		l, err = connect(ctx, w.Access, "worker", w.Note)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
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
	var threads budget.Group
	for range w.Threads {
		threads.Go(func() {
			defer cancel()
			for bound.Err() == nil {
				if msg := l.pull(bound); msg != nil {
					task := &delivery{link: l, engine: w.Engine, pace: w.Pace, msg: msg}
					l.reportPanic(budget.Guard(func() error { task.run(bound); return nil })) // the hub delivers it again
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

// delivery is one task in the hands of one thread.
type delivery struct {
	*link
	engine Engine
	pace   Pace
	msg    jetstream.Msg
	meta   *jetstream.MsgMetadata
	name   string
	tally  tally
}

// run answers the task, or hands it back. A reply to the server that is lost
// only has the task delivered again, so their errors do not matter.
func (s *delivery) run(parent context.Context) {
	var err error
	if s.meta, err = s.msg.Metadata(); err != nil {
		return
	}
	s.name = strings.TrimPrefix(s.msg.Subject(), taskPrefix)
	ctx, stop := context.WithCancel(parent)
	defer stop()
	budget.Go(func() error { s.hold(ctx, stop); return nil }, s.reportPanic)

	if s.meta.NumDelivered > 1 && s.answered(ctx) {
		_ = s.msg.Ack()
		return
	}
	for err = s.loadTally(ctx); err != nil; err = s.loadTally(ctx) {
		if s.recover(ctx, err); ctx.Err() != nil {
			_ = s.msg.Nak()
			return
		}
	}
	var a answer
	err = budget.Guard(func() (err error) {
		a, err = s.do(ctx)
		return err
	})
	switch {
	case ctx.Err() != nil:
		s.dropMarks(ctx, a)
		if parent.Err() != nil {
			s.handBack(ctx)
		}
		return
	case errors.Is(err, errProtocol) || errors.Is(err, tablecache.ErrMemory):
		// This worker is at fault, and would fail task after task.
		s.lose(err)
		<-parent.Done()
		s.handBack(ctx)
		return
	case err != nil:
		s.tally.Failures++
		s.note(fmt.Sprintf("warning: a task failed on try %d: %s", s.tally.Failures, budget.Report(err)))
		if s.tally.Failures < maxFailures && s.deaths() < maxDeaths {
			s.requeue(ctx, retryWait)
			return
		}
		a = answer{Error: err.Error()}
	}
	s.deliver(parent, ctx, a)
}

// hold tells the server that the task is in progress, until ctx ends. It calls
// stop if the task leaves the queue: its job has ended, or another worker has done it.
func (s *delivery) hold(ctx context.Context, stop func()) {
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
func (s *delivery) withdrawn(ctx context.Context, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	queued, err := s.tasks.GetMsg(ctx, s.meta.Sequence.Stream)
	return errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && queued.Subject != s.msg.Subject()
}

func (s *delivery) answered(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	_, err := s.bucket.Get(ctx, answerPrefix+s.name)
	return err == nil
}

func (s *delivery) do(ctx context.Context) (a answer, err error) {
	t, err := readTask(s.msg.Data())
	switch {
	case err != nil:
		return a, err
	case s.deaths() >= maxDeaths:
		return a, fmt.Errorf("%d workers fell silent over it, and no worker finished it", maxDeaths)
	case len(t.Units) == 0:
		return s.solveWhole(ctx, t)
	}
	b, errBoard := readBoard(t.State)
	goal, errGoal := readBoard(t.Puzzle)
	if err := cmp.Or(errBoard, errGoal); err != nil {
		return a, err
	}
	units := make([]proof.Path, len(t.Units))
	for i, path := range t.Units {
		units[i] = proof.Convert[int](path)
	}
	subject := proof.Subject{Pruning: t.Pruning, Bound: t.Bound, Forecast: t.Forecast, Route: t.Route, Depot: depot{s.link, s.job()}}
	out, err := s.engine.Work(ctx, b, goal, subject, units)
	return answer{Units: &unitsOutcome{out.Refuted, proof.Convert[byte](out.Solution), out.Nodes, out.Marks, out.Lack}}, err
}

func (s *delivery) job() string {
	job, _, _ := strings.Cut(s.name, ".")
	return job
}

// solveWhole keeps its checkpoints on the hub, for whichever worker comes next.
func (s *delivery) solveWhole(ctx context.Context, t task) (answer, error) {
	keeper := proof.NewKeeper("", s.note, nil).AtPace(s.pace).With(heldStore{hubStore{s.link, ctx, s.job()}, s}, nil)
	outcome, err := s.engine.solve(ctx, t, anytime.CheckpointsOf(keeper))
	return answer{Whole: outcome}, err
}

// heldStore saves only while the task is in the queue, so as to leave nothing behind a job that has ended.
type heldStore struct {
	hubStore
	delivery *delivery
}

func (h heldStore) Save(key checkpoint.Key, state checkpoint.State) error {
	if !h.nc.IsConnected() || h.delivery.withdrawn(h.ctx, requestWait) {
		return nil
	}
	return h.hubStore.Save(key, state)
}

// deliver stores the answer unless there is one, and then acknowledges the task.
func (s *delivery) deliver(parent, ctx context.Context, a answer) {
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
			s.dropMarks(parent, a)
			return
		case err == nil || errors.Is(err, jetstream.ErrKeyExists):
			_ = s.msg.Ack()
			return
		case errors.Is(err, nats.ErrMaxPayload):
			a = answer{Error: "its answer is over the hub's max_payload"}
		}
		s.recover(ctx, err)
	}
	s.dropMarks(ctx, a)
	if parent.Err() != nil {
		s.handBack(ctx)
	}
}

// dropMarks removes the blob of an answer that nobody will read.
func (s *delivery) dropMarks(ctx context.Context, a answer) {
	if a.Units != nil {
		depot{s.link, s.job()}.Drop(ctx, a.Units.Marks)
	}
}
