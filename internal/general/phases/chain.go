// Package phases solves a puzzle in phases, as Thistlethwaite and Kociemba solved the cube, but finds
// the phases by itself. Each takes the state from one subgroup into a smaller one, and uses only the
// moves of the first. A subgroup is made by some of the moves and some of their powers.
//
// The slots of the pieces are coloured by the orbits of the smaller subgroup. Reaching that colouring is a small puzzle,
// which is solved by searching into a ball around its goal. A beam carries many solutions of each phase into the next.
package phases

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/internal/general/pieces"
	"github.com/taquin/taquin/internal/general/words"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	// maxStates is the most states of a phase that hands on many solutions. Each takes some thousand look-ups.
	maxStates = 6e10
	// The last phase needs only one solution, so it is not divided up to maxWhole states. Kociemba's
	// second has 1.6·10¹¹ if the centres can move. If it cannot be divided, it may have
	// maxLast: two faces of a megaminx have 8·10¹².
	maxWhole, maxLast = 2e11, 1e13
	// Beyond these a chain takes too long to find, and its phases lose more moves than other methods do.
	maxPhases, maxOrder, maxTurns = 14, 1e86, 128
	// A slot's number is a byte, and a set of axes is a word.
	maxSlots, maxAxes = 256, 64
	// descents is how many random ways down from each subgroup are tried. One in twinDescents treats parallel axes alike.
	descents, twinDescents = 120, 8
	// phaseToll is about the moves that one more phase adds, beyond what its states need.
	phaseToll = 3
	// maxExcess is how many times more states may have a phase's colouring than are in its subgroup. Those are sifted out.
	maxExcess = 12
	// maxRefusals is how many of the best subgroups may turn out to have no such colouring.
	maxRefusals = 8
)

// Turn is a power of a move, as it permutes the slots. It may take several moves.
type Turn struct {
	words.Syllable
	Perm group.Perm
	Cost int
}

// Phase takes a state of one subgroup into the next.
type Phase struct {
	// Turns are all those in the first subgroup, and Leaves tells for each whether it is outside the next.
	Turns  []Turn
	Leaves []bool
	// States is the index of the next subgroup. Colours numbers its orbits, by slot.
	States  float64
	Colours []group.Point
	// Sifts is set if the colours do not prove that a state is in the next subgroup.
	Sifts bool
	// Tracked lists some colours, from whose places those of the others follow.
	Tracked []group.Point
	// Buckets is the size of the ball.
	Buckets int

	ball ball
}

// Generators returns the least power of each axis that the phase uses, in moves.
func (p *Phase) Generators(reducer *words.Reducer) (generators [][]int) {
	for i, turn := range p.Turns {
		if i == 0 || p.Turns[i-1].Axis != turn.Axis {
			generators = append(generators, reducer.Append(nil, turn.Syllable))
		}
	}
	return generators
}

// Chain is the phases of a puzzle. It has none if none were found.
type Chain struct {
	// Slots has a point for each way to hold a piece in a place, as in [pieces.Layout].
	Slots  []group.Point
	Phases []Phase
}

// Suits reports whether a puzzle is small enough to look for phases, and too large for one.
func Suits(m *model.Model, reducer *words.Reducer) bool {
	turns := 0
	for _, axis := range reducer.Axes {
		turns += cmp.Or(axis.Order, maxTurns+2) - 1
	}
	return m.Points <= maxSlots && turns <= maxTurns && len(reducer.Axes) <= maxAxes && len(reducer.Axes) > 1
}

// subgroup is made by a power of each axis, its step. An axis whose step is its order is left out.
type subgroup struct {
	steps []group.Point
	order float64
	turns []Turn // all that it has
}

type finder struct {
	*pieces.Layout
	firsts []group.Perm // by axis
	axes   []words.Axis
	twins  []uint64 // for each axis, a bit for itself and each that commutes with it. Parallel axes have the same.
	turns  []Turn
	limit  group.Limit
	known  map[string]*subgroup
	rng    *rand.Rand
}

