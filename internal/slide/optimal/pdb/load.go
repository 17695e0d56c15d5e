package pdb

import (
	"context"
	"slices"
	"time"

	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
)

const (
	// storeFrom is the size from which a table is slow enough to build to be worth a file.
	storeFrom = 1 << 20
	// Processor time to build a byte of a table, and more for each slide between blocks, as measured with AVX2.
	buildNanos, edgeNanos = 16, 150
	// checkSteps is the length of the walk on which a stored table is checked.
	checkSteps = 20_000
)

// LeastWork is a quick bound below the work of reading a plan's largest table.
func (p *Plan) LeastWork() time.Duration {
	return time.Duration(tablecache.ReadNanos * float64(p.patterns[0].floorBytes()))
}

// Recipes returns the plan as the cache loads it. Its key is p, and its value a *[Set].
func (p *Plan) Recipes() tablecache.Plan {
	plan := tablecache.Plan{Key: p, Assemble: p.assemble}
	for _, pattern := range p.patterns {
		plan.Tables = append(plan.Tables, tablecache.Recipe{
			Spec: pattern.Spec(), Stored: pattern.Bytes() >= storeFrom, Scratch: pattern.scratch(),
			Work: buildSlowdown() * time.Duration(buildNanos*pattern.Bytes()+edgeNanos*int64(pattern.layout().edgeCount())),
			Fill: func(ctx context.Context, cores *budget.Cores, bytes []byte, report func(float64)) error {
				return pattern.table(bytes).build(ctx, cores, report)
			},
		})
	}
	return plan
}

func (p Pattern) table(bytes []byte) *table {
	return &table{layout: p.layout(), pattern: p, bits: tablefile.View[group](bytes)}
}

func (p *Plan) assemble(tables [][]byte) any {
	set := &Set{Plan: p}
	for v, uses := range p.uses {
		set.Lookups[v] = p.lookups(uses, tables)
	}
	return set
}

// lookups returns those of a view, given the tables of the plan's patterns.
func (p *Plan) lookups(view []use, tables [][]byte) (lookups [Patterns]Lookup) {
	for i, u := range view {
		lookups[i] = newLookup(u.pattern.table(tables[slices.Index(p.patterns, u.pattern)]), u.cell)
	}
	return lookups
}

// Check tests a sample of a table's entries against their neighbours.
func (p Pattern) Check(bytes []byte) error { return p.table(bytes).check(checkSteps) }
