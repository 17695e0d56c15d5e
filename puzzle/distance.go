package puzzle

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/zeebo/xxh3"

	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/search"
)

// ErrImpossible means that no state, or no further one, is as far from the goals as was asked.
var ErrImpossible = errors.New("impossible")

const (
	// quickSequences is the number of move sequences that a proof can rule out in about a
	// second, tables included. BenchmarkDeal measures it.
	quickSequences = 1e14
	// quickDistance bounds MaxDistance where the sequences grow slowly, as with two moves.
	quickDistance = 25
	// longestDeal bounds the distance of a state that is found by walking.
	longestDeal = 10_000
	// A walk begins again after maxStalls steps that led no farther, and dealing gives up
	// after maxRepeats states in a row that were dealt before.
	maxStalls, maxRepeats = 50, 500
	// dealtBytes is the memory that remembers one state that was dealt.
	dealtBytes = 48
)

// Deal is a state at a proven distance from the nearest goal.
type Deal struct {
	State State
	// Moves is a shortest solution. Which one may differ from run to run.
	Moves []string
}

// MaxDistance returns the greatest distance at which [Solver.AtDistance] is quick. For a puzzle of up to
// about 67 million states it visits them all, and farthest tells that no solvable state lies farther.
// For a larger one it is an estimate, from how fast the sequences of moves multiply.
func (s *Solver) MaxDistance(ctx context.Context) (distance int, farthest bool, err error) {
	d := dealer{Solver: s}
	err = d.prepare(ctx, func(small *census.Distances) error {
		if m := s.puzzle.model; small == nil {
			growth := prune.Learn(m.Points, m.Moves, d.memory, func() error { return s.resources.Cores.Poll(ctx) }).Branching()
			// Near the distance of a random state, few walks lead any farther.
			states, _ := m.Arrangements(s.puzzle.spec.Solving.Palette, d.root, m.Orbits).Float64()
			order, _ := m.Group.Order().Float64()
			sequences := min(quickSequences, min(states, order)/float64(len(s.puzzle.spec.Goals)))
			distance = int(max(1, min(quickDistance, math.Log(sequences)/math.Log(max(growth, 2)))))
			return ctx.Err()
		}
		depths, err := small.Depths(ctx)
		distance, farthest = len(depths)-1, true
		return err
	})
	return distance, farthest, err
}

// AtDistance yields different states whose shortest solutions have the given length. They are among
// those that the start reaches, unless it reaches no goal. The same random numbers give the same states.
//
// In a puzzle of up to about 67 million states, each is as likely as any other, and [ErrImpossible] comes
// when none is left. In a larger one they are the ends of random walks from a goal, which are
// extended until a search proves the distance. One that is out of reach is sought until ctx ends.
// An error is the last thing yielded.
func (s *Solver) AtDistance(ctx context.Context, rng *rand.Rand, distance int) iter.Seq2[Deal, error] {
	return func(yield func(Deal, error) bool) {
		d := dealer{Solver: s, rng: rng, distance: distance}
		if err := d.deal(ctx, func(deal Deal) bool { return yield(deal, nil) }); err != nil {
			yield(Deal{}, err)
		}
	}
}

// dealer is one call of [Solver.AtDistance].
type dealer struct {
	*Solver
	rng      *rand.Rand
	distance int

	goals []State       // that the start reaches, with every piece in place
	root  []group.Point // the first of those, in the colours of a search
}

// prepare finds the goals, and calls use on one of the solver's threads, with nil unless the puzzle is small.
func (d *dealer) prepare(ctx context.Context, use func(small *census.Distances) error) error {
	if err := d.enter(ctx); err != nil {
		return err
	}
	defer d.leave()
	cores, p := d.resources.Cores, d.puzzle
	limit, start := d.limit(ctx), p.origin(p.spec.Solving)
	if err := p.model.Group.Prepare(limit); err != nil {
		return err
	}
	for _, goal := range p.spec.Targets {
		member, _, err := p.match(start, goal.Colours, goal.Free, limit)
		if err != nil {
			return err
		} else if member != nil {
			d.goals = append(d.goals, p.spec.Permute(p.spec.Origin, member))
		}
	}
	if d.goals == nil {
		d.goals = []State{p.spec.Filled(p.spec.Goals[0].Pieces)}
	}
	var err error
	if d.root, err = p.spec.Encode(d.goals[0], p.spec.Solving); err != nil {
		return err
	} else if len(p.names) == 0 {
		return fmt.Errorf("%w: the puzzle has no move that changes anything", ErrImpossible)
	}
	small, err := census.NewDistances(ctx, cores, p.problem(), d.root, d.memory)
	if err != nil {
		return err
	}
	return use(small)
}

