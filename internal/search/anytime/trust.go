package anytime

import (
	"errors"
	"fmt"
	"slices"

	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

var errDiscarded = fmt.Errorf("%w: another search found a fault in a table", tablefile.ErrDamaged)

// reliance is the tables on which a search's lower bound rests.
type reliance struct {
	sets   []*tablecache.Set // the last is in use
	before int               // the bound that needed none of them
}

// RelyOn says that the bounds from now on rest on a set, in a search that [Run.Checked] runs.
func (r *Run[M]) RelyOn(set *tablecache.Set) {
	if len(r.reliance.sets) == 0 {
		r.reliance.before = r.Best.LowerBound
	}
	r.reliance.sets = append(r.reliance.sets, set)
}

// Checked runs a search that may use tables. If it or another search finds one of them to
// contradict itself, with [tablefile.ErrDamaged], then they are discarded, all that they
// proved is taken back, and the search runs once more, on new ones.
func (r *Run[M]) Checked(search func() error) (err error) {
	for again := false; ; again = true {
		err = search()
		sets, before := r.reliance.sets, r.reliance.before
		r.reliance = reliance{}
		if len(sets) > 0 && errors.Is(err, tablefile.ErrDamaged) {
			sets[len(sets)-1].Discard()
		} else if slices.ContainsFunc(sets, func(s *tablecache.Set) bool { return !s.Sound() }) {
			err = errDiscarded
		} else {
			return err
		}
		r.retract(before)
		if again {
			return err
		}
		r.Warn(fmt.Errorf("a search starts again with new tables, as the old are %w", err))
	}
}

// retract lowers the bound, in the checkpoints too. The incumbent has been replayed, so it stays.
func (r *Run[M]) retract(bound int) {
	r.locked(func() {
		r.Best.LowerBound = bound
		r.changed()
		for saved := range r.long.all {
			saved.Bound, saved.Open, saved.Done, saved.Spent = bound, nil, 0, 0
		}
	})
	r.saveAll()
	r.long = longProof{}
}
