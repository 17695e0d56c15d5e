package fsm

import (
	"context"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
)

// word is a string of up to 31 moves, two bits each, below a leading 1.
type word uint64

const emptyWord word = 1

const maxLen = 31

// pollEvery strings take about a millisecond.
const pollEvery = 1 << 13

func (w word) len() int            { return (bits.Len64(uint64(w)) - 1) / 2 }
func (w word) at(i int) board.Move { return board.Move(w >> (2 * (w.len() - 1 - i)) & 3) }

// Strings are played on a plane so large that none leaves it, from its centre.
const (
	side   = 2*maxLen + 2
	centre = side/2*side + side/2
)

// steps is where each move takes the blank.
var steps = [4]int{board.Up: side, board.Left: 1, board.Right: -1, board.Down: -side}

// extent has a bit for each column and each row that the blank has been in.
type extent struct{ columns, rows uint64 }

func (r extent) with(cell int) extent {
	return extent{r.columns | 1<<(uint(cell)%side), r.rows | 1<<(uint(cell)/side%side)}
}

type plane [side * side]uint16

func (p *plane) reset() {
	for cell := range p {
		p[cell] = uint16(cell)
	}
}

type learner struct {
	size      board.Size
	walls     bool
	machine   Machine
	redundant []word
	kept      []keptWord // open addressing, by the hash of the effect
	count     int
	tiles     plane
}

type keptWord struct {
	hash uint64
	word word
}

func slots(walks int) int { return 1 << bits.Len(uint(walks+walks/4+64)) }

// Bytes returns about the memory that For needs while it works.
func Bytes(walks int) int64 { return 20 * int64(slots(walks)) }

// learn lists the strings by length and then alphabetically, until it has kept too many for another length.
func learn(size board.Size, walks int, walls bool) Machine {
	l := &learner{size: size, walls: walls, machine: matcher(nil), kept: make([]keptWord, slots(walks))}
	l.tiles.reset()
	const growthTimesTwo = 5 // a length has at most about 2.5 times the strings of the one before
	for length, last := 0, 0; length <= maxLen && (length <= 2 || l.count+last*growthTimesTwo/2 <= walks); length++ {
		before, known := l.count, len(l.redundant)
		l.walk(emptyWord, length, Start, centre, 0, extent{}.with(centre))
		if last = l.count - before; len(l.redundant) > known {
			l.machine = matcher(l.redundant)
		}
	}
	return l.machine
}

func (l *learner) walk(w word, left int, s State, blank int, hash uint64, r extent) {
	if left == 0 {
		l.classify(w, hash, r)
		return
	}
	for m, step := range steps {
		from := blank + step
		wider := r.with(from)
		if !s.Allows(board.Move(m)) ||
			bits.OnesCount64(wider.columns) > l.size.Width() || bits.OnesCount64(wider.rows) > l.size.Height() {
			continue
		}
		tile := l.tiles[from]
		l.tiles[from], l.tiles[blank] = l.tiles[blank], tile
		l.walk(w<<2|word(m), left-1, l.machine.Next(s, board.Move(m)), from, hash^mix(tile, from)^mix(tile, blank), wider)
		l.tiles[from], l.tiles[blank] = tile, l.tiles[from]
	}
}

// classify records a string as redundant, or keeps it to compare later ones with.
func (l *learner) classify(w word, hash uint64, r extent) {
	if l.count%pollEvery == 0 {
		_ = budget.Poll(context.Background()) // all searches share the machine, so none may end the learning
	}
	mask := uint64(len(l.kept) - 1)
	slot := hash & mask
	for ; l.kept[slot].word != 0; slot = (slot + 1) & mask {
		if l.kept[slot].hash == hash && l.replaces(l.kept[slot].word, w, r) {
			l.redundant = append(l.redundant, w)
			return
		}
	}
	if l.count++; l.count < len(l.kept) {
		l.kept[slot] = keptWord{hash, w}
	}
}

// replaces reports whether a stays within b's extent, or among walls on its cells, and has the same effect.
// It plays both, as hashes can collide.
func (l *learner) replaces(a, b word, extentB extent) bool {
	extentA, blank := extent{}.with(centre), centre
	var path [2*maxLen + 1]int // of the blank, along a and back along b
	path[0] = centre
	for i := range a.len() {
		blank += steps[a.at(i)]
		extentA, path[i+1] = extentA.with(blank), blank
	}
	if extentA.columns&^extentB.columns != 0 || extentA.rows&^extentB.rows != 0 {
		return false
	}
	for i := range b.len() {
		blank -= steps[b.at(b.len()-1-i)]
		path[a.len()+i+1] = blank
	}
	loop := path[:a.len()+b.len()+1]
	if l.walls && slices.ContainsFunc(loop[:a.len()], func(cell int) bool { return !slices.Contains(loop[a.len():], cell) }) {
		return false
	}
	for _, start := range loop {
		cell := start
		for i, next := range loop[1:] {
			switch cell {
			case next:
				cell = loop[i]
			case loop[i]:
				cell = next
			}
		}
		if cell != start {
			return false
		}
	}
	return true
}

func mix(tile uint16, cell int) uint64 {
	x := (uint64(tile)<<16 | uint64(cell)) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
