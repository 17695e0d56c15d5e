package anytime

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/search"
)

// smallCopy is the size of a thread's own board that is covered by what [budget.Threads] sets aside.
const smallCopy = 64 << 10

// Prover is one way to run a search's iterations.
type Prover struct {
	Pruning  checkpoint.Pruning
	Forecast Forecast
	// Tree returns the tree of the iteration that looks for a solution of the given length.
	Tree func(bound int) proof.Tree
	// Shared is set by [Run.Prove] when the next iteration is worth cutting up for the threads.
	Shared bool
	// Reversed tells whether that tree's paths lead from the goal to the start. Its solutions never do.
	Reversed bool
	// Part places the search of that tree within the proof, for the reports.
	Part Part
	// Via, if not nil, stands for the keeper's other machines.
	Via proof.Remote

	saved *proof.Saved // nil while the proof is short, or if nobody keeps it
}

// Kept reports whether the proof has a checkpoint.
func (p *Prover) Kept() bool { return p.saved != nil }

// longProof is what a search saves.
type longProof struct {
	found    map[checkpoint.Pruning]*proof.Saved // in this machine's folder, when the search began
	prover   *Prover                             // whose checkpoint is open
	frontier *proof.Frontier                     // of the long iteration under way
}

// all yields the checkpoints.
func (l *longProof) all(yield func(*proof.Saved) bool) {
	for _, saved := range l.found {
		if !yield(saved) {
			return
		}
	}
	if l.prover != nil {
		yield(l.prover.saved)
	}
}

// Recall takes over the bound and the solution of every checkpoint of the problem on
// this machine. They hold under any pruning, whatever tables the search will have.
func (r *Run[M]) Recall() error {
	if r.Keeper == nil {
		return nil
	}
	problem, prunings := r.problem.Identity()
	r.long.found = map[checkpoint.Pruning]*proof.Saved{}
	for _, pruning := range prunings {
		if saved := r.open(r.Keeper.Local(), checkpoint.NewKey(problem, pruning)); saved.Resumed {
			r.long.found[pruning] = saved
			if err := r.adopt(saved); err != nil {
				return err
			}
			saved.Announce()
		}
	}
	return nil
}

func (r *Run[M]) open(keeper *proof.Keeper, key checkpoint.Key) *proof.Saved {
	return keeper.Open(key, time.Now().Add(-r.Clock.Elapsed()), func(s checkpoint.State) error { return Check(r.problem, s) })
}

// Check tests what can be tested of a stored state.
func Check[M proof.Move](problem Problem[M], s checkpoint.State) error {
	if !problem.Possible(s.Bound) {
		return errors.New("no solution can have the length of its bound")
	} else if moves := proof.Convert[M](s.Solution); len(moves) > 0 && (problem.Replay(moves) != nil || problem.Length(moves) != s.Length) {
		return errors.New("its solution does not reach the goal")
	}
	return nil
}

func (r *Run[M]) adopt(saved *proof.Saved) (err error) {
	if len(saved.Solution) > 0 {
		err = r.Offer(proof.Convert[M](saved.Solution))
	}
	if err = errors.Join(err, r.Raise(saved.Bound)); err != nil {
		return errors.Join(errors.New("the checkpoint contradicts the search"), err)
	}
	return nil
}

// Keep opens a prover's checkpoint once its iterations have grown long, or if it was
// there from the start. It reports whether it did so now: the bound and the forecast may then have changed.
func (r *Run[M]) Keep(p *Prover) (opened bool, err error) {
	recalled := r.long.found[p.Pruning] != nil
	if r.Keeper == nil || p.saved != nil || p.Forecast.Next() < r.Keeper.Pace().Long && !recalled {
		return false, nil
	}
	problem, _ := r.problem.Identity()
	saved := r.open(r.Keeper, checkpoint.NewKey(problem, p.Pruning))
	if err := r.adopt(saved); err != nil {
		return false, err
	}
	if saved.Resumed && saved.Bound == r.Best.LowerBound && saved.Last > 0 {
		// A checkpoint counts nodes as the first tables would, since others may take it up.
		f := &p.Forecast
		f.last, f.before, r.Width = saved.Last/f.Gain(), saved.Before/f.Gain(), max(r.Width, saved.Width)
	}
	if saved.Resumed && !recalled {
		saved.Announce()
	}
	delete(r.long.found, p.Pruning)
	p.saved, r.long.prover = saved, p
	r.saveAll()
	return true, nil
}

// Committed reports whether a prover's proof was resumed, or goes to other machines.
// Whoever does that wants the time spent on the proof.
func (r *Run[M]) Committed(p *Prover) bool {
	return p.saved != nil && (p.saved.Resumed || r.Keeper.Remote() != nil)
}

