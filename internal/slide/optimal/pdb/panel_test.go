package pdb

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/testkit/boardtest"
)

// forms holds the ways to probe that this machine has.
var forms = map[string]func(*Panel, *Probes, int){"chosen": (*Panel).Probe, "portable": (*Panel).probePortable}

func TestEveryFormOfAPanelMatchesItsLookups(t *testing.T) {
	rng, cache := rand.New(rand.NewPCG(1, 1)), tablecache.New(nil, 1<<30, budget.NewCores(2), nil)
	defer cache.Close()
	for shape, tier := range map[string]int{"4x4": 1, "2x7": 2, "4x5": 0} {
		size := boardtest.Size(t, shape)
		loaded := cache.Load(Plans(frame.Case{Size: size})[tier].Recipes())
		<-loaded.Done
		defer loaded.Release()
		var lookups []*Lookup
		for i := range PanelSize {
			lookups = append(lookups, &loaded.Value.(*Set).Lookups[i%Views][i/Views%Patterns])
		}
		var before Probes
		var want []Packed
		for len(want) < MaxProbes {
			b, i, n := boardtest.Shuffled(t, rng, board.First(size)), rng.IntN(PanelSize), len(want)
			from, legal := size.Step(b.Blank(), board.Move(rng.IntN(4)))
			if l := lookups[i]; legal && l.Holds(b.Tile(from)) {
				e, _ := l.Find(b.Tiles(), b.Blank())
				before.Entries[n], before.From[n], before.To[n] = e.Pack(i), l.Cell[from], l.Cell[b.Blank()]
				e, word := l.Probe(e, uint8(from), uint8(b.Blank()))
				before.Up[n] = 1 - e.Settle(*word) // so that a probe must change it
				want = append(want, e.Pack(i))
			}
		}
		for name, probe := range forms {
			for _, n := range []int{1, 16, 17, 250, 999, MaxProbes} {
				q := before
				probe(NewPanel(size, lookups), &q, n)
				for i := range n {
					q.Up[i] ^= 1
				}
				if !slices.Equal(q.Entries[:n], want[:n]) || !slices.Equal(q.Up[:n], before.Up[:n]) {
					t.Errorf("%s: %d probes in the %s form differ from single ones", shape, n, name)
				}
			}
		}
	}
}
