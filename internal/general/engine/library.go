package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/table"
)

// library is an engine's tables.
type library struct {
	tiers   []tier
	planned bool
	stored  map[string]bool // the names in the store
	// current is the index of the tier in use, plus 1.
	current int
	// tables holds, for each of its patterns, a table for each orbit of states that has been met.
	tables [][]*table.Table
	// spent is the work, in nanoseconds, that searches have done since the tier came.
	spent float64
}

func (l *library) drop() {
	for _, t := range slices.Concat(l.tables...) {
		t.Free()
	}
	l.tables, l.current = nil, 0
}

func (l *library) held() (bytes int64) {
	for _, t := range slices.Concat(l.tables...) {
		bytes += t.Size()
	}
	return bytes
}

// tableMemory is the share of the memory that tables may have.
func (e *Engine) tableMemory() int64 { return e.Memory / 8 * 6 }

func (e *Engine) plan(root []byte) {
	if e.planned {
		return
	}
	e.tiers, e.planned, e.stored = e.planTiers(root, float64(e.tableMemory())), true, map[string]bool{}
	if e.Store != nil {
		entries, _ := e.Store.List() // a store that cannot be read holds nothing
		for _, entry := range entries {
			e.stored[entry.Name] = entry.Err == nil
		}
	}
}

// cost estimates the nanoseconds that one thread takes to get a tier.
func (e *Engine) cost(t tier, root []byte) (cost float64) {
	for _, kept := range t.kept {
		p := e.pattern(kept, root)
		index, fill := p.Cost()
		if len(e.stored) > 0 && p.States > 1e6 && e.stored[p.Name()] {
			fill /= 30
		}
		cost += index + fill
	}
	return cost
}

// adopt gets a tier's tables. Until it has them it keeps the old ones, if there is room.
// A tier that turns out not to fit is struck off.
func (e *Engine) adopt(ctx context.Context, at int, root []byte, report func(float64)) error {
	t := e.tiers[at]
	if float64(e.held())+t.bytes > float64(e.tableMemory()) {
		e.drop()
	}
	var fresh library
	for i, kept := range t.kept {
		built, err := e.pattern(kept, root).Build(ctx, table.Resources{
			Store: e.Store, Cores: e.Cores, Memory: e.tableMemory() - e.held() - fresh.held(),
			Report: func(done float64) { report((float64(i) + done) / float64(len(t.kept))) },
		})
		if errors.Is(err, index.ErrTooBig) {
			fresh.drop()
			e.tiers = slices.Delete(e.tiers, at, at+1)
			return nil
		} else if err != nil {
			fresh.drop()
			return err
		}
		fresh.tables = append(fresh.tables, []*table.Table{built})
	}
	e.drop()
	e.tables, e.current, e.spent = fresh.tables, at+1, 0
	return nil
}

// look returns the current tier's views of a state. If the state is in an orbit
// that the tables do not cover, it builds more where that is quick, and else drops them.
func (e *Engine) look(ctx context.Context, state, root []byte) (views []ida.View, err error) {
	if e.current == 0 {
		return nil, nil
	}
	t := e.tiers[e.current-1]
	for i, kept := range t.kept {
		if slices.ContainsFunc(e.tables[i], func(t *table.Table) bool { _, ok := t.Locate(state); return ok }) {
			continue
		}
		built, err := e.pattern(kept, root).Build(ctx, table.Resources{Store: e.Store, Cores: e.Cores, Memory: e.tableMemory() - e.held()})
		if errors.Is(err, index.ErrTooBig) {
			e.drop()
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		e.tables[i] = append(e.tables[i], built)
	}
	for _, v := range t.views {
		image := v.symmetry.Image(state)
		for _, t := range e.tables[v.pattern] {
			if place, ok := t.Locate(image); ok {
				distance := t.Distance(place)
				if distance < 0 {
					return nil, table.ErrNoGoal
				}
				views = append(views, ida.View{Table: t, Moves: v.symmetry.Moves, Place: place, Distance: distance})
				break
			}
		}
	}
	return views, nil
}
