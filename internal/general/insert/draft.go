package insert

import (
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/words"
)

const (
	// reach is how many moves on each side of an insertion may cancel with it.
	reach = 10
	// A wrong piece weighs 1 if 3-cycles can put it right. Else it weighs strayWeight in a small orbit, and
	// rigidWeight in a large one, which no edit is worth. Each count can be read off a sum of weights.
	strayBits, strayWeight, rigidWeight = 12, 1 << strayBits, 1 << 24
	// maxClassSteps, in slots, bounds the search for the moves that 3-cycles cannot stand in for, to about 50 ms.
	maxClassSteps = 8_000_000
	// classBytes is the memory for a state of that search, beside 4 for each slot.
	classBytes = 128
	// maxBacktrack is how many last moves of a start are given up, if that spares adding some.
	maxBacktrack = 12
)

// Draft is a list of moves that is on its way to being a solution, with a cursor between two of them.
//
// At the cursor it knows the colours that the moves before have made, and those that the moves after
// would turn into the goal. The number of pieces that differ, the error, is the same at every point.
// A word that is inserted there changes only the first.
type Draft struct {
	*Library
	moves      []int
	cursor     int
	have, want []group.Point
	errors     int
	// The class is what 3-cycles cannot change. A draft may leave the goal's for a time, at classCost moves
	// for each sign that is odd and each stray, which is a wrong piece of a small orbit without 3-cycles.
	odd       uint64
	strays    int
	classCost float64

	start, goal []group.Point
	weights     []int64 // by slot
	strict      uint64  // the signs that the goal's colours tell apart
	wrongPoints int     // how many a solution may leave

	rng     *rand.Rand
	spare   []group.Point
	window  []words.Syllable
	scratch []int
	wrong   []group.Point
}

// NewDraft starts a draft from some moves, and adds those that bring it within reach of 3-cycles:
// they set the parities, and the pieces that have none. It returns nil if it finds no such moves.
// A solution may leave so many points wrong.
func (l *Library) NewDraft(state, goal []group.Point, moves []int, wrongPoints int, seed uint64) *Draft {
	coloured := l.colour(goal, state)
	d := &Draft{
		Library: l, goal: coloured[0], start: coloured[1], wrongPoints: wrongPoints, weights: make([]int64, len(l.points)),
		rng: rand.New(rand.NewPCG(seed, 9)), spare: make([]group.Point, len(l.points)),
	}
	for i, o := range l.orbits {
		weight := int64(1)
		if l.cycles[i] == nil && o.size <= maxRigidPlaces*o.turns {
			weight = strayWeight
		} else if l.cycles[i] == nil {
			weight = rigidWeight
		} else if colours := slices.Sorted(slices.Values(d.goal[o.first:][:o.size])); i < signedOrbits && len(slices.Compact(colours)) == o.size {
			d.strict |= 3 << (2 * i)
		}
		copy(d.weights[o.first:], slices.Repeat([]int64{weight}, o.size))
	}
	end := slices.Clone(d.start)
	for _, move := range moves {
		l.play(end, move, d.spare)
	}
	class, ok := d.classOf(end)
	if !ok {
		return nil
	}
	kept, back := len(moves), class
	for ; kept > max(0, len(moves)-maxBacktrack) && !d.inClass(back) && l.held == nil; kept-- {
		back = classState{slices.Clone(back.colours), back.signs ^ l.signs[moves[kept-1]]&d.strict}
		l.unplay(back.colours, moves[kept-1], d.spare)
	}
	if d.inClass(back) {
		d.reset(moves[:kept])
	} else if more := d.searchClass(class); more != nil {
		d.reset(l.Reduce(moves, more))
	} else {
		return nil
	}
	if !d.settleImpure() {
		return nil
	}
	return d
}

// classState is what 3-cycles cannot change: the colours of the orbits that have none, and the parities.
type classState struct {
	colours []group.Point // 0 in the other orbits
	signs   uint64
}

// classOf reports false if the colours are not those of the goal, rearranged.
func (d *Draft) classOf(colours []group.Point) (c classState, ok bool) {
	if !slices.Equal(slices.Sorted(slices.Values(colours)), slices.Sorted(slices.Values(d.goal))) {
		return c, false
	}
	c.colours = make([]group.Point, len(colours))
	toGoal := group.Identity(len(colours))
	for slot, colour := range colours {
		if i := d.orbitOf[slot]; d.weights[slot] > 1 {
			c.colours[slot] = colour
		} else if i < signedOrbits && d.strict>>(2*i)&1 == 1 {
			toGoal[slot] = group.Point(slices.Index(d.goal, colour))
		}
	}
	c.signs = d.signsOf(toGoal)
	return c, true
}

func (d *Draft) inClass(c classState) bool {
	for slot, weight := range d.weights {
		if weight > 1 && c.colours[slot] != d.goal[slot] {
			return false
		}
	}
	return c.signs == 0
}

