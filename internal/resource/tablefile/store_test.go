package tablefile

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
)

var spec = Spec{Name: "sample", Version: 3, Size: 3<<20 + 8}

var contents = bytes.Repeat([]byte("12345678"), spec.Size/8)

// user is one process's view of a folder.
type user struct {
	*Store
	builds   atomic.Int64
	warnings []error
}

func newUser(dir string) *user {
	u := new(user)
	u.Store = NewStore(dir, func(err error) { u.warnings = append(u.warnings, err) })
	return u
}

func (u *user) obtain(t *testing.T) {
	t.Helper()
	b, err := u.Obtain(t.Context(), budget.NewCores(1), spec, func(table []byte) error {
		u.builds.Add(1)
		copy(table, contents)
		return nil
	})
	if err != nil || !bytes.Equal(b.Bytes, contents) {
		t.Errorf("wrong contents (%v)", err)
		return
	}
	b.Free()
}

func TestATableIsBuiltOnceAmongManyUsers(t *testing.T) {
	dir := t.TempDir()
	var all sync.WaitGroup
	var builds atomic.Int64
	for range 6 {
		all.Go(func() {
			u := newUser(dir)
			u.obtain(t)
			builds.Add(u.builds.Load())
		})
	}
	all.Wait()
	if builds.Load() != 1 || !newUser(dir).Has(spec) {
		t.Errorf("it was built %d times", builds.Load())
	}
}

func TestAnUnsoundFileIsRebuilt(t *testing.T) {
	flip := func(at int) func([]byte) []byte {
		return func(file []byte) []byte { file[at] ^= 1; return file }
	}
	for name, c := range map[string]struct {
		harm func(file []byte) []byte
		want error
	}{
		"empty":         {func([]byte) []byte { return nil }, ErrDamaged},
		"truncated":     {func(file []byte) []byte { return file[:len(file)/2] }, ErrDamaged},
		"lengthened":    {func(file []byte) []byte { return append(file, 0) }, ErrDamaged},
		"magic":         {flip(0), ErrDamaged},
		"format":        {flip(12), ErrOutdated},
		"version":       {flip(16), ErrOutdated},
		"byte order":    {flip(20), ErrOutdated},
		"size":          {flip(29), ErrDamaged},
		"hash":          {flip(30), ErrDamaged},
		"name":          {flip(38), ErrDamaged},
		"padding":       {flip(headerSize - 1), ErrDamaged},
		"the last byte": {flip(headerSize + spec.Size - 1), ErrDamaged},
	} {
		u := newUser(t.TempDir())
		u.obtain(t)
		file, _ := os.ReadFile(u.path(spec.Name))
		if err := os.WriteFile(u.path(spec.Name), c.harm(file), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := u.Open(t.Context(), nil, spec); !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", name, err, c.want)
		}
		u.obtain(t)
		u.obtain(t)
		if u.builds.Load() != 2 || (len(u.warnings) == 1) != errors.Is(c.want, ErrDamaged) {
			t.Errorf("%s: %d builds, warnings %v", name, u.builds.Load(), u.warnings)
		}
	}
}

func TestAnUnusableFolderFallsBackToMemory(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	unwritable := t.TempDir()
	if err := errors.Join(os.WriteFile(file, nil, 0o666), os.MkdirAll(filepath.Join(unwritable, "sample.table", "x"), 0o777)); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{filepath.Join(file, "below"), unwritable} {
		u := newUser(dir)
		u.obtain(t)
		u.obtain(t)
		if len(u.warnings) != 1 || !errors.Is(u.warnings[0], ErrUnkept) || u.Has(spec) {
			t.Errorf("%s: warnings %v", dir, u.warnings)
		}
	}
}

func TestAnInterruptedBuildLeavesNothingTrusted(t *testing.T) {
	u := newUser(t.TempDir())
	if _, err := u.Obtain(t.Context(), budget.NewCores(1), spec, func([]byte) error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		t.Errorf("the build's error became %v", err)
	}
	notes := filepath.Join(u.dir, "notes.txt")
	if err := errors.Join(os.WriteFile(u.path(spec.Name)+".partial", spec.header(0), 0o666), os.WriteFile(notes, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	entries, err := u.List()
	if err != nil || len(entries) != 1 || !errors.Is(entries[0].Err, ErrUnfinished) || u.Has(spec) {
		t.Fatalf("%v, %v", entries, err)
	}
	if err := u.Remove(t.Context(), entries[0]); err != nil {
		t.Error(err)
	}
	entries, _ = u.List()
	if _, err := os.Stat(notes); err != nil || len(entries) > 0 {
		t.Errorf("after removal: %v, %v", entries, err)
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(spec.header(7)[:64])
	f.Fuzz(func(t *testing.T, start []byte) {
		page := make([]byte, headerSize)
		copy(page, start)
		if read, hash, err := parseHeader(page); err == nil && (read.Size < 0 || !bytes.Equal(read.header(hash), page)) {
			t.Errorf("%x was read as %v", start, read)
		}
	})
}

func TestATableInUseOutlastsItsFile(t *testing.T) {
	u := newUser(t.TempDir())
	u.obtain(t)
	b, err := u.Open(t.Context(), nil, spec)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Free()
	for _, size := range []int{headerSize + spec.Size, 0} { // overwritten in place, then truncated
		if err := os.WriteFile(u.path(spec.Name), make([]byte, size), 0o666); err != nil || !bytes.Equal(b.Bytes, contents) {
			t.Errorf("the table changed with its file (%v)", err)
		}
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	u := newUser(t.TempDir())
	u.obtain(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := u.Obtain(ctx, budget.NewCores(1), spec, nil); !errors.Is(err, context.Canceled) || !u.Has(spec) || len(u.warnings) > 0 {
		t.Errorf("got %v, and warnings %v", err, u.warnings)
	}
}
