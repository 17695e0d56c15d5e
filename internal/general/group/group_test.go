package group

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func cycle(n int, points ...int) Perm {
	p := Identity(n)
	for i, point := range points {
		p[point] = Point(points[(i+1)%len(points)])
	}
	return p
}

// A giant's answers come from formulas. Its chain is their plain twin.
func TestGiantAgreesWithItsChain(t *testing.T) {
	const n = giantFrom + 2 // the last point is fixed
	rng, turn := rand.New(rand.NewPCG(1, 1)), cycle(n, Indexes[int](n-1)...)
	for _, moves := range [][]Perm{{turn, cycle(n, 0, 1)}, {turn, cycle(n, 0, 1, 2)}} {
		g, plain := New(n, moves), New(n, moves)
		_ = plain.Prepare(NoLimit)
		plain.giant = nil
		if giant, _ := g.form(); giant == nil || g.Order().Cmp(plain.Order()) != 0 {
			t.Fatalf("the order is %v, want %v", g.Order(), plain.Order())
		}
		for round := range 24 {
			target, free, shuffle := Identity(n), make([]bool, n), Identity(n)
			target[1] = Point(round % 2)
			free[5], free[6] = round%3 > 0, round%3 > 1
			rng.Shuffle(n-min(1, round%8), func(i, j int) { shuffle[i], shuffle[j] = shuffle[j], shuffle[i] })
			state := shuffle.Apply(target)
			fast, _ := g.Matcher(target, free, NoLimit)
			slow, _ := plain.Matcher(target, free, NoLimit)
			got, _ := fast.Find(state, NoLimit)
			want, decided := slow.Find(state, NoLimit)
			if !decided || (got == nil) != (want == nil) || g.Contains(shuffle) != plain.Contains(shuffle) || got != nil && !plain.Contains(got) {
				t.Fatalf("%v to %v: %v, want one like %v", state, target, got, want)
			}
			for point := range got {
				if !free[point] && state[got[point]] != target[point] {
					t.Fatalf("%v does not take %v to %v", got, state, target)
				}
			}
			if round%3 == 0 && fast.Count(NoLimit).Cmp(slow.Count(NoLimit)) != 0 {
				t.Fatalf("%v has %v images, want %v", target, fast.Count(NoLimit), slow.Count(NoLimit))
			}
		}
	}
	if giant, _ := New(n, []Perm{turn}).form(); giant != nil {
		t.Error("a cyclic group is taken for a giant")
	}
}

func TestPreparingGoesOnAfterALimit(t *testing.T) {
	moves := []Perm{cycle(12, Indexes[int](12)...), cycle(12, 0, 2, 4)}
	g, calls, stop := New(12, moves), 0, errors.New("stop")
	for g.Verify(func(int64) error {
		if calls++; calls < 50 && calls%3 == 0 {
			return stop
		}
		return nil
	}) != nil {
	}
	whole := New(12, moves)
	if g.Order().Int64() != 360*360*2*2 || !slices.Equal(g.Random(rand.New(rand.NewPCG(1, 1))), whole.Random(rand.New(rand.NewPCG(1, 1)))) {
		t.Errorf("the order is %v, and %v without stops", g.Order(), whole.Order())
	}
}

// With hundreds of moves, the first random member takes long to make.
func TestALimitStopsTheSearchForAGiant(t *testing.T) {
	const n = 300
	var flips []Perm
	for k := 2; k <= n; k++ {
		flip := Identity(n)
		slices.Reverse(flip[:k])
		flips = append(flips, flip)
	}
	g := New(n, flips)
	if err := g.Prepare(func(int64) error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		t.Errorf("prepared with %v", err)
	}
	if g.Order().Cmp(new(big.Int).MulRange(1, n)) != 0 {
		t.Errorf("the order is then %v", g.Order())
	}
}

// Beyond maxVerified points nothing checks the chain of random members, so it must be whole by itself.
// Two permutations that act alike on two orbits are far below the bound that ends the sampling early.
func TestTheSampledChainIsWhole(t *testing.T) {
	const n = 40
	want := new(big.Int).MulRange(1, n)
	for seed := range uint64(40) {
		names := rand.New(rand.NewPCG(seed, 7)).Perm(n)
		var moves []Perm
		for _, points := range [][]int{names, names[:2]} {
			twins := slices.Clone(points)
			for i := range twins {
				twins[i] += n
			}
			moves = append(moves, cycle(2*n, points...).Then(cycle(2*n, twins...)))
		}
		if got := New(2*n, moves).Order(); got.Cmp(want) != 0 {
			t.Errorf("seed %d: order %v, want %v", seed, got, want)
		}
	}
}
