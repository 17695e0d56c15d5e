package group

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// giantFrom is the size of orbit from which the chain of all its permutations is worth avoiding.
	// That has half the cube of the size in entries, twice.
	giantFrom = 64
	// giantTries is how many random members are tested for a long prime cycle. About one in ten has one.
	giantTries = 200
	// Up to maxVerified points, a chain is always proven complete. Beyond, that may take
	// minutes, and is given up after verifyWork: Schreier generators, times the points, times the levels.
	maxVerified, verifyWork = 256, 2e10
	// sampleError bounds the chance that a chain lacks something after maxMisses uniform members in a row
	// have added nothing: 2⁻⁴⁰ each time, with room for a thousand such times.
	sampleError = 1e-9
	// Up to maxRebuilt points, a chain that reaches the upper bound only once its orbits are closed is
	// built again with every check, so that seeds give the states of the first release. Beyond, that takes up to minutes.
	maxRebuilt = 128
)

// Group is the group that some moves generate. It is safe for concurrent use.
//
// It starts from a chain of random members, which is quick. All that this chain holds is in
// the group, and it is very unlikely to lack something. [Group.Verify] rules that out.
type Group struct {
	points int
	moves  []Perm

	mu         sync.Mutex
	random     func() Perm
	generators []Perm // for the verified chain
	giant      *giant
	chain      *Chain
	sampled    bool // the chain has had its random members
	complete   bool // and it is proven to hold the whole group
	tooHard    bool // a proof of that takes more than verifyWork
}

// New returns the group of the moves of n points. It does no work yet.
func New(n int, moves []Perm) *Group { return &Group{points: n, moves: moves} }

// Prepare does the work that the other methods need. They do it with no limit if this was
// not called. After an error it can be called again, and goes on.
func (g *Group) Prepare(limit Limit) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.chain == nil {
		giant, err := findGiant(g.points, g.moves, limit)
		if err != nil {
			return err
		}
		g.giant, g.chain = giant, newChain(Identity(g.points))
	}
	if g.giant != nil {
		return nil
	}
	return g.sample(limit)
}

func (g *Group) sample(limit Limit) (err error) {
	if g.random == nil {
		g.random, err = productReplacement(g.points, g.moves, limit)
	}
	for err == nil && !g.sampled {
		var reached, grew bool
		if reached, err = g.chain.fillTo(maxOrder(g.points, g.moves), g.random, limit); err != nil {
			break
		}
		// Most puzzles reach the upper bound at once, and only the others need every Schreier generator checked.
		if reached && (g.generators == nil || g.points > maxRebuilt) {
			g.complete = true
		} else if g.generators == nil { // two random members nearly always generate all, and then the moves cost little
			g.generators = append([]Perm{g.random(), g.random()}, g.moves...)
		}
		if !reached {
			grew, err = g.chain.closeOrbits(limit)
		}
		g.sampled = err == nil && !grew
	}
	return err
}

// Verify makes sure that the group lacks no member. Above maxVerified points, a proof that does
// not fit the limit or verifyWork is given up with no error, and [Group.ErrorChance] tells of that.
func (g *Group) Verify(limit Limit) error {
	if err := g.Prepare(limit); err != nil || g.giant != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.points > maxVerified {
		g.verifyLarge(limit)
		return nil
	}
	return g.verify(limit)
}

// ErrorChance returns 0 if the group is proven to lack no member, and else a bound on the chance that it does.
func (g *Group) ErrorChance() float64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.giant != nil || g.complete {
		return 0
	}
	return sampleError
}

func (g *Group) verify(limit Limit) error {
	if g.complete || g.points > maxVerified {
		return nil
	}
	c, err := g.provenChain(limit)
	if err == nil {
		g.chain, g.complete = c, true
	}
	return err
}

var errTooHard = errors.New("the proof takes too long")

func (g *Group) verifyLarge(limit Limit) {
	if g.complete || g.tooHard {
		return
	}
	levels, orbits := 1, 0
	for _, l := range g.chain.levels {
		if len(l.orbit) > 1 {
			levels, orbits = levels+1, orbits+len(l.orbit)
		}
	}
	left := int64(verifyWork) / int64(g.points*levels)
	c, err := g.provenChain(func(bytes int64) error {
		if left--; left < int64(orbits) { // a proof has at least one for each point of each orbit
			return errTooHard
		}
		return limit(bytes)
	})
	g.complete, g.tooHard = err == nil, errors.Is(err, errTooHard)
	// The sampled chain stays if it was whole, since its layout decides which state a seed gives.
	if g.complete && c.Order().Cmp(g.chain.Order()) != 0 {
		g.chain = c
	}
}

