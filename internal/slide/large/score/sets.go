package score

import (
	_ "embed" // for the weights
	"encoding/binary"
	"github.com/taquin/taquin/internal/slide/large/grid"
	"sync"
)

// Set names one of the sets of weights. A solution goes through several, since
// what matters changes as the tiles come home.
type Set int

// phaseLimits holds the tiles' mean distances from home at which one set gives way to the next.
var phaseLimits = [...]float64{0.35, 0.7, 1.1, 1.6, 2.3, 3.3, 5, 8}

// The first sets are the phases of a well shuffled board, the last phase first.
const (
	// Phases counts those.
	Phases = Set(len(phaseLimits) + 1)
	// Trail is for a lightly shuffled board, whose displaced tiles lie along the blank's trail.
	Trail = Phases
	// twoWide and threeWide are for long boards with so many cells across.
	twoWide, threeWide = Phases + 1, Phases + 2
	// Sets counts them all.
	Sets = Phases + 3
)

// SetFor returns the set for a well shuffled rectangle with the given Manhattan distance.
func SetFor(r grid.Rect, manhattan int64) (set Set) {
	if across := min(r.Width(), r.Height()); across == 2 {
		return twoWide
	} else if across == 3 {
		return threeWide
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
