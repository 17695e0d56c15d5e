//go:build unix

package laws

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/taquin/taquin/search"
)

// This file times every verb on every kind through every interface. CONTRIBUTING.md says how to run it.

var (
	widthSeed = flag.Uint64("width.seed", 1, "the seed of BenchmarkWidth's puzzles")
	widthOnly = flag.String("width.only", "", "a regular expression for the rows of BenchmarkWidth, such as cli/klotski/solve")
	widthRow  = flag.String("width.row", "", "the file of the one row that this process is to time")
)

// workload is a kind of puzzle at one size.
type workload struct {
	name, route string
	// puzzle holds the fields of every request, and dealing those that scramble needs besides.
	puzzle, dealing fields
	// time limits each search, if the puzzle is too large for a proof.
	time float64
}

const klotski = "BAAC/BAAC/DEEF/DGHF/I..J"

var workloads = []workload{
	{name: "3x3", puzzle: fields{"size": "3x3"}, dealing: fields{"distance": "20"}},
	{name: "4x4", puzzle: fields{"size": "4x4"}, dealing: fields{"distance": "44"}},
	{name: "30x30", puzzle: fields{"size": "30x30"}, time: 0.005},
	{name: "3x3,multi", puzzle: fields{"size": "3x3", "metric": "multi"}},
	{name: "4x4,multi", puzzle: fields{"size": "4x4", "metric": "multi"}, dealing: fields{"distance": "34"}},
	{name: "3x3,variant", puzzle: fields{"goal": "1 1 2/2 3 3/? ? 0"}, dealing: fields{"distance": "10"}},
	{name: "4x4,walls", puzzle: fields{"goal": "1 2 3 4/5 6 = 7/8 9 10 11/12 13 14 0"}, dealing: fields{"distance": "44"}},
	{name: "cars", puzzle: fields{"pieces": "cars"}, dealing: fields{"size": "6x6", "distance": "8"}},
	{name: "klotski", puzzle: fields{"pieces": "blocks", "goal": "????/????/????/?AA?/?AA?"}, dealing: fields{"board": klotski, "distance": "40"}},
	{name: "cube222", route: "puzzle/", puzzle: fields{"puzzle": "cube222"}, dealing: fields{"distance": "8"}},
	{name: "pancake16", route: "puzzle/", puzzle: fields{"puzzle": "pancake:16"}, dealing: fields{"distance": "10"}},
	{name: "cube3", route: "puzzle/", puzzle: fields{"puzzle": "cube:3"}, dealing: fields{"distance": "6"}},
}

// widthVerbs gives the fields that each row adds to a state's. Its first word is the route.
var widthVerbs = []struct {
	name   string
	fields fields
}{
	{"solve", nil}, {"solve next", fields{"next": true}}, {"solve all", fields{"all": true, "limit": 20}}, {"verify", nil}, {"improve", nil},
	{"check", nil}, {"estimate", nil}, {"convert", nil}, {"render", fields{"format": "svg"}}, {"scramble", nil}, {"census", fields{"depth": 4}},
}

const (
	// dealt is how many states a workload has. A longer run goes round them.
	dealt = 40
	// The shorter of a row's two runs takes shortRun more than one item does, or has mostItems.
	shortRun, mostItems = 10 * time.Millisecond, 10_000
)

// row is what a process of its own times, so that the peak memory is that row's.
type row struct {
	Interface, Route, Cache string
	// Shared holds the fields that all items have.
	Shared fields
	Items  []fields
	// Deal, if set, names a workload to deal instead. A process begins with its parent's peak, so the parent does no work.
	Deal string
}

type timing struct {
	// First is the time of the first item, Short that of Count more, and Long that of ten times as many.
	First, Short, Long time.Duration
	Count              int
	Error              string
	States             []fields
}

