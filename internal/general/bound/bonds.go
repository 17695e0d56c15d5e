package bound

import (
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
)

// bondEffort bounds the search for bonds, in simple steps.
const bondEffort = 40_000_000

// bonds counts the chosen pairs of points that hold two colours which no goal has on such a pair.
type bonds struct {
	wrong       *[group.MaxPoints][group.MaxPoints]uint8
	pairs       []pair
	made, ended [][]pair // for each move, the pairs whose contents it brings onto a bond, and takes off one
}

func (b *bonds) count(state []byte, pairs []pair) (count int) {
	wrong := b.wrong
	for _, p := range pairs {
		count += int(wrong[state[p.a]][state[p.b]])
	}
	return count
}

func (b *bonds) Total(state []byte) int { return b.count(state, b.pairs) }

func (b *bonds) Change(state []byte, move int) int {
	return b.count(state, b.made[move]) - b.count(state, b.ended[move])
}

// Bonds looks for many pairs of points, of which each move parts only a few, and
// counts those that hold strangers. Moves that carry long runs of pieces along
// have such pairs; for pancakes this finds the count of gaps.
func Bonds(p *model.Problem) Bound {
	w := bestWeb(p.Model)
	b := &bonds{wrong: new([group.MaxPoints][group.MaxPoints]uint8), pairs: w.pairs}
	for i := range p.Palette.Colours() {
		copy(b.wrong[i][:], slices.Repeat([]uint8{1}, p.Palette.Colours()))
	}
	for _, goal := range p.Goals {
		for _, bond := range w.pairs {
			for _, x := range accepted(p, goal, bond.a) {
				for _, y := range accepted(p, goal, bond.b) {
					b.wrong[x][y], b.wrong[y][x] = 0, 0
				}
			}
		}
	}
	for i, move := range p.Moves {
		b.made, b.ended = append(b.made, nil), append(b.ended, nil)
		for _, bond := range w.pairs {
			if source := bond.under(move); !w.has[w.number(source)] {
				b.made[i] = append(b.made[i], source)
			}
			if !w.has[w.number(bond.under(w.forward[i]))] {
				b.ended[i] = append(b.ended[i], bond)
			}
		}
	}
	return Bound{b, slices.Max(w.parted)}
}

func accepted(p *model.Problem, goal model.Goal, point byte) (colours []byte) {
	if !goal.IsFree(int(point)) {
		return []byte{goal.Colours[point]}
	}
	for kind, k := range p.Palette {
		for turn := 0; turn < k.Turns && goal.Spare[kind] > 0; turn++ {
			colours = append(colours, byte(k.First+turn))
		}
	}
	return colours
}

func (p pair) under(f group.Perm) pair { return pair{min(f[p.a], f[p.b]), max(f[p.a], f[p.b])} }

// web is a set of pairs that is being grown.
type web struct {
	*model.Model
	forward []group.Perm // where each move takes each point
	pairs   []pair
	has     []bool
	pull    []int // for a pair outside, how many moves join it to the web
	near    []pair
	parted  []int // for each move, how many pairs it takes out of the web
}

func (w *web) number(p pair) int { return int(p.a)*w.Points + int(p.b) }

func (w *web) reset(pairs []pair) {
	for _, p := range slices.Concat(w.pairs, w.near) {
		w.has[w.number(p)], w.pull[w.number(p)] = false, 0
	}
	clear(w.parted)
	w.pairs, w.near = nil, w.near[:0]
	for _, p := range pairs {
		w.add(p)
	}
}

// gain returns how many more pairs a move would part if p were added.
func (w *web) gain(p pair, move int) (gain int) {
	if image := p.under(w.forward[move]); image != p && !w.has[w.number(image)] {
		gain++
	}
	if w.has[w.number(p.under(w.Moves[move]))] {
		gain--
	}
	return gain
}

func (w *web) add(p pair) {
	for move := range w.Moves {
		w.parted[move] += w.gain(p, move)
		image := p.under(w.forward[move])
		if w.pull[w.number(image)]++; w.pull[w.number(image)] == 1 {
			w.near = append(w.near, image)
		}
	}
	w.pairs, w.has[w.number(p)] = append(w.pairs, p), true
}

// worth returns the bound that the web gives a random state.
func (w *web) worth() float64 {
	size, most := float64(len(w.pairs)), slices.Max(w.parted)
	if most == 0 {
		return 0
	}
	return size * (1 - 2*size/float64(w.Points*(w.Points-1))) / float64(most)
}

// bestWeb grows a web from each pair at an orbit's first point, always by the
// pair that most moves join to it, and keeps the best that it passes.
func bestWeb(m *model.Model) *web {
	n := m.Points
	w := &web{Model: m, has: make([]bool, n*n), pull: make([]int, n*n), parted: make([]int, len(m.Moves))}
	for _, move := range m.Moves {
		w.forward = append(w.forward, move.Inverse())
	}
	var best []pair
	worth, effort := 0.0, bondEffort
	for _, orbit := range group.Orbits(n, m.Moves) {
		for other := orbit[0] + 1; other < n && len(orbit) > 1 && effort > 0; other++ {
			w.reset(nil)
			for next, pull := (pair{byte(orbit[0]), byte(other)}), 1; pull > 0 && len(w.pairs) < 2*n; {
				if w.add(next); w.worth() > worth {
					best, worth = w.pairs, w.worth()
				}
				pull, effort = 0, effort-len(w.near)-8*len(m.Moves)
				for _, p := range w.near {
					if i := w.number(p); !w.has[i] && w.pull[i] > pull {
						next, pull = p, w.pull[i]
					}
				}
			}
		}
	}
	// A point paired with itself is bonded to the puzzle's frame, as the last pancake is to the plate.
	w.reset(best)
	for point, most := 0, slices.Max(w.parted); point < n; point++ {
		anchor, fits := pair{byte(point), byte(point)}, true
		for move := range m.Moves {
			fits = fits && w.parted[move]+w.gain(anchor, move) <= most
		}
		if fits {
			w.add(anchor)
		}
	}
	return w
}
