package scramble

import (
	"context"
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/slide/exact"
	"github.com/taquin/taquin/internal/slide/frame"
)

// listedCells is the size up to which listing every board takes no noticeable time.
const listedCells = 10

//go:embed counts.txt
var countsText string

// storedCounts holds the number of boards at each distance, by shape and blank's cell.
var storedCounts = sync.OnceValue(func() map[string][]int64 {
	stored := map[string][]int64{}
	for line := range strings.Lines(countsText) {
		if name, numbers, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			for field := range strings.FieldsSeq(numbers) {
				count, _ := strconv.ParseInt(field, 10, 64)
				stored[name] = append(stored[name], count)
			}
		}
	}
	return stored
})

// extent is what is known of a shape that is too large to count here, for a goal with its blank in a corner.
type extent struct {
	farthest, boards int // the greatest distance and the boards at it, from the OEIS (A151944, A089484 and their relatives)
	reachable        int // the last distance that about 10,000 shuffles hit; part of generator V1
}

var extents = map[string]extent{"2x7": {108, 1, 95}, "2x8": {140, 1, 120}, "3x5": {84, 1, 72}, "4x4": {80, 17, 70}}

var madeCounts memo.Map[frame.Case, []int64]

// countsOf returns the number of boards at each distance, or nil if that is not known.
func countsOf(c frame.Case) []int64 {
	if !listed(c.Size) {
		return storedCounts()[c.Size.String()+" "+strconv.Itoa(c.Blank)]
	}
	return madeCounts.Get(c, func() []int64 {
		table, err := exact.Build(context.Background(), c.Size, c.Blank, 1, nil)
		if err != nil {
			return nil
		}
		return table.Depths()
	})
}

func listed(size board.Size) bool { return isLine(size) || size.Cells() <= listedCells }

func farthest(c frame.Case) (distance int, known bool) {
	if e, ok := extents[c.Size.String()]; ok && c.Blank == 0 {
		return e.farthest, true
	}
	counts := countsOf(c)
	return max(0, len(counts)-1), counts != nil
}

// squareCeilings holds Ben Whitmore's upper bounds for a blank in a corner, from OEIS A087725.
var squareCeilings = map[string]int{"5x5": 205, "6x6": 405, "7x7": 716, "8x8": 1164, "9x9": 1780, "10x10": 2587}

// distanceCeiling returns a distance that no board exceeds, if one is known:
// at worst, solve for a goal with the blank in a corner, and walk it from there.
func distanceCeiling(c frame.Case) (distance int, known bool) {
	if distance, known = farthest(c); known {
		return distance, true
	}
	if distance, known = farthest(frame.Case{Size: c.Size}); !known {
		distance, known = squareCeilings[c.Size.String()]
	}
	return distance + c.Blank%c.Size.Width() + c.Blank/c.Size.Width(), known
}

// countNear returns the number of boards at each distance up to depth, by
// trying every walk. Boards are told apart by a 64-bit sum over the tiles that
// have moved, so the size of the board does not matter.
func countNear(goal board.Board, depth int) []int64 {
	size, tiles := goal.Size(), goal.Tiles()
	nearest := map[uint64]int{}
	var visit func(blank, from, steps int, key uint64)
	visit = func(blank, from, steps int, key uint64) {
		if before, ok := nearest[key]; ok && before <= steps {
			return
		}
		nearest[key] = steps
		for m := range board.Down + 1 {
			if cell, ok := size.Step(blank, m); ok && cell != from && steps < depth {
				tile := tiles[cell]
				tiles[blank], tiles[cell] = tile, 0
				visit(cell, blank, steps+1, key+placeKey(tile, blank)-placeKey(tile, cell))
				tiles[blank], tiles[cell] = 0, tile
			}
		}
	}
	visit(goal.Blank(), -1, 0, 0)
	counts := make([]int64, depth+1)
	for _, steps := range nearest {
		counts[steps]++
	}
	return counts
}

// placeKey scatters the bits of a tile and its cell, with SplitMix64's finaliser.
func placeKey(tile, cell int) uint64 {
	x := uint64(tile)<<32 | uint64(cell)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
