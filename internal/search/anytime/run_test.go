package anytime

import (
	"errors"
	"testing"

	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/search"
)

// sumTo is solved by moves that add up to it, in an even number of them.
type sumTo int

func (s sumTo) Replay(moves []int) error {
	for _, m := range moves {
		s -= sumTo(m)
	}
	if s != 0 {
		return errors.New("wrong sum")
	}
	return nil
}

func (sumTo) Length(moves []int) int                   { return len(moves) }
func (sumTo) Possible(length int) bool                 { return length%2 == 0 }
func (sumTo) Identity() (string, []checkpoint.Pruning) { return "", nil }

func TestTheIncumbentAndTheBoundNeverCross(t *testing.T) {
	r := Start(t.Context(), NewResources(search.Config{NoCache: true}), sumTo(6), search.Options[int]{})
	defer r.Stop()
	if err := errors.Join(r.Raise(3), r.Offer([]int{1, 1, 1, 1, 1, 1})); err != nil || r.Best.LowerBound != 4 || r.Best.Optimal {
		t.Fatalf("%+v, %v", r.Best, err)
	}
	for name, err := range map[string]error{
		"no solution": r.Offer([]int{1, 1, 1, 1}), "a solution below the bound": r.Offer([]int{3, 3}), "a bound above the solution": r.Raise(7),
	} {
		if err == nil || r.Best.Length != 6 || r.Best.LowerBound != 4 {
			t.Errorf("%s: %+v, %v", name, r.Best, err)
		}
	}
	if err := r.Offer([]int{1, 1, 2, 2}); err != nil || !r.Best.Optimal {
		t.Errorf("%+v, %v", r.Best, err)
	}
}
