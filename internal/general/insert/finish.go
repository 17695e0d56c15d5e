package insert

import (
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

const (
	// pieceWorth is the moves that putting a piece right is worth when a draft is finished: a third
	// of a typical 3-cycle, and a little more, since a poor choice leaves more to do.
	pieceWorth = 4
	// maxSetbacks is how many 3-cycles in a row may fail to lower the error. Parity among
	// alike pieces and twisted pieces need a few. With more the draft is beyond 3-cycles.
	maxSetbacks = 200
)

// source returns a random slot of another wrong place that holds what a place wants, if there is one.
func (d *Draft) source(place group.Point) (slot group.Point, ok bool) {
	o, count := d.orbits[d.orbitOf[place]], 0
	for s := group.Point(o.first); int(s) < o.first+o.size; s++ {
		if d.have[s] == d.want[place] && d.have[s] != d.want[s] && d.place[s] != place {
			if count++; d.rng.IntN(count) == 0 {
				slot = s
			}
		}
	}
	return slot, count > 0
}

// bestCycle returns the 3-cycle from a to b that is best at so many moves for each piece, with
// the error that it adds, and its cost. It reports false if there is none.
func (d *Draft) bestCycle(a, b group.Point, worth float64) (best triple, change int, cost float64, ok bool) {
	o, cycles := d.orbits[d.orbitOf[b]], d.cycles[d.orbitOf[b]]
	wrong := func(from, to group.Point) int { return int(min(1, d.have[from]^d.want[to])) }
	known, offset := wrong(a, b)-wrong(a, a)-wrong(b, b), d.rng.IntN(o.size)
	cost = math.Inf(1)
	for i := range o.size {
		c := group.Point(o.first + (offset+i)%o.size)
		errors := known + wrong(b, c) + wrong(c, a) - wrong(c, c)
		if worth*float64(errors) >= cost || d.place[c] == d.place[a] || d.place[c] == d.place[b] {
			continue
		}
		if length := cycles.length(triple{a, b, c}); length < unreachable && float64(length)+worth*float64(errors) < cost {
			best, change, cost, ok = triple{a, b, c}, errors, float64(length)+worth*float64(errors), true
		}
	}
	return best, change, cost, ok
}

// Finish inserts 3-cycles until the draft is a solution, and returns that. It returns nil if it fails, or poll does.
// It shares about so many tries among the wrong pieces.
func (d *Draft) Finish(work int, poll func() error) []int {
	if !d.insertCycles(work, d.listWrong, poll) {
		return nil
	}
	return d.Reduce(d.moves)
}

// settleImpure puts the orbits with impure 3-cycles right, and then holds them so.
func (d *Draft) settleImpure() bool {
	pure := func(place group.Point) bool { return !d.impure[d.orbitOf[place]] }
	settled := d.insertCycles(finishWork, func() []group.Point { return slices.DeleteFunc(d.listWrong(), pure) }, func() error { return nil })
	for slot := range d.weights {
		if !pure(group.Point(slot)) {
			d.weights[slot] = rigidWeight
		}
	}
	return settled
}

// insertCycles inserts 3-cycles until no place is listed. Each is the best of some tries, at one point of the list after another.
func (d *Draft) insertCycles(work int, listWrong func() []group.Point, poll func() error) bool {
	tries := 1 + work/max(fewPlaces, len(listWrong()))
	for lowest, setbacks := math.MaxInt, 0; len(listWrong()) > 0 && !d.solved(); setbacks++ {
		if left := len(listWrong()); left < lowest {
			lowest, setbacks = left, 0
		}
		if setbacks > maxSetbacks || poll() != nil {
			return false
		}
		var best struct {
			word           []int
			cursor, change int
		}
		lowestCost := math.Inf(1)
		for try := 0; try < tries && (setbacks < 2 || try < 1); try++ { // where it is stuck, the best is the same again
			if d.cursor == len(d.moves) {
				d.seek(max(0, d.cursor-tries-reach*reach))
			} else {
				d.seek(d.cursor + 1)
			}
			word, change := d.tryCycle(listWrong(), setbacks >= 2)
			if word == nil {
				continue
			} else if cost := float64(d.lengthChange(word) + pieceWorth*change); cost < lowestCost {
				lowestCost, best.word, best.cursor, best.change = cost, word, d.cursor, change
			}
		}
		if best.word != nil {
			d.seek(best.cursor)
			d.lengthChange(best.word)
			d.insert(best.word, best.change)
			d.errors = len(d.listWrong()) // which an impure 3-cycle changes by more
		}
	}
	return true
}

// tryCycle returns a 3-cycle at the cursor that changes one of some wrong places, or nil. If the draft is stuck, length does not count.
func (d *Draft) tryCycle(wrong []group.Point, stuck bool) (word []int, change int) {
	b := wrong[d.rng.IntN(len(wrong))]
	a, ok := d.source(b)
	if o := d.orbits[d.orbitOf[b]]; !ok { // the piece is only twisted, so it must leave first
		a = wrong[d.rng.IntN(len(wrong))]
		if a == b || d.orbitOf[a] != d.orbitOf[b] {
			a = group.Point(o.first + d.rng.IntN(o.size))
		}
	}
	worth := float64(pieceWorth)
	if stuck {
		worth = unreachable * unreachable
	}
	if t, change, _, ok := d.bestCycle(a, b, worth); ok && d.place[a] != b {
		return d.cycles[d.orbitOf[b]].word(t), change
	}
	return nil, 0
}
