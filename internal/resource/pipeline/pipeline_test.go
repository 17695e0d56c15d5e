package pipeline

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestOrderAndBoundedReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var read atomic.Int64
		endless := func(yield func(int) bool) {
			for i := 0; yield(i); i++ {
				read.Add(1)
			}
		}
		want := 0
		for got := range Ordered(endless, Limits[int]{Workers: 4, Weigh: func(int) int { return window / 16 }}, func(job int, _ func() int) int {
			time.Sleep(time.Duration(rand.IntN(100)))
			return job
		}) {
			if got != want || int(read.Load()) > got+17 {
				t.Fatalf("result %d is %d, with %d read", want, got, read.Load())
			}
			if want++; want == 2000 {
				break
			}
		}
	})
}

func TestAResultDoesNotWaitForTheNextJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answered, sum := make(chan bool, 1), 0
		dialogue := func(yield func(int) bool) {
			for i := 1; i <= 3 && yield(i); i++ {
				<-answered
			}
		}
		for got := range Ordered(dialogue, Limits[int]{}, func(job int, waiting func() int) int { return job + waiting() }) {
			sum += got
			answered <- true
		}
		if sum != 6 {
			t.Errorf("the results sum to %d", sum)
		}
	})
}
