package score

import (
	_ "embed" // for the weights
	"encoding/binary"
	"sync"

	"github.com/taquin/taquin/internal/slide/large/grid"
)

// Set names one of the sets of weights. A solution goes through several, since
// what matters changes as the tiles come home.
type Set int

// phaseLimits holds the tiles' mean distances from home at which one set gives way to the next.
var phaseLimits = [...]float64{0.5, 1.1, 2, 3.3, 5.5}

// Phases counts the sets that a well shuffled board goes through.
const Phases = Set(len(phaseLimits) + 1)

const (
	// Small and Large are each the first of a run of Phases sets, which begins with the last phase.
	Small, Large = Set(0), Phases
	// Trail is for a lightly shuffled board, whose displaced tiles lie along the blank's trail.
	Trail = 2 * Phases
	// twoWide and threeWide are for long boards with so many cells across.
	twoWide, threeWide = Trail + 1, Trail + 2
	// Push is the first of a run of Phases sets for the multi-tile metric, on any board.
	Push = Trail + 3
	// Sets counts them all.
	Sets = Push + Phases
)

// smallArea is the most cells for which the Small sets are used.
const smallArea = 64

// SetFor returns the set for a well shuffled rectangle with the given Manhattan distance.
func SetFor(r grid.Rect, manhattan int64, multiTile bool) Set {
	set, across := Small, min(r.Width(), r.Height())
	switch {
	case multiTile:
		set = Push
	case across == 2:
		return twoWide
	case across == 3:
		return threeWide
	case r.Area() > smallArea:
		set = Large
	}
	for _, limit := range phaseLimits {
		if float64(manhattan) >= limit*float64(r.Area()) {
			set++
		}
	}
	return set
}

// stored holds each set in turn, as little-endian 16-bit numbers.
//
//go:embed weights.bin
var stored []byte

// Weights returns the set's embedded weights, in the order of [Terms].
func (s Set) Weights() []int16 {
	weights := make([]int16, Numbering().Count())
	for i := range weights {
		weights[i] = int16(binary.LittleEndian.Uint16(stored[2*(int(s)*len(weights)+i):]))
	}
	return weights
}

var tables [Sets]struct {
	once sync.Once
	Table
}

// Table returns the set's table, which is made on first use in about a millisecond.
func (s Set) Table() *Table {
	t := &tables[s]
	t.once.Do(func() { t.Load(s.Weights()) })
	return &t.Table
}
