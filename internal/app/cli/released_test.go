package cli

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/taquin/taquin/internal/app/server"
)

var release = flag.Bool("release", false, "add what is new to the released list")

// Scripts may rely on every line of the released list, so it only ever grows.
func TestReleasedCommandsFlagsRoutesAndFieldsRemain(t *testing.T) {
	const path = "testdata/released.txt"
	a := &app{out: newOutput(io.Discard, func() {})}
	have := slices.Concat(commandsAndFlags(a.rootCommand()), outputFields(t), routesAndFields(t))
	slices.Sort(have)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if _, ok := slices.BinarySearch(have, strings.TrimSpace(line)); !ok {
			t.Errorf("%s was released, and is gone", strings.TrimSpace(line))
		}
	}
	if *release && !t.Failed() {
		if err := os.WriteFile(path, []byte(strings.Join(slices.Compact(have), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func commandsAndFlags(cmd *cobra.Command) []string {
	lines := []string{cmd.CommandPath()}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { lines = append(lines, cmd.CommandPath()+" --"+f.Name) })
	for _, sub := range cmd.Commands() {
		lines = append(lines, commandsAndFlags(sub)...)
	}
	return lines
}

func outputFields(t *testing.T) (lines []string) {
	for _, command := range []string{
		"solve 123405786", "solve 123456870", "solve 123405786 --all", "solve 123405786 --algorithm astar",
		"check 123456870", "verify 123405786 LU", "improve 123405786 LRLU", "compare 123405786",
		"scramble --size 3x3 --distance 4", "census --size 2x2", "perm rank 132", "perm unrank 1 --of 123",
		"puzzle info lrx:4", "puzzle census lrx:4", "puzzle solve magic-square", "puzzle scramble lrx:4", "puzzle list",
	} {
		for field := range run(t, "", append(strings.Fields(command), "--json")...).records()[0] {
			lines = append(lines, "output of "+command+": "+field)
		}
	}
	return lines
}

func routesAndFields(t *testing.T) (lines []string) {
	s, response := server.New(server.Config{}), httptest.NewRecorder()
	defer s.Close()
	s.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/api/v1/openapi.json", nil))
	var document struct {
		Paths      map[string]map[string]any
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	if err := json.Unmarshal(response.Body.Bytes(), &document); err != nil {
		t.Fatal(err)
	}
	for route, methods := range document.Paths {
		for method := range methods {
			lines = append(lines, "route "+method+" "+route)
		}
	}
	for name, schema := range document.Components.Schemas {
		for field := range schema.Properties {
			lines = append(lines, "schema "+name+": "+field)
		}
	}
	return lines
}
