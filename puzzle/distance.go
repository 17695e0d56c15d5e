package puzzle

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/general/census"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/prune"
	"github.com/taquin/taquin/kind"
)

// ErrImpossible means that no state, or no further one, is as far from the goals as was asked.
var ErrImpossible = kind.ErrImpossible

const (
	// quickSequences is the number of move sequences that a proof can rule out in about a
	// second, tables included. BenchmarkDeal measures it.
	quickSequences = 1e14
	// quickDistance bounds MaxDistance where the sequences grow slowly, as with two moves.
	quickDistance = 25
	// A walk begins again after maxStalls steps that led no farther, and dealing gives up
	// after maxRepeats states in a row that were dealt before.
	maxStalls, maxRepeats = 50, 500
)

// Deal is a state at a proven distance from the nearest goal.
type Deal = kind.Dealt[State, string]

// MaxDistance returns the greatest distance at which [Solver.AtDistance] is quick. For a puzzle of up to
// about 67 million states it visits them all, and farthest tells that no solvable state lies farther.
// For a larger one it is an estimate, from how fast the sequences of moves multiply.
func (s *Solver) MaxDistance(ctx context.Context) (distance int, farthest bool, err error) {
	d := dealer{Solver: s}
	err = s.inTurn(ctx, func() error {
		if err := d.prepare(ctx); err != nil {
			return err
		}
		if d.small == nil {
			m := s.puzzle.model
			growth := prune.Learn(m.Points, m.Moves, d.memory, func() error { return s.resources.Cores.Poll(ctx) }).Branching()
			// Near the distance of a random state, few walks lead any farther.
			states, _ := m.Arrangements(s.puzzle.spec.Solving.Palette, d.root, m.Orbits).Float64()
			order, _ := m.Group.Order().Float64()
			sequences := min(quickSequences, min(states, order)/float64(len(s.puzzle.spec.Goals)))
			distance = int(max(1, min(quickDistance, math.Log(sequences)/math.Log(max(growth, 2)))))
			return ctx.Err()
		}
		depths, err := d.small.Depths(ctx)
		distance, farthest = len(depths)-1, true
		return err
	})
	return distance, farthest, err
}

// AtDistance yields different states whose shortest solutions have a length in span, as [kind.Dealer] says.
// They are among those that the start reaches, unless it reaches no goal.
//
// In a puzzle of up to about 67 million states, each at a distance is as likely as any other. In a larger
// one they are the ends of random walks from a goal, which are extended until a search proves the distance.
func (s *Solver) AtDistance(ctx context.Context, span kind.Range, options kind.DealOptions) iter.Seq2[Deal, error] {
	run := s.begin(options)
	return run.AtDistance(ctx, span, func() (deal.Plan[State, string], error) {
		d := &dealer{Solver: s, run: run, layers: map[int]*census.Layer{}}
		most, err := d.reach(ctx, span)
		return deal.Plan[State, string]{Span: kind.Range{Min: span.Min, Max: min(span.Max, most)}, Deck: d.deck}, err
	})
}

// dealer draws the states of one call of [Solver.AtDistance].
type dealer struct {
	*Solver
	run *dealing
	rng *rand.Rand

	goals  []State           // that the start reaches, with every piece in place
	root   []group.Point     // the first of those, in the colours of a search
	small  *census.Distances // nil unless the puzzle is small
	layers map[int]*census.Layer
}

