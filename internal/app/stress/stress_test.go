// Package stress feeds seeded input, valid and mutated, to every command and route.
//
// It knows only what the manual shows: arguments, files, exit statuses and JSON. Each case has
// processes and a folder of its own, so a crash, a hang or runaway memory belongs to one case,
// and that case can be run again alone. CONTRIBUTING.md has the commands.
package stress

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/app/cli"
)

var (
	duration = flag.Duration("stress.for", 0, "try new seeds, with inputs up to the size limits, for this long")
	seedFlag = flag.Uint64("stress.seed", 0, "the first seed (default 1, or with -stress.for a random one)")
	only     = flag.String("stress.only", "", "run only the generators whose names match this regular expression")
	caseFlag = flag.String("stress.case", "", "run only this case, named SEED:GENERATOR:NUMBER as in the log, and keep its files")
	binary   = flag.String("stress.binary", "", "the absolute path of a taquin to test in place of this source")
)

// quickSeed is the seed of the default run. It alone leaves out the inputs that take seconds.
const quickSeed = 1

// asProduct is the environment variable that makes the test binary act as taquin.
const asProduct = "TAQUIN_STRESS_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(asProduct) != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

// A generator makes valid input for one command, or for one route if its name begins with a slash.
type generator struct {
	name  string
	cases int // for each seed; those with odd numbers are mutated
	fill  func(*trial)
}

func allGenerators() []generator { return slices.Concat(commands, routes) }

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("the short tests also run under emulators, where a binary cannot start itself")
	}
}

func TestStress(t *testing.T) {
	skipIfShort(t)
	seed := *seedFlag
	switch {
	case *caseFlag != "":
		_, err := fmt.Sscanf(*caseFlag, "%d:", &seed)
		if err != nil {
			t.Fatalf("-stress.case: %v", err)
		}
	case seed == 0 && *duration > 0:
		seed = quickSeed + 1 + rand.Uint64N(1e9)
	case seed == 0:
		seed = quickSeed
	}
	end := time.Now().Add(*duration)
	runSeed(t, seed)
	for time.Now().Before(end) {
		seed++
		runSeed(t, seed)
	}
}

// runSeed runs the chosen cases of one seed, one at a time.
func runSeed(t *testing.T, seed uint64) {
	chosen := regexp.MustCompile(*only)
	var ran, failed int
	var total, longest time.Duration
	var slowest string
	for _, g := range allGenerators() {
		for number := range g.cases {
			name := fmt.Sprintf("%d:%s:%d", seed, g.name, number)
			if !chosen.MatchString(g.name) || (*caseFlag != "" && *caseFlag != name) {
				continue
			}
			c := newTrial(name, g, seed != quickSeed, number%2 == 1)
			box := newSandbox(t)
			err := box.try(c)
			ran++
			total += box.used
			if box.used > longest {
				longest, slowest = box.used, name
			}
			switch {
			case err != nil:
				failed++
				t.Errorf("-stress.case '%s' failed; its files are in %s\n%s%v", name, box.dir, box.log.String(), err)
			case *caseFlag != "":
				t.Logf("its files are in %s\n%s", box.dir, box.log.String())
			default:
				box.remove()
			}
		}
	}
	if ran == 0 {
		t.Fatal("no case has that name")
	}
	t.Logf("seed %d: %d cases, %d failed, %.1f s of processor time; the most was %.1f s, for '%s'",
		seed, ran, failed, total.Seconds(), longest.Seconds(), slowest)
}

func TestEveryCommandAndRouteHasAGenerator(t *testing.T) {
	skipIfShort(t)
	box := newSandbox(t)
	defer box.remove()
	offered := slices.Concat(listCommands(t, box), listRoutes(t, box))
	var covered []string
	for _, g := range allGenerators() {
		covered = append(covered, g.name)
		if !slices.Contains(offered, g.name) {
			t.Errorf("%q has a generator, but is no command or route", g.name)
		}
	}
	for _, name := range offered {
		if !slices.Contains(covered, name) {
			t.Errorf("%q has no generator", name)
		}
	}
}

// listCommands returns the commands at or below a path that have no subcommands, as --help lists them.
func listCommands(t *testing.T, box *sandbox, path ...string) []string {
	help, err := box.run(nil, slices.Concat(path, []string{"--help"})...)
	if err != nil {
		t.Fatal(err)
	}
	_, list, found := strings.Cut(help.output, "Available Commands:\n")
	if !found {
		return []string{strings.Join(path, " ")}
	}
	list, _, _ = strings.Cut(list, "\n\n")
	var names []string
	for line := range strings.Lines(list) {
		names = append(names, listCommands(t, box, slices.Concat(path, strings.Fields(line)[:1])...)...)
	}
	return names
}

// listRoutes returns the paths of the server's OpenAPI document.
func listRoutes(t *testing.T, box *sandbox) []string {
	url, err := box.listen("serve")
	if err != nil {
		t.Fatal(err)
	}
	reply, err := request(t.Context(), http.MethodGet, url+apiRoot+"/openapi.json", "")
	if err != nil {
		t.Fatal(err)
	}
	var document struct{ Paths map[string]any }
	err = json.Unmarshal([]byte(reply.output), &document)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for path := range maps.Keys(document.Paths) {
		names = append(names, strings.TrimPrefix(path, "/"+apiRoot))
	}
	return names
}
