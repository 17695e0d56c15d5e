package solve_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

func TestATableThatContradictsItselfIsBuiltAgain(t *testing.T) {
	const headerSize, hashAt = 4096, 30
	var warning error
	config := solve.Config{CacheDir: t.TempDir(), Memory: 12 << 20, Threads: 1, Warn: func(err error) { warning = err }}
	source, goal := boardtest.NewSource(t, 1), board.Last(boardtest.Size(t, "4x4"))
	b := source.Shuffle(goal)
	prepared := func() *solve.Solver {
		s := solve.New(config)
		t.Cleanup(func() { _ = s.Close() })
		if err := s.Prepare(t.Context(), goal, solve.SingleTile, nil); err != nil {
			t.Fatal(err)
		}
		return s
	}
	want := solved(t.Context(), t, prepared(), b, goal, solve.Options{}).Length()
	files, _ := filepath.Glob(filepath.Join(config.CacheDir, "*.table"))
	for _, name := range files {
		file, _ := os.ReadFile(name)
		clear(file[headerSize:])
		binary.LittleEndian.PutUint64(file[hashAt:], xxh3.Hash(file[headerSize:]))
		if err := os.WriteFile(name, file, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, damaged := range []bool{true, false} {
		warning = nil
		if wantLength(t, prepared(), b, goal, want); errors.Is(warning, tablefile.ErrDamaged) != damaged {
			t.Errorf("damaged: %v; the warning is %v", damaged, warning)
		}
	}
}
