package variants

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/slide/variants/kernel"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/internal/testkit/enginetest"
	"github.com/taquin/taquin/search"
)

// versionAt is the place of the version in a table's file.
const versionAt = 16

// solveInBatch solves a problem as the first of so many, with a new engine. It also returns the last warning.
func solveInBatch(t *testing.T, dir string, p engine.Problem, batch int) (r engine.Result, warning error) {
	t.Helper()
	e := engine.New(search.Config{Threads: 1, CacheDir: dir, Warn: func(err error) { warning = err }})
	defer e.Close()
	variants := New(e)
	options := engine.Options{Optimal: true, Ahead: func() int { return batch }}
	near := p
	near.Board = boardtest.NewSource(t, 1).WalkVariant(p.Goal, 100)
	solveWith(t, variants, near, options) // a goal's first search expects no others
	return solveWith(t, variants, p, options), warning
}

func TestStoredTablesServeTheNextRunUnlessTheyAreWrong(t *testing.T) {
	if testing.Short() {
		t.Skip("builds tables that are worth a file")
	}
	faults := []struct {
		name   string
		make   func(file []byte)
		warned bool
	}{
		{"one bit", func(file []byte) { file[len(file)/2] ^= 1 }, true},
		{"an older version", func(file []byte) { file[versionAt]-- }, false},
	}
	for _, multi := range []bool{false, true} {
		goal, dir := boardtest.Parse(t, "1 2 3 4/5 = 6 7/8 9 10 11/12 13 14 0"), t.TempDir()
		p := engine.Problem{Board: boardtest.NewSource(t, 9).WalkVariant(goal, 150), Goal: goal, MultiTile: multi}
		cold := solveWith(t, newEngine(t, search.Config{Threads: 1}), p, engine.Options{Time: time.Hour})
		if _, warning := solveInBatch(t, dir, p, 200); warning != nil {
			t.Fatal(warning)
		}
		e := engine.New(search.Config{Threads: 1, CacheDir: dir})
		stored := solveWith(t, New(e), p, engine.Options{Time: time.Hour})
		e.Close()
		if stored.Length() != cold.Length() || stored.Nodes >= cold.Nodes {
			t.Errorf("%v: %d moves in %d nodes with stored tables, and %d in %d without", p, stored.Length(), stored.Nodes, cold.Length(), cold.Nodes)
		}
		for _, fault := range faults {
			names, _ := filepath.Glob(filepath.Join(dir, "variant-*"))
			for _, name := range names {
				file, _ := os.ReadFile(name)
				fault.make(file)
				if err := os.WriteFile(name, file, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			r, warning := solveInBatch(t, dir, p, 200)
			if !r.Optimal || r.Length() != cold.Length() || errors.Is(warning, tablefile.ErrDamaged) != fault.warned {
				t.Errorf("%v, %s: %d moves, proven %v, with the warning %v; want %d", p, fault.name, r.Length(), r.Optimal, warning, cold.Length())
			}
		}
	}
}

// If this fails, raise kernel.TableVersion, so that the stored tables are built again. Then enter the new hash.
func TestTablesKeepTheirBitsWithinAVersion(t *testing.T) {
	const version, want = 1, uint64(0x5381819c436699cc)
	goal, hash := boardtest.Parse(t, "1 1 2 3/4 = 5 6/7 ? ? 0"), xxh3.New()
	b := boardtest.Parse(t, "1 1 2 3/4 = 5 6/7 8 0 9")
	for _, multi := range []bool{false, true} {
		space := spaceOf(engine.Problem{Board: b, Goal: goal, MultiTile: multi})
		for _, r := range space.Tables(kernel.NewLayout(space), kernel.Forward, 3e6, false).Plan(space, true).Tables {
			table := make([]byte, r.Size)
			if err := r.Fill(t.Context(), enginetest.Cores(t, 1), table, func(float64) {}); err != nil {
				t.Fatal(err)
			}
			_, _ = hash.Write(append(table, r.Name...))
		}
	}
	if kernel.TableVersion != version || hash.Sum64() != want {
		t.Errorf("version %d has the hash %#x", kernel.TableVersion, hash.Sum64())
	}
}
