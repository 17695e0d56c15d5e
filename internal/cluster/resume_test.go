//go:build unix

package cluster_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/engine"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/notation"
)

func TestLocalProofResumes(t *testing.T) {
	t.Parallel()
	// Four moves along a shortest solution of the transposed goal, which has 72.
	const slow, slowLength = "1 4 8 12/2 5 9 13/3 6 10 14/7 0 11 15", 68
	dir := t.TempDir()
	cache, folder := []string{"TAQUIN_CACHE=" + dir}, checkpoint.NewFolder(filepath.Join(dir, "checkpoints"))
	b := boardtest.Parse(t, slow)
	key := engine.Problem{Board: b, Goal: board.First(b.Size())}.Key()
	var saved checkpoint.State
	// The smallest tables make the proof last about a minute, so it cannot end before it is stopped.
	runFurther := func() *process {
		p, before := start(t, "", cache, solveArgs(slow, "--memory", "2MiB")...), saved
		eventually(t, "more is saved", func() bool {
			saved, _ = folder.Load(key)
			return !p.running() || saved.Done > 0 && (saved.Bound > before.Bound || saved.Done > before.Done)
		})
		return p
	}
	runFurther().kill()
	if r := runFurther().says("resuming").signal(syscall.SIGINT).exits(130).says("same command resumes").rows()[0]; r.LowerBound < saved.Bound {
		t.Errorf("%+v after the bound %d was saved", r, saved.Bound)
	}
	start(t, "", cache, "tables", "remove").exits(0)
	sound, err := os.ReadFile(folder.Path(key))
	must(t, err)

	if p := start(t, "", cache, solveArgs(slow, "--no-checkpoint")...); p.proves(slowLength) != nil && strings.Contains(p.stderr.String(), "checkpoint") {
		t.Error("--no-checkpoint read one")
	}
	start(t, "", cache, solveArgs(slow)...).says("resuming").proves(slowLength) // with other tables
	if left, _ := os.ReadDir(filepath.Dir(folder.Path(key))); len(left) > 0 {
		t.Errorf("a finished proof left %v", left)
	}

	sound[len(sound)/2] ^= 1
	for reason, data := range map[string][]byte{
		"damaged":        sound,
		"another proof":  checkpoint.Encode(checkpoint.Key{}, checkpoint.State{Bound: slowLength + 2}),
		"does not reach": checkpoint.Encode(key, checkpoint.State{Bound: slowLength + 2, Solution: make([]int, slowLength+2), Length: slowLength + 2}),
	} {
		must(t, os.WriteFile(folder.Path(key), data, 0o600))
		start(t, "", cache, solveArgs(slow)...).says(reason).proves(slowLength)
	}
}

func TestProofGoesOnWithNowhereToSave(t *testing.T) {
	t.Parallel()
	start(t, "", []string{"TAQUIN_CACHE=" + writeFile(t, "file", nil)}, solveArgs(hard)...).says("cannot be saved").proves(hardLength)
}

func TestEveryEngineResumes(t *testing.T) {
	t.Parallel()
	const easy = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
	for name, c := range map[string]struct {
		first, rest []string
		length      int
	}{
		// What a search without tables has proven holds for one with them.
		"tableless":            {[]string{"solve", hard, "--goal", "first", "--memory", "100KiB"}, []string{"--memory", "64MiB"}, hardLength},
		"multi-tile":           {[]string{"solve", "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", "--metric", "multi", "--memory", "4MiB"}, nil, 0},
		"tableless multi-tile": {[]string{"solve", easy, "--metric", "multi", "--memory", "10KiB"}, []string{"--memory", "16MiB"}, 31},
		"general":              {[]string{"puzzle", "solve", "loopover:4x4", "--state", "16 15 14 13/12 11 10 9/8 7 6 5/4 3 1 2", "--memory", "8MiB"}, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			cache, args := []string{"TAQUIN_CACHE=" + dir}, append(c.first, "--optimal", "--json")
			p := start(t, "", cache, args...)
			eventually(t, "it is saved", func() bool {
				saved, _ := filepath.Glob(filepath.Join(dir, "checkpoints", "*.checkpoint"))
				return len(saved) > 0 || !p.running()
			})
			before := p.signal(syscall.SIGINT).exits(130).says("same command resumes").rows()[0]
			if p = start(t, "", cache, append(args, c.rest...)...).says("resuming"); c.length > 0 {
				if r := p.exits(0).rows()[0]; !r.Optimal || r.LowerBound != c.length {
					t.Errorf("%+v, want %d moves", r, c.length)
				}
			} else if r := p.signal(syscall.SIGINT).exits(130).rows()[0]; r.LowerBound < before.LowerBound {
				t.Errorf("%+v after %+v", r, before)
			}
		})
	}
}

func TestARunWithoutTablesKeepsTheSavedBoundAndSolution(t *testing.T) {
	t.Parallel()
	dir, b := t.TempDir(), boardtest.Parse(t, hard)
	cache := []string{"TAQUIN_CACHE=" + dir}
	moves, err := notation.Tile.Parse(start(t, "", cache, solveArgs(hard)...).proves(hardLength)[0].Moves, b)
	must(t, err)
	saved := checkpoint.State{Bound: hardLength - 2, Solution: proof.Convert[int](moves), Length: hardLength}
	must(t, checkpoint.NewFolder(filepath.Join(dir, "checkpoints")).Save(engine.Problem{Board: b, Goal: board.First(b.Size())}.Key(), saved))
	r := start(t, "", cache, solveArgs(hard, "--memory", "100KiB", "--time", "10ms")...).exits(3).says("resuming").rows()[0]
	if r.LowerBound != saved.Bound || r.Length != hardLength {
		t.Errorf("%+v", r)
	}
}