// Find returns a chain, still without its balls. It depends on nothing but the moves.
func Find(ctx context.Context, cores *budget.Cores, m *model.Model, reducer *words.Reducer) (*Chain, error) {
	f := &finder{
		Layout: pieces.Find(m.Points, m.Moves), axes: reducer.Axes, known: map[string]*subgroup{}, rng: rand.New(rand.NewPCG(9, 10)),
		limit: func(int64) error { return cores.Poll(ctx) },
	}
	for a, axis := range reducer.Axes {
		f.twins = append(f.twins, commuting(reducer, a)|1<<a)
		f.firsts = append(f.firsts, f.OnSlots(m.Moves[axis.Moves[0]]))
		for power := 1; power < axis.Order; power++ {
			s := words.Syllable{Axis: int32(a), Power: int32(power)}
			f.turns = append(f.turns, Turn{s, f.firsts[a].Power(power), reducer.Length(s)})
		}
	}
	from, err := f.subgroup(slices.Repeat([]group.Point{1}, len(f.axes)))
	if err != nil || from.order <= maxWhole || from.order > maxOrder {
		return &Chain{}, err
	}
	chain := &Chain{}
	for _, points := range f.Slots {
		chain.Slots = append(chain.Slots, points[0])
	}
	for from.order > 1 {
		var phase *Phase
		phase, from, err = f.next(from)
		if phase == nil || len(chain.Phases) == maxPhases {
			return &Chain{}, err
		}
		chain.Phases = append(chain.Phases, *phase)
	}
	for i := range chain.Phases {
		chain.Phases[i].Tracked = f.tracked(&chain.Phases[i])
	}
	chain.sizeBalls()
	return chain, nil
}

// commuting returns a bit for each other axis that commutes with one.
func commuting(reducer *words.Reducer, axis int) (others uint64) {
	for other := range reducer.Axes {
		if reducer.Commute(reducer.Axes[axis].Moves[0], reducer.Axes[other].Moves[0]) {
			others |= 1 << other
		}
	}
	return others
}

// phasesFor returns the fewest phases that solve a group.
func phasesFor(order float64) float64 {
	if order == 1 {
		return 0
	}
	return 1 + max(0, math.Ceil(math.Log(order/maxWhole)/math.Log(maxStates)))
}

// movesFor returns about the moves that so many states need: their logarithm, to the base of the choices at each move.
func movesFor(states float64, turns []Turn) float64 {
	// With turns of several moves, the choices are the x for which the sum of x^−cost is 1.
	low, high := 1.0, 2.0*maxTurns
	for high-low > 1e-3 {
		x, sum := (low+high)/2, 0.0
		for _, turn := range turns {
			sum += math.Pow(x, -float64(turn.Cost))
		}
		if sum > 1 {
			low = x
		} else {
			high = x
		}
	}
	return math.Log(states) / math.Log(max(2, high))
}

func permsOf(turns []Turn) (perms []group.Perm) {
	for _, turn := range turns {
		perms = append(perms, turn.Perm)
	}
	return perms
}

// subgroup returns the subgroup of some steps.
func (f *finder) subgroup(steps []group.Point) (*subgroup, error) {
	if s := f.known[group.Key(steps)]; s != nil {
		return s, nil
	}
	var generators []group.Perm
	for a, first := range f.firsts {
		generators = append(generators, first.Power(int(steps[a])))
	}
	g := group.New(len(f.Slots), generators)
	if err := g.Prepare(f.limit); err != nil {
		return nil, err
	}
	s := &subgroup{steps: steps, turns: slices.DeleteFunc(slices.Clone(f.turns), func(t Turn) bool { return !g.Contains(t.Perm) })}
	s.order, _ = g.Order().Float64()
	f.known[group.Key(steps)] = s
	return s, nil
}