func BenchmarkWidth(b *testing.B) {
	if *widthRow != "" {
		doRow(b, *widthRow)
		return
	}
	only, cache := regexp.MustCompile(*widthOnly), cmp.Or(os.Getenv("TAQUIN_CACHE"), b.TempDir())
	table := tabwriter.NewWriter(os.Stdout, 24, 0, 2, ' ', 0)
	for _, w := range workloads {
		var states []fields
		fmt.Fprintln(table, "\nrow\tfirst\teach\tpeak MiB\tgrowth at 10×")
		for _, verb := range widthVerbs {
			for _, way := range interfaces {
				name := fmt.Sprintf("%s/%s/%s", way.name, w.name, verb.name)
				if !only.MatchString(name) {
					continue
				}
				if states == nil {
					dealt, _ := row{Deal: w.name, Cache: cache}.inProcess(b)
					states = dealt.States
				}
				route, _, _ := strings.Cut(verb.name, " ")
				r := row{Interface: way.name, Route: w.route + route, Cache: cache}
				r.Shared, r.Items = w.requests(route, states)
				maps.Copy(r.Shared, verb.fields)
				if result := r.run(b); result != "" {
					fmt.Fprintf(table, "%s\t%s\n", name, result)
				}
			}
		}
		_ = table.Flush()
	}
}

// deal returns the workload's states, each with a solution.
func (w workload) deal(b *testing.B, cache string) (states []fields) {
	b.Setenv("TAQUIN_CACHE", cache)
	request, _ := w.requests("scramble", nil)
	request["count"], request["seed"] = dealt, *widthSeed
	_, text, _ := command(b, "", append(arguments(b, w.route+"scramble", request), "--json")...)
	request, _ = w.requests("solve", nil)
	status, text, messages := command(b, text, append(arguments(b, w.route+"solve", request), "-", "--json")...)
	if status != 0 {
		b.Fatalf("%s: %s", w.name, messages)
	}
	for line := range strings.Lines(text) {
		var state fields
		if err := json.Unmarshal([]byte(line), &state); err != nil {
			b.Fatal(err)
		}
		states = append(states, state)
	}
	return states
}

// requests returns the fields that a verb's requests share, and those of each.
func (w workload) requests(verb string, states []fields) (shared fields, items []fields) {
	shared = maps.Clone(w.puzzle)
	if !slices.Contains([]string{"solve", "verify", "improve", "census"}, verb) {
		delete(shared, "metric")
	}
	if w.time > 0 && slices.Contains([]string{"solve", "verify", "improve"}, verb) {
		shared["time"] = w.time
	}
	if verb == "scramble" {
		maps.Copy(shared, w.dealing)
	}
	for i, state := range states {
		item := fields{}
		for _, name := range []string{"board", "state", "moves"} {
			if value, given := state[name]; given && (name != "moves" || verb == "verify" || verb == "improve") {
				item[name] = value
			}
		}
		if verb == "scramble" {
			item = fields{"seed": fmt.Sprint(*widthSeed + uint64(i))}
		} else if verb == "census" && w.puzzle["pieces"] == nil {
			item = fields{}
		}
		items = append(items, item)
	}
	return shared, items
}

// inProcess does a row in a new process, and also returns that one's peak memory in MiB.
func (r row) inProcess(b *testing.B) (t timing, peak int64) {
	file := filepath.Join(b.TempDir(), "row")
	text, _ := json.Marshal(r)
	if err := os.WriteFile(file, text, 0o600); err != nil {
		b.Fatal(err)
	}
	process := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=Width", "-test.benchtime=1x", "-width.row="+file)
	if output, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%s %s: %v\n%s", r.Interface, r.Route, err, output)
	}
	text, _ = os.ReadFile(file)
	if err := json.Unmarshal(text, &t); err != nil {
		b.Fatal(err)
	}
	peak = int64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return t, peak
}

// run returns a row's columns, or "" if the interface or the kind lacks the verb.
func (r row) run(b *testing.B) string {
	t, peak := r.inProcess(b)
	if t.Count == 0 {
		return t.Error
	}
	each := max(t.Long-t.Short, t.Long/10).Seconds() * 1e6 / float64(9*t.Count)
	return fmt.Sprintf("%.1f ms\t%.1f µs\t%d\t%.1f", t.First.Seconds()*1e3, each, peak, float64(t.Long)/float64(t.Short))
}

