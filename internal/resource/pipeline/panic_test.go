package pipeline

import (
	"errors"
	"slices"
	"testing"

	"github.com/taquin/taquin/internal/resource/budget"
)

func TestAPanicReachesTheConsumerAfterTheResultsBeforeIt(t *testing.T) {
	for _, inReader := range []bool{false, true} {
		jobs := func(yield func(int) bool) {
			for i := 0; i < 6 && yield(i); i++ {
				if inReader && i == 2 {
					panic("a broken reader")
				}
			}
		}
		do := func(i int, _ func() int) int {
			if i == 3 {
				panic("a broken job")
			}
			return i
		}
		var got []int
		err := budget.Guard(func() error {
			for i := range Ordered(jobs, Limits[int]{Workers: 3}, do) {
				got = append(got, i)
			}
			return nil
		})
		if !errors.As(err, new(*budget.Panic)) || !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("results %v, and then %v", got, err)
		}
	}
}
