package group

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// maxMisses random members in a row that add nothing end the filling of a chain. It affects only speed.
const maxMisses = 40

// Chain is a group as a chain of stabilisers (Schreier–Sims). Every member is,
// in one way only, a product of one element of each level's transversal.
type Chain struct {
	levels []level // one for each point
}

type level struct {
	point       byte
	orbit       []byte
	transversal []Perm // by point of the orbit: a member that brings its content to the level's point
	inverse     []Perm // of each element of the transversal
	generators  []Perm
}

// New returns the group that the moves of n points generate. Its order is exact.
func New(n int, moves []Perm) *Chain {
	// Random members give a lower bound on the order. Most puzzles reach the
	// upper bound, and only the others need every Schreier generator checked.
	c, random := newChain(Identity(n)), productReplacement(n, moves)
	if c.fillTo(maxOrder(n, moves), random) {
		return c
	}
	c = newChain(Identity(n))
	for _, move := range append([]Perm{random(), random()}, moves...) {
		if _, at := c.sift(move, 0); at < n {
			c.extend(0, move, true)
		}
	}
	return c
}

func newChain(base []byte) *Chain {
	n := len(base)
	c, identity := &Chain{levels: make([]level, n)}, Identity(n)
	for i, point := range base {
		l := level{point: point, orbit: []byte{point}, transversal: make([]Perm, n), inverse: make([]Perm, n)}
		l.transversal[point], l.inverse[point] = identity, identity
		c.levels[i] = l
	}
	return c
}

// maxOrder returns the order that orbits and parity alone allow.
func maxOrder(n int, moves []Perm) *big.Int {
	orbits, order := Orbits(n, moves), big.NewInt(1)
	for _, orbit := range orbits {
		order.Mul(order, new(big.Int).MulRange(3, int64(len(orbit))))
	}
	return order.Lsh(order, uint(SignRank(orbits, moves)))
}

// productReplacement returns a source of nearly uniform members.
func productReplacement(n int, moves []Perm) func() Perm {
	rng, sum := rand.New(rand.NewPCG(1, 2)), Identity(n)
	pool := append(slices.Repeat([]Perm{sum}, 10), moves...)
	next := func() Perm {
		i := rng.IntN(len(pool))
		pool[i] = pool[i].Then(pool[(i+1+rng.IntN(len(pool)-1))%len(pool)])
		sum = sum.Then(pool[i])
		return sum
	}
	for range 20 * len(pool) {
		next()
	}
	return next
}

// fillTo adds random members, and reports whether the chain reached the given order before maxMisses.
func (c *Chain) fillTo(order *big.Int, random func() Perm) bool {
	for misses := 0; misses < maxMisses; misses++ {
		if rest, at := c.sift(random(), 0); at < len(c.levels) {
			c.extend(at, rest, false)
			misses = -1
		} else if c.Order().Cmp(order) == 0 {
			return true
		}
	}
	return false
}

// sift divides p by the transversals of the levels from the given one, and
// returns the residue and the level that had no element for it.
func (c *Chain) sift(p Perm, from int) (Perm, int) {
	p = slices.Clone(p)
	for at := from; at < len(c.levels); at++ {
		l := &c.levels[at]
		if p[l.point] == l.point {
			continue
		}
		inverse := l.inverse[p[l.point]]
		if inverse == nil {
			return p, at
		}
		p.Into(p, inverse)
	}
	return p, len(c.levels)
}

// extend gives a level another generator. If complete is set, it hands each new
// Schreier generator to the next level, which keeps the chain complete.
func (c *Chain) extend(at int, generator Perm, complete bool) {
	l := &c.levels[at]
	l.generators = append(l.generators, generator)
	old := len(l.orbit)
	for i := 0; i < len(l.orbit); i++ {
		point, generators := l.orbit[i], l.generators
		if i < old {
			generators = generators[len(generators)-1:]
		}
		for _, g := range generators {
			if to := g[point]; l.transversal[to] == nil {
				l.transversal[to] = g.Then(l.transversal[point])
				l.orbit, l.inverse[to] = append(l.orbit, to), l.transversal[to].Inverse()
			} else if complete {
				schreier := l.inverse[to].Then(g.Then(l.transversal[point]))
				if _, failedAt := c.sift(schreier, at+1); failedAt < len(c.levels) {
					c.extend(at+1, schreier, true)
				}
			}
		}
	}
}

// Order returns the number of members.
func (c *Chain) Order() *big.Int {
	order := big.NewInt(1)
	for _, l := range c.levels {
		order.Mul(order, big.NewInt(int64(len(l.orbit))))
	}
	return order
}

// Contains reports whether p is a member.
func (c *Chain) Contains(p Perm) bool {
	_, at := c.sift(p, 0)
	return at == len(c.levels)
}

// Random returns a member, each with the same chance.
func (c *Chain) Random(rng *rand.Rand) Perm {
	p := Identity(len(c.levels))
	for _, l := range c.levels {
		if len(l.orbit) > 1 {
			p = p.Then(l.transversal[l.orbit[rng.IntN(len(l.orbit))]])
		}
	}
	return p
}

// rebased returns the same group with its levels in the order of base.
func (c *Chain) rebased(base []byte) *Chain {
	if slices.EqualFunc(base, c.levels, func(point byte, l level) bool { return point == l.point }) {
		return c
	}
	other, order, rng := newChain(base), c.Order(), rand.New(rand.NewPCG(3, 4))
	for !other.fillTo(order, func() Perm { return c.Random(rng) }) {
	}
	return other
}
