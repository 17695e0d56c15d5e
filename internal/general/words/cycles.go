package words

import (
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
)

const (
	// cyclesFrom is the number of points from which a chain is slow to fill.
	cyclesFrom = 40
	// cycleEffort bounds the steps that are spent on finding every 3-cycle.
	cycleEffort = 300_000_000
)

// triple is a 3-cycle: each point takes the content of the next.
type triple [3]byte

func (t triple) under(p group.Perm) triple { return triple{p[t[0]], p[t[1]], p[t[2]]} }

// cycles makes each 3-cycle from one: some moves bring three pieces to where it
// acts, and are undone after it.
type cycles struct {
	points int
	seed   triple
	word   []uint16
	via    []uint16 // by triple: 1 plus the outermost letter of its word, or 0
}

func (c *cycles) slot(t triple) *uint16 {
	for t[0] > t[1] || t[0] > t[2] {
		t = triple{t[1], t[2], t[0]}
	}
	return &c.via[(int(t[0])*c.points+int(t[1]))*c.points+int(t[2])]
}

// findSeed tries short words and their commutators for one with a power that is a 3-cycle.
func (b *Book) findSeed() (c cycles) {
	for try := range 4000 {
		var parts [2][]uint16
		for i := range parts {
			for range 1 + b.rng.IntN(1+try%4) {
				parts[i] = b.join(parts[i], b.letters[b.rng.IntN(len(b.letters))].word)
			}
		}
		word := slices.Concat(parts[0], parts[1])
		if try%8 < 5 {
			word = slices.Concat(word, b.reversed(parts[0]), b.reversed(parts[1]))
		}
		p := group.Identity(b.Points)
		for _, letter := range word {
			p = p.Then(b.letters[letter].perm)
		}
		times := p.Order() / 3
		if times == 0 || times > 100 || c.word != nil && times*len(word) >= len(c.word) {
			continue
		}
		if p = p.Power(times); slices.Equal(p.CycleLengths(), []int{3}) {
			first := p.Support()[0]
			c.seed, c.word = triple{first, p[first], p[p[first]]}, slices.Repeat(word, times)
		}
	}
	return c
}

// movers lists the letters that shift each point, and returns the steps that a search with them takes.
func (b *Book) movers(powers bool) (movers [][]uint16, effort int64) {
	movers = make([][]uint16, b.Points)
	first := map[string]uint16{} // by the points that it shifts
	for i, e := range b.letters {
		letter, support := uint16(i), e.perm.Support()
		if known, ok := first[string(support)]; !ok {
			first[string(support)] = letter
		} else if !powers && b.undo[known] != letter {
			continue
		}
		for _, point := range support {
			movers[point], effort = append(movers[point], letter), effort+int64(b.Points*b.Points)
		}
	}
	return movers, effort
}

// findCycles searches the 3-cycles breadth first. It finds none in a puzzle that has no short one.
func (b *Book) findCycles(ctx context.Context) (*cycles, error) {
	c, n := b.findSeed(), b.Points
	// A move's powers make shorter words, but are left out if they would take long.
	movers, effort := b.movers(true)
	if effort > cycleEffort/50 {
		movers, effort = b.movers(false)
	}
	if c.word == nil || effort > cycleEffort {
		return &cycles{}, nil
	}
	c.points, c.via = n, make([]uint16, n*n*n)
	queue := []triple{c.seed, {c.seed[2], c.seed[1], c.seed[0]}}
	*c.slot(queue[0]), *c.slot(queue[1]) = 1, 1
	for i := 0; i < len(queue); i++ {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, point := range queue[i] {
			for _, letter := range movers[point] {
				next := queue[i].under(b.letters[letter].perm)
				if slot := c.slot(next); *slot == 0 {
					*slot, queue = letter+1, append(queue, next)
				}
			}
		}
	}
	return &c, nil
}

// byCycles writes a member as 3-cycles, each of which puts one or two pieces right.
func (b *Book) byCycles(c *cycles, member group.Perm) (word []uint16, ok bool) {
	if c.via == nil {
		return nil, false
	}
	if points := slices.Concat(group.Orbits(b.Points, nil)...); member.Odd(points) {
		odd := slices.IndexFunc(b.letters, func(e entry) bool { return e.perm.Odd(points) })
		word, member = []uint16{uint16(odd)}, b.letters[odd].inverse.Then(member)
	}
	for wrong := member.Support(); wrong != nil; wrong = member.Support() {
		t := triple{wrong[0], member[wrong[0]], member[member[wrong[0]]]}
		if t[2] == t[0] {
			t[2] = wrong[slices.IndexFunc(wrong, func(point byte) bool { return point != t[0] && point != t[1] })]
		}
		if *c.slot(t) == 0 {
			return nil, false
		}
		undo := group.Identity(b.Points)
		undo[t[1]], undo[t[2]], undo[t[0]] = t[0], t[1], t[2]
		word, member = b.join(word, b.cycleWord(c, t)), undo.Then(member)
	}
	return word, true
}

func (b *Book) cycleWord(c *cycles, t triple) []uint16 {
	var setup []uint16
	for c.slot(t) != c.slot(c.seed) && c.slot(triple{t[2], t[1], t[0]}) != c.slot(c.seed) {
		letter := *c.slot(t) - 1
		setup, t = append(setup, letter), t.under(b.letters[letter].inverse)
	}
	core := c.word
	if c.slot(t) != c.slot(c.seed) {
		core = b.reversed(core)
	}
	return slices.Concat(setup, core, b.reversed(setup))
}
