package notation

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/dataset"
)

func entries(text string, options Options) (all []Entry, err error) {
	for entry, fault := range Read(strings.NewReader(text), options) {
		all, err = append(all, entry), errors.Join(err, fault)
	}
	return all, err
}

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPrincetonFiles(t *testing.T) {
	paths := dataset.Glob(t, "princeton", "puzzle*.txt")
	if len(paths) != 150 {
		t.Fatalf("%d files", len(paths))
	}
	for _, path := range paths {
		text := content(t, path)
		all, err := entries(text, Options{})
		if err != nil || len(all) != 1 {
			t.Fatalf("%s: %d entries, %v", path, len(all), err)
		}
		for cell, word := range strings.Fields(text)[1:] {
			if tile, _ := strconv.Atoi(word); all[0].Board.Tile(cell) != tile {
				t.Fatalf("%s: misread as %v", path, all[0].Board)
			}
		}
	}
}

func TestSchool42Files(t *testing.T) {
	for _, row := range dataset.Rows(t, "school42/index.tsv") {
		text := content(t, dataset.Path(t, "school42/"+row["file"]))
		all, err := entries(text, Options{})
		if valid := row["verdict"] == "valid" || row["why"] == "size line missing"; valid != (err == nil) {
			t.Errorf("%s (%s): %v", row["file"], row["why"], err)
		}
		if row["verdict"] != "valid" || err != nil {
			continue
		}
		b := all[0].Board
		if len(all) != 1 || board.Solvable(b, board.Snail(b.Size())) != (row["solvable_snail"] == "yes") {
			t.Errorf("%s: misread as %v", row["file"], b)
		}
		if snail := GoalName(all[0].Goal) == "snail"; snail != strings.Contains(text, "# This puzzle is") {
			t.Errorf("%s: goal %v", row["file"], all[0].Goal)
		}
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("id\tboard\r\né\t" + sample + "\r\n")
		if all, err := entries(text, Options{}); err != nil || all[0].Board.String() != sample || all[0].ID != "é" {
			t.Errorf("%v, %v", all, err)
		}
	}
}

func TestWhichGoalWins(t *testing.T) {
	first, _ := Options{}.ParseGoal("First")
	for _, c := range []struct {
		text  string
		given Goal
		want  string
	}{
		{sample, Goal{}, "last"},
		{"# This puzzle is solvable\n3\n1 2 3\n4 0 6\n7 5 8\n3\n1 2 3\n4 0 6\n7 5 8", Goal{}, "snail last"},
		{"1 2 3\n4 0 6\n7 5 8\n# This puzzle is unsolvable\n3\n1 2 3\n4 0 6\n7 5 8", Goal{}, "last snail"},
		{"# This puzzle is solvable\n" + sample, first, "first"},
		{"board,goal\n" + sample + ",snail\n" + sample + ",\n" + sample + ",012345678", Goal{}, "snail last first"},
		{"board,goal\n" + sample + ",nonsense", first, "first"},
		{`{"board":"1 2 3/4 5 0","goal":[0,1,2,3,4,5]}`, Goal{}, "first"},
	} {
		all, err := entries(c.text, Options{Goal: c.given})
		var names []string
		for _, entry := range all {
			if names = append(names, GoalName(entry.Goal)); entry.DefaultGoal != (GoalName(entry.Goal) == "last") {
				t.Errorf("%q: DefaultGoal is %v", c.text, entry.DefaultGoal)
			}
		}
		if got := strings.Join(names, " "); err != nil || got != c.want {
			t.Errorf("%q: goals %s, want %s (%v)", c.text, got, c.want, err)
		}
	}
}

