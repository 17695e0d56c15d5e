package solve_test

import (
	"bytes"
	"io"
	"io/fs"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

// memoryStorage is for one goroutine at a time.
type memoryStorage struct {
	files  map[string][]byte
	writes int
}

func (m *memoryStorage) Open(name string) (io.ReadCloser, int64, error) {
	if file, ok := m.files[name]; ok {
		return io.NopCloser(bytes.NewReader(file)), int64(len(file)), nil
	}
	return nil, 0, fs.ErrNotExist
}

func (m *memoryStorage) Write(name string, parts ...[]byte) error {
	m.files[name], m.writes = slices.Concat(parts...), m.writes+1
	return nil
}

func (m *memoryStorage) Remove(name string) error { delete(m.files, name); return nil }

func TestStorageKeepsTablesAndADamagedOneIsBuiltAgain(t *testing.T) {
	storage := &memoryStorage{files: map[string][]byte{}}
	built := func() int {
		solver, before := solve.New(solve.Config{Storage: storage, Memory: 48 << 20}), storage.writes
		defer solver.Close()
		if err := solver.Prepare(t.Context(), board.Last(boardtest.Size(t, "4x4")), solve.SingleTile, nil); err != nil {
			t.Fatal(err)
		}
		return storage.writes - before
	}
	if first, second := built(), built(); first == 0 || second != 0 {
		t.Fatalf("the first solver stored %d tables, and the second %d", first, second)
	}
	for _, file := range storage.files {
		file[len(file)/2]++
		break
	}
	if again := built(); again != 1 {
		t.Errorf("one damaged table had %d built", again)
	}
}
