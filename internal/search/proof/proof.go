package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search/checkpoint"
)

// Hooks is what a search is given for its long iterations.
type Hooks struct {
	// Stores all get each checkpoint. The furthest of them is taken up.
	Stores []checkpoint.Store
	// Remote, if set, searches the units in place of this machine's threads.
	Remote Remote
	// Note is given sentences for a person.
	Note func(string)
	// Log, if set, is given a line on the progress about once a minute.
	Log func(string)
}

// Remote is other machines.
type Remote interface {
	// Threads returns about how many threads they have now.
	Threads() int
	// Work is [Work] over there. It waits for as long as that takes.
	Work(ctx context.Context, subject Subject, units []Path) (Outcome, error)
}

type hooksKey struct{}

// With returns a context whose searches use the hooks.
func With(ctx context.Context, hooks *Hooks) context.Context {
	return context.WithValue(ctx, hooksKey{}, hooks)
}

// From returns a context's hooks, or nil.
func From(ctx context.Context) *Hooks {
	hooks, _ := ctx.Value(hooksKey{}).(*Hooks)
	return hooks
}

// Proof is one long proof. Only one goroutine may use it.
type Proof struct {
	checkpoint.State
	// Resumed tells whether the state came from a checkpoint.
	Resumed bool

	hooks       *Hooks
	board, goal board.Board
	pruning     checkpoint.Pruning
	key         checkpoint.Key
	began       time.Time
	logged      time.Time
	warned      []bool // for each store, of a failed save
}

// Open returns the proof of a board, as far as any store has it. began is when its search did.
func (h *Hooks) Open(b, goal board.Board, pruning checkpoint.Pruning, began time.Time) *Proof {
	p := &Proof{
		hooks: h, board: b, goal: goal, pruning: pruning, key: checkpoint.NewKey(b, goal, pruning),
		began: began, warned: make([]bool, len(h.Stores)),
	}
	for _, store := range h.Stores {
		s, err := store.Load(p.key)
		if err == nil {
			err = p.check(s)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, context.Canceled):
		case err != nil:
			h.Note(fmt.Sprintf("warning: a checkpoint is not used: %v", err))
		case !p.Resumed || cmp.Or(s.Bound-p.Bound, cmp.Compare(s.Done, p.Done), len(p.Solution)-len(s.Solution)) > 0:
			p.State, p.Resumed = s, true
		}
	}
	return p
}

// Announce tells the user if the proof was resumed.
func (p *Proof) Announce() {
	if p.Finished() {
		p.hooks.Note(fmt.Sprintf("a checkpoint has the finished proof of %d moves", p.Bound))
	} else if p.Resumed {
		p.hooks.Note("resuming from a checkpoint: " + p.describe(p.Done, 0))
	}
}

// check tests what can be tested of a stored state.
func (p *Proof) check(s checkpoint.State) error {
	if (s.Bound^board.Manhattan(p.board, p.goal))&1 != 0 {
		return errors.New("no solution can have the length of its bound")
	}
	if len(s.Solution) == 0 {
		return nil
	}
	return Replay(p.board, p.goal, s.Solution)
}

// Replay checks a solution that comes from outside the process.
func Replay(b, goal board.Board, moves []board.Move) error {
	if end, err := b.Apply(moves...); err != nil || !end.Equal(goal) {
		return errors.New("its solution does not reach the goal")
	}
	return nil
}

// Advance records a proven bound and the best solution, and saves the state.
func (p *Proof) Advance(bound int, solution []board.Move) {
	if bound > p.Bound {
		p.Bound, p.Open, p.Done, p.Spent = bound, nil, 0, 0
	}
	if len(solution) <= checkpoint.MaxSolution {
		p.Solution = solution
	}
	p.save()
}

// save writes the state, unless the proof is still a short one. A store that
// fails is tried again next time, and never ends the search.
func (p *Proof) save() {
	if !p.Resumed && time.Since(p.began) < Pace.SaveEvery {
		return
	}
	for i, store := range p.hooks.Stores {
		if err := store.Save(p.key, p.State); err != nil && !p.warned[i] && !errors.Is(err, context.Canceled) {
			p.warned[i] = true
			p.hooks.Note(fmt.Sprintf("warning: a checkpoint cannot be saved: %v", err))
		}
	}
}

func (p *Proof) describe(done float64, left time.Duration) string {
	text := fmt.Sprintf("refuting length %d, %.1f%% done", p.Bound, 100*done)
	if left >= time.Second {
		text += fmt.Sprintf(", about %v left", left.Round(time.Second))
	}
	if len(p.Solution) > 0 {
		text += fmt.Sprintf("; the best solution has %d moves", len(p.Solution))
	}
	return text
}
