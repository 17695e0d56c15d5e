//go:build unix

package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/internal/search/proof"
)

func TestJobsShareAHubAndLeaveNothing(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	first := h.solve(hard).says("no workers")
	second, twin := h.solve(other), h.solve(hard)
	h.worker("", "--memory", "4MiB") // so that the tables differ
	h.worker("")
	first.proves(hardLength)
	second.proves(otherLength)
	twin.proves(hardLength)
	if h.queue().Delivered.Stream == 0 {
		t.Error("no task went to a worker")
	}
	h.empties()
}

func TestWorkerKilledInAUnit(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Second)
	doomed, job := h.worker("hangs"), h.solve(hard)
	doomed.says("in a unit").kill()
	job.says("no workers")
	h.worker("")
	job.proves(hardLength)
}

func TestWorkerThatLeavesHandsItsUnitBack(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Hour)
	leaving, job := h.worker("hangs"), h.solve(hard)
	leaving.says("in a unit").signal(syscall.SIGINT).exits(130)
	h.worker("")
	job.proves(hardLength)
}

// sitter is an engine that fails if it is told to, and otherwise sits on a task until its worker leaves.
type sitter struct {
	cluster.Engine
	fail  bool
	leave func()
}

func (s sitter) Work(ctx context.Context, _, _ board.Board, _ proof.Subject, _ []proof.Path) (proof.Outcome, error) {
	if s.fail {
		time.AfterFunc(100*time.Millisecond, s.leave) // before the task comes round again
		return proof.Outcome{}, errors.New("a made-up fault")
	}
	s.leave()
	<-ctx.Done()
	return proof.Outcome{}, ctx.Err()
}

func TestOnlyFailuresAndDeathsCountAgainstATask(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Hour)
	_, err := h.client().Publish(t.Context(), "taquin.task.a.b",
		[]byte(`{"protocol": "taquin cluster protocol 2", "kind": "sliding", "state": "1 0/2 3", "puzzle": "0 1/2 3", "bound": 1, "units": [""]}`))
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for i := range 26 {
		ctx, leave := context.WithCancel(ctx)
		_ = cluster.Worker{Access: cluster.Access{URL: h.url}, Engine: sitter{fail: i == 25, leave: leave}, Threads: 1, Note: func(string) {}}.Run(ctx)
	}
	if h.records("answer") != 0 || h.queue().Delivered.Consumer < 26 {
		t.Errorf("the task has been given up, or was not delivered: %+v", h.queue())
	}
}

// panicker is an engine that has a bug.
type panicker struct{ cluster.Engine }

func (panicker) Work(context.Context, board.Board, board.Board, proof.Subject, []proof.Path) (proof.Outcome, error) {
	panic("a made-up bug")
}

func TestAWorkerReportsAPanicAndGoesOn(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Hour)
	_, err := h.client().Publish(t.Context(), "taquin.task.a.b",
		[]byte(`{"protocol": "taquin cluster protocol 2", "kind": "sliding", "state": "1 0/2 3", "puzzle": "0 1/2 3", "bound": 1, "units": [""]}`))
	must(t, err)
	ctx, leave := context.WithTimeout(t.Context(), patience)
	defer leave()
	var reports atomic.Int64
	note := func(text string) {
		if strings.Contains(text, "panicker.Work") && reports.Add(1) == 2 {
			leave()
		}
	}
	_ = cluster.Worker{Access: cluster.Access{URL: h.url}, Engine: panicker{}, Threads: 1, Note: note}.Run(ctx)
	if reports.Load() < 2 {
		t.Errorf("%d tries were reported with their stack", reports.Load())
	}
}

func TestSubmitterKilled(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	worker, job := h.worker("hangs"), h.solve(hard)
	worker.says("in a unit")
	eventually(t, "the hub has a checkpoint", func() bool { return h.records("saved") > 0 })
	job.kill()
	// With another cache, as on another machine.
	h.solve(hard).says("resuming from a checkpoint").proves(hardLength)
	h.empties()
}

func TestCancelledJobFreesItsWorkersAndResumesAlone(t *testing.T) {
	t.Parallel()
	h, cache := startHub(t), []string{"TAQUIN_CACHE=" + t.TempDir()}
	worker, job := h.worker("hangs"), start(t, "", cache, solveArgs(hard, "--cluster", h.url)...)
	worker.says("in a unit")
	eventually(t, "the hub has a checkpoint", func() bool { return h.records("saved") > 0 })
	if r := job.signal(syscall.SIGINT).exits(130).says("same command resumes").rows()[0]; r.Stopped != "interrupt" || r.Optimal || r.LowerBound > hardLength {
		t.Errorf("%+v", r)
	}
	worker.says("out of the unit")
	h.empties()
	start(t, "", cache, solveArgs(hard)...).says("resuming").proves(hardLength)
}

func TestHubRestarts(t *testing.T) {
	for _, store := range []string{"kept", "lost"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			h := impatientHub(t, time.Second)
			worker, job := h.worker("waits"), h.solve(hard)
			worker.says("in a unit")
			h.kill()
			job.says("lost the hub")
			fmt.Fprintln(worker.stdin) // its answer has nowhere to go
			worker.says("out of the unit")
			late := h.worker("").says("waiting for it")
			if store == "lost" {
				h.store = t.TempDir()
			}
			h.restart()
			job.proves(hardLength)
			late.says("working for")
			h.empties()
		})
	}
}

