package game

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/solve"
)

// Reading is what is proven about the slides that remain.
type Reading = ReadingOf[board.Move]

// join returns a then b, less the moves that undo each other.
func join(a, b []board.Move) []board.Move {
	moves := make([]board.Move, 0, len(a)+len(b))
	for _, m := range slices.Concat(a, b) {
		if n := len(moves); n > 0 && moves[n-1] == m.Reverse() {
			moves = moves[:n-1]
		} else {
			moves = append(moves, m)
		}
	}
	return moves
}

// Estimate adds to a reading the Manhattan distance, which is a lower bound
// and has the parity of the distance.
func (p Position) Estimate(known Reading) Reading {
	manhattan := board.Manhattan(p.Board, p.Goal)
	if manhattan == 0 {
		return Reading{Found: true, Solution: []board.Move{}}
	}
	known.Lower = max(manhattan, known.Lower+(known.Lower^manhattan)&1)
	return known
}

// finish returns the board after moves, and an error unless that is at the goal.
func finish(p Sliding, moves []board.Move) (board.Board, error) {
	b, goal := p.Boards()
	end, err := b.Apply(moves...)
	if err == nil && !end.Meets(goal) {
		err = errors.New("the moves do not reach the goal")
	}
	return end, err
}

// checkReading returns an error for a reading that cannot be true of the position.
func checkReading(p Sliding, r Reading) error {
	if !r.Found {
		return nil
	}
	if _, err := finish(p, r.Solution); err != nil {
		return fmt.Errorf("%w: the known solution does not reach the goal", ErrRules)
	}
	if r.Lower > len(r.Solution) {
		return fmt.Errorf("%w: the known solution is shorter than the lower bound", ErrRules)
	}
	return nil
}

// Engine does the game's searching. It is safe for concurrent use.
type Engine struct {
	solver  *solve.Solver
	threads int
	memory  int64

	mu      sync.Mutex
	sliders map[string]Slider // of variants, by their goal

	listing sync.Mutex
}

// New returns an engine that searches with solver, which config made.
func New(solver *solve.Solver, config solve.Config) *Engine {
	return &Engine{solver: solver, threads: config.Threads, memory: config.Memory, sliders: map[string]Slider{}}
}

// Gauge narrows a reading until it is exact or ctx ends; on more than 16 cells,
// for at most [solve.DefaultTime]. The end of ctx is no error. known is taken on
// trust as far as it cannot be checked. If report is not nil it is given each
// narrower reading; calls do not overlap, and none comes after the return.
func (e *Engine) Gauge(ctx context.Context, p Sliding, known Reading, report func(Reading)) (Reading, error) {
	if err := p.Check(); err != nil {
		return Reading{}, err
	}
	if err := checkReading(p, known); err != nil {
		return Reading{}, err
	}
	reading, err := e.narrow(ctx, p, known, 0, report)
	if err != nil && known.Lower > p.Estimate(Reading{}).Lower {
		// The rest was checked, so the solver has found a solution below the bound.
		err = fmt.Errorf("%w: the known bound: %w", ErrRules, err)
	}
	return reading, err
}

func (e *Engine) narrow(ctx context.Context, p Sliding, known Reading, limit time.Duration, report func(Reading)) (Reading, error) {
	if known = p.Estimate(known); known.Exact() {
		return known, nil
	}
	options := solve.Options{Time: limit, LowerBound: known.Lower}
	if known.Found {
		options.Known = known.Solution
	}
	if report != nil {
		learn := known.reporter(report)
		options.Progress = func(progress solve.Progress) { learn(readingOf(progress.Best)) }
	}
	b, goal := p.Boards()
	result, err := e.solver.Solve(ctx, b, goal, options)
	return known.Merge(readingOf(result)), err
}

func readingOf(r solve.Result) Reading {
	return Reading{Lower: r.LowerBound, Found: r.Found, Solution: r.Moves}
}
