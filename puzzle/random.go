package puzzle

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"

	"github.com/taquin/taquin/internal/deal"
	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/kind"
)

type (
	dealing = deal.Deal[State, string]
	deck    = deal.Deck[State, string]
)

func (s *Solver) begin(options kind.DealOptions) *dealing {
	options.Memory = cmp.Or(options.Memory, s.memory/2)
	return &dealing{DealOptions: options, Kind: s.Kind(0), Noun: "state"}
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Random yields states that the start reaches, each with the same chance, so one may come twice.
// It yields [ErrMemory] if the group does not fit the solver's memory.
func (s *Solver) Random(ctx context.Context, options kind.DealOptions) iter.Seq2[State, error] {
	return deal.States(s.begin(options).Run(ctx, func() (deck, error) {
		rng, p := newRand(options.Seed), s.puzzle
		return deck{Draw: func(ctx context.Context, _ int) (d Deal, err error) {
			err = s.inTurn(ctx, func() error {
				err := p.model.Group.PrepareRandom(s.limit(ctx))
				if err == nil {
					d.State = p.spec.Permute(p.spec.Origin, p.model.Group.Random(rng))
				}
				return err
			})
			return d, err
		}}, nil
	}))
}

// Walks yields the states that so many random moves make of the start. Their Moves are those moves, not a
// solution. None undoes or merges with the one before, if that can be helped.
func (s *Solver) Walks(ctx context.Context, length int, options kind.DealOptions) iter.Seq2[Deal, error] {
	return s.begin(options).Run(ctx, func() (deck, error) {
		rng, p := newRand(options.Seed), s.puzzle
		return deck{Draw: func(ctx context.Context, _ int) (Deal, error) {
			moves := p.walk(ctx, rng, length)
			product := group.Identity(p.model.Points)
			for _, move := range moves {
				if err := ctx.Err(); err != nil {
					return Deal{}, err
				}
				product = product.Then(p.model.Moves[move])
			}
			return Deal{State: p.spec.Permute(p.spec.Origin, product), Moves: p.named(moves)}, ctx.Err()
		}}, nil
	})
}

// inTurn calls work on one of the solver's threads.
func (s *Solver) inTurn(ctx context.Context, work func() error) error {
	if err := s.enter(ctx); err != nil {
		return err
	}
	defer s.leave()
	return work()
}

// walk returns random moves: fewer than length if ctx ends.
func (p *Puzzle) walk(ctx context.Context, rng *rand.Rand, length int) []int {
	m := p.model
	var moves []int
	for tries := 0; len(moves) < length && len(m.Moves) > 0 && ctx.Err() == nil; tries++ {
		move := rng.IntN(len(m.Moves))
		if len(moves) > 0 && tries < 20*len(m.Moves) {
			if last := moves[len(moves)-1]; m.Undo[last] == move || m.Number(m.Moves[last].Then(m.Moves[move])) >= 0 {
				continue
			}
		}
		moves, tries = append(moves, move), 0
	}
	return moves
}