func (d *dealer) deal(ctx context.Context, yield func(Deal) bool) error {
	if d.distance < 0 {
		return fmt.Errorf("the distance %d is negative", d.distance)
	}
	var layer *census.Layer
	err := d.prepare(ctx, func(small *census.Distances) (err error) {
		if small != nil {
			layer, err = small.Layer(ctx, min(d.distance, math.MaxInt32-1))
		}
		return err
	})
	if err != nil {
		return err
	} else if layer != nil {
		return d.pick(ctx, layer, yield)
	} else if d.distance > longestDeal {
		return fmt.Errorf("a state of so large a puzzle is dealt at most %d moves from a goal", longestDeal)
	}
	seen := map[xxh3.Uint128]bool{}
	for repeats := 0; repeats < maxRepeats; repeats++ {
		deal, err := d.walk(ctx)
		if err != nil {
			return err
		}
		if key := xxh3.HashString128(d.puzzle.FormatState(deal.State)); !seen[key] {
			if seen[key], repeats = true, 0; !yield(deal) {
				return nil
			} else if err := d.room(len(seen)); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("%w: random walks find only %s at distance %d", ErrImpossible, stateCount(int64(len(seen))), d.distance)
}

func stateCount(n int64) string {
	if n == 1 {
		return "1 state"
	}
	return humanize.Comma(n) + " states"
}

// room returns an error unless so many states that were dealt can be remembered.
func (d *dealer) room(dealt int) error {
	if int64(dealt)*dealtBytes > d.memory/2 {
		return fmt.Errorf("%w: %s fill half the cap of %s", ErrMemory, stateCount(int64(dealt)), humanize.IBytes(uint64(d.memory)))
	}
	return nil
}

// pick deals a layer in random order, by a Fisher–Yates shuffle that stores only the entries it has changed.
func (d *dealer) pick(ctx context.Context, layer *census.Layer, yield func(Deal) bool) error {
	if layer.Len() == 0 {
		return fmt.Errorf("%w: the greatest distance is %d, not %d", ErrImpossible, len(layer.Depths)-1, d.distance)
	}
	moved := map[int64]int64{} // how far an entry differs from its index
	for left := layer.Len(); left > 0; left-- {
		i := d.rng.Int64N(left)
		colours := layer.At(i + moved[i])
		moved[i] = left - 1 + moved[left-1] - i
		state, err := d.labelled(ctx, colours)
		if err != nil {
			return err
		}
		result, err := d.prove(ctx, state, nil)
		if err != nil {
			return err
		} else if len(result) != d.distance {
			return fmt.Errorf("%s is listed at distance %d, and the solver disagrees", d.puzzle.FormatState(state), d.distance)
		} else if !yield(Deal{state, result}) {
			return nil
		} else if err := d.room(len(moved)); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: distance %d has only %s", ErrImpossible, d.distance, stateCount(layer.Len()))
}

// labelled returns a state with the given colours. Labels and orientations that
// no goal tells apart are placed as moves would place them, if such moves are found.
func (d *dealer) labelled(ctx context.Context, colours []group.Point) (State, error) {
	p := d.puzzle
	if slices.Equal(p.spec.Full.Palette, p.spec.Solving.Palette) {
		return p.spec.Decode(colours, p.spec.Solving), nil
	}
	if err := d.enter(ctx); err != nil {
		return nil, err
	}
	defer d.leave()
	member, _, err := p.match(d.root, colours, nil, d.limit(ctx))
	if member == nil {
		return p.spec.Decode(colours, p.spec.Solving), err
	}
	return p.spec.Permute(d.goals[0], member), nil
}

// prove returns a shortest solution. known is any solution, or nil.
func (d *dealer) prove(ctx context.Context, state State, known []string) ([]string, error) {
	// A search that sees a deadline gives up proofs for short solutions, which are of no use here.
	work, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	result, err := d.Solve(work, state, Options{Optimal: true, Known: known})
	if err != nil {
		return nil, err
	} else if err := ctx.Err(); err != nil {
		return nil, err
	} else if result.Stopped == search.StoppedMemory {
		return nil, fmt.Errorf("%w: a proof of the distance does not fit", ErrMemory)
	} else if !result.Optimal {
		return nil, errors.New("the solver stopped before it had proven a distance")
	}
	return result.Moves, nil
}

// walk undoes random moves from a goal, as many as the distance lacks, until it lacks none.
// A step that ends nearer to the goals is taken back.
func (d *dealer) walk(ctx context.Context) (Deal, error) {
	p := d.puzzle
	var at Deal
	for stalls := maxStalls; at.State == nil || len(at.Moves) < d.distance; stalls++ {
		if stalls == maxStalls {
			at, stalls = Deal{d.goals[d.rng.IntN(len(d.goals))], []string{}}, 0
		}
		moves, state := p.walk(d.rng, d.distance-len(at.Moves)), at.State
		for _, move := range slices.Backward(moves) {
			state = p.spec.Permute(state, p.model.Moves[move].Inverse())
		}
		shortest, err := d.prove(ctx, state, append(p.named(moves), at.Moves...))
		if err != nil {
			return Deal{}, err
		} else if len(shortest) > len(at.Moves) {
			stalls = 0
		}
		if len(shortest) >= len(at.Moves) {
			at = Deal{state, shortest}
		}
	}
	return at, nil
}
