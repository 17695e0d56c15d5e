package stress

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The watchdog's limits are far above what any case needs, so that a slow machine does not meet them.
const (
	hangAfter  = 3 * time.Minute
	mostBytes  = 768 << 20 // of memory, and of output: six times the greatest --memory of a case
	watchEvery = 5 * time.Millisecond
)

const apiRoot = "api/v1"

// A sandbox holds the folder and the processes of one case.
type sandbox struct {
	t       *testing.T
	dir     string
	log     strings.Builder // what was run, for the report of a failure
	started int
	daemons []*process
	used    time.Duration // processor time of the processes that have ended
}

// A process is the product, running under a watchdog.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr string // the names of files
	done           chan struct{}
	killedFor      error
}

func newSandbox(t *testing.T) *sandbox {
	dir, err := os.MkdirTemp("", "taquin-stress-") // not t.TempDir, since a failure's files are kept
	if err != nil {
		t.Fatal(err)
	}
	return &sandbox{t: t, dir: dir}
}

func (s *sandbox) remove() {
	err := errors.Join(s.stopDaemons(), os.RemoveAll(s.dir))
	if err != nil {
		s.t.Error(err)
	}
}

// try runs a case, and returns what is wrong with its outcome.
func (s *sandbox) try(c *trial) error {
	var err error
	switch {
	case c.isRoute():
		err = s.tryRequests(c.global, c)
	case c.requests != nil:
		err = s.tryRequests(c.global, c.requests...)
	default:
		err = s.tryCommand(c)
	}
	return errors.Join(err, s.stopDaemons())
}

func (s *sandbox) tryCommand(c *trial) error {
	for _, args := range c.before {
		_, err := s.run(nil, slices.Concat(args, c.global)...)
		if err != nil {
			return err
		}
	}
	if c.cluster {
		url, err := s.listen("hub")
		if err != nil {
			return err
		}
		s.daemons = append(s.daemons, s.start(nil, slices.Concat([]string{"worker", "--cluster", url}, c.global)...))
		c.fix("cluster", url)
	}
	args, files := c.commandLine()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s.write(name, files[name])
	}
	attach := func(cmd *exec.Cmd) { cmd.Stdin = strings.NewReader(files["-"]) }
	if c.keys != nil {
		terminal, err := openTerminal()
		if errors.Is(err, errors.ErrUnsupported) {
			return nil
		} else if err != nil {
			return err
		}
		defer terminal.Close()
		fmt.Fprintf(&s.log, "keys: %q\n", c.keys)
		go terminal.press(c.keys)
		attach = terminal.attach
	}
	got, err := s.run(attach, args...)
	if err != nil {
		return err
	}
	return c.judgeCommand(got)
}

// tryRequests sends requests all at once to a new server, which must still answer afterwards.
func (s *sandbox) tryRequests(flags []string, requests ...*trial) error {
	url, err := s.listen("serve", flags...)
	if err != nil {
		return err
	}
	errs := make([]error, len(requests))
	var clients sync.WaitGroup
	for i, c := range requests {
		s.write(fmt.Sprintf("request-%d.json", i), c.body)
		clients.Go(func() {
			ctx, cancel := context.WithTimeout(s.t.Context(), cmp.Or(c.patience, hangAfter))
			defer cancel()
			got, err := request(ctx, http.MethodPost, url+apiRoot+c.name, c.body)
			if err == nil {
				err = c.judgeReply(got)
			} else if c.patience > 0 {
				return
			}
			if err != nil {
				errs[i] = fmt.Errorf("request %d, to %s: %w", i, c.name, err)
			}
		})
	}
	clients.Wait()
	_, err = request(s.t.Context(), http.MethodGet, url, "")
	return errors.Join(errors.Join(errs...), err)
}

func request(ctx context.Context, method, url, body string) (outcome, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return outcome{}, err
	}
	req.Close = true
	reply, err := http.DefaultClient.Do(req)
	if err != nil {
		return outcome{}, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	return outcome{status: reply.StatusCode, output: string(text)}, err
}

func (s *sandbox) write(name, text string) {
	if s.log.Len() < 1000 { // the rest can be seen in the folder
		fmt.Fprintf(&s.log, "%s: %.400q\n", name, text)
	}
	err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600)
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sandbox) create(name string) *os.File {
	file, err := os.Create(filepath.Join(s.dir, fmt.Sprintf("%s-%d", name, s.started)))
	if err != nil {
		s.t.Fatal(err)
	}
	return file
}

