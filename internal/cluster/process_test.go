//go:build unix

package cluster_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/app/cli"
	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/notation"
	"github.com/taquin/taquin/search"
)

// Two of Korf's 15-puzzles, with their published lengths for the goal first.
const (
	hard, hardLength   = "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4", 65
	other, otherLength = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57

	// patience ends a test that hangs. No test that passes waits for it.
	patience = 60 * time.Second
)

// TestMain makes the test binary the taquin command when $TAQUIN_TEST_ROLE is set.
// Its proofs count as long from the start, and a role makes it a worker that misbehaves.
func TestMain(m *testing.M) {
	role, child := os.LookupEnv("TAQUIN_TEST_ROLE")
	if !child {
		os.Exit(m.Run())
	}
	pace := proof.DefaultPace()
	pace.Long, pace.SmallestTask, pace.LargestTask = 20_000, 10_000, 50_000
	pace.SaveEvery = 20 * time.Millisecond
	if role == "" {
		os.Exit(cli.MainAtPace(pace))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	engine, _ := cluster.NewEngine(search.Config{Threads: 1})
	note := func(text string) { fmt.Fprintln(os.Stderr, text) }
	url := os.Args[slices.Index(os.Args, "--cluster")+1]
	threads, _ := strconv.Atoi(os.Args[len(os.Args)-1]) // the last --threads
	note(cluster.Worker{Access: cluster.Access{URL: url}, Engine: &roleEngine{Engine: engine, role: role}, Threads: max(threads, 1), Pace: pace, Note: note}.Run(ctx).Error())
	os.Exit(130)
}

type roleEngine struct {
	cluster.Engine
	role  string
	tasks atomic.Int64
}

func (r *roleEngine) Work(ctx context.Context, b, goal board.Board, s proof.Subject, units []proof.Path) (proof.Outcome, error) {
	switch task := r.tasks.Add(1); {
	case r.role == "fails":
		return proof.Outcome{}, errors.New("a made-up fault")
	case r.role == "lies":
		return proof.Outcome{Solution: []int{int(board.Up)}}, nil
	case r.role == "hangs" && task == 3:
		fmt.Fprintln(os.Stderr, "in a unit")
		<-ctx.Done()
		fmt.Fprintln(os.Stderr, "out of the unit")
		return proof.Outcome{}, ctx.Err()
	case r.role == "waits" && task == 3: // for a line of input
		fmt.Fprintln(os.Stderr, "in a unit")
		_, _ = fmt.Scanln()
		fmt.Fprintln(os.Stderr, "out of the unit")
	}
	return r.Engine.Work(ctx, b, goal, s, units)
}

type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// process is a real taquin, which ends with the test at the latest.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdin          *os.File
	stdout, stderr transcript
	ended          chan struct{}
}

// start runs a command with a cache of its own, unless env names one.
func start(t *testing.T, role string, env []string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.Command(os.Args[0], args...), ended: make(chan struct{})}
	p.cmd.Env = append(append(os.Environ(), "TAQUIN_TEST_ROLE="+role, "TAQUIN_CLUSTER_TOKEN=", "TAQUIN_CACHE="+t.TempDir()), env...)
	in, stdin, err := os.Pipe()
	must(t, err)
	defer in.Close()
	p.stdin, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, in, &p.stdout, &p.stderr
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.kill()
		stdin.Close()
		if t.Failed() || strings.Contains(p.stderr.String(), "DATA RACE") {
			t.Errorf("%.200s\nstdout: %.2000s\nstderr: %s", fmt.Sprint(args), &p.stdout, &p.stderr)
		}
	})
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func (p *process) signal(s syscall.Signal) *process {
	_ = p.cmd.Process.Signal(s)
	return p
}

func (p *process) kill() { <-p.signal(syscall.SIGKILL).ended }

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) says(text string) *process {
	p.t.Helper()
	eventually(p.t, "it says "+text, func() bool { return !p.running() || strings.Contains(p.stderr.String(), text) })
	if !strings.Contains(p.stderr.String(), text) {
		p.t.Fatalf("it ended without saying %q", text)
	}
	return p
}

func (p *process) exits(code int) *process {
	p.t.Helper()
	eventually(p.t, "it exits", func() bool { return !p.running() })
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("exit status %d, want %d", got, code)
	}
	return p
}

type row struct {
	Board, Goal, Moves, Error string
	Stopped                   string
	Length                    int
	LowerBound                int `json:"lower_bound"`
	Optimal                   bool
	Nodes                     int64
}