// provenChain builds a chain in which every Schreier generator is checked.
func (g *Group) provenChain(limit Limit) (*Chain, error) {
	c, both := newChain(Identity(g.points)), func(bytes int64) error { return limit(g.chain.bytes + bytes) }
	for _, move := range g.generators {
		_, at := c.sift(move, 0)
		err := both(c.bytes)
		if err == nil && at < g.points {
			err = c.extend(0, move, both)
		}
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// form returns the group as a giant, or else as a chain.
func (g *Group) form() (*giant, *Chain) {
	_ = g.Prepare(NoLimit)
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.giant, g.chain
}

// Order returns the number of members.
func (g *Group) Order() *big.Int {
	giant, chain := g.form()
	if giant != nil {
		return maxOrder(g.points, g.moves)
	}
	return chain.Order()
}

// Contains reports whether p is a member.
func (g *Group) Contains(p Perm) bool {
	giant, chain := g.form()
	if giant != nil {
		return giant.contains(p)
	}
	return chain.Contains(p)
}

// PrepareRandom does the work that [Group.Random] would do with no limit.
func (g *Group) PrepareRandom(limit Limit) error {
	if err := g.Prepare(limit); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.giant != nil && g.points > maxVerified {
		return nil
	} else if err := g.sample(limit); err != nil {
		return err
	}
	return g.verify(limit)
}

// Random returns a member, each with the same chance. Up to maxVerified points it draws
// from the verified chain, whose layout decides which state a seed gives.
func (g *Group) Random(rng *rand.Rand) Perm {
	if giant, _ := g.form(); giant != nil && g.points > maxVerified {
		return giant.random(g.points, rng)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	_, _ = g.sample(NoLimit), g.verify(NoLimit)
	return g.chain.Random(rng)
}

// maxOrder returns the order that orbits and parity alone allow.
func maxOrder(n int, moves []Perm) *big.Int {
	orbits, order := Orbits(n, moves), big.NewInt(1)
	for _, orbit := range orbits {
		order.Mul(order, new(big.Int).MulRange(3, int64(len(orbit))))
	}
	return order.Lsh(order, uint(SignRank(orbits, moves)))
}

// giant is a group with all the even permutations of its one orbit, and perhaps the odd ones. It needs no chain.
type giant struct {
	orbit []int
	odd   bool
}

// findGiant applies Jordan's theorem: a group that is transitive on m points, and has a member
// with a cycle of a prime length between m/2 and m−2, has every even permutation of them.
func findGiant(n int, moves []Perm, limit Limit) (*giant, error) {
	orbits := slices.DeleteFunc(Orbits(n, moves), func(orbit []int) bool { return len(orbit) == 1 })
	if len(orbits) != 1 || len(orbits[0]) < giantFrom {
		return nil, nil
	}
	m := len(orbits[0])
	random, err := productReplacement(n, moves, limit)
	if err != nil {
		return nil, err
	}
	for range giantTries {
		if slices.ContainsFunc(random().CycleLengths(), func(length int) bool {
			return 2*length > m && length < m-2 && big.NewInt(int64(length)).ProbablyPrime(0) // which is exact at this size
		}) {
			return &giant{orbits[0], SignRank(orbits, moves) > 0}, nil
		}
	}
	return nil, nil
}

func (g *giant) has(point int) bool {
	_, found := slices.BinarySearch(g.orbit, point)
	return found
}

func (g *giant) contains(p Perm) bool {
	return !slices.ContainsFunc(p.Support(), func(point Point) bool { return !g.has(int(point)) }) && (g.odd || !p.Odd(g.orbit))
}

func (g *giant) random(n int, rng *rand.Rand) Perm {
	p := Identity(n)
	swap := func(i, j int) { p[g.orbit[i]], p[g.orbit[j]] = p[g.orbit[j]], p[g.orbit[i]] }
	if rng.Shuffle(len(g.orbit), swap); !g.contains(p) {
		swap(0, 1)
	}
	return p
}

// find returns the member that takes the colours to the target, or nil if there is none.
func (g *giant) find(colours, target []Point, free []bool) Perm {
	p, holders := Identity(len(colours)), make([][]Point, len(colours))
	for point, colour := range colours {
		if g.has(point) {
			holders[colour] = append(holders[colour], Point(point))
		} else if !free[point] && colour != target[point] {
			return nil
		}
	}
	var open []int
	for _, point := range g.orbit {
		if left := &holders[target[point]]; free[point] {
			open = append(open, point)
		} else if len(*left) == 0 {
			return nil
		} else {
			p[point], *left = (*left)[0], (*left)[1:]
		}
	}
	for i, from := range slices.Concat(holders...) {
		p[open[i]] = from
	}
	if g.contains(p) {
		return p
	}
	// Parity forbids it, unless two pieces are alike or both end on free points.
	for i, a := range g.orbit {
		for _, b := range g.orbit[:i] {
			if colours[p[a]] == colours[p[b]] || free[a] && free[b] {
				p[a], p[b] = p[b], p[a]
				return p
			}
		}
	}
	return nil
}

// count returns how many colourings the group makes of one.
func (g *giant) count(colours []Point) *big.Int {
	count, seen, alike := big.NewInt(1), make([]int64, len(colours)), false
	for i, point := range g.orbit {
		seen[colours[point]]++
		count.Mul(count, big.NewInt(int64(i+1))).Quo(count, big.NewInt(seen[colours[point]]))
		alike = alike || seen[colours[point]] > 1
	}
	if !alike && !g.odd {
		count.Rsh(count, 1)
	}
	return count
}
