package search

import (
	"context"

	"github.com/taquin/taquin/internal/opaque"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

// Pool is threads, memory and tables that any number of solvers share, of packages
// solve and puzzle alike. Each is given it as [Config.Pool]. It is safe for concurrent use.
type Pool struct{ tables }

type tables = opaque.Box[*tablecache.Cache]

// NewPool returns the resources that a configuration allows, whatever Pool that names. The caller must close it.
func NewPool(config Config) *Pool {
	threads, memory := budget.Threads(config.Threads, budget.Memory(config.Memory))
	var store *tablefile.Store
	if !config.NoCache && config.Storage != nil {
		store = tablefile.NewStoreOn(unlocked{config.Storage}, config.Warn)
	} else if !config.NoCache {
		store = tablefile.NewStore(config.CacheDir, config.Warn)
		store.SetCap(config.CacheSize, config.Memory)
	}
	return &Pool{opaque.New(tablecache.New(store, memory, budget.NewCores(threads), config.Warn))}
}

// Close stops building tables, and frees each as soon as no solver holds it.
func (p *Pool) Close() { opaque.Open(p).Close() }

// unlocked is storage with no locks: two solvers may build the same table, and write the same bytes.
type unlocked struct{ Storage }

func (unlocked) Lock(context.Context, string) (func(), error) { return func() {}, nil }
