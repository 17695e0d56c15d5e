package game

import (
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit/boardtest"
	"github.com/taquin/taquin/solve"
)

// BenchmarkSliderEnd starts with no tables. Each round deals at the slider's last
// distance, and times the needle after a move that leaves the known solution.
func BenchmarkSliderEnd(b *testing.B) {
	for _, size := range []string{"4x4", "2x8", "3x5", "2x10", "4x5", "5x5", "3x10", "6x6", "10x10", "20x20"} {
		b.Run(size, func(b *testing.B) {
			config := solve.Config{NoCache: true}
			solver := solve.New(config)
			defer solver.Close()
			rules := rulesFor(b, New(solver, config), board.Last(boardtest.Size(b, size)))
			slider, _ := rules.Slider(b.Context())
			var deals, needles []time.Duration
			for b.Loop() {
				began := time.Now()
				p, r, err := Deal(b.Context(), rules, slider.Max, uint64(len(deals)))
				if deals = append(deals, time.Since(began)); err != nil {
					b.Fatal(err)
				}
				for m := range board.Down + 1 {
					if next, err := p.Apply(m); err == nil && m != r.Solution[0] {
						began = time.Now()
						if _, err := Gauge(b.Context(), rules, next, After(rules, m, r), 0, nil); err != nil {
							b.Fatal(err)
						}
						needles = append(needles, time.Since(began))
					}
				}
			}
			for name, times := range map[string][]time.Duration{"deal": deals, "needle": needles} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-median-ms")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, name+"-max-ms")
			}
		})
	}
}
