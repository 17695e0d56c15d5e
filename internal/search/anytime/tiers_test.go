package anytime

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/search"
)

// Work is in hours here, so that the time that a test takes does not count.
const hour = float64(time.Hour)

func oneThread(t *testing.T) *Resources {
	resources := NewResources(search.Config{Threads: 1, Memory: 1 << 20, NoCache: true})
	resources.Cores.Enter(t.Context())
	t.Cleanup(resources.Close)
	t.Cleanup(resources.Cores.Leave)
	return resources
}

func startWith(t *testing.T, resources *Resources, options search.Options[int]) *Run[int] {
	r := Start(t.Context(), resources, sumTo(4), options)
	t.Cleanup(r.Stop)
	return r
}

func TestBestTier(t *testing.T) {
	built := func(tier int, gain, hours float64, peak int64) Candidate {
		cost := tablecache.Cost{Work: time.Duration(hours * hour), Builds: true, Peak: peak}
		return Candidate{Tier: tier, Gain: gain, Cost: func() tablecache.Cost { return cost }}
	}
	candidates := []Candidate{built(0, 2, 1, 0), built(1, 4, 10, 0), built(2, 8, 100, 0), built(3, 1000, 0, 2<<20)}
	for name, c := range map[string]struct {
		limit  time.Duration
		demand Demand
		tier   int
		late   bool
	}{
		"too little work":              {0, Demand{Work: 1.9 * hour}, -1, false},
		"needed all the same":          {0, Demand{Needed: true}, 0, false},
		"a larger one saves less":      {0, Demand{Work: 30 * hour}, 0, false},
		"a larger one saves more":      {0, Demand{Work: 40 * hour}, 1, false},
		"the largest does not fit":     {0, Demand{Work: 1e4 * hour}, 2, false},
		"over half of the time":        {150 * time.Hour, Demand{Work: 1e4 * hour}, 1, true},
		"the proof comes in reach":     {300 * time.Hour, Demand{Work: 1e4 * hour, Proof: 2000 * hour}, 2, false},
		"the proof stays out of reach": {300 * time.Hour, Demand{Work: 1e4 * hour, Proof: 3000 * hour, Spare: 20 * hour}, 1, false},
	} {
		r := startWith(t, oneThread(t), search.Options[int]{Time: c.limit})
		if tier, late := r.BestTier(candidates, c.demand); tier != c.tier || late != c.late {
			t.Errorf("%s: tier %d and late %v, want %d and %v", name, tier, late, c.tier, c.late)
		}
	}
}

// rung is a tier that claims to take so many hours to build.
type rung int

func (rung) LeastWork() time.Duration { return 0 }

func (r rung) Recipes() tablecache.Plan {
	return tablecache.Plan{Key: r, Assemble: func([][]byte) any { return r }, Tables: []tablecache.Recipe{{
		Spec: tablefile.Spec{Name: fmt.Sprint(int(r)), Size: 8}, Work: time.Duration(r) * time.Hour,
		Fill: func(context.Context, *budget.Cores, []byte, func(float64)) error { return nil },
	}}}
}

// climb is a search of 2 hours on the first tier, with so many waiting. The second halves that, and takes 10 hours
// to build. It returns the tier that the search waited for after the first, and the one that it ended on.
func climb(t *testing.T, resources *Resources, waiting int, limit time.Duration) (awaited, held int) {
	r := startWith(t, resources, search.Options[int]{Time: limit, Ahead: func() int { return waiting }})
	var l *Ladder[int, rung]
	l = NewLadder(r, []rung{1, 10}, func(tier int) float64 { return math.Exp2(float64(tier - max(0, l.Tier))) }, hour)
	defer l.Release()
	if !l.Climb(l.Choose(Demand{Needed: true})) {
		t.Fatal("no first tables")
	}
	r.Work(2, 0)
	awaited = l.Choose(Demand{})
	l.Climb(awaited)
	return awaited, l.Tier
}

func TestABatchWaitsForTablesThatOneProblemWouldNotRepay(t *testing.T) {
	for waiting, want := range map[int]int{0: 0, 10: 0, 1000: 1} {
		if _, held := climb(t, oneThread(t), waiting, 0); held != want {
			t.Errorf("with %d waiting the search ends on tier %d, want %d", waiting, held, want)
		}
	}
}

func TestLoneProblemsWithNoLimitWaitForTheTablesThatTheyRepay(t *testing.T) {
	resources := oneThread(t)
	for i := range 11 {
		if awaited, _ := climb(t, resources, 0, 0); awaited == 1 != (i == 10) {
			t.Fatalf("problem %d waited for tier %d", i, awaited)
		}
	}
}

func TestLoneProblemsWithALimitGetTablesWithoutWaiting(t *testing.T) {
	resources, large := oneThread(t), rung(10).Recipes()
	for i := range 11 { // the last takes what they would have saved past 10 hours
		if cost := resources.Tables.Cost(large); !cost.Builds {
			t.Fatalf("the tables were built after %d problems", i)
		}
		if awaited, _ := climb(t, resources, 0, 100*time.Hour); awaited >= 0 {
			t.Fatalf("problem %d waited for tier %d", i, awaited)
		}
	}
	resources.Cores.Idle(t.Context(), func() {
		for resources.Tables.Cost(large).Builds { // until the test's own limit, if nothing is being built
			time.Sleep(time.Millisecond)
		}
	})
}

func TestTheBestImproverGetsMostOfTheWork(t *testing.T) {
	r := startWith(t, oneThread(t), search.Options[int]{})
	r.Best.Found, r.Best.Length = true, 100
	work := map[int]float64{}
	reaching := func(length int) *Improver {
		return &Improver{Turn: func(allowed float64) (int, bool, error) {
			work[length] += allowed
			return length, length > 0, nil
		}}
	}
	unready := reaching(90)
	unready.Ready = func() bool { return false }
	improvers := []*Improver{unready, reaching(0), reaching(110), reaching(100)}
	for range 20 {
		if ran, err := r.takeTurn(improvers, 1e6*hour, false); !ran || err != nil {
			t.Fatalf("no turn was taken: %v", err)
		}
	}
	if work[90] > 0 || work[110] == 0 || work[100] < 3*work[110] {
		t.Errorf("the work by length is %v", work)
	}
	if ran, _ := r.takeTurn(improvers[:2], 1e6*hour, true); ran || !improvers[1].retired {
		t.Error("an improver with nothing to try is not retired")
	}
}
