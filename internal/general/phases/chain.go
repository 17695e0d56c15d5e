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
	// maxStates is the most states of a phase. Kociemba's second has 2·10¹⁰, and takes milliseconds.
	// His first has 5·10¹⁰ if the centres can move.
	maxStates = 6e10
	// maxLast is the most states of a last phase that cannot be divided. It needs only one solution. Two faces of a megaminx have 8·10¹².
	maxLast = 1e13
	// Beyond these a chain takes too long to find, and its phases lose more moves than other methods do.
	maxPhases, maxOrder, maxTurns = 14, 1e86, 128
	// A slot's number is a byte, and a set of axes is a word.
	maxSlots, maxAxes = 256, 64
	// descents is how many random ways down from each subgroup are tried. About one in twenty finds Kociemba's.
	descents = 120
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
		f.firsts = append(f.firsts, f.OnSlots(m.Moves[axis.Moves[0]]))
		for power := 1; power < axis.Order; power++ {
			s := words.Syllable{Axis: int32(a), Power: int32(power)}
			f.turns = append(f.turns, Turn{s, f.firsts[a].Power(power), reducer.Length(s)})
		}
	}
	from, err := f.subgroup(slices.Repeat([]group.Point{1}, len(f.axes)))
	if err != nil || from.order <= maxStates || from.order > maxOrder {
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

func phasesFor(order float64) float64 { return math.Ceil(math.Log(order) / math.Log(maxStates)) }

// movesFor returns about the moves that so many states need: their logarithm, to the base of the choices at each move.
func movesFor(states float64, turns []Turn) float64 {
	return math.Log(states) / math.Log(max(2, float64(len(turns))))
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
	for descent := 0; descent < descents && from.order > maxStates; descent++ {
		s, err := f.subgroup(f.lower(top))
		for ; err == nil && from.order/s.order <= maxStates; s, err = f.subgroup(f.lower(s.steps)) {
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
	promise := func(s *subgroup) float64 {
		return movesFor(from.order/s.order, from.turns) + movesFor(s.order, s.turns) + phaseToll*phasesFor(s.order)
	}
	slices.SortStableFunc(candidates, func(a, b *subgroup) int { return cmp.Compare(promise(a), promise(b)) })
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

// lower returns the steps with a random axis at its next greater step.
func (f *finder) lower(steps []group.Point) []group.Point {
	steps = slices.Clone(steps)
	for _, a := range f.rng.Perm(len(steps)) {
		for factor, left := 2, f.axes[a].Order/int(steps[a]); factor <= left; factor++ {
			if left%factor == 0 {
				steps[a] *= group.Point(factor)
				return steps
			}
		}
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