func TestUnitRunsOnTwoWorkers(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Second)
	frozen, job := h.worker("waits"), h.solve(hard)
	frozen.says("in a unit").signal(syscall.SIGSTOP)
	// The second takes over the frozen unit, and keeps the job alive by sitting in one itself.
	second := h.worker("waits", "--threads", "2").says("in a unit")
	eventually(t, "a task is delivered twice", func() bool { q := h.queue(); return q.Delivered.Consumer > q.Delivered.Stream })
	fmt.Fprintln(frozen.signal(syscall.SIGCONT).stdin)
	frozen.says("out of the unit")
	fmt.Fprintln(second.stdin)
	job.proves(hardLength)
}

func TestEveryTaskAndAnswerComesTwice(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	nc := h.client().Conn()
	var tasks sync.Map
	var repeated atomic.Int64
	_, err := nc.Subscribe("taquin.*.*.*", func(m *nats.Msg) {
		if name, ok := strings.CutPrefix(m.Subject, "taquin.task."); ok {
			tasks.LoadOrStore(name, m.Data)
		} else if name = strings.TrimPrefix(m.Subject, "taquin.answer."); m.Header != nil {
			_ = nc.Publish(m.Subject, m.Data)
			if task, ok := tasks.Swap(name, []byte(nil)); ok && task.([]byte) != nil {
				time.AfterFunc(10*time.Millisecond, func() {
					if _, err := h.js.Publish(t.Context(), "taquin.task."+name, task.([]byte)); err == nil {
						repeated.Add(1)
					}
				})
			}
		}
	})
	must(t, err)
	h.worker("")
	h.solve(hard).proves(hardLength)
	if repeated.Load() == 0 {
		t.Error("no task was repeated")
	}
}

func TestUnitOutlastsTheAcknowledgementWait(t *testing.T) {
	t.Parallel()
	const ackWait = 3 * time.Second
	h := impatientHub(t, ackWait)
	worker, job := h.worker("waits", "--threads", "2"), h.solve(hard)
	worker.says("in a unit")
	time.Sleep(ackWait * 3 / 2)
	if q := h.queue(); q.Delivered.Consumer != q.Delivered.Stream || !job.running() {
		t.Errorf("the unit was taken from its worker: %+v", q)
	}
	fmt.Fprintln(worker.stdin)
	job.proves(hardLength)
}

func TestBadUnitsEndTheJobWithNoProof(t *testing.T) {
	for role, reason := range map[string]string{"fails": "keeps failing", "lies": "answer is wrong"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			h := startHub(t)
			h.worker(role)
			if r := h.solve(hard).exits(2).says(reason).rows()[0]; r.Optimal || r.LowerBound != 0 || r.Error == "" {
				t.Errorf("%+v", r)
			}
			h.empties()
		})
	}
}

func TestUnitThatKillsItsWorkersEndsTheJob(t *testing.T) {
	t.Parallel()
	h := impatientHub(t, time.Hour)
	job := h.solve(hard)
	queue, err := h.client().Consumer(t.Context(), "TAQUIN_TASKS", "workers")
	must(t, err)
	for deliveries := uint64(0); deliveries < 20; {
		msg, err := queue.Next(jetstream.FetchMaxWait(patience))
		must(t, err)
		meta, err := msg.Metadata()
		must(t, err)
		deliveries = meta.NumDelivered
		must(t, msg.Nak())
	}
	h.worker("")
	job.exits(2).says("no worker finished it")
}

func TestOtherVersionsAreTurnedAway(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	worker := h.worker("").says("working for")
	_, err := h.client().Publish(t.Context(), "taquin.task.a.b", []byte(`{"protocol": "taquin cluster protocol 3", "state": 7}`))
	must(t, err)
	worker.exits(2).says("incompatible versions")
	if h.stored("TAQUIN_TASKS", ">") != 1 || h.records("answer") != 0 {
		t.Error("the task was not left for a worker that knows it")
	}

	stream, err := h.client().Stream(t.Context(), "TAQUIN_TASKS")
	must(t, err)
	config := stream.CachedInfo().Config
	config.Description = "taquin cluster protocol 3"
	_, err = h.client().UpdateStream(t.Context(), config)
	must(t, err)
	h.worker("").exits(2).says(`the hub at ` + h.url + ` uses "taquin cluster protocol 3"`)
	h.solve(hard).exits(2).says("same release")
}

func TestAStoreOutlastsAKilledWorkerAndDamage(t *testing.T) {
	if testing.Short() {
		t.Skip("it proves a 24-puzzle twice")
	}
	t.Parallel()
	const random = "3 15 1 12 8/9 21 24 11 2/6 19 14 5 4/17 13 16 0 7/20 22 23 18 10"
	h, cache := impatientHub(t, time.Second), []string{"TAQUIN_CACHE=" + t.TempDir()}
	solve := func(args ...string) *process {
		return start(t, "", cache, append([]string{"solve", random, "--optimal", "--json", "--threads", "1"}, args...)...)
	}
	want := solve("--no-checkpoint").exits(0).rows()[0].Length
	doomed := start(t, "", cache, "worker", "--cluster", h.url, "--threads", "1")
	start(t, "", cache, "worker", "--cluster", h.url, "--threads", "1")
	var blobs atomic.Int64
	nc := h.client().Conn()
	_, err := nc.Subscribe("$KV.TAQUIN_JOBS.blob.*.*.0", func(m *nats.Msg) {
		if m.Reply == "" { // the damage itself
			return
		}
		count := blobs.Add(1)
		if count == 5 {
			doomed.signal(syscall.SIGKILL)
		} else if count%4 == 0 {
			_ = nc.Publish(m.Subject, make([]byte, len(m.Data)))
		}
	})
	must(t, err)
	solve("--cluster", h.url).says("lost or damaged").proves(want)
}
