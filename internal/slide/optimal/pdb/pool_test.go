package pdb

import (
	"testing"

	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func TestPoolsHoldDistinctPartitionsOfThePlansSizes(t *testing.T) {
	for _, shape := range []string{"5x5", "4x6", "3x8"} {
		for _, c := range frame.Cases(boardtest.Size(t, shape)) {
			plan, seen := Plans(c)[0], map[Partition]bool{}
			for _, p := range plan.Pool() {
				if seen[p.Partitions[0]] || p.String() != plan.String() {
					t.Errorf("%v: %s is there twice, or is not %v", c, p.Partitions[0], plan)
				}
				seen[p.Partitions[0]] = true
			}
			if len(seen) < 30 {
				t.Errorf("%v has only %d partitions", c, len(seen))
			}
		}
	}
	plans := Plans(frame.Cases(boardtest.Size(t, "4x4"))[0])
	if pool := plans[len(plans)-1].Pool(); pool != nil {
		t.Errorf("patterns of 8 tiles have a pool of %d", len(pool))
	}
}
