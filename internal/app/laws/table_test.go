package laws

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/taquin/taquin/internal/app/cli"
)

// columns names the subjects that stand for each column of the table in docs/kinds.md.
var columns = map[string][]string{
	"Ordinary board": {"ordinary,single", "labels,single"},
	"Variant":        {"walls,single", "identical,single", "open,single", "mixed,single"},
	"Blocks":         {"blocks,piece", "cars,slide", "tiles,single"},
	"General puzzle": {"general,powers", "orientations,powers", "repeated,powers", "goals,powers", "oneway,powers"},
}

// readTable returns the header and rows of the table of verbs, and the commands that are said to take no puzzle.
func readTable(t *testing.T) (header []string, rows [][]string, others []string) {
	text, err := os.ReadFile("../../../docs/kinds.md")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		cells := regexp.MustCompile(` *\| *`).Split(strings.Trim(line, "| \r\n"), -1)
		switch {
		case cells[0] == "Verb":
			header = cells
		case header != nil && strings.HasPrefix(line, "| `"):
			cells[0] = strings.Trim(cells[0], "`")
			rows = append(rows, cells)
		case strings.HasPrefix(line, "These commands take no puzzle"):
			for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(line, -1) {
				others = append(others, name[1])
			}
		}
	}
	return header, rows, others
}

func TestTableOfKindsIsTrue(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	header, rows, _ := readTable(t)
	if len(header) != len(columns)+1 {
		t.Fatalf("the table's columns are %q", header)
	}
	hub := startCluster(t)
	for _, row := range rows {
		if len(row) != len(header) {
			t.Fatalf("%s has %d cells", row[0], len(row))
		}
		for i := 1; i < len(header); i++ {
			ticked := row[i] == "✓"
			if !ticked && len(strings.Fields(row[i])) < 3 || columns[header[i]] == nil {
				t.Errorf("%s, %s: the cell has no reason, or the column no subjects", row[0], header[i])
			}
			for _, name := range columns[header[i]] {
				s := kinds[slices.IndexFunc(kinds, func(s *subject) bool { return s.name == name })]
				args := cellArguments(t, s, strings.ReplaceAll(row[0], "URL", hub))
				status, _, messages := command(t, "", args...)
				// play looks for its terminal last, when it has accepted the puzzle.
				works := status == 0 || strings.Contains(messages, "play needs a terminal")
				if works != ticked || !works && status != 2 {
					t.Errorf("%s, %s: the cell says %q, but %q exits with %d: %s", row[0], name, row[i], args, status, messages)
				}
			}
		}
	}
}

// cellArguments returns the command line that puts a verb of the table to a subject.
func cellArguments(t *testing.T, s *subject, verb string) []string {
	name, flags, _ := strings.Cut(verb, " --")
	request, state := maps.Clone(s.puzzle), s.samples()[1]
	delete(request, "quarter")
	delete(request, "metric")
	if name == "scramble" {
		maps.Copy(request, s.dealing)
	}
	if !slices.Contains([]string{"scramble", "census", "info", "tables build"}, name) {
		request[s.stateField] = state
	}
	if slices.Contains([]string{"verify", "improve", "apply"}, name) {
		request["moves"] = s.solutions(state, 0)[0]
	}
	args := arguments(t, s.route+strings.ReplaceAll(name, " ", "/"), request)
	if flags != "" {
		args = append(args, strings.Fields("--"+flags)...)
	}
	return args
}

// startCluster runs a hub and a worker until the test ends, and returns the hub's address.
func startCluster(t *testing.T) string {
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	output, stdout := io.Pipe()
	defer output.Close()
	running.Go(func() {
		defer stdout.Close()
		cli.Run(ctx, []string{"hub", "--listen=127.0.0.1:0", "--json"}, strings.NewReader(""), stdout, io.Discard)
	})
	var hub struct{ URL string }
	if err := json.NewDecoder(output).Decode(&hub); err != nil {
		t.Fatal("the hub did not start: ", err)
	}
	running.Go(func() {
		cli.Run(ctx, []string{"worker", "--cluster", hub.URL, "--threads=1"}, strings.NewReader(""), io.Discard, io.Discard)
	})
	return hub.URL
}

func TestTableOfKindsHasEveryCommand(t *testing.T) {
	_, rows, named := readTable(t)
	for _, row := range rows {
		name, _, _ := strings.Cut(row[0], " --")
		named = append(named, name, "puzzle "+name)
	}
	var check func(path ...string)
	check = func(path ...string) {
		name := strings.Join(path, " ")
		if slices.Contains(named, name) || name == "help" || name == "completion" {
			return
		}
		_, help, _ := command(t, "", append(path, "--help")...)
		_, list, isGroup := strings.Cut(help, "Available Commands:\n")
		if !isGroup {
			t.Errorf("docs/kinds.md lacks the command %q", name)
		}
		list, _, _ = strings.Cut(list, "\n\n")
		for line := range strings.Lines(list) {
			check(slices.Concat(path, strings.Fields(line)[:1])...)
		}
	}
	check()
}
