package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/resource/tablecache"
	"github.com/taquin/taquin/internal/search/checkpoint"
	"github.com/taquin/taquin/internal/search/proof"
	"github.com/taquin/taquin/internal/slide/frame"
	"github.com/taquin/taquin/internal/slide/large/tableless"
	"github.com/taquin/taquin/internal/slide/optimal/pdb"
)

// Key returns the name of the checkpoint of a problem in the single-tile metric, on a machine with room for tables.
func (p Problem) Key() checkpoint.Key {
	name, _ := p.Identity()
	if p.Board.Size().Cells() > pdb.MaxCells {
		return checkpoint.NewKey(name, NoUndo)
	}
	return checkpoint.NewKey(name, Automaton)
}

// Work searches units of an iteration in the single-tile metric, for the machine that
// leads the proof. With no route to follow, it chooses tables as a search of the whole iteration would.
func (e *Engine) Work(ctx context.Context, b, goal board.Board, subject proof.Subject, units []proof.Path) (proof.Outcome, error) {
	if subject.Pruning == Automaton.Reversed() {
		subject.Pruning = Automaton
		out, err := e.Work(ctx, goal, b, subject, units)
		frame.Reverse(out.Solution)
		return out, err
	}
	p, size := Problem{Board: b, Goal: goal}, goal.Size()
	e.Cores.Enter(ctx)
	defer e.Cores.Leave()
	poll := func(int64) error { return e.Cores.Poll(ctx) }
	switch {
	case !goal.IsOrdinary() || min(size.Width(), size.Height()) < 2 || !board.Solvable(b, goal):
		return proof.Outcome{}, errors.New("the board has no tree to search")
	case subject.Bound < 0 || !p.Possible(subject.Bound):
		return proof.Outcome{}, fmt.Errorf("no solution can have %d moves", subject.Bound)
	case subject.Pruning == NoUndo && subject.Route == nil:
		return proof.Work(tableless.Tree{Of: tableless.New(b, goal), Bound: subject.Bound}, units, poll)
	case subject.Pruning != Automaton || size.Cells() <= completeCells || size.Cells() > pdb.MaxCells:
		return proof.Outcome{}, fmt.Errorf("the pruning %q is not known for %v", subject.Pruning, size)
	}
	j := e.newJob(ctx, p, Options{Optimal: true})
	defer j.Stop()
	var out proof.Outcome
	err := j.Checked(func() (err error) {
		var lack proof.Lack
		if subject.Route != nil {
			out, err = j.workOnRoute(subject, units, poll)
			if lack = out.Lack; err != nil || lack == "" || subject.Route.Fills {
				return err
			}
		}
		out, err = j.workOnTables(subject, units, poll)
		out.Lack = lack
		return err
	})
	return out, err
}

func (j *job) workOnTables(subject proof.Subject, units []proof.Path, poll proof.Poll) (proof.Outcome, error) {
	t := j.newTabled()
	defer t.release()
	t.Forecast.Expect(subject.Forecast)
	if err := errors.Join(t.chooseTables(), j.Context().Err()); err != nil {
		return proof.Outcome{}, err
	} else if t.ladder.Set == nil {
		return proof.Outcome{}, cmp.Or(j.TableFault, fmt.Errorf("%w for %v", tablecache.ErrMemory, t.frame.Size))
	} else if err := t.checkBound(subject.Bound); err != nil {
		return proof.Outcome{}, err
	}
	return proof.Work(t.Tree(subject.Bound), units, poll)
}

func (t *tabled) checkBound(bound int) error {
	if bound > t.root.Estimate() && int(t.root.Within(bound).Left) != bound {
		return fmt.Errorf("the bound %d is too large to search", bound)
	}
	return nil
}
