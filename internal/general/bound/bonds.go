package bound

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// maxPairSteps bounds the time spent on choosing the pairs, in inner-loop steps.
const maxPairSteps = 40_000_000

// unpolledSteps take a few milliseconds. So much work is finished even after the time for it is over.
const unpolledSteps = 1 << 20

// gaps counts the chosen pairs of points whose two colours are on no chosen pair in any goal.
type gaps struct {
	colours   int
	wrong     []uint8 // by the two colours
	pairs     []pair
	exchanges []exchange // in the order of the moves
	byMove    []int32    // where each move's begin, and the last one's end
}

// exchange is a pair whose contents a move brings onto a chosen pair, and a chosen pair whose contents it takes off all.
type exchange struct {
	gained, lost pair
	move         int32
}

func (b *gaps) Total(state []group.Point) (total int) {
	for _, p := range b.pairs {
		total += p.in(state, b.wrong, b.colours)
	}
	return total
}

// in looks the pair's colours up in a table with so many columns.
func (p pair) in(state []group.Point, table []uint8, columns int) int {
	return int(table[int(state[p.a])*columns+int(state[p.b])])
}

func (b *gaps) Change(state []group.Point, move int) (change int) {
	for _, e := range b.exchanges[b.byMove[move]:b.byMove[move+1]] {
		change += e.gained.in(state, b.wrong, b.colours) - e.lost.in(state, b.wrong, b.colours)
	}
	return change
}

func (b *gaps) Changes(state []group.Point, changes []int) {
	clear(changes)
	wrong, colours := b.wrong, b.colours
	for i := range b.exchanges {
		e := &b.exchanges[i]
		changes[e.move] += e.gained.in(state, wrong, colours) - e.lost.in(state, wrong, colours)
	}
}

// Bonds generalises the gap heuristic of the pancake puzzle. It chooses many pairs of
// points, of which each move breaks only a few, and counts those whose colours are not
// paired in a goal. Puzzles whose moves carry long runs of pieces have such pairs.
// An error of poll ends the choice early, which only weakens the bound.
func Bonds(p *model.Problem, poll func() error) Bound {
	return bondsOf(p, bestPairSet(p.Model, poll), poll)
}

// bondsOf returns the bound that some pairs give.
func bondsOf(p *model.Problem, w *pairSet, poll func() error) Bound {
	colours := p.Palette.Colours()
	b := &gaps{colours: colours, wrong: slices.Repeat([]uint8{1}, colours*colours), pairs: w.pairs, byMove: []int32{0}}
	none := Bound{Measure: &gaps{byMove: make([]int32, len(p.Moves)+1)}}
	steps := 0
	tooLate := func(more int) bool {
		steps += more
		return steps > unpolledSteps && poll() != nil
	}
	for _, goal := range p.Goals {
		if tooLate(b.allow(p, goal)) {
			return none
		}
	}
	for i, move := range p.Moves {
		if tooLate(len(w.pairs)) {
			return none
		}
		var gained, lost []pair // as many of each, since the move permutes the pairs
		for _, adjacent := range w.pairs {
			if source := adjacent.under(move); !w.has[w.number(source)] {
				gained = append(gained, source)
			}
			if !w.has[w.number(adjacent.under(w.forward[i]))] {
				lost = append(lost, adjacent)
			}
		}
		for k := range gained {
			b.exchanges = append(b.exchanges, exchange{gained[k], lost[k], int32(i)})
		}
		b.byMove = append(b.byMove, int32(len(b.exchanges)))
	}
	return Bound{Measure: b, PerMove: slices.Max(w.broken)}
}

// allow marks the colours that a goal accepts on each pair as right, and returns the steps that this took.
func (b *gaps) allow(p *model.Problem, goal model.Goal) (steps int) {
	var spare []group.Point // the colours that a free point accepts
	for kind, k := range p.Palette {
		for turn := 0; turn < k.Turns && goal.Free != nil && goal.Spare[kind] > 0; turn++ {
			spare = append(spare, group.Point(k.First+turn))
		}
	}
	accepted := func(point group.Point) []group.Point {
		if goal.IsFree(int(point)) {
			return spare
		}
		return goal.Colours[point : point+1]
	}
	hadFreePair := false // all pairs of free points accept the same
	for _, adjacent := range b.pairs {
		free := goal.IsFree(int(adjacent.a)) && goal.IsFree(int(adjacent.b))
		if free && hadFreePair {
			continue
		}
		hadFreePair = hadFreePair || free
		for _, x := range accepted(adjacent.a) {
			for _, y := range accepted(adjacent.b) {
				b.wrong[int(x)*b.colours+int(y)], b.wrong[int(y)*b.colours+int(x)] = 0, 0
				steps++
			}
		}
	}
	return steps
}

