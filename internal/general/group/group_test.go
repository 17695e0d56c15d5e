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

// Beyond maxVerified points the chain of random members may go unchecked, so it must be whole by itself.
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

// twins returns moves that do the same on two rings of n points. They make all n! permutations of each.
func twins(n int) []Perm {
	ring := Indexes[int](2 * n)
	return []Perm{cycle(2*n, ring[:n]...).Then(cycle(2*n, ring[n:]...)), cycle(2*n, 0, 1).Then(cycle(2*n, n, n+1))}
}

func TestALargeGroupIsVerifiedOrSaysSo(t *testing.T) {
	const n = 12
	moves := twins(n)
	for i, move := range moves {
		moves[i] = append(move, Identity(maxVerified + 1)[2*n:]...)
	}
	want := new(big.Int).MulRange(1, n)
	g, rng := New(maxVerified+1, moves), func() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
	dealt := g.Random(rng())
	if err := g.Verify(func(int64) error { return context.Canceled }); err != nil || g.ErrorChance() == 0 {
		t.Errorf("with no time for a proof: %v, and a chance of %g", err, g.ErrorChance())
	}
	if err := g.Verify(NoLimit); err != nil || g.ErrorChance() != 0 || !slices.Equal(dealt, g.Random(rng())) {
		t.Errorf("with time: %v, a chance of %g, and the seed gave %v", err, g.ErrorChance(), dealt)
	}
	// The proof mends a chain that lacks something.
	g.complete, g.chain = false, newChain(Identity(g.points))
	if err := g.Verify(NoLimit); err != nil || g.Order().Cmp(want) != 0 {
		t.Errorf("the order is %v, %v; want %v", g.Order(), err, want)
	}
}

func TestPowersAndLogsAgreeWithRepeating(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() Perm {
		p := Identity(7)
		rng.Shuffle(len(p), func(i, j int) { p[i], p[j] = p[j], p[i] })
		return p
	}
	for range 100 {
		p, logs := random(), map[string]int{}
		powers, power := NewCyclic(p), Identity(len(p))
		for k := range p.Order() {
			if !slices.Equal(p.Power(k), power) || !slices.Equal(p.Power(-k), power.Inverse()) || powers.Log(power) != k {
				t.Fatalf("%v to the %d is %v, whose log is %d", p, k, p.Power(k), powers.Log(power))
			}
			logs[Key(power)], power = k+1, power.Then(p)
		}
		for range 500 {
			if q := random(); powers.Log(q) != logs[Key(q)]-1 {
				t.Fatalf("%v is taken for %v to the %d", q, p, powers.Log(q))
			}
		}
	}
}
