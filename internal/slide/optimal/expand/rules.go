package expand

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/memo"
)

// rules lists the legal moves of a shape, by the blank's cell and the moves
// that the automaton allows, so that no branch has to.
type rules struct {
	slides [32][16][4]slide
	count  [32][16]uint8
}

// slide is one move of one node of a batch.
type slide struct {
	parent   uint16 // its offset in bytes, plus the board.Move
	from, to uint8
}

var allRules memo.Map[board.Size, *rules]

func newRules(size board.Size) *rules {
	r := new(rules)
	for blank := range size.Cells() {
		for allowed := range 16 {
			for m := range board.Down + 1 {
				if from, legal := size.Step(blank, m); legal && allowed>>m&1 == 1 {
					r.slides[blank][allowed][r.count[blank][allowed]] = slide{uint16(m), uint8(from), uint8(blank)}
					r.count[blank][allowed]++
				}
			}
		}
	}
	return r
}
