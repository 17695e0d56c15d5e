package variants

import (
	"time"

	"github.com/taquin/taquin/internal/slide/variants/construct"
	"github.com/taquin/taquin/search"
)

const (
	firstWidth = 8
	// A pass is planned for passShare of the time that is left, and is at most maxWidening times as wide as the last.
	passShare, maxWidening = 0.8, 8
	// passBytes is the most memory for a pass.
	passBytes = 64 << 20
	// Beyond a width of widthPerCell for each cell, another pass gains more than a wider one.
	widthPerCell = 2
)

func (j *job) hasWalls() bool { return j.Board.FreeCells() < j.Board.Size().Cells() }

// shorten constructs solutions with the help of beams, ever wider and in various ways, while there is time for them.
func (j *job) shorten(end time.Time) error {
	memory, release := j.Reserve(passBytes)
	defer release()
	j.Begin(search.Improving, end)
	poll := func(nodes int64) error {
		j.Work(nodes, 0)
		return j.Cores.Poll(j.Context())
	}
	cells := j.Board.Size().Cells()
	widest := float64(min(memory/construct.WidthBytes(cells), int64(cells*widthPerCell)))
	for pass, width := 0, min(firstWidth, widest); width >= 1 && !j.Over(); pass++ {
		began := time.Now()
		moves, _ := j.planner.Search(j.Board.Tiles(), j.Goal.Tiles(), construct.Effort{Width: int(width) + pass%max(1, int(width)/4), Variation: pass, Poll: poll})
		if err := j.Offer(moves); err != nil {
			return err
		}
		fits := passShare * float64(time.Until(end)) / float64(max(time.Since(began), time.Millisecond))
		width = min(widest, width*min(fits, maxWidening))
	}
	return nil
}
