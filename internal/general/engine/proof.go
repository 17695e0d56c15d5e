package engine

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/taquin/taquin/internal/general/bound"
	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/solve"
)

// proof is the part of a job that raises the lower bound.
type proof struct {
	views    []ida.View
	sums     []bound.Bound
	openings []prune.Step
	stride   int // between the lengths that a solution can have

	forecast float64 // of the next iteration's nodes
	growth   float64 // from one iteration to the next
	last     float64 // the nodes of the iteration before, on the same tables
	costs    []float64
}

// aim looks the state up in the current tables, and chooses the bounds that are worth their time.
func (j *job) aim() (err error) {
	if j.views, err = j.look(j.Clock.Context(), j.State, j.root); err != nil {
		return err
	}
	j.best.Views, j.best.Tables, j.best.Entries, j.best.TableBound = len(j.views), len(j.tables), 0, 0
	for _, tables := range j.tables {
		j.best.Entries += tables[0].States()
	}
	for _, v := range j.views {
		j.best.TableBound = max(j.best.TableBound, v.Distance)
	}
	j.best.LowerBound = max(j.best.LowerBound, j.best.TableBound)
	if j.best.Whole = j.current > 0 && j.tiers[j.current-1].whole; j.best.Whole && !j.views[0].Table.Wide {
		return j.offer(j.views[0].Table.Descend(j.views[0].Place))
	}
	for _, b := range j.bounds() {
		j.best.SumBound = max(j.best.SumBound, b.Moves(j.State))
	}
	j.sums = slices.DeleteFunc(slices.Clone(j.bounds()), func(b bound.Bound) bool {
		return b.Moves(j.State) < max(2, j.best.SumBound*3/4, j.best.TableBound)
	})
	j.best.LowerBound, j.stride = max(j.best.LowerBound, j.best.SumBound), 1
	if parity, known := j.lengthParity(j.State); known {
		j.best.LowerBound += (j.best.LowerBound ^ parity) & 1
		j.stride, j.best.EvenSteps = 2, true
	}
	if j.openings == nil {
		j.chooseOpenings()
		j.forecast, j.growth = 1, math.Pow(max(1.2, j.branching()), float64(j.stride))
	}
	return nil
}

// chooseOpenings drops each first move that a symmetry of the state itself maps to an earlier one.
func (j *job) chooseOpenings() {
	j.openings = slices.Clone(j.Automaton()[0])
	for _, s := range j.Symmetries()[1:] {
		if bytes.Equal(s.Image(j.State), j.State) {
			j.openings = slices.DeleteFunc(j.openings, func(step prune.Step) bool { return s.Moves[step.Move] < int(step.Move) })
		}
	}
	j.best.Openings = len(j.openings)
}

func (j *job) nodeCost() float64 { return float64(50 + 10*len(j.Moves) + j.Points) }

// proofNodes estimates the nodes that would refute every length below the best solution's.
func (j *job) proofNodes() float64 {
	return j.forecast * math.Pow(j.growth, float64((len(j.best.Moves)-j.best.LowerBound)/j.stride-1))
}

// worthwhileTier returns the greatest tier that costs less than the searching
// which it would shorten, done and foreseen, or −1.
func (j *job) worthwhileTier(next, allowance float64) (tier int, cost float64) {
	work := j.spent + next*math.Sqrt(float64(1+j.Ahead))
	if work < 2e5 {
		return -1, 0 // too little to be worth planning
	}
	if j.plan(j.root); len(j.costs) != len(j.tiers) {
		j.costs = j.costs[:0]
		for _, t := range j.tiers {
			j.costs = append(j.costs, j.cost(t, j.root))
		}
	}
	for i := len(j.tiers) - 1; i >= j.current; i-- {
		// Where the sums beat a tier's tables by far, one twice as costly will do no better.
		gain := 1.0
		if !j.tiers[i].whole && j.current > 0 && j.best.SumBound > j.best.TableBound+1 {
			gain = 1 / float64(1+4*(j.best.SumBound-j.best.TableBound))
		}
		if j.costs[i] <= min(work*gain, allowance) {
			return i, j.costs[i]
		}
	}
	return -1, 0
}

func (j *job) grow(tier int) error {
	before := j.best.Entries
	if err := j.adopt(j.Clock.Context(), tier, j.root, j.reporter(solve.Building)); err != nil {
		return err
	}
	err := j.aim()
	if j.best.Entries > before && len(j.sums) == 0 {
		j.forecast = max(1, j.forecast*float64(max(before, 100))/float64(j.best.Entries))
	}
	j.last = 0
	return err
}

// iterate finds a solution as long as the lower bound, or raises that. An
// iteration that far outgrows its forecast is given up, so that the plan can change.
func (j *job) iterate() error {
	moves, nodes, err := ida.Iteration{
		Problem: j.Problem, Root: j.State, Length: j.best.LowerBound, Views: j.views, Bounds: j.sums,
		Automaton: j.Automaton(), Openings: j.openings, Most: int64(min(1e18, 8*j.forecast+20_000)),
		Cores: j.Cores, Report: j.reporter(solve.Proving),
	}.Run(j.Clock.Context())
	j.best.Nodes += nodes
	j.spent += float64(nodes) * j.nodeCost()
	switch {
	case moves != nil:
		return j.offer(moves)
	case errors.Is(err, ida.ErrTooLong):
		j.forecast = 3 * float64(nodes)
		return nil
	case err != nil:
		return err
	}
	if j.last > 100 {
		j.growth = max(1.2, float64(nodes)/j.last)
	}
	j.last, j.forecast = float64(nodes), float64(nodes+1)*j.growth
	j.best.LowerBound += j.stride
	return nil
}
