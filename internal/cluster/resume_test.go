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
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestLocalProofResumes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cache, folder := []string{"TAQUIN_CACHE=" + dir}, checkpoint.NewFolder(filepath.Join(dir, "checkpoints"))
	b := boardtest.Parse(t, hard)
	key := checkpoint.NewKey(b, board.First(b.Size()), checkpoint.Automaton)
	var saved checkpoint.State
	// The smallest tables make the proof last for seconds.
	runFurther := func() *process {
		p, before := start(t, "", cache, solveArgs(hard, "--memory", "2MiB")...), saved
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

	if p := start(t, "", cache, solveArgs(hard, "--no-checkpoint")...); p.proves(hardLength) != nil && strings.Contains(p.stderr.String(), "checkpoint") {
		t.Error("--no-checkpoint read one")
	}
	start(t, "", cache, solveArgs(hard)...).says("resuming").proves(hardLength) // with other tables
	if left, _ := os.ReadDir(filepath.Dir(folder.Path(key))); len(left) > 0 {
		t.Errorf("a finished proof left %v", left)
	}

	sound[len(sound)/2] ^= 1
	for reason, data := range map[string][]byte{
		"damaged":        sound,
		"another proof":  checkpoint.Encode(checkpoint.Key{}, checkpoint.State{Bound: hardLength + 2}),
		"does not reach": checkpoint.Encode(key, checkpoint.State{Bound: hardLength + 2, Solution: make([]board.Move, hardLength+2)}),
	} {
		must(t, os.WriteFile(folder.Path(key), data, 0o600))
		start(t, "", cache, solveArgs(hard)...).says(reason).proves(hardLength)
	}
}

func TestProofGoesOnWithNowhereToSave(t *testing.T) {
	t.Parallel()
	start(t, "", []string{"TAQUIN_CACHE=" + writeFile(t, "file", nil)}, solveArgs(hard)...).says("cannot be saved").proves(hardLength)
}
