//go:build unix

package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// batchOf returns a file of 3x3 boards, and their lengths from a table of the whole space.
func batchOf(t *testing.T, count int) (file string, lengths []int) {
	goal := board.First(boardtest.Size(t, "3x3"))
	table, err := exact.Build(t.Context(), goal.Size(), 0, 1, nil)
	must(t, err)
	var text strings.Builder
	for random := rand.New(rand.NewPCG(1, 2)); len(lengths) < count; {
		b, err := board.New(goal.Size(), random.Perm(9))
		if must(t, err); board.Solvable(b, goal) {
			fmt.Fprintln(&text, b)
			lengths = append(lengths, len(table.Solve(b, goal)))
		}
	}
	return writeFile(t, "boards.txt", []byte(text.String())), lengths
}

func TestLargeBatchGoesAsWholeBoards(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	h.worker("", "--threads", "2")
	file, lengths := batchOf(t, 200)
	h.solve(file, hard, hard, "0 1/2 3").proves(append(lengths, hardLength, hardLength, 0)...)
	if tasks := h.queue().Delivered.Stream; tasks < 190 || tasks > 210 {
		t.Errorf("%d tasks for 203 boards", tasks)
	}
	h.empties()
}

func TestKilledBatchKeepsItsAnswers(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	file, lengths := batchOf(t, 16)
	job := h.solve(file).says("no workers")
	eventually(t, "all boards are queued", func() bool { return h.stored("TAQUIN_TASKS", ">") == 16 })
	job.kill()
	worker := h.worker("")
	eventually(t, "all boards are answered", func() bool { return h.records("answer") == 16 })
	worker.kill()
	h.solve(file).proves(lengths...)
	h.empties()
}

func TestCancelledBatchKeepsItsLongProofs(t *testing.T) {
	t.Parallel()
	h, cache := startHub(t), []string{"TAQUIN_CACHE=" + t.TempDir()}
	file, lengths := batchOf(t, 16)
	args := solveArgs(hard, file, "--cluster", h.url)
	job, worker := start(t, "", cache, args...), h.worker("", "--memory", "2MiB") // slow, with the smallest tables
	eventually(t, "the worker has saved", func() bool { return h.records("saved") > 0 })
	worker.signal(syscall.SIGSTOP)
	if r := job.signal(syscall.SIGINT).exits(130).rows()[0]; r.LowerBound < 55 {
		t.Errorf("%+v lacks the worker's bound", r)
	}
	worker.kill()
	h.empties()
	h.worker("")
	start(t, "", cache, args...).says("resuming").proves(append([]int{hardLength}, lengths...)...)
}

func TestTimeBindsWithoutWorkers(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	batch := writeFile(t, "boards.txt", []byte(strings.Repeat(hard+"\n", 20)))
	for _, job := range []*process{h.solve(hard, "--time", "1s"), h.solve(batch, "--time", "100ms")} {
		for _, r := range job.exits(3).rows() {
			if r.Stopped != "time" || r.Length < hardLength || r.LowerBound > hardLength {
				t.Errorf("%+v", r)
			}
		}
	}
	h.empties()
}

// wide is 6x6, past the tables: a 15-puzzle in its corner.
const wide = "3 20 13 15 4 5/7 6 12 2 10 11/19 18 8 9 16 17/14 1 21 0 22 23/24 25 26 27 28 29/30 31 32 33 34 35"

func TestBoardWithoutTables(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	h.worker("")
	b := boardtest.Parse(t, wide)
	plain := tableless.New(b, board.First(b.Size()))
	for bound := plain.Bound(); ; bound += 2 {
		if moves, _, _ := plain.Iterate(t.Context(), bound, 0); moves != nil {
			h.solve(wide).proves(bound)
			break
		}
	}
	if h.queue().Delivered.Stream == 0 {
		t.Error("no task went to a worker")
	}
}

func TestFlagsThatDoNotGoTogether(t *testing.T) {
	t.Parallel()
	h := startHub(t)
	for _, flag := range []string{"--algorithm=bfs", "--trace"} {
		name, _, _ := strings.Cut(flag, "=")
		h.solve(hard, flag).exits(2).says(name).says("--cluster")
	}
	start(t, "", nil, "solve", hard, "--cluster", h.url).exits(2).says("needs --optimal")
	start(t, "", nil, "worker").exits(2).says("--cluster")
	start(t, "", nil, "hub", "--listen", "127.0.0.1:0", "--store", h.store).exits(2).says("another hub")
	start(t, "", nil, "hub", "--listen", strings.TrimPrefix(h.url, "nats://")).exits(2).says("in use")
	h.kill()
	h.solve(hard).exits(2).says("cannot reach the hub")
}
