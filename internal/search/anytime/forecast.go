package anytime

import "math"

const (
	// priorNodes is how many nodes the typical growth counts for. Smaller iterations say little.
	priorNodes = 200
	// firstNodes is about the size of an iteration at the root's own estimate, on 15-puzzles.
	firstNodes = 20
	// horizon is more iterations than any proof has time for. It keeps sums finite.
	horizon = 40
)

// Growth is the range of the factor from one iteration's nodes to the next's.
type Growth struct{ Least, Typical, Most float64 }

// Forecast predicts the sizes of IDA*'s iterations from those so far.
type Forecast struct {
	Growth       Growth
	last, before float64
	gain         float64 // how many times fewer nodes the tables need than the first; 0 means 1
}

// Record takes in the nodes of an iteration that was refuted.
func (f *Forecast) Record(nodes float64) { f.last, f.before = nodes, f.last }

// Expect makes the next iteration that large, when there is reason to think so.
func (f *Forecast) Expect(nodes float64) {
	f.last = nodes / f.Growth.Typical
	f.before = f.last / f.Growth.Typical
}

// Skip stands in for so many first iterations, which are not run because their bounds are known.
func (f *Forecast) Skip(iterations int) {
	f.Expect(firstNodes * math.Pow(f.Growth.Typical, float64(min(iterations, horizon))))
}

// Gain returns the last value given to SetGain, or 1.
func (f *Forecast) Gain() float64 { return max(1, f.gain) }

// SetGain adjusts for tables that need that many times fewer nodes than the first.
func (f *Forecast) SetGain(gain float64) {
	by := f.Gain() / gain
	f.last, f.before, f.gain = f.last*by, f.before*by, gain
}

func (f *Forecast) growth() float64 {
	return min(max((f.last+f.Growth.Typical*priorNodes)/(f.before+priorNodes), f.Growth.Least), f.Growth.Most)
}

// Next returns the nodes of the next iteration.
func (f *Forecast) Next() float64 { return f.last * f.growth() }

// Sum returns the nodes of the next n iterations.
func (f *Forecast) Sum(n int) float64 {
	g := f.growth()
	return f.Next() * (math.Pow(g, float64(min(n, horizon))) - 1) / (g - 1)
}
