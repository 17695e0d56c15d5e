package engine

// This file has other machines follow a route: the same views, and one store for a search from both ends.
// Whatever they fail to do only costs time. A store that misses a node is never searched with.

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/internal/resource/tablefile"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/optimal/meet"
)

// fillingThreads is how many threads can fill one store at full speed. Each sends the
// leader about 15 MB a second on 24-puzzles, so that is what a gigabit network carries.
const fillingThreads = 8

var errWorkerMemory = errors.New("a worker has too little memory for this proof's tables and store, which slows it; give workers as much --memory as this command has")

// guided is other machines whose tasks all have one route.
type guided struct {
	proof.Remote
	route *proof.Route
}

func (g *guided) Work(ctx context.Context, subject proof.Subject, units []proof.Path) (proof.Outcome, error) {
	subject.Route = g.route
	return g.Remote.Work(ctx, subject, units)
}

// viewsTowards names the views in use whose distances are to the start, or else to the goal.
func (t *tabled) viewsTowards(start bool) (names []string) {
	end := t.ends()[1]
	if start {
		end = t.ends()[0]
	}
	for _, partition := range end.Set.Partitions {
		names = append(names, string(partition))
	}
	return names
}

// guide returns the machines for one side of a route with a store.
func (t *tabled) guide(remote proof.Remote, reversed bool, route meet.Route) guided {
	return guided{remote, &proof.Route{Ahead: t.viewsTowards(reversed), Behind: t.viewsTowards(!reversed), Threshold: route.Threshold}}
}

// fillOn is [meet.Pair.Fill] on other machines.
func (t *tabled) fillOn(ctx context.Context, remote proof.Remote, route meet.Route, memory []byte) (*meet.Tree, error) {
	f := &filler{guided: t.guide(remote, !route.Reversed, route), job: t.job, tree: t.pair.Filling(route, memory), store: tablefile.View[uint64](memory)}
	f.route.Fills = true
	subject := proof.Subject{Pruning: Automaton, Bound: route.Bound, Forecast: t.Forecast.Next()}
	if !route.Reversed {
		subject.Pruning = Automaton.Reversed()
	}
	it := proof.Iteration{Frontier: proof.Resume(f.tree, route.Stored, checkpoint.State{}, t.Keeper.Pace()), Cores: t.Cores, Report: t.Work}
	if _, err := it.Spread(ctx, f, subject); err != nil {
		return nil, err
	}
	return t.pair.Searching(route, memory), nil
}

// filler has other machines list the nodes of a filling side, and adds those to the store.
type filler struct {
	guided
	job    *job
	tree   *meet.Filling
	store  meet.Store
	warned sync.Once
}

// Work reports units as done only when their nodes are in the store. If a worker's list does not arrive whole, they are searched here.
func (f *filler) Work(ctx context.Context, subject proof.Subject, units []proof.Path) (proof.Outcome, error) {
	out, err := f.guided.Work(ctx, subject, units)
	if err != nil {
		return proof.Outcome{}, err
	}
	switch {
	case out.Lack == proof.LacksMemory:
		err = errWorkerMemory
	case out.Marks == proof.Blob{}:
		err = errors.New("a worker could not send its part of the store")
	default:
		err = f.Get(ctx, out.Marks, f.store.AddMarks)
		f.Drop(ctx, out.Marks)
	}
	if err == nil {
		return proof.Outcome{Refuted: out.Refuted, Nodes: out.Nodes}, nil
	} else if ctx.Err() != nil {
		return proof.Outcome{}, ctx.Err()
	}
	f.warned.Do(func() { f.job.Warn(fmt.Errorf("a part of the store is filled here: %w", err)) })
	f.job.Work(out.Nodes, 0)
	cores := f.job.Cores
	cores.Enter(ctx)
	defer cores.Leave()
	return proof.Work(f.tree, units, func(int64) error { return cores.Poll(ctx) })
}

// shareStore gives a store that is whole to other machines, until the returned function is called.
func (t *tabled) shareStore(ctx context.Context, remote proof.Remote, route meet.Route, store []byte) (withdraw func()) {
	var blob proof.Blob
	var err error
	t.Cores.Idle(ctx, func() { blob, err = remote.Put(ctx, store) })
	if err != nil {
		if ctx.Err() == nil {
			t.Warn(fmt.Errorf("the workers search from one end, which takes longer: %w", err))
		}
		return func() {}
	}
	s := &sharer{guided: t.guide(remote, route.Reversed, route), job: t.job, store: store}
	s.route.Store, t.Via = blob, s
	return func() { remote.Drop(ctx, blob) }
}

// sharer has other machines search with a store, and sends that again whenever one of them could not get it.
type sharer struct {
	guided
	job            *job
	store          []byte
	warnedOfMemory sync.Once
	// repairs counts those that have begun and those that have ended, so it is odd during one.
	repairs atomic.Int64
}

func (s *sharer) Work(ctx context.Context, subject proof.Subject, units []proof.Path) (proof.Outcome, error) {
	before := s.repairs.Load()
	out, err := s.guided.Work(ctx, subject, units)
	switch {
	case out.Lack == proof.LacksMemory:
		s.warnedOfMemory.Do(func() { s.job.Warn(errWorkerMemory) })
	case out.Lack == proof.LacksBlob && before%2 == 0 && s.repairs.CompareAndSwap(before, before+1):
		if before == 0 {
			s.job.Warn(errors.New("the store was lost or damaged on its way to a worker, and is sent again"))
		}
		_, _ = s.Put(ctx, s.store) // or else a later task asks for it
		s.repairs.Add(1)
	}
	return out, err
}
