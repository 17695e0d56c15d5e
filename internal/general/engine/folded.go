package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/coord"
	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/tablecache"
)

const (
	// foldingWork, in nanoseconds, is about three times what choosing the folded tables of a cube takes. Less searching than that gets none.
	foldingWork = 2e7
	// A folded table is chosen for each of these sizes: smallestFolded, and then foldedGrowth times the last. So it does not
	// depend on the memory which of them are stored. The last size is the memory itself.
	smallestFolded, foldedGrowth = 6 << 20, 4
	// The nodes fall about as the strength of the tables to this power, as measured on the cube.
	strengthPower = 0.75
	// mostFoldedGain is more than any folded table gains. A proof that is further out of reach plans none.
	mostFoldedGain = 1e5
)

// strength is like [coord.Choice.Strength].
func (t tier) strength() float64 {
	if t.folded != nil {
		return t.folded.Strength
	}
	return t.states * coord.ViewGain
}

// planFolded adds the tiers that are folded by symmetry, and strikes off those that a smaller one beats.
func (j *Job) planFolded() {
	if j.plannedFolded || !j.planned || j.off.NoPatterns || j.off.NoOrbits || j.off.NoParity || len(j.tiers) == 0 || j.tiers[len(j.tiers)-1].whole {
		return
	}
	var memories []float64
	for bytes := int64(smallestFolded); bytes < j.tableMemory(); bytes *= foldedGrowth {
		memories = append(memories, float64(bytes))
	}
	memories = append(memories, float64(j.tableMemory()))
	symmetries, ahead := j.symmetries(), slices.Clone(j.tiers[j.current:])
	j.aside(func(_ context.Context, poll func() error) {
		choices := coord.Choose(j.Problem, symmetries, memories, poll)
		if poll() != nil { // other tables would be stored than by the next run
			return
		}
		j.plannedFolded = true
		least := 0.0
		if j.current > 0 {
			least = j.tiers[j.current-1].strength()
		}
		for _, choice := range choices {
			if choice.Strength > 2*least {
				ahead, least = append(ahead, j.foldedTier(choice)), choice.Strength
			}
		}
	})
	slices.SortStableFunc(ahead, func(a, b tier) int { return cmp.Compare(a.strength(), b.strength()) })
	j.tiers = j.tiers[:j.current]
	for i, t := range ahead {
		if !slices.ContainsFunc(ahead[i+1:], func(stronger tier) bool {
			return stronger.bytes <= t.bytes && (t.folded != nil || stronger.folded != nil)
		}) {
			j.tiers = append(j.tiers, t)
		}
	}
}

func (e *Engine) foldedTier(choice coord.Choice) tier {
	f := &table.Folded{Problem: e.Problem, Choice: choice}
	f.StoredSize = e.stored[f.Key()]
	classes, fill := f.Cost()
	t := tier{folded: f, bytes: choice.Bytes, cost: classes + fill}
	if f.StoredSize > 0 {
		t.cost = tablecache.ReadNanos * float64(f.StoredSize)
	}
	return t
}

// foldedGain guesses how many times fewer nodes a folded tier needs than the one in hand.
func (e *Engine) foldedGain(tier int) float64 {
	held := float64(noTableEntries)
	if e.current > 0 {
		held = e.tiers[e.current-1].strength()
	}
	return math.Pow(e.tiers[tier].strength()/held, strengthPower)
}

// lookUpFolded returns the views of the state in a folded table.
func (j *Job) lookUpFolded(f *table.Folded, t *table.Table) (views []ida.View, err error) {
	for _, s := range f.Views {
		place, by, ok := t.Folding.Fold(s.Image(j.state))
		if !ok {
			continue
		}
		view := ida.View{Table: t, Place: place, Distance: t.Distance(place)}
		if view.Distance < 0 {
			return nil, table.ErrNoGoal
		}
		for _, move := range s.Moves {
			view.Moves = append(view.Moves, by.Moves[move])
		}
		views = append(views, view)
	}
	return views, nil
}
