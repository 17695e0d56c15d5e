package laws

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/app/cli"
	"github.com/taquin/taquin/internal/app/server"
	"github.com/taquin/taquin/search"
)

// fields are those of a request to the HTTP API.
type fields map[string]any

// A client asks one interface for a route's JSON record. Its error wraps errRefused for bad
// input, errLimit for too little time or memory, or errNoVerb for a verb that it lacks.
type client func(t testing.TB, route string, request fields) ([]byte, error)

var (
	errRefused = errors.New("refused")
	errLimit   = errors.New("a limit came first")
	errNoVerb  = errors.New("this interface has no such verb for every kind")
)

// mostListed is the default limit of a list of solutions.
const mostListed = 1000

// way opens a client of one interface with a configuration, for as long as a test lasts.
type way struct {
	name string
	open func(testing.TB, search.Config) client
	// fixed is set if a client takes no configuration.
	fixed bool
}

var interfaces = []way{
	{name: "library", open: openLibrary},
	{name: "cli", open: openCommandLine},
	{name: "http", open: openHTTP},
	{name: "npm", open: openNPM, fixed: true},
	{name: "python", open: openPython},
}

// clients are those of one interface.
type clients struct {
	// ample keeps its tables in cache. starved has next to no memory.
	ample, starved client
	cache          string
	// fresh opens one with an empty cache, one thread and less memory.
	fresh func(*testing.T) client
}

func eachInterface(t *testing.T, test func(*testing.T, clients)) {
	cache := t.TempDir()
	for _, way := range interfaces {
		t.Run(way.name, func(t *testing.T) {
			if testing.Short() && way.name != "http" {
				t.Skip("one interface is enough for a short test")
			}
			ample := way.open(t, search.Config{Threads: 2, Memory: 1 << 30, CacheDir: cache})
			c := clients{ample, ample, cache, func(*testing.T) client { return ample }}
			if !way.fixed {
				c.starved = way.open(t, search.Config{Threads: 1, Memory: 64 << 10, CacheDir: t.TempDir()})
				c.fresh = func(t *testing.T) client {
					return way.open(t, search.Config{Threads: 1, Memory: 64 << 20, CacheDir: t.TempDir()})
				}
			}
			test(t, c)
		})
	}
}

// storeTables fills a cache with pattern databases for 4×4 boards.
func storeTables(t *testing.T, cache string) {
	t.Setenv("TAQUIN_CACHE", cache)
	for _, metric := range []string{"single", "multi"} {
		if status, _, messages := command(t, "", "tables", "build", "--size=4x4", "--memory=8MiB", "--metric="+metric); status != 0 {
			t.Fatal(messages)
		}
	}
}

func command(t testing.TB, input string, args ...string) (status int, output, messages string) {
	var stdout, stderr strings.Builder
	status = cli.Run(t.Context(), args, strings.NewReader(input), &stdout, &stderr)
	return status, stdout.String(), stderr.String()
}

// arguments returns the command line of a request. A puzzle's definition goes into a file.
func arguments(t testing.TB, route string, request fields) []string {
	args := strings.Split(route, "/")
	if definition, ok := request["definition"].(string); ok {
		file := path.Join(t.TempDir(), "puzzle")
		if err := os.WriteFile(file, []byte(definition), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, file)
	}
	for _, name := range []string{"puzzle", "board", "moves"} {
		if text, ok := request[name].(string); ok {
			args = append(args, text)
		}
	}
	for name, value := range request {
		switch name {
		case "definition", "puzzle", "board", "moves":
			continue
		case "move_style":
			name = "moves"
		case "time":
			value = time.Duration(value.(float64) * float64(time.Second))
		}
		args = append(args, fmt.Sprintf("--%s=%v", strings.ReplaceAll(name, "_", "-"), value))
	}
	return args
}

func openCommandLine(_ testing.TB, config search.Config) client {
	return func(t testing.TB, route string, request fields) ([]byte, error) {
		t.Setenv("TAQUIN_CACHE", config.CacheDir)
		args := append(arguments(t, route, request), fmt.Sprint("--threads=", config.Threads), fmt.Sprintf("--memory=%dKiB", config.Memory>>10))
		if path.Base(route) != "render" {
			args = append(args, "--json")
		}
		status, output, messages := command(t, "", args...)
		switch {
		case status == 2 && !strings.Contains(messages, "internal error"):
			return nil, fmt.Errorf("%w: %s", errRefused, messages)
		case status == 3 && (output == "" || strings.Contains(output, `"error":`)):
			return nil, fmt.Errorf("%w: %s", errLimit, messages)
		case status > 1 && status != 3:
			return nil, fmt.Errorf("exit status %d: %s", status, messages)
		case path.Base(route) == "render":
			return json.Marshal(fields{"text": output})
		case path.Base(route) == "scramble":
			return fmt.Appendf(nil, `{"states":[%s]}`, strings.ReplaceAll(strings.TrimSpace(output), "\n", ",")), nil
		}
		return []byte(output), nil
	}
}

