package expand

import (
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
)

// Rules lists the legal moves of a shape, by the blank's cell and the moves
// that the automaton allows, so that no branch has to. Its fields are for assembly that does what List does.
type Rules struct {
	Slides [32][16][4]Slide
	Count  [32][16]uint8
}

// Slide is one move of one node of a batch.
type Slide struct {
	Parent   uint16 // its offset in bytes, plus the board.Move
	From, To uint8
}

// slidePairs is four slides as two words. Adding parentUnit to a word adds 1 to both its parents, in either byte order.
type slidePairs [2]uint64

var parentUnit = *(*uint64)(unsafe.Pointer(&[2]Slide{{Parent: 1}, {Parent: 1}}))

var allRules memo.Map[board.Size, *Rules]

// RulesOf returns the rules of a shape.
func RulesOf(size board.Size) *Rules {
	return allRules.Get(size, func() *Rules { return newRules(size) })
}

func newRules(size board.Size) *Rules {
	r := new(Rules)
	for blank := range size.Cells() {
		for allowed := range 16 {
			for m := range board.Down + 1 {
				if from, legal := size.Step(blank, m); legal && allowed>>m&1 == 1 {
					r.Slides[blank][allowed][r.Count[blank][allowed]] = Slide{uint16(m), uint8(from), uint8(blank)}
					r.Count[blank][allowed]++
				}
			}
		}
	}
	return r
}

// List writes the slides of the parent at an offset, and counts them. It may write to all of out.
func (r *Rules) List(out *[4]Slide, offset int, blank uint8, state fsm.State) int {
	from, to := (*slidePairs)(unsafe.Pointer(&r.Slides[blank&31][state&15])), (*slidePairs)(unsafe.Pointer(out))
	to[0], to[1] = from[0]+uint64(offset)*parentUnit, from[1]+uint64(offset)*parentUnit
	return int(r.Count[blank&31][state&15])
}
