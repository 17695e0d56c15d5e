package puzzle

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/symmetry"
	"github.com/taquin/taquin/perm"
)

// Info is what follows from a puzzle's moves without a search. Cells are given by name.
type Info struct {
	Cells int
	// Orbits are the sets of two or more cells that the moves connect. Fixed are the other cells.
	Orbits [][]string
	Fixed  []string
	// GroupOrder is the number of different things that sequences of moves can do.
	GroupOrder *big.Int
	// ErrorChance is 0 unless GroupOrder, States and ReachableGoals rest on a random test, whose proof did
	// not fit the limits. It is the chance that they are too low. See [Result.ErrorChance].
	ErrorChance float64
	// Arrangements is the number of ways to lay out the pieces, and States that
	// of the ones which the start reaches. Repeated labels may leave it undecided, and nil.
	Arrangements, States *big.Int
	// Reasons are sentences that lead from Arrangements to States.
	Reasons []string
	// Of the Goals, the start reaches ReachableGoals; for UndecidedGoals that is not known.
	Goals, ReachableGoals, UndecidedGoals int
	// Rotations counts the ways to hold the puzzle, in each of which a goal counts. It is 1 if the definition names none.
	Rotations int
	// Symmetries counts the ways, the identity included, to permute the cells
	// that map the moves and the goals to themselves, if labels may be renamed.
	// MoreSymmetries is set if the search for them ended early.
	Symmetries     int
	MoreSymmetries bool
	// SymmetryGenerators make them all. They are in cycle notation.
	SymmetryGenerators []string
}

// Info works out the puzzle's group and symmetries, until ctx ends. With hundreds of cells that may
// take minutes. It returns [ErrMemory] if the group does not fit the solver's memory.
func (s *Solver) Info(ctx context.Context) (Info, error) {
	if err := s.enter(ctx); err != nil {
		return Info{}, err
	}
	defer s.leave()
	const symmetryPart = 8
	return s.puzzle.info(s.limit(ctx), s.memory/symmetryPart)
}

func (p *Puzzle) info(limit group.Limit, symmetryMemory int64) (Info, error) {
	m := p.model
	if err := m.Group.Verify(limit); err != nil {
		return Info{}, err
	}
	sizes, err := p.sizes(limit)
	if err != nil {
		return Info{}, err
	}
	info := Info{
		Cells: len(m.Cells), GroupOrder: m.Group.Order(), Arrangements: sizes.all, States: sizes.reached,
		Reasons: p.reasons(sizes), Goals: len(p.spec.Goals), Rotations: max(1, len(p.spec.Rotations)), ErrorChance: m.Group.ErrorChance(),
	}
	if info.ErrorChance > 0 {
		info.Reasons = append(info.Reasons, fmt.Sprintf("The group's order and the counts rest on a random test, which errs with a chance below %g.", info.ErrorChance))
	}
	for _, orbit := range m.Orbits {
		if len(orbit) == 1 {
			info.Fixed = append(info.Fixed, p.spec.CellName(orbit[0]))
		} else {
			info.Orbits = append(info.Orbits, p.cellNames(orbit))
		}
	}
	info.ReachableGoals, info.UndecidedGoals, err = p.countGoals(limit)
	if err != nil {
		return Info{}, err
	}
	symmetries, all := symmetry.Find(p.problem(), symmetryMemory, func() error { return limit(0) })
	info.Symmetries, info.MoreSymmetries = len(symmetries), !all
	var generators []group.Perm
	made := group.New(m.Points, nil)
	for _, s := range symmetries {
		if err := made.Prepare(limit); err != nil {
			return Info{}, err
		} else if !made.Contains(s.Points) {
			generators = append(generators, s.Points)
			made = group.New(m.Points, generators)
			info.SymmetryGenerators = append(info.SymmetryGenerators, p.symmetryText(s.Points))
		}
	}
	return info, limit(0)
}

// countGoals counts the goals that the start reaches in some rotation, and those for which that is not known.
func (p *Puzzle) countGoals(limit group.Limit) (reachable, undecided int, err error) {
	start, reached, open := p.origin(p.spec.Solving), map[int]bool{}, map[int]bool{}
	for i, target := range p.spec.Targets {
		goal := p.spec.GoalOf[i]
		if reached[goal] {
			continue
		}
		member, decided, err := p.match(start, target.Colours, target.Free, limit)
		switch {
		case err != nil:
			return 0, 0, err
		case member != nil:
			reached[goal] = true
			delete(open, goal)
		case !decided:
			open[goal] = true
		}
	}
	return len(reached), len(open), nil
}

