package group

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// maxMisses random members in a row that add nothing end the filling of a chain.
// While a chain with closed orbits lacks something, each has at least an even chance of adding to it.
const maxMisses = 40

// Limit is told of the memory that some work on a group holds so far. Its error ends the work.
type Limit func(bytes int64) error

// NoLimit never ends any work.
func NoLimit(int64) error { return nil }

// Chain is a group as a chain of stabilisers (Schreier–Sims). Every member is,
// in one way only, a product of one element of each level's transversal.
type Chain struct {
	levels []level // one for each point
	bytes  int64
	misses int // in a row, so far
}

type level struct {
	point       Point
	orbit       []Point
	transversal []Perm  // in the orbit's order: a member that brings that point's content to the level's point
	inverse     []Perm  // of each element of the transversal
	places      []int16 // by point: 1 plus its place in the orbit, or 0; nil while the orbit is one point
	generators  []Perm
}

// place returns a point's place in the orbit, or −1.
func (l *level) place(point Point) int {
	if l.places != nil {
		return int(l.places[point]) - 1
	} else if point == l.point {
		return 0
	}
	return -1
}

func newChain(base []Point) *Chain {
	c, identity := &Chain{levels: make([]level, len(base))}, Identity(len(base))
	for i, point := range base {
		c.levels[i] = level{point: point, orbit: []Point{point}, transversal: []Perm{identity}, inverse: []Perm{identity}}
	}
	return c
}

// productReplacement returns a source of nearly uniform members. Only the limit can make it fail.
func productReplacement(n int, moves []Perm, limit Limit) (func() Perm, error) {
	const sparePool, warmUp = 10, 20 // the usual choices for this method; the second is for each member of the pool
	rng, sum, spare := rand.New(rand.NewPCG(1, 2)), Identity(n), make(Perm, n)
	pool := append(slices.Repeat([]Perm{sum}, sparePool), moves...)
	for i := range pool {
		pool[i] = slices.Clone(pool[i])
	}
	step := func() {
		i := rng.IntN(len(pool))
		pool[(i+1+rng.IntN(len(pool)-1))%len(pool)].Into(spare, pool[i])
		pool[i], spare = spare, pool[i]
		pool[i].Into(spare, sum)
		sum, spare = spare, sum
	}
	for i := range warmUp * len(pool) {
		if step(); i%limitEvery == limitEvery-1 {
			if err := limit(0); err != nil {
				return nil, err
			}
		}
	}
	return func() Perm { step(); return slices.Clone(sum) }, nil
}

// fillTo adds random members, and reports whether the chain reached the given order
// before maxMisses. After an error it can be called again, and goes on.
func (c *Chain) fillTo(order *big.Int, random func() Perm, limit Limit) (reached bool, err error) {
	for ; c.misses < maxMisses; c.misses++ {
		if err := limit(c.bytes); err != nil {
			return false, err
		}
		if rest, at := c.sift(random(), 0); at < len(c.levels) {
			_ = c.extend(at, rest, nil) // only a limit can fail
			c.misses = -1
		} else if c.Order().Cmp(order) == 0 {
			return true, nil
		}
	}
	return false, nil
}

// closeOrbits gives each level the generators of later levels that lead out of its orbit, and reports
// whether there were any. An orbit may otherwise lack a single point, which few random members would show.
func (c *Chain) closeOrbits(limit Limit) (grew bool, err error) {
	var later []Perm
	for at := range slices.Backward(c.levels) {
		l := &c.levels[at]
		own := l.generators
		for _, g := range later {
			if slices.ContainsFunc(l.orbit, func(point Point) bool { return l.place(g[point]) < 0 }) {
				_ = c.extend(at, g, nil) // only a limit can fail
				grew, c.misses = true, 0
			}
		}
		if err := limit(c.bytes); err != nil {
			return false, err
		}
		later = append(later, own...)
	}
	return grew, nil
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
		place := l.place(p[l.point])
		if place < 0 {
			return p, at
		}
		p.Into(p, l.inverse[place])
	}
	return p, len(c.levels)
}

// extend gives a level another generator. If it is given a limit, it hands each new
// Schreier generator to the next level, which keeps the chain complete.
func (c *Chain) extend(at int, generator Perm, complete Limit) error {
	l := &c.levels[at]
	l.generators = append(l.generators, generator)
	if l.places == nil {
		l.places = make([]int16, len(c.levels))
		l.places[l.point] = 1
	}
	old := len(l.orbit)
	for i := 0; i < len(l.orbit); i++ {
		point, generators := l.orbit[i], l.generators
		if i < old {
			generators = generators[len(generators)-1:]
		}
		for _, g := range generators {
			to := l.place(g[point])
			if to < 0 {
				element := g.Then(l.transversal[i])
				l.orbit, l.transversal, l.inverse = append(l.orbit, g[point]), append(l.transversal, element), append(l.inverse, element.Inverse())
				l.places[g[point]], c.bytes = int16(len(l.orbit)), c.bytes+2*element.Bytes()
			} else if complete != nil {
				schreier, err := l.inverse[to].Then(g.Then(l.transversal[i])), complete(c.bytes)
				if _, failedAt := c.sift(schreier, at+1); failedAt < len(c.levels) && err == nil {
					err = c.extend(at+1, schreier, complete)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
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
			p = p.Then(l.transversal[rng.IntN(len(l.orbit))])
		}
	}
	return p
}

// rebased returns the same group with its levels in the order of base.
func (c *Chain) rebased(base []Point, limit Limit) (*Chain, error) {
	if slices.EqualFunc(base, c.levels, func(point Point, l level) bool { return point == l.point }) {
		return c, nil
	}
	other, order, rng := newChain(base), c.Order(), rand.New(rand.NewPCG(3, 4))
	for ; ; other.misses = 0 {
		reached, err := other.fillTo(order, func() Perm { return c.Random(rng) }, func(bytes int64) error { return limit(c.bytes + bytes) })
		if reached || err != nil {
			return other, err
		}
	}
}
