package atomicfile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
)

func TestReadersSeeOnlyWholeFiles(t *testing.T) {
	const half = 32 << 10
	path := filepath.Join(t.TempDir(), "new folder", "file")
	var all sync.WaitGroup
	for writer := range byte(3) {
		all.Go(func() {
			part := bytes.Repeat([]byte{writer}, half)
			for range 10 {
				if err := Write(path, Options{Sync: writer == 0}, part, part); err != nil {
					t.Error(err)
				}
				got, err := Read(path, 3*half)
				if err != nil || len(got) != 2*half || bytes.Count(got, got[:1]) != len(got) {
					t.Errorf("read %d bytes that are not one writer's (%v)", len(got), err)
				}
			}
		})
	}
	all.Wait()
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "folder", "inside"), 0o777); err != nil {
		t.Fatal(err)
	}
	err := Write(filepath.Join(dir, "folder"), Options{}, []byte("text"))
	if files, _ := os.ReadDir(dir); err == nil || len(files) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, files)
	}
}

func TestABlockedStepIsRepeatedForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		busy := errors.New("busy")
		for _, c := range []struct {
			refusals, tries int
			want            error
		}{{0, 1, nil}, {3, 4, nil}, {100, 12, busy}} {
			tries := 0
			err := retry(func(err error) bool { return errors.Is(err, busy) }, func() error {
				tries++
				if tries <= c.refusals {
					return busy
				}
				return nil
			})
			if !errors.Is(err, c.want) || tries != c.tries {
				t.Errorf("%d refusals: %v after %d tries", c.refusals, err, tries)
			}
		}
	})
}