// doRow reads a row from a file, and writes its result there.
func doRow(b *testing.B, file string) {
	var r row
	text, _ := os.ReadFile(file)
	if err := json.Unmarshal(text, &r); err != nil {
		b.Fatal(err)
	}
	var t timing
	if i := slices.IndexFunc(workloads, func(w workload) bool { return w.name == r.Deal }); i >= 0 {
		t.States = workloads[i].deal(b, r.Cache)
	} else {
		t = r.time(b)
	}
	text, _ = json.Marshal(t)
	if err := os.WriteFile(file, text, 0o600); err != nil {
		b.Fatal(err)
	}
}

// time uses processor time, which depends little on the machine's load, unless another process does the work.
func (r row) time(b *testing.B) (t timing) {
	way := slices.IndexFunc(interfaces, func(way way) bool { return way.name == r.Interface })
	answer := r.answerer(b, interfaces[way].open(b, search.Config{Threads: 1, Memory: 2 << 30, CacheDir: r.Cache}))
	began := time.Now()
	now := func() time.Duration {
		var used syscall.Rusage
		if interfaces[way].fixed || syscall.Getrusage(syscall.RUSAGE_SELF, &used) != nil {
			return time.Since(began)
		}
		return time.Duration(used.Utime.Nano() + used.Stime.Nano())
	}
	var err error
	clock := func(count int) time.Duration {
		before := now()
		if err == nil {
			err = answer(count)
		}
		return now() - before
	}
	t.First = clock(1)
	one := clock(1) // on the command line, this has the set-up again
	t.Count, t.Short = 1, one
	for t.Short < one+shortRun && t.Count < mostItems && err == nil {
		t.Count *= 3
		t.Short = clock(t.Count)
	}
	t.Long = clock(10 * t.Count)
	if errors.Is(err, errNoVerb) {
		return timing{}
	} else if err != nil {
		return timing{Error: fmt.Sprintf("%.100s", strings.Join(strings.Fields(err.Error()), " "))}
	}
	return t
}

// answerer returns a function that answers so many items. The command line gets them as one batch, if its verb takes one.
func (r row) answerer(b *testing.B, ask client) func(count int) error {
	request := func(i int) fields {
		all := maps.Clone(r.Shared)
		maps.Copy(all, r.Items[i%len(r.Items)])
		return all
	}
	switch verb := filepath.Base(r.Route); {
	case r.Route != verb && slices.Contains([]string{"check", "estimate", "convert"}, verb), verb == "estimate" && r.Shared["pieces"] != nil:
		return func(int) error { return errNoVerb }
	case verb == "scramble":
		return func(count int) error {
			for done := 0; done < count; done += mostDealt {
				batch := request(done / mostDealt)
				batch["count"] = min(mostDealt, count-done)
				if _, err := ask(b, r.Route, batch); err != nil {
					return err
				}
			}
			return nil
		}
	case r.Interface == "cli" && verb != "census" && verb != "render":
		return func(count int) error { return r.batch(b, count) }
	}
	return func(count int) error {
		for i := range count {
			if _, err := ask(b, r.Route, request(i)); err != nil {
				return err
			}
		}
		return nil
	}
}

// mostDealt is the most states that one request deals.
const mostDealt = 100

func (r row) batch(b *testing.B, count int) error {
	lines := make([]string, len(r.Items))
	for i, item := range r.Items {
		text, _ := json.Marshal(item)
		lines[i] = string(text) + "\n"
	}
	input := strings.Repeat(strings.Join(lines, ""), count/len(lines)) + strings.Join(lines[:count%len(lines)], "")
	b.Setenv("TAQUIN_CACHE", r.Cache)
	status, _, messages := command(b, input, append(arguments(b, r.Route, r.Shared), "-", "--json", "--threads=1")...)
	if status != 0 && status != 3 {
		return errors.New(messages)
	}
	return nil
}
