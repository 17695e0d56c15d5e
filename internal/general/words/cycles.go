package words

import (
	"context"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/resource/budget"
)

const (
	minCyclePoints = 40          // from this many points a chain is slow to fill, so 3-cycles are tried first
	maxCycleSteps  = 300_000_000 // bounds the time spent on finding every 3-cycle
	baseCycleTries = 4000        // bounds the time spent on finding the first
	maxBasePower   = 100         // a higher power would make the word of every 3-cycle long
)

// triple is a 3-cycle: each point takes the content of the next.
type triple [3]group.Point

func (t triple) under(p group.Perm) triple { return triple{p[t[0]], p[t[1]], p[t[2]]} }

// cycles writes each 3-cycle as a conjugate of a base one: setup moves, the base word, the setup undone.
type cycles struct {
	points int
	base   triple
	word   []uint16
	via    []uint16 // by triple: 1 plus the outermost letter of its word, or 0
}

func (c *cycles) slot(t triple) *uint16 {
	for t[0] > t[1] || t[0] > t[2] {
		t = triple{t[1], t[2], t[0]}
	}
	return &c.via[(int(t[0])*c.points+int(t[1]))*c.points+int(t[2])]
}

// findBaseCycle tries short words and their commutators for one with a power that is a 3-cycle.
func (b *Book) findBaseCycle() (c cycles) {
	for try := range baseCycleTries {
		var parts [2][]uint16
		for i := range parts {
			for range 1 + b.rng.IntN(1+try%4) {
				parts[i] = b.join(parts[i], b.letters[b.rng.IntN(len(b.letters))].word)
			}
		}
		word := slices.Concat(parts[0], parts[1])
		if try%8 < 5 {
			word = slices.Concat(word, b.inverseWord(parts[0]), b.inverseWord(parts[1]))
		}
		p := group.Identity(b.Points)
		for _, letter := range word {
			p = p.Then(b.letters[letter].perm)
		}
		times := p.Order() / 3
		if times == 0 || times > maxBasePower || c.word != nil && times*len(word) >= len(c.word) {
			continue
		}
		if p = p.Power(times); slices.Equal(p.CycleLengths(), []int{3}) {
			first := p.Support()[0]
			c.base, c.word = triple{first, p[first], p[p[first]]}, slices.Repeat(word, times)
		}
	}
	return c
}

// lettersByPoint lists the letters that shift each point, and returns the steps that a search with them takes.
func (b *Book) lettersByPoint(powers bool) (lettersByPoint [][]uint16, steps int64) {
	lettersByPoint = make([][]uint16, b.Points)
	first := map[string]uint16{} // by the points that it shifts
	for i, e := range b.letters {
		letter, support := uint16(i), e.perm.Support()
		if known, ok := first[group.Key(support)]; !ok {
			first[group.Key(support)] = letter
		} else if !powers && b.undo[known] != letter {
			continue
		}
		for _, point := range support {
			lettersByPoint[point], steps = append(lettersByPoint[point], letter), steps+int64(b.Points*b.Points)
		}
	}
	return lettersByPoint, steps
}

// findCycles searches the 3-cycles breadth first. It finds none in a puzzle that has no short one.
func (b *Book) findCycles(ctx context.Context, cores *budget.Cores) (*cycles, error) {
	c, n := b.findBaseCycle(), b.Points
	// A move's powers make shorter words, but are left out if they would take long.
	lettersByPoint, steps := b.lettersByPoint(true)
	if steps > maxCycleSteps/50 {
		lettersByPoint, steps = b.lettersByPoint(false)
	}
	if c.word == nil || steps > maxCycleSteps {
		return &cycles{}, nil
	}
	c.points, c.via = n, make([]uint16, n*n*n)
	queue := []triple{c.base, {c.base[2], c.base[1], c.base[0]}}
	*c.slot(queue[0]), *c.slot(queue[1]) = 1, 1
	for i := 0; i < len(queue); i++ {
		if i%4096 == 0 && cores.Poll(ctx) != nil {
			return nil, ctx.Err()
		}
		for _, point := range queue[i] {
			for _, letter := range lettersByPoint[point] {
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
	if points := group.Indexes[int](b.Points); member.Odd(points) {
		odd := slices.IndexFunc(b.letters, func(e entry) bool { return e.perm.Odd(points) })
		word, member = []uint16{uint16(odd)}, b.letters[odd].inverse.Then(member)
	}
	for wrong := member.Support(); wrong != nil; wrong = member.Support() {
		t := triple{wrong[0], member[wrong[0]], member[member[wrong[0]]]}
		if t[2] == t[0] {
			t[2] = wrong[slices.IndexFunc(wrong, func(point group.Point) bool { return point != t[0] && point != t[1] })]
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
	for c.slot(t) != c.slot(c.base) && c.slot(triple{t[2], t[1], t[0]}) != c.slot(c.base) {
		letter := *c.slot(t) - 1
		setup, t = append(setup, letter), t.under(b.letters[letter].inverse)
	}
	core := c.word
	if c.slot(t) != c.slot(c.base) {
		core = b.inverseWord(core)
	}
	return slices.Concat(setup, core, b.inverseWord(setup))
}
