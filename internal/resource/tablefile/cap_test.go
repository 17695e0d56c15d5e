package tablefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	smallSize = 1000
	smallFile = headerSize + smallSize
)

// cappedUser has room for so many small tables.
func cappedUser(dir string, tables int64) *user {
	u := newUser(dir)
	u.SetCap(tables*smallFile, 0)
	return u
}

// use obtains a small table, which starts with its name.
func (u *user) use(t *testing.T, name string, together ...string) {
	t.Helper()
	b, err := u.Obtain(t.Context(), budget.NewCores(1), Spec{Name: name, Size: smallSize}, func(table []byte) error {
		u.builds.Add(1)
		copy(table, name)
		return nil
	}, together...)
	if err != nil || !strings.HasPrefix(string(b.Bytes), name) {
		t.Errorf("%s has wrong contents (%v)", name, err)
	}
}

// age makes all that is in a folder an hour older, so that no test depends on the grain of the clock.
func age(t *testing.T, dir string) {
	t.Helper()
	for _, name := range filesIn(t, dir) {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err == nil {
			err = os.Chtimes(path, time.Time{}, info.ModTime().Add(-time.Hour))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// wantFiles checks that a folder holds just these tables, their locks, and the other files.
func wantFiles(t *testing.T, dir string, tables []string, others ...string) {
	t.Helper()
	want := slices.Clone(others)
	for _, name := range tables {
		want = append(want, name+".table", "locks/"+name+".lock")
	}
	slices.Sort(want)
	if got := slices.Sorted(slices.Values(filesIn(t, dir))); !slices.Equal(got, want) {
		t.Fatalf("the folder holds %v, want %v", got, want)
	}
}

func TestTheFolderHoldsWhatAPlainListOfRecentUsesDoes(t *testing.T) {
	const room = 3
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var recent []string
	for range 60 {
		u, name := cappedUser(dir, room), fmt.Sprint("t", rng.IntN(6))
		u.Has(Spec{Name: fmt.Sprint("t", rng.IntN(6)), Size: smallSize}) // a look is no use
		u.use(t, name)
		if read := u.builds.Load() == 0; read != slices.Contains(recent, name) || len(u.warnings) > 0 {
			t.Fatalf("%s after %v: %d builds, warnings %v", name, recent, u.builds.Load(), u.warnings)
		}
		recent = append(slices.DeleteFunc(recent, func(other string) bool { return other == name }), name)
		recent = recent[max(0, len(recent)-room):]
		wantFiles(t, dir, recent)
		age(t, dir)
	}
}

func TestAUseInMemoryCountsAndALowerCapHoldsAtOnce(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "c"} {
		cappedUser(dir, 3).use(t, name)
		age(t, dir)
	}
	newUser(dir).NoteUse("a")
	newUser(dir).NoteUse("not stored")
	cappedUser(dir, 2).use(t, "c")
	wantFiles(t, dir, []string{"a", "c"})
}

func TestOfASetAboveTheCapTheSamePartStays(t *testing.T) {
	dir, set := t.TempDir(), []string{"a", "b", "c"}
	for _, builds := range []int64{3, 1, 1} {
		u := cappedUser(dir, 2)
		for _, name := range set {
			u.use(t, name, set...)
		}
		if u.builds.Load() != builds || len(u.warnings) != 1 || !errors.Is(u.warnings[0], ErrUnkept) {
			t.Errorf("%d builds, want %d; warnings %v", u.builds.Load(), builds, u.warnings)
		}
		wantFiles(t, dir, set[:2])
	}
	cappedUser(dir, 2).obtain(t) // a table above the cap drives out nothing
	wantFiles(t, dir, set[:2])
}

func TestOnlyTheStoresOwnIdleFilesAreDropped(t *testing.T) {
	u := cappedUser(t.TempDir(), 1)
	table := string(Spec{Name: "old", Size: smallSize}.header(0)) + strings.Repeat("x", smallSize)
	stay := map[string]string{
		"checkpoints/00.checkpoint": table, "checkpoints/00.checkpoint.partial1": "", "hub/hub.lock": "",
		"notes.txt": table, "prices.table": "tea 3", "empty.table": "", "prices.table.partial": "tea", "my copy.table": table,
		"locks/mine.lock": "1234", "locks/notes": "", "busy.table.partial7": table, "locks/busy.lock": "",
	}
	leave := map[string]string{
		"old.table": table, "cut.table": table[:100], "killed.table.partial": table[:100], "new.table.partial12": "",
		"locks/killed.lock": "", "locks/gone.lock": "",
	}
	var others []string
	for _, files := range []map[string]string{stay, leave} {
		for name, text := range files {
			path := filepath.Join(u.dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
	for name := range stay {
		others = append(others, name)
	}
	unlock, err := u.files.Lock(t.Context(), "busy")
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	u.use(t, "new")
	wantFiles(t, u.dir, []string{"new"}, others...)
}

func TestManyUsersKeepToTheCap(t *testing.T) {
	const room = 3
	dir := t.TempDir()
	var all sync.WaitGroup
	for seed := range uint64(4) {
		all.Go(func() {
			u, rng := cappedUser(dir, room), rand.New(rand.NewPCG(seed, 0))
			for range 30 {
				u.use(t, fmt.Sprint("t", rng.IntN(8)))
			}
			if slices.ContainsFunc(u.warnings, func(err error) bool { return !errors.Is(err, ErrUnkept) }) {
				t.Error(u.warnings)
			}
		})
	}
	all.Wait()
	u := cappedUser(dir, room)
	u.use(t, "last")
	if entries, err := u.List(); err != nil || len(entries) > room || len(filesIn(t, dir)) != 2*len(entries) {
		t.Errorf("the folder holds %v (%v)", filesIn(t, dir), err)
	}
}

func TestALockHasOneHolderThoughItsFileComesAndGoes(t *testing.T) {
	d := folder(t.TempDir())
	var all sync.WaitGroup
	var holders atomic.Int64
	for range 4 {
		all.Go(func() {
			for range 500 {
				d.ifFree("table", func() error {
					defer holders.Add(-1)
					if holders.Add(1) > 1 {
						t.Error("two hold the lock")
					}
					_, err := os.ReadDir(string(d)) // a system call, in which the others run
					return err
				})
			}
		})
	}
	all.Wait()
}

func TestWhereTheCapComesFrom(t *testing.T) {
	for _, c := range []struct {
		variable             string
		wanted, memory, want int64
	}{
		{"", 0, 1, max(4<<30, budget.Memory(0))},
		{"", 0, 1 << 50, 1 << 50},
		{"1.5 GiB", 0, 1 << 50, 3 << 29},
		{"2GB", 7, 0, 7},
		{"lots", 0, 0, 0},
		{"0", 0, 0, 0},
		{"-1", 0, 0, 0},
	} {
		t.Setenv("TAQUIN_CACHE_SIZE", c.variable)
		u := newUser(t.TempDir())
		u.SetCap(c.wanted, c.memory)
		if got, err := u.Cap(); got != c.want || (err != nil) != (c.want == 0) {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}
