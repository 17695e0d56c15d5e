package anytime

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// leaves is an iteration of units that hold no solution.
type leaves struct {
	count  int
	search func()
}

func (l leaves) Cut(bool) (units []proof.Unit, nodes int64) {
	for i := range l.count {
		units = append(units, proof.Unit{Path: proof.Path{i}})
	}
	return units, 0
}

func (leaves) Children(proof.Path) ([]proof.Path, bool) { return nil, false }
func (leaves) Weigh(proof.Path) float64                 { return 1 }
func (leaves) ThreadBytes() int64                       { return 8 << 20 }

func (l leaves) Search(_ proof.Path, poll proof.Poll) ([]int, error) {
	l.search()
	return nil, poll(1)
}

func TestThreadsAndTheirCopiesFitTheMemory(t *testing.T) { synctest.Test(t, threadsAndCopiesFit) }

func threadsAndCopiesFit(t *testing.T) {
	resources := NewResources(search.Config{Threads: 300, Memory: 64 << 20, NoCache: true})
	if threads, left := resources.Cores.Total(), resources.Tables.Memory(); threads != 34 || left != 48<<20 {
		t.Errorf("%d threads leave %d bytes", threads, left)
	}
	resources.Cores.Enter(t.Context())
	r := Start(t.Context(), resources, sumTo(4), search.Options[int]{})
	defer r.Stop()
	var mu sync.Mutex
	busy, most := 0, 0
	count := func(by int) {
		mu.Lock()
		defer mu.Unlock()
		busy += by
		most = max(most, busy)
	}
	tree := leaves{100, func() { count(1); time.Sleep(time.Millisecond); count(-1) }}
	if err := r.Iterate(t.Context(), &Prover{Tree: func(int) proof.Tree { return tree }}, 0); err != nil || r.Nodes() != 100 || most != 3 {
		t.Errorf("%d threads searched %d units (%v), and half the memory holds 2 further copies", most, r.Nodes(), err)
	}
}

// counter is a store that counts its saves.
type counter struct {
	checkpoint.Store
	saves int
}

func (c *counter) Save(checkpoint.Key, checkpoint.State) error {
	c.saves++
	return nil
}

func TestSavesKeepTheirPaceAcrossShortIterations(t *testing.T) {
	pace := proof.Pace{SaveEvery: 150 * time.Millisecond} // a slow machine only has more time to save
	resources, store := NewResources(search.Config{Threads: 1, NoCache: true}), &counter{Store: checkpoint.NewFolder("")}
	resources.Cores.Enter(t.Context())
	r := Start(t.Context(), resources, sumTo(4), search.Options[int]{Checkpoints: CheckpointsOf(proof.NewKeeper("", nil, nil).AtPace(pace).With(store, nil))})
	defer r.Stop()
	p := &Prover{Tree: func(int) proof.Tree { return leaves{1, func() { time.Sleep(pace.SaveEvery / 10) }} }}
	if _, err := r.Keep(p); err != nil {
		t.Fatal(err)
	}
	store.saves = 0
	for range 30 { // each far shorter than the pace
		if err := r.Iterate(t.Context(), p, 0); err != nil {
			t.Fatal(err)
		}
	}
	if store.saves == 0 {
		t.Error("nothing was saved in three times the pace")
	}
}