// start starts the product in the sandbox, which is also its home and its cache. attach, if not nil, connects its input.
func (s *sandbox) start(attach func(*exec.Cmd), args ...string) *process {
	fmt.Fprintf(&s.log, "taquin %.400q\n", args)
	s.started++
	self, err := os.Executable()
	if err != nil {
		s.t.Fatal(err)
	}
	stdout, stderr := s.create("stdout"), s.create("stderr")
	cmd := exec.CommandContext(s.t.Context(), cmp.Or(*binary, self), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, stdout, stderr
	cmd.Env = append(os.Environ(), asProduct+"=1", "TERM=xterm-256color", "TAQUIN_CLUSTER_TOKEN=")
	for _, name := range []string{"TAQUIN_CACHE", "HOME", "XDG_CONFIG_HOME", "AppData"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(s.dir, "home"))
	}
	endWithTest(cmd)
	if attach != nil {
		attach(cmd)
	}
	err = cmd.Start()
	if err != nil {
		s.t.Fatal(err)
	}
	p := &process{cmd: cmd, stdout: stdout.Name(), stderr: stderr.Name(), done: make(chan struct{})}
	go func() {
		p.watch()
		stdout.Close()
		stderr.Close()
		close(p.done)
	}()
	return p
}

// watch waits for the process to end, and kills it if it passes a limit.
func (p *process) watch() {
	ended := make(chan error)
	go func() { ended <- p.cmd.Wait() }()
	began := time.Now()
	for p.killedFor == nil {
		select {
		case <-ended:
			return
		case <-time.After(watchEvery):
		}
		output, err := os.Stat(p.stdout)
		switch {
		case time.Since(began) > hangAfter:
			p.killedFor = errors.New("it hangs")
		case residentBytes(p.cmd.Process.Pid) > mostBytes:
			p.killedFor = errors.New("its memory runs away")
		case err == nil && output.Size() > mostBytes:
			p.killedFor = errors.New("its output runs away")
		}
	}
	_ = p.cmd.Process.Kill() // fails only if it has just ended
	<-ended
	p.killedFor = fmt.Errorf("%w, after %v of processor time", p.killedFor, p.cmd.ProcessState.UserTime())
}

// goStack matches the report of a panic or a fatal error, whether or not the process survived it.
var goStack = regexp.MustCompile(`goroutine \d+ .*\[|\.go:\d+|panic: |fatal error: |runtime error: `)

// wait returns the outcome of a process, or an error if it crashed or passed a limit.
func (s *sandbox) wait(p *process) (outcome, error) {
	<-p.done
	state := p.cmd.ProcessState
	s.used += state.UserTime() + state.SystemTime()
	stdout, outErr := os.ReadFile(p.stdout)
	stderr, errErr := os.ReadFile(p.stderr)
	got := outcome{status: state.ExitCode(), output: string(stdout), messages: string(stderr)}
	if goStack.Match(stderr) {
		return got, fmt.Errorf("it panics:\n%.1500s", stderr)
	}
	return got, errors.Join(p.killedFor, outErr, errErr)
}

func (s *sandbox) run(attach func(*exec.Cmd), args ...string) (outcome, error) {
	return s.wait(s.start(attach, args...))
}

// listen starts serve or hub on a free loopback port, and returns its address.
func (s *sandbox) listen(command string, flags ...string) (url string, err error) {
	p := s.start(nil, slices.Concat([]string{command, "--listen=127.0.0.1:0", "--json"}, flags)...)
	s.daemons = append(s.daemons, p)
	for {
		var address struct{ URL string }
		line, err := os.ReadFile(p.stdout)
		if err == nil && json.Unmarshal(line, &address) == nil {
			return address.URL, nil
		}
		select {
		case <-p.done:
			return "", fmt.Errorf("%s gave no address", command)
		case <-time.After(time.Millisecond):
		}
	}
}

// stopDaemons ends the servers and workers, which must have lived until now and reported no panic.
func (s *sandbox) stopDaemons() error {
	var errs []error
	for _, p := range slices.Backward(s.daemons) {
		select {
		case <-p.done:
			errs = append(errs, fmt.Errorf("%s died: %v", p.cmd.Args[1], p.cmd.ProcessState))
		default:
			_ = p.cmd.Process.Kill() // fails only if it has just ended
		}
		_, err := s.wait(p)
		errs = append(errs, err)
	}
	s.daemons = nil
	return errors.Join(errs...)
}