func (p pair) under(f group.Perm) pair { return pair{min(f[p.a], f[p.b]), max(f[p.a], f[p.b])} }

// pairSet is a set of pairs that is being grown.
type pairSet struct {
	*model.Model
	forward  []group.Perm // where each move takes each point
	pairs    []pair
	has      []bool
	links    []int16 // for a pair outside, how many moves take a pair of the set to it
	frontier []pair
	broken   []int // for each move, how many pairs it takes out of the set
}

func newPairSet(m *model.Model) *pairSet {
	n := m.Points
	w := &pairSet{Model: m, has: make([]bool, n*n), links: make([]int16, n*n), broken: make([]int, len(m.Moves))}
	for _, move := range m.Moves {
		w.forward = append(w.forward, move.Inverse())
	}
	return w
}

func (w *pairSet) number(p pair) int { return int(p.a)*w.Points + int(p.b) }

func (w *pairSet) reset(pairs []pair) {
	for _, p := range slices.Concat(w.pairs, w.frontier) {
		w.has[w.number(p)], w.links[w.number(p)] = false, 0
	}
	clear(w.broken)
	w.pairs, w.frontier = nil, w.frontier[:0]
	for _, p := range pairs {
		w.add(p)
	}
}

// gain returns how many more pairs a move would break if p were added.
func (w *pairSet) gain(p pair, move int) (gain int) {
	if image := p.under(w.forward[move]); image != p && !w.has[w.number(image)] {
		gain++
	}
	if w.has[w.number(p.under(w.Moves[move]))] {
		gain--
	}
	return gain
}

func (w *pairSet) add(p pair) {
	for move := range w.Moves {
		w.broken[move] += w.gain(p, move)
		image := p.under(w.forward[move])
		if w.links[w.number(image)]++; w.links[w.number(image)] == 1 {
			w.frontier = append(w.frontier, image)
		}
	}
	w.pairs, w.has[w.number(p)] = append(w.pairs, p), true
}

// expectedBound returns about the bound that the set gives a random state.
func (w *pairSet) expectedBound() float64 {
	size, most := float64(len(w.pairs)), slices.Max(w.broken)
	if most == 0 {
		return 0
	}
	return size * (1 - 2*size/float64(w.Points*(w.Points-1))) / float64(most)
}

// bestPairSet grows a set greedily from each pair at an orbit's first point, adding
// the pair with the most links. It returns the set with the highest expected bound.
func bestPairSet(m *model.Model, poll func() error) *pairSet {
	n := m.Points
	w := newPairSet(m)
	var best []pair
	bestBound, stepsLeft := 0.0, maxPairSteps
	for _, orbit := range group.Orbits(n, m.Moves) {
		for other := orbit[0] + 1; other < n && len(orbit) > 1 && stepsLeft > 0 && poll() == nil; other++ {
			w.reset(nil)
			for next, links := (pair{group.Point(orbit[0]), group.Point(other)}), int16(1); links > 0 && len(w.pairs) < 2*n; {
				if w.add(next); w.expectedBound() > bestBound {
					best, bestBound = w.pairs, w.expectedBound()
				}
				links, stepsLeft = 0, stepsLeft-len(w.frontier)-8*len(m.Moves)
				if len(w.pairs)*len(m.Moves) > unpolledSteps/8 && poll() != nil {
					break
				}
				for _, p := range w.frontier {
					if i := w.number(p); !w.has[i] && w.links[i] > links {
						next, links = p, w.links[i]
					}
				}
			}
		}
	}
	// A point paired with itself checks one fixed position, like the gap between the last pancake and the plate.
	w.reset(best)
	for point, most := 0, slices.Max(w.broken); point < n && (point*len(m.Moves) < unpolledSteps || poll() == nil); point++ {
		anchor, fits := pair{group.Point(point), group.Point(point)}, true
		for move := range m.Moves {
			fits = fits && w.broken[move]+w.gain(anchor, move) <= most
		}
		if fits {
			w.add(anchor)
		}
	}
	return w
}