// prepare finds the goals, and indexes the states of a small puzzle. The caller has the turn.
func (d *dealer) prepare(ctx context.Context) error {
	cores, p := d.resources.Cores, d.puzzle
	limit, start := d.limit(ctx), p.origin(p.spec.Solving)
	if err := p.model.Group.Prepare(limit); err != nil {
		return err
	}
	for i, goal := range p.spec.Targets {
		if i == len(p.spec.Goals) && d.goals != nil { // the rest are their rotations
			break
		}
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
	d.small, err = census.NewDistances(ctx, cores, p.problem(), d.root, d.memory)
	return err
}

// reach prepares the deal, and returns the last distance of a span that can be dealt.
func (d *dealer) reach(ctx context.Context, span kind.Range) (int, error) {
	if err := d.inTurn(ctx, func() error { return d.prepare(ctx) }); err != nil {
		return 0, err
	}
	if d.small == nil && span.Min > deal.Farthest {
		return 0, fmt.Errorf("a state of so large a puzzle is dealt at most %d moves from a goal", deal.Farthest)
	}
	if d.small == nil {
		return deal.Farthest, nil
	}
	layer, err := d.layer(ctx, min(span.Max, math.MaxInt32-1))
	if err != nil {
		return 0, err
	}
	most := len(layer.Depths) - 1
	if most < span.Min {
		return 0, fmt.Errorf("%w: the greatest distance is %d, not %v", ErrImpossible, most, span)
	}
	return most, nil
}

// layer returns the states at a distance. When the layers fill the memory, they are dropped, and found again.
func (d *dealer) layer(ctx context.Context, distance int) (layer *census.Layer, err error) {
	if d.layers[distance] != nil {
		return d.layers[distance], nil
	}
	err = d.inTurn(ctx, func() (err error) {
		layer, err = d.small.Layer(ctx, distance)
		return err
	})
	if err != nil {
		return nil, err
	}
	if d.run.Each || int64(len(d.layers)+1)*layer.Bytes() > d.run.Memory {
		clear(d.layers)
	}
	d.layers[distance] = layer
	return layer, nil
}

func (d *dealer) deck(kind.Range) deck {
	d.rng = newRand(d.run.Seed)
	urns := map[int]*deal.Urn{}
	return deck{
		Pick: func(distances int) int {
			if distances == 1 { // generator V1 spends no random number on that
				return 0
			}
			return d.rng.IntN(distances)
		},
		Key:      func(state State) []byte { return []byte(d.puzzle.FormatState(state)) },
		Patience: func(int) int { return maxRepeats },
		Draw: func(ctx context.Context, distance int) (Deal, error) {
			if d.small == nil {
				return d.walk(ctx, distance)
			}
			return d.pick(ctx, urns, distance)
		},
	}
}

// pick draws a state of a small puzzle from the urn of its distance.
func (d *dealer) pick(ctx context.Context, urns map[int]*deal.Urn, distance int) (Deal, error) {
	layer, err := d.layer(ctx, distance)
	if err != nil {
		return Deal{}, err
	}
	if urns[distance] == nil {
		urns[distance] = deal.NewUrn(int(layer.Len()))
	}
	if urns[distance].Left == 0 {
		return Deal{}, ErrImpossible
	}
	state, err := d.labelled(ctx, layer.At(int64(urns[distance].Draw(d.rng.IntN))))
	if err != nil {
		return Deal{}, err
	}
	moves, err := d.run.Prove(ctx, state, Options{LowerBound: distance})
	if err == nil && len(moves) != distance {
		err = fmt.Errorf("%s is listed at distance %d, and the solver disagrees", d.puzzle.FormatState(state), distance)
	}
	return Deal{State: state, Moves: moves}, err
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

// walk undoes random moves from a goal, as many as the distance lacks, until it lacks none.
// A step that ends nearer to the goals is taken back.
func (d *dealer) walk(ctx context.Context, distance int) (Deal, error) {
	p := d.puzzle
	var at Deal
	for stalls := maxStalls; at.State == nil || len(at.Moves) < distance; stalls++ {
		if stalls == maxStalls {
			at, stalls = Deal{State: d.goals[d.rng.IntN(len(d.goals))], Moves: []string{}}, 0
		}
		moves, state := p.walk(ctx, d.rng, distance-len(at.Moves)), at.State
		for _, move := range slices.Backward(moves) {
			state = p.spec.Permute(state, p.model.Moves[move].Inverse())
		}
		shortest, err := d.run.Prove(ctx, state, Options{Known: append(p.named(moves), at.Moves...)})
		if err != nil {
			return Deal{}, err
		} else if len(shortest) > len(at.Moves) {
			stalls = 0
		}
		if len(shortest) >= len(at.Moves) {
			at = Deal{State: state, Moves: shortest}
		}
	}
	return at, nil
}