// below returns subgroups that one phase can reach from another. It finds them by random descents.
func (f *finder) below(from *subgroup) (found []*subgroup, err error) {
	var top []group.Point // from.steps may lack moves that the others make
	for _, axis := range f.axes {
		top = append(top, group.Point(axis.Order))
	}
	for _, turn := range from.turns {
		top[turn.Axis] = min(top[turn.Axis], group.Point(turn.Power))
	}
	for descent := 0; descent < descents && from.order > maxWhole; descent++ {
		alike := descent%twinDescents == 0
		s, err := f.subgroup(f.lower(top, alike))
		for ; err == nil && from.order/s.order <= maxStates; s, err = f.subgroup(f.lower(s.steps, alike)) {
			if s.order < from.order && !slices.Contains(found, s) {
				found = append(found, s)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if found == nil && from.order <= maxLast {
		found = []*subgroup{{order: 1}}
	}
	return found, nil
}

// next chooses the subgroup below one that promises the fewest moves in all.
func (f *finder) next(from *subgroup) (*Phase, *subgroup, error) {
	candidates, err := f.below(from)
	if err != nil {
		return nil, nil, err
	}
	promise := map[*subgroup]float64{}
	for _, s := range candidates {
		promise[s] = movesFor(from.order/s.order, from.turns) + movesFor(s.order, s.turns) + phaseToll*phasesFor(s.order)
	}
	slices.SortStableFunc(candidates, func(a, b *subgroup) int { return cmp.Compare(promise[a], promise[b]) })
	whole := group.New(len(f.Slots), permsOf(from.turns))
	for _, to := range candidates[:min(len(candidates), maxRefusals)] {
		p := &Phase{Turns: from.turns, States: from.order / to.order, Colours: make([]group.Point, len(f.Slots))}
		for colour, orbit := range group.Orbits(len(f.Slots), permsOf(to.turns)) {
			for _, point := range orbit {
				p.Colours[point] = group.Point(colour)
			}
		}
		matcher, err := whole.Matcher(p.Colours, nil, f.limit)
		if err != nil {
			return nil, nil, err
		}
		if count := matcher.Count(f.limit); count != nil {
			if colourings, _ := count.Float64(); colourings*maxExcess >= p.States {
				for _, turn := range p.Turns {
					p.Leaves = append(p.Leaves, !slices.ContainsFunc(to.turns, func(t Turn) bool { return t.Syllable == turn.Syllable }))
				}
				p.Sifts = 1.5*colourings < p.States // the excess is a whole number
				return p, to, nil
			}
		}
	}
	return nil, nil, f.limit(0)
}

// lower returns the steps with a random axis at its next greater step. If alike is set, so are the axes parallel to it.
func (f *finder) lower(steps []group.Point, alike bool) []group.Point {
	steps = slices.Clone(steps)
	chosen := -1
	for _, a := range f.rng.Perm(len(steps)) {
		left := f.axes[a].Order / int(steps[a])
		if left == 1 || chosen >= 0 && (!alike || f.twins[a] != f.twins[chosen]) {
			continue
		}
		factor := 2
		for left%factor != 0 {
			factor++
		}
		steps[a] *= group.Point(factor)
		chosen = a
	}
	return steps
}

// tracked returns the colours that a phase must follow. Of the colours on the same pieces it takes one.
// In each orbit it leaves out the largest of those that fill their places, which are then the places that are left.
func (f *finder) tracked(p *Phase) (colours []group.Point) {
	var placeOf []int
	for _, o := range f.Orbits {
		for slot := range o.Size {
			placeOf = append(placeOf, o.First+slot-slot%o.Turns)
		}
	}
	perPlace := func(slots []int) int {
		return len(slices.DeleteFunc(slices.Clone(slots), func(slot int) bool { return placeOf[slot] != placeOf[slots[0]] }))
	}
	covered := make([]bool, len(placeOf))
	for _, orbit := range group.Orbits(len(placeOf), permsOf(p.Turns)) {
		classes := make([][]int, len(placeOf))
		for _, slot := range orbit {
			classes[p.Colours[slot]] = append(classes[p.Colours[slot]], slot)
		}
		slices.SortStableFunc(classes, func(a, b []int) int { return len(b) - len(a) })
		leftOut := false
		for _, class := range classes {
			if class == nil || covered[placeOf[class[0]]] {
				continue
			}
			for _, slot := range class {
				covered[placeOf[slot]] = true
			}
			if !leftOut && perPlace(class) == perPlace(orbit) {
				leftOut = true
			} else {
				colours = append(colours, p.Colours[class[0]])
			}
		}
	}
	return colours
}
