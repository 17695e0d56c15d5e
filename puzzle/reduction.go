package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/taquin/taquin/internal/general/engine"
	"github.com/taquin/taquin/internal/general/model"
	"github.com/taquin/taquin/search"
)

// The ways in which a [Solver] saves work. Turning one off changes no proven answer.
const (
	Pieces     search.Reduction = "pieces"     // take stickers that always move together for one piece
	Orbits     search.Reduction = "orbits"     // index only the cells that a piece can reach; off, it turns Parity off too
	Parity     search.Reduction = "parity"     // index only the states that the group allows, and skip lengths of the wrong parity
	Membership search.Reduction = "membership" // refuse an unsolvable state without a search
	Symmetry   search.Reduction = "symmetry"   // store, look up and try one of each set of mirror images
	Pruning    search.Reduction = "pruning"    // skip sequences of moves that cancel or commute
	Table      search.Reduction = "table"      // read solutions off a table of all states
	Patterns   search.Reduction = "patterns"   // bound the search by tables of some of the pieces
	Bounds     search.Reduction = "bounds"     // bound the search by the pieces' distances and by their neighbours
	Greedy     search.Reduction = "greedy"     // find short solutions without a proof: by beams, annealing and phases
	Phases     search.Reduction = "phases"     // of those, solve through a chain of subgroups
)

// Reductions lists them all.
func Reductions() []search.Reduction {
	return []search.Reduction{Pieces, Orbits, Parity, Membership, Symmetry, Pruning, Table, Patterns, Bounds, Greedy, Phases}
}

func turnOff(reductions []search.Reduction) (off model.Reductions, err error) {
	switches := map[search.Reduction]*bool{
		Pieces: &off.NoPieces, Orbits: &off.NoOrbits, Parity: &off.NoParity, Membership: &off.NoMembership, Symmetry: &off.NoSymmetry, Pruning: &off.NoPruning,
		Table: &off.NoTable, Patterns: &off.NoPatterns, Bounds: &off.NoBounds, Greedy: &off.NoGreedy, Phases: &off.NoPhases,
	}
	for _, r := range reductions {
		if switches[r] == nil {
			return off, fmt.Errorf("unknown reduction %.40q: they are %v", r, Reductions())
		}
		*switches[r] = true
	}
	return off, nil
}

type savings []search.Saving

func (s *savings) add(r search.Reduction, off bool, format string, args ...any) {
	if off {
		format, args = "turned off", nil
	}
	*s = append(*s, search.Saving{Reduction: r, Effect: fmt.Sprintf(format, args...)})
}

// countText writes a number in full, unless it is too long to take in.
func countText(n *big.Int) string {
	if n.BitLen() > 100 {
		return "about " + new(big.Float).SetInt(n).Text('e', 2)
	}
	return humanize.BigComma(new(big.Int).Set(n))
}

// explainTime is how long an explanation may spend on counting the states.
const explainTime = time.Second

func (s *Solver) spaceSavings(ctx context.Context) (list savings) {
	sizes := s.sizes
	if sizes == nil {
		ctx, cancel := context.WithTimeout(ctx, explainTime)
		defer cancel()
		counted, err := s.puzzle.sizes(s.limit(ctx))
		if sizes = &counted; err == nil {
			s.sizes = sizes
		}
	}
	list.add(Orbits, s.off.NoOrbits, "%s arrangements become %s", countText(sizes.all), countText(sizes.inOrbits))
	reached := "an undecided number"
	if sizes.reached != nil {
		reached = countText(sizes.reached)
	}
	list.add(Parity, s.off.NoOrbits || s.off.NoParity, "%s arrangements become %s", countText(sizes.inOrbits), reached)
	return list
}

func (s *Solver) searchSavings(ctx context.Context, o engine.Facts) []search.Saving {
	list, off := s.spaceSavings(ctx), s.off
	if o.EvenSteps {
		list[len(list)-1].Effect += ", and every other length is skipped"
	}
	if o.Pieces > 0 {
		list.add(Pieces, false, "%d cells are searched as %d pieces", o.Cells, o.Pieces)
	} else {
		list.add(Pieces, off.NoPieces, "the cells are searched as they are written")
	}
	verdict := "undecided, so the search had to tell"
	if o.Decided {
		verdict = "decided without a search"
	}
	list.add(Membership, off.NoMembership, "solvability was %s", verdict)
	if o.Openings == 0 && !o.Whole {
		return list
	}
	moves := len(s.puzzle.names)
	list.add(Symmetry, off.NoSymmetry, "%d found: first moves go from %d to %d, and look-ups in tables from %d to %d",
		o.Symmetries, moves, cmp.Or(o.Openings, moves), o.Tables, o.Views)
	list.add(Pruning, off.NoPruning, "%d moves at each step become %.2f", moves, o.Branching)
	table, patterns := "not built: too big, or more work than the search", "not built"
	switch {
	case o.Whole:
		table = humanize.Comma(o.Entries) + " entries give the distance itself"
	case o.Folded > 0:
		patterns = fmt.Sprintf("%s entries, folded by %d symmetries, give a lower bound of %d", humanize.Comma(o.Entries), o.Folded, o.TableBound)
	case o.Tables > 0:
		patterns = fmt.Sprintf("%s entries give a lower bound of %d", humanize.Comma(o.Entries), o.TableBound)
	}
	list.add(Table, off.NoTable, "%s", table)
	list.add(Patterns, off.NoPatterns, "%s", patterns)
	list.add(Bounds, off.NoBounds, "sums over the pieces give a lower bound of %d", o.SumBound)
	greedy := "no upper bound was needed or found"
	if o.Greedy > 0 {
		greedy = fmt.Sprintf("an upper bound of %d, by %s", o.Greedy, o.Method)
	}
	list.add(Greedy, off.NoGreedy, "%s", greedy)
	for i, phase := range o.Phases {
		states, _ := big.NewFloat(math.Round(phase.States)).Int(nil)
		var generators []string
		for _, word := range phase.Moves {
			generators = append(generators, strings.Join(s.puzzle.named(word), " "))
		}
		list.add(Phases, false, "phase %d of %d has %s states, in the group of %s", i+1, len(o.Phases), countText(states), strings.Join(generators, ", "))
	}
	if o.Phases == nil && (off.NoPhases || o.Greedy > 0) {
		list.add(Phases, off.NoPhases, "no chain of subgroups was needed or found")
	}
	return list
}
