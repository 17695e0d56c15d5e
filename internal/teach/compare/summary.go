package compare

import (
	"maps"
	"slices"
	"strconv"
)

// tally sums some runs of one method.
type tally struct {
	runs, solved, shortest int
	length                 int // of the solved
	expanded, generated    int64
	peakFrontier           int // the greatest
	seconds                float64
	startH, branching      average
}

// average is the mean of a value that not every run has.
type average struct {
	sum   float64
	count int
}

func averageOf[T int | float64](value *T) average {
	if value == nil {
		return average{}
	}
	return average{float64(*value), 1}
}

func (a average) plus(o average) average { return average{a.sum + o.sum, a.count + o.count} }

func (a average) text(decimals int) string {
	if a.count == 0 {
		return "-"
	}
	return strconv.FormatFloat(a.sum/float64(a.count), 'f', decimals, 64)
}

func (t *tally) add(o tally) {
	t.runs, t.solved, t.shortest, t.length = t.runs+o.runs, t.solved+o.solved, t.shortest+o.shortest, t.length+o.length
	t.expanded, t.generated, t.seconds = t.expanded+o.expanded, t.generated+o.generated, t.seconds+o.seconds
	t.startH, t.branching = t.startH.plus(o.startH), t.branching.plus(o.branching)
	t.peakFrontier = max(t.peakFrontier, o.peakFrontier)
}

func (t *tally) mean(sum int64) float64 { return float64(sum) / float64(t.runs) }

// cut reports whether a limit ended a run, so that the means are too low.
func (t *tally) cut() bool { return t.solved < t.runs }

// series is all the runs of one method.
type series struct {
	method     string
	all        tally
	byDistance map[int]tally
}

// Summary gathers rows, in memory that does not grow with their number.
type Summary struct {
	series []*series
}

// Add counts a row. Those of unsolvable boards, which nothing searched, are left out.
func (s *Summary) Add(r *Row) {
	if !r.Solvable {
		return
	}
	i := slices.IndexFunc(s.series, func(s *series) bool { return s.method == r.Method })
	if i < 0 {
		i, s.series = len(s.series), append(s.series, &series{method: r.Method, byDistance: map[int]tally{}})
	}
	run := tally{runs: 1, expanded: r.Expanded, generated: r.Generated, peakFrontier: r.PeakFrontier, seconds: r.Seconds}
	run.startH, run.branching = averageOf(r.StartH), averageOf(r.BranchingFactor)
	if r.Length != nil {
		run.solved, run.length = 1, *r.Length
	}
	if r.OptimalLength != nil {
		if r.Length != nil && *r.Length == *r.OptimalLength {
			run.shortest = 1
		}
		sum := s.series[i].byDistance[*r.OptimalLength]
		sum.add(run)
		s.series[i].byDistance[*r.OptimalLength] = sum
	}
	s.series[i].all.add(run)
}

// distances returns those at which there are boards, in rising order.
func (s *Summary) distances() []int {
	var all []int
	for _, series := range s.series {
		all = slices.AppendSeq(all, maps.Keys(series.byDistance))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