// limit holds work on the group to a context, and to half the memory, since garbage takes as much again.
func (s *Solver) limit(ctx context.Context) group.Limit {
	return func(bytes int64) error {
		if bytes > s.memory/2 {
			return fmt.Errorf("%w: the group of the moves needs more than half the cap of %s", ErrMemory, humanize.IBytes(uint64(s.memory)))
		}
		return s.resources.Cores.Poll(ctx)
	}
}

// match returns a member of the group that takes a state to a target, or nil. With repeated labels that may stay undecided.
func (p *Puzzle) match(state, target []group.Point, free []bool, limit group.Limit) (member group.Perm, decided bool, err error) {
	matcher, err := p.model.Group.Matcher(target, free, limit)
	if err != nil {
		return nil, false, err
	}
	member, decided = matcher.Find(state, limit)
	return member, decided, limit(0)
}

func (p *Puzzle) cellNames(cells []int) (names []string) {
	for _, cell := range cells {
		names = append(names, p.spec.CellName(cell))
	}
	return names
}

func (p *Puzzle) symmetryText(points group.Perm) string {
	// A symmetry need not keep the points of a cell together if the moves do not tell.
	onCells := p.model.OnCells(points)
	if perm.Check(onCells) != nil || len(onCells.Support()) == 0 {
		return "(orientations)"
	}
	return p.cycleText(onCells, make([]int, len(onCells)))
}

// sizes counts the start's arrangements under one constraint after another.
type sizes struct {
	all, inOrbits, ofParity, reached *big.Int
	parities                         int // how many are bound
}

// sizes leaves reached nil if that is undecided, and after an error of the limit.
func (p *Puzzle) sizes(limit group.Limit) (s sizes, err error) {
	m, palette, start := p.model, p.spec.Full.Palette, p.origin(p.spec.Full)
	s.all, s.inOrbits = m.Arrangements(palette, start, m.Sets()), m.Arrangements(palette, start, m.Orbits)
	// Swapping two pieces that are alike changes nothing, so such an orbit has no parity.
	distinct := slices.DeleteFunc(slices.Clone(m.Orbits), func(orbit []int) bool {
		kinds := map[int]bool{}
		for _, cell := range orbit {
			kind, _ := palette.At(start, m.Cells[cell])
			kinds[kind] = true
		}
		return len(orbit) == 1 || len(kinds) < len(orbit)
	})
	s.parities = len(distinct) - group.SignRank(distinct, m.CellMoves)
	s.ofParity = new(big.Int).Rsh(s.inOrbits, uint(s.parities))
	matcher, err := m.Group.Matcher(start, nil, limit)
	if err != nil {
		return s, err
	}
	s.reached = matcher.Count(limit)
	return s, limit(0)
}

func (p *Puzzle) reasons(s sizes) []string {
	reasons := []string{fmt.Sprintf("The pieces have %s arrangements.", countText(s.all))}
	add := func(format string, args ...any) { reasons = append(reasons, fmt.Sprintf(format, args...)) }
	if s.inOrbits.Cmp(s.all) < 0 {
		add("Each piece stays in its orbit or its fixed cell, which leaves %s.", countText(s.inOrbits))
	}
	everyMove := func(is func(move group.Perm) bool) bool {
		return !slices.ContainsFunc(p.model.CellMoves, func(move group.Perm) bool { return !is(move) })
	}
	switch {
	case s.parities == 0:
	case s.parities == 1 && everyMove(func(move group.Perm) bool { return !move.Odd(p.spec.Unmoved()) }):
		kind := "an even permutation"
		if first := p.model.CellMoves[0].CycleLengths(); len(first) == 1 &&
			everyMove(func(move group.Perm) bool { return slices.Equal(move.CycleLengths(), first) }) {
			kind = fmt.Sprintf("a %d-cycle, which is %s", first[0], kind)
		}
		add("Every move is %s, so parity allows only the even half: %s.", kind, countText(s.ofParity))
	default:
		add("The moves keep or link the parities of the orbits, which allows 1 in %s: %s.",
			countText(new(big.Int).Quo(s.inOrbits, s.ofParity)), countText(s.ofParity))
	}
	switch {
	case s.reached == nil:
		add("With these repeated labels it is undecided how many of them the moves reach; a census would tell.")
	case s.reached.Cmp(s.ofParity) == 0:
		add("The moves reach all of these.")
	case p.model.Points > len(p.model.Cells):
		add("The moves bind the pieces or their orientations further, and reach %s.", countText(s.reached))
	default:
		add("The moves bind the pieces further, and reach %s.", countText(s.reached))
	}
	return reasons
}