// byStatus returns the body of an answer with an HTTP status, or its error.
func byStatus(status int, body []byte) ([]byte, error) {
	switch status {
	case http.StatusOK:
		return body, nil
	case http.StatusUnprocessableEntity:
		return nil, fmt.Errorf("%w: %s", errRefused, body)
	case http.StatusServiceUnavailable, http.StatusTooManyRequests:
		return nil, fmt.Errorf("%w: %s", errLimit, body)
	}
	return nil, fmt.Errorf("status %d: %s", status, body)
}

func openHTTP(t testing.TB, config search.Config) client {
	s := server.New(server.Config{Solver: config})
	t.Cleanup(func() { s.Close() })
	return func(t testing.TB, route string, request fields) ([]byte, error) {
		body, _ := json.Marshal(request)
		answer := httptest.NewRecorder()
		s.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost/api/v1/"+route, bytes.NewReader(body)))
		return byStatus(answer.Code, answer.Body.Bytes())
	}
}

const npmProgram = `
import { createInterface } from "node:readline";
import * as taquin from "taquin";
for await (const line of createInterface({ input: process.stdin })) {
  const { route, request } = JSON.parse(line);
  const method = taquin[route.replace(/\/(.)/g, (_, letter) => letter.toUpperCase())];
  const answer = await method(request).then((body) => ({ status: 200, body }), (error) => ({ status: error.status, body: error.message }));
  console.log(JSON.stringify(answer));
}`

func openNPM(t testing.TB, _ search.Config) client {
	node := exec.Command("node", "--input-type=module", "--eval", npmProgram)
	node.Dir = os.Getenv("TAQUIN_NPM") // a package can import itself by its name
	if node.Dir == "" {
		t.Skip("TAQUIN_NPM is not set")
	}
	return openProcess(t, node)
}

// openPython asks the package that the interpreter $TAQUIN_PYTHON has installed.
func openPython(t testing.TB, config search.Config) client {
	interpreter := os.Getenv("TAQUIN_PYTHON")
	if interpreter == "" {
		t.Skip("TAQUIN_PYTHON is not set")
	}
	python := exec.Command(interpreter, "../../../python/tests/laws_client.py", fmt.Sprint(config.Threads), fmt.Sprint(config.Memory))
	python.Env = append(os.Environ(), "TAQUIN_CACHE="+config.CacheDir)
	return openProcess(t, python)
}

// openProcess starts a program that reads a route and a request on each line, and writes a status and a body.
func openProcess(t testing.TB, program *exec.Cmd) client {
	program.Stderr = os.Stderr
	requests, errIn := program.StdinPipe()
	stdout, errOut := program.StdoutPipe()
	if err := errors.Join(errIn, errOut, program.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(requests.Close(), program.Wait()); err != nil {
			t.Error(err)
		}
	})
	answers := json.NewDecoder(stdout)
	return func(_ testing.TB, route string, request fields) ([]byte, error) {
		var answer struct {
			Status int
			Body   json.RawMessage
		}
		if err := errors.Join(json.NewEncoder(requests).Encode(fields{"route": route, "request": request}), answers.Decode(&answer)); err != nil {
			return nil, err
		}
		return byStatus(answer.Status, answer.Body)
	}
}

// TestOutputIsInput pipes what one command writes into the next.
func TestOutputIsInput(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	for _, s := range kinds {
		if s.puzzle["metric"] != nil || s.puzzle["wrong"] != nil {
			continue
		}
		// A board's goal must come through the pipe.
		puzzle := fields{}
		if s.route != "" {
			puzzle = s.puzzle
		}
		for _, format := range []string{"--json=false", "--json"} {
			_, text, _ := command(t, "", append(arguments(t, s.route+"scramble", s.puzzle), "--distance=3", "--count=2", "--seed=1", format)...)
			for _, verb := range []string{"solve", "improve", "verify"} {
				status, output, messages := command(t, text, append(arguments(t, s.route+verb, puzzle), "-", "--json")...)
				if status != 0 || strings.Count(output, `"length":3,`) != 2 {
					t.Fatalf("%s: %s of\n%sgives\n%s%s", s.name, verb, text, output, messages)
				}
				text = output
			}
			var last record
			if err := json.NewDecoder(strings.NewReader(text)).Decode(&last); err != nil || s.distance(s.own(last.Board+last.State, last.Labels)) != 3 {
				t.Errorf("%s: the labels are lost in %s", s.name, text)
			}
		}
	}
}
