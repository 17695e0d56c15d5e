package pdb

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

func built(t *testing.T, p Pattern, threads int) *table {
	t.Helper()
	tb := &table{layout: p.layout(), pattern: p, bits: make([]group, p.Bytes()*8/groupBits)}
	cores := budget.NewCores(threads)
	cores.Enter(t.Context())
	if err := tb.build(t.Context(), cores, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return tb
}

// placement is the cell of each tile, and then the blank's.
type placement [MaxTiles + 1]int8

// plainDistances is a search in which only the pattern's tiles cost a move. It
// knows nothing of regions or ranks.
func plainDistances(size board.Size, homes []int, blank int) map[placement]int {
	var start placement
	for i, home := range homes {
		start[i] = int8(home)
	}
	start[MaxTiles] = int8(blank)
	distances := map[placement]int{}
	for depth, level := 0, []placement{start}; len(level) > 0; depth++ {
		var next []placement
		for i := 0; i < len(level); i++ {
			p := level[i]
			if _, known := distances[p]; known {
				continue
			}
			distances[p] = depth
			for m := range board.Down + 1 {
				if cell, ok := size.Step(int(p[MaxTiles]), m); ok {
					q := p
					q[MaxTiles] = int8(cell)
					if tile := slices.Index(p[:len(homes)], int8(cell)); tile >= 0 {
						q[tile] = p[MaxTiles]
						next = append(next, q)
					} else {
						level = append(level, q)
					}
				}
			}
		}
		level = next
	}
	return distances
}

func TestEveryEntryMatchesAPlainSearch(t *testing.T) {
	cases := []struct {
		size  string
		homes []int
		blank int
	}{
		{"4x4", []int{14}, 0}, {"4x4", []int{1, 4, 5}, 0}, {"5x5", []int{7, 23, 24}, 12}, {"2x6", []int{0, 1, 4, 7}, 3},
		{"3x3", []int{0, 1, 2, 5, 8}, 4}, {"3x3", []int{1, 2, 3, 4, 6, 7}, 0}, {"3x3", []int{0, 2, 3, 4, 5, 6, 8}, 1},
		{"3x3", []int{1, 2, 3, 4, 5, 6, 7, 8}, 0},
	}
	if testing.Short() {
		cases = cases[:5]
	}
	for _, c := range cases {
		size, mask := boardtest.Size(t, c.size), uint32(0)
		for _, home := range c.homes {
			mask |= 1 << home
		}
		pattern, cell := standard(size, mask, c.blank)
		lookup := newLookup(built(t, pattern, 3), cell)
		homes := make([]int, size.Cells())
		for p, want := range plainDistances(size, c.homes, c.blank) {
			for i := range homes {
				homes[i] = c.blank // stands for any tile outside the pattern
			}
			var places [MaxCells]uint8
			for i, home := range c.homes {
				homes[p[i]], places[home] = home, uint8(p[i])
			}
			if got, err := lookup.Distance(&places, int(p[MaxTiles])); err != nil || got != want {
				t.Fatalf("%v: by its route %v is at %d, want %d (%v)", c, p, got, want, err)
			}
			if e, err := lookup.Find(homes, int(p[MaxTiles])); err != nil || int(e.Distance) != want {
				t.Fatalf("%v: %v is at %d, want %d (%v)", c, p, e.Distance, want, err)
			}
		}
	}
}

// pullPlain is pull, one entry at a time. It ranks each order afresh.
func pullPlain(o *Orders, table, seen, marks []group, sources []source) (grew, full bool) {
	for rank := range o.count {
		g, r, places := rank/o.innerCount, rank%o.innerCount, unrankPlaces(rank, o.classes)
		for _, s := range sources {
			shift := int(s.shift)
			from := o.rank(shifted(make([]int, MaxOrdered), places, shift/o.places, shift%o.places))
			bit := table[int(s.offset/GroupBytes)+int(from.Group/shifts)][from.Inner/64] >> (from.Inner % 64) & 1 << (r % 64) &^ seen[g][r/64]
			seen[g][r/64] |= bit
			marks[g][r/64] |= bit
			grew = grew || bit != 0
		}
	}
	return grew, !slices.ContainsFunc(seen, func(g group) bool { return g != o.full })
}

func TestPullsMatchTheirPlainTwin(t *testing.T) {
	const blocks = 4
	rng, all := rand.New(rand.NewPCG(1, 1)), [][]int{{5}, {1, 1, 6}, {6, 5}, {2, 1, 3, 2}, {1, 2, 13}}
	for k := range MaxTiles {
		all = append(all, singles(k+1))
	}
	for round := range 10 * len(all) {
		o := OrdersOf(all[round%len(all)])
		random := func() []group {
			groups, density := make([]group, o.groups), rng.IntN(4)
			for g := range groups {
				for w := range groups[g] {
					groups[g][w] = o.full[w] & [...]uint64{0, rng.Uint64() & rng.Uint64(), rng.Uint64(), ^uint64(0)}[density]
				}
			}
			return groups
		}
		table := slices.Concat(random(), random(), random(), random())
		p, k := newPuller(o, table), sum(o.classes)
		p.flat = rng.IntN(3)
		p.count = p.flat + rng.IntN(4)
		for i := range p.count {
			p.sources[i] = source{uint32(rng.IntN(blocks) * o.groups * GroupBytes), uint32(oneIf(i >= p.flat) * (rng.IntN(k)*o.places + rng.IntN(k)))}
		}
		start := random()
		wantSeen, wantMarks := slices.Clone(start), make([]group, o.groups)
		wantGrew, wantFull := pullPlain(o, table, wantSeen, wantMarks, p.sources[:p.count])
		for _, pull := range []func(block, marks *group) (bool, bool){p.pull, p.pullPortable} {
			seen, marks := slices.Clone(start), make([]group, o.groups)
			grew, full := pull(&seen[0], &marks[0])
			if grew != wantGrew || full != wantFull || !slices.Equal(seen, wantSeen) || !slices.Equal(marks, wantMarks) {
				t.Fatalf("round %d, classes %v: the pull differs from its twin", round, o.classes)
			}
		}
	}
}

func TestCheckNoticesNonsense(t *testing.T) {
	pattern, _ := standard(boardtest.Size(t, "4x4"), 0b110010, 0)
	tb := built(t, pattern, 1)
	if err := tb.check(20000); err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(tb.bits); i += 7 {
		tb.bits[i][0] ^= 5
	}
	if err := tb.check(20000); !errors.Is(err, errInconsistent) {
		t.Errorf("flipped bits gave %v", err)
	}
}

func TestBuildEndsWithItsContext(t *testing.T) {
	pattern, _ := standard(boardtest.Size(t, "4x4"), 0b111110, 0)
	tb := &table{layout: pattern.layout(), pattern: pattern, bits: make([]group, pattern.Bytes()*8/groupBits)}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := tb.build(ctx, nil, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}
}

func TestLookupHasTheSizeThatAssemblyAssumes(t *testing.T) {
	if size := unsafe.Sizeof(Lookup{}); bits.UintSize == 64 && size != 128 {
		t.Errorf("a Lookup has %d bytes", size)
	}
}

func FuzzParseName(f *testing.F) {
	f.Add("4x4-8-ff-ff00")
	f.Add("4x4-8-ff-1ff00")
	f.Fuzz(func(t *testing.T, name string) {
		if p, ok := ParseName(name); ok && (p.Name() != name || p.Tiles() >= p.Size().Cells()) {
			t.Errorf("%q was read as %v", name, p)
		}
	})
}
