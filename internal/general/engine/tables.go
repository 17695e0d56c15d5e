package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/internal/general/group"
	"github.com/taquin/taquin/internal/general/ida"
	"github.com/taquin/taquin/internal/general/index"
	"github.com/taquin/taquin/internal/general/table"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/anytime"
)

// tableSet is the tables that an engine holds, and those that it could.
type tableSet struct {
	tiers []tier
	// The folded tiers are planned later than the others, as that takes longer.
	planned, plannedFolded bool
	stored                 map[string]int // the sizes of the tables in the store, by name
	// current is the index of the tier in use, plus 1.
	current int
	// tables holds, for each of its patterns, a table for each orbit of states that has been met.
	tables [][]*table.Table
	sets   []*tablecache.Set // that hold them
	// ledger is the work that searches have done since the tier came.
	ledger anytime.Ledger
}

func (l *tableSet) drop() {
	for _, set := range l.sets {
		set.Release()
	}
	l.tables, l.sets, l.current = nil, nil, 0
}

func (l *tableSet) held() (bytes int64) {
	for _, t := range slices.Concat(l.tables...) {
		bytes += t.Size()
	}
	return bytes
}

const (
	// Of the memory, tables may have six eighths, and a beam and its record of moves one each.
	memoryParts, tableParts = 8, 6
	// readGain is how many times quicker it is to read a table than to fill it.
	readGain = 30
	// storedFrom is the states below which no table has a file, so its name need not be worked out.
	storedFrom = 1e6
)

func (e *Engine) tableMemory() int64 { return e.memory() / memoryParts * tableParts }

// plan lists the tiers, if the group can be had in the time for a side step and within the memory.
func (j *Job) plan() {
	if j.planned {
		return
	}
	j.aside(func(ctx context.Context, _ func() error) {
		if j.Group.Prepare(j.limit(ctx)) != nil {
			return
		}
		j.tiers, j.stored = j.planTiers(j.root, float64(j.tableMemory())), map[string]int{}
		j.planned = j.Context().Err() == nil
		if j.Store != nil {
			entries, _ := j.Store.List() // a store that cannot be read holds nothing
			for _, entry := range entries {
				if entry.Err == nil && entry.Spec.Version == table.Version {
					j.stored[entry.Name] = entry.Spec.Size
				}
			}
		}
		for i, t := range j.tiers {
			j.tiers[i].cost = j.cost(t, j.root)
		}
	})
}

// cost estimates the nanoseconds that one thread takes to get a tier.
func (e *Engine) cost(t tier, root []group.Point) (cost float64) {
	for _, kept := range t.kept {
		p := e.pattern(kept, root)
		index, fill := p.Cost()
		if len(e.stored) > 0 && p.States > storedFrom && e.stored[p.Name()] > 0 {
			fill /= readGain
		}
		cost += index + fill
	}
	return cost
}

// source describes a table.
type source interface {
	Key() string
	Recipes(ctx context.Context, cores *budget.Cores, memory int64) (tablecache.Plan, error)
}

func (j *Job) sourcesOf(t tier) (sources []source) {
	if t.folded != nil {
		return []source{t.folded}
	}
	for _, kept := range t.kept {
		sources = append(sources, j.pattern(kept, j.root))
	}
	return sources
}

// obtain adds a pattern's table to a set, from the cache. It returns nil if the table is late, and
// [index.ErrTooBig] if it does not fit beside so many bytes.
func (j *Job) obtain(into *tableSet, p source, beside int64) (*table.Table, error) {
	set := j.Tables.Held(p.Key())
	if set == nil {
		plan, err := p.Recipes(j.Context(), j.Cores, j.tableMemory()-beside)
		if err != nil {
			return nil, err
		}
		set = j.Tables.Load(plan)
	}
	ready, err := j.Await(set)
	if ready {
		into.sets = append(into.sets, set)
		return set.Value.(*table.Table), nil
	}
	set.Release()
	if errors.Is(err, tablecache.ErrMemory) {
		err = index.ErrTooBig
	}
	return nil, err
}

// adopt gets a tier's tables. Until it has them it keeps the old ones, if there is room.
// A tier that turns out not to fit is struck off.
func (j *Job) adopt(at int) error {
	t := j.tiers[at]
	if float64(j.held())+t.bytes > float64(j.tableMemory()) {
		j.drop()
	}
	var fresh tableSet
	defer fresh.drop()
	for _, p := range j.sourcesOf(t) {
		built, err := j.obtain(&fresh, p, j.held()+fresh.held())
		if errors.Is(err, index.ErrTooBig) {
			j.tiers, err = slices.Delete(j.tiers, at, at+1), nil
		}
		if built == nil {
			return err
		}
		fresh.tables = append(fresh.tables, []*table.Table{built})
	}
	j.drop()
	j.tables, j.sets, j.current = fresh.tables, fresh.sets, at+1
	j.ledger, j.account = anytime.Ledger{}, nil
	fresh.sets = nil
	return nil
}

// readOff settles the search from a table of whole states, if one in hand has the state and a way from it.
func (j *Job) readOff() error {
	if j.current == 0 || !j.tiers[j.current-1].whole {
		return nil
	}
	for _, t := range j.tables[0] {
		place, ok := t.Locate(j.state)
		least := t.AtLeast(place, j.Best.LowerBound)
		if !ok || t.Wide || least < 0 {
			continue
		}
		j.Solvable, j.Facts = true, Facts{Whole: true, Decided: true, Entries: t.States(), Tables: 1, Views: 1}
		if j.MaxLength > 0 && least > j.MaxLength { // as for most questions of a list
			return j.Raise(least)
		}
		moves := t.Descend(place)
		return errors.Join(j.Raise(len(moves)), j.Offer(moves))
	}
	return nil
}

// lookUp returns the current tier's views of the state. If the state is in an orbit
// that the tables do not cover, it builds more where they fit, and else drops them.
func (j *Job) lookUp() (views []ida.View, err error) {
	if j.current == 0 {
		return nil, nil
	}
	t := j.tiers[j.current-1]
	if t.folded != nil {
		return j.lookUpFolded(t.folded, j.tables[0][0])
	}
	for i, kept := range t.kept {
		if slices.ContainsFunc(j.tables[i], func(t *table.Table) bool { _, ok := t.Locate(j.state); return ok }) {
			continue
		}
		built, err := j.obtain(&j.tableSet, j.pattern(kept, j.root), j.held())
		if err != nil && !errors.Is(err, index.ErrTooBig) {
			return nil, err
		} else if built == nil {
			j.drop()
			return nil, nil
		}
		j.tables[i] = append(j.tables[i], built)
	}
	for _, v := range t.views {
		image := v.symmetry.Image(j.state)
		for _, t := range j.tables[v.pattern] {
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