func (p *process) rows() (rows []row) {
	p.t.Helper()
	for line := range strings.Lines(p.stdout.String()) {
		var r row
		must(p.t, json.Unmarshal([]byte(line), &r))
		rows = append(rows, r)
	}
	return rows
}

// proves checks that the command ends with proofs of these lengths, and replays them.
func (p *process) proves(lengths ...int) []row {
	p.t.Helper()
	rows := p.exits(0).rows()
	if len(rows) != len(lengths) {
		p.t.Fatalf("%d results, want %d", len(rows), len(lengths))
	}
	for i, r := range rows {
		b, err := board.Parse(r.Board)
		must(p.t, err)
		moves, err := notation.Tile.Parse(r.Moves, b)
		must(p.t, err)
		if end, _ := b.Apply(moves...); end.String() != r.Goal || !r.Optimal || len(moves) != lengths[i] || r.LowerBound != lengths[i] {
			p.t.Errorf("%+v, want a proof of %d", r, lengths[i])
		}
	}
	return rows
}

// hub is a running hub, with the test's own connection to it.
type hub struct {
	*process
	url, store string
	js         jetstream.JetStream
}

func startHub(t *testing.T, args ...string) *hub {
	h := &hub{store: t.TempDir()}
	h.listen(t, "127.0.0.1:0", args...)
	return h
}

func (h *hub) listen(t *testing.T, address string, args ...string) {
	t.Helper()
	h.process = start(t, "", nil, append([]string{"hub", "--json", "--listen", address, "--store", h.store}, args...)...)
	eventually(t, "the hub listens", func() bool { return !h.running() || strings.HasSuffix(h.stdout.String(), "\n") })
	var ready struct{ URL string }
	must(t, json.Unmarshal([]byte(h.stdout.String()), &ready))
	h.url = ready.URL
}

func (h *hub) restart() { h.listen(h.t, strings.TrimPrefix(h.url, "nats://")) }

func (h *hub) client() jetstream.JetStream {
	if h.js == nil {
		nc, err := nats.Connect(h.url, nats.MaxReconnects(-1), nats.ReconnectWait(20*time.Millisecond))
		must(h.t, err)
		h.t.Cleanup(nc.Close)
		h.js, err = jetstream.New(nc)
		must(h.t, err)
	}
	return h.js
}

// impatientHub has the acknowledgement wait cut short, as an operator could.
func impatientHub(t *testing.T, ackWait time.Duration) *hub {
	h := startHub(t)
	h.solve("1 0/2 3").proves(1) // makes the queue
	config := h.queue().Config
	config.AckWait = ackWait
	_, err := h.client().UpdateConsumer(t.Context(), "TAQUIN_TASKS", config)
	must(t, err)
	return h
}

func (h *hub) queue() *jetstream.ConsumerInfo {
	queue, err := h.client().Consumer(h.t.Context(), "TAQUIN_TASKS", "workers")
	must(h.t, err)
	return queue.CachedInfo()
}

// stored counts a stream's subjects that match a pattern; -1 if the hub does not say.
func (h *hub) stored(stream, pattern string) int {
	s, err := h.client().Stream(h.t.Context(), stream)
	if err != nil {
		return -1
	}
	info, err := s.Info(h.t.Context(), jetstream.WithSubjectFilter(pattern))
	if err != nil {
		return -1
	}
	return len(info.State.Subjects)
}

func (h *hub) records(kind string) int {
	return h.stored("KV_TAQUIN_JOBS", "$KV.TAQUIN_JOBS."+kind+".>")
}

func (h *hub) empties() {
	h.t.Helper()
	eventually(h.t, "the hub is empty", func() bool { return h.stored("TAQUIN_TASKS", ">") == 0 && h.stored("KV_TAQUIN_JOBS", ">") == 0 })
}

func (h *hub) worker(role string, args ...string) *process {
	return start(h.t, role, nil, append([]string{"worker", "--cluster", h.url, "--threads", "1"}, args...)...)
}

func solveArgs(input string, args ...string) []string {
	return append([]string{"solve", input, "--goal", "first", "--optimal", "--json", "--threads", "1"}, args...)
}

func (h *hub) solve(input string, args ...string) *process {
	return start(h.t, "", nil, solveArgs(input, append([]string{"--cluster", h.url}, args...)...)...)
}

func writeFile(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}
