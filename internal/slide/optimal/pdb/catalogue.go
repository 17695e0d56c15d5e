package pdb

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/slide/frame"
)

// measured lists the best partitions that tools/partitions has found, a plan a line.
//
//go:embed partitions.txt
var measured string

// maxTableBytes rules out patterns that would take minutes to build.
const maxTableBytes = 400 << 20

var catalogue memo.Map[frame.Case, []*Plan]

// Plans returns the plans of a case of 8 to 25 cells, from the smallest tables to the largest.
func Plans(c frame.Case) []*Plan { return catalogue.Get(c, func() []*Plan { return newPlans(c) }) }

func newPlans(c frame.Case) (plans []*Plan) {
	for _, k := range Tiers(c) {
		partitions, ok := lookUp(c, k)
		if !ok {
			partitions = Automatic(c, k)
		}
		plan, err := NewPlan(c, partitions)
		if err != nil {
			panic(err) // a test makes the plans of every case
		}
		plans = append(plans, plan)
	}
	return plans
}

// Tiers returns the size of the largest pattern in each of a case's plans.
func Tiers(c frame.Case) []int {
	tiles := c.Size.Cells() - 1
	var tiers []int
	for k := max(5, (tiles+Patterns-1)/Patterns); k <= MaxTiles; k++ {
		largest := Pattern{size: c.Size, cells: 1<<k - 1}
		if largest.floorBytes() > maxTableBytes/2 || len(tiers) > 0 && 2*k > tiles+2 {
			break
		}
		tiers = append(tiers, k)
	}
	return tiers
}

// Line returns a plan as partitions.txt holds it.
func (p *Plan) Line() string {
	return fmt.Sprintf("%s%s %s", lineStart(p.Case, p.Tiles), p.Partitions[0], p.Partitions[1])
}

func lineStart(c frame.Case, k int) string { return fmt.Sprintf("%v %d %d ", c.Size, c.Blank, k) }

func lookUp(c frame.Case, k int) (partitions [Views]Partition, ok bool) {
	_, rest, ok := strings.Cut(measured, "\n"+lineStart(c, k))
	if ok {
		_, err := fmt.Sscan(rest, &partitions[0], &partitions[1])
		ok = err == nil
	}
	return partitions, ok
}

// Automatic returns partitions with k tiles in a pattern, for a case that has
// not been measured. Tiles that lie together hinder each other most, so the
// first cuts the rows into bands, from the end away from the blank. The second
// must cut elsewhere: it is the first's mirror image on a square, whose tables
// are the same, and otherwise bands from the other end.
func Automatic(c frame.Case, k int) [Views]Partition {
	cells := make([]int, c.Size.Cells())
	for i := range cells {
		cells[i] = i
	}
	down := Bands(c, k, cells)
	slices.Reverse(cells)
	up := Bands(c, k, cells)
	if w := c.Size.Width(); w == c.Size.Height() && c.Blank/w == c.Blank%w {
		return [Views]Partition{up, up.Image(c, frame.Symmetries(c.Size)[4])}
	}
	return [Views]Partition{up, down}
}

// Bands returns the partition that takes the cells in the given order, k at a time.
func Bands(c frame.Case, k int, order []int) Partition {
	letters, taken := make([]byte, len(order)), 0
	for _, cell := range order {
		if letters[cell] = '.'; cell != c.Blank {
			letters[cell] = byte('a' + taken/k)
			taken++
		}
	}
	return PartitionOf(c, letters)
}