// Begun tells of the saved units that a prover's next iteration would take up: whether there
// are any, whether they are reversed, and the share of the iteration that is refuted.
func (r *Run[M]) Begun(p *Prover) (begun, reversed bool, done float64) {
	if s := p.saved; s != nil && s.Bound == r.Best.LowerBound && len(s.Open) > 0 {
		return true, s.Reversed, s.Done
	}
	return false, false, 0
}

// Remote returns the other machines that would search a prover's next iteration, or nil.
func (r *Run[M]) Remote(p *Prover) proof.Remote {
	if p.saved == nil {
		return nil
	}
	return r.Keeper.Remote()
}

// RemoteThreads returns the threads of those machines.
func (r *Run[M]) RemoteThreads(p *Prover) int {
	if remote := r.Remote(p); remote != nil {
		return remote.Threads()
	}
	return 0
}

// Iterate finds a solution as short as the lower bound, or raises that. If maxNodes
// is above 0 and the iteration is not kept, it gives up after so many with [proof.ErrNodes].
func (r *Run[M]) Iterate(ctx context.Context, p *Prover, maxNodes int64) error {
	if begun, reversed, _ := r.Begun(p); begun && reversed != p.Reversed {
		r.Warn(errors.New("the saved iteration begins again: it went from the goal to the board, and the tables for that do not fit"))
	}
	r.BeginProving(p.Part)
	bound := r.Best.LowerBound
	tree, it := p.Tree(bound), &proof.Iteration{Cores: r.Cores, Report: r.Work}
	if p.saved == nil {
		it.Frontier, it.MaxNodes = proof.NewFrontier(tree), maxNodes
	} else {
		r.locked(func() {
			r.update(p.saved)
			if p.saved.Reversed != p.Reversed { // the saved units mean nothing in this tree
				p.saved.Reversed, p.saved.Open, p.saved.Done, p.saved.Spent = p.Reversed, nil, 0, 0
			}
			it.Frontier = proof.Resume(tree, p.Forecast.Next(), p.saved.State, r.Keeper.Pace())
			r.long.frontier = it.Frontier
		})
	}
	if copier, ok := tree.(proof.Copier); ok && copier.ThreadBytes() > smallCopy {
		memory, release := r.Reserve(copier.ThreadBytes() * int64(r.Cores.Total()-1))
		defer release()
		it.Threads = 1 + int(memory/copier.ThreadBytes())
	}
	var solution []int
	var err error
	if remote := r.Remote(p); remote != nil {
		subject := proof.Subject{Pruning: p.Pruning, Bound: bound, Forecast: p.Forecast.Next()}
		if p.Reversed {
			subject.Pruning = p.Pruning.Reversed()
		}
		solution, err = it.Spread(ctx, cmp.Or(p.Via, remote), subject)
	} else {
		solution, err = it.Run(ctx)
	}
	_, nodes := it.Progress()
	r.locked(func() {
		r.long.frontier = nil
		if p.saved != nil {
			it.Record(&p.saved.State)
		}
		if solution == nil && err == nil {
			p.Forecast.Record(nodes)
		}
	})
	if solution != nil {
		return r.Offer(proof.Convert[M](solution))
	} else if err != nil {
		return err
	}
	return r.Raise(bound + 1)
}

func (r *Run[M]) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// update brings a checkpoint up to the search's bound and solution. The caller holds the lock.
func (r *Run[M]) update(saved *proof.Saved) {
	if r.Best.LowerBound > saved.Bound {
		saved.Bound, saved.Open, saved.Done, saved.Spent = r.Best.LowerBound, nil, 0, 0
	}
	if r.Best.Found && len(r.Best.Moves) <= checkpoint.MaxSolution {
		saved.Solution, saved.Length = proof.Convert[int](r.Best.Moves), r.Best.Length
	}
	if p := r.long.prover; p != nil && p.saved == saved {
		saved.Last, saved.Before, saved.Width = p.Forecast.last*p.Forecast.Gain(), p.Forecast.before*p.Forecast.Gain(), r.Width
		if r.long.frontier != nil {
			r.long.frontier.Record(&saved.State)
		}
	}
}

// saveIfDue saves and logs the open proof at their steady pace. The caller holds the lock.
func (r *Run[M]) saveIfDue(done float64, left time.Duration) {
	if r.long.prover == nil {
		return
	}
	saved := r.long.prover.saved
	if saved.Due() {
		r.update(saved)
		saved.Save()
	}
	if r.progress.stage == search.Proving {
		saved.Log(done, left)
	}
}

// saveAll saves the open proof, and passes what is known on to the checkpoints of the other prunings.
func (r *Run[M]) saveAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for saved := range r.long.all {
		r.update(saved)
		saved.Save()
	}
}
