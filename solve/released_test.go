package solve_test

import (
	"fmt"
	"testing"

	"github.com/taquin/taquin/puzzle"
	"github.com/taquin/taquin/solve"
)

// Config, Stop and Stage are aliases, which the API check cannot follow. This is how released programs use them.
func TestMovedTypesKeepTheirReleasedUses(t *testing.T) {
	config := solve.Config{Threads: int(1), Memory: int64(1), CacheDir: string(""), NoCache: true, Warn: func(error) {}}
	if _, err := puzzle.NewSolver(nil, config, "unknown"); err == nil {
		t.Error("an unknown reduction is taken")
	}
	stops := []solve.Stop{puzzle.Result{}.Stopped, solve.NotStopped, solve.StoppedTime, solve.StoppedMemory, solve.StoppedInterrupt}
	stages := []solve.Stage{puzzle.Progress{}.Stage, solve.Building, solve.Improving, solve.Proving, solve.Listing}
	if got := fmt.Sprintf("%q %q", stops, stages); got != `["" "" "time" "memory" "interrupt"] ["" "building" "improving" "proving" "listing"]` {
		t.Error(got)
	}
}
