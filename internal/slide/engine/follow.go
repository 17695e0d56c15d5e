package engine

// This file is a worker's side of spread.go: it searches units by the leader's route.

import (
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/optimal/expand"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// maxMarkBytes ends a task of a filling side whose list has grown to several times the usual size. Its unit is then split.
const maxMarkBytes = 32 << 20

var errListFull = errors.New("the list is full")

// workOnRoute searches no unit if it returns a lack.
func (j *job) workOnRoute(subject proof.Subject, units []proof.Path, poll proof.Poll) (proof.Outcome, error) {
	plans, err := j.plansOf(subject)
	if err != nil {
		return proof.Outcome{}, err
	}
	t := j.newTabled()
	defer t.release()
	values, lack := t.loadAll(plans)
	if err := j.Context().Err(); err != nil || lack != "" {
		return proof.Outcome{Lack: lack}, err
	}
	ahead := values[0].(*pdb.Set)
	t.machine = t.automaton(subject.Forecast)
	t.expander = expand.NewEngine(ahead, t.machine)
	if t.root, err = t.expander.Root(t.frame.Homes(j.Board)); err != nil {
		return proof.Outcome{}, err
	} else if err := t.checkBound(subject.Bound); err != nil {
		return proof.Outcome{}, err
	} else if len(values) == 1 {
		return proof.Work(t.Tree(subject.Bound), units, poll)
	}
	pair, err := meet.NewPair(meet.End{Board: j.Board, Set: values[1].(*pdb.Set)}, meet.End{Board: j.Goal, Set: ahead}, t.machine)
	if err != nil {
		return proof.Outcome{}, err
	}
	// This job's own direction is forward, whichever side that is.
	route := meet.Route{Bound: subject.Bound, Threshold: subject.Route.Threshold, Reversed: subject.Route.Fills}
	if subject.Route.Fills {
		return j.list(pair, route, subject.Depot, units, poll)
	}
	return proof.Work(pair.Searching(route, values[2].([]byte)), units, poll)
}

// list searches units of a filling side, and puts their marks in the depot.
func (j *job) list(pair meet.Pair, route meet.Route, depot proof.Depot, units []proof.Path, poll proof.Poll) (proof.Outcome, error) {
	marks := new(meet.Marks)
	out, err := proof.Work(pair.Listing(route, marks), units, func(nodes int64) error {
		if len(marks.Bytes) > maxMarkBytes {
			return errListFull
		}
		return poll(nodes)
	})
	if err != nil && !errors.Is(err, errListFull) {
		return proof.Outcome{}, err
	}
	j.Cores.Idle(j.Context(), func() { out.Marks, err = depot.Put(j.Context(), marks.Bytes) })
	if err != nil {
		return proof.Outcome{Nodes: out.Nodes, Lack: proof.LacksBlob}, j.Context().Err()
	}
	return out, nil
}

// plansOf returns what a route needs in memory: the views ahead, and then those behind and the store, if it has them.
func (j *job) plansOf(subject proof.Subject) ([]tablecache.Plan, error) {
	route := subject.Route
	ahead, err := planOfViews(j.Goal, route.Ahead)
	if err != nil || route.Behind == nil && !route.Fills {
		return []tablecache.Plan{ahead}, err
	}
	behind, err := planOfViews(j.Board, route.Behind)
	if err != nil || route.Fills {
		return []tablecache.Plan{ahead, behind}, err
	} else if route.Store.Size < 8 || route.Store.Size > meet.MaxStoreBytes {
		return nil, fmt.Errorf("no store has %d bytes", route.Store.Size)
	}
	return []tablecache.Plan{ahead, behind, planOfStore(subject.Depot, route.Store)}, nil
}

func planOfViews(target board.Board, names []string) (tablecache.Plan, error) {
	if len(names) != pdb.Views {
		return tablecache.Plan{}, fmt.Errorf("a route has %d views", len(names))
	}
	var key struct {
		frame.Case
		partitions [pdb.Views]pdb.Partition
	}
	key.Case = frame.Of(target).Case
	for v, name := range names {
		key.partitions[v] = pdb.Partition(name)
	}
	plan, err := pdb.NewPlan(key.Case, key.partitions)
	if err != nil {
		return tablecache.Plan{}, err
	}
	recipes := plan.Recipes()
	recipes.Key = key
	return recipes, nil
}

// planOfStore makes a store a table that is fetched, not built. So all threads share one copy, within the cap.
func planOfStore(depot proof.Depot, blob proof.Blob) tablecache.Plan {
	fetch := func(ctx context.Context, _ *budget.Cores, rest []byte, _ func(float64)) error {
		return depot.Get(ctx, blob, func(part []byte) { rest = rest[copy(rest, part):] })
	}
	return tablecache.Plan{
		Key:      blob,
		Tables:   []tablecache.Recipe{{Spec: tablefile.Spec{Name: "store-" + blob.Hash, Size: int(blob.Size)}, Fill: fetch}},
		Assemble: func(tables [][]byte) any { return tables[0] },
	}
}

// loadAll returns the values of some plans, which stay in memory until the search is released.
func (t *tabled) loadAll(plans []tablecache.Plan) (values []any, lack proof.Lack) {
	var peak int64
	for _, plan := range plans {
		peak += t.Tables.Cost(plan).Peak
	}
	if peak > t.Tables.Memory() {
		return nil, proof.LacksMemory
	}
	for _, plan := range plans {
		set := t.Tables.Load(plan)
		t.chosen.pools = append(t.chosen.pools, set)
		ready, err := t.Await(set)
		_, isStore := plan.Key.(proof.Blob)
		if !ready && isStore && !errors.Is(err, tablecache.ErrMemory) {
			return nil, proof.LacksBlob
		} else if !ready {
			return nil, proof.LacksMemory
		} else if !isStore {
			t.RelyOn(set)
		}
		values = append(values, set.Value)
	}
	return values, ""
}