// Random boards of random shapes, written one after another, come back as they were.
func TestRandomBatches(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	forms := []func(string) string{
		func(b string) string { return b },
		func(b string) string { return strings.ReplaceAll(b, "/", "\n") },
		func(b string) string { return strings.ReplaceAll(b, "/", "\n") + "\n" },
		func(b string) string { return "[[" + strings.ReplaceAll(b, "/", "]\n [") + "]]" },
		func(b string) string { return "|" + strings.NewReplacer("/", "|\n+--+\n|", " ", "|").Replace(b) + "|" },
		func(b string) string {
			b = strings.Replace("\n"+strings.NewReplacer("/", "\n", " ", "\t").Replace(b), "\t0", "\t", 1)
			return strings.Replace(b, "\n0", "\n", 1)[1:]
		},
	}
	for range 3000 {
		size, _ := board.NewSize(2+rng.IntN(8), 2+rng.IntN(8))
		form := forms[rng.IntN(len(forms))]
		var text, want []string
		for range 3 {
			b, _ := board.New(size, rng.Perm(size.Cells()))
			text, want = append(text, form(b.String())), append(want, b.String())
		}
		if all := "\n" + strings.Join(text, "\n") + "\n"; strings.Contains(all, "\n2\t\n") || strings.Contains(all, "\n\t2\n") {
			continue // this may be a size line
		}
		if got, messages := summary(strings.NewReader(strings.Join(text, "\n")), Options{}); got != strings.Join(want, " + ") {
			t.Fatalf("%s\ngave %s\n%s", strings.Join(text, "\n"), got, messages)
		}
	}
}

func TestAnswersBeforeTheInputEnds(t *testing.T) {
	for _, text := range []string{
		sample, "1 2 3 4 0 6 7 5 8", "123406758", "1 2 3\n4 0 6\n7 5 8\n", "3\n1 2 3\n4 0 6\n7 5 8\n", "[1,2,3,4,0,6,7,5,8]",
		"[[1,2,3],\n[4,0,6],[7,5,8]]", `{"board":"1230"}`, "board\n1230", "1 2 3\n4 5 0\n", "1\t2\t3\n4\t\t6\n7\t5\t8\n",
		"1 2 3 4 0 6 7 5 5",
	} {
		r, w := io.Pipe()
		go func() { _, _ = io.WriteString(w, text+"\n") }()
		watchdog := time.AfterFunc(5*time.Second, func() { w.Close() })
		for range Read(r, Options{Typed: true}) {
			break
		}
		if !watchdog.Stop() {
			t.Errorf("%q waited for more input", text)
		}
		w.Close()
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i], e.at = e.text[e.at], (e.at+1)%len(e.text)
	}
	return len(p), nil
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("reads many megabytes")
	}
	for _, source := range []io.Reader{
		&endless{text: "1 "}, &endless{text: "[\n"}, io.MultiReader(strings.NewReader("[\n"), &endless{text: "1,\n"}),
		io.MultiReader(strings.NewReader("(define (problem p)\n"), &endless{text: "(tile t_1) (tile t_2) ; and so on\n"}),
		strings.NewReader(strings.Repeat("[", 1e6)), strings.NewReader(strings.Repeat(`{"board":`, 1e6)),
	} {
		if _, messages := summary(source, Options{}); !strings.Contains(messages, ErrLimit.Error()) {
			t.Errorf("%.200s", messages)
		}
	}
}

func TestMemoryIsFlat(t *testing.T) {
	if testing.Short() {
		t.Skip("reads many boards")
	}
	count := 0
	for _, err := range Read(&endless{text: "1 2 3\n4 0 6\n7 5 8\n\n# comment\n"}, Options{}) {
		if count++; err != nil {
			t.Fatal(err)
		} else if count == 200_000 {
			var stats runtime.MemStats
			runtime.GC()
			if runtime.ReadMemStats(&stats); stats.HeapAlloc > 4<<20 {
				t.Errorf("%d bytes are held", stats.HeapAlloc)
			}
			break
		}
	}
}

// The rows before a failed read may be the top of a taller board.
func TestFailedReadGivesNoPartOfABoard(t *testing.T) {
	source := io.MultiReader(strings.NewReader(sample+"\n1 2 3\n4 5 0\n7 8"), iotest.ErrReader(errors.New("disk on fire")))
	if got, messages := summary(source, Options{}); got != sample+" + !4" || !strings.Contains(messages, "disk on fire") {
		t.Errorf("%s\n%s", got, messages)
	}
}
