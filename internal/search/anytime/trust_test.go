package anytime

import (
	"context"
	"errors"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/search"
)

func TestNoProofRestsOnADiscardedTable(t *testing.T) {
	const memory = 1 << 20
	resources, builds := NewResources(search.Config{CacheDir: t.TempDir(), Memory: memory}), 0
	defer resources.Tables.Close()
	shared := tablecache.Recipe{Spec: tablefile.Spec{Name: "shared", Size: 64}, Stored: true,
		Fill: func(context.Context, *budget.Cores, []byte, func(float64)) error { builds++; return nil }}
	load := func(key string) *tablecache.Set {
		set := resources.Tables.Load(tablecache.Plan{Key: key, Tables: []tablecache.Recipe{shared}, Assemble: func([][]byte) any { return key }})
		<-set.Done
		return set
	}
	for _, faults := range []int{1, 2} {
		r, tries := Start(t.Context(), resources, sumTo(4), search.Options[int]{}), 0
		_ = r.Raise(2)
		err := r.Checked(func() error {
			set := load("mine")
			defer set.Release()
			r.RelyOn(set)
			if tries++; tries > faults {
				return nil
			}
			other := load("another search's")
			defer other.Release()
			other.Discard()
			return errors.Join(r.Offer([]int{1, 1, 1, 1}), r.Raise(4))
		})
		if r.Stop(); tries != 2 || r.Best.Optimal || r.Best.LowerBound != 2 || !r.Best.Found || errors.Is(err, tablefile.ErrDamaged) != (faults == 2) {
			t.Errorf("%d faults: %d tries gave %+v, %v", faults, tries, r.Best, err)
		}
	}
	if free, _ := resources.Tables.Reserve(memory); builds != 3 || free != memory || resources.Store.Has(shared.Spec) {
		t.Errorf("%d builds, %d bytes free; stored: %v", builds, free, resources.Store.Has(shared.Spec))
	}
}
