package meet

// This file chooses the views that suit one problem. A partition is good where the tiles that
// get in each other's way share a pattern, and that depends on the board.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/slide/optimal/fsm"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

const (
	// Each round of a contest keeps one rival in cull, and samples those cull times as closely.
	cull = 3
	// CandidateNodes is the least effort, for each candidate of an end, with which a choice is better than noise.
	CandidateNodes = 200_000
)

// Choice is the search for the views under which a route has the fewest nodes.
type Choice struct {
	// Ends are the start and the goal, and Candidates the views that each may take.
	Ends       [2]End
	Candidates [2][]pdb.View
	Machine    fsm.Machine
	Route      Route
	Cores      *budget.Cores // which the caller has entered
}

// Improve holds a contest for each view in turn, on about effort nodes in all, and leaves the winners in Ends.
// The result does not depend on the threads.
func (c *Choice) Improve(ctx context.Context, effort float64) error {
	each := effort / pdb.Views / float64(max(1, len(c.Candidates[0])+len(c.Candidates[1])))
	for v := pdb.Views - 1; v >= 0; v-- {
		for end, candidates := range c.Candidates {
			rivals := []rival{{ends: c.Ends}}
			for _, view := range candidates {
				if set := c.Ends[end].Set; !slices.Contains(set.Partitions[:], view.Partition) {
					r := rival{ends: c.Ends}
					r.ends[end].Set = set.With(v, view)
					rivals = append(rivals, r)
				}
			}
			if err := c.contest(ctx, rivals, each*float64(len(rivals))); err != nil {
				return err
			}
		}
	}
	return nil
}

// rival is one choice of all the views.
type rival struct {
	ends  [2]End
	nodes float64 // its estimates so far, each weighted by its effort
	err   error
}

// contest finds the best rival by successive halving (Karnin, Koren and Somekh, 2013). The first holds
// the title, and stays in to the last round, so that it can lose only on the largest samples.
func (c *Choice) contest(ctx context.Context, rivals []rival, effort float64) error {
	rounds := math.Ceil(math.Log(float64(len(rivals))) / math.Log(cull))
	byNodes := func(a, b rival) int { return cmp.Compare(a.nodes, b.nodes) }
	for round := 1.0; round <= rounds; round++ {
		each := effort / rounds / float64(len(rivals))
		err := c.Cores.Each(ctx, len(rivals), func(i int) bool {
			r := &rivals[i]
			var p Pair
			if p, r.err = NewPair(r.ends[0], r.ends[1], c.Machine); r.err == nil {
				r.nodes += float64(each * p.estimate(c.Route, int(each), uint64(round)))
			}
			return c.Cores.Poll(ctx) == nil
		})
		for _, r := range rivals {
			err = cmp.Or(err, r.err)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		slices.SortStableFunc(rivals[1:], byNodes)
		rivals = rivals[:1+(len(rivals)+cull-2)/cull]
	}
	c.Ends = slices.MinFunc(rivals, byNodes).ends
	return nil
}

// estimate returns a route's nodes. It samples only what the route keeps, so it is closer than a survey.
func (p Pair) estimate(route Route, effort int, seed uint64) float64 {
	searching, filling := p.sides(route)
	if route.Stored == 0 {
		return searching.sample(route.Bound, noThreshold, effort, seed).total()
	}
	return searching.sample(route.Bound, route.Threshold, effort/2, seed).total() + filling.sample(route.Bound, 1-route.Threshold, effort/2, seed).total()
}
