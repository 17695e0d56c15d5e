package cli

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/taquin/taquin/internal/app/server"
)

var writeFlags = flag.Bool("write-flags", false, "write docs/flags.md from the commands")

// readManual goes to the repository's root, and returns the text of each page by its path.
func readManual(t *testing.T) map[string]string {
	t.Chdir("../../..")
	paths, err := filepath.Glob("docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("there is no manual: ", err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, "README.md", "CHANGELOG.md", "CONTRIBUTING.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.ToSlash(path)] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return pages
}

// A command after "$ " must print the lines below it. "…" stands for any text, and a leading space continues a line of JSON.
func TestManualShowsTrueOutput(t *testing.T) {
	if testing.Short() {
		t.Skip("builds tables")
	}
	example := regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`\n].*\n|\n)*)")
	for path, text := range readManual(t) {
		examples := example.FindAllStringSubmatch(text, -1)
		if all := regexp.MustCompile(`(?m)^ *\$ `).FindAllString(text, -1); len(all) != len(examples) {
			t.Errorf("%s has an indented example, which would not be run", path)
		}
		for _, found := range examples {
			shown := strings.ReplaceAll(strings.TrimSpace(found[2]), ",\n \"", `,"`)
			pattern := strings.NewReplacer("…\n", "(?s:.*)", "\n…", "(?s:.*)", "…", "(?s:.*)").Replace(regexp.QuoteMeta(shown))
			if got := strings.TrimSpace(runExample(t, found[1])); !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
				t.Errorf("%s: %s prints\n%s\nand not\n%s", path, found[1], got, shown)
			}
		}
	}
}

// runExample runs a pipeline of taquin commands, or a request by curl, and returns its output.
func runExample(t *testing.T, line string) (output string) {
	for command := range strings.SplitSeq(line, " | ") {
		var words []string
		for _, word := range regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(command, -1) {
			words = append(words, word[1]+word[2]+word[3])
		}
		switch {
		case words[0] == "taquin":
			output = run(t, output, words[1:]...).stdout
		case words[0] == "curl" && len(words) == 4:
			s, response := server.New(server.Config{}), httptest.NewRecorder()
			s.ServeHTTP(response, httptest.NewRequest(http.MethodPost, words[3], strings.NewReader(words[2])))
			s.Close()
			output = response.Body.String()
		default:
			t.Fatalf("%s cannot be run", command)
		}
	}
	return output
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	pages, targets := readManual(t), map[string]bool{}
	punctuation := regexp.MustCompile(`[^\pL\pN -]`)
	for path, text := range pages {
		for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
			targets[path+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")] = true
		}
		if strings.HasPrefix(path, "docs/") && !strings.Contains(pages["README.md"], "("+path+")") {
			t.Errorf("the README does not list %s", path)
		}
	}
	for path, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`).FindAllStringSubmatch(text, -1) {
			file := path
			if link[1] != "" {
				file = filepath.ToSlash(filepath.Join(filepath.Dir(path), link[1]))
			}
			if _, err := os.Stat(file); err != nil || link[2] != "" && !targets[file+link[2]] {
				t.Errorf("%s links to %s%s, which is not there", path, link[1], link[2])
			}
		}
	}
}

const flagsHead = `# Flags

This list is generated from the commands, by ` + "`go test ./internal/app/cli -run Flags -write-flags`" + `.
A star marks a command that has the flag both alone and after ` + "`puzzle`" + `.

`

func TestManualListsTheFlags(t *testing.T) {
	const path = "docs/flags.md"
	pages, want := readManual(t), flagsHead+flagLines()
	if *writeFlags {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if pages[path] != want {
		t.Errorf("%s is out of date; run this test with -write-flags", path)
	}
}

// flagLines returns a line for each meaning of each flag, with the commands that have it.
func flagLines() string {
	commands := map[string][]string{}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		name := strings.TrimPrefix(cmd.CommandPath(), "taquin ")
		if !cmd.HasParent() {
			name = "all"
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(f)
			line := fmt.Sprintf("- `%s`: %s", strings.TrimSpace("--"+f.Name+" "+value), usage)
			if !f.Hidden {
				commands[line] = append(commands[line], name)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit((&app{out: newOutput(io.Discard, func() {})}).rootCommand())
	var list strings.Builder
	for _, line := range slices.Sorted(maps.Keys(commands)) {
		var names []string
		for _, name := range commands[line] {
			verb, isPuzzle := strings.CutPrefix(name, "puzzle ")
			if slices.Contains(commands[line], "puzzle "+name) {
				names = append(names, name+`\*`)
			} else if !isPuzzle || !slices.Contains(commands[line], verb) {
				names = append(names, name)
			}
		}
		fmt.Fprintf(&list, "%s — *%s*\n", line, strings.Join(names, ", "))
	}
	return list.String()
}
