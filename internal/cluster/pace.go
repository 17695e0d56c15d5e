package cluster

import (
	"github.com/taquin/taquin/internal/search/anytime"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// Pace is the grain at which long proofs are saved and shared out. The zero Pace is the default.
type Pace = proof.Pace

// AtPace returns the same checkpoints with another pace.
func AtPace(checkpoints *search.Checkpoints, pace Pace) *search.Checkpoints {
	return anytime.CheckpointsOf(anytime.KeeperOf(checkpoints).AtPace(pace))
}
