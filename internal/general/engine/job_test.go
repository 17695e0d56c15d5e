package engine

import (
	"fmt"
	"testing"

	"github.com/taquin/taquin/internal/general/group"
)

// Stored checkpoints are found by this text.
func TestMovesAreWrittenAsReleasesWroteThem(t *testing.T) {
	moves := []group.Perm{group.Identity(12), {1, 0}, {0}}
	for count := range len(moves) + 1 {
		if got, want := string(movesText(moves[:count])), fmt.Sprint(moves[:count]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