// searchClass returns the fewest moves that take a class to the goal's, or nil.
func (d *Draft) searchClass(from classState) []int {
	type node struct {
		classState
		parent, move int
	}
	key := func(c classState) classKey { return classKey{group.Key(c.colours), c.signs} }
	nodes, seen := []node{{classState: from}}, map[classKey]bool{key(from): true}
	order := slices.DeleteFunc(d.rng.Perm(len(d.forward)), func(move int) bool { return d.forward[move] == nil || !d.keepsHeld(move) })
	most := int(d.memory / int64(classBytes+4*len(from.colours)))
	for i, tried := 0, 0; i < len(nodes) && len(nodes) < most && tried*len(from.colours) < maxClassSteps; i++ {
		for _, move := range order {
			next := classState{slices.Clone(nodes[i].colours), nodes[i].signs ^ d.signs[move]&d.strict}
			if d.play(next.colours, move, d.spare); d.inClass(next) {
				moves := []int{move}
				for ; i > 0; i = nodes[i].parent {
					moves = append(moves, nodes[i].move)
				}
				slices.Reverse(moves)
				return moves
			}
			if tried++; !seen[key(next)] {
				seen[key(next)], nodes = true, append(nodes, node{next, i, move})
			}
		}
	}
	return nil
}

type classKey struct {
	colours string
	signs   uint64
}

// reset starts from other moves of the right class, with the cursor at their end.
func (d *Draft) reset(moves []int) {
	d.moves, d.cursor, d.have, d.want = append(d.moves[:0], moves...), len(moves), slices.Clone(d.start), slices.Clone(d.goal)
	for _, move := range moves {
		d.play(d.have, move, d.spare)
	}
	d.errors = len(d.listWrong())
}

// seek moves the cursor.
func (d *Draft) seek(to int) {
	for ; d.cursor < to; d.cursor++ {
		d.play(d.have, d.moves[d.cursor], d.spare)
		d.play(d.want, d.moves[d.cursor], d.spare)
	}
	for ; d.cursor > to; d.cursor-- {
		d.unplay(d.have, d.moves[d.cursor-1], d.spare)
		d.unplay(d.want, d.moves[d.cursor-1], d.spare)
	}
}

// listWrong returns the places that are wrong at the cursor, until the next call.
func (d *Draft) listWrong() []group.Point {
	d.wrong = d.wrong[:0]
	for _, place := range d.places {
		if d.have[place] != d.want[place] {
			d.wrong = append(d.wrong, place)
		}
	}
	return d.wrong
}

// solved reports whether the draft is a solution. A wrong piece counts with all its points.
func (d *Draft) solved() bool {
	if d.errors+d.strays == 0 || d.errors+d.strays > d.wrongPoints {
		return d.errors+d.strays == 0
	}
	points := 0
	for _, place := range d.listWrong() {
		points += len(d.points[place])
	}
	return points <= d.wrongPoints
}

// weightChange returns what some transfers at the cursor would add to the weight of the wrong pieces.
func (d *Draft) weightChange(transfers []transfer) (change int64) {
	have, want, weights := d.have, d.want[:len(d.have)], d.weights[:len(d.have)]
	for _, t := range transfers {
		wanted := want[t.to]
		before, after := min(1, int64(have[t.to]^wanted)), min(1, int64(have[t.from]^wanted))
		change += (after - before) * weights[t.to]
	}
	return change
}

// around returns the moves that a word at the cursor may cancel with.
func (d *Draft) around(word []int) (from, to int) {
	span := min(reach, len(word)+2)
	return max(0, d.cursor-span), min(len(d.moves), d.cursor+span)
}

// lengthChange returns what a word at the cursor would add to the length. It leaves the merged moves in d.window.
func (d *Draft) lengthChange(word []int) int {
	from, to := d.around(word)
	d.window = d.Push(d.Push(d.Push(d.window[:0], d.moves[from:d.cursor]), word), d.moves[d.cursor:to])
	return d.Length(d.window...) - (to - from)
}

// insert puts in the word that lengthChange was last given, and leaves the cursor a little after it.
func (d *Draft) insert(word []int, errorChange int) {
	for _, move := range word {
		d.play(d.have, move, d.spare)
	}
	from, to := d.around(word)
	d.seek(to)
	d.scratch = d.Append(d.scratch[:0], d.window...)
	d.moves, d.cursor, d.errors = slices.Replace(d.moves, from, to, d.scratch...), from+len(d.scratch), d.errors+errorChange
}

// clone returns a draft with the same moves, for the same thread.
func (d *Draft) clone() *Draft {
	c := *d
	c.moves, c.window, c.scratch, c.wrong = nil, nil, nil, nil
	c.reset(d.moves)
	return &c
}
